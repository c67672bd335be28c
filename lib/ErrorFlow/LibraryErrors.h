//===- LibraryErrors.h - What libraries do with a pending error -----------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_LIBRARYERRORS_H
#define CUDA_LAUNCH_ERRORFLOW_LIBRARYERRORS_H

#include "clang/AST/Decl.h"

namespace clang::cuda_launch {

enum class LibraryEffect {
  LeavesIt,
  /// As Thrust's copies do, without throwing.
  ClearsIt,
  /// As CUB's device-wide algorithms do, which also clear it.
  ReturnsIt,
  MayReadIt,
};

/// Goes by names and types. A library's bodies are never consulted, since an
/// editor skips them.
LibraryEffect effectOfLibrary(const FunctionDecl *Callee, const Stmt *Call);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_LIBRARYERRORS_H
