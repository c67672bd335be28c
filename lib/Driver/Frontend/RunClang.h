//===- RunClang.h - Runs Clang on top of precompiled layers ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_RUNCLANG_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_RUNCLANG_H

#include "Driver/Frontend/ErrorLog.h"
#include "Driver/Frontend/PchLayer.h"
#include "Driver/Results/FileResult.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace clang::cuda_launch {

struct ParseRequest {
  const tooling::CompileCommand &Command;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  /// Made from commands that differ at most in their file.
  llvm::ArrayRef<PchLayer> Layers;
  /// Whether to pass over the function bodies in system headers.
  bool SkipBodies = false;
  /// Whether to go on though those bodies may have instantiated project code.
  bool ToleratesHiddenCode = false;
  /// Whether no more code will follow, which could use a template with errors.
  bool IsWholeUnit = false;
  /// Whether to leave kernel templates for `loadTree` to instantiate.
  bool HoldsBackKernels = false;
};

/// The name under which Clang finds a layer, which is never on disk.
std::string layerPath(llvm::StringRef Name, llvm::StringRef Extension);

/// Runs \p Action over the command's file, and returns why it failed.
std::optional<Failure> runClang(const ParseRequest &Request,
                                std::unique_ptr<FrontendAction> Action,
                                ErrorLog &Errors);

/// The same over \p Source, as the file \p Path, in place of the command's.
std::optional<Failure> runClang(const ParseRequest &Request,
                                std::unique_ptr<FrontendAction> Action,
                                ErrorLog &Errors, std::string Path,
                                llvm::StringRef Source);

enum class MainFile { OfCommand, Empty };

/// A compiler that is about to begin on top of the request's layers. Those and
/// \p Errors must outlive it. Null if Clang rejects the command.
std::unique_ptr<CompilerInstance>
prepareCompiler(const ParseRequest &Request, MainFile Main, ErrorLog &Errors);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_RUNCLANG_H
