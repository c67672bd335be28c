//===- ExportedFixes.h - Fixes as YAML, for --export-fixes ----------------===//

#ifndef CUDA_LAUNCH_DRIVER_FIX_EXPORTEDFIXES_H
#define CUDA_LAUNCH_DRIVER_FIX_EXPORTEDFIXES_H

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Fix/FixMode.h"

namespace clang::cuda_launch {

/// The YAML that clang-apply-replacements reads. It lists \p Findings, and
/// shares \p Edits out among them, which are all that \p Mode would make.
std::string formatReplacements(llvm::ArrayRef<StoredFinding> Findings,
                               FixMode Mode, const EditSet &Edits,
                               llvm::StringRef MainFile);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FIX_EXPORTEDFIXES_H
