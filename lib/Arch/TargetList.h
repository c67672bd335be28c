//===- TargetList.h - Targets as people spell them ------------------------===//

#ifndef CUDA_LAUNCH_ARCH_TARGETLIST_H
#define CUDA_LAUNCH_ARCH_TARGETLIST_H

#include "Arch/Target.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace clang::cuda_launch {

/// Oldest first, without repeats.
using TargetList = llvm::SmallVector<const Target *, 4>;

/// __CUDA_ARCH_LIST__ does not tell sm_90a from sm_90. So the command also
/// defines this macro, as the spellings of the same targets.
inline constexpr llvm::StringLiteral TargetsMacro = "__CUDA_LAUNCH_TARGETS__";

/// Reads one name as nvcc, CMake or PyTorch would have it: `sm_86`, `86`,
/// `8.6`, `compute_86`, `86-real`, `sm_90a` or `9.0+PTX`, in any letter case.
/// Returns null for a name that is malformed or unknown.
const Target *parseTarget(llvm::StringRef Name);

/// Reads names between commas, semicolons or white space. The error names the
/// first one that is unknown, and the valid ones.
llvm::Expected<TargetList> parseTargetList(llvm::StringRef Names);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ARCH_TARGETLIST_H
