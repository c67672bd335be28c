//===- TextFormat.cpp - Reports for people --------------------------------===//

#include "Driver/Formats/CeilingList.h"
#include "Driver/Formats/LaunchList.h"
#include "Driver/Formats/OutputFormat.h"
#include "Driver/Formats/Recognition.h"
#include "Driver/Formats/SourceExcerpt.h"

using namespace llvm;

namespace clang::cuda_launch {

static void writeText(raw_ostream &OS, const Report &Results) {
  for (const StoredFinding &Found : Results.Findings) {
    writeMessage(OS, Results.Files, Found.Warning,
                 Found.IsError ? DiagnosticsEngine::Error
                               : DiagnosticsEngine::Warning,
                 Found.Warning.Text + " [" + Found.Check +
                     (Found.IsError ? ",-warnings-as-errors]" : "]"));
    for (const Message &Note : Found.Notes)
      writeMessage(OS, Results.Files, Note, DiagnosticsEngine::Note, Note.Text);
  }
}

static bool isText(StringRef Text) {
  return isLaunchList(Text) || isCeilingList(Text) ||
         linesMatch(Text,
                    R"(:[0-9]+:[0-9]+: (warning|error): .* \[cuda-launch-)",
                    R"(^ *[0-9]* \||(^|: )(warning|error|note): |^$)");
}

const OutputFormat TextFormat = {"text", writeText, isText, writeLaunchList,
                                 writeCeilingList};

} // namespace clang::cuda_launch
