//===- cuda.h - Keeps a project's own cuda.h out of Clang's prelude -------===//
//
// The prelude is the first to include "cuda.h", and means the toolkit's, which
// is the one beside the folder crt. Later includes go where they would have.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_SHADOW_CUDA_H
#define CUDA_LAUNCH_SHADOW_CUDA_H
#include <crt/../cuda.h>
#else
#include_next "cuda.h"
#endif
