//===- SourceExcerpt.cpp - Prints a message as Clang does -----------------===//

#include "Driver/Formats/SourceExcerpt.h"
#include "Support/Compat.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"

using namespace llvm;

namespace clang::cuda_launch {

void writeMessage(raw_ostream &OS, SourceBuffers &Files, const Message &Msg,
                  DiagnosticsEngine::Level Level, StringRef Text) {
  const StringRef Bytes =
      Msg.File.empty() ? "" : Files.current(Msg.File).bytes();
  const StringRef Content = dropByteOrderMark(Bytes);
  SourceManagerForFile Holder(Msg.File.empty() ? "none" : displayPath(Msg.File),
                              Content);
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
  for (const Edit &Change : Msg.Fix)
    if (Change.File == Msg.File && !StringRef(Change.Text).contains('\n'))
      Hints.push_back(
          FixItHint::CreateReplacement(Over(Change.Replaced), Change.Text));

  const LangOptions Language;
  compat::DiagnosticStyle Style;
  Style->ShowColors = OS.colors_enabled();
  TextDiagnostic(OS, Language, Style.argument())
      .emitDiagnostic(Msg.File.empty() ? FullSourceLoc()
                                       : FullSourceLoc(At(Msg.Offset), SM),
                      Level, Text, to_vector(map_range(Msg.Highlights, Over)),
                      Hints);
}

} // namespace clang::cuda_launch
