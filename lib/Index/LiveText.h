//===- LiveText.h - The text that can bear on a launch --------------------===//

#ifndef CUDA_LAUNCH_INDEX_LIVETEXT_H
#define CUDA_LAUNCH_INDEX_LIVETEXT_H

#include "Index/Outline.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang::cuda_launch {

/// Whether a function, or a macro, matters only if other code names it.
using IsDispensable = llvm::function_ref<bool(const Outline::Body &)>;

/// The tokens of \p Texts, in all branches of each #if, less the functions and
/// the macros that \p MayGo and that the rest never names, and less the
/// conditionals that hold nothing else.
std::vector<StringRef> liveTokensOf(ArrayRef<StringRef> Texts,
                                    IsDispensable MayGo);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_INDEX_LIVETEXT_H
