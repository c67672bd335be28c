//===- SwapFix.cpp - Puts sizes the other way round -----------------------===//

#include "Fixes/SwapFix.h"
#include "Faults/BadBlock.h"
#include "Faults/Overrun.h"
#include "Faults/SourcePlaces.h"
#include "Faults/SwappedSizes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static bool overrunsSharedMemory(const KernelView &View) {
  return llvm::any_of(View.accesses(), [&](const Access *A) {
    const Object &Target = *A->Address.Target;
    return Target.isShared() && Target.Size &&
           findOverrun(View, *A).isExpected();
  });
}

static Standing judgeSwap(const KernelView &Old, const KernelView &New) {
  if (findRejection(New.File, New.L).isExpected() || !coversData(New) ||
      overrunsSharedMemory(New))
    return Standing::Wrong;
  ScenarioResult Rejected = findRejection(Old.File, Old.L);
  if (Rejected.happens() ||
      findWrongData(Old, checkCoverage(Old), checkBounds(Old)).happens())
    return Standing::Right;
  return Rejected.isImpossible() ? Standing::Wrong : Standing::Open;
}

std::optional<ProposedFix> swapGridAndBlock(const Launch &L, FixProof Proof) {
  const SourceEditor &Editor = Proof.context().Editor;
  auto Swapped = [&](FileAnalysis &, Launch Other) {
    if (Proof.text().isWrittenAs(Other.GridArgument, L.GridArgument))
      std::swap(Other.Grid, Other.Block);
    return Other;
  };
  Proof.assume("each was meant for the other's place");
  if (L.Place != L.Site || !L.GridArgument ||
      !Proof.changeSizes({L.GridArgument, L.BlockArgument}, Swapped,
                         judgeSwap) ||
      !Editor.swap(L.GridArgument, L.BlockArgument, Proof.edits()))
    return std::nullopt;
  return Proof.conclude(L.GridArgument, "swap them");
}

std::optional<ProposedFix> swapBlockAxes(const KernelView &View,
                                         FixProof Proof) {
  const Expr *X = writtenSource(Proof.file().program(), View.L.Block[0]);
  const Expr *Y = writtenSource(Proof.file().program(), View.L.Block[1]);
  auto Swapped = [&](FileAnalysis &File, const Launch &L) {
    return resized(File, L, [&](NumberRef N) -> NumberRef {
      if (!Proof.text().isWrittenAs(writtenSource(File.program(), L.Block[0]),
                                    X))
        return nullptr;
      return N == L.Block[0]   ? L.Block[1]
             : N == L.Block[1] ? L.Block[0]
                               : nullptr;
    });
  };
  // With a tile in shared memory, it may be the grid that has to change.
  bool HasTile = llvm::any_of(View.accesses(), [](const Access *A) {
    return A->Address.Target->isShared();
  });
  Proof.assume("it is the block and not the grid that is wrong");
  if (!X || !Y || HasTile || !Proof.changeSizes({X, Y}, Swapped, judgeSwap) ||
      !Proof.editorOf(X).swap(X, Y, Proof.edits()))
    return std::nullopt;
  return Proof.conclude(X, "swap them");
}

/// The one place in \p Size that names a variable which holds \p Items; or
/// null.
static const Expr *soleUse(const Expr *Size, NumberRef Items) {
  SmallVector<const Expr *> Uses;
  walkStmts(Size, [&](const Stmt *S) {
    const auto *Ref = dyn_cast<DeclRefExpr>(S);
    for (NumberRef N = Items; Ref && N->isTransparent(); N = N->Operands[0])
      if (N->Variable == Ref->getDecl())
        Uses.push_back(Ref);
    return true;
  });
  return Uses.size() == 1 ? Uses.front() : nullptr;
}

std::optional<ProposedFix> swapGridAxes(const KernelView &View,
                                        FixProof Proof) {
  const Expr *Sizes[] = {writtenSource(View.File.program(), View.L.Grid[0]),
                         writtenSource(View.File.program(), View.L.Grid[1])};
  if (!Sizes[0] || !Sizes[1])
    return std::nullopt;
  // "dim3(h / 16, w / 16)" can swap its arguments, and "dim3(h / 32, w / 8)"
  // only h and w.
  Extent X = *itemsAlong(View, 0);
  Extent Y = *itemsAlong(View, 1);
  bool IsWhole = X.PerBlock->Value == Y.PerBlock->Value;
  const Expr *First = IsWhole ? Sizes[0] : soleUse(Sizes[0], X.Items);
  const Expr *Second = IsWhole ? Sizes[1] : soleUse(Sizes[1], Y.Items);

  auto Swapped = [&](FileAnalysis &File, Launch L) -> std::optional<Launch> {
    KernelView Before(File, L);
    std::optional<Extent> Of[] = {itemsAlong(Before, 0), itemsAlong(Before, 1)};
    if (!Of[0] || !Of[1] ||
        !Proof.text().isWrittenAs(writtenSource(File.program(), L.Grid[0]),
                                  Sizes[0]))
      return std::nullopt;
    std::swap(L.Grid[0], L.Grid[1]);
    for (unsigned Axis : {0, 1})
      if (!IsWhole)
        L.Grid[Axis] = File.numbers().ceiling(
            Of[1 - Axis]->Items, Of[Axis]->PerBlock, /*Source=*/nullptr);
    return L;
  };
  Proof.assume("it is not the kernel's arguments that are the wrong way round");
  if (!First || !Second || !Proof.changeSizes(Sizes, Swapped, judgeSwap) ||
      !Proof.editorOf(First).swap(First, Second, Proof.edits()))
    return std::nullopt;
  return Proof.conclude(First, "swap the grid's axes");
}

} // namespace clang::cuda_launch
