//===- RunChecks.h - Runs the checks over one file ------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_RUNCHECKS_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_RUNCHECKS_H

#include "Driver/Frontend/RunClang.h"
#include "Program/UnitSource.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace clang::cuda_launch {

/// Runs the checks. A failure under `Layers` or `SkipBodies` may be their
/// fault, and means only that the file must be parsed without them.
FileResult runChecks(const ParseRequest &Request,
                     const tidy::ClangTidyOptions &Options, UnitSource &Others);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_RUNCHECKS_H
