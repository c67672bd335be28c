//===- TensorHandles.h - Tensors in the program's memory ------------------===//

#ifndef CUDA_LAUNCH_MODELS_TENSORHANDLES_H
#define CUDA_LAUNCH_MODELS_TENSORHANDLES_H

#include "Models/ModelContext.h"
#include "Models/Tensor.h"

namespace clang::cuda_launch {

/// Whether \p T, which may be null, is at::Tensor or its base.
bool isTensor(QualType T);

/// The pointer that is all of an at::Tensor, and that its copies share. It is
/// null for a tensor that is not defined.
Value handleOf(ModelContext &Context, const Operand &Given);
/// An at::Tensor that holds \p Handle.
Value tensorOf(ModelContext &Context, const Value &Handle);

/// Runs \p Body for each tensor that \p Given may be, as the path has it.
Value withTensor(ModelContext &Context, const Operand &Given,
                 llvm::function_ref<Value(const Tensor &)> Body);

using TensorModel = Value (*)(ModelContext &, const Call &, const Tensor &);

/// The tensor that \p C is a method of, or that it is given first. \p Rest
/// becomes the call without it.
std::optional<Operand> subjectOf(ModelContext &Context, const Call &C,
                                 Call &Rest);

/// Makes one model serve both "x.view(shape)" and "at::view(x, shape)".
template <TensorModel Apply>
std::optional<Value> onTensor(ModelContext &Context, const Call &C) {
  Call Rest;
  std::optional<Operand> Subject = subjectOf(Context, C, Rest);
  if (!Subject)
    return std::nullopt;
  Value Result = withTensor(Context, *Subject, [&](const Tensor &Self) {
    return Apply(Context, Rest, Self);
  });
  return Result.isUnknown() ? Context.Values.unknown(C.Site) : Result;
}

/// A tensor with new storage, which \p Site allocates. It has no owner yet.
Tensor allocateTensor(ModelContext &Context, const Shape &Sizes,
                      const TensorOptions &Options, Term IsContiguous,
                      const Expr *Site);
/// A new at::Tensor that is described by \p T.
Value makeTensor(ModelContext &Context, const Tensor &T);

void addOwner(ModelContext &Context, const Value &Handle);
/// Frees the storage if that was the last tensor to share it.
void dropOwner(ModelContext &Context, const Value &Handle, const Expr *Site);
/// For when tensors that are not followed may share the storage.
void loseOwners(ModelContext &Context, const TensorStorage &Data);
void loseOwners(ModelContext &Context, const Value &Handle);
/// For when the tensor may get other sizes or other storage.
void forgetTensor(ModelContext &Context, const Value &Handle);

/// The address of the first element. \p Element may be void.
Value pointerTo(ModelContext &Context, const Tensor &T, QualType Element);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_TENSORHANDLES_H
