//===- SymbolicTest.cpp - Ranges, terms, polynomials and the solver -------===//

#include "Symbolic/Polynomial.h"
#include "Symbolic/Solver.h"
#include "gtest/gtest.h"
#include <cstdint>

namespace clang::cuda_launch::sym {

static constexpr IntegerType Int = {32, true};
static constexpr IntegerType Unsigned = {32, false};
static constexpr IntegerType Byte = {8, false};

static std::string show(Range R) {
  return R.isBounded() ? toString(R.Min) + ".." + toString(R.Max) : "any";
}

TEST(Range, PrintsIntegersWiderThan64Bits) {
  EXPECT_EQ(toString(Integer(1) << 64), "18446744073709551616");
  EXPECT_EQ(toString(Integer(INT64_MIN) - 1), "-9223372036854775809");
}

TEST(Range, ConvertsAsCDoes) {
  EXPECT_EQ(toString(Unsigned.wrap(-1)), "4294967295");
  EXPECT_EQ(toString(Int.wrap(Integer(INT32_MAX) + 1)), "-2147483648");
  EXPECT_EQ(show(apply(Op::Wrap, {256, 300}, {}, {}, Byte)), "0..44");
  EXPECT_EQ(show(apply(Op::Wrap, {250, 300}, {}, {}, Byte)), "0..255");
}

TEST(Range, DividesTowardZeroOrDown) {
  EXPECT_EQ(show(apply(Op::Div, {-7, 7}, {2, 2})), "-3..3");
  EXPECT_EQ(show(apply(Op::FloorDiv, {-7, 7}, {2, 2})), "-4..3");
  EXPECT_EQ(show(apply(Op::Rem, {-7, -7}, {4, 4})), "-3..-3");
  EXPECT_EQ(show(apply(Op::FloorRem, {-7, -7}, {4, 4})), "1..1");
  EXPECT_EQ(show(apply(Op::Div, {8, 8}, {-2, 4})), "-8..8");
}

TEST(Range, LeavesWhatIsUndefinedOpen) {
  EXPECT_EQ(show(apply(Op::Div, {8, 8}, {0, 0})), "any");
  EXPECT_EQ(show(apply(Op::Rem, {8, 8}, {0, 0})), "any");
  EXPECT_EQ(show(apply(Op::PowerOfTwo, {64, 64})), "any");
}

TEST(Range, ComparesNothingThatIsTooLargeToHold) {
  Range Huge =
      apply(Op::Mul, Range::point(UINT64_MAX), Range::point(UINT64_MAX));
  EXPECT_FALSE(Huge.isPoint());
  EXPECT_EQ(show(apply(Op::Less, Huge, Huge)), "0..1");
  EXPECT_EQ(show(apply(Op::Equal, Huge, Huge)), "0..1");
  EXPECT_EQ(show(apply(Op::Less, {0, 5}, Huge)), "1..1");
}

namespace {
class Symbolic : public testing::Test {
protected:
  Term num(Integer Value) { return T.constant(Value); }
  Term input(llvm::StringRef Name, Range Values = {1, INT32_MAX}) {
    return T.symbol(SymbolKind::Input, Name, Values);
  }
  Term index(llvm::StringRef Name, Integer Max) {
    return T.symbol(SymbolKind::Index, Name, {0, Max});
  }
  Term leaves(Term Dividend, Integer Divisor, Integer Rest) {
    return T.equal(T.rem(Dividend, num(Divisor)), num(Rest));
  }
  SolverResult solve(llvm::ArrayRef<Term> Conditions,
                     bool MayOverflow = false) {
    Query Q;
    llvm::append_range(Q.Conditions, Conditions);
    Q.MayOverflow = MayOverflow;
    return Prover.solve(Q);
  }
  SolverResult least(llvm::ArrayRef<Term> Conditions) {
    Query Q;
    llvm::append_range(Q.Conditions, Conditions);
    Q.Goal = Aim::Least;
    Q.Grown = {N, M};
    return Prover.solve(Q);
  }
  static std::string valueOf(const SolverResult &Found, Term Root) {
    return show(Found.Example.evaluate(Root));
  }

  TermContext T;
  IdealArithmetic Ideal{T};
  Solver Prover;
  Term N = input("n");
  Term M = input("m");
  Term Block = index("b", INT32_MAX);
  Term Thread = index("t", 255);
  Term Item = T.add(T.mul(Block, num(256)), Thread);
  Term IsStarted =
      T.less(Block, T.div(T.add(T.add(N, num(256)), -1), num(256)));
};
} // namespace

using Terms = Symbolic;

TEST_F(Terms, AreUniqueButSymbolsAreNot) {
  EXPECT_EQ(T.add(N, M), T.add(M, N));
  EXPECT_NE(T.sub(N, M), T.sub(M, N));
  EXPECT_NE(input("n"), N);
}

TEST_F(Terms, FoldConstantsAndWhatRangesDecide) {
  EXPECT_EQ(T.div(T.add(T.add(num(1000), num(256)), -1), num(256)), num(4));
  EXPECT_EQ(T.add(T.add(N, 255), -255), N);
  EXPECT_EQ(T.div(Thread, num(256)), num(0));
  EXPECT_EQ(T.rem(Thread, num(256)), Thread);
  EXPECT_EQ(T.make(Op::Min, {Thread, num(300)}), Thread);
  EXPECT_EQ(T.wrap(Thread, Byte), Thread);
}

TEST_F(Terms, ReadMasksAsDivisions) {
  EXPECT_EQ(T.make(Op::BitAnd, {N, num(31)}), T.rem(N, num(32)));
  EXPECT_EQ(T.make(Op::BitAnd, {N, num(-32)}),
            T.mul(T.div(N, num(32)), num(32)));
}

TEST_F(Terms, SimplifyTheWaysOutOfBranches) {
  Term A = T.less(N, M);
  Term B = T.less(Thread, M);
  EXPECT_EQ(T.either(A, T.negate(A)), T.truth(true));
  EXPECT_EQ(T.either(A, T.both(T.negate(A), B)), T.either(A, B));
  EXPECT_EQ(T.negate(T.either(A, B)), T.both(T.negate(A), T.negate(B)));
  EXPECT_EQ(T.select(A, N, M), T.make(Op::Min, {N, M}));
  EXPECT_EQ(T.select(T.negate(A), N, M), T.make(Op::Max, {N, M}));
}

TEST_F(Terms, AreOpaqueWhereUndefinedOrTooDeep) {
  EXPECT_TRUE(T.div(num(1), num(0))->isSymbol(SymbolKind::Opaque));
  Term Deep = N;
  for (unsigned Level = 0; Level <= TermContext::MaxDepth; ++Level)
    Deep = T.make(Op::BitXor, {Deep, M});
  EXPECT_TRUE(Deep->isSymbol(SymbolKind::Opaque));
  EXPECT_TRUE(mentions(Deep, N));
}

TEST_F(Terms, AreSimplifiedAgainAfterASubstitution) {
  Substitution Map = {{N, num(1000)}};
  EXPECT_EQ(T.substitute(IsStarted, Map), T.less(Block, num(4)));
}

using Printing = Symbolic;

TEST_F(Printing, UsesOnlyTheParenthesesThatCNeeds) {
  EXPECT_EQ(toString(T.div(T.add(T.add(N, num(256)), -1), num(256))),
            "(n + 255) / 256");
  EXPECT_EQ(toString(T.sub(N, T.sub(M, Thread))), "n - (m - t)");
  EXPECT_EQ(toString(T.wrap(T.add(T.mul(N, M), -1), Int)), "n * m - 1");
  EXPECT_EQ(toString(T.make(Op::Min, {N, num(8)})), "min(n, 8)");
  EXPECT_EQ(toString(T.select(T.equal(N, M), Thread, num(2))),
            "(n == m ? t : 2)");
}

TEST_F(Printing, CutsShortATermThatDoublesAtEachLevel) {
  Term Grown = N;
  for (unsigned Level = 0; Level < 40; ++Level)
    Grown = T.wrap(T.add(T.mul(Grown, Grown), Grown), Int);
  std::string Text = toString(Grown);
  EXPECT_LT(Text.size(), 200U);
  EXPECT_TRUE(llvm::StringRef(Text).ends_with("..."));
}

using Polynomials = Symbolic;

TEST_F(Polynomials, AreEqualHoweverTheyAreWritten) {
  EXPECT_TRUE(Ideal.areEqual(T.mul(T.add(N, M), T.sub(N, M)),
                             T.sub(T.mul(N, N), T.mul(M, M))));
  EXPECT_FALSE(Ideal.areEqual(T.mul(N, M), T.add(N, M)));
}

TEST_F(Polynomials, GiveCoefficientsAndExactQuotients) {
  Polynomial Offset = Ideal.expand(T.add(T.mul(Item, N), 3));
  EXPECT_EQ(toString(Offset.coefficientOf(Block).toTerm(T)), "n * 256");
  EXPECT_EQ(toString(Offset.constantPart()), "3");
  EXPECT_FALSE(Offset.dividedBy(Ideal.expand(N)));
  EXPECT_FALSE(Offset.dividedBy(Polynomial()));
  EXPECT_TRUE((Offset - Polynomial::constant(3)).dividedBy(Ideal.expand(N)) ==
              Ideal.expand(Item));
}

TEST_F(Polynomials, TakeWholeMultiplesOutOfDivisions) {
  EXPECT_EQ(toString(Ideal.normalize(T.div(Item, num(32)))), "t / 32 + b * 8");
  EXPECT_EQ(toString(Ideal.normalize(T.rem(Item, num(32)))), "t % 32");
}

TEST_F(Polynomials, LookThroughConversionsThatAreNotMeantToCut) {
  EXPECT_TRUE(Ideal.areEqual(T.wrap(Item, Int), Item));
  EXPECT_FALSE(Ideal.areEqual(T.wrap(Item, Byte), Item));
}

TEST_F(Polynomials, StaySmall) {
  Term Grown = T.add(N, M);
  for (unsigned Level = 0; Level < 60; ++Level)
    Grown = T.add(T.mul(Grown, Grown), Grown);
  EXPECT_LT(Ideal.expand(Grown).monomials().size(), 100U);
}

using Solving = Symbolic;

TEST_F(Solving, PrefersANaturalSizeAndTheLastThread) {
  SolverResult Found = solve({IsStarted, T.atMost(N, Item)});
  ASSERT_TRUE(Found.isPossible());
  EXPECT_EQ(valueOf(Found, N), "1000..1000");
  EXPECT_EQ(valueOf(Found, Item), "1023..1023");
}

TEST_F(Solving, ProvesThatWholeBlocksStayWithinTheData) {
  EXPECT_TRUE(solve({T.less(Block, T.div(N, num(256))), T.atMost(N, Item)})
                  .isImpossible());
}

TEST_F(Solving, ProvesThatAGuardedRowAndColumnStayInTheMatrix) {
  Term Row = index("y", INT32_MAX);
  Term Column = index("x", INT32_MAX);
  Term IsOutside = T.atMost(T.mul(N, M), T.add(T.mul(Row, N), Column));
  EXPECT_TRUE(
      solve({T.less(Column, N), T.less(Row, M), IsOutside}).isImpossible());
  EXPECT_TRUE(
      solve({T.less(Column, N), T.atMost(Row, M), IsOutside}).isPossible());
}

TEST_F(Solving, KeepsARemainderJustBelowItsDivisor) {
  Term Rest = T.rem(N, M);
  EXPECT_TRUE(solve(T.atMost(M, T.add(Rest, 1))).isPossible());
  EXPECT_TRUE(solve(T.atMost(M, Rest)).isImpossible());
}

TEST_F(Solving, OverflowsOnlyIfAskedTo) {
  Term IsNegative = T.less(T.wrap(T.add(N, 255), Int), num(0));
  EXPECT_TRUE(solve(IsNegative).isImpossible());
  SolverResult Found = solve(IsNegative, /*MayOverflow=*/true);
  ASSERT_TRUE(Found.isPossible());
  EXPECT_TRUE(Found.Example.evaluate(N).Min > INT32_MAX - 255);
}

TEST_F(Solving, NeverChoosesAnOpaqueValue) {
  Term Hidden = T.opaque({0, 100});
  EXPECT_EQ(solve(T.equal(N, Hidden)).Kind, SolverResult::Unknown);
  EXPECT_TRUE(solve(T.less(Hidden, N)).isPossible());
  EXPECT_TRUE(solve({T.less(Hidden, N), T.less(N, Hidden)}).isImpossible());
}

TEST_F(Solving, GivesValuesToWhatIsShown) {
  Query Q;
  Q.Conditions = {T.exceeds(N, 5)};
  Q.Shown = {M};
  EXPECT_TRUE(Prover.solve(Q).Example.valueOf(M).has_value());
}

TEST_F(Solving, FindsASmallSizeThatLeavesTheRemainders) {
  SolverResult Found = solve({leaves(N, 97, 41), leaves(N, 89, 13)});
  ASSERT_TRUE(Found.isPossible());
  EXPECT_EQ(valueOf(Found, N), "4018..4018");
}

// No likely value satisfies the first query, and the second has a solution over
// the rationals: both are left to Z3.
TEST_F(Solving, DecidesCongruences) {
  SolverResult Found =
      solve({leaves(T.add(N, 1), 97, 42), leaves(N, 8900, 13)});
  ASSERT_TRUE(Found.isPossible());
  EXPECT_EQ(valueOf(Found, T.rem(N, num(97))), "41..41");
  EXPECT_EQ(valueOf(Found, T.rem(N, num(8900))), "13..13");
  EXPECT_TRUE(solve({leaves(N, 6, 1), leaves(N, 4, 2)}).isImpossible());
}

TEST_F(Solving, KeepsTheLeastFactorsNearToEqual) {
  SolverResult Found = least(T.exceeds(T.mul(N, M), 1'000'000));
  ASSERT_TRUE(Found.isPossible());
  EXPECT_EQ(valueOf(Found, N), "1000..1000");
  EXPECT_EQ(valueOf(Found, M), "1001..1001");
}

TEST_F(Solving, LowersAnInputThatIsNotNeeded) {
  SolverResult Found = least({T.exceeds(N, 65535), T.less(M, N)});
  ASSERT_TRUE(Found.isPossible());
  EXPECT_EQ(valueOf(Found, N), "65536..65536");
  EXPECT_EQ(valueOf(Found, M), "1..1");
}

TEST_F(Solving, FindsTheLeastInputThatLeavesARemainder) {
  SolverResult Found = least({T.exceeds(N, 5000), leaves(N, 384, 0)});
  ASSERT_TRUE(Found.isPossible());
  EXPECT_EQ(valueOf(Found, N), "5376..5376");
}

TEST_F(Solving, GivesUpOnWhatIsNotLinearAfterBoundedWork) {
  Term IsRootOfTwo = T.equal(T.mul(N, N), T.mul(T.mul(M, M), num(2)));
  EXPECT_FALSE(solve(IsRootOfTwo).isPossible());
  EXPECT_GT(Prover.work(), 0U);
  EXPECT_LT(Prover.work(), 100'000U);
}

} // namespace clang::cuda_launch::sym
