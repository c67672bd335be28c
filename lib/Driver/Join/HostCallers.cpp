//===- HostCallers.cpp - The C and C++ files that call launchers ----------===//

#include "Driver/Join/HostCallers.h"
#include "Driver/Join/ProjectFacts.h"
#include "Support/Paths.h"
#include "Support/Tokens.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

/// The plain name in a USR such as "c:@N@gpu@F@scale<#f>#*f#".
static StringRef nameIn(StringRef Key) {
  return Key.take_until([](char C) { return C == '#' || C == '<'; })
      .rsplit('@')
      .second;
}

/// Those of \p Functions whose name is a token of \p Text.
static std::vector<std::string>
namedIn(StringRef Text, const std::set<std::string> &Functions) {
  std::multimap<StringRef, StringRef> Likely;
  for (const std::string &Key : Functions)
    if (Text.contains(nameIn(Key)))
      Likely.emplace(nameIn(Key), Key);
  std::vector<std::string> Named;
  if (!Likely.empty())
    forEachRawToken(Text, [&](const Token &, StringRef Word) {
      append_range(Named, map_range(make_range(Likely.equal_range(Word)),
                                    [](const auto &Entry) {
                                      return Entry.second.str();
                                    }));
      Likely.erase(Word);
    });
  return Named;
}

namespace {
/// Some files, and the launchers that each names.
struct Mentions {
  std::vector<std::string> Files;
  /// By real path.
  std::map<std::string, std::vector<std::string>> Launchers;
};
} // namespace

/// Takes from \p Unparsed the files that name one of \p Launchers.
static Mentions takeMentions(std::vector<std::string> &Unparsed,
                             const std::set<std::string> &Launchers,
                             vfs::FileSystem &Files) {
  Mentions Result;
  erase_if(Unparsed, [&](const std::string &File) {
    const auto Text = Files.getBufferForFile(File);
    std::vector<std::string> Named =
        namedIn(Text ? (*Text)->getBuffer() : "", Launchers);
    if (Named.empty())
      return false;
    Result.Files.push_back(File);
    Result.Launchers[canonicalPath(File)] = std::move(Named);
    return true;
  });
  return Result;
}

/// A caller that cannot be parsed may well read the error. So its launchers
/// get no finding, and the report names the caller as a file that failed.
static void assumeErrorsAreRead(FileJob &Caller,
                                ArrayRef<std::string> Launchers) {
  for (const std::string &Launcher : Launchers)
    Caller.Result.Summary.Calls.push_back(
        {Launcher, /*IsCareless=*/false, /*Exits=*/{}});
}

Expected<std::vector<FileJob>>
summarizeHostCallers(ArrayRef<FileJob> Jobs, std::vector<std::string> Unparsed,
                     vfs::FileSystem &Files, ProjectRequest Request,
                     Analyser Analyse) {
  std::vector<FileJob> Callers;
  std::set<std::string> Launchers = ProjectFacts(Jobs).uncalledExits(Jobs);
  if (Launchers.empty())
    return Callers;
  erase_if(Unparsed, [&](StringRef File) {
    return any_of(Jobs,
                  [&](const FileJob &J) { return J.Command.Filename == File; });
  });

  // A caller may hand the error on to callers of its own.
  for (;; Launchers = ProjectFacts(Jobs, Callers).uncalledExits(Jobs)) {
    Mentions Found = takeMentions(Unparsed, Launchers, Files);
    if (Found.Files.empty())
      return Callers;
    Request.Paths = Found.Files;
    Expected<Project> Loaded = loadFiles(Request);
    if (!Loaded)
      return Loaded.takeError();

    const size_t First = Callers.size();
    for (tooling::CompileCommand &Command : Loaded->Commands) {
      Callers.push_back(makeJob(std::move(Command), Jobs.front().Options));
      Callers.back().Options.Checks = "-*,cuda-launch-unchecked-error";
    }
    const auto New = MutableArrayRef(Callers).drop_front(First);
    Analyse(to_vector(make_pointer_range(New)));
    for (FileJob &Caller : New)
      if (Caller.Result.Failed)
        assumeErrorsAreRead(Caller, Found.Launchers[Caller.Command.Filename]);
  }
}

} // namespace clang::cuda_launch
