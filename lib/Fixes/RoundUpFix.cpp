//===- RoundUpFix.cpp - Rounds a grid's division up -----------------------===//

#include "Fixes/RoundUpFix.h"
#include "Faults/Coverage.h"
#include "Faults/Overrun.h"
#include "Fixes/Framework/Phrases.h"
#include "Fixes/GuardFix.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// What becomes of \p L if \p Division rounds up; or nothing if that also has a
/// part in a size in some other way.
static std::optional<Launch> withRoundedGrid(const FixProof &Proof,
                                             const Expr *Division, Launch L) {
  FileAnalysis &File = Proof.file();
  auto IsEdited = [&](NumberRef N) {
    return N->is(sym::Op::Div) &&
           Proof.editor().isWrittenAs(N->Source, Division);
  };
  for (NumberRef &Size : L.Grid)
    if (auto Of = extentOf(File.symbols(), Size);
        Of && !Of->RoundsUp && !Of->Cap && IsEdited(Of->Quotient))
      Size =
          File.numbers().ceiling(Of->Items, Of->PerBlock, /*Source=*/nullptr);
  for (NumberRef Size :
       llvm::concat<NumberRef>(L.Grid, L.Block, MutableArrayRef(L.SharedBytes)))
    if (findStep(Size, IsEdited))
      return std::nullopt;
  return L;
}

/// Judges a launch that has gained a block on \p Axis. Only \p Guarded, the
/// kernel in question, gets a guard for it.
static Standing judgeExtraBlock(const KernelView &After, unsigned Axis,
                                const FunctionDecl *Guarded, FixProof &Proof) {
  std::optional<MissedItem> Left = checkCoverage(After).Missed;
  bool IsGuarded =
      After.Kernel.Root && asWritten(After.Kernel.Root) == asWritten(Guarded);
  if ((Left && Left->Axis == Axis) ||
      (!IsGuarded && !checkBounds(After).Faults.empty()))
    return Standing::Wrong;
  // No guard keeps the new block from "sums[blockIdx.x] = ...".
  const DeviceSymbols &Device = After.File.device();
  for (const Access *A : After.accesses()) {
    Term Offset = A->Address.Offset->Value;
    if (A->writes() && !isAllocationInSight(After, *A) &&
        sym::mentions(Offset, Device.blockIndex(Axis)) &&
        !sym::mentions(Offset, Device.threadIndex(Axis)))
      Proof.assume(bufferName(After.L, *A) + " has room for one more block");
  }
  return After.Kernel.isComplete() ? Standing::Right : Standing::Open;
}

/// Writes "ceil(static_cast<double>(n) / d)" or "(n + d - 1) / d".
static bool writeRounding(const BinaryOperator *Division, bool IsInCeiling,
                          FixProof &Proof) {
  const SourceEditor &Editor = Proof.editor();
  if (IsInCeiling)
    return Editor.surround(Division->getLHS(), "static_cast<double>(", ")",
                           Proof.edits());
  std::optional<StringRef> Divisor = Editor.textOf(Division->getRHS());
  return Divisor && Editor.surround(Division->getLHS(), "(",
                                    " + " + *Divisor + " - 1)", Proof.edits());
}

std::optional<ProposedFix> roundUp(const Launch &Faulty, unsigned Axis,
                                   FixProof Proof) {
  FileAnalysis &File = Proof.file();
  Extent Of = *extentOf(File.symbols(), Faulty.Grid[Axis]);
  const auto *Division = dyn_cast_or_null<BinaryOperator>(Of.Quotient->Source);
  if (!Division || Division->getOpcode() != BO_Div ||
      Division->getRHS()->HasSideEffects(File.ast()))
    return std::nullopt;
  // "ceil(n / 256)" says what was meant.
  bool IsInCeiling =
      Of.IdleCeiling &&
      Of.IdleCeiling->Operands[0]->withoutConversions() == Of.Quotient;
  if (!IsInCeiling)
    Proof.assume("the items that are left over are meant to be done");

  auto Rounded = [&](const Launch &L) {
    return withRoundedGrid(Proof, Division, L);
  };
  auto Judge = [&](const KernelView &, const KernelView &After) {
    return judgeExtraBlock(After, Axis, Faulty.Kernel->getDefinition(), Proof);
  };
  std::optional<Launch> After = Rounded(Faulty);
  if (!After || !Proof.changeSizes(Division, Rounded, Judge))
    return std::nullopt;
  KernelView View(File, *After);
  if (BoundsReport Bounds = checkBounds(View);
      !Bounds.Faults.empty() && !fixGuards(View, Bounds.Faults, Proof))
    return std::nullopt;
  if (!writeRounding(Division, IsInCeiling, Proof))
    return std::nullopt;
  return Proof.conclude(Division->getOperatorLoc(), "round it up");
}

} // namespace clang::cuda_launch
