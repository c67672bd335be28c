//===- KernelUsers.h - The files that an edit of a kernel concerns --------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_KERNELUSERS_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_KERNELUSERS_H

#include "Fixes/Framework/FixContext.h"

namespace clang::cuda_launch {

struct KernelUser {
  const FileLaunches *Launches;
  /// That file's own declaration of the kernel, as written; or null if it means
  /// other kernels by the name.
  const FunctionDecl *Declaration;
};

struct KernelUsers {
  /// The checked file comes first.
  SmallVector<KernelUser, 1> Files;
  /// Whether they show each launch, in any file and any build.
  bool ShowEveryLaunch = true;
};

/// Analyses the files of any program that may launch the definition \p Kernel.
KernelUsers usersOfKernel(FixContext &Context, const FunctionDecl *Kernel);

/// The files that declare or launch \p Kernel. Empty unless all its uses are
/// launches with chevrons, and those and its declarations are in sight.
SmallVector<KernelUser, 1> usersOfSignature(FixContext &Context,
                                            const FunctionDecl *Kernel);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_KERNELUSERS_H
