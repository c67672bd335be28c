//===- TextFormat.cpp - Reports for people --------------------------------===//

#include "Program.h"
#include "Report.h"
#include "cuda-launch/Support/Compat.h"
#include "cuda-launch/Support/Encoding.h"
#include "cuda-launch/Support/Files.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/ADT/StringExtras.h"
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

void writeLaunches(raw_ostream &OS, const Report &Outcome) {
  for (const LaunchReport &Launch : Outcome.Launches) {
    OS << formatv("{0}:{1}:{2}: {3}", displayPath(Launch.File), Launch.Line,
                  Launch.Column, Launch.Kernel);
    if (!Launch.Caller.empty())
      OS << ", from " << Launch.Caller;
    OS << "\n  grid:   (" << join(Launch.Grid, ", ") << ")\n  block:  ("
       << join(Launch.Block, ", ") << ")\n  shared: " << Launch.SharedMemory
       << '\n';
    for (const CheckVerdict &Judged : Launch.Verdicts) {
      OS << formatv("  {0,-7} {1}", nameOf(Judged.Outcome), Judged.Check);
      if (!Judged.Reason.empty())
        OS << ": " << Judged.Reason;
      OS << '\n';
    }
  }
}

void writeSummary(raw_ostream &OS, const Report &Outcome) {
  OS << counted(Outcome.FilesAnalysed, "file") << " analysed";
  if (Outcome.FilesFromCache)
    OS << " (" << Outcome.FilesFromCache << " from the cache)";
  OS << ", " << Outcome.Failures.size() << " failed, "
     << counted(Outcome.launchSites(), "launch", "es") << " seen, "
     << counted(Outcome.Findings.size(), "finding");
  if (Outcome.Accepted)
    OS << ", " << Outcome.Accepted << " more in the baseline";
  if (Outcome.Unchanged)
    OS << ", " << Outcome.Unchanged << " more on unchanged lines";
  OS << '\n';

  std::map<StringRef, size_t> ByCheck;
  for (const StoredFinding &Found : Outcome.Findings)
    ++ByCheck[Found.Check];
  for (const auto &[Check, Count] : ByCheck)
    OS << formatv("{0,6} {1}\n", Count, Check);
}

} // namespace clang::cuda_launch
