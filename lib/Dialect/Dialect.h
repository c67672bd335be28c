//===- Dialect.h - Makes Clang read a file as nvcc does -------------------===//

#ifndef CUDA_LAUNCH_DIALECT_DIALECT_H
#define CUDA_LAUNCH_DIALECT_DIALECT_H

namespace clang::cuda_launch {

/// Has each later parse of CUDA in this process accept what nvcc does, where a
/// header is not enough for that.
struct DialectRegistration {
  DialectRegistration();
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_DIALECT_H
