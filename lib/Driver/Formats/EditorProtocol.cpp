//===- EditorProtocol.cpp - What the editor and the command exchange ------===//

#include "Driver/Formats/EditorProtocol.h"
#include "Driver/Results/Serialization.h"
#include "Support/Console.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

using namespace llvm;

namespace clang::cuda_launch {

// Each text is its path, a null character, its length, a colon and its bytes.
// JSON could not carry what is not UTF-8.
std::string encodeTexts(const FileTexts &Texts) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  for (const auto &[File, Text] : Texts)
    OS << File << '\0' << Text.size() << ':' << Text;
  return Bytes;
}

Expected<FileTexts> decodeTexts(StringRef Bytes) {
  FileTexts Texts;
  while (!Bytes.empty()) {
    auto [File, Rest] = Bytes.split('\0');
    size_t Length = 0;
    if (Rest.consumeInteger(10, Length) || !Rest.consume_front(":") ||
        Length > Rest.size())
      return createStringError("the editor's texts are malformed");
    Texts.emplace(File, Rest.take_front(Length));
    Bytes = Rest.drop_front(Length);
  }
  return Texts;
}

/// An upgrade may replace the command under an editor that keeps running.
static std::string signature() {
  return (ToolName + " " + toolVersion() + "\n").str();
}

static void writeForEditor(raw_ostream &OS, const Report &Results) {
  FileResult Result;
  Result.Findings = Results.Findings;
  OS << signature() << serialize(Result);
}

Expected<std::vector<StoredFinding>> decodeFindings(StringRef Bytes) {
  if (Bytes.consume_front(signature()))
    if (std::optional<FileResult> Result = deserializeResult(Bytes))
      return std::move(Result->Findings);
  return createStringError("its answer is not that of version " +
                           toolVersion());
}

static bool isForEditor(StringRef Text) {
  return Text.starts_with(signature());
}

const OutputFormat EditorFormat = {"editor", writeForEditor, isForEditor};

} // namespace clang::cuda_launch
