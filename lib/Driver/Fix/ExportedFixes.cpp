//===- ExportedFixes.cpp - Fixes as YAML, for --export-fixes --------------===//

#include "Driver/Fix/ExportedFixes.h"
#include "Support/Encoding.h"
#include "clang/Tooling/DiagnosticsYaml.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

/// \p Bytes as a YAML string in which only ASCII characters are escaped.
static std::string quoteBytes(StringRef Bytes) {
  std::string Quoted = "\"";
  for (const char &Byte : Bytes) {
    const StringRef One(&Byte, 1);
    Quoted += isASCII(Byte) ? yaml::escape(One) : One.str();
  }
  return Quoted + '"';
}

namespace {

/// LLVM's YAML writer cuts a string off at the first byte that is not UTF-8,
/// though its reader takes any byte between double quotes. So such a string
/// goes through the writer as a placeholder.
class Placeholders {
public:
  std::string hide(StringRef Text) {
    if (json::isUTF8(Text))
      return Text.str();
    return Hidden.emplace("bytes-" + digest(Text), Text).first->first;
  }

  std::string restore(std::string Yaml) const {
    for (const auto &[Placeholder, Bytes] : Hidden)
      Yaml = join(split(Yaml, Placeholder), quoteBytes(Bytes));
    return Yaml;
  }

private:
  std::map<std::string, std::string> Hidden;
};

} // namespace

/// \p Found without fixes. clang-apply-replacements would apply a note's too.
static tooling::Diagnostic toDiagnostic(const StoredFinding &Found,
                                        Placeholders &Strings) {
  const auto Convert = [&](const Message &Msg) {
    tooling::DiagnosticMessage Result(json::fixUTF8(Msg.Text));
    Result.FilePath = Strings.hide(Msg.File);
    Result.FileOffset = Msg.Offset;
    return Result;
  };
  tooling::Diagnostic Result(Found.Check,
                             Found.IsError ? tooling::Diagnostic::Error
                                           : tooling::Diagnostic::Warning,
                             /*BuildDirectory=*/"");
  Result.Message = Convert(Found.Warning);
  append_range(Result.Notes, map_range(Found.Notes, Convert));
  return Result;
}

std::string formatReplacements(ArrayRef<StoredFinding> Findings, FixMode Mode,
                               const EditSet &Edits, StringRef MainFile) {
  Placeholders Strings;
  tooling::TranslationUnitDiagnostics Document;
  Document.MainSourceFile = Strings.hide(MainFile);
  std::map<std::pair<StringRef, unsigned>, size_t> ProposedBy;
  for (const auto &[Index, Found] : enumerate(Findings)) {
    Document.Diagnostics.push_back(toDiagnostic(Found, Strings));
    for (const Edit &Change : chooseFix(Found, Mode))
      ProposedBy.insert({{Change.File, Change.Replaced.Offset}, Index});
  }

  // An edit of a later round has no finding here, and joins the next that has.
  for (const auto &[File, Changes] : Edits) {
    for (const tooling::Replacement &Change : Changes) {
      auto Owner = ProposedBy.lower_bound({File, Change.getOffset()});
      if (Owner == ProposedBy.end())
        --Owner;
      cantFail(Document.Diagnostics[Owner->second].Message.Fix[File].add(
          {Strings.hide(File), Change.getOffset(), Change.getLength(),
           Strings.hide(Change.getReplacementText())}));
    }
  }
  std::string Text;
  raw_string_ostream OS(Text);
  yaml::Output Yaml(OS);
  Yaml << Document;
  return Strings.restore(std::move(Text));
}

} // namespace clang::cuda_launch
