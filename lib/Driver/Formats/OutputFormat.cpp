//===- OutputFormat.cpp - The ways to write a report ----------------------===//

#include "Driver/Formats/OutputFormat.h"

using namespace llvm;

namespace clang::cuda_launch {

ArrayRef<const OutputFormat *> allFormats() {
  static constexpr const OutputFormat *Formats[] = {
#define FORMAT(Variable) &(Variable),
#include "Driver/Formats/Formats.def"
  };
  return Formats;
}

const OutputFormat *findFormat(StringRef Name) {
  for (const OutputFormat *Format : allFormats())
    if (Format->Name == Name)
      return Format;
  return nullptr;
}

} // namespace clang::cuda_launch
