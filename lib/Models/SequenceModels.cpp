//===- SequenceModels.cpp - Spans, and PyTorch's ArrayRef -----------------===//

// Their bodies are constexpr, and so are evaluated. These models add what the
// bodies do not show.

#include "Models/Models.h"
#include "Models/Sequences.h"
#include "Models/TensorShapes.h"
#include "Models/TensorTable.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// A span of the caller's tells how much memory its pointer leads to.
static std::optional<Value> noteSpanSize(ModelContext &Context, const Call &C) {
  Operand Self = objectOf(Context, C);
  std::optional<Sequence> Span = Sequence::of(Context, Self);
  const auto *P = Span ? Span->Start.as<Pointer>() : nullptr;
  if (!P || !P->Target || !P->Target->IsFromCaller || P->Target->Size ||
      P->Target->Kind != Storage::Unknown)
    return std::nullopt;
  // Both were read just now, and not put together by the launcher.
  Term Count = Span->Count->Value;
  if (!Count->isSymbol(sym::SymbolKind::Input) || !Count->name().empty())
    return std::nullopt;
  Context.Terms.rename(Count, spell(Context.AST, Self.Source) + ".size()");
  Context.Symbols.TensorParts[Count] = TensorPart::OtherExtents;
  Context.Values.identifyElements(P->Target, Span->bytes(Context));
  return std::nullopt;
}

static std::optional<Value> constructList(ModelContext &Context,
                                          const Call &C) {
  std::optional<Sequence> Given;
  if (C.Arguments.size() == 1)
    Given = Sequence::of(Context, C.operands(0).front());
  else if (C.Expressions[1]->getType()->isIntegerType())
    Given = {{}, Context.argument(C, 0), Context.numberArgument(C, 1)};
  if (!Given)
    return std::nullopt;
  Context.store(C.This, C.ThisType, Given->value(Context), nullptr);
  return C.This;
}

/// An element of what sizes() gave, which may have an unknown length.
static std::optional<Value> elementOf(ModelContext &Context, const Call &C) {
  Operand Self = objectOf(Context, C);
  std::optional<Sequence> List = Sequence::of(Context, Self);
  const auto *P = List ? List->Start.as<Pointer>() : nullptr;
  std::optional<Shape> Sizes = P && Context.tensors().Lists.contains(P->Target)
                                   ? shapeIn(Context, Self)
                                   : std::nullopt;
  if (!Sizes)
    return std::nullopt;
  Term Axis = C.Arguments.empty()
                  ? Context.Terms.constant(nameOf(C.Callee) == "back" ? -1 : 0)
                  : Context.numberArgument(C, 0)->Value;
  return Context.temporary(C.Site->getType(),
                           extentAt(Context, *Sizes, Axis, C.Site));
}

static std::optional<Value> copyToVector(ModelContext &Context, const Call &C) {
  std::optional<Sequence> Self = Sequence::of(Context, objectOf(Context, C));
  if (!Self || !Self->Element->isIntegerType())
    return std::nullopt;
  return Sequence::allocate(
             Context, Self->Element, Self->Count,
             Self->numbers(Context).value_or(SmallVector<NumberRef, 4>()),
             C.Site)
      .value(Context);
}

static std::optional<Value> compareLists(ModelContext &Context, const Call &C) {
  SmallVector<Operand, 4> Sides = C.operands(0);
  if (Sides.size() == 1)
    Sides.push_back(objectOf(Context, C));
  std::optional<Shape> Left = shapeIn(Context, Sides[0]);
  std::optional<Shape> Right = shapeIn(Context, Sides[1]);
  if (!Left || !Right)
    return std::nullopt;
  Term Same = areEqual(Context, *Left, *Right);
  return Context.Numbers.leaf(C.Callee->getOverloadedOperator() ==
                                      OO_ExclaimEqual
                                  ? Context.Terms.negate(Same)
                                  : Same);
}

static std::optional<Value> multiplyList(ModelContext &Context, const Call &C) {
  std::optional<Shape> Sizes = shapeIn(Context, C.operands(0).front());
  return Sizes ? std::optional<Value>(productOf(Context, Sizes->Extents))
               : std::nullopt;
}

void addSequenceModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("*std::span.{data,size,size_bytes,empty}", noteSpanSize);

  Add("c10::ArrayRef.(constructor)", constructList, 1);
  Add(R"(c10::ArrayRef.{operator\[],at,front,back})", elementOf);
  Add("c10::ArrayRef.vec", copyToVector);
  Add("c10::ArrayRef.equals", compareLists, 1);
  Add("c10::operator{==,!=}", compareLists, 2);
  Add("c10::multiply_integers", multiplyList, 1);
}

} // namespace clang::cuda_launch
