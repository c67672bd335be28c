//===- AxisFix.cpp - Scales an index by the size of its own axis ----------===//

#include "Fixes/AxisFix.h"
#include "Query/IndexShape.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

std::optional<ProposedFix> useOwnAxis(const KernelView &Faulty,
                                      const MixedAxes &Mixed, FixProof Proof) {
  unsigned Axis = Mixed.Axis;
  NumberRef Size = Mixed.WrongSize;
  // Only a "blockDim.x" that stands in the product itself is edited, and only
  // in the kernel's own body. A variable or a helper may have other uses.
  const auto *Written = cast<BinaryOperator>(Mixed.Product->Source);
  const Expr *Factor = nullptr;
  for (const Expr *Side : {Written->getLHS(), Written->getRHS()})
    if (isa<PseudoObjectExpr>(Side->IgnoreParenImpCasts()) &&
        containsStmt(Side, [&](const Stmt *S) { return S == Size->Source; }))
      Factor = Side;
  auto Judge = [&](const KernelView &View) {
    const Dimensions &Block = View.L.Block;
    bool IsRight =
        View.expand(Block[Axis]) == View.expand(Block[Size->Axis]) ||
        llvm::any_of(View.accesses(), [&](const Access *A) {
          return findMixedAxes(View, *A, Axis) &&
                 findHarmOfStride(View, checkCoverage(View), *A, Axis)
                     .happens();
        });
    return IsRight ? Standing::Right : Standing::Wrong;
  };
  std::string Own = "blockDim." + axisName(Axis).str();
  if (!Factor ||
      !Proof.context().Uses.parentsIn(Faulty.Kernel.Root).hasParent(Factor) ||
      !Proof.changeKernel(Faulty.Kernel.Root, "every launch needs it", Judge) ||
      !Proof.editorOf(Factor).replace(Factor->getSourceRange(), Own,
                                      Proof.edits()))
    return std::nullopt;
  Proof.assume("it is the kernel and not the block that is wrong");
  return Proof.conclude(Factor, "scale it by " + Own);
}

} // namespace clang::cuda_launch
