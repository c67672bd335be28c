//===- DeclaredSharedMemory.h - A kernel's static shared memory -----------===//

#ifndef CUDA_LAUNCH_SOURCE_DECLAREDSHAREDMEMORY_H
#define CUDA_LAUNCH_SOURCE_DECLAREDSHAREDMEMORY_H

#include <cstdint>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace clang::cuda_launch {

/// The most that the static __shared__ variables of \p Kernel and its callees
/// can take, whether or not a launch uses them.
int64_t declaredSharedBytes(const FunctionDecl *Kernel);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_DECLAREDSHAREDMEMORY_H
