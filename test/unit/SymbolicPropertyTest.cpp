//===- SymbolicPropertyTest.cpp - Terms against plain C arithmetic --------===//

// Random C expressions are built as terms and also run on machine integers.
// Each repetition of a test goes on to new seeds, so --gtest_repeat is the long
// mode.

#include "Symbolic/Network.h"
#include "Symbolic/Polynomial.h"
#include "Symbolic/Shape.h"
#include "Symbolic/Solver.h"
#include "llvm/ADT/StringMap.h"
#include "gtest/gtest.h"
#include <cstdint>
#include <random>

using namespace llvm;

namespace clang::cuda_launch::sym {

static constexpr IntegerType Types[] = {{32, true},  {32, false}, {64, true},
                                        {64, false}, {16, true},  {8, false}};
/// The first four are those that C computes in.
static constexpr size_t ComputationTypes = 4;
static constexpr size_t SymbolCount = 3;

using Point = std::array<Integer, SymbolCount>;
/// Nothing where C leaves the result undefined.
using Result = std::optional<Integer>;

/// Calls \p Apply with a zero of the machine's type for \p Type.
template <typename Fn> static Result withType(IntegerType Type, Fn Apply) {
  if (Type.Width == 8)
    return Apply(uint8_t());
  if (Type.Width == 16)
    return Apply(int16_t());
  if (Type.Width == 32 && Type.IsSigned)
    return Apply(int32_t());
  if (Type.Width == 32)
    return Apply(uint32_t());
  if (Type.IsSigned)
    return Apply(int64_t());
  return Apply(uint64_t());
}

/// FloorDiv stands for >>, PowerOfTwo for << and Wrap for a cast.
template <typename T> static Result computeInC(Op Kind, T A, T B) {
  auto Bits = [](T Value) { return static_cast<uint64_t>(Value); };
  bool IsMinusOne = std::is_signed_v<T> && B == T(-1);
  bool IsBadShift = Bits(B) >= 8 * sizeof(T);
  switch (Kind) {
  case Op::Add:
    return T(Bits(A) + Bits(B));
  case Op::Sub:
    return T(Bits(A) - Bits(B));
  case Op::Mul:
    return T(Bits(A) * Bits(B));
  case Op::Div:
    return B == 0 ? Result() : IsMinusOne ? T(-Bits(A)) : T(A / B);
  case Op::Rem:
    return B == 0 ? Result() : IsMinusOne ? T(0) : T(A % B);
  case Op::FloorDiv:
    return IsBadShift ? Result() : T(A >> B);
  case Op::PowerOfTwo:
    return IsBadShift ? Result() : T(Bits(A) << B);
  case Op::Min:
    return std::min(A, B);
  case Op::Max:
    return std::max(A, B);
  case Op::BitAnd:
    return A & B;
  case Op::BitOr:
    return A | B;
  case Op::BitXor:
    return A ^ B;
  case Op::Less:
    return A < B;
  case Op::Equal:
    return A == B;
  default:
    return A;
  }
}

namespace {

/// An expression whose operands, which are earlier ones, are converted to Type.
struct Expression {
  Op Kind;
  IntegerType Type;
  std::array<size_t, 3> Operands;
  Term Built;
};

/// Expressions that share their parts, as a function's variables do.
class Program {
public:
  /// With \p IsSmall the symbols have few enough values to try them all.
  Program(unsigned Seed, bool IsSmall) : Random(Seed), IsLinear(Seed % 2) {
    for (size_t Slot = 0; Slot < SymbolCount; ++Slot) {
      IntegerType Type = Types[below(std::size(Types))];
      Integer Centre = Type.wrap(landmark());
      Range Values = Type.range();
      if (IsSmall || below(3) == 0)
        Values = Values.meet({Centre - below(8), Centre + below(8)});
      else if (below(2) == 0)
        Values.Min = below(2);
      SymbolKind Kind = pick<SymbolKind>(
          {SymbolKind::Input, SymbolKind::Input, SymbolKind::Index,
           SymbolKind::Index, SymbolKind::Iteration, SymbolKind::Opaque});
      append(Op::Symbol, Type, {},
             Terms.symbol(Kind, StringRef("abc").substr(Slot, 1), Values));
    }
    for (size_t Count = 2 + below(14); Count > 0; --Count)
      below(4) == 0 ? appendCondition() : appendArithmetic();
  }

  size_t below(size_t Limit) { return Random() % Limit; }
  Term symbol(size_t Slot) const { return Expressions[Slot].Built; }

  Point anyPoint() {
    Point Chosen;
    for (auto [Slot, Value] : enumerate(Chosen)) {
      Range Values = symbol(Slot)->range();
      Value = landmark();
      if (!Values.contains(Value))
        Value = Values.Min + Integer(Random()) % (Values.Max - Values.Min + 1);
    }
    return Chosen;
  }

  /// The value of each expression; empty if any is undefined.
  SmallVector<Integer, 48> run(const Point &At) const {
    SmallVector<Integer, 48> Values(At.begin(), At.end());
    for (const Expression &E : drop_begin(Expressions, SymbolCount)) {
      Result Next = evaluate(E, Values);
      if (!Next)
        return {};
      Values.push_back(*Next);
    }
    return Values;
  }

  Witness witnessAt(const Point &At) const {
    Witness Example;
    for (auto [Slot, Value] : enumerate(At))
      Example.set(symbol(Slot), Value);
    return Example;
  }

  size_t appendCondition(unsigned Depth = 0) {
    if (Depth < 2 && !Conditions.empty() && below(3) == 0) {
      Op Kind = pick<Op>({Op::And, Op::Or, Op::Not});
      size_t A = pick<size_t>(Conditions);
      size_t B =
          below(2) ? pick<size_t>(Conditions) : appendCondition(Depth + 1);
      SmallVector<Term, 2> Operands = {built(A), built(B)};
      Operands.truncate(Kind == Op::Not ? 1 : 2);
      return Conditions.emplace_back(
          append(Kind, Types[0], {A, B}, Terms.make(Kind, Operands)));
    }
    Op Kind = below(4) == 0 ? Op::Equal : Op::Less;
    IntegerType Type = Types[below(ComputationTypes)];
    size_t A = recent();
    size_t B = below(2) ? appendConstant() : below(Expressions.size());
    Term Left = converted(A, Type);
    return Conditions.emplace_back(append(
        Kind, Type, {A, B}, Terms.make(Kind, {Left, converted(B, Type)})));
  }

  TermContext Terms;
  std::vector<Expression> Expressions;

private:
  template <typename T> T pick(ArrayRef<T> Choices) {
    return Choices[below(Choices.size())];
  }
  Integer landmark() {
    Integer Near = below(3) ? pick<Integer>({0, 2, 4, 8, 32, 256, 1000, -32})
                            : pick<Integer>({65536, INT32_MAX, INT32_MIN,
                                             UINT32_MAX, INT64_MAX, INT64_MIN});
    return below(2) ? Near : Near + Integer(below(3)) - 1;
  }
  size_t recent() {
    return Expressions.size() - 1 -
           below(std::min<size_t>(Expressions.size(), 5));
  }
  Term built(size_t Index) const { return Expressions[Index].Built; }
  Term converted(size_t Index, IntegerType Type) {
    return Terms.wrap(built(Index), Type);
  }
  size_t append(Op Kind, IntegerType Type, std::array<size_t, 3> Operands,
                Term Built) {
    Expressions.push_back({Kind, Type, Operands, Built});
    return Expressions.size() - 1;
  }
  size_t appendConstant(Result Value = std::nullopt) {
    return append(Op::Constant, Types[2], {},
                  Terms.constant(Value ? *Value : Types[2].wrap(landmark())));
  }

  size_t appendArithmetic() {
    Op Kind =
        pick<Op>({Op::Add, Op::Add, Op::Sub, Op::Mul, Op::Mul, Op::Div, Op::Rem,
                  Op::FloorDiv, Op::PowerOfTwo, Op::Min, Op::Max, Op::BitAnd,
                  Op::BitOr, Op::BitXor, Op::Wrap, Op::Select});
    if (IsLinear && (Kind == Op::BitOr || Kind == Op::BitXor))
      Kind = Op::Sub;
    IntegerType Type =
        Types[below(Kind == Op::Wrap ? std::size(Types) : ComputationTypes)];
    bool IsShift = Kind == Op::FloorDiv || Kind == Op::PowerOfTwo;
    bool Scales = IsShift || is_contained({Op::Mul, Op::Div, Op::Rem}, Kind);
    size_t If = Kind == Op::Select ? appendCondition() : 0;
    size_t A = recent();
    size_t B = below(Expressions.size());
    if ((IsLinear && Scales) || below(IsShift ? 8 : 2) > 0)
      B = appendConstant(IsShift ? Result(below(32)) : std::nullopt);

    Term Left = converted(A, Type);
    Term Right = converted(B, Type);
    if (IsShift)
      Right = Terms.make(Op::PowerOfTwo, Right);
    Term Exact = Left;
    if (Kind == Op::Select)
      Exact = Terms.select(built(If), Left, Right);
    else if (Kind != Op::Wrap)
      Exact =
          Terms.make(Kind == Op::PowerOfTwo ? Op::Mul : Kind, {Left, Right});
    return append(Kind, Type, {A, B, If}, Terms.wrap(Exact, Type));
  }

  static Result evaluate(const Expression &E, ArrayRef<Integer> Values) {
    Integer A = Values[E.Operands[0]];
    Integer B = Values[E.Operands[1]];
    switch (E.Kind) {
    case Op::Constant:
      return E.Built->value();
    case Op::Not:
      return !A;
    case Op::And:
      return A && B;
    case Op::Or:
      return A || B;
    case Op::Select:
      A = Values[E.Operands[2]] ? A : B;
      [[fallthrough]];
    default:
      return withType(E.Type, [&](auto Zero) {
        using T = decltype(Zero);
        return computeInC(E.Kind, static_cast<T>(A), static_cast<T>(B));
      });
    }
  }

  /// Unlike the standard's distributions, this is the same in every library.
  std::mt19937_64 Random;
  bool IsLinear;
  SmallVector<size_t> Conditions;
};

/// A query about a program, with the same question put to plain C.
struct Question {
  /// Each condition is asked as it comes out at \p Solution, if there is one.
  Question(Program &P, std::optional<Point> Solution) : P(P) {
    for (size_t Count = 1 + P.below(4); Count > 0; --Count)
      Asked.push_back({P.appendCondition(), P.below(2)});
    SmallVector<Integer, 48> Values;
    if (Solution)
      Values = P.run(*Solution);
    for (auto &[Index, Wanted] : Asked) {
      if (!Values.empty())
        Wanted = Values[Index];
      Term Condition = P.Expressions[Index].Built;
      appendConjuncts(Wanted ? Condition : P.Terms.negate(Condition),
                      Q.Conditions);
    }
    Q.MayOverflow = P.below(2);
  }

  bool holdsInC(ArrayRef<Integer> Values) const {
    return !Values.empty() && all_of(Asked, [&](auto Entry) {
      return Values[Entry.first] == Entry.second;
    });
  }

  /// Whether \p At is among the runs that the query is about.
  bool admits(const Point &At) const {
    Witness Example = P.witnessAt(At);
    return Q.MayOverflow ||
           all_of(inEvaluationOrder(Q.Conditions), [&](Term T) {
             return T->op() != Op::Wrap || T->type().Width < 32 ||
                    T->type().range().contains(Example.evaluate(T->operand(0)));
           });
  }

  bool isSolvedBy(const Point &At) const {
    return holdsInC(P.run(At)) && admits(At);
  }

  /// What the witness leaves open is tried with a few values.
  void expectToHold(const Witness &Example) const {
    for (unsigned Attempt = 0; Attempt < 4; ++Attempt) {
      Point At = P.anyPoint();
      for (auto [Slot, Value] : enumerate(At)) {
        Value = Example.valueOf(P.symbol(Slot)).value_or(Value);
        EXPECT_TRUE(P.symbol(Slot)->range().contains(Value));
      }
      SmallVector<Integer, 48> Values = P.run(At);
      EXPECT_TRUE(Values.empty() || holdsInC(Values));
    }
  }

  Program &P;
  SmallVector<std::pair<size_t, bool>> Asked;
  Query Q;
};

} // namespace

/// Tries the next \p Count seeds. \p Check says whether its seed had anything
/// to compare, as more than a tenth must.
template <typename Fn> static void forSeeds(unsigned Count, Fn Check) {
  static unsigned NextSeed = 0;
  unsigned Compared = 0;
  for (unsigned Done = 0; Done < Count && !testing::Test::HasFailure();
       ++Done) {
    SCOPED_TRACE(testing::Message() << "seed " << NextSeed);
    Compared += Check(NextSeed++);
  }
  EXPECT_TRUE(testing::Test::HasFailure() || Compared > Count / 10);
}

TEST(Property, QueriesOfOneShapeHaveOneAnswer) {
  Solver Shared;
  StringMap<std::pair<SolverResult::Satisfiability, Shape::Values>> Answers;
  // Each seed's question is asked twice, in terms of its own.
  forSeeds(400, [&](unsigned Seed) {
    bool WasKnown = false;
    for (unsigned Round = 0; Round < 2; ++Round) {
      Program P(Seed, /*IsSmall=*/Seed % 3 == 0);
      const Query Q = Question(P, P.anyPoint()).Q;
      const Shape Asked(Q);
      const SolverResult Own = Shared.solve(Q);
      const std::pair Answer(Own.Kind, Asked.valuesIn(Own.Example));
      const auto [Earlier, IsNew] = Answers.try_emplace(Asked.key(), Answer);
      EXPECT_TRUE(Earlier->second == Answer);
      EXPECT_TRUE(
          !Own.isPossible() ||
          Asked.witnessFrom(Earlier->second.second).satisfies(Q.Conditions));
      WasKnown = !IsNew;
    }
    EXPECT_TRUE(WasKnown);
    return true;
  });
}

TEST(Property, AShapeIgnoresNamesButNotRangesKindsOrConstants) {
  TermContext Terms;
  const Term Seven = Terms.constant(7);
  const Term Large = Terms.constant((Integer(1) << 64) + 7);
  auto KeyOf = [&](SymbolKind Kind, StringRef Name, Integer Most, Term Bound) {
    Query Q;
    Q.Conditions = {Terms.less(Terms.symbol(Kind, Name, {0, Most}), Bound)};
    return Shape(Q).key().str();
  };
  const Integer Most = Integer(1) << 65;
  const std::string Key = KeyOf(SymbolKind::Input, "n", Most, Seven);
  EXPECT_EQ(Key, KeyOf(SymbolKind::Input, "m", Most, Seven));
  EXPECT_NE(Key, KeyOf(SymbolKind::Opaque, "n", Most, Seven));
  EXPECT_NE(Key, KeyOf(SymbolKind::Input, "n", Most + 1, Seven));
  EXPECT_NE(Key, KeyOf(SymbolKind::Input, "n", Most, Large));
}

TEST(Property, TermsAndTheirRangesAgreeWithC) {
  forSeeds(5000, [](unsigned Seed) {
    Program P(Seed, /*IsSmall=*/Seed % 3 == 0);
    Point At = P.anyPoint();
    Witness Example = P.witnessAt(At);
    Substitution Constants;
    for (auto [Slot, Value] : enumerate(At))
      Constants[P.symbol(Slot)] = P.Terms.constant(Value);

    SmallVector<Integer, 48> Values = P.run(At);
    for (auto [Value, E] : zip(Values, P.Expressions)) {
      Range Replayed = Example.evaluate(E.Built);
      EXPECT_TRUE(E.Built->range().contains(Value)) << toString(E.Built);
      EXPECT_TRUE(Replayed.contains(Value)) << toString(E.Built);
      EXPECT_TRUE(
          P.Terms.substitute(E.Built, Constants)->range().contains(Value))
          << toString(E.Built);
      Substitution One = {{P.symbol(0), P.Terms.constant(At[0])}};
      Term Whole = P.Terms.substitute(E.Built, One);
      One = {{P.symbol(0), P.Terms.constant(At[0])}};
      EXPECT_TRUE(Whole->has(SymbolKind::Opaque) ||
                  Whole == P.Terms.substitute(E.Built, One, P.symbol(0)));
    }
    return !Values.empty() &&
           Example.valueOf(P.Expressions.back().Built).has_value();
  });
}

TEST(Property, MultiplyingOutKeepsTheValue) {
  struct Exact : Expander {
    Polynomial expandOther(Term T) override { return Polynomial::factor(T); }
  };
  forSeeds(2000, [](unsigned Seed) {
    Program P(Seed, /*IsSmall=*/false);
    Witness Example = P.witnessAt(P.anyPoint());
    Term Sum = P.Terms.constant(0);
    for (unsigned Count = 0; Count < 6; ++Count) {
      Term Next = P.Expressions[P.below(P.Expressions.size())].Built;
      Sum = P.below(3) ? P.Terms.sub(Next, Sum) : P.Terms.mul(Next, Sum);
    }
    Result Before = Example.valueOf(Sum);
    Range After = Example.evaluate(Exact().expand(Sum).toTerm(P.Terms));
    EXPECT_TRUE(!Before || After.contains(*Before)) << toString(Sum);
    return Before && After.isPoint();
  });
}

TEST(Property, NarrowingKeepsEverySolution) {
  forSeeds(5000, [](unsigned Seed) {
    Program P(Seed, /*IsSmall=*/Seed % 3 == 0);
    Point At = P.anyPoint();
    Question Asked(P, At);
    if (!Asked.isSolvedBy(At))
      return false;
    Network Net(Asked.Q);
    Network::Box Ranges = Net.initialBox();
    EXPECT_TRUE(Net.narrow(Ranges));
    Witness Example = P.witnessAt(At);
    for (auto [T, Narrowed] : zip(Net.terms(), Ranges))
      EXPECT_FALSE(Narrowed.meet(Example.evaluate(T)).isEmpty()) << toString(T);
    return true;
  });
}

TEST(Property, AQueryWithAPlantedSolutionIsNeverImpossible) {
  Solver Prover;
  forSeeds(1500, [&](unsigned Seed) {
    Program P(Seed, /*IsSmall=*/false);
    Point At = P.anyPoint();
    Question Asked(P, At);
    if (!Asked.isSolvedBy(At))
      return false;
    SolverResult Found = Prover.solve(Asked.Q);
    EXPECT_FALSE(Found.isImpossible());
    if (Found.isPossible())
      Asked.expectToHold(Found.Example);
    return Found.isPossible();
  });
}

static bool hasSolution(const Question &Asked, Point At = {}, size_t Slot = 0) {
  if (Slot == SymbolCount)
    return Asked.isSolvedBy(At);
  Range Values = Asked.P.symbol(Slot)->range();
  for (At[Slot] = Values.Min; At[Slot] <= Values.Max; ++At[Slot])
    if (hasSolution(Asked, At, Slot + 1))
      return true;
  return false;
}

TEST(Property, AnswersAgreeWithBruteForce) {
  Solver Prover;
  forSeeds(1500, [&](unsigned Seed) {
    Program P(Seed, /*IsSmall=*/true);
    Question Asked(P, std::nullopt);
    SolverResult Found = Prover.solve(Asked.Q);
    if (Found.isPossible())
      Asked.expectToHold(Found.Example);
    EXPECT_FALSE(Found.isImpossible() && hasSolution(Asked));
    return Found.isImpossible();
  });
}

} // namespace clang::cuda_launch::sym
