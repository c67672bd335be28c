//===- CudaLaunchModule.h - Makes the checks known to clang-tidy ----------===//

#ifndef CUDA_LAUNCH_CHECKS_CUDALAUNCHMODULE_H
#define CUDA_LAUNCH_CHECKS_CUDALAUNCHMODULE_H

namespace clang::cuda_launch {

/// Adds the `cuda-launch-*` checks to clang-tidy's registry of modules, once
/// however many objects are made.
struct ModuleRegistration {
  ModuleRegistration();
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_CUDALAUNCHMODULE_H
