//===- Elimination.h - Fourier-Motzkin elimination ------------------------===//
//
// LLVM's ConstraintSystem takes the variables in their order, and never reduces
// a row. It overflows on a pitched image, whose index has a dozen of them.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_ELIMINATION_H
#define CUDA_LAUNCH_SYMBOLIC_ELIMINATION_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <vector>

namespace clang::cuda_launch::sym {

/// Says that its first entry, plus each other one times its variable, is at
/// least zero.
using Inequality = llvm::SmallVector<int64_t, 16>;

/// Whether it can be shown that no integers satisfy all of \p Rows, which are
/// equally long.
bool areContradictory(std::vector<Inequality> Rows);

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_ELIMINATION_H
