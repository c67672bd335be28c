//===- Salvage.h - Leaves out only the code that has errors ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_SALVAGE_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_SALVAGE_H

#include "Driver/Frontend/ErrorLog.h"
#include <optional>

namespace clang {
class ASTContext;
} // namespace clang

namespace clang::cuda_launch {

/// Neither is set if the errors cost nothing.
struct Losses {
  /// Unless it is partial, the tree must not be used.
  std::optional<Failure> Certain;
  /// The failure if the device pass does not compile either. nvcc's host pass
  /// does not compile device code.
  std::optional<Failure> WithoutDevicePass;
  /// The functions that lead to one that is lost, as messages name them.
  std::vector<std::string> Callers;
};

/// Takes all that the errors in \p Log have touched out of the analysis, after
/// which they count no longer. \p Scope has the project's top-level
/// declarations.
Losses salvage(ASTContext &AST, ArrayRef<Decl *> Scope, const ErrorLog &Log);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_SALVAGE_H
