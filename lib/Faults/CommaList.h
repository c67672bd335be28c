//===- CommaList.h - Sizes joined by the comma operator -------------------===//

#ifndef CUDA_LAUNCH_FAULTS_COMMALIST_H
#define CUDA_LAUNCH_FAULTS_COMMALIST_H

#include "Trace/Trace.h"

namespace clang {
class CXXConstructExpr;
} // namespace clang

namespace clang::cuda_launch {

/// Such as (n / 512 + 1, 1, 1), of which only the last value is kept.
struct CommaList {
  /// With its parentheses, if it has them. Null in "block = 16, 16;".
  const Expr *Whole;
  SmallVector<const Expr *, 3> Values;
  /// Whether it is all that a dim3 is made from.
  bool IsWholeDim3;
};

/// The list among the arguments of a dim3's constructor. A comma whose left
/// side is there for its effect makes none.
std::optional<CommaList> findCommaList(const CXXConstructExpr *Dim3);

/// The list in "block = 16, 16;", where the assignment takes the first value.
std::optional<CommaList> findCommaList(const BinaryOperator *Statement);

/// A list that the grid or the block was computed from.
std::optional<CommaList> findCommaList(const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_COMMALIST_H
