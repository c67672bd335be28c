//===- Bounds.cpp - Threads beyond the data -------------------------------===//

#include "Faults/Bounds.h"
#include "Query/IndexShape.h"
#include "Query/LeastGrid.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Polynomial;

/// One is reported; the rest only tell a fix what it has to cover.
static constexpr size_t MaxFaults = 64;

const AxisGuard *BoundsFault::culprit() const {
  const auto *Found = llvm::find_if(
      Guards, [](const AxisGuard &G) { return G.Surplus.happens(); });
  return Found == Guards.end() ? nullptr : Found;
}

static BoundsFault::Kind sideOf(const Access &A,
                                const ScenarioResult &Overrun) {
  return Overrun.Example.evaluate(A.Address.Offset->Value).Min < 0
             ? BoundsFault::BeforeAllocation
             : BoundsFault::PastAllocation;
}

namespace {

class BoundsChecker {
public:
  explicit BoundsChecker(const KernelView &View)
      : View(View), File(View.File), Terms(File.terms()) {}

  BoundsReport run();
  /// How \p A is guarded on each axis that is rounded up.
  SmallVector<AxisGuard, 2> guardsOf(const Access &A) const;

private:
  bool mentionsOtherAxis(const Polynomial &Index, unsigned Axis) const;
  bool isTestedAgainst(unsigned Axis, const Extent &Of,
                       llvm::function_ref<bool(const Comparison &)> Also) const;
  bool admitsOneMoreRow(const Guard &G, unsigned Axis, const Extent &Of) const;
  AxisGuard::Kind classify(const Guard &G, unsigned Axis, const Extent &Of,
                           bool IsSufficient) const;
  AxisGuard guardOn(const Access &A, unsigned Axis, const Extent &Of,
                    const Coordinate &Position) const;
  bool mayStrideByGrid(unsigned Axis) const;
  bool isPerThreadBuffer(const Access &A, const AxisGuard &G) const;
  ScenarioResult findSurplus(const Access &A, const AxisGuard &G) const;
  std::optional<AxisGuard> guardFromAllocation(const Access &A) const;
  bool runsIntoNextRow(const Access &A, const AxisGuard &G) const;
  std::optional<AxisGuard> findGuardPastRow(const Access &A) const;
  bool isPaddedByCallers(const Access &A) const;
  std::optional<BoundsFault> check(const Access &A, bool &IsProved) const;

  const KernelView &View;
  FileAnalysis &File;
  sym::TermContext &Terms;
};

} // namespace

bool BoundsChecker::mentionsOtherAxis(const Polynomial &Index,
                                      unsigned Axis) const {
  return llvm::any_of(Axes, [&](unsigned Other) {
    return Other != Axis && mentions(Index, File.device().blockIndex(Other));
  });
}

/// Whether the kernel compares its position on \p Axis with the right extent
/// anywhere, in a comparison for which \p Also holds.
bool BoundsChecker::isTestedAgainst(
    unsigned Axis, const Extent &Of,
    llvm::function_ref<bool(const Comparison &)> Also) const {
  return llvm::any_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
    auto Matches = [&](NumberRef Index, NumberRef Limit) {
      return View.expand(Limit) == View.expand(Of.Items) &&
             sym::mentions(Index->Value, File.device().blockIndex(Axis));
    };
    return (Matches(C.Left, C.Right) || Matches(C.Right, C.Left)) && Also(C);
  });
}

/// As "i / columns <= rows" does, under a grid for rows * columns items.
bool BoundsChecker::admitsOneMoreRow(const Guard &G, unsigned Axis,
                                     const Extent &Of) const {
  NumberRef Rows = G.limit();
  if (!Rows || G.Condition->op() != sym::Op::Not ||
      (G.Bound - View.expand(Rows)).value() != 1)
    return false;
  NumberRef Row =
      (Rows == G.Source->Left ? G.Source->Right : G.Source->Left)->origin();
  return Row->is(sym::Op::Div) && G.Index == View.expand(Row) &&
         View.expand(Row->Operands[0])
                 .coefficientOf(File.device().blockIndex(Axis)) ==
             View.expand(Of.PerBlock) &&
         View.expand(Rows) * View.expand(Row->Operands[1]) ==
             View.expand(Of.Items);
}

/// Missing stands for a test that neither helps nor casts doubt.
AxisGuard::Kind BoundsChecker::classify(const Guard &G, unsigned Axis,
                                        const Extent &Of,
                                        bool IsSufficient) const {
  Polynomial Items = View.expand(Of.Items);
  Polynomial PerBlock = View.expand(Of.PerBlock);
  Polynomial Step = G.Index.coefficientOf(File.device().blockIndex(Axis));
  bool IsTied = View.isTiedToLaunch(G.Condition);
  if (admitsOneMoreRow(G, Axis, Of))
    return AxisGuard::OffByOne;
  if (mentionsOtherAxis(G.Index, Axis) || Step.isZero()) {
    if (!IsTied)
      return AxisGuard::Unclear;
    return Step.isZero() ? AxisGuard::Missing : AxisGuard::Flattened;
  }

  // A branch for the surplus threads shows that they are meant to run.
  if ((Step + PerBlock).isZero())
    return IsTied && (G.Bound + Items).value() != 1 ? AxisGuard::Missing
                                                    : AxisGuard::Unclear;
  if (Step != PerBlock)
    return AxisGuard::Unclear;

  NumberRef Limit = G.limit();
  if (Limit && View.expand(Limit) != Items) {
    bool IsOtherExtent = llvm::any_of(View.Extents, [&](const auto &Other) {
      return Other && View.expand(Other->Items) == View.expand(Limit);
    });
    bool IsTestedRight = isTestedAgainst(Axis, Of, [](auto &) { return true; });
    // The same threads may well serve a second array with its own extent.
    if (IsTestedRight ? View.expand(Limit).dividedBy(Items) && IsTied
                      : IsOtherExtent)
      return AxisGuard::WrongExtent;
  }
  std::optional<Integer> Slack = (G.Bound - Items).value();
  if (Slack && *Slack <= 0)
    return IsSufficient ? AxisGuard::Present : AxisGuard::Alternative;
  return Slack == 1 && Limit && View.expand(Limit) == Items &&
                 G.Condition->op() == sym::Op::Not
             ? AxisGuard::OffByOne
             : AxisGuard::Unclear;
}

AxisGuard BoundsChecker::guardOn(const Access &A, unsigned Axis,
                                 const Extent &Of,
                                 const Coordinate &Position) const {
  // The first of these that any test is decides.
  static constexpr AxisGuard::Kind ByWeight[] = {
      AxisGuard::Present,     AxisGuard::Unclear,     AxisGuard::OffByOne,
      AxisGuard::WrongExtent, AxisGuard::Alternative, AxisGuard::Flattened,
      AxisGuard::Missing};
  AxisGuard Result{AxisGuard::Missing, Axis, Of.Items, Position, nullptr, {}};
  SmallVector<Term, 16> Conjuncts = conditionsOf(A.Reached);
  for (const Guard &G : View.guardsOf(A, /*InAlternatives=*/true)) {
    if (!mentions(G.Index, File.device().blockIndex(Axis)))
      continue;
    AxisGuard::Kind State =
        classify(G, Axis, Of, llvm::is_contained(Conjuncts, G.Condition));
    if (llvm::find(ByWeight, State) < llvm::find(ByWeight, Result.State)) {
      Result.State = State;
      Result.Test = G.Source;
    }
  }
  return Result;
}

/// A grid that is folded into rows needs its size for the index, and then only
/// a loop's own step tells.
bool BoundsChecker::mayStrideByGrid(unsigned Axis) const {
  return View.L.HasLinearGrid ? hasLoopStepping(View.Kernel, Builtin::GridDim)
                              : View.Kernel.reads(Builtin::GridDim, Axis) &&
                                    !View.Kernel.all<LoopIncrement>().empty();
}

/// Whether an unguarded buffer may have an element for each thread rather than
/// for each item, as partial results and random states do.
bool BoundsChecker::isPerThreadBuffer(const Access &A,
                                      const AxisGuard &G) const {
  if (G.State != AxisGuard::Missing)
    return false;
  if (nameOf(
          A.Source->getType()->getPointeeOrArrayElementType()->getAsTagDecl())
          .starts_with("curandState"))
    return true;
  if (mayStrideByGrid(G.Axis))
    return true;

  // If the kernel tests one variable and indexes by another, it means to.
  const Extent &Of = *View.Extents[G.Axis];
  auto SharesVariable = [&](const Comparison &C) {
    return findStep(A.Address.Offset, [&](NumberRef N) {
      return N->Kind == Number::Step::Variable &&
             mentions(View.expand(N), File.device().blockIndex(G.Axis)) &&
             View.expand(N).monomials().size() > 1 &&
             (derivesFrom(C.Left, N) || derivesFrom(C.Right, N));
    });
  };
  // So does "out[i] = i < n ? in[i] : 0", which fills the padding.
  auto ChoosesValue = [&](const Comparison &C) {
    return containsStmt(View.Kernel.Root->getBody(), [&](const Stmt *S) {
      const auto *Store = dyn_cast<BinaryOperator>(S);
      const auto *Choice = Store && Store->getOpcode() == BO_Assign &&
                                   Store->getLHS() == A.Source
                               ? dyn_cast<ConditionalOperator>(
                                     Store->getRHS()->IgnoreParenImpCasts())
                               : nullptr;
      return Choice && Choice->getCond()->IgnoreParenImpCasts() == C.Source;
    });
  };
  return isTestedAgainst(G.Axis, Of, [](auto &) { return true; }) &&
         (!isTestedAgainst(G.Axis, Of, SharesVariable) ||
          isTestedAgainst(G.Axis, Of, ChoosesValue));
}

ScenarioResult BoundsChecker::findSurplus(const Access &A,
                                          const AxisGuard &G) const {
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
  // Rounding up to blocks is no sign that the last vector may be incomplete.
  Question.unknownUnless(
      Terms.either(Terms.atMost(G.Items->Value, Index),
                   Question.evidenceForRemainder(G.Items->Value)));
  return Question.where(Terms.less(G.Items->Value, Terms.add(Index, Width)))
      .solve();
}

SmallVector<AxisGuard, 2> BoundsChecker::guardsOf(const Access &A) const {
  SmallVector<AxisGuard, 2> Guards;
  for (unsigned Axis : Axes) {
    const std::optional<Extent> &Of = View.Extents[Axis];
    if (!Of || !Of->RoundsUp)
      continue;
    if (std::optional<Coordinate> Position = View.coordinateIn(A, Axis, *Of)) {
      Guards.push_back(guardOn(A, Axis, *Of, *Position));
      Guards.back().Surplus = findSurplus(A, Guards.back());
    }
  }
  return Guards;
}

/// For a grid that was not computed: the allocation tells how many items there
/// are, if the access simply walks along it.
std::optional<AxisGuard>
BoundsChecker::guardFromAllocation(const Access &A) const {
  Polynomial Stride = Polynomial::constant(A.Bytes);
  std::optional<Polynomial> Index = View.offsetOf(A).dividedBy(Stride);
  std::optional<Polynomial> Items =
      View.expand(A.Address.Target->Size).dividedBy(Stride);
  if (!Index || !Items || Index->constantPart() != 0 ||
      !mentions(*Index, File.device().threadIndex(0)))
    return std::nullopt;
  Extent Of{File.numbers().leaf(Items->toTerm(Terms)), View.L.Block[0], true};
  if (View.Extents[0] && View.Extents[0]->RoundsUp)
    return std::nullopt;
  AxisGuard G = guardOn(A, 0, Of, {*Index, Stride});
  G.Surplus = findSurplus(A, G);
  return G;
}

/// Whether a surplus thread lands on the next row, and it matters that it does:
/// a thread that only repeats a copy there does no harm.
bool BoundsChecker::runsIntoNextRow(const Access &A, const AxisGuard &G) const {
  if (!G.Position.Stride)
    return false;
  Polynomial Offset = View.offsetOf(A);
  Polynomial Row = *G.Position.Stride * View.expand(G.Items);
  Term Outer = nullptr;
  for (unsigned Axis : Axes)
    for (Term Index :
         {File.device().threadIndex(Axis), File.device().blockIndex(Axis)})
      if (Axis != G.Axis && Offset.coefficientOf(Index) == Row)
        Outer = Index;
  if (!Outer)
    return false;

  Term Inner = File.device().blockIndex(G.Axis);
  auto TellsRowsApart = [&](Term T) {
    Polynomial P = View.expand(T);
    return P.coefficientOf(Inner) * Row !=
           P.coefficientOf(Outer) * Offset.coefficientOf(Inner);
  };
  return llvm::any_of(View.accesses(),
                      [&](const Access *B) {
                        return View.accumulates(*B) ||
                               TellsRowsApart(B->Address.Offset->Value);
                      }) ||
         llvm::any_of(View.Kernel.all<Use>(),
                      [&](const Use &U) { return TellsRowsApart(U.Used); });
}

/// A guard "x <= width" on an index "y * width + x" is wrong whatever the grid
/// was computed from.
std::optional<AxisGuard>
BoundsChecker::findGuardPastRow(const Access &A) const {
  Polynomial Offset = View.offsetOf(A);
  Polynomial Stride = Polynomial::constant(A.Bytes);
  if (!A.writes() || View.Extents[0] ||
      Offset.coefficientOf(File.device().threadIndex(0)) != Stride)
    return std::nullopt;
  for (const Guard &G : View.guardsOf(A, /*InAlternatives=*/false)) {
    NumberRef Width = G.limit();
    Polynomial Column = Polynomial::factor(File.device().blockIndex(0)) *
                            View.expand(View.L.Block[0]) +
                        Polynomial::factor(File.device().threadIndex(0));
    if (!Width || G.Index != Column ||
        (G.Bound - View.expand(Width)).value() != 1 ||
        Offset.constantPart() != 0 ||
        Offset.coefficientOf(File.device().threadIndex(1)) !=
            View.expand(Width) * Stride)
      continue;
    AxisGuard Found{AxisGuard::OffByOne, 0,        Width,
                    {Column, Stride},    G.Source, {}};
    Found.Surplus = findSurplus(A, Found);
    // Rows that count from 1 have no use for their first element.
    if (Found.Surplus.happens() &&
        View.reaching(A)
            .where(Terms.isZero(Column.toTerm(Terms)))
            .solve()
            .happens())
      return Found;
  }
  return std::nullopt;
}

/// Whether a caller in the file shows that the buffer has room for the surplus,
/// or rounds the items up so that there is none.
bool BoundsChecker::isPaddedByCallers(const Access &A) const {
  for (const Launch *Deeper : File.launches().throughCallers(View.L)) {
    Launch Judged = withLeastGrid(File.symbols(), *Deeper).value_or(*Deeper);
    KernelView Caller(File, Judged);
    for (const Access *Same : Caller.accesses()) {
      if (Same->Source != A.Source)
        continue;
      for (const AxisGuard &G : BoundsChecker(Caller).guardsOf(*Same)) {
        bool IsRoundedUp =
            G.State == AxisGuard::Missing && G.Surplus.isImpossible() &&
            G.Items->origin()->is(sym::Op::Mul) &&
            llvm::any_of(G.Items->origin()->Operands, [&](NumberRef N) {
              std::optional<Extent> Of = extentOf(File.symbols(), N);
              return Of && Of->RoundsUp;
            });
        if (IsRoundedUp ||
            (G.Surplus.happens() && isAllocationInSight(Caller, *Same) &&
             !findOverrun(Caller, *Same).happens()))
          return true;
      }
    }
  }
  return false;
}

std::optional<BoundsFault> BoundsChecker::check(const Access &A,
                                                bool &IsProved) const {
  BoundsFault Fault{BoundsFault::PastItems, &A, {}, guardsOf(A)};
  bool IsInSight = isAllocationInSight(View, A);
  if (IsInSight) {
    ScenarioResult Overrun = findOverrun(View, A);
    IsProved = Overrun.isImpossible();
    if (Overrun.happens()) {
      Fault.Example = Overrun.Example;
      Fault.What = sideOf(A, Overrun);
      if (Fault.Guards.empty())
        if (std::optional<AxisGuard> G = guardFromAllocation(A))
          Fault.Guards.push_back(*G);
      return Fault;
    }
  }

  if (std::optional<AxisGuard> G = findGuardPastRow(A))
    return BoundsFault{BoundsFault::IntoNextRow, &A, G->Surplus.Example, {*G}};

  for (const AxisGuard &G : Fault.Guards) {
    if (!G.Surplus.happens())
      continue;
    Fault.Example = G.Surplus.Example;
    if (IsInSight || G.State == AxisGuard::Flattened) {
      Fault.What = BoundsFault::IntoNextRow;
      if (runsIntoNextRow(A, G))
        return Fault;
    } else if (!(G.State == AxisGuard::OffByOne &&
                 View.Extents[G.Axis]->HasRoomForOneMore) &&
               !isPerThreadBuffer(A, G) && !isPaddedByCallers(A)) {
      Fault.What = BoundsFault::PastItems;
      return Fault;
    }
  }
  return std::nullopt;
}

BoundsReport BoundsChecker::run() {
  BoundsReport Report;
  Report.Doubt = View.Kernel.doubtOnAccesses();
  auto Doubt = [&](const Access &A) {
    if (!Report.Doubt.empty())
      return;
    Report.Doubt = "'" + spell(File.ast(), A.Source) + "' ";
    Report.Doubt += A.Address.Offset->Value->has(sym::SymbolKind::Opaque)
                        ? "has an index that is not known"
                    : A.Address.Target->Size
                        ? "could not be shown to stay in its allocation"
                        : "is in an allocation that is out of sight";
  };

  for (const Access *A : View.accesses()) {
    if (A->Address.Target->isShared())
      continue;
    bool IsProved = false;
    if (std::optional<BoundsFault> Fault = check(*A, IsProved))
      Report.Faults.push_back(std::move(*Fault));
    else if (!IsProved)
      Doubt(*A);
    if (Report.Faults.size() == MaxFaults) {
      Report.Doubt = "there are too many faults";
      return Report;
    }
  }

  for (const LocalAccess &A : View.Kernel.all<LocalAccess>()) {
    if (!Report.Faults.empty())
      break;
    ScenarioResult Overrun = findOverrun(View, A);
    if (Overrun.happens())
      Report.Faults.push_back({sideOf(A, Overrun), &A, Overrun.Example, {}});
    else if (!Overrun.isImpossible())
      Doubt(A);
  }
  return Report;
}

BoundsReport checkBounds(const KernelView &View) {
  return BoundsChecker(View).run();
}

} // namespace clang::cuda_launch
