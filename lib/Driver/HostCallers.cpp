//===- HostCallers.cpp - The C and C++ files that call launchers ----------===//

#include "Driver/HostCallers.h"
#include "Driver/ProjectFacts.h"
#include "Support/Files.h"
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

Expected<std::vector<Job>>
summarizeHostCallers(ArrayRef<Job> Jobs, std::vector<std::string> Unparsed,
                     vfs::FileSystem &Files, ProjectRequest Request,
                     Analyser Analyse) {
  std::vector<Job> Callers;
  std::set<std::string> Wanted = ProjectFacts(Jobs).uncalledExits(Jobs);
  if (Wanted.empty())
    return Callers;
  erase_if(Unparsed, [&](StringRef File) {
    return any_of(Jobs,
                  [&](const Job &J) { return J.Command.Filename == File; });
  });

  // A caller may hand the error on to callers of its own.
  for (;; Wanted = ProjectFacts(Jobs, Callers).uncalledExits(Jobs)) {
    std::map<std::string, std::vector<std::string>> Named;
    Request.Paths.clear();
    erase_if(Unparsed, [&](const std::string &File) {
      const auto Text = Files.getBufferForFile(File);
      std::vector<std::string> Found =
          namedIn(Text ? (*Text)->getBuffer() : "", Wanted);
      if (Found.empty())
        return false;
      Named[canonicalPath(File)] = std::move(Found);
      Request.Paths.push_back(File);
      return true;
    });
    if (Named.empty())
      return Callers;
    Expected<Project> Loaded = loadFiles(Request);
    if (!Loaded)
      return Loaded.takeError();

    const size_t First = Callers.size();
    for (tooling::CompileCommand &Command : Loaded->Commands) {
      Callers.push_back(makeJob(std::move(Command), Jobs.front().Options));
      Callers.back().Options.Checks = "-*,cuda-launch-unchecked-error";
    }
    const MutableArrayRef<Job> New = MutableArrayRef(Callers).drop_front(First);
    Analyse(to_vector(make_pointer_range(New)));
    // A caller that cannot be parsed may well read the error. The report names
    // it instead.
    for (Job &Caller : New)
      if (Caller.Result.Failed)
        for (const std::string &Key : Named[Caller.Command.Filename])
          Caller.Result.Summary.Calls.push_back(
              {Key, /*IsCareless=*/false, {}});
  }
}

} // namespace clang::cuda_launch
