//===- AxisGuard.cpp - How an access is kept from surplus threads ---------===//

#include "Faults/AxisGuard.h"
#include "Query/IndexShape.h"

namespace clang::cuda_launch {

using sym::Polynomial;

bool isTestedAgainst(const KernelView &View, unsigned Axis, const Extent &Of,
                     llvm::function_ref<bool(const Comparison &)> Also) {
  return llvm::any_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
    auto Matches = [&](NumberRef Index, NumberRef Limit) {
      return View.expand(Limit) == View.expand(Of.Items) &&
             sym::mentions(Index->Value, View.File.device().blockIndex(Axis));
    };
    return (Matches(C.Left, C.Right) || Matches(C.Right, C.Left)) &&
           (!Also || Also(C));
  });
}

/// An axis that is not launched does not count.
static bool mentionsOtherAxis(const KernelView &View, const Polynomial &Index,
                              unsigned Axis) {
  return llvm::any_of(Axes, [&](unsigned Other) {
    return Other != Axis &&
           !(View.L.Grid[Other]->Value->is(1) &&
             View.L.Block[Other]->Value->is(1)) &&
           mentions(Index, View.File.device().blockIndex(Other));
  });
}

/// Whether \p Index takes multiples of its own quotient away, which is how a
/// remainder is written in "i - i / w * w".
static bool isRemainder(const Polynomial &Index, Term Block) {
  return llvm::any_of(Index.monomials(), [&](const sym::Monomial &M) {
    return M.Coefficient < 0 && llvm::any_of(
                                    M.Factors,
                                    [&](Term Factor) {
                                      return Factor->op() == sym::Op::Div &&
                                             sym::mentions(Factor, Block);
                                    });
  });
}

/// Whether each thread makes \p A at one place only.
static bool isMadeOnce(const KernelView &View, const Access &A) {
  return !A.Address.Offset->Value->has(sym::SymbolKind::Iteration) &&
         llvm::none_of(View.accesses(), [&](const Access *Other) {
           return Other->Address.Target == A.Address.Target &&
                  View.offsetOf(*Other) != View.offsetOf(A);
         });
}

/// As "i / columns <= rows" does, under a grid for rows * columns items.
static bool admitsOneMoreRow(const KernelView &View, const Guard &G,
                             unsigned Axis, const Extent &Of) {
  NumberRef Rows = G.limit();
  if (!Rows || G.Condition->op() != sym::Op::Not ||
      (G.Bound - View.expand(Rows)).value() != 1)
    return false;
  NumberRef Row =
      (Rows == G.Source->Left ? G.Source->Right : G.Source->Left)->origin();
  return Row->is(sym::Op::Div) && G.Index == View.expand(Row) &&
         View.expand(Row->Operands[0])
                 .coefficientOf(View.File.device().blockIndex(Axis)) ==
             View.expand(Of.PerBlock) &&
         View.expand(Rows) * View.expand(Row->Operands[1]) ==
             View.expand(Of.Items);
}

/// Whether the lower bound \p G is "i >= n". A Guard has that as "-i < 1 - n".
static bool selectsSurplusThreads(const Guard &G, const Polynomial &Items) {
  Polynomial FirstAdmitted = Polynomial::constant(1) - G.Bound;
  return FirstAdmitted == Items;
}

/// Whether \p Limit, which is not the number of items on \p Axis, was written
/// in its place by mistake. The same threads may well serve a second array that
/// has an extent of its own.
static bool isMistakenExtent(const KernelView &View, const Access &A,
                             const Guard &G, const Polynomial &Limit,
                             unsigned Axis, const Extent &Of) {
  // "i < n * sizeof(float)" or "i < rows * n", in a kernel that also tests
  // "i < n". Threads that take one element each cannot serve that many.
  if (isTestedAgainst(View, Axis, Of))
    return Limit.dividedBy(View.expand(Of.Items)) &&
           (View.isTiedToLaunch(G.Condition) || isMadeOnce(View, A));
  // "x < height", in a kernel that never tests "x < width".
  return llvm::any_of(Axes, [&](unsigned Other) {
    if (const std::optional<Extent> &Along = View.Extents[Other])
      return View.expand(Along->Items) == Limit;
    // A block for each row, and the rows are as long as the items.
    return !Limit.value() && View.expand(View.L.Grid[Other]) == Limit &&
           rowLength(View, A, Axis) == View.expand(Of.Items);
  });
}

/// For a test "i < bound" of the thread's own item. Unless \p IsSufficient, a
/// thread that fails it may still get in by another test.
static AxisGuard::Kind classifyUpperBound(const KernelView &View,
                                          const Access &A, const Guard &G,
                                          unsigned Axis, const Extent &Of,
                                          bool IsSufficient) {
  Polynomial Items = View.expand(Of.Items);
  NumberRef Limit = G.limit();
  bool NamesItems = Limit && View.expand(Limit) == Items;
  if (Limit && !NamesItems &&
      isMistakenExtent(View, A, G, View.expand(Limit), Axis, Of))
    return AxisGuard::WrongExtent;

  // How many threads beyond the items pass the test.
  std::optional<Integer> Admitted = (G.Bound - Items).value();
  if (Admitted && *Admitted <= 0)
    return IsSufficient ? AxisGuard::Present : AxisGuard::Alternative;
  // "i <= n" is kept as "!(n < i)", which tells it from a deliberate "i - 1 <
  // n".
  if (Admitted == 1 && NamesItems && G.Condition->op() == sym::Op::Not)
    return AxisGuard::OffByOne;
  return AxisGuard::Unclear;
}

/// What one test does about the surplus threads of \p Axis. Missing stands for
/// a test that neither helps nor casts doubt.
static AxisGuard::Kind classify(const KernelView &View, const Access &A,
                                const Guard &G, unsigned Axis, const Extent &Of,
                                bool IsSufficient) {
  Polynomial Items = View.expand(Of.Items);
  Polynomial PerBlock = View.expand(Of.PerBlock);
  // How far the tested value moves from one block to the next.
  Term Block = View.File.device().blockIndex(Axis);
  Polynomial Step = G.Index.coefficientOf(Block);
  // If not, callers may choose the test's inputs so that it guards after all.
  bool IsTied = View.isTiedToLaunch(G.Condition);

  if (admitsOneMoreRow(View, G, Axis, Of))
    return AxisGuard::OffByOne;
  // "i % 32 < 16": the position is tested only inside another operation.
  if (Step.isZero() || isRemainder(G.Index, Block))
    return IsTied ? AxisGuard::Missing : AxisGuard::Unclear;
  // "y * w + x < w * h".
  if (mentionsOtherAxis(View, G.Index, Axis))
    return IsTied ? AxisGuard::Flattened : AxisGuard::Unclear;
  // "i > 0" keeps no surplus thread out, but a branch for "i >= n" shows that
  // they are meant to run.
  if ((Step + PerBlock).isZero())
    return IsTied && !selectsSurplusThreads(G, Items) ? AxisGuard::Missing
                                                      : AxisGuard::Unclear;
  // "2 * i < m" counts in other units than the grid.
  if (Step != PerBlock)
    return AxisGuard::Unclear;
  return classifyUpperBound(View, A, G, Axis, Of, IsSufficient);
}

/// A run in which a thread beyond the items of \p G makes the access.
static ScenarioResult findSurplus(const KernelView &View, const Access &A,
                                  const AxisGuard &G) {
  sym::TermContext &Terms = View.File.terms();
  // A vector's last element must exist as well as its first.
  Integer Width = 1;
  if (G.Position.Stride && G.Position.Stride->value().value_or(0) > 0)
    Width = std::max<Integer>(A.Bytes / *G.Position.Stride->value(), 1);
  if (G.State == AxisGuard::Present && Width == 1)
    return ScenarioResult::impossible();
  if (G.State == AxisGuard::Unclear)
    return {};
  Term Index = G.Position.Index.toTerm(Terms);
  Scenario Question = View.reaching(A);
  // A vector that is partly inside counts only if n is expected not to divide;
  // "(n + 1023) / 1024" blocks are no sign of that.
  Question.unknownUnless(
      Terms.either(Terms.atMost(G.Items->Value, Index),
                   Question.evidenceForRemainder(G.Items->Value)));
  return Question.where(Terms.less(G.Items->Value, Terms.add(Index, Width)))
      .solve();
}

static AxisGuard guardOn(const KernelView &View, const Access &A, unsigned Axis,
                         const Extent &Of, const Coordinate &Position) {
  // Among several tests, the kind that comes first here decides.
  static constexpr AxisGuard::Kind ByWeight[] = {
      AxisGuard::Present,     AxisGuard::Unclear,     AxisGuard::OffByOne,
      AxisGuard::WrongExtent, AxisGuard::Alternative, AxisGuard::Flattened,
      AxisGuard::Missing};
  AxisGuard Result;
  Result.Axis = Axis;
  Result.Items = Of.Items;
  Result.Position = Position;
  SmallVector<Term, 16> Conjuncts = conditionsOf(A.Reached);
  for (const Guard &G : View.guardsOf(A, /*InAlternatives=*/true)) {
    if (!mentions(G.Index, View.File.device().blockIndex(Axis)))
      continue;
    bool IsSufficient = llvm::is_contained(Conjuncts, G.Condition);
    AxisGuard::Kind State = classify(View, A, G, Axis, Of, IsSufficient);
    if (llvm::find(ByWeight, State) < llvm::find(ByWeight, Result.State)) {
      Result.State = State;
      Result.Test = G.Source;
    }
  }
  Result.Surplus = findSurplus(View, A, Result);
  return Result;
}

SmallVector<AxisGuard, 2> findAxisGuards(const KernelView &View,
                                         const Access &A) {
  SmallVector<AxisGuard, 2> Guards;
  for (unsigned Axis : Axes) {
    const std::optional<Extent> &Of = View.Extents[Axis];
    if (!Of || !Of->RoundsUp)
      continue;
    if (std::optional<Coordinate> Position = View.coordinateIn(A, Axis, *Of))
      Guards.push_back(guardOn(View, A, Axis, *Of, *Position));
  }
  return Guards;
}

std::optional<AxisGuard> findGuardByAllocation(const KernelView &View,
                                               const Access &A) {
  sym::TermContext &Terms = View.File.terms();
  Polynomial Stride = Polynomial::constant(A.Bytes);
  std::optional<Polynomial> Index = View.offsetOf(A).dividedBy(Stride);
  std::optional<Polynomial> Items =
      View.expand(A.Address.Target->Size).dividedBy(Stride);
  if (!Index || !Items || Index->constantPart() != 0 ||
      !mentions(*Index, View.File.device().threadIndex(0)))
    return std::nullopt;
  Extent Of;
  Of.Items = View.File.numbers().leaf(Items->toTerm(Terms));
  Of.PerBlock = View.L.Block[0];
  Of.RoundsUp = true;
  if (View.Extents[0] && View.Extents[0]->RoundsUp)
    return std::nullopt;
  return guardOn(View, A, /*Axis=*/0, Of, Coordinate{*Index, Stride});
}

std::optional<AxisGuard> findGuardPastRow(const KernelView &View,
                                          const Access &A) {
  sym::TermContext &Terms = View.File.terms();
  Polynomial Offset = View.offsetOf(A);
  Polynomial Stride = Polynomial::constant(A.Bytes);
  if (!A.writes() || View.Extents[0] ||
      Offset.coefficientOf(View.File.device().threadIndex(0)) != Stride)
    return std::nullopt;
  for (const Guard &G : View.guardsOf(A, /*InAlternatives=*/false)) {
    NumberRef Width = G.limit();
    Polynomial Column = positionInGrid(View, 0);
    if (!Width || G.Index != Column ||
        (G.Bound - View.expand(Width)).value() != 1 ||
        Offset.constantPart() != 0 ||
        Offset.coefficientOf(View.File.device().threadIndex(1)) !=
            View.expand(Width) * Stride)
      continue;
    AxisGuard Found;
    Found.State = AxisGuard::OffByOne;
    Found.Items = Width;
    Found.Position = {Column, Stride};
    Found.Test = G.Source;
    Found.Surplus = findSurplus(View, A, Found);
    // Under "x >= 1 && x <= width" the columns count from 1, and that is right.
    if (Found.Surplus.happens() &&
        View.reaching(A)
            .where(Terms.isZero(Column.toTerm(Terms)))
            .solve()
            .happens())
      return Found;
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
