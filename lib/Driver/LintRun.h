//===- LintRun.h - Analyses, fixes and reports, in that order -------------===//

#ifndef CUDA_LAUNCH_DRIVER_LINTRUN_H
#define CUDA_LAUNCH_DRIVER_LINTRUN_H

#include "Driver/CommandLine.h"

namespace clang::cuda_launch {

/// Analyses the files of \p Loaded, fixes them if that is asked for, and writes
/// the report.
llvm::Expected<ExitCode> lintProject(Project Loaded,
                                     const CommandLine &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_LINTRUN_H
