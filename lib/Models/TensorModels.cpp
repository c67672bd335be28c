//===- TensorModels.cpp - Copying tensors, and asking about them ----------===//

#include "Models/Models.h"
#include "Models/Sequences.h"
#include "Models/TensorHandles.h"
#include "Models/TensorOptions.h"
#include "Models/TensorShapes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static void storeHandle(ModelContext &Context, const Value &Address,
                        const Value &Handle) {
  Context.store(Address, Context.AST.VoidPtrTy, Handle, nullptr);
}

/// The handle that the arguments of \p C give to a tensor.
static std::optional<Value> acquire(ModelContext &Context, const Call &C) {
  Value Undefined = Context.Values.startOf(nullptr);
  if (C.Arguments.empty())
    return Undefined;
  Operand Other = C.operands(0).front();
  if (C.Arguments.size() != 1 || !isTensor(Other.type()))
    return std::nullopt;
  Value Handle = handleOf(Context, Other);
  if (Other.Source->isXValue() && !Other.type().isConstQualified() &&
      !C.Callee->parameters().empty() &&
      C.Callee->getParamDecl(0)->getType()->isRValueReferenceType())
    storeHandle(Context, Other.Held, Undefined);
  else
    addOwner(Context, Handle);
  return Handle;
}

static std::optional<Value> construct(ModelContext &Context, const Call &C) {
  std::optional<Value> Handle = acquire(Context, C);
  if (!Handle)
    return std::nullopt;
  storeHandle(Context, C.This, *Handle);
  return C.This;
}

/// Also reset() and the destructor, which give no new handle.
static std::optional<Value> assign(ModelContext &Context, const Call &C) {
  // "x[0] = y" copies the elements.
  if (cast<CXXMethodDecl>(C.Callee)->getRefQualifier() == RQ_RValue)
    return C.This;
  std::optional<Value> New = acquire(Context, C);
  if (!New)
    return std::nullopt;
  Value Old = Context.load(C.This, Context.AST.VoidPtrTy, nullptr);
  if (!isa<CXXDestructorDecl>(C.Callee))
    storeHandle(Context, C.This, *New);
  dropOwner(Context, Old, C.Site);
  return C.This;
}

static std::optional<Value> isDefined(ModelContext &Context, const Call &C) {
  return Context.Numbers.leaf(
      Context.Values.isTrue(handleOf(Context, objectOf(Context, C))));
}

/// Notes and fixes take an input to be written where \p C asks for it.
static NumberRef askedBy(ModelContext &Context, const Call &C, NumberRef N) {
  return N->Source ? N : Context.Numbers.leaf(N->Value, C.Site);
}

static Value rank(ModelContext &Context, const Call &C, const Tensor &Self) {
  return Context.Numbers.leaf(Self.Sizes.Rank, C.Site);
}

static Value countElements(ModelContext &Context, const Call &C,
                           const Tensor &Self) {
  return askedBy(Context, C, productOf(Context, Self.Sizes.Extents));
}

static Value countBytes(ModelContext &Context, const Call &C,
                        const Tensor &Self) {
  return Context.Numbers.leaf(
      Context.Terms.mul(productOf(Context, Self.Sizes.Extents)->Value,
                        bytesOfElement(Context, Self.options().ElementType)),
      C.Site);
}

static Value extent(ModelContext &Context, const Call &C, const Tensor &Self) {
  return askedBy(Context, C,
                 extentAt(Context, Self.Sizes,
                          Context.numberArgument(C, 0)->Value, C.Site));
}

static Value stride(ModelContext &Context, const Call &C, const Tensor &Self) {
  std::optional<unsigned> Position =
      positionOf(Self.Sizes, axisOf(Context, Self.Sizes,
                                    Context.numberArgument(C, 0)->Value));
  return Position ? askedBy(Context, C, Self.Strides[*Position]) : Value();
}

static Value extents(ModelContext &Context, const Call &C, const Tensor &Self) {
  return listOf(Context, Self.Sizes, C.Site);
}

static Value strides(ModelContext &Context, const Call &C, const Tensor &Self) {
  Shape Strides = Self.Sizes;
  Strides.Extents = Self.Strides;
  // Nothing ties the stride of the gap to the others.
  if (Strides.Gap)
    Strides.Extents[*Strides.Gap] = unknownShape(Context).Extents.front();
  return listOf(Context, Strides, C.Site);
}

static Value isContiguous(ModelContext &Context, const Call &C,
                          const Tensor &Self) {
  if (!C.Arguments.empty() &&
      !Context.numberArgument(C, 0)->Value->is(torch::ContiguousFormat))
    return {};
  return Context.Numbers.leaf(Self.IsContiguous);
}

static Value hasSameSizes(ModelContext &Context, const Call &C,
                          const Tensor &Self) {
  return withTensor(Context, C.operands(0).front(), [&](const Tensor &Other) {
    return Context.Numbers.leaf(areEqual(Context, Self.Sizes, Other.Sizes));
  });
}

static Value getOption(ModelContext &Context, const Call &C,
                       const Tensor &Self) {
  return answerFrom(Context, C, Self.options()).value_or(Value());
}

static Value getData(ModelContext &Context, const Call &C, const Tensor &Self) {
  QualType T = C.Site->getType();
  return T->isPointerType() ? pointerTo(Context, Self, T->getPointeeType())
                            : makeTensor(Context, Self);
}

void addTensorModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("at::Tensor{,Base}.(constructor)", construct);
  Add("at::Tensor{,Base}.{operator=,reset,(destructor)}", assign);
  Add("at::Tensor{,Base}.defined", isDefined);

  Add("at::Tensor{,Base}.{dim,ndimension}", onTensor<rank>);
  Add("at::Tensor{,Base}.numel", onTensor<countElements>);
  Add("at::numel", onTensor<countElements>);
  Add("at::Tensor{,Base}.nbytes", onTensor<countBytes>);
  Add("at::Tensor{,Base}.size", onTensor<extent>, 1);
  Add("at::size", onTensor<extent>, 2);
  Add("at::Tensor{,Base}.stride", onTensor<stride>, 1);
  Add("at::stride", onTensor<stride>, 2);
  Add("at::Tensor{,Base}.sizes", onTensor<extents>);
  Add("at::Tensor{,Base}.strides", onTensor<strides>);
  Add("at::Tensor{,Base}.is_contiguous", onTensor<isContiguous>);
  Add("at::Tensor.is_same_size", onTensor<hasSameSizes>, 1);
  Add("at::Tensor{,Base}.{device,dtype,element_size,is_cpu,is_cuda,itemsize,"
      "options,scalar_type,type}",
      onTensor<getOption>);
  Add("at::Tensor{,Base}.{data,data_ptr,const_data_ptr,mutable_data_ptr}",
      onTensor<getData>);
}

} // namespace clang::cuda_launch
