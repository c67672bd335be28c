//===- ToleratedErrors.h - Errors that only Clang gives -------------------===//

#ifndef CUDA_LAUNCH_DIALECT_TOLERATEDERRORS_H
#define CUDA_LAUNCH_DIALECT_TOLERATEDERRORS_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace clang::cuda_launch {

/// Drops the errors that nvcc does not give, and after which Clang builds the
/// syntax tree that was meant.
void tolerateErrors(CompilerInstance &Compiler);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_TOLERATEDERRORS_H
