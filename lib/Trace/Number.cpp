//===- Number.cpp - An integer, and how the program computed it -----------===//

#include "Trace/Number.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace clang::cuda_launch {

/// An unrolled loop can leave a long history behind one value.
static constexpr unsigned MaxStepsWalked = 400;

NumberRef Number::origin() const {
  NumberRef N = this;
  while (N->isTransparent())
    N = N->Operands[0];
  return N;
}

NumberRef Number::withoutConversions() const {
  NumberRef N = this;
  while (N->Kind == Step::Conversion)
    N = N->Operands[0];
  return N;
}

bool walkSteps(NumberRef Root, function_ref<bool(NumberRef)> Visit) {
  SmallPtrSet<NumberRef, 32> Seen;
  SmallVector<NumberRef, 16> Pending = {Root};
  while (!Pending.empty() && Seen.size() < MaxStepsWalked) {
    NumberRef Next = Pending.pop_back_val();
    if (Next && Seen.insert(Next).second && Visit(Next))
      append_range(Pending, reverse(Next->Operands));
  }
  return Pending.empty();
}

NumberRef findStep(NumberRef Root, function_ref<bool(NumberRef)> Matches) {
  NumberRef Found = nullptr;
  walkSteps(Root, [&](NumberRef N) {
    if (!Found && Matches(N))
      Found = N;
    return !Found;
  });
  return Found;
}

Number &NumberFactory::make(Number::Step Kind, Term Value, const Expr *Source,
                            NumberRef A, NumberRef B) {
  Number &N = *new (Allocator.Allocate<Number>()) Number();
  N.Kind = Kind;
  N.Value = N.Exact = Value;
  N.Source = Source;
  N.Operands = {A, B};
  return N;
}

NumberRef NumberFactory::leaf(Term Value, const Expr *Source) {
  return &make(Number::Step::Leaf, Value, Source);
}

NumberRef NumberFactory::builtin(Builtin Which, unsigned Axis, Term Value,
                                 const Expr *Source) {
  Number &N = make(Number::Step::Builtin, Value, Source);
  N.Which = Which;
  N.Axis = Axis;
  return &N;
}

NumberRef NumberFactory::variable(const NamedDecl *Variable, NumberRef Given,
                                  const Expr *Source) {
  Number &N = make(Number::Step::Variable, Given->Value, Source, Given);
  N.Variable = Variable;
  return &N;
}

NumberRef NumberFactory::comma(NumberRef Discarded, NumberRef Last,
                               const Expr *Source) {
  Number &N = make(Number::Step::Comma, Last->Value, Source, Last);
  N.Discarded = Discarded;
  return &N;
}

NumberRef NumberFactory::convert(NumberRef From, sym::IntegerType Type,
                                 const Expr *Source) {
  Number &N = make(Number::Step::Conversion, From->Value, Source, From);
  N.Type = Type;
  N.Value = Terms.wrap(N.Exact, Type);
  return &N;
}

NumberRef NumberFactory::compute(sym::Op Operation, NumberRef A, NumberRef B,
                                 std::optional<sym::IntegerType> Type,
                                 const Expr *Source) {
  Number &N = make(Number::Step::Operation,
                   Terms.make(Operation, {A->Value, B->Value}), Source, A, B);
  N.Operation = Operation;
  if (Type) {
    N.Type = *Type;
    N.Value = Terms.wrap(N.Exact, *Type);
  }
  return &N;
}

NumberRef NumberFactory::select(Term If, NumberRef Then, NumberRef Else) {
  if (Then->Value == Else->Value || If->isConstant())
    return If->is(0) ? Else : Then;
  Number &N =
      make(Number::Step::Operation, Terms.select(If, Then->Value, Else->Value),
           nullptr, Then, Else);
  N.Operation = sym::Op::Select;
  return &N;
}

NumberRef NumberFactory::ceiling(NumberRef Dividend, NumberRef Divisor,
                                 const Expr *Source) {
  Term Raised = Terms.add(Terms.add(Dividend->Value, Divisor->Value), -1);
  Term Value = Divisor->Value->is(1)
                   ? Dividend->Value
                   : Terms.make(sym::Op::FloorDiv, {Raised, Divisor->Value});
  return &make(Number::Step::Ceiling, Value, Source, Dividend, Divisor);
}

NumberRef NumberFactory::recompute(NumberRef Root,
                                   function_ref<NumberRef(NumberRef)> Replace) {
  SmallDenseMap<NumberRef, NumberRef> Done = {{nullptr, nullptr}};
  auto Unknown = [&] { return leaf(Terms.opaque({0, UINT32_MAX})); };
  auto Redo = [&](NumberRef N, auto &Self) -> NumberRef {
    if (auto Known = Done.find(N); Known != Done.end())
      return Known->second;
    if (NumberRef Given = Replace(N))
      return Done[N] = Given;
    Done[N] = N;
    if (Done.size() > MaxStepsWalked)
      return Unknown();
    NumberRef A = Self(N->Operands[0], Self);
    NumberRef B = Self(N->Operands[1], Self);
    if (A == N->Operands[0] && B == N->Operands[1])
      return N;
    NumberRef New = nullptr;
    if (N->Kind == Number::Step::Conversion)
      New = convert(A, N->Type, N->Source);
    else if (N->isTransparent())
      New = variable(N->Variable, A, N->Source);
    else if (N->Kind == Number::Step::Ceiling)
      New = ceiling(A, B, N->Source);
    else if (N->Kind == Number::Step::Operation && !N->is(sym::Op::Select))
      New = compute(N->Operation, A, B, N->Type, N->Source);
    // A choice does not keep the steps of its condition.
    return Done[N] = New ? New : Unknown();
  };
  return Redo(Root, Redo);
}

bool derivesFrom(NumberRef N, NumberRef Step) {
  return findStep(N, [&](NumberRef Other) { return Other == Step; });
}

} // namespace clang::cuda_launch
