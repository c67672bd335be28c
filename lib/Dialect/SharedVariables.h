//===- SharedVariables.h - Shared variables that have a constructor -------===//
//
// nvcc does not run the constructor of a shared variable, such as a
// cuda::barrier. Clang rejects the variable, and drops all its uses. So the
// variable passes for a `__device__` one from its declaration to its first use.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_DIALECT_SHAREDVARIABLES_H
#define CUDA_LAUNCH_DIALECT_SHAREDVARIABLES_H

namespace clang {
class Decl;
class VarDecl;
} // namespace clang

namespace clang::cuda_launch {

/// Hides the `__shared__` of \p Variable, which is being declared, if its type
/// may have a constructor.
void disguiseSharedVariable(VarDecl *Variable);

/// Undoes that for \p D, which may be any declaration that is used.
void restoreSharedVariable(Decl *D);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_SHAREDVARIABLES_H
