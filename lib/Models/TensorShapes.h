//===- TensorShapes.h - The extents and the strides of tensors ------------===//

#ifndef CUDA_LAUNCH_MODELS_TENSORSHAPES_H
#define CUDA_LAUNCH_MODELS_TENSORSHAPES_H

#include "Models/ModelContext.h"
#include "Models/Tensor.h"

namespace clang::cuda_launch {

/// A new input that says something of a tensor.
Term tensorInput(ModelContext &Context, TensorPart Part, const Twine &Name,
                 Integer Max = INT64_MAX);

/// \p T with what the path says of tensors put in. After
/// "TORCH_CHECK(b.size(0) == a.size(1))" the two are one term.
Term asStated(ModelContext &Context, Term T);
NumberRef asStated(ModelContext &Context, NumberRef N);

Shape shapeOf(ModelContext &Context, ArrayRef<NumberRef> Extents);
Shape unknownShape(ModelContext &Context);
/// For a tensor of the caller's that the source calls \p Name.
Shape inputShape(ModelContext &Context, StringRef Name);
/// \p Sizes as the path has it, which may state the rank and the extents.
Shape asStated(ModelContext &Context, const Shape &Sizes);

// If the next three give nothing for lack of an axis, the next evaluation of
// the launcher will have it.

/// The position among the extents that has \p Count axes before it.
std::optional<unsigned> afterLeading(const Shape &Sizes, Integer Count);
/// The position that has \p Count axes from there on.
std::optional<unsigned> beforeTrailing(const Shape &Sizes, Integer Count);
/// The position of \p Axis, which counts from the end if it is negative.
std::optional<unsigned> positionOf(const Shape &Sizes,
                                   std::optional<Integer> Axis);
/// \p Axis as a constant. That of "x.dim() - 1" is -1.
std::optional<Integer> axisOf(ModelContext &Context, const Shape &Sizes,
                              Term Axis);

/// \p Use is the expression that asks for it.
NumberRef extentAt(ModelContext &Context, const Shape &Sizes, Term Axis,
                   const Expr *Use);
NumberRef productOf(ModelContext &Context, ArrayRef<NumberRef> Extents);
Term areEqual(ModelContext &Context, const Shape &A, const Shape &B);

/// Those of a contiguous tensor.
SmallVector<NumberRef, 4> denseStrides(ModelContext &Context,
                                       const Shape &Sizes);
/// Gives \p T the strides that go with its sizes and its IsContiguous.
void chooseStrides(ModelContext &Context, Tensor &T, StringRef Name);
/// \p T as the path has it.
Tensor asStated(ModelContext &Context, const Tensor &T);

/// \p Sizes as an IntArrayRef.
Value listOf(ModelContext &Context, const Shape &Sizes, const Expr *Use);
/// What an ArrayRef, a vector or an initializer_list of integers holds.
std::optional<Shape> shapeIn(ModelContext &Context, const Operand &List);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_TENSORSHAPES_H
