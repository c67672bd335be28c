//===- CompiledTargets.h - The GPUs that a file is compiled for -----------===//

#ifndef CUDA_LAUNCH_SOURCE_COMPILEDTARGETS_H
#define CUDA_LAUNCH_SOURCE_COMPILEDTARGETS_H

#include "Arch/TargetList.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// The targets that the compile command names, as far as this parse shows.
TargetList compiledTargets(const ASTContext &AST, Preprocessor &PP);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_COMPILEDTARGETS_H
