//===- CeilingList.h - The text of --ceilings -----------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_CEILINGLIST_H
#define CUDA_LAUNCH_DRIVER_FORMATS_CEILINGLIST_H

#include "Driver/Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::cuda_launch {

void writeCeilingList(llvm::raw_ostream &OS, const Report &Results);

/// Whether `writeCeilingList` wrote \p Text.
bool isCeilingList(llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_CEILINGLIST_H
