//===- OptIns.h - The attributes that a kernel has been given -------------===//

#ifndef CUDA_LAUNCH_ANALYSIS_OPTINS_H
#define CUDA_LAUNCH_ANALYSIS_OPTINS_H

#include "cuda-launch/Analysis/FileAnalysis.h"

namespace clang::cuda_launch {

/// What the file's calls of cudaFuncSetAttribute grant one kernel.
struct Grant {
  /// Whether a call may grant it an amount that is not known.
  bool IsUnknown = false;
  /// The call that grants it most, or null.
  const OptIn *Largest = nullptr;
  /// A call for another kernel, for choice another instantiation; or null.
  const OptIn *ForAnother = nullptr;
};

/// The file's calls, with the arguments that its own callers give them.
SmallVector<const OptIn *> optInsOf(FileAnalysis &File);

/// A call counts wherever in the file it is.
Grant grantFor(FileAnalysis &File, const FunctionDecl *Kernel,
               OptIn::Attribute What);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ANALYSIS_OPTINS_H
