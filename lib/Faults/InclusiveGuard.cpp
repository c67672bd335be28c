//===- InclusiveGuard.cpp - A wrong guard under a grid that is handed in --===//

#include "Faults/InclusiveGuard.h"
#include "Assumptions/Assumptions.h"
#include "Faults/Overrun.h"
#include "Query/IndexShape.h"
#include "Source/Syntax.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::Polynomial;
using sym::SymbolKind;

static bool isInput(NumberRef N) {
  return withoutWraps(N->Value)->isSymbol(SymbolKind::Input);
}

/// Whether \p G sends the threads away that are over a count which the launcher
/// is given. Code that means to take in item n says "i <= n" instead.
static bool turnsAwayOverCount(const KernelView &View, const Guard &G) {
  NumberRef Count = G.limit();
  if (!Count || !isInput(Count) || View.isTiedToLaunch(Count->Value) ||
      (G.Bound - View.expand(Count)).value() != 1)
    return false;
  auto NamesLastItem = [](NumberRef N) {
    return assumed::namesLastItem(N->Variable ? nameOf(N->Variable)
                                              : N->Value->name());
  };
  return G.Source->Source->getOpcode() ==
             (Count == G.Source->Right ? BO_GT : BO_LT) &&
         !findStep(Count, NamesLastItem);
}

/// Whether the kernel has a use for one more than a count, as it does
/// for the edges between n cells or the offsets of n rows.
static bool mayCountFencePosts(const KernelView &View, const Guard &G,
                               Term Block) {
  Term Count = withoutWraps(G.limit()->Value);
  auto IsOneMore = [](NumberRef N) {
    return N->is(Op::Add) && llvm::any_of(N->Operands, isInput) &&
           llvm::any_of(N->Operands,
                        [](NumberRef M) { return M->Value->is(1); });
  };
  // It compares the position with the count again, or leaves the first out.
  auto SinglesOut = [&](Term Condition) {
    if (Condition == G.Condition || !sym::mentions(Condition, Block))
      return false;
    return sym::mentions(Condition, Count) ||
           llvm::none_of(sym::symbolsOf(Condition), [&](Term Symbol) {
             return !mentions(G.Index, Symbol);
           });
  };
  auto ShowsPosts = [&](const Access *A) {
    return findStep(A->Address.Offset, IsOneMore) ||
           (mentions(View.offsetOf(*A), Block) &&
            View.offsetOf(*A).constantPart() < 0) ||
           llvm::any_of(conditionsOf(A->Reached), SinglesOut);
  };
  return llvm::any_of(View.accesses(), ShowsPosts) ||
         llvm::any_of(View.Kernel.all<Use>(), [&](const Use &U) {
           return sym::mentions(U.Used, Block);
         });
}

/// A run in which the thread at the count of \p G makes the access.
static ScenarioResult findThreadAtCount(const KernelView &View, const Access &A,
                                        const Guard &G) {
  sym::TermContext &Terms = View.File.terms();
  return View.reaching(A)
      .where(Terms.equal(G.Index.toTerm(Terms), G.limit()->Value))
      .solve();
}

/// Whether the grid or the allocation has room for the item at the count of \p
/// G.
static bool hasOneMoreItem(const KernelView &View, const Access &A,
                           const Guard &G, unsigned Axis) {
  if (const std::optional<Extent> &Of = View.Extents[Axis];
      Of && (Of->HasRoomForOneMore ||
             (View.expand(Of->Items) - View.expand(G.limit())).value() > 0))
    return true;
  return isAllocationInSight(View, A) &&
         findThreadAtCount(View, A, G).happens() &&
         !findOverrun(View, A).happens();
}

static bool isMeantByCallers(const KernelView &View, const Access &A,
                             const Guard &Own, unsigned Axis) {
  for (const Launch *Deeper : View.File.launches().throughCallers(View.L)) {
    KernelView Caller(View.File, *Deeper);
    for (const Access *Same : Caller.accesses())
      if (Same->Source == A.Source)
        for (const Guard &G : Caller.guardsOf(*Same, /*InAlternatives=*/false))
          if (G.Source->Source == Own.Source->Source && G.limit() &&
              hasOneMoreItem(Caller, *Same, G, Axis))
            return true;
  }
  return false;
}

/// The bytes from one item to the next, if \p A simply walks along \p Axis.
static std::optional<Polynomial> strideAlong(const KernelView &View,
                                             const Access &A, unsigned Axis) {
  const DeviceSymbols &Device = View.File.device();
  Polynomial Offset = View.offsetOf(A);
  Polynomial Stride = Offset.coefficientOf(Device.threadIndex(Axis));
  Polynomial Rest = Offset - positionInGrid(View, Axis) * Stride;
  if (Stride.isZero() || Stride.monomials().front().Coefficient < 0 ||
      mentions(Rest, Device.blockIndex(Axis)) ||
      llvm::any_of(
          Rest.monomials(),
          [](const sym::Monomial &M) { return M.Coefficient < 0; }))
    return std::nullopt;
  return Stride;
}

std::optional<AxisGuard> findInclusiveGuard(const KernelView &View,
                                            const Access &A) {
  for (unsigned Axis : Axes) {
    if (!isInput(View.L.Grid[Axis]))
      continue;
    for (const Guard &G : View.guardsOf(A, /*InAlternatives=*/false)) {
      if (G.Index != positionInGrid(View, Axis) || !turnsAwayOverCount(View, G))
        continue;
      std::optional<Polynomial> Stride = strideAlong(View, A, Axis);
      if (!Stride ||
          mayCountFencePosts(View, G, View.File.device().blockIndex(Axis)))
        continue;
      AxisGuard Found;
      Found.State = AxisGuard::OffByOne;
      Found.Axis = Axis;
      Found.Items = G.limit();
      Found.Position = {G.Index, Stride};
      Found.Test = G.Source;
      Found.Surplus = findThreadAtCount(View, A, G);
      if (Found.Surplus.happens() && !isMeantByCallers(View, A, G, Axis))
        return Found;
    }
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
