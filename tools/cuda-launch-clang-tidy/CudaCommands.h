//===- CudaCommands.h - Our commands for CUDA, among clang-tidy's ---------===//

#ifndef CUDA_LAUNCH_CUDA_LAUNCH_CLANG_TIDY_CUDACOMMANDS_H
#define CUDA_LAUNCH_CUDA_LAUNCH_CLANG_TIDY_CUDACOMMANDS_H

#include "Compilation/Project.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace clang::cuda_launch {

/// What clang-tidy's command line says of how its files are compiled.
struct TidyRequest {
  std::vector<std::string> Files;
  /// `-p`.
  std::string BuildDir;
  /// `-extra-arg-before` and `-extra-arg`.
  std::vector<std::string> FlagsBefore, FlagsAfter;
  /// The words after `--`: flags, or a whole command.
  std::vector<std::string> Command;
};

/// Has the commands that the driver would use for the CUDA files of a request.
class CudaCommands : public tooling::CompilationDatabase {
public:
  static llvm::Expected<std::unique_ptr<CudaCommands>>
  load(const TidyRequest &Request);

  bool isCuda(llvm::StringRef File) const;
  /// Leaves all other files to \p Database.
  void setFallback(std::unique_ptr<tooling::CompilationDatabase> Database) {
    Fallback = std::move(Database);
  }

  std::vector<tooling::CompileCommand>
  getCompileCommands(llvm::StringRef File) const override;

private:
  std::vector<tooling::CompileCommand> ownCommands(llvm::StringRef File) const;

  Project Loaded;
  std::unique_ptr<tooling::CompilationDatabase> Fallback;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CUDA_LAUNCH_CLANG_TIDY_CUDACOMMANDS_H
