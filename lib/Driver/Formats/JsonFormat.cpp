//===- JsonFormat.cpp - The program's own format for tools ----------------===//

#include "Driver/Formats/OutputFormat.h"
#include "Driver/Formats/Recognition.h"
#include "Driver/Report/LaunchCounts.h"
#include "Support/Console.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace clang::cuda_launch {

static constexpr int FormatVersion = 1;

static Object toJson(const Report &Results, const Message &Msg) {
  Array Fix;
  for (const Edit &Change : Msg.Fix)
    Fix.push_back(Object{{"file", Results.path(Change.File)},
                         {"offset", Change.Replaced.Offset},
                         {"length", Change.Replaced.Length},
                         {"text", json::fixUTF8(Change.Text)}});
  Object Result{{"message", json::fixUTF8(Msg.Text)}, {"fix", std::move(Fix)}};
  if (Msg.File.empty())
    return Result;
  const SourceText &Text = Results.Files.current(Msg.File);
  const unsigned End = Msg.Offset + Results.extent(Msg).Length;
  Result["file"] = Results.path(Msg.File);
  Result["line"] = Text.line(Msg.Offset);
  Result["column"] = Text.column(Msg.Offset);
  Result["endLine"] = Text.line(End);
  Result["endColumn"] = Text.column(End);
  return Result;
}

static Array findingsToJson(const Report &Results) {
  Array Findings;
  for (const auto &[Found, Fingerprint] :
       zip(Results.Findings, Results.fingerprints())) {
    Array Notes;
    for (const Message &Note : Found.Notes)
      Notes.push_back(toJson(Results, Note));
    Object Entry = toJson(Results, Found.Warning);
    Entry["check"] = Found.Check;
    Entry["level"] = Found.IsError ? "error" : "warning";
    Entry["function"] = json::fixUTF8(Found.Warning.Function);
    Entry["fingerprint"] = Fingerprint;
    Entry["notes"] = std::move(Notes);
    Findings.push_back(std::move(Entry));
  }
  return Findings;
}

static Array launchesToJson(const Report &Results) {
  Array Launches;
  for (const LaunchReport &Launch : Results.Launches) {
    Array Verdicts;
    for (const CheckVerdict &Judged : Launch.Verdicts)
      Verdicts.push_back(Object{{"check", Judged.Check},
                                {"verdict", nameOf(Judged.Kind)},
                                {"reason", json::fixUTF8(Judged.Reason)}});
    Launches.push_back(
        Object{{"file", Results.path(Launch.File)},
               {"line", Launch.Line},
               {"column", Launch.Column},
               {"kernel", json::fixUTF8(Launch.Kernel)},
               {"caller", json::fixUTF8(Launch.Caller)},
               {"grid", Array(map_range(Launch.Grid, json::fixUTF8))},
               {"block", Array(map_range(Launch.Block, json::fixUTF8))},
               {"sharedMemory", json::fixUTF8(Launch.SharedMemory)},
               {"verdicts", std::move(Verdicts)}});
  }
  return Launches;
}

static Array ceilingsToJson(const Report &Results) {
  Array Ceilings;
  for (const CeilingReport &Ceiling : Results.Ceilings) {
    Array Inputs;
    for (const auto &[Name, Value] : Ceiling.Inputs)
      Inputs.push_back(Object{{"name", json::fixUTF8(Name)}, {"value", Value}});
    Ceilings.push_back(Object{{"file", Results.path(Ceiling.File)},
                              {"line", Ceiling.Line},
                              {"column", Ceiling.Column},
                              {"launcher", json::fixUTF8(Ceiling.Launcher)},
                              {"kernel", json::fixUTF8(Ceiling.Kernel)},
                              {"check", Ceiling.Check},
                              {"reason", json::fixUTF8(Ceiling.Reason)},
                              {"inputs", std::move(Inputs)},
                              {"bytes", Ceiling.Bytes}});
  }
  return Ceilings;
}

static Object reportToJson(const Report &Results) {
  Array Failures;
  for (const auto &[File, Why] : Results.Failures)
    Failures.push_back(
        Object{{"file", Results.path(File)},
               {"cause", json::fixUTF8(describeCause(Why, Results.Root))},
               {"cure", Why.Cure}});
  Array Unseen;
  for (const UnseenLaunch &Launch : Results.Unseen)
    Unseen.push_back(Object{{"file", Results.path(Launch.File)},
                            {"line", Launch.Line},
                            {"column", Launch.Column},
                            {"reason", json::fixUTF8(Launch.Reason)}});
  const LaunchCounts Sites(Results);
  return Object{
      {"version", FormatVersion},
      {"tool", Object{{"name", ToolName}, {"version", toolVersion()}}},
      {"findings", findingsToJson(Results)},
      {"failures", std::move(Failures)},
      {"notLookedAt", std::move(Unseen)},
      {"summary", Object{{"filesAnalysed", Results.FilesAnalysed},
                         {"filesFailed", Results.Failures.size()},
                         {"launches", Sites.Seen},
                         {"launchesProved", Sites.Proved},
                         {"launchesFaulty", Sites.Faulty},
                         {"launchesUnknown", Sites.Unknown},
                         {"findings", Results.Findings.size()}}}};
}

static void writeFindings(raw_ostream &OS, const Report &Results) {
  OS << formatv("{0:2}\n", json::Value(reportToJson(Results)));
}

static void writeLaunches(raw_ostream &OS, const Report &Results) {
  Object Root = reportToJson(Results);
  Root["launches"] = launchesToJson(Results);
  OS << formatv("{0:2}\n", json::Value(std::move(Root)));
}

static void writeCeilings(raw_ostream &OS, const Report &Results) {
  Object Root = reportToJson(Results);
  Root["ceilings"] = ceilingsToJson(Results);
  OS << formatv("{0:2}\n", json::Value(std::move(Root)));
}

static bool isJson(StringRef Text) {
  return jsonStringAt(Text, {"tool", "name"}) == ToolName;
}

const OutputFormat JsonFormat = {"json", writeFindings, isJson, writeLaunches,
                                 writeCeilings};

} // namespace clang::cuda_launch
