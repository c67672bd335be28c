//===- Bounds.cpp - Accesses beyond the data ------------------------------===//

#include "Faults/Bounds.h"
#include "Assumptions/Assumptions.h"
#include "Faults/FaultSearch.h"
#include "Faults/Overrun.h"
#include "Query/IndexShape.h"
#include "Query/LaunchCases.h"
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

/// Whether a loop moves \p A on by the whole grid, as k does in "i + k *
/// threads".
static bool stepsByGrid(const KernelView &View, const Access &A,
                        unsigned Axis) {
  Polynomial Threads =
      View.expand(View.L.Grid[Axis]) * View.expand(View.L.Block[Axis]);
  return llvm::any_of(
      sym::symbolsOf(A.Address.Offset->Value, sym::SymbolKind::Iteration),
      [&](Term Trip) {
        Polynomial Step = View.offsetOf(A).coefficientOf(Trip);
        return !Step.isZero() && Step.dividedBy(Threads);
      });
}

/// Whether a loop may share the work out among the grid's threads. If the index
/// of \p A is one such as "blockIdx.y * gridDim.x + blockIdx.x", the kernel
/// reads gridDim anyway, and only the loops' steps tell.
static bool mayStrideByGrid(const KernelView &View, const Access &A,
                            unsigned Axis) {
  auto IsGridSize = [](NumberRef N) { return isBuiltin(N, Builtin::GridDim); };
  if (!findStep(A.Address.Offset, IsGridSize))
    return View.Kernel.reads(Builtin::GridDim, Axis) &&
           !View.Kernel.all<LoopIncrement>().empty();
  return hasLoopStepping(View.Kernel, Builtin::GridDim) ||
         llvm::any_of(View.accesses(), [&](const Access *Other) {
           return stepsByGrid(View, *Other, Axis);
         });
}

/// Whether \p C tests the variable that \p A is indexed by. A kernel that tests
/// "i < n" and writes "sums[tid]" means to, even if the two are equal.
static bool testsIndexOf(const KernelView &View, const Comparison &C,
                         const Access &A, unsigned Axis) {
  return findStep(A.Address.Offset, [&](NumberRef N) {
    return N->Kind == Number::Step::Variable &&
           mentions(View.expand(N), View.File.device().blockIndex(Axis)) &&
           View.expand(N).monomials().size() > 1 &&
           (derivesFrom(C.Left, N) || derivesFrom(C.Right, N));
  });
}

/// Whether \p C and \p A are the test and the store in "out[i] = i < n ? in[i]
/// : 0".
static bool fillsPadding(const KernelView &View, const Comparison &C,
                         const Access &A) {
  return containsStmt(View.Kernel.Root->getBody(), [&](const Stmt *S) {
    const auto *Store = dyn_cast<BinaryOperator>(S);
    if (!Store || Store->getOpcode() != BO_Assign ||
        Store->getLHS() != A.Source)
      return false;
    const auto *Choice =
        dyn_cast<ConditionalOperator>(Store->getRHS()->IgnoreParenImpCasts());
    return Choice && Choice->getCond()->IgnoreParenImpCasts() == C.Source;
  });
}

/// Whether an unguarded buffer may have an element for each thread rather than
/// for each item, as partial results and random states do.
static bool isPerThreadBuffer(const KernelView &View, const Access &A,
                              const AxisGuard &G) {
  if (G.State != AxisGuard::Missing)
    return false;
  const Type *Element = A.Source->getType()->getPointeeOrArrayElementType();
  if (isApi(Element->getAsTagDecl(), Api::RandomStateType) ||
      mayStrideByGrid(View, A, G.Axis))
    return true;

  const Extent &Of = *View.Extents[G.Axis];
  auto TestsIndex = [&](const Comparison &C) {
    return testsIndexOf(View, C, A, G.Axis);
  };
  auto FillsPadding = [&](const Comparison &C) {
    return fillsPadding(View, C, A);
  };
  return isTestedAgainst(View, G.Axis, Of) &&
         (!isTestedAgainst(View, G.Axis, Of, TestsIndex) ||
          isTestedAgainst(View, G.Axis, Of, FillsPadding));
}

/// Whether "i <= n" may be meant, under a grid of "n / 256 + 1".
static bool mayHaveOneMoreItem(const KernelView &View, const AxisGuard &G) {
  return G.State == AxisGuard::OffByOne &&
         View.Extents[G.Axis]->HasRoomForOneMore;
}

/// Whether \p Items is padded as "(n + 255) / 256 * 256" is.
static bool isRoundedUp(FileAnalysis &File, NumberRef Items) {
  return Items->origin()->is(sym::Op::Mul) &&
         llvm::any_of(Items->origin()->Operands, [&](NumberRef N) {
           std::optional<Extent> Of = extentOf(File.symbols(), N);
           return Of && Of->RoundsUp;
         });
}

/// Whether the buffer that \p Source accesses has room for the surplus, or the
/// items are rounded up so that there is none.
static bool isPadded(const KernelView &View, const Expr *Source) {
  for (const Access *A : View.accesses()) {
    if (A->Source != Source)
      continue;
    for (const AxisGuard &G : findAxisGuards(View, *A)) {
      if (G.State == AxisGuard::Missing && G.Surplus.isImpossible() &&
          isRoundedUp(View.File, G.Items))
        return true;
      if (G.Surplus.happens() && isAllocationInSight(View, *A) &&
          !findOverrun(View, *A).happens())
        return true;
    }
  }
  return false;
}

static bool isPaddedByCallers(const KernelView &View, const Access &A) {
  FileAnalysis &File = View.File;
  auto Pads = [&](const Launch &L) {
    return isPadded(KernelView(File, L), A.Source);
  };
  return llvm::any_of(
      File.launches().throughCallers(View.L), [&](const Launch *Deeper) {
        return Pads(*Deeper) ||
               llvm::any_of(casesOf(File.symbols(), *Deeper),
                            [&](const auto &Case) { return Pads(Case->L); });
      });
}

/// Whether a surplus thread lands on the next row, and it matters that it does:
/// a thread that only repeats a copy there does no harm.
static bool runsIntoNextRow(const KernelView &View, const Access &A,
                            const AxisGuard &G) {
  if (!G.Position.Stride)
    return false;
  Polynomial Offset = View.offsetOf(A);
  Polynomial Row = *G.Position.Stride * View.expand(G.Items);
  // The index that moves the access on by a whole row, as y does in "y * w +
  // x".
  Term Outer = nullptr;
  for (unsigned Axis : Axes)
    for (Term Index : {View.File.device().threadIndex(Axis),
                       View.File.device().blockIndex(Axis)})
      if (Axis != G.Axis && Offset.coefficientOf(Index) == Row)
        Outer = Index;
  if (!Outer)
    return false;

  Term Inner = View.File.device().blockIndex(G.Axis);
  // "y * w + x" is the same for (w, y) as for (0, y + 1); "y * 2 + x" is not.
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

/// The fault of a surplus thread that is not shown to leave the allocation.
static std::optional<BoundsFault::Kind> judgeSurplus(const KernelView &View,
                                                     const Access &A,
                                                     const AxisGuard &G,
                                                     bool IsInSight) {
  if (IsInSight || G.State == AxisGuard::Flattened) {
    if (runsIntoNextRow(View, A, G))
      return BoundsFault::IntoNextRow;
    return std::nullopt;
  }
  if (mayHaveOneMoreItem(View, G) || isPerThreadBuffer(View, A, G) ||
      mayBeLargeEnough(View, A) || isPaddedByCallers(View, A))
    return std::nullopt;
  return BoundsFault::PastItems;
}

static FaultSearch<BoundsFault> checkAccess(const KernelView &View,
                                            const Access &A) {
  SmallVector<AxisGuard, 2> Guards = findAxisGuards(View, A);
  bool IsInSight = isAllocationInSight(View, A);
  ScenarioResult Overrun = IsInSight ? findOverrun(View, A) : ScenarioResult();
  if (Overrun.happens()) {
    if (Guards.empty())
      if (std::optional<AxisGuard> G = findGuardByAllocation(View, A))
        Guards.push_back(*G);
    return BoundsFault(sideOf(A, Overrun), A, Overrun.Example, Guards);
  }

  if (std::optional<AxisGuard> G = findGuardPastRow(View, A))
    return BoundsFault(BoundsFault::IntoNextRow, A, G->Surplus.Example, *G);
  for (const AxisGuard &G : Guards)
    if (G.Surplus.happens())
      if (auto What = judgeSurplus(View, A, G, IsInSight))
        return BoundsFault(*What, A, G.Surplus.Example, Guards);
  return Overrun.Occurs;
}

static Doubt doubtOn(const KernelView &View, const Access &A) {
  if (A.Address.Offset->Value->has(sym::SymbolKind::Opaque))
    return {Doubt::UnknownIndex, A};
  return {tellingSize(View, A) ? Doubt::MayOverrun
                               : Doubt::AllocationOutOfSight,
          A};
}

BoundsReport checkBounds(const KernelView &View) {
  BoundsReport Report;
  Report.Unproved = Doubt::gaveUp(View.Kernel.doubtOnAccesses());
  for (const Access *A : View.accesses()) {
    if (A->Address.Target->isShared())
      continue;
    FaultSearch<BoundsFault> Found = checkAccess(View, *A);
    if (Found.Fault)
      Report.Faults.push_back(std::move(*Found.Fault));
    else if (Found.Worst != Occurrence::Impossible && !Report.Unproved)
      Report.Unproved = doubtOn(View, *A);
    if (Report.Faults.size() == MaxFaults) {
      Report.Unproved = Doubt::TooManyFaults;
      return Report;
    }
  }
  for (const LocalAccess &A : View.Kernel.all<LocalAccess>()) {
    if (!Report.Faults.empty())
      break;
    ScenarioResult Overrun = findOverrun(View, A);
    if (Overrun.happens())
      Report.Faults.emplace_back(sideOf(A, Overrun), A, Overrun.Example);
    else if (!Overrun.isImpossible() && !Report.Unproved)
      Report.Unproved = doubtOn(View, A);
  }
  return Report;
}

} // namespace clang::cuda_launch
