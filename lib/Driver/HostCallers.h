//===- HostCallers.h - The C and C++ files that call launchers ------------===//

#ifndef CUDA_LAUNCH_LIB_DRIVER_HOSTCALLERS_H
#define CUDA_LAUNCH_LIB_DRIVER_HOSTCALLERS_H

#include "Job.h"
#include "cuda-launch/Compilation/Project.h"

namespace clang::cuda_launch {

/// Summarises the C and C++ files below \p Root that may read an error which
/// \p Jobs leave unread. Only files that name such a launcher are parsed.
std::vector<Job>
summarizeHostCallers(llvm::ArrayRef<Job> Jobs, llvm::StringRef Root,
                     ProjectRequest Request,
                     llvm::function_ref<void(llvm::ArrayRef<Job *>)> Analyse);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_DRIVER_HOSTCALLERS_H
