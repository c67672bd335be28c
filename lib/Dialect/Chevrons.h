//===- Chevrons.h - Chevrons that only nvcc reads right -------------------===//

#ifndef CUDA_LAUNCH_DIALECT_CHEVRONS_H
#define CUDA_LAUNCH_DIALECT_CHEVRONS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// Has \p PP read each file as regroupChevrons gives it.
void acceptChevronsOfNvcc(Preprocessor &PP);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_CHEVRONS_H
