//===- ChangedLines.cpp - What git says has changed -----------------------===//

#include "ChangedLines.h"
#include "cuda-launch/Support/Files.h"
#include "cuda-launch/Support/Git.h"
#include "llvm/ADT/StringExtras.h"
#include <limits>

using namespace llvm;

namespace clang::cuda_launch {

/// Reads a path as git prints it: in C's quotes if it has unusual characters.
static std::string unquote(StringRef Path) {
  Path = Path.rtrim('\t');
  if (!Path.consume_front("\""))
    return Path.str();
  std::string Result;
  for (Path = Path.drop_back(); !Path.empty(); Path = Path.substr(1)) {
    constexpr StringLiteral Letters = "abtnvfr";
    unsigned Byte = 0;
    if (!Path.consume_front("\\") || Path.empty()) {
      Result += Path.take_front();
    } else if (!Path.take_front(3).getAsInteger(8, Byte)) {
      Result += static_cast<char>(Byte);
      Path = Path.substr(2);
    } else if (const size_t Index = Letters.find(Path[0]);
               Index != StringRef::npos) {
      Result += static_cast<char>('\a' + Index);
    } else {
      Result += Path[0];
    }
  }
  return Result;
}

void ChangedLines::readPatch(StringRef Patch, StringRef Repository) {
  std::string File;
  for (StringRef Line : split(Patch, '\n')) {
    if (Line.consume_front("+++ ")) {
      File =
          canonicalPath(Repository + "/" + StringRef(unquote(Line)).substr(2));
    } else if (Line.starts_with("@@ ")) {
      // "@@ -OLD +FIRST,COUNT @@", where the count is left out if it is 1.
      StringRef New = Line.split('+').second;
      unsigned First = 0, Count = 1;
      New.consumeInteger(10, First);
      if (New.consume_front(","))
        New.consumeInteger(10, Count);
      Ranges[File].emplace_back(First, Count ? First + Count - 1 : First + 1);
    }
  }
}

Expected<ChangedLines> ChangedLines::since(StringRef Revision,
                                           StringRef Repository) {
  Expected<std::string> Commit =
      runGit(Repository, {"rev-parse", "--verify", "--end-of-options",
                          (Revision + "^{commit}").str()});
  if (!Commit)
    return createStringError("no such commit, or not fetched (" +
                             toString(Commit.takeError()) + ")");
  // A shallow clone may lack the common ancestor.
  const std::string Base =
      expectedToOptional(
          runGit(Repository, {"merge-base", StringRef(*Commit).trim(), "HEAD"}))
          .value_or(*Commit);

  // The options undo whatever the user has configured. With its own mark, an
  // added line cannot pass for a header.
  Expected<std::string> Patch =
      runGit(Repository,
             {"diff", "--unified=0", "--inter-hunk-context=0", "--no-color",
              "--no-ext-diff", "--no-textconv", "--find-renames",
              "--submodule=diff", "--src-prefix=a/", "--dst-prefix=b/",
              "--output-indicator-new=>", StringRef(Base).trim(), "--"});
  if (!Patch)
    return Patch.takeError();
  Expected<std::string> Untracked =
      runGit(Repository, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();

  ChangedLines Result;
  Result.readPatch(*Patch, Repository);
  for (const StringRef File : split(*Untracked, '\0'))
    Result.Ranges[canonicalPath(Repository + "/" + File)].emplace_back(
        1, std::numeric_limits<unsigned>::max());
  return Result;
}

bool ChangedLines::contains(StringRef File, unsigned Line) const {
  const auto Found = Ranges.find(File);
  return Found != Ranges.end() &&
         any_of(Found->second, [Line](std::pair<unsigned, unsigned> Range) {
           return Range.first <= Line && Line <= Range.second;
         });
}

} // namespace clang::cuda_launch
