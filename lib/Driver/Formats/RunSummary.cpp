//===- RunSummary.cpp - What goes to standard error in every format -------===//

#include "Driver/Formats/RunSummary.h"
#include "Driver/Formats/SourceExcerpt.h"
#include "Driver/Report/LaunchCounts.h"
#include "Support/Console.h"
#include "Support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

/// The line at which \p Why points, with a caret below it.
static std::string excerpt(SourceBuffers &Files, const Failure &Why) {
  Message Place;
  Place.File = Why.File;
  Place.Offset = Why.Offset;
  std::string Text;
  raw_string_ostream OS(Text);
  writeMessage(OS, Files, Place, DiagnosticsEngine::Note, /*Text=*/"");
  return StringRef(Text).split("note: \n").second.str();
}

void printFailures(const Report &Results, Severity Level) {
  for (const auto &[File, Why] : Results.Failures) {
    (Level == Severity::Error ? printError : printWarning)(
        displayPath(File) + " was not analysed" +
        (Why.IsPartial ? " in full: " : ": ") +
        describeCause(Why, canonicalPath(".")));
    errs() << excerpt(Results.Files, Why);
    printNote(Why.Cure);
  }
}

void printUnseenLaunches(const Report &Results) {
  MapVector<StringRef, SmallVector<const UnseenLaunch *>> ByReason;
  for (const UnseenLaunch &Launch : Results.Unseen)
    ByReason[Launch.Reason].push_back(&Launch);
  for (const auto &[Reason, Launches] : ByReason)
    printNote(formatv("{0} not looked at, {1} {2}:{3}: {4}",
                      counted(Launches.size(), "launch", "es"),
                      Launches.size() == 1 ? "at" : "the first at",
                      displayPath(Launches.front()->File),
                      Launches.front()->Line, Reason));
}

void writeSummary(raw_ostream &OS, const Report &Results) {
  const LaunchCounts Sites(Results);
  OS << counted(Results.FilesAnalysed, "file") << " analysed";
  if (Results.FilesFromCache)
    OS << " (" << Results.FilesFromCache << " from the cache)";
  OS << ", " << Results.Failures.size() << " failed, "
     << counted(Sites.Seen, "launch", "es") << " seen, "
     << counted(Results.Findings.size(), "finding");
  if (Results.Accepted)
    OS << ", " << Results.Accepted << " more in the baseline";
  if (Results.Old)
    OS << ", " << Results.Old << " more from before";
  OS << '\n';

  std::map<StringRef, size_t> ByCheck;
  for (const StoredFinding &Found : Results.Findings)
    ++ByCheck[Found.Check];
  for (const auto &[Check, Count] : ByCheck)
    OS << formatv("{0,6} {1}\n", Count, Check);

  if (Sites.Seen + Sites.Unknown == 0)
    return;
  OS << formatv("launches: {0} proved, {1} faulty, {2} unknown", Sites.Proved,
                Sites.Faulty, Sites.Unknown);
  if (Sites.Unknown)
    OS << formatv(" ({0} because {1})", Sites.WithThatReason,
                  Sites.CommonestReason);
  OS << '\n';
}

} // namespace clang::cuda_launch
