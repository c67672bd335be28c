//===- Patch.h - Fixes as a unified diff, for --diff ----------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FIX_PATCH_H
#define CUDA_LAUNCH_DRIVER_FIX_PATCH_H

#include "Driver/Files/SourceBuffers.h"

namespace clang::cuda_launch {

/// The edits as a unified diff, with paths as seen from \p Root.
std::string formatPatch(SourceBuffers &Files, llvm::StringRef Root);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FIX_PATCH_H
