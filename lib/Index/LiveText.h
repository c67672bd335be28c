//===- LiveText.h - The text that can bear on a unit's kernels ------------===//

#ifndef CUDA_LAUNCH_INDEX_LIVETEXT_H
#define CUDA_LAUNCH_INDEX_LIVETEXT_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace clang::cuda_launch {

/// The tokens of a unit's files, in all branches of each #if, less the macros
/// and the device functions that the rest never names, and less the
/// conditionals that hold nothing else. A common header has much that one file
/// does not use.
std::vector<StringRef> liveTokensOf(ArrayRef<StringRef> Texts);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_INDEX_LIVETEXT_H
