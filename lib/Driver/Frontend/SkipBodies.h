//===- SkipBodies.h - Skips the function bodies of system headers ---------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_SKIPBODIES_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_SKIPBODIES_H

#include "llvm/ADT/FunctionExtras.h"
#include <memory>
#include <vector>

namespace clang {
class ASTConsumer;
class ASTContext;
class Decl;
} // namespace clang

namespace clang::cuda_launch {

/// The top-level declarations outside system headers, leaving out those from a
/// precompiled header.
std::vector<Decl *> parsedProjectDecls(ASTContext &AST);

/// Wraps \p Inner so that, where the frontend may skip function bodies, it
/// skips those in system headers and no others.
///
/// \p Finish stands in for the end of the translation unit. It is not called
/// after a fatal error, nor if a skipped body might have instantiated host code
/// of the project, as `std::for_each` does a generic lambda, unless it
/// \p ToleratesHiddenCode.
std::unique_ptr<ASTConsumer> skipSystemBodies(
    std::unique_ptr<ASTConsumer> Inner,
    llvm::unique_function<void(ASTContext &, ASTConsumer &Inner)> Finish,
    bool ToleratesHiddenCode = false);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_SKIPBODIES_H
