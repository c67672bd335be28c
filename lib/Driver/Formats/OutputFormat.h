//===- OutputFormat.h - The ways to write a report ------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_OUTPUTFORMAT_H
#define CUDA_LAUNCH_DRIVER_FORMATS_OUTPUTFORMAT_H

#include "Driver/Report/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::cuda_launch {

/// A value of `--format`. Each is defined in a file of its own, and listed in
/// Formats.def.
struct OutputFormat {
  using Writer = void (*)(llvm::raw_ostream &OS, const Report &Results);

  llvm::StringLiteral Name;
  Writer WriteFindings;

  /// Whether one of its writers wrote \p Text, so that `--output` may replace
  /// it.
  bool (*Recognises)(llvm::StringRef Text);
  /// For `--list-launches` and `--ceilings`. Null if the format has no place
  /// for them.
  Writer WriteLaunches = nullptr;
  Writer WriteCeilings = nullptr;
};

#define FORMAT(Variable) extern const OutputFormat Variable;
#include "Driver/Formats/Formats.def"

llvm::ArrayRef<const OutputFormat *> allFormats();

/// Null if there is none of that name.
const OutputFormat *findFormat(llvm::StringRef Name);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_OUTPUTFORMAT_H
