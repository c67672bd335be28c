//===- Chevrons.h - Launches that are written << < and >> > ---------------===//

#ifndef CUDA_LAUNCH_DIALECT_CHEVRONS_H
#define CUDA_LAUNCH_DIALECT_CHEVRONS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// Has \p PP read each file with their chevrons joined.
void acceptSplitChevrons(Preprocessor &PP);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_CHEVRONS_H
