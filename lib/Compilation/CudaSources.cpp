//===- CudaSources.cpp - Which files of a folder hold CUDA ----------------===//

#include "Compilation/CudaSources.h"
#include "Compilation/FileKinds.h"
#include "Compilation/SourceTree.h"
#include "CudaApi/CudaApi.h"
#include "Support/Directives.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/WrittenLaunches.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool hasLaunchIn(StringRef Text) {
  // Most files are ruled out without being lexed.
  return (Text.contains("<<<") || Text.contains("<< <") ||
          any_of(namesOf(Api::Launch),
                 [&](StringRef Name) { return Text.contains(Name); })) &&
         !findWrittenLaunches(Text).empty();
}

bool isCudaFile(StringRef File, vfs::FileSystem &Files) {
  if (!isHostSource(File) && !isHeader(File))
    return isCudaSource(File);
  const auto Text = Files.getBufferForFile(File);
  return isCudaSource(File) || (Text && hasLaunchIn((*Text)->getBuffer()));
}

std::vector<std::string> namedAsCuda(ArrayRef<std::string> Files) {
  std::vector<std::string> Sources, Headers;
  for (const std::string &File : Files)
    if ((isCudaSource(File) || isCudaHeader(File)) &&
        sys::fs::is_regular_file(File))
      (isCudaSource(File) ? Sources : Headers).push_back(File);
  return Sources.empty() ? Headers : Sources;
}

/// Whether `#include "NAME"` means \p File, given the right include folder.
static bool mayInclude(StringRef Name, StringRef File) {
  if (const size_t Dots = Name.rfind("./"); Dots != StringRef::npos)
    Name = Name.substr(Dots + 2);
  return File.consume_back(Name) && (File.empty() || File.ends_with("/"));
}

/// Those of \p Files that one of \p Pending may include, at any depth.
static StringSet<> includedBy(std::vector<std::string> Pending,
                              ArrayRef<std::string> Files) {
  StringMap<std::vector<StringRef>> ByName;
  for (const StringRef File : Files)
    ByName[sys::path::filename(File)].push_back(File);
  StringSet<> Included;
  while (!Pending.empty()) {
    const std::string Includer = std::move(Pending.back());
    Pending.pop_back();
    const std::string Text =
        expectedToOptional(readFile(Includer)).value_or("");
    for (const Directive &Line : listDirectives(Text))
      if (const std::optional<HeaderName> Header = Line.includedHeader())
        for (const StringRef File : ByName[sys::path::filename(Header->Name)])
          if (File != Includer && mayInclude(Header->Name, File) &&
              sys::fs::is_regular_file(File) && Included.insert(File).second)
            Pending.push_back(File.str());
  }
  return Included;
}

bool needsAnalysis(const std::string &File, std::vector<SkippedPath> &Skipped) {
  if (isCudaSource(File))
    return sys::fs::is_regular_file(File);
  if (!isHostSource(File) && !isHeader(File) && !isHipSource(File))
    return false;
  if (!sys::fs::is_regular_file(File))
    return false;
  const std::optional<std::string> Text = expectedToOptional(readFile(File));
  if (!Text) {
    Skipped.push_back({File, "it cannot be read, and may hold launches",
                       "make it readable, or --exclude it"});
    return false;
  }
  if (!isHipSource(File))
    return hasLaunchIn(*Text);
  if (hasLaunchIn(*Text) || StringRef(*Text).contains("hipLaunch"))
    Skipped.push_back({File, "it holds launches, but HIP is not supported",
                       "--exclude '*.hip'"});
  return false;
}

CudaSources findCudaSources(StringRef Directory, ArrayRef<std::string> Built) {
  CudaSources Result;
  for (std::string &Folder : listUnreadableFolders(Directory))
    Result.Skipped.push_back({std::move(Folder), "the folder cannot be read",
                              "make it readable, or --exclude it"});

  const std::vector<std::string> Files = listFiles(Directory);
  // Without a database, nothing says that a CUDA source is only included.
  if (Built.empty())
    Result.Sources = namedAsCuda(Files);
  StringSet<> Taken;
  for (const std::string &File :
       concat<const std::string>(Built, Result.Sources))
    Taken.insert(File);

  std::vector<std::string> Candidates;
  for (const std::string &File : Files)
    if (!Taken.contains(File) && needsAnalysis(File, Result.Skipped) &&
        !Taken.contains(canonicalPath(File)))
      Candidates.push_back(File);
  if (Candidates.empty())
    return Result;

  std::vector<std::string> Includers = Built;
  append_range(Includers, concat<std::string>(Result.Sources, Candidates));
  const StringSet<> Included = includedBy(std::move(Includers), Files);
  for (const std::string &File : Candidates) {
    if (Included.contains(File))
      Result.Included.push_back(File);
    else
      (isHeader(File) ? Result.LoneHeaders : Result.Sources).push_back(File);
  }
  return Result;
}

} // namespace clang::cuda_launch
