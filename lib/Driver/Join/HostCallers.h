//===- HostCallers.h - The C and C++ files that call launchers ------------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_HOSTCALLERS_H
#define CUDA_LAUNCH_DRIVER_JOIN_HOSTCALLERS_H

#include "Compilation/Project.h"
#include "Driver/Results/FileJob.h"

namespace clang::cuda_launch {

/// Summarises those of the C and C++ files \p Unparsed that may read an error
/// which \p Jobs leave unread. Only files that name such a launcher are parsed.
llvm::Expected<std::vector<FileJob>> summarizeHostCallers(
    llvm::ArrayRef<FileJob> Jobs, std::vector<std::string> Unparsed,
    llvm::vfs::FileSystem &Files, ProjectRequest Request, Analyser Analyse);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_HOSTCALLERS_H
