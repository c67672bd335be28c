//===- ExecutionSpaces.h - Where a function can run, as nvcc has it -------===//
//
// To Clang, declarations that differ in `__host__` and `__device__` are
// overloads. To nvcc they are one function.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_DIALECT_EXECUTIONSPACES_H
#define CUDA_LAUNCH_DIALECT_EXECUTIONSPACES_H

namespace clang {
class CXXRecordDecl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace clang::cuda_launch {

/// Gives \p New, which is being declared, and the function that it redeclares
/// or specialises the execution spaces of both.
void uniteExecutionSpaces(Sema &S, FunctionDecl *New);

/// Lets both sides call the members of \p Class that are `= default`. nvcc
/// ignores their execution spaces.
void freeDefaultedMembers(CXXRecordDecl *Class);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_EXECUTIONSPACES_H
