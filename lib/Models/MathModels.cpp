//===- MathModels.cpp - The functions that sizes are worked out with ------===//

#include "Assumptions/Assumptions.h"
#include "Models/Models.h"
#include "Source/Syntax.h"
#include "llvm/ADT/bit.h"
#include <cmath>
#include <numeric>

namespace clang::cuda_launch {

using sym::Op;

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
  if (Real->Floor)
    return Ratio{Towards == Direction::Up ? Real->Ceiling : Real->Floor,
                 Numbers.constant(1)};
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
  double Result = Name.contains("log2")   ? std::log2(Operands.front())
                  : Name.contains("exp2") ? std::exp2(Operands.front())
                  : Name.contains("cbrt") ? std::cbrt(Operands.front())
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

/// The argument of \p C as an integer; null if it may have a fraction.
static NumberRef wholeArgument(ModelContext &Context, const Call &C,
                               unsigned Index) {
  Value Given = Context.convert(C.Arguments[Index], Context.AST.DoubleTy);
  const auto *Real = Given.as<Ratio>();
  if (!Real)
    return nullptr;
  if (Real->Denominator->Value->is(1))
    return Real->Numerator;
  std::optional<Integer> Top = Real->Numerator->Value->value();
  std::optional<Integer> Bottom = Real->Denominator->Value->value();
  return Top && Bottom > 0 && *Top % *Bottom == 0
             ? Context.Numbers.constant(*Top / *Bottom, C.Expressions[Index])
             : nullptr;
}

/// The position of the highest bit of \p N, which is taken to be positive.
static Term highestBit(sym::TermContext &Terms, Term N) {
  Term Position = Terms.constant(0);
  for (Integer Bit = 1; Bit < 64 && (Integer(1) << Bit) <= N->range().Max;
       ++Bit)
    Position = Terms.select(Terms.exceeds(N, (Integer(1) << Bit) - 1),
                            Terms.constant(Bit), Position);
  return Position;
}

/// Only the whole numbers next to the logarithm are known.
static std::optional<Value> logarithm(ModelContext &Context, const Call &C) {
  NumberRef N = wholeArgument(Context, C, 0);
  if (!N || N->Value->has(sym::SymbolKind::Opaque))
    return std::nullopt;
  sym::TermContext &Terms = Context.Terms;
  NumberFactory &Numbers = Context.Numbers;
  Term Ceiling =
      Terms.select(Terms.exceeds(N->Value, 1),
                   Terms.add(highestBit(Terms, Terms.add(N->Value, -1)), 1),
                   Terms.constant(0));
  return Ratio{Numbers.leaf(Terms.opaque(
                   {0, Integer(64) * assumed::RealPrecision}, N->Value)),
               Numbers.constant(assumed::RealPrecision),
               Numbers.leaf(highestBit(Terms, N->Value), C.Site),
               Numbers.leaf(Ceiling, C.Site)};
}

/// A power of two, or a square or a cube.
static std::optional<Value> power(ModelContext &Context, const Call &C) {
  static constexpr sym::Range SmallExponents = {1, 3};
  NumberFactory &Numbers = Context.Numbers;
  NumberRef Base = C.Arguments.size() == 1 ? Numbers.constant(2)
                                           : wholeArgument(Context, C, 0);
  NumberRef Exponent = wholeArgument(Context, C, C.Arguments.size() - 1);
  if (!Base || !Exponent)
    return std::nullopt;
  if (Base->Value->is(2)) {
    sym::TermContext &Terms = Context.Terms;
    auto TwoTo = [&](Term Times) {
      return Numbers.leaf(
          Terms.make(Op::PowerOfTwo,
                     Terms.make(Op::Max, {Times, Terms.constant(0)})),
          C.Site);
    };
    return Ratio{TwoTo(Exponent->Value),
                 TwoTo(Terms.sub(Terms.constant(0), Exponent->Value))};
  }
  if (!Exponent->Value->isConstant() ||
      !SmallExponents.contains(Exponent->Value->range()))
    return std::nullopt;
  NumberRef Product = Base;
  for (Integer Factors = 1; Factors < Exponent->Value->value(); ++Factors)
    Product = Numbers.compute(Op::Mul, Product, Base, std::nullopt, C.Site);
  return Ratio{Product, Numbers.constant(1)};
}

/// Null unless both are constants, or one is a small one.
static Term greatestDivisor(sym::TermContext &Terms, Term A, Term B) {
  static constexpr sym::Range Small = {1, 1024};
  static constexpr sym::Range Words = {-INT64_MAX, INT64_MAX};
  if (A->isConstant() && B->isConstant() && Words.contains(A->range()) &&
      Words.contains(B->range()))
    return Terms.constant(std::gcd(static_cast<int64_t>(*A->value()),
                                   static_cast<int64_t>(*B->value())));
  if (B->isConstant())
    std::swap(A, B);
  if (!A->isConstant() || !Small.contains(A->range()))
    return nullptr;
  Term Greatest = Terms.constant(1);
  for (Integer Divisor = 2; Divisor <= A->value(); ++Divisor)
    if (Term Candidate = Terms.constant(Divisor); *A->value() % Divisor == 0)
      Greatest = Terms.select(Terms.isZero(Terms.rem(B, Candidate)), Candidate,
                              Greatest);
  return Greatest;
}

/// gcd and lcm.
static std::optional<Value> commonFactor(ModelContext &Context, const Call &C) {
  sym::TermContext &Terms = Context.Terms;
  Term A = Context.numberArgument(C, 0)->Value;
  Term B = Context.numberArgument(C, 1)->Value;
  Term Result = greatestDivisor(Terms, A, B);
  if (!Result || Result->is(0))
    return Context.callUnseen(C);
  if (nameOf(C.Callee) == "lcm")
    Result = Terms.mul(Terms.div(A, Result), B);
  return Context.convert(Context.Numbers.leaf(Result, C.Site),
                         C.Site->getType());
}

static std::optional<Value> countLeadingZeros(ModelContext &Context,
                                              const Call &C) {
  Term Bits = Context.numberArgument(C, 0)->Value;
  if (Bits->range().Max <= 0 ||
      (!Bits->isConstant() &&
       (Context.isOnDevice() || Bits->has(sym::SymbolKind::Opaque))))
    return std::nullopt;
  sym::TermContext &Terms = Context.Terms;
  unsigned Width = Context.AST.getIntWidth(C.Expressions[0]->getType());
  return Context.Numbers.leaf(
      Terms.sub(Terms.constant(Width - 1), highestBit(Terms, Bits)), C.Site);
}

static std::optional<Value> countBits(ModelContext &Context, const Call &C) {
  std::optional<Integer> Given = Context.numberArgument(C, 0)->Value->value();
  if (!Given || *Given <= 0)
    return std::nullopt;
  auto Bits = static_cast<uint64_t>(*Given);
  return Context.Numbers.constant(nameOf(C.Callee).contains("ctz")
                                      ? llvm::countr_zero(Bits)
                                      : llvm::popcount(Bits),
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

void addMathModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::Any);
  // In any namespace: CUDA, libcu++ and Thrust each have their own.
  Add("*::{min,umin,llmin,ullmin}", extreme<Op::Min>);
  Add("*::{max,umax,llmax,ullmax}", extreme<Op::Max>);
  Add("*::{abs,labs,llabs}", absolute, 1);
  Add("*::{ceil,ceilf,ceill}", round<Direction::Up>, 1);
  Add("*::{floor,floorf,floorl}", round<Direction::Down>, 1);
  Add("*::{round,roundf,lround,lroundf}", roundToNearest, 1);
  Add("*::{log2,exp2,sqrt,cbrt,pow}{,f,l}", foldReal, 1);
  Add("*::log2{,f,l}", logarithm, 1);
  Add("*::{exp2,pow}{,f,l}", power, 1);
  Add("*::{gcd,__gcd,lcm}", commonFactor, 2);
  Add("*::{ctz,popcount}{,l,ll}", countBits, 1);
  Add("*::{clz,clzl,clzll}", countLeadingZeros, 1);
  Add("*::{ceil_div,DivideAndRoundUp}", divideUp);
}

} // namespace clang::cuda_launch
