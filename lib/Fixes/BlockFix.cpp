//===- BlockFix.cpp - A legal block that covers the same data -------------===//

#include "Fixes/BlockFix.h"
#include "Faults/Bounds.h"
#include "Faults/Coverage.h"
#include "Faults/SourcePlaces.h"
#include "Fixes/Framework/Phrases.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cuda_launch {

/// The step to edit so that the block changes on \p Axis, and the grid with it:
/// the 2048 in "int threads = 2048; k<<<n / threads, threads>>>". Null if there
/// is none.
static NumberRef findStepToEdit(const Program &Units, const Launch &L,
                                unsigned Axis) {
  NumberRef Size = L.Block[Axis];
  auto MissesGrid = [&](NumberRef N) {
    return llvm::any_of(L.Grid, [&](NumberRef Blocks) {
      return derivesFrom(Blocks, Size->origin()) && !derivesFrom(Blocks, N);
    });
  };
  for (NumberRef N = Size; N->isTransparent(); N = N->Operands[0]) {
    if (N->Kind != Number::Step::Variable || !N->Source ||
        N->Source != writtenSource(Units, N) || MissesGrid(N))
      continue;
    // Either an argument of the dim3 itself, or a local's initialiser.
    const auto *Variable = dyn_cast<VarDecl>(N->Variable);
    return isFromLibrary(N->Variable) ||
                   (Variable && Variable->isLocalVarDecl())
               ? N
               : nullptr;
  }
  return nullptr;
}

/// "t < 1024 ? t : 1024" has its operand twice, which must give the same value.
static bool mayBeRepeated(const ASTContext &AST, const Expr *E) {
  return !E->HasSideEffects(AST, /*IncludePossibleEffects=*/false) &&
         !containsStmt(E, [](const Stmt *S) {
           const auto *Call = dyn_cast<CallExpr>(S);
           const FunctionDecl *Callee =
               Call ? Call->getDirectCallee() : nullptr;
           return Call && !(Callee && Callee->isConstexpr());
         });
}

static bool coversSameData(const KernelView &Old, const KernelView &New) {
  const Launch &Smaller = New.L;
  CoverageReport Coverage = checkCoverage(New);
  // Threads that work together may rely on how many they are.
  bool Cooperates = !New.Kernel.all<Collective>().empty() ||
                    llvm::any_of(New.accesses(), [](const Access *A) {
                      return A->Address.Target->isShared();
                    });
  return !Cooperates && !Coverage.Missed && checkBounds(New).Faults.empty() &&
         llvm::all_of(Axes, [&](unsigned Axis) {
           return Smaller.Block[Axis] == Old.L.Block[Axis] ||
                  (Coverage.IsBlockFree[Axis] &&
                   New.Kernel.reads(Builtin::BlockDim, Axis));
         });
}

/// The first axis that is over its own limit, or else the longest if there are
/// too many threads; nothing if \p Block fits.
static std::optional<unsigned> axisToShrink(const Dimensions &Block,
                                            const BlockLimits &Limits) {
  auto Most = [&](unsigned Axis) { return Block[Axis]->Value->range().Max; };
  for (unsigned Axis : Axes)
    if (Most(Axis) > Limits.MaxAxes[Axis])
      return Axis;
  if (Most(0) * Most(1) * Most(2) <= Limits.MaxThreads)
    return std::nullopt;
  // Among equals x comes last, since neighbours along it share their accesses.
  unsigned Longest = Most(2) >= Most(1) ? 2 : 1;
  return Most(0) > Most(Longest) ? 0 : Longest;
}

std::optional<ProposedFix>
shrinkBlock(const Launch &L, const BlockLimits &Limits, FixProof Proof) {
  // The most that each edited expression may give.
  llvm::SmallMapVector<const Expr *, Integer, 4> Caps;
  auto Capped = [&](FileAnalysis &File, const Launch &Before) {
    return resized(File, Before, [&](NumberRef N) -> NumberRef {
      for (auto [Source, Cap] : Caps)
        if (N->Kind == Number::Step::Variable &&
            Proof.text().isWrittenAs(N->Source, Source))
          return File.numbers().compute(sym::Op::Min, N,
                                        File.numbers().constant(Cap));
      return nullptr;
    });
  };

  // Brings the longest axis down to the next power of two, until the block
  // fits.
  Launch Smaller = L;
  while (std::optional<unsigned> Axis = axisToShrink(Smaller.Block, Limits)) {
    NumberRef Edited = findStepToEdit(Proof.file().program(), L, *Axis);
    if (!Edited)
      return std::nullopt;
    Integer Longest = Smaller.Block[*Axis]->Value->range().Max;
    Caps[Edited->Source] = llvm::bit_floor(static_cast<uint64_t>(
        std::min<Integer>(Longest - 1, Limits.MaxAxes[*Axis])));
    Smaller = Capped(Proof.file(), L);
    if (Smaller.Block[*Axis]->Value->range().Max >= Longest)
      return std::nullopt;
  }
  if (Caps.empty() ||
      !Proof.changeSizes(llvm::to_vector(llvm::make_first_range(Caps)), Capped,
                         [](const KernelView &Old, const KernelView &New) {
                           return coversSameData(Old, New) ? Standing::Right
                                                           : Standing::Wrong;
                         }))
    return std::nullopt;

  for (auto [Source, Cap] : Caps) {
    const ASTContext &AST = Proof.text().of(Source).Code.ast();
    const SourceEditor &Editor = Proof.editorOf(Source);
    std::string Text = sym::toString(Cap);
    std::optional<std::string> Old = Editor.operandText(Source);
    if (!Old || !mayBeRepeated(AST, Source))
      return std::nullopt;
    // It may be smaller on another call, in another instantiation or in another
    // expansion of a macro.
    if (!Source->isEvaluatable(AST) ||
        L.launcher()->isTemplateInstantiation() ||
        AST.getSourceManager().isMacroArgExpansion(Source->getBeginLoc()))
      Text = llvm::formatv("{0} < {1} ? {0} : {1}", *Old, Text).str();
    Editor.replace(Source->getSourceRange(), Text, Proof.edits());
  }
  sym::Witness Largest;
  for (NumberRef Size : Smaller.Block)
    Largest.set(Size->Value, Size->Value->range().Max);
  Proof.assume("any block that covers the same data will do");
  return Proof.conclude(Caps.front().first,
                        "use a block of " + shapeIn(Largest, Smaller.Block) +
                            " threads");
}

} // namespace clang::cuda_launch
