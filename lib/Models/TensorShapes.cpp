//===- TensorShapes.cpp - The extents and the strides of tensors ----------===//

#include "Models/TensorShapes.h"
#include "Models/Sequences.h"
#include "Models/TensorTable.h"
#include "Source/Syntax.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::SymbolKind;

/// PyTorch's limit.
static constexpr Integer MaxRank = 64;
/// From either end.
static constexpr Integer MaxNamedAxes = 8;

static constexpr sym::Range AnyExtent = {0, INT64_MAX};

Term tensorInput(ModelContext &Context, TensorPart Part, const Twine &Name,
                 Integer Max) {
  Term Symbol = Context.Terms.symbol(SymbolKind::Input, Name.str(), {0, Max});
  Context.Symbols.TensorParts[Symbol] = Part;
  return Symbol;
}

/// The symbol of a tensor that \p Condition gives a value to, and that value.
static std::optional<std::pair<Term, Term>> statedBy(ModelContext &Context,
                                                     Term Condition) {
  const auto &Parts = Context.Symbols.TensorParts;
  bool IsNegated = Condition->op() == Op::Not;
  if (Term Flag = IsNegated ? Condition->operand(0) : Condition;
      Parts.contains(Flag))
    return std::pair(Flag, Context.Terms.truth(!IsNegated));
  if (Condition->op() != Op::Equal || Condition->has(SymbolKind::Opaque) ||
      Condition->has(SymbolKind::Iteration))
    return std::nullopt;
  // The younger one, which is the second, gives way.
  for (unsigned Side : {1, 0})
    if (Term Symbol = Condition->operand(Side),
        Other = Condition->operand(1 - Side);
        Parts.contains(Symbol) && !sym::mentions(Other, Symbol))
      return std::pair(Symbol, Other);
  return std::nullopt;
}

Term asStated(ModelContext &Context, Term T) {
  if (!T->has(SymbolKind::Input))
    return T;
  for (Term Condition :
       conditionsOf(Context.reached(Context.Terms.truth(true))))
    if (auto Stated = statedBy(Context, Condition);
        Stated && sym::mentions(T, Stated->first)) {
      sym::Substitution Replacement = {{Stated->first, Stated->second}};
      T = Context.Terms.substitute(T, Replacement);
    }
  return T;
}

NumberRef asStated(ModelContext &Context, NumberRef N) {
  Term Stated = asStated(Context, N->Value);
  return Stated == N->Value ? N : Context.Numbers.leaf(Stated);
}

Shape shapeOf(ModelContext &Context, ArrayRef<NumberRef> Extents) {
  Shape Sizes;
  Sizes.Extents.assign(Extents.begin(), Extents.end());
  Sizes.Rank = Context.Terms.constant(Extents.size());
  return Sizes;
}

Shape unknownShape(ModelContext &Context) {
  return {{Context.Numbers.leaf(Context.Terms.opaque(AnyExtent))},
          0,
          Context.Terms.opaque({0, MaxRank})};
}

/// As the source would say the axis at \p Position.
static int spelledAxis(const Shape &Sizes, unsigned Position) {
  return static_cast<int>(Sizes.Gap && Position > *Sizes.Gap
                              ? Position - Sizes.Extents.size()
                              : Position);
}

Shape inputShape(ModelContext &Context, StringRef Name) {
  TensorOutline &Outline = Context.tensors().Outlines->next(Name);
  auto [Leading, Trailing] = Outline.Named;
  Shape Sizes;
  if (Outline.FixedRank) {
    Sizes.Extents.resize(*Outline.FixedRank);
    Sizes.Rank = Context.Terms.constant(*Outline.FixedRank);
  } else {
    Sizes.Extents.resize(Leading + 1 + Trailing);
    Sizes.Gap = Leading;
    Sizes.Origin = &Outline;
    Sizes.Rank = Outline.Rank =
        tensorInput(Context, TensorPart::Trait, Name + ".dim()", MaxRank);
  }

  // In a matrix size(1) and size(-1) are the same axis.
  bool MayCoincide = Sizes.Gap && Leading && Trailing && Leading + Trailing > 2;
  SmallVector<std::string> Words = {(Name + ".numel()").str()};
  for (auto [Position, Extent] : llvm::enumerate(Sizes.Extents)) {
    if (Position == Sizes.Gap)
      continue;
    Words.push_back(
        (Name + ".size(" + Twine(spelledAxis(Sizes, Position)) + ")").str());
    Extent = Context.Numbers.leaf(tensorInput(
        Context, MayCoincide ? TensorPart::OtherExtents : TensorPart::Extent,
        Words.back()));
  }
  if (!Sizes.Gap)
    return Sizes;
  Term Chosen = Context.Terms.constant(1);
  if (!Outline.ChosenName.empty()) {
    Words.push_back(Outline.ChosenName);
    Chosen = Outline.ChosenExtent =
        tensorInput(Context, TensorPart::OtherExtents, Words.back());
  }
  Term Others =
      tensorInput(Context, TensorPart::OtherExtents, llvm::join(Words, " / "));
  Sizes.Extents[Leading] =
      Context.Numbers.leaf(Context.Terms.mul(Chosen, Others));
  return Sizes;
}

std::optional<unsigned> afterLeading(const Shape &Sizes, Integer Count) {
  unsigned Named = Sizes.Gap.value_or(Sizes.Extents.size());
  if (Count <= Named)
    return static_cast<unsigned>(Count);
  if (TensorOutline *Outline = Sizes.Origin; Outline && Count <= MaxNamedAxes)
    Outline->Wanted.Leading =
        std::max(Outline->Wanted.Leading,
                 Outline->Named.Leading + static_cast<unsigned>(Count) - Named);
  return std::nullopt;
}

std::optional<unsigned> beforeTrailing(const Shape &Sizes, Integer Count) {
  unsigned Named = Sizes.Extents.size() - (Sizes.Gap ? *Sizes.Gap + 1 : 0);
  if (Count <= Named)
    return Sizes.Extents.size() - static_cast<unsigned>(Count);
  if (TensorOutline *Outline = Sizes.Origin; Outline && Count <= MaxNamedAxes)
    Outline->Wanted.Trailing = std::max(
        Outline->Wanted.Trailing,
        Outline->Named.Trailing + static_cast<unsigned>(Count) - Named);
  return std::nullopt;
}

std::optional<unsigned> positionOf(const Shape &Sizes,
                                   std::optional<Integer> Axis) {
  if (!Axis)
    return std::nullopt;
  if (*Axis < 0)
    return beforeTrailing(Sizes, -*Axis);
  std::optional<unsigned> Next = afterLeading(Sizes, *Axis + 1);
  return Next ? std::optional(*Next - 1) : std::nullopt;
}

std::optional<Integer> axisOf(ModelContext &Context, const Shape &Sizes,
                              Term Axis) {
  if (Axis->isConstant())
    return Axis->value();
  std::optional<Integer> FromEnd =
      Context.Symbols.Ideal.expand(Context.Terms.sub(Axis, Sizes.Rank)).value();
  return FromEnd && *FromEnd < 0 ? FromEnd : std::nullopt;
}

/// \p Sizes without its gap, on a path that says what the rank is. What was
/// handed out before is tied to that.
static Shape withRank(ModelContext &Context, const Shape &Sizes, Integer Rank) {
  std::optional<unsigned> End = afterLeading(Sizes, Rank);
  if (!End)
    return Sizes;
  sym::TermContext &Terms = Context.Terms;
  ArrayRef<NumberRef> Real = ArrayRef(Sizes.Extents).take_front(*End);
  Context.require(
      Terms.equal(Sizes.Extents[*Sizes.Gap]->Value, Terms.constant(1)));
  for (auto [Trailing, Leading] :
       llvm::zip(llvm::reverse(llvm::drop_begin(Sizes.Extents, *Sizes.Gap + 1)),
                 llvm::reverse(Real)))
    Context.require(Terms.equal(Trailing->Value, Leading->Value));
  return shapeOf(Context, Real);
}

Shape asStated(ModelContext &Context, const Shape &Sizes) {
  Shape Stated = Sizes;
  Stated.Rank = asStated(Context, Sizes.Rank);
  if (Stated.Origin && !Stated.Origin->ChosenExtent &&
      Stated.Rank->isConstant())
    Stated = withRank(Context, Stated, *Stated.Rank->value());
  for (NumberRef &Extent : Stated.Extents)
    Extent = asStated(Context, Extent);
  return Stated;
}

/// For an axis that is not a constant, or that a tensor from out of sight has.
static NumberRef looseExtent(ModelContext &Context, const Shape &Sizes,
                             Term Axis, const Expr *Use) {
  sym::TermContext &Terms = Context.Terms;
  if (TensorOutline *Outline = Sizes.Origin;
      Outline && Axis->has(SymbolKind::Input) &&
      !Axis->has(SymbolKind::Opaque) && !Axis->has(SymbolKind::Iteration)) {
    if (!Outline->ChosenAxis) {
      Outline->ChosenAxis = Axis;
      Outline->ChosenName = spell(Context.AST, Use);
    }
    if (Outline->ChosenExtent &&
        Context.Symbols.Ideal.areEqual(Outline->ChosenAxis, Axis))
      return Context.Numbers.leaf(asStated(Context, Outline->ChosenExtent));
  }
  Term Count = productOf(Context, Sizes.Extents)->Value;
  NumberRef &Known =
      Context.tensors().LooseExtents[{Terms.add(Count, Sizes.Rank), Axis}];
  if (!Known)
    Known = Context.Numbers.leaf(Terms.opaque(AnyExtent));
  return Known;
}

NumberRef extentAt(ModelContext &Context, const Shape &Sizes, Term Axis,
                   const Expr *Use) {
  if (std::optional<unsigned> Position =
          positionOf(Sizes, axisOf(Context, Sizes, Axis)))
    return Sizes.Extents[*Position];
  if (Sizes.Gap || Sizes.Extents.empty() || Axis->isConstant())
    return looseExtent(Context, Sizes, Axis, Use);

  sym::TermContext &Terms = Context.Terms;
  Term Position = Terms.make(Op::FloorRem, {Axis, Sizes.Rank});
  NumberRef Chosen = Sizes.Extents.back();
  for (auto [Index, Extent] : llvm::enumerate(llvm::drop_end(Sizes.Extents)))
    Chosen = Context.Numbers.select(
        Terms.equal(Position, Terms.constant(Index)), Extent, Chosen);
  return Chosen;
}

NumberRef productOf(ModelContext &Context, ArrayRef<NumberRef> Extents) {
  NumberRef Product = nullptr;
  for (NumberRef Extent : Extents)
    Product =
        Product ? Context.Numbers.compute(Op::Mul, Product, Extent) : Extent;
  return Product ? Product : Context.Numbers.constant(1);
}

/// Whether \p Sizes names all the axes that \p Other does.
static bool namesAxesOf(const Shape &Sizes, const Shape &Other) {
  unsigned Count = Other.Extents.size();
  std::optional<unsigned> Leading =
      afterLeading(Sizes, Other.Gap.value_or(Count));
  return beforeTrailing(Sizes, Other.Gap ? Count - *Other.Gap - 1 : 0) &&
         Leading;
}

Term areEqual(ModelContext &Context, const Shape &A, const Shape &B) {
  if (!A.Gap && B.Gap)
    return areEqual(Context, B, A);
  sym::TermContext &Terms = Context.Terms;
  SmallVector<Term> Conditions = {Terms.equal(A.Rank, B.Rank)};
  bool AreAligned = namesAxesOf(A, B);
  if (B.Gap)
    AreAligned &= namesAxesOf(B, A);
  if (!AreAligned)
    return Terms.both(Conditions.front(), Terms.opaque({0, 1}));
  for (auto [Left, Right] : llvm::zip(A.Extents, B.Extents))
    Conditions.push_back(Terms.equal(Left->Value, Right->Value));
  return Terms.all(Conditions);
}

SmallVector<NumberRef, 4> denseStrides(ModelContext &Context,
                                       const Shape &Sizes) {
  SmallVector<NumberRef, 4> Strides;
  for (size_t Next = 1; Next <= Sizes.Extents.size(); ++Next)
    Strides.push_back(
        productOf(Context, ArrayRef(Sizes.Extents).drop_front(Next)));
  return Strides;
}

void chooseStrides(ModelContext &Context, Tensor &T, StringRef Name) {
  T.Strides = denseStrides(Context, T.Sizes);
  if (T.IsContiguous->is(1))
    return;
  for (auto [Position, Stride] : llvm::enumerate(T.Strides))
    Stride = Context.Numbers.leaf(tensorInput(
        Context, TensorPart::Stride,
        Name + ".stride(" + Twine(spelledAxis(T.Sizes, Position)) + ")"));
}

Tensor asStated(ModelContext &Context, const Tensor &T) {
  Tensor Stated = T;
  Stated.Sizes = asStated(Context, T.Sizes);
  Stated.IsContiguous = asStated(Context, T.IsContiguous);
  Stated.Strides.truncate(Stated.Sizes.Extents.size());
  if (Stated.IsContiguous->is(1))
    Stated.Strides = denseStrides(Context, Stated.Sizes);
  else
    for (NumberRef &Stride : Stated.Strides)
      Stride = asStated(Context, Stride);
  return Stated;
}

Value listOf(ModelContext &Context, const Shape &Sizes, const Expr *Use) {
  NumberRef Rank = Context.Numbers.leaf(Sizes.Rank);
  Sequence List = Sequence::allocate(
      Context, Context.AST.LongTy, Rank,
      ArrayRef(Sizes.Extents).take_front(Sizes.Gap.value_or(MaxRank)), Use);
  Context.tensors().Lists[List.Start.as<Pointer>()->Target] = Sizes;
  return List.value(Context);
}

std::optional<Shape> shapeIn(ModelContext &Context, const Operand &List) {
  std::optional<Sequence> Given = Sequence::of(Context, List);
  if (!Given || !Given->Element->isIntegerType())
    return std::nullopt;
  if (const auto *P = Given->Start.as<Pointer>(); P && P->Offset->Value->is(0))
    if (auto Known = Context.tensors().Lists.find(P->Target);
        Known != Context.tensors().Lists.end() &&
        Known->second.Rank == Given->Count->Value)
      return asStated(Context, Shape(Known->second));

  std::optional<SmallVector<NumberRef, 4>> Extents = Given->numbers(Context);
  return Extents ? std::optional(shapeOf(Context, *Extents)) : std::nullopt;
}

} // namespace clang::cuda_launch
