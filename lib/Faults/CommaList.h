//===- CommaList.h - Sizes joined by the comma operator -------------------===//

#ifndef CUDA_LAUNCH_FAULTS_COMMALIST_H
#define CUDA_LAUNCH_FAULTS_COMMALIST_H

#include "Source/FunctionIndex.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Such as (n / 512 + 1, 1, 1), of which only the last value is kept.
struct CommaList {
  /// With its parentheses, if it has them. Null in "block = 16, 16;".
  const Expr *Whole;
  SmallVector<const Expr *, 3> Values;
  /// Whether it is all that a dim3 is made from.
  bool IsWholeDim3;
};

/// All in the file, whether or not they can be followed to a launch. A comma
/// whose left side is there for its effect makes none.
SmallVector<CommaList, 0> findCommaLists(const FunctionIndex &Index);

/// A list that the grid or the block was computed from.
std::optional<CommaList> findCommaList(const Launch &L);

/// Whether each size of \p L is written where findCommaList can see it.
bool areSizesInSight(const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_COMMALIST_H
