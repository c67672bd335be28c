//===- Frontend.h - Runs Clang over one file, in a worker -----------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_H

#include "Driver/Parser.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace clang::cuda_launch {

/// Runs the checks. A failure under `Layers` or `SkipBodies` may be their
/// fault, and means only that the file must be parsed without them.
FileResult analyseFile(const ParseRequest &Request,
                       const tidy::ClangTidyOptions &Options);

/// The payload for a new layer, made from \p Source in place of the command's
/// file. Nothing if that does not compile.
std::optional<std::string> precompile(const ParseRequest &Request,
                                      llvm::StringRef Name,
                                      llvm::StringRef Source);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_H
