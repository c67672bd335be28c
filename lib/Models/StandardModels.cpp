//===- StandardModels.cpp - The C and C++ libraries -----------------------===//

#include "Models/Models.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Op;

/// With more arguments, std::move is an algorithm.
static std::optional<Value> identity(ModelContext &, const Call &C) {
  return C.Arguments.size() == 1 ? std::optional(C.Arguments[0]) : std::nullopt;
}

static std::optional<Value> firstArgument(ModelContext &, const Call &C) {
  return C.Arguments[0];
}

static Value runTimeInput(ModelContext &Context, QualType T,
                          const Expr *Named) {
  Value Input =
      Context.Values.arbitrary(T, Fill::Input, spell(Context.AST, Named));
  if (Input.number())
    Context.Symbols.RunTimeInputs.insert(Input.number()->Value);
  return Input;
}

/// The number that \p Text spells, if it is the whole of a string literal.
static std::optional<int64_t> literalNumber(const Value &Text, unsigned Radix) {
  const auto *P = Text.as<Pointer>();
  const auto *Literal = dyn_cast_or_null<StringLiteral>(
      P && P->Target && P->Offset->Value->is(0) ? P->Target->Allocation
                                                : nullptr);
  int64_t Parsed = 0;
  if (!Literal || !Literal->isOrdinary() ||
      Literal->getString().getAsInteger(Radix, Parsed))
    return std::nullopt;
  return Parsed;
}

static std::optional<Value> parseNumber(ModelContext &Context, const Call &C) {
  std::optional<Integer> Radix =
      C.Arguments.size() > 2 ? Context.numberArgument(C, 2)->Value->value()
                             : 10;
  QualType T = C.Site->getType();
  Value Result = runTimeInput(Context, T, C.Site);
  // An argument of the program is there to be given, whatever its default. A
  // setting such as getenv's mostly is not.
  bool IsArgument = false;
  forEachPointer(C.Arguments[0], [&](Pointer P) {
    IsArgument |= P.Target && P.Target->IsFromCaller;
  });
  forEachAlternative(
      Context.Terms, C.Arguments[0], [&](const Value &Text, Term If) {
        if (IsArgument || (Radix != 0 && Radix != 10 && Radix != 16))
          return;
        if (auto Parsed = literalNumber(Text, static_cast<unsigned>(*Radix)))
          Result = Context.Values.merge(
              If, Context.convert(Context.Numbers.constant(*Parsed, C.Site), T),
              Result);
      });
  Context.callUnseen(C);
  return Result;
}

static std::optional<Value> scan(ModelContext &Context, const Call &C) {
  Value Result = Context.callUnseen(C);
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    const auto *Address = dyn_cast<UnaryOperator>(E->IgnoreParenImpCasts());
    const Expr *Target = Address ? Address->getSubExpr() : E;
    if (Target->isLValue() && integerType(Context.AST, Target->getType()))
      Context.store(Argument, Target->getType(),
                    runTimeInput(Context, Target->getType(), Target), nullptr);
  }
  return Result;
}

static std::optional<Value> allocate(ModelContext &Context, const Call &C) {
  NumberRef Bytes = Context.numberArgument(C, C.Arguments.size() - 1);
  if (nameOf(C.Callee) == "calloc")
    Bytes =
        Context.Numbers.compute(Op::Mul, Context.numberArgument(C, 0), Bytes);
  return Context.allocate(Storage::HostHeap, Bytes, C.Site);
}

static std::optional<Value> allocateAligned(ModelContext &Context,
                                            const Call &C) {
  Context.store(
      C.Arguments[0], Context.AST.VoidPtrTy,
      Context.allocate(Storage::HostHeap, Context.numberArgument(C, 2), C.Site),
      nullptr);
  return Context.Numbers.constant(0);
}

static std::optional<int64_t> fixedLength(ModelContext &Context,
                                          const Call &C) {
  std::optional<Integer> Bytes = Context.numberArgument(C, 2)->Value->value();
  if (!Bytes || *Bytes <= 0 || *Bytes > INT32_MAX)
    return std::nullopt;
  return static_cast<int64_t>(*Bytes);
}

static std::optional<Value> setBytes(ModelContext &Context, const Call &C) {
  std::optional<int64_t> Bytes = fixedLength(Context, C);
  if (!Bytes || !Context.numberArgument(C, 1)->Value->is(0))
    return std::nullopt;
  Context.access(C.Arguments[0], *Bytes, Access::Write, C.Expressions[0]);
  Context.forget(C.Arguments[0], *Bytes, Fill::Zero);
  return C.Arguments[0];
}

static std::optional<Value> copyBytes(ModelContext &Context, const Call &C) {
  std::optional<int64_t> Bytes = fixedLength(Context, C);
  if (!Bytes)
    return std::nullopt;
  Context.access(C.Arguments[1], *Bytes, Access::Read, C.Expressions[1]);
  Context.access(C.Arguments[0], *Bytes, Access::Write, C.Expressions[0]);
  Context.forget(C.Arguments[0], *Bytes, Fill::Opaque);
  return C.Arguments[0];
}

static std::optional<Value> swap(ModelContext &Context, const Call &C) {
  if (C.Arguments.size() != 2 || !C.Expressions[0]->isGLValue())
    return std::nullopt;
  QualType T = C.Expressions[0]->getType();
  Value First = Context.load(C.Arguments[0], T, C.Expressions[0]);
  Value Second = Context.load(C.Arguments[1], T, C.Expressions[1]);
  Context.store(C.Arguments[0], T, Second, C.Expressions[0]);
  Context.store(C.Arguments[1], T, First, C.Expressions[1]);
  return Value();
}

static std::optional<Value> exchange(ModelContext &Context, const Call &C) {
  QualType T = C.Expressions[0]->getType();
  if (!T->isScalarType() || !C.Expressions[0]->isGLValue())
    return std::nullopt;
  Value Old = Context.argument(C, 0);
  Pointer New = Context.temporary(T, {});
  Context.construct(T, New, C.operands(1), C.Site);
  Context.store(C.Arguments[0], T, Context.load(New, T, nullptr),
                C.Expressions[0]);
  return Old;
}

/// make_int2 and its like.
static std::optional<Value> makeVector(ModelContext &Context, const Call &C) {
  const RecordDecl *Record = C.Site->getType()->getAsRecordDecl();
  if (!Record || !nameOf(C.Callee).ends_with(nameOf(Record)))
    return std::nullopt;
  Aggregate Fields;
  for (auto [Field, Argument] : llvm::zip(Record->fields(), C.Arguments))
    Fields = Context.Values.write(Fields, offsetOf(Field), Field->getType(),
                                  Argument);
  return Fields;
}

void addStandardModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::Any);
  // In any namespace: CUDA, libcu++ and Thrust each have their own.
  Add("*::{move,forward,as_const,addressof,__addressof,launder,assume_aligned}",
      identity);
  Add("*::expect", firstArgument, 1);
  Add("*::swap", swap);
  Add("*std::exchange", exchange, 2);

  Add("::make_*", makeVector, 1);

  Add("*::{atoi,atol,atoll,strtol,strtoll,strtoul,strtoull}", parseNumber, 1);
  Add("*::{stoi,stol,stoll,stoul,stoull}", parseNumber, 1);
  Add("*::{scanf,fscanf,sscanf}", scan, 1);
  Add("*::basic_istream.operator>>", scan, 1);

  Add("*::{malloc,calloc,aligned_alloc}", allocate, 1);
  Add("*::posix_memalign", allocateAligned, 3);
  Add("*::memset", setBytes, 1);
  Add("*::memcpy", copyBytes, 1);
}

} // namespace clang::cuda_launch
