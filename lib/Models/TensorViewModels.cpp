//===- TensorViewModels.cpp - Tensors that share another's storage --------===//

#include "Models/Models.h"
#include "Models/Sequences.h"
#include "Models/TensorHandles.h"
#include "Models/TensorOptions.h"
#include "Models/TensorShapes.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Op;

/// Changes \p View as \p C says. Returns false if that is not understood.
using ViewModel = bool (*)(ModelContext &, const Call &C, Tensor &View);

template <ViewModel Apply>
static Value makeView(ModelContext &Context, const Call &C,
                      const Tensor &Self) {
  Tensor View = Self;
  if (Apply(Context, C, View))
    return makeTensor(Context, View);
  loseOwners(Context, *Self.Data);
  return {};
}

static std::optional<Integer> axisArgument(ModelContext &Context, const Call &C,
                                           unsigned Index, const Tensor &View) {
  if (Index >= C.Arguments.size() ||
      !C.Expressions[Index]->getType()->isIntegerType())
    return std::nullopt;
  return axisOf(Context, View.Sizes, Context.numberArgument(C, Index)->Value);
}

static std::optional<unsigned> positionArgument(ModelContext &Context,
                                                const Call &C, unsigned Index,
                                                const Tensor &View) {
  return positionOf(View.Sizes, axisArgument(Context, C, Index, View));
}

/// Puts \p Extents in the place of those from \p First up to \p End.
static void replaceAxes(ModelContext &Context, Tensor &View, unsigned First,
                        unsigned End, ArrayRef<NumberRef> Extents) {
  Shape &Sizes = View.Sizes;
  NumberRef Stride =
      End > First ? View.Strides[End - 1] : Context.Numbers.constant(1);
  View.Strides.insert(View.Strides.erase(View.Strides.begin() + First,
                                         View.Strides.begin() + End),
                      Extents.size(), Stride);
  Sizes.Extents.insert(Sizes.Extents.erase(Sizes.Extents.begin() + First,
                                           Sizes.Extents.begin() + End),
                       Extents.begin(), Extents.end());
  if (!Sizes.Gap || (First <= *Sizes.Gap && *Sizes.Gap < End)) {
    Sizes = shapeOf(Context, Sizes.Extents);
    return;
  }
  int More = static_cast<int>(First + Extents.size()) - static_cast<int>(End);
  Sizes.Rank = Context.Terms.add(Sizes.Rank, More);
  if (End <= *Sizes.Gap)
    *Sizes.Gap += More;
}

/// For a view that leaves out elements, or has them in another order. It is
/// still contiguous if enough of its extents are 1.
static void scatter(ModelContext &Context, const Call &C, Tensor &View) {
  View.IsContiguous =
      tensorInput(Context, TensorPart::Trait,
                  spell(Context.AST, C.Site) + ".is_contiguous()", 1);
}

static bool keep(ModelContext &, const Call &, Tensor &) { return true; }

/// Works out the extent that is given as -1. PyTorch throws unless the number
/// of elements stays the same.
static void fitTo(ModelContext &Context, Shape &Sizes, NumberRef Count) {
  sym::TermContext &Terms = Context.Terms;
  sym::IdealArithmetic &Ideal = Context.Symbols.Ideal;
  auto *Open = llvm::find_if(Sizes.Extents,
                             [](NumberRef N) { return N->Value->is(-1); });
  if (Open != Sizes.Extents.end()) {
    *Open = Context.Numbers.constant(1);
    NumberRef Others = productOf(Context, Sizes.Extents);
    std::optional<sym::Polynomial> Exact =
        Ideal.expand(Count->Value).dividedBy(Ideal.expand(Others->Value));
    *Open = Context.Numbers.leaf(
        Exact ? Exact->toTerm(Terms) : Terms.div(Count->Value, Others->Value));
  }
  Term Given = productOf(Context, Sizes.Extents)->Value;
  if (Term Fits = Terms.equal(Given, Count->Value);
      !Fits->has(sym::SymbolKind::Opaque) &&
      !Ideal.areEqual(Given, Count->Value))
    Context.require(Fits);
}

static void reshapeTo(ModelContext &Context, const Call &C, Tensor &View,
                      Shape Sizes) {
  fitTo(Context, Sizes, productOf(Context, View.Sizes.Extents));
  View.Sizes = Sizes;
  chooseStrides(Context, View, spell(Context.AST, C.Site));
}

static bool reshape(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<Shape> Sizes = shapeIn(Context, C.operands(0).front());
  if (Sizes)
    reshapeTo(Context, C, View, *Sizes);
  return Sizes.has_value();
}

static Value reshapeAs(ModelContext &Context, const Call &C,
                       const Tensor &Self) {
  return withTensor(Context, C.operands(0).front(), [&](const Tensor &Other) {
    Tensor View = Self;
    reshapeTo(Context, C, View, Other.Sizes);
    return makeTensor(Context, View);
  });
}

static bool flatten(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<Integer> From = axisArgument(Context, C, 0, View);
  std::optional<Integer> To = axisArgument(Context, C, 1, View);
  if (!From || !To)
    return false;
  std::optional<unsigned> First = *From < 0 ? beforeTrailing(View.Sizes, -*From)
                                            : afterLeading(View.Sizes, *From);
  std::optional<unsigned> End = *To < 0 ? beforeTrailing(View.Sizes, -*To - 1)
                                        : afterLeading(View.Sizes, *To + 1);
  if (!First || !End || *First > *End)
    return false;
  replaceAxes(
      Context, View, *First, *End,
      productOf(Context,
                ArrayRef(View.Sizes.Extents).slice(*First, *End - *First)));
  chooseStrides(Context, View, spell(Context.AST, C.Site));
  return true;
}

static bool unsqueeze(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<Integer> Axis = Context.numberArgument(C, 0)->Value->value();
  if (!Axis)
    return false;
  std::optional<unsigned> Position =
      *Axis < 0 ? beforeTrailing(View.Sizes, -*Axis - 1)
                : afterLeading(View.Sizes, *Axis);
  if (Position)
    replaceAxes(Context, View, *Position, *Position,
                Context.Numbers.constant(1));
  return Position.has_value();
}

static bool squeeze(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<unsigned> Position = positionArgument(Context, C, 0, View);
  Term Extent = Position ? View.Sizes.Extents[*Position]->Value : nullptr;
  if (Extent && Extent->is(1))
    replaceAxes(Context, View, *Position, *Position + 1, {});
  return Extent && Extent->isConstant();
}

static bool transpose(ModelContext &Context, const Call &C, Tensor &View) {
  bool IsMatrix = C.Arguments.empty();
  std::optional<unsigned> A = IsMatrix ? positionOf(View.Sizes, 0)
                                       : positionArgument(Context, C, 0, View);
  std::optional<unsigned> B = IsMatrix ? positionOf(View.Sizes, 1)
                                       : positionArgument(Context, C, 1, View);
  if (!A || !B)
    return false;
  std::swap(View.Sizes.Extents[*A], View.Sizes.Extents[*B]);
  std::swap(View.Strides[*A], View.Strides[*B]);
  if (A != B)
    scatter(Context, C, View);
  return true;
}

static bool permute(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<Shape> Order = shapeIn(Context, C.operands(0).front());
  if (!Order || Order->Gap)
    return false;
  if (View.Sizes.Origin)
    Context.require(Context.Terms.equal(View.Sizes.Rank, Order->Rank));
  const Tensor Old = View = asStated(Context, View);
  if (Old.Sizes.Gap || Old.Sizes.Rank != Order->Rank)
    return false;
  for (auto [To, Axis] : llvm::enumerate(Order->Extents)) {
    std::optional<unsigned> From = positionOf(Old.Sizes, Axis->Value->value());
    if (!From)
      return false;
    View.Sizes.Extents[To] = Old.Sizes.Extents[*From];
    View.Strides[To] = Old.Strides[*From];
    if (To != *From)
      scatter(Context, C, View);
  }
  return true;
}

/// \p Index along an axis of \p Extent, from the end if it is a negative
/// constant.
static NumberRef fromStart(ModelContext &Context, NumberRef Index,
                           NumberRef Extent) {
  return Index->Value->range().Max < 0
             ? Context.Numbers.compute(Op::Add, Extent, Index)
             : Index;
}

/// Keeps \p Length elements from \p Start on, along the axis at \p Position.
static void cut(ModelContext &Context, const Call &C, Tensor &View,
                unsigned Position, NumberRef Start, NumberRef Length) {
  NumberFactory &Numbers = Context.Numbers;
  View.Offset =
      Numbers.compute(Op::Add, View.Offset,
                      Numbers.compute(Op::Mul, Start, View.Strides[Position]));
  if (Position > 0 && Length->Value != View.Sizes.Extents[Position]->Value)
    scatter(Context, C, View);
  View.Sizes.Extents[Position] = Length;
}

static bool narrow(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<unsigned> Position = positionArgument(Context, C, 0, View);
  if (!Position || C.Arguments.size() != 3 ||
      !C.Expressions[1]->getType()->isIntegerType())
    return false;
  NumberRef Extent = View.Sizes.Extents[*Position];
  NumberRef Start = fromStart(Context, Context.numberArgument(C, 1), Extent);
  NumberRef Length = Context.numberArgument(C, 2);
  if (Term Fits = Context.Terms.atMost(
          Context.Terms.add(Start->Value, Length->Value), Extent->Value);
      !Fits->has(sym::SymbolKind::Opaque))
    Context.require(Fits);
  cut(Context, C, View, *Position, Start, Length);
  return true;
}

/// select(axis, index), and "x[index]" for the first axis.
static bool select(ModelContext &Context, const Call &C, Tensor &View) {
  unsigned Last = C.Arguments.size() - 1;
  if (!C.Expressions[Last]->getType()->isIntegerType())
    return false;
  std::optional<unsigned> Position =
      Last == 0 ? positionOf(View.Sizes, 0)
                : positionArgument(Context, C, 0, View);
  if (!Position)
    return false;
  cut(Context, C, View, *Position,
      fromStart(Context, Context.numberArgument(C, Last),
                View.Sizes.Extents[*Position]),
      Context.Numbers.constant(1));
  replaceAxes(Context, View, *Position, *Position + 1, {});
  return true;
}

/// An end of a slice, which is optional and is kept within the axis. Null if it
/// is not known whether it is given.
static NumberRef endOfSlice(ModelContext &Context, const Operand &Given,
                            NumberRef Default, NumberRef Extent) {
  QualType T = Context.AST.LongTy;
  Value Address = addressOf(Context, Given);
  if (asStandard(Given.type(), "optional")) {
    Term IsGiven = Context.Values.isTrue(
        Context.load(Context.Values.advance(Address, sizeOf(Context.AST, T)),
                     Context.AST.BoolTy, nullptr));
    if (!IsGiven->is(1))
      return IsGiven->is(0) ? Default : nullptr;
  }
  NumberFactory &Numbers = Context.Numbers;
  NumberRef End = Context.Values.numberOf(Context.load(Address, T, nullptr), T);
  if (End->Value->range().Max < 0)
    return Numbers.compute(Op::Max, fromStart(Context, End, Extent),
                           Numbers.constant(0));
  return End->Value->is(0) ? End : Numbers.compute(Op::Min, End, Extent);
}

static bool slice(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<unsigned> Position = positionArgument(Context, C, 0, View);
  if (!Position || C.Arguments.size() != 4)
    return false;
  NumberFactory &Numbers = Context.Numbers;
  NumberRef Zero = Numbers.constant(0);
  NumberRef Extent = View.Sizes.Extents[*Position];
  NumberRef Start = endOfSlice(Context, C.operands(1).front(), Zero, Extent);
  NumberRef End = endOfSlice(Context, C.operands(2).front(), Extent, Extent);
  if (!Start || !End)
    return false;
  NumberRef Step = Context.numberArgument(C, 3);
  NumberRef Length =
      Start->Value->is(0)
          ? End
          : Numbers.compute(Op::Max, Numbers.compute(Op::Sub, End, Start),
                            Zero);
  cut(Context, C, View, *Position, Start,
      Numbers.leaf(Numbers.ceiling(Length, Step, nullptr)->Value));
  if (!Step->Value->is(1)) {
    View.Strides[*Position] =
        Numbers.compute(Op::Mul, View.Strides[*Position], Step);
    scatter(Context, C, View);
  }
  return true;
}

static bool expand(ModelContext &Context, const Call &C, Tensor &View) {
  std::optional<Shape> Sizes = shapeIn(Context, C.operands(0).front());
  if (!Sizes || Sizes->Gap)
    return false;
  SmallVector<NumberRef, 4> Strides;
  for (auto [Index, Extent] : llvm::enumerate(Sizes->Extents)) {
    if (Extent->Value->is(-1)) {
      std::optional<unsigned> Kept =
          beforeTrailing(View.Sizes, Sizes->Extents.size() - Index);
      if (!Kept)
        return false;
      Extent = View.Sizes.Extents[*Kept];
    }
    Strides.push_back(
        Context.Numbers.leaf(Context.Terms.opaque({0, INT64_MAX})));
  }
  View.Sizes = *Sizes;
  View.Strides = Strides;
  View.IsContiguous = Context.Terms.opaque({0, 1});
  return true;
}

void addTensorViewModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  auto AddBoth = [&](StringRef Method, StringRef Function, Model Apply,
                     unsigned LeastArguments) {
    Add(Method, Apply, LeastArguments);
    Add(Function, Apply, LeastArguments + 1);
  };
  AddBoth("at::Tensor.{alias,detach}", "at::{alias,detach}",
          onTensor<makeView<keep>>, 0);
  AddBoth("at::Tensor.{view,reshape}", "at::reshape",
          onTensor<makeView<reshape>>, 1);
  Add("at::Tensor.{view,reshape}_as", onTensor<reshapeAs>, 1);
  AddBoth("at::Tensor.flatten", "at::flatten", onTensor<makeView<flatten>>, 0);
  AddBoth("at::Tensor.unsqueeze", "at::unsqueeze",
          onTensor<makeView<unsqueeze>>, 1);
  AddBoth("at::Tensor.squeeze", "at::squeeze", onTensor<makeView<squeeze>>, 1);
  AddBoth("at::Tensor.{t,transpose}", "at::{t,transpose}",
          onTensor<makeView<transpose>>, 0);
  AddBoth("at::Tensor.permute", "at::permute", onTensor<makeView<permute>>, 1);
  AddBoth("at::Tensor.narrow", "at::narrow", onTensor<makeView<narrow>>, 1);
  AddBoth(R"(at::Tensor.{select,operator\[]})", "at::select",
          onTensor<makeView<select>>, 1);
  AddBoth("at::Tensor.slice", "at::slice", onTensor<makeView<slice>>, 1);
  Add("at::Tensor.expand", onTensor<makeView<expand>>, 1);
}

} // namespace clang::cuda_launch
