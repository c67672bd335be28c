//===- Frontend.h - Runs Clang over one file, in a worker -----------------===//

#ifndef CUDA_LAUNCH_LIB_DRIVER_FRONTEND_H
#define CUDA_LAUNCH_LIB_DRIVER_FRONTEND_H

#include "FileResult.h"
#include "Layer.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::cuda_launch {

struct ParseRequest {
  const tooling::CompileCommand &Command;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  /// Made from commands that differ at most in their file.
  llvm::ArrayRef<Layer> Layers;
  /// Whether to pass over the function bodies in system headers.
  bool SkipBodies = false;
};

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

#endif // CUDA_LAUNCH_LIB_DRIVER_FRONTEND_H
