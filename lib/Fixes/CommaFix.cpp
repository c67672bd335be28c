//===- CommaFix.cpp - Makes a dim3 of a list in parentheses ---------------===//

#include "Fixes/CommaFix.h"
#include "Faults/BadBlock.h"
#include "Faults/Bounds.h"
#include "Faults/Coverage.h"
#include "Faults/Overrun.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

/// The expression whose value the dim3 gets today.
static const Expr *keptPart(const CommaList &List) {
  return List.Whole ? List.Whole->IgnoreParens() : List.Values.front();
}

/// The sizes that were meant, if \p Size is the one that \p List gives.
static std::optional<Dimensions> meantSizes(const FixProof &Proof,
                                            FileAnalysis &File,
                                            const CommaList &List,
                                            NumberRef Size) {
  while (Size->isTransparent() &&
         !(Proof.text().isWrittenAs(Size->Source, keptPart(List)) &&
           (!List.Whole || Size->Kind == Number::Step::Comma)))
    Size = Size->Operands[0];
  if (!Size->isTransparent())
    return std::nullopt;

  NumberRef One = File.numbers().constant(1);
  Dimensions Meant = {Size->Operands[0], One, One};
  for (size_t Axis = List.Values.size(); Axis-- > (List.Whole ? 0 : 1);) {
    if (List.Whole && Size) {
      Meant[Axis] = Axis > 0 ? Size->Operands[0] : Size;
      Size = Axis > 0 ? Size->Discarded : nullptr;
    } else if (auto Known = List.Values[Axis]->getIntegerConstantExpr(
                   Proof.text().of(List.Values[Axis]).Code.ast())) {
      Meant[Axis] = File.numbers().constant(toInteger(*Known));
    } else {
      Meant[Axis] = File.numbers().leaf(File.terms().opaque({1, INT32_MAX}));
    }
  }
  return Meant;
}

static std::optional<Launch> withDim3(const FixProof &Proof, FileAnalysis &File,
                                      const CommaList &List, const Launch &L) {
  for (const Dimensions &Old : {L.Grid, L.Block})
    if (std::optional<Dimensions> Meant = meantSizes(Proof, File, List, Old[0]))
      return resized(File, L, [&](NumberRef N) {
        const auto *Axis = llvm::find(Old, N);
        return Axis == Old.end() ? nullptr : (*Meant)[Axis - Old.begin()];
      });
  return std::nullopt;
}

static bool missesData(const KernelView &View) {
  std::optional<MissedItem> Missed = checkCoverage(View).Missed;
  return Missed && Missed->happens();
}

/// Whether the launch gains an axis that the kernel ignores, so that its
/// threads would repeat each other's work.
static bool gainsIgnoredAxis(const KernelView &Old, const KernelView &New) {
  if (!New.Kernel.isComplete() || New.Kernel.HidesIndices ||
      New.accesses().empty())
    return false;
  for (unsigned Axis : Axes)
    for (auto [Index, Before, After] :
         {std::tuple(Builtin::BlockIdx, Old.L.Grid[Axis], New.L.Grid[Axis]),
          std::tuple(Builtin::ThreadIdx, Old.L.Block[Axis], New.L.Block[Axis])})
      if (Before->Value->is(1) && !After->Value->is(1) &&
          !New.Kernel.reads(Index, Axis))
        return true;
  return false;
}

static Standing judgeAxes(const KernelView &Old, const KernelView &New) {
  if (!New.Kernel.isComplete() || New.Kernel.HidesIndices)
    return Standing::Open;
  if (missesData(Old))
    return Standing::Right;
  bool Overruns = !checkBounds(New).Faults.empty() ||
                  llvm::any_of(New.accesses(), [&](const Access *A) {
                    return A->Address.Target->isShared() &&
                           isAllocationInSight(New, *A) &&
                           findOverrun(New, *A).happens();
                  });
  return Overruns || missesData(New) ? Standing::Open : Standing::Right;
}

static bool writeDim3(const CommaList &List, FixProof &Proof) {
  const SourceEditor &Editor = Proof.editorOf(List.Values.front());
  if (!List.Whole)
    return Editor.surround(List.Values.front(), "dim3(", "", Proof.edits()) &&
           Editor.surround(List.Values.back(), "", ")", Proof.edits());

  std::optional<CharSourceRange> Range =
      Editor.rangeOf(List.Whole->getSourceRange());
  if (!Range)
    return false;
  const char *Start =
      Proof.text().of(List.Whole).SM.getCharacterData(Range->getBegin());
  // The space keeps it apart from a macro's name, or from "return".
  StringRef Lead = isAsciiIdentifierContinue(Start[-1]) ? " " : "";
  if (!isa<ParenExpr>(List.Whole))
    return Editor.surround(List.Whole, Lead + "dim3(", ")", Proof.edits());
  return Editor.surround(List.Whole, Lead + (*Start == '(' ? "dim3" : "dim3 "),
                         "", Proof.edits());
}

std::optional<ProposedFix> makeDim3(const CommaList &List, FixProof Proof) {
  if (!List.IsWholeDim3 || !writeDim3(List, Proof))
    return std::nullopt;
  bool IsWrong = false;
  bool ReachesLaunch = false;
  FixProof Trial = Proof;
  bool IsFollowed = Trial.changeSizes(
      keptPart(List),
      [&](FileAnalysis &File, const Launch &L) {
        ReachesLaunch = true;
        return withDim3(Proof, File, List, L);
      },
      [&](const KernelView &Old, const KernelView &New) {
        IsWrong |= findRejection(New.File, New.L).isExpected() ||
                   gainsIgnoredAxis(Old, New);
        return judgeAxes(Old, New);
      });
  if (IsWrong)
    return std::nullopt;
  if (!IsFollowed || Trial.assumptions() > 0 || !ReachesLaunch)
    Proof.assume(
        "the kernel, and all else that uses this size, expects these axes");
  return Proof.conclude(List.Values.front(), "make it a dim3");
}

} // namespace clang::cuda_launch
