//===- ExtentName.h - How a kernel can name the size of its data ----------===//

#ifndef CUDA_LAUNCH_FIXES_GUARDS_EXTENTNAME_H
#define CUDA_LAUNCH_FIXES_GUARDS_EXTENTNAME_H

#include "Faults/AxisGuard.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Judges one launch of the kernel, in which a name has the value \p Limit.
using NameJudge =
    llvm::function_ref<Standing(const KernelView &, Term Limit, FixProof &)>;

/// The expression for the items of \p Axis that assumes least: a parameter, a
/// field of one, a product of those, a constant, or else a new parameter, whose
/// edits go into \p Proof. It will guard \p Faulty, and be compared with an
/// \p IndexType.
std::optional<std::string> chooseExtentName(const KernelView &View,
                                            const Access &Faulty,
                                            const AxisGuard &Axis,
                                            QualType IndexType, FixProof &Proof,
                                            NameJudge Judge);

/// The assumption that \p Name is right in launches where that is not proved.
std::string isTheCount(StringRef Name);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_GUARDS_EXTENTNAME_H
