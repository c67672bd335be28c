//===- LibraryCalls.h - The project's code that a library runs ------------===//

#ifndef CUDA_LAUNCH_SOURCE_LIBRARYCALLS_H
#define CUDA_LAUNCH_SOURCE_LIBRARYCALLS_H

#include "clang/AST/Expr.h"
#include <optional>

namespace clang::cuda_launch {

/// Those of a call or of a construction; none for any other \p Call.
ArrayRef<const Expr *> argumentsOf(const Stmt *Call);

/// An object that a function such as make_unique or emplace_back constructs.
struct Emplacement {
  QualType Type;
  /// The function's arguments from here on go to the constructor.
  unsigned FirstArgument;
};

std::optional<Emplacement> emplacementBy(const FunctionDecl *Callee);

/// Whether \p Callee is a method such as reset() or clear().
bool mayDestroyElements(const FunctionDecl *Callee);

/// A function that is handed to std::thread, std::async or pthread_create.
struct ThreadStart {
  /// The positions of the function, and of its first argument, among those of
  /// the call.
  unsigned Function;
  unsigned FirstArgument;
  /// False if the library may choose to run it on the calling thread.
  bool IsCertain = true;
};

std::optional<ThreadStart> threadStartedBy(const FunctionDecl *Callee,
                                           ArrayRef<const Expr *> Arguments);

/// Whether \p Callee has its argument called when the program exits.
bool registersExitHandler(const FunctionDecl *Callee);

/// The name of the function that \p Callable is, or is the address of; or null.
const DeclRefExpr *functionNamedBy(const Expr *Callable);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_LIBRARYCALLS_H
