//===- SarifFormat.cpp - SARIF 2.1.0, for code scanning -------------------===//
//
// Clang's SarifDocumentWriter is tied to one SourceManager, and has neither
// fixes nor the help that GitHub requires.
//
//===----------------------------------------------------------------------===//

#include "Driver/Formats/CheckDocs.h"
#include "Driver/Formats/OutputFormat.h"
#include "Driver/Formats/Recognition.h"
#include "Support/Console.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace clang::cuda_launch {

static constexpr StringLiteral RootId = "SRCROOT";

static std::string asUri(StringRef Path) {
  return percentEncode(Path, [](char C) {
    return !isAlnum(C) && !StringRef("/-._~").contains(C);
  });
}

static Object artifact(const Report &Results, StringRef File) {
  if (const std::optional<StringRef> Relative = pathBelow(Results.Root, File))
    return Object{{"uri", asUri(*Relative)}, {"uriBaseId", RootId}};
  return Object{{"uri", "file://" + asUri(File)}};
}

static Object region(const Report &Results, StringRef File, Span Part) {
  const SourceText &Text = Results.Files.current(File);
  const unsigned End = Part.Offset + Part.Length;
  return Object{{"startLine", Text.line(Part.Offset)},
                {"startColumn", Text.characterColumn(Part.Offset)},
                {"endLine", Text.line(End)},
                {"endColumn", Text.characterColumn(End)}};
}

static Object plain(StringRef Text) {
  return Object{{"text", json::fixUTF8(Text)}};
}

/// In a message, "[...](...)" is a link, which code such as `f[i](1)` is not.
static Object message(StringRef Text) {
  if (!Text.contains("]("))
    return plain(Text);
  std::string Escaped;
  for (const char Next : Text) {
    if (Next == '[' || Next == ']')
      Escaped += '\\';
    Escaped += Next;
  }
  return plain(Escaped);
}

static Object location(const Report &Results, const Message &Msg) {
  return Object{
      {"physicalLocation",
       Object{{"artifactLocation", artifact(Results, Msg.File)},
              {"region", region(Results, Msg.File, Results.extent(Msg))}}}};
}

static Object fix(const Report &Results, const Message &Msg) {
  std::map<StringRef, Array> ByFile;
  for (const Edit &Change : Msg.Fix)
    ByFile[Change.File].push_back(
        Object{{"deletedRegion", region(Results, Change.File, Change.Replaced)},
               {"insertedContent", plain(Change.Text)}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(Results, File)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", message(Msg.Text)},
                {"artifactChanges", std::move(Changes)}};
}

static Object result(const Report &Results, const StoredFinding &Found,
                     StringRef Fingerprint, ArrayRef<std::string> Rules) {
  Array Related, Fixes;
  if (!Found.Warning.Fix.empty())
    Fixes.push_back(fix(Results, Found.Warning));
  std::string Text = Found.Warning.Text;
  for (const Message &Note : Found.Notes) {
    if (!Note.Fix.empty())
      Fixes.push_back(fix(Results, Note));
    // GitHub rejects a location that is not in a file.
    if (Note.File.empty()) {
      Text += "\nnote: " + Note.Text;
      continue;
    }
    Object Place = location(Results, Note);
    Place["id"] = Related.size() + 1;
    Place["message"] = message(Note.Text);
    Related.push_back(std::move(Place));
  }
  Object Result{
      {"ruleId", Found.Check},
      {"level", Found.IsError ? "error" : "warning"},
      {"message", message(Text)},
      {"locations", Array{location(Results, Found.Warning)}},
      {"relatedLocations", std::move(Related)},
      {"fixes", std::move(Fixes)},
      // GitHub computes "primaryLocationLineHash" itself, and objects to ours.
      {"partialFingerprints", Object{{"identity/v1", Fingerprint.str()}}}};
  if (const auto *Rule = find(Rules, Found.Check); Rule != Rules.end())
    Result["ruleIndex"] = Rule - Rules.begin();
  return Result;
}

/// \p Markdown with just the text of its links to the manual, which would lead
/// nowhere from a code scanning page.
static std::string withoutRelativeLinks(std::string Markdown) {
  static const Regex Link(R"(\[([^][]*)]\([^():]*(\.md|#)[^()]*\))");
  while (Link.match(Markdown))
    Markdown = Link.sub("\\1", Markdown);
  return Markdown;
}

static Object rule(const std::string &Check) {
  CheckDoc Doc = findCheckDoc(Check).value_or(CheckDoc{Check, Check});
  Doc = {withoutRelativeLinks(Doc.Page), withoutRelativeLinks(Doc.Summary)};
  return Object{{"id", Check},
                {"shortDescription", plain(Doc.Summary)},
                {"fullDescription", plain(Doc.Summary)},
                {"help", Object{{"text", Doc.Page}, {"markdown", Doc.Page}}},
                {"defaultConfiguration", Object{{"level", "warning"}}},
                {"properties", Object{{"tags", Array{"correctness", "cuda"}}}}};
}

static Object invocation(const Report &Results) {
  Array Notifications;
  for (const auto &[File, Why] : Results.Failures)
    Notifications.push_back(Object{
        {"level", "error"},
        {"message", message(describeFailure(Why, Results.Root))},
        {"locations", Array{Object{{"physicalLocation",
                                    Object{{"artifactLocation",
                                            artifact(Results, File)}}}}}}});
  for (const UnseenLaunch &Launch : Results.Unseen)
    Notifications.push_back(Object{
        {"level", "note"},
        {"message", message("a launch was not looked at: " + Launch.Reason)},
        {"locations",
         Array{Object{
             {"physicalLocation",
              Object{{"artifactLocation", artifact(Results, Launch.File)},
                     {"region", Object{{"startLine", Launch.Line}}}}}}}}});
  return Object{{"executionSuccessful", Results.Failures.empty()},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

static void writeSarif(raw_ostream &OS, const Report &Results) {
  const ArrayRef<std::string> Checks = Results.AllChecks;
  Array Rules, Entries;
  for (const std::string &Check : Checks)
    Rules.push_back(rule(Check));
  for (const auto &[Found, Fingerprint] :
       zip(Results.Findings, Results.fingerprints()))
    Entries.push_back(result(Results, Found, Fingerprint, Checks));

  Object Driver{{"name", ToolName},
                {"semanticVersion", toolVersion()},
                {"rules", std::move(Rules)}};
  const std::string RootUri =
      "file://" + asUri(StringRef(Results.Root).rtrim('/')) + "/";
  Object Run{{"tool", Object{{"driver", std::move(Driver)}}},
             {"originalUriBaseIds", Object{{RootId, Object{{"uri", RootUri}}}}},
             {"columnKind", "unicodeCodePoints"},
             {"invocations", Array{invocation(Results)}},
             {"results", std::move(Entries)}};
  OS << formatv(
      "{0:2}\n",
      json::Value(Object{
          {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/"
                      "os/schemas/sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", Array{std::move(Run)}}}));
}

static bool isSarif(StringRef Text) {
  return jsonStringAt(Text, {"runs", "tool", "driver", "name"}) == ToolName;
}

const OutputFormat SarifFormat = {"sarif", writeSarif, isSarif};

} // namespace clang::cuda_launch
