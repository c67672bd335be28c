//===- TextFormat.cpp - Reports for people --------------------------------===//

#include "Driver/Program.h"
#include "Driver/Report.h"
#include "Driver/Tally.h"
#include "Support/Compat.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Has Clang print \p Said, with its line of source, its caret and its fix.
static void writeMessage(raw_ostream &OS, Sources &Files, const Message &Said,
                         DiagnosticsEngine::Level Level, StringRef Text,
                         bool Colour) {
  const StringRef Bytes =
      Said.File.empty() ? "" : Files.current(Said.File).bytes();
  const StringRef Content = dropByteOrderMark(Bytes);
  SourceManagerForFile Holder(
      Said.File.empty() ? "none" : displayPath(Said.File), Content);
  const SourceManager &SM = Holder.get();
  const auto At = [&](size_t Offset) {
    const size_t Skipped = Bytes.size() - Content.size();
    return SM.getComposedLoc(SM.getMainFileID(),
                             std::clamp(Offset, Skipped, Bytes.size()) -
                                 Skipped);
  };
  const auto Over = [&](Span Part) {
    return CharSourceRange::getCharRange(At(Part.Offset),
                                         At(Part.Offset + Part.Length));
  };
  // Clang shows a hint of several lines as a blank one.
  std::vector<FixItHint> Hints;
  for (const Edit &Change : Said.Fix)
    if (Change.File == Said.File && !StringRef(Change.Text).contains('\n'))
      Hints.push_back(
          FixItHint::CreateReplacement(Over(Change.Replaced), Change.Text));

  const LangOptions Language;
  compat::DiagnosticStyle Style;
  Style->ShowColors = Colour;
  TextDiagnostic(OS, Language, Style.argument())
      .emitDiagnostic(Said.File.empty() ? FullSourceLoc()
                                        : FullSourceLoc(At(Said.Offset), SM),
                      Level, Text, to_vector(map_range(Said.Highlights, Over)),
                      Hints);
}

void writeText(raw_ostream &OS, const Report &Outcome, bool Colour) {
  OS.enable_colors(Colour);
  for (const StoredFinding &Found : Outcome.Findings) {
    writeMessage(OS, Outcome.Files, Found.Warning,
                 Found.IsError ? DiagnosticsEngine::Error
                               : DiagnosticsEngine::Warning,
                 Found.Warning.Text + " [" + Found.Check +
                     (Found.IsError ? ",-warnings-as-errors]" : "]"),
                 Colour);
    for (const Message &Note : Found.Notes)
      writeMessage(OS, Outcome.Files, Note, DiagnosticsEngine::Note, Note.Text,
                   Colour);
  }
}

/// The line at which \p Why points, with a caret below it.
static std::string excerpt(Sources &Files, const Failure &Why) {
  Message Place;
  Place.File = Why.File;
  Place.Offset = Why.Offset;
  std::string Text;
  raw_string_ostream OS(Text);
  writeMessage(OS, Files, Place, DiagnosticsEngine::Note, "", /*Colour=*/false);
  return StringRef(Text).split("note: \n").second.str();
}

void printFailures(const Report &Outcome, bool AsErrors) {
  for (const auto &[File, Why] : Outcome.Failures) {
    (AsErrors ? printError : printWarning)(
        displayPath(File) +
        " was not analysed: " + describeCause(Why, canonicalPath(".")));
    errs() << excerpt(Outcome.Files, Why);
    printNote(Why.Cure);
  }
}

void printUnseenLaunches(const Report &Outcome) {
  MapVector<StringRef, SmallVector<const UnseenLaunch *>> ByReason;
  for (const UnseenLaunch &Launch : Outcome.Unseen)
    ByReason[Launch.Reason].push_back(&Launch);
  for (const auto &[Reason, Launches] : ByReason)
    printNote(formatv("{0} not looked at, {1} {2}:{3}: {4}",
                      counted(Launches.size(), "launch", "es"),
                      Launches.size() == 1 ? "at" : "the first at",
                      displayPath(Launches.front()->File),
                      Launches.front()->Line, Reason));
}

void writeSummary(raw_ostream &OS, const Report &Outcome) {
  const Tally Sites(Outcome);
  OS << counted(Outcome.FilesAnalysed, "file") << " analysed";
  if (Outcome.FilesFromCache)
    OS << " (" << Outcome.FilesFromCache << " from the cache)";
  OS << ", " << Outcome.Failures.size() << " failed, "
     << counted(Sites.Seen, "launch", "es") << " seen, "
     << counted(Outcome.Findings.size(), "finding");
  if (Outcome.Accepted)
    OS << ", " << Outcome.Accepted << " more in the baseline";
  if (Outcome.Old)
    OS << ", " << Outcome.Old << " more from before";
  OS << '\n';

  std::map<StringRef, size_t> ByCheck;
  for (const StoredFinding &Found : Outcome.Findings)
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
