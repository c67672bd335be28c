//===- UnseenLaunches.cpp - The launches that no check looked at ----------===//

#include "Driver/Join/UnseenLaunches.h"
#include "Driver/Files/DependencyLog.h"
#include "Support/WrittenLaunches.h"
#include <set>

using namespace llvm;

namespace clang::cuda_launch {

void UnseenLaunches::add(const LaunchSite &Site) {
  // Of two skipped branches the inner one is the cause. The outer one may be
  // just the guard of a header that is included again.
  const auto Progress = [](const LaunchSite *S) {
    return std::tie(S->Reached, S->Branch.Depth, S->Branch.Directives);
  };
  const LaunchSite *&Best = Furthest[{Site.File, Site.Line, Site.Column}];
  if (!Best || Progress(Best) < Progress(&Site))
    Best = &Site;
}

void UnseenLaunches::addUnread(ArrayRef<std::string> Headers,
                               ArrayRef<FileJob> Jobs, SourceBuffers &Files) {
  std::set<StringRef> Left(Headers.begin(), Headers.end());
  for (const FileJob &Origin : Jobs) {
    if (Left.empty() || !Origin.Output ||
        (Origin.Result.Failed && Left.count(Origin.Command.Filename)))
      continue;
    const StringMap<std::string> Read =
        filesRead(Origin.Output->dependencies());
    for (const StringRef File : Read.keys())
      Left.erase(File);
  }
  for (const StringRef Header : Left) {
    const SourceText &Text = Files.current(Header);
    const bool WasTried = any_of(
        Jobs, [&](const FileJob &J) { return J.Command.Filename == Header; });
    const char *Reason =
        WasTried ? "its file is not included, and does not compile alone"
                 : "no file that was analysed includes its file";
    for (const auto &[Offset, Macro] : findWrittenLaunches(Text.bytes()))
      Unread.push_back({Header.str(), Text.line(Offset), Text.column(Offset),
                        Reason,
                        "name a file that includes it, or --exclude it"});
  }
}

std::vector<UnseenLaunch> UnseenLaunches::list() const {
  std::vector<UnseenLaunch> All = Unread;
  for (const LaunchSite *Site : make_second_range(Furthest)) {
    const auto Add = [&](std::string Reason, StringRef Cure = "") {
      All.push_back({Site->File, Site->Line, Site->Column, std::move(Reason),
                     Cure.str()});
    };
    switch (Site->Reached) {
    case LaunchSite::Removed:
      Add("the preprocessor removed it under '" + Site->Branch.Directives + "'",
          "define the macros that your build does, as in '-- -DNAME', or name "
          "its compile database with -p");
      break;
    case LaunchSite::Uninstantiated:
      Add("it is in a template, and no file instantiates it");
      break;
    case LaunchSite::Unsupported:
      Add("launches on several devices are not followed");
      break;
    case LaunchSite::Compiled:
      break;
    }
  }
  sort(All, [](const UnseenLaunch &A, const UnseenLaunch &B) {
    return std::tie(A.File, A.Line, A.Column) <
           std::tie(B.File, B.Line, B.Column);
  });
  return All;
}

Failure asFailure(const UnseenLaunch &Launch, SourceBuffers &Files) {
  return {Launch.File,
          Files.current(Launch.File).offset(Launch.Line, Launch.Column),
          Launch.Line,
          Launch.Column,
          "neither this launch nor any other was looked at: " + Launch.Reason,
          Launch.Cure};
}

} // namespace clang::cuda_launch
