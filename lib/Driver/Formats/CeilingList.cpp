//===- CeilingList.cpp - The text of --ceilings ---------------------------===//

#include "Driver/Formats/CeilingList.h"
#include "Driver/Formats/Recognition.h"
#include "Support/Console.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace clang::cuda_launch {

void writeCeilingList(raw_ostream &OS, const Report &Results) {
  for (const CeilingReport &Ceiling : Results.Ceilings) {
    OS << formatv("{0}:{1}:{2}: '{3}' breaks at ", displayPath(Ceiling.File),
                  Ceiling.Line, Ceiling.Column, Ceiling.Launcher);
    interleaveComma(Ceiling.Inputs, OS, [&](const CeilingReport::Input &Size) {
      OS << Size.Name << " = " << Size.Value;
    });
    OS << "\n  why: " << Ceiling.Reason << "\n  memory: "
       << (Ceiling.Bytes ? byteSize(Ceiling.Bytes) : "not known") << '\n';
  }
}

bool isCeilingList(StringRef Text) {
  return linesMatch(Text, ":[0-9]+:[0-9]+: '.*' breaks at ",
                    "^  (why|memory): |' breaks at ");
}

} // namespace clang::cuda_launch
