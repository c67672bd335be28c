//===- Tensor.h - What is known of a tensor of PyTorch --------------------===//

#ifndef CUDA_LAUNCH_MODELS_TENSOR_H
#define CUDA_LAUNCH_MODELS_TENSOR_H

#include "Trace/Trace.h"
#include <optional>
#include <string>

namespace clang::cuda_launch {

/// How many axes are counted from the first, as in size(0), and how many from
/// the last, as in size(-1).
struct AxisCounts {
  unsigned Leading = 0;
  unsigned Trailing = 0;
};

/// What the evaluations of a launcher have found out about a tensor of its
/// caller's. Its number of elements is to be the product of its extents, so all
/// the axes that the code names must be known before the first is handed out.
struct TensorOutline {
  /// The axes that have symbols in this evaluation, and those that the next one
  /// needs.
  AxisCounts Named;
  AxisCounts Wanted;
  /// If no launch is reached with another.
  std::optional<unsigned> FixedRank;
  /// How the source asks for an axis that is not a constant, as "x.size(dim)";
  /// empty if it does not. That extent is a factor of the gap.
  std::string ChosenName;

  // The symbols of this evaluation, or null.
  Term Rank = nullptr;
  Term ChosenExtent = nullptr;
  Term ChosenAxis = nullptr;
};

struct Shape {
  SmallVector<NumberRef, 4> Extents;
  /// If the rank is not known, the position of the extent that stands for all
  /// the axes between the leading and the trailing ones.
  std::optional<unsigned> Gap;
  Term Rank = nullptr;
  /// That of the caller's tensor which has this gap, or null.
  TensorOutline *Origin = nullptr;
};

/// Each is the value of PyTorch's enumerator, or null if it is not set.
struct TensorOptions {
  Term Device = nullptr;
  Term ElementType = nullptr;
  Term IsPinned = nullptr;
  Term MemoryFormat = nullptr;
};

/// The memory that a tensor shares with its views.
struct TensorStorage {
  /// That of the tensor that it was made for.
  Shape Whole;
  TensorOptions Options;
  /// Null if it was made out of sight.
  const Expr *Allocation = nullptr;
  const CallSite *AllocatedIn = nullptr;
  bool IsFromCaller = false;
  /// Where the number of tensors that share it is kept; unknown if they are not
  /// counted.
  Value Owners;
  /// False in the runs in which it is really that of another tensor, as after
  /// contiguous() on one that is contiguous already.
  Term IsOwn = nullptr;
  /// The memory that from_blob was given.
  std::optional<Value> Borrowed;

  /// Its size can differ from path to path, as under a dispatch on the element
  /// type. Each size has an object, and the path on which that was made.
  SmallVector<std::pair<const Object *, const Path *>, 1> Objects;
};

/// It never changes, so it holds on every path. An operation in place gives the
/// program's tensor another description.
struct Tensor {
  Shape Sizes;
  /// In elements, one for each of the extents.
  SmallVector<NumberRef, 4> Strides;
  NumberRef Offset = nullptr;
  Term IsContiguous = nullptr;
  TensorStorage *Data = nullptr;

  const TensorOptions &options() const { return Data->Options; }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_TENSOR_H
