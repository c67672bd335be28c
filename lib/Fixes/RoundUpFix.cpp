//===- RoundUpFix.cpp - Rounds a grid's division up -----------------------===//

#include "Fixes/RoundUpFix.h"
#include "Faults/Coverage.h"
#include "Faults/Overrun.h"
#include "Fixes/Framework/Phrases.h"
#include "Fixes/GuardFix.h"

namespace clang::cuda_launch {

/// What becomes of \p L if \p Division rounds up; or nothing if that also has a
/// part in a size in some other way.
static std::optional<Launch> withRoundedGrid(const FixProof &Proof,
                                             FileAnalysis &File,
                                             const Expr *Division, Launch L) {
  auto IsEdited = [&](NumberRef N) {
    return N->is(sym::Op::Div) && Proof.text().isWrittenAs(N->Source, Division);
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

/// Whether a guard for the faults \p Guarded of the kernel of \p Faulty also
/// ends \p Fault, which \p Other has.
static bool isGuardedToo(const KernelView &Faulty,
                         ArrayRef<BoundsFault> Guarded, const KernelView &Other,
                         const BoundsFault &Fault, ProgramText &Text) {
  if (Guarded.empty() ||
      Text.keyOf(Faulty.L.Kernel) != Text.keyOf(Other.L.Kernel))
    return false;
  // Another target may run another branch.
  return Other.L.CompiledFor.empty() ||
         llvm::any_of(Guarded, [&](const BoundsFault &Known) {
           return Text.isWrittenAs(Known.Where->inKernel(),
                                   Fault.Where->inKernel());
         });
}

/// Judges a launch that has gained a block on \p Axis.
static Standing
judgeExtraBlock(const KernelView &After, unsigned Axis,
                llvm::function_ref<bool(const BoundsFault &)> IsGuarded,
                FixProof &Proof) {
  std::optional<MissedItem> Left = checkCoverage(After).Missed;
  if ((Left && Left->Axis == Axis) ||
      !llvm::all_of(checkBounds(After).Faults, IsGuarded))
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
  const SourceEditor &Editor = Proof.editorOf(Division);
  if (IsInCeiling)
    return Editor.convert(Division->getLHS(), "double", Proof.edits());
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
      Division->getRHS()->HasSideEffects(Proof.text().of(Division).Code.ast()))
    return std::nullopt;
  // "ceil(n / 256)" says what was meant.
  bool IsInCeiling =
      Of.IdleCeiling &&
      Of.IdleCeiling->Operands[0]->withoutConversions() == Of.Quotient;
  if (!IsInCeiling)
    Proof.assume("the items that are left over are meant to be done");

  auto Rounded = [&](FileAnalysis &In, const Launch &L) {
    return withRoundedGrid(Proof, In, Division, L);
  };
  std::optional<Launch> After = Rounded(File, Faulty);
  if (!After)
    return std::nullopt;
  KernelView View(File, *After);
  BoundsReport Bounds = checkBounds(View);
  auto Judge = [&](const KernelView &, const KernelView &Other) {
    auto IsGuarded = [&](const BoundsFault &Fault) {
      return isGuardedToo(View, Bounds.Faults, Other, Fault, Proof.text());
    };
    return judgeExtraBlock(Other, Axis, IsGuarded, Proof);
  };
  if (!Proof.changeSizes(Division, Rounded, Judge) ||
      (!Bounds.Faults.empty() && !fixGuards(View, Bounds.Faults, Proof)))
    return std::nullopt;
  if (!writeRounding(Division, IsInCeiling, Proof))
    return std::nullopt;
  return Proof.conclude(atOperator(Division), "round it up");
}

} // namespace clang::cuda_launch
