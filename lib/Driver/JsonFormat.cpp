//===- JsonFormat.cpp - The program's own format for tools ----------------===//

#include "Driver/Program.h"
#include "Driver/Report.h"
#include "Driver/Tally.h"
#include "Support/Encoding.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace clang::cuda_launch {

static constexpr int FormatVersion = 1;

static Object toJson(const Report &Outcome, const Message &Said) {
  Array Fix;
  for (const Edit &Change : Said.Fix)
    Fix.push_back(Object{{"file", Outcome.path(Change.File)},
                         {"offset", Change.Replaced.Offset},
                         {"length", Change.Replaced.Length},
                         {"text", toUtf8(Change.Text)}});
  Object Result{{"message", toUtf8(Said.Text)}, {"fix", std::move(Fix)}};
  if (Said.File.empty())
    return Result;
  const SourceText &Text = Outcome.Files.current(Said.File);
  const unsigned End = Said.Offset + Outcome.extent(Said).Length;
  Result["file"] = Outcome.path(Said.File);
  Result["line"] = Text.line(Said.Offset);
  Result["column"] = Text.column(Said.Offset);
  Result["endLine"] = Text.line(End);
  Result["endColumn"] = Text.column(End);
  return Result;
}

static Array findingsToJson(const Report &Outcome) {
  Array Findings;
  for (const auto &[Found, Fingerprint] :
       zip(Outcome.Findings, Outcome.fingerprints())) {
    Array Notes;
    for (const Message &Note : Found.Notes)
      Notes.push_back(toJson(Outcome, Note));
    Object Entry = toJson(Outcome, Found.Warning);
    Entry["check"] = Found.Check;
    Entry["level"] = Found.IsError ? "error" : "warning";
    Entry["function"] = toUtf8(Found.Warning.Function);
    Entry["fingerprint"] = Fingerprint;
    Entry["notes"] = std::move(Notes);
    Findings.push_back(std::move(Entry));
  }
  return Findings;
}

static Array launchesToJson(const Report &Outcome) {
  Array Launches;
  for (const LaunchReport &Launch : Outcome.Launches) {
    Array Verdicts;
    for (const CheckVerdict &Judged : Launch.Verdicts)
      Verdicts.push_back(Object{{"check", Judged.Check},
                                {"verdict", nameOf(Judged.Kind)},
                                {"reason", toUtf8(Judged.Reason)}});
    Launches.push_back(Object{{"file", Outcome.path(Launch.File)},
                              {"line", Launch.Line},
                              {"column", Launch.Column},
                              {"kernel", toUtf8(Launch.Kernel)},
                              {"caller", toUtf8(Launch.Caller)},
                              {"grid", Array(map_range(Launch.Grid, toUtf8))},
                              {"block", Array(map_range(Launch.Block, toUtf8))},
                              {"sharedMemory", toUtf8(Launch.SharedMemory)},
                              {"verdicts", std::move(Verdicts)}});
  }
  return Launches;
}

void writeJson(raw_ostream &OS, const Report &Outcome, bool OfLaunches) {
  Array Failures;
  for (const auto &[File, Why] : Outcome.Failures)
    Failures.push_back(
        Object{{"file", Outcome.path(File)},
               {"cause", toUtf8(describeCause(Why, Outcome.Root))},
               {"cure", Why.Cure}});
  Array Unseen;
  for (const UnseenLaunch &Launch : Outcome.Unseen)
    Unseen.push_back(Object{{"file", Outcome.path(Launch.File)},
                            {"line", Launch.Line},
                            {"column", Launch.Column},
                            {"reason", toUtf8(Launch.Reason)}});
  const Tally Sites(Outcome);
  Object Root{
      {"version", FormatVersion},
      {"tool", Object{{"name", ProgramName}, {"version", ProgramVersion}}},
      {"findings", findingsToJson(Outcome)},
      {"failures", std::move(Failures)},
      {"notLookedAt", std::move(Unseen)},
      {"summary", Object{{"filesAnalysed", Outcome.FilesAnalysed},
                         {"filesFailed", Outcome.Failures.size()},
                         {"launches", Sites.Seen},
                         {"launchesProved", Sites.Proved},
                         {"launchesFaulty", Sites.Faulty},
                         {"launchesUnknown", Sites.Unknown},
                         {"findings", Outcome.Findings.size()}}}};
  if (OfLaunches)
    Root["launches"] = launchesToJson(Outcome);
  OS << formatv("{0:2}\n", json::Value(std::move(Root)));
}

} // namespace clang::cuda_launch
