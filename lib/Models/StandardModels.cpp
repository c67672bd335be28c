//===- StandardModels.cpp - The C and C++ libraries -----------------------===//

#include "Models/Models.h"
#include "Source/Syntax.h"
#include "llvm/ADT/bit.h"
#include <cmath>

namespace clang::cuda_launch {

using sym::Op;

static std::optional<Value> identity(Evaluator &, const Call &C) {
  return C.Arguments.size() == 1 || nameOf(C.Callee).contains("expect")
             ? std::optional(C.Arguments[0])
             : std::nullopt;
}

template <Op Which>
static std::optional<Value> extreme(Evaluator &Eval, const Call &C) {
  if (C.Arguments.size() != 2 || !integerType(Eval.AST, C.Site->getType()))
    return std::nullopt;
  NumberRef Operands[2];
  for (unsigned Index : {0, 1})
    Operands[Index] =
        Eval.numberOf(Eval.convert(Eval.argument(C, Index), C.Site->getType()),
                      C.Site->getType());
  Value Result = Eval.Numbers.compute(Which, Operands[0], Operands[1],
                                      std::nullopt, C.Site);
  return C.Site->isGLValue() ? Eval.temporary(C.Site->getType(), Result)
                             : Result;
}

static std::optional<Value> absolute(Evaluator &Eval, const Call &C) {
  NumberRef N = C.Arguments[0].number();
  if (!N || !integerType(Eval.AST, C.Site->getType()))
    return std::nullopt;
  NumberFactory &Numbers = Eval.Numbers;
  return Numbers.compute(Op::Max, N,
                         Numbers.compute(Op::Sub, Numbers.constant(0), N));
}

template <bool Up>
static std::optional<Value> round(Evaluator &Eval, const Call &C) {
  Value Given = Eval.convert(C.Arguments[0], Eval.AST.DoubleTy);
  const auto *Real = Given.as<Ratio>();
  if (!Real)
    return std::nullopt;
  NumberFactory &Numbers = Eval.Numbers;
  return Ratio{Up ? Numbers.ceiling(Real->Numerator, Real->Denominator, C.Site)
                  : Numbers.compute(Op::FloorDiv, Real->Numerator,
                                    Real->Denominator, std::nullopt, C.Site),
               Numbers.constant(1)};
}

static std::optional<Value> roundToNearest(Evaluator &Eval, const Call &C) {
  Value Given = Eval.convert(C.Arguments[0], Eval.AST.DoubleTy);
  const auto *Real = Given.as<Ratio>();
  if (!Real)
    return std::nullopt;
  NumberFactory &Numbers = Eval.Numbers;
  NumberRef Half =
      Numbers.compute(Op::Div, Real->Denominator, Numbers.constant(2));
  NumberRef Nearest =
      Numbers.compute(Op::Div, Numbers.compute(Op::Add, Real->Numerator, Half),
                      Real->Denominator, std::nullopt, C.Site);
  return Eval.convert(Nearest, C.Site->getType());
}

/// Folds the functions that sizes are worked out with, for constants only.
static std::optional<Value> foldReal(Evaluator &Eval, const Call &C) {
  SmallVector<double, 2> Operands;
  for (const Value &Argument : C.Arguments) {
    Value Given = Eval.convert(Argument, Eval.AST.DoubleTy);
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
  // Close to a whole number, the program's precision decides the side.
  static constexpr int64_t Scale = 1024;
  double Distance = std::abs(Result - std::round(Result));
  if (!(std::abs(Result) < INT32_MAX) ||
      (Distance != 0 && Distance * Scale < 1))
    return std::nullopt;
  return Ratio{Eval.Numbers.constant(std::llround(Result * Scale), C.Site),
               Eval.Numbers.constant(Scale)};
}

static std::optional<Value> countLeadingZeros(Evaluator &Eval, const Call &C) {
  std::optional<Integer> Bits = Eval.numberArgument(C, 0)->Value->value();
  if (!Bits || *Bits <= 0)
    return std::nullopt;
  return Eval.Numbers.constant(
      Eval.AST.getIntWidth(C.Expressions[0]->getType()) -
          llvm::bit_width(static_cast<uint64_t>(*Bits)),
      C.Site);
}

static std::optional<Value> divideUp(Evaluator &Eval, const Call &C) {
  if (C.Arguments.size() != 2)
    return std::nullopt;
  NumberRef Dividend = Eval.numberArgument(C, 0);
  return Eval.convert(
      Eval.Numbers.ceiling(Dividend, Eval.numberArgument(C, 1), C.Site),
      C.Site->getType());
}

static Value runTimeInput(Evaluator &Eval, QualType T, const Expr *Named) {
  Value Input = Eval.Heap.arbitrary(T, Fill::Input, spell(Eval.AST, Named));
  if (Input.number())
    Eval.Shared.Symbols.RunTimeInputs.insert(Input.number()->Value);
  return Input;
}

static std::optional<Value> parseNumber(Evaluator &Eval, const Call &C) {
  Eval.callUnseen(C);
  return runTimeInput(Eval, C.Site->getType(), C.Site);
}

static std::optional<Value> scan(Evaluator &Eval, const Call &C) {
  Value Result = Eval.callUnseen(C);
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    const auto *Address = dyn_cast<UnaryOperator>(E->IgnoreParenImpCasts());
    const Expr *Target = Address ? Address->getSubExpr() : E;
    if (Target->isLValue() && integerType(Eval.AST, Target->getType()))
      Eval.store(Argument, Target->getType(),
                 runTimeInput(Eval, Target->getType(), Target), nullptr);
  }
  return Result;
}

static std::optional<Value> allocate(Evaluator &Eval, const Call &C) {
  NumberRef Bytes = Eval.numberArgument(C, C.Arguments.size() - 1);
  if (nameOf(C.Callee) == "calloc")
    Bytes = Eval.Numbers.compute(Op::Mul, Eval.numberArgument(C, 0), Bytes);
  return Eval.allocate(Storage::HostHeap, Bytes, C.Site);
}

static std::optional<Value> allocateAligned(Evaluator &Eval, const Call &C) {
  Eval.store(
      C.Arguments[0], Eval.AST.VoidPtrTy,
      Eval.allocate(Storage::HostHeap, Eval.numberArgument(C, 2), C.Site),
      nullptr);
  return Eval.Numbers.constant(0);
}

static std::optional<int64_t> fixedLength(Evaluator &Eval, const Call &C) {
  std::optional<Integer> Bytes = Eval.numberArgument(C, 2)->Value->value();
  if (!Bytes || *Bytes <= 0 || *Bytes > INT32_MAX)
    return std::nullopt;
  return static_cast<int64_t>(*Bytes);
}

static std::optional<Value> setBytes(Evaluator &Eval, const Call &C) {
  std::optional<int64_t> Bytes = fixedLength(Eval, C);
  if (!Bytes || !Eval.numberArgument(C, 1)->Value->is(0))
    return std::nullopt;
  Eval.access(C.Arguments[0], *Bytes, Access::Write, C.Expressions[0]);
  Eval.forget(C.Arguments[0], *Bytes, Fill::Zero);
  return C.Arguments[0];
}

static std::optional<Value> copyBytes(Evaluator &Eval, const Call &C) {
  std::optional<int64_t> Bytes = fixedLength(Eval, C);
  if (!Bytes)
    return std::nullopt;
  Eval.access(C.Arguments[1], *Bytes, Access::Read, C.Expressions[1]);
  Eval.access(C.Arguments[0], *Bytes, Access::Write, C.Expressions[0]);
  Eval.forget(C.Arguments[0], *Bytes);
  return C.Arguments[0];
}

static std::optional<Value> swap(Evaluator &Eval, const Call &C) {
  if (C.Arguments.size() != 2 || !C.Expressions[0]->isGLValue())
    return std::nullopt;
  QualType T = C.Expressions[0]->getType();
  Value First = Eval.load(C.Arguments[0], T, C.Expressions[0]);
  Value Second = Eval.load(C.Arguments[1], T, C.Expressions[1]);
  Eval.store(C.Arguments[0], T, Second, C.Expressions[0]);
  Eval.store(C.Arguments[1], T, First, C.Expressions[1]);
  return Value();
}

/// make_int2 and its like.
static std::optional<Value> makeVector(Evaluator &Eval, const Call &C) {
  const RecordDecl *Record = C.Site->getType()->getAsRecordDecl();
  if (!Record || !nameOf(C.Callee).ends_with(nameOf(Record)) ||
      !C.Callee->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return std::nullopt;
  Aggregate Fields;
  for (auto [Field, Argument] : llvm::zip(Record->fields(), C.Arguments))
    Fields =
        Eval.Heap.write(Fields, offsetOf(Field), Field->getType(), Argument);
  return Fields;
}

static Model findModel(StringRef Name) {
  static const llvm::StringMap<Model> Models = [] {
    llvm::StringMap<Model> Map;
    auto Add = [&](Model Apply, std::initializer_list<StringRef> Names) {
      for (StringRef Name : Names)
        Map[Name] = Apply;
    };
    Add(identity, {"move", "forward", "as_const", "addressof", "__addressof",
                   "launder", "expect", "assume_aligned"});
    Add(extreme<Op::Min>, {"min", "umin", "llmin", "ullmin"});
    Add(extreme<Op::Max>, {"max", "umax", "llmax", "ullmax"});
    Add(absolute, {"abs", "labs", "llabs"});
    Add(round<true>, {"ceil", "ceilf", "ceill"});
    Add(round<false>, {"floor", "floorf", "floorl"});
    Add(roundToNearest, {"round", "roundf", "lround", "lroundf"});
    Add(foldReal, {"log2", "log2f", "sqrt", "sqrtf", "pow", "powf"});
    Add(countLeadingZeros, {"clz", "clzl", "clzll"});
    Add(divideUp, {"ceil_div", "DivideAndRoundUp"});
    Add(parseNumber, {"atoi", "atol", "atoll", "strtol", "strtoll", "strtoul",
                      "strtoull", "stoi", "stol", "stoll", "stoul", "stoull"});
    Add(scan, {"scanf", "fscanf", "sscanf"});
    Add(allocate, {"malloc", "calloc", "aligned_alloc"});
    Add(allocateAligned, {"posix_memalign"});
    Add(setBytes, {"memset"});
    Add(copyBytes, {"memcpy"});
    Add(swap, {"swap"});
    return Map;
  }();
  Name.consume_front("__builtin_");
  return Name.starts_with("make_") ? makeVector : Models.lookup(Name);
}

std::optional<Value> callStandardModel(Evaluator &Eval, const Call &C) {
  if (C.Arguments.empty())
    return std::nullopt;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee)) {
    bool IsExtraction = Method->getOverloadedOperator() == OO_GreaterGreater &&
                        nameOf(Method->getParent()) == "basic_istream";
    return IsExtraction ? scan(Eval, C) : std::nullopt;
  }
  Model Apply = findModel(nameOf(C.Callee));
  return Apply ? Apply(Eval, C) : std::nullopt;
}

} // namespace clang::cuda_launch
