//===- TensorFactoryModels.cpp - Functions that allocate tensors ----------===//

#include "Models/Models.h"
#include "Models/Sequences.h"
#include "Models/TensorHandles.h"
#include "Models/TensorOptions.h"
#include "Models/TensorShapes.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// The shape in the first list among the arguments of \p C.
static Shape shapeGivenTo(ModelContext &Context, const Call &C) {
  for (const Operand &Given : C.operands(0))
    if (torchNameOf(Given.type()) == "ArrayRef")
      return shapeIn(Context, Given).value_or(unknownShape(Context));
  return unknownShape(Context);
}

/// \p Preserved is whether the tensor that it is modelled on is contiguous.
static Term isContiguousWith(ModelContext &Context,
                             const TensorOptions &Options, Term Preserved) {
  Term Format = Options.MemoryFormat;
  if (!Format || Format->is(torch::PreserveFormat))
    return Preserved;
  return Format->is(torch::ContiguousFormat) ? Context.Terms.truth(true)
                                             : Context.Terms.opaque({0, 1});
}

/// A tensor with the options in \p C, and for the rest those of \p Defaults.
static Tensor allocateFor(ModelContext &Context, const Call &C,
                          const Shape &Sizes, TensorOptions Defaults,
                          Term IsContiguous) {
  Defaults.IsPinned = Context.Terms.truth(false);
  Defaults.MemoryFormat = nullptr;
  addOptions(Context, C, Defaults);
  return allocateTensor(Context, Sizes, Defaults,
                        isContiguousWith(Context, Defaults, IsContiguous),
                        C.Site);
}

/// A program can change the default element type, but C++ has no other default
/// device than the CPU.
static TensorOptions defaultOptions(ModelContext &Context) {
  return {Context.Terms.constant(torch::CPU), unknownEnumerator(Context)};
}

static Value makeWithShape(ModelContext &Context, const Call &C,
                           const Shape &Sizes) {
  return makeTensor(Context,
                    allocateFor(Context, C, Sizes, defaultOptions(Context),
                                Context.Terms.truth(true)));
}

static std::optional<Value> makeSized(ModelContext &Context, const Call &C) {
  return makeWithShape(Context, C, shapeGivenTo(Context, C));
}

static std::optional<Value> makeUnsized(ModelContext &Context, const Call &C) {
  return makeWithShape(Context, C, unknownShape(Context));
}

static std::optional<Value> makeFromValues(ModelContext &Context,
                                           const Call &C) {
  std::optional<Sequence> Given = Sequence::of(Context, C.operands(0).front());
  return makeWithShape(Context, C,
                       Given ? shapeOf(Context, Given->Count)
                             : unknownShape(Context));
}

static std::optional<Value> borrow(ModelContext &Context, const Call &C) {
  // With strides or a deleter it is left to the fallback.
  if (C.Arguments.size() != 3 ||
      torchNameOf(C.Expressions[2]->getType()) != "TensorOptions")
    return std::nullopt;
  Tensor Made = allocateFor(Context, C, shapeGivenTo(Context, C),
                            defaultOptions(Context), Context.Terms.truth(true));
  Made.Data->Options.Device = unknownEnumerator(Context);
  Made.Data->Borrowed = Context.argument(C, 0);
  // Any operation on the tensor may write there.
  Context.escape(C.Arguments[0]);
  Context.forget(C.Arguments[0], ValueFactory::Unlimited, Fill::Opaque);
  return makeTensor(Context, Made);
}

static Value makeLike(ModelContext &Context, const Call &C,
                      const Tensor &Self) {
  return makeTensor(Context, allocateFor(Context, C, Self.Sizes, Self.options(),
                                         Self.IsContiguous));
}

static Value makeWithOptionsOf(ModelContext &Context, const Call &C,
                               const Tensor &Self) {
  return makeTensor(Context,
                    allocateFor(Context, C, shapeGivenTo(Context, C),
                                Self.options(), Context.Terms.truth(true)));
}

/// An operation on each element, whose other operands are numbers or tensors of
/// the same shape. The type of its result is not worked out.
static Value applyToEach(ModelContext &Context, const Call &C,
                         const Tensor &Self) {
  auto Make = [&] {
    TensorOptions Options = {Self.options().Device, unknownEnumerator(Context),
                             Context.Terms.truth(false)};
    return makeTensor(Context,
                      allocateTensor(Context, Self.Sizes, Options,
                                     Context.Terms.opaque({0, 1}), C.Site));
  };
  SmallVector<Operand, 4> Others = C.operands(0);
  llvm::erase_if(Others, [](const Operand &Given) {
    const auto *Optional = asStandard(Given.type(), "optional");
    return !isTensor(Optional ? typeArgument(Optional, 0) : Given.type());
  });
  if (Others.empty())
    return Make();
  if (Others.size() > 1 || !isTensor(Others.front().type()))
    return {};
  return withTensor(Context, Others.front(), [&](const Tensor &Other) {
    // A single number on the CPU may go with a tensor on any device.
    bool AreAlike = Self.Sizes.Rank == Other.Sizes.Rank &&
                    !Self.Sizes.Rank->is(0) &&
                    areEqual(Context, Self.Sizes, Other.Sizes)->is(1);
    return AreAlike ? Make() : Value();
  });
}

/// What \p C gives if it copies \p Self unless that is as \p Wanted already.
static Value copyIfNeeded(ModelContext &Context, const Call &C,
                          const Tensor &Self, TensorOptions Wanted,
                          Term IsForced) {
  sym::TermContext &Terms = Context.Terms;
  Term IsContiguous = isContiguousWith(Context, Wanted, Self.IsContiguous);
  const TensorOptions &Own = Self.options();
  Term Fits = asStated(
      Context, Terms.all({Terms.equal(Own.Device, Wanted.Device),
                          Terms.equal(Own.ElementType, Wanted.ElementType),
                          Terms.equal(Self.IsContiguous, IsContiguous),
                          Terms.negate(IsForced)}));
  if (Fits->is(1))
    return makeTensor(Context, Self);
  Tensor Copy =
      allocateTensor(Context, Self.Sizes, Wanted, IsContiguous, C.Site);
  Copy.Data->IsOwn = Terms.negate(Fits);
  if (!Fits->is(0)) {
    Copy.Data->IsFromCaller = Self.Data->IsFromCaller;
    loseOwners(Context, *Self.Data);
  }
  return makeTensor(Context, Copy);
}

/// The arguments non_blocking and copy of to(), or false for each.
static std::pair<Term, Term> flagsOf(ModelContext &Context, const Call &C) {
  SmallVector<Term, 2> Flags;
  for (auto [Index, E] : llvm::enumerate(C.Expressions))
    if (E->getType()->isBooleanType())
      Flags.push_back(Context.numberArgument(C, Index)->Value);
  Flags.resize(2, Context.Terms.truth(false));
  return {Flags[0], Flags[1]};
}

/// \p Model is the tensor whose options hold unless \p C gives others.
static Value convertLike(ModelContext &Context, const Call &C,
                         const Tensor &Self, const Tensor &Model) {
  sym::TermContext &Terms = Context.Terms;
  auto [IsNonBlocking, IsForced] = flagsOf(Context, C);
  TensorOptions Wanted = {Model.options().Device, Model.options().ElementType,
                          Terms.truth(false)};
  addOptions(Context, C, Wanted);
  if (StringRef Name = nameOf(C.Callee); Name == "cpu" || Name == "cuda")
    Wanted.Device = Terms.constant(Name == "cpu" ? torch::CPU : torch::CUDA);
  // A copy that does not block is pinned, and pinned memory may not be copied.
  if (!IsNonBlocking->is(0) || (Wanted.Device == Self.options().Device &&
                                !Self.options().IsPinned->is(0)))
    Wanted.IsPinned = Terms.opaque({0, 1});
  return copyIfNeeded(Context, C, Self, Wanted, IsForced);
}

/// to(), contiguous() and their relatives.
static Value convert(ModelContext &Context, const Call &C, const Tensor &Self) {
  if (C.Arguments.empty() || !isTensor(C.Expressions[0]->getType()))
    return convertLike(Context, C, Self, Self);
  return withTensor(Context, C.operands(0).front(), [&](const Tensor &Other) {
    return convertLike(Context, C, Self, Other);
  });
}

static Value pin(ModelContext &Context, const Call &C, const Tensor &Self) {
  TensorOptions Wanted = {Self.options().Device, Self.options().ElementType,
                          Context.Terms.truth(true)};
  return copyIfNeeded(Context, C, Self, Wanted,
                      Context.Terms.isZero(Self.options().IsPinned));
}

void addTensorFactoryModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("{at,torch}::{empty,zeros,ones,full,rand,randn,randint}", makeSized, 1);
  Add("{at,torch}::{arange,eye,linspace,logspace,randperm,scalar_tensor}",
      makeUnsized);
  Add("{at,torch}::{*_window,tril_indices,triu_indices}", makeUnsized);
  Add("{at,torch}::tensor", makeFromValues, 1);
  Add("{at,torch}::from_blob", borrow);
  Add("{at,torch}::{empty,zeros,ones,full,rand,randn}_like",
      onTensor<makeLike>);
  Add("at::clone", onTensor<makeLike>);
  Add("at::Tensor.clone", onTensor<makeLike>);
  Add("at::Tensor.new_{empty,zeros,ones,full}", onTensor<makeWithOptionsOf>);
  Add("at::Tensor{,Base}.{contiguous,cpu,cuda,to,toType,type_as}",
      onTensor<convert>);
  Add("at::Tensor.pin_memory", onTensor<pin>);

#define ELEMENTWISE                                                            \
  "{abs,add,clamp,cos,cumsum,div,exp,log,log_softmax,mul,neg,pow,relu,rsqrt,"  \
  "sigmoid,sin,softmax,sqrt,square,sub,tanh}"
  Add("at::Tensor." ELEMENTWISE, onTensor<applyToEach>);
  Add("at::" ELEMENTWISE, onTensor<applyToEach>);
#undef ELEMENTWISE
  Add("at::operator[-+*/]", onTensor<applyToEach>);
}

} // namespace clang::cuda_launch
