//===- StandardModels.cpp - The C and C++ libraries -----------------------===//

#include "Assumptions/Assumptions.h"
#include "Models/Models.h"
#include "Source/Syntax.h"
#include "llvm/ADT/bit.h"
#include <cmath>

namespace clang::cuda_launch {

using sym::Op;

/// With more arguments, std::move is an algorithm.
static std::optional<Value> identity(ModelContext &, const Call &C) {
  return C.Arguments.size() == 1 ? std::optional(C.Arguments[0]) : std::nullopt;
}

static std::optional<Value> firstArgument(ModelContext &, const Call &C) {
  return C.Arguments[0];
}

template <Op Which>
static std::optional<Value> extreme(ModelContext &Context, const Call &C) {
  if (C.Arguments.size() != 2 || !integerType(Context.AST, C.Site->getType()))
    return std::nullopt;
  NumberRef Operands[2];
  for (unsigned Index : {0, 1})
    Operands[Index] = Context.Values.numberOf(
        Context.convert(Context.argument(C, Index), C.Site->getType()),
        C.Site->getType());
  Value Result = Context.Numbers.compute(Which, Operands[0], Operands[1],
                                         std::nullopt, C.Site);
  return C.Site->isGLValue() ? Context.temporary(C.Site->getType(), Result)
                             : Result;
}

static std::optional<Value> absolute(ModelContext &Context, const Call &C) {
  NumberRef N = C.Arguments[0].number();
  if (!N || !integerType(Context.AST, C.Site->getType()))
    return std::nullopt;
  NumberFactory &Numbers = Context.Numbers;
  return Numbers.compute(Op::Max, N,
                         Numbers.compute(Op::Sub, Numbers.constant(0), N));
}

namespace {
enum class Direction { Down, Up };
} // namespace

template <Direction Towards>
static std::optional<Value> round(ModelContext &Context, const Call &C) {
  Value Given = Context.convert(C.Arguments[0], Context.AST.DoubleTy);
  const auto *Real = Given.as<Ratio>();
  if (!Real)
    return std::nullopt;
  NumberFactory &Numbers = Context.Numbers;
  return Ratio{Towards == Direction::Up
                   ? Numbers.ceiling(Real->Numerator, Real->Denominator, C.Site)
                   : Numbers.compute(Op::FloorDiv, Real->Numerator,
                                     Real->Denominator, std::nullopt, C.Site),
               Numbers.constant(1)};
}

static std::optional<Value> roundToNearest(ModelContext &Context,
                                           const Call &C) {
  Value Given = Context.convert(C.Arguments[0], Context.AST.DoubleTy);
  const auto *Real = Given.as<Ratio>();
  if (!Real)
    return std::nullopt;
  NumberFactory &Numbers = Context.Numbers;
  NumberRef Half =
      Numbers.compute(Op::Div, Real->Denominator, Numbers.constant(2));
  NumberRef Nearest =
      Numbers.compute(Op::Div, Numbers.compute(Op::Add, Real->Numerator, Half),
                      Real->Denominator, std::nullopt, C.Site);
  return Context.convert(Nearest, C.Site->getType());
}

/// Folds the functions that sizes are worked out with, for constants only.
static std::optional<Value> foldReal(ModelContext &Context, const Call &C) {
  SmallVector<double, 2> Operands;
  for (const Value &Argument : C.Arguments) {
    Value Given = Context.convert(Argument, Context.AST.DoubleTy);
    const auto *Real = Given.as<Ratio>();
    if (!Real || !Real->Numerator->Value->isConstant() ||
        !Real->Denominator->Value->isConstant())
      return std::nullopt;
    Operands.push_back(static_cast<double>(*Real->Numerator->Value->value()) /
                       static_cast<double>(*Real->Denominator->Value->value()));
  }
  StringRef Name = nameOf(C.Callee);
  double Result = Name.contains("log2") ? std::log2(Operands.front())
                  : Name.contains("sqrt")
                      ? std::sqrt(Operands.front())
                      : std::pow(Operands.front(), Operands.back());
  // In ceil(log2f(n)) a result next to a whole number may fall on either side
  // of it, depending on the program's precision.
  constexpr int64_t Scale = assumed::RealPrecision;
  double Distance = std::abs(Result - std::round(Result));
  if (!(std::abs(Result) < INT32_MAX) ||
      (Distance != 0 && Distance * Scale < 1))
    return std::nullopt;
  return Ratio{Context.Numbers.constant(std::llround(Result * Scale), C.Site),
               Context.Numbers.constant(Scale)};
}

static std::optional<Value> countLeadingZeros(ModelContext &Context,
                                              const Call &C) {
  std::optional<Integer> Bits = Context.numberArgument(C, 0)->Value->value();
  if (!Bits || *Bits <= 0)
    return std::nullopt;
  return Context.Numbers.constant(
      Context.AST.getIntWidth(C.Expressions[0]->getType()) -
          llvm::bit_width(static_cast<uint64_t>(*Bits)),
      C.Site);
}

static std::optional<Value> divideUp(ModelContext &Context, const Call &C) {
  if (C.Arguments.size() != 2)
    return std::nullopt;
  NumberRef Dividend = Context.numberArgument(C, 0);
  return Context.convert(
      Context.Numbers.ceiling(Dividend, Context.numberArgument(C, 1), C.Site),
      C.Site->getType());
}

static Value runTimeInput(ModelContext &Context, QualType T,
                          const Expr *Named) {
  Value Input =
      Context.Values.arbitrary(T, Fill::Input, spell(Context.AST, Named));
  if (Input.number())
    Context.Symbols.RunTimeInputs.insert(Input.number()->Value);
  return Input;
}

static std::optional<Value> parseNumber(ModelContext &Context, const Call &C) {
  Context.callUnseen(C);
  return runTimeInput(Context, C.Site->getType(), C.Site);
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

  Add("*::{min,umin,llmin,ullmin}", extreme<Op::Min>);
  Add("*::{max,umax,llmax,ullmax}", extreme<Op::Max>);
  Add("*::{abs,labs,llabs}", absolute, 1);
  Add("*::{ceil,ceilf,ceill}", round<Direction::Up>, 1);
  Add("*::{floor,floorf,floorl}", round<Direction::Down>, 1);
  Add("*::{round,roundf,lround,lroundf}", roundToNearest, 1);
  Add("*::{log2,log2f,sqrt,sqrtf,pow,powf}", foldReal, 1);
  Add("*::{clz,clzl,clzll}", countLeadingZeros, 1);
  Add("*::{ceil_div,DivideAndRoundUp}", divideUp);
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
