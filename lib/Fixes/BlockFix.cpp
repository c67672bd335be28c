//===- BlockFix.cpp - A legal block that covers the same data -------------===//

#include "Fixes/BlockFix.h"
#include "Checks/Framework/Wording.h"
#include "Faults/Bounds.h"
#include "Faults/Coverage.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cuda_launch {

/// The step to edit so that the block changes on \p Axis, and the grid with it.
static NumberRef findKnob(const ASTContext &AST, const Launch &L,
                          unsigned Axis) {
  NumberRef Size = L.Block[Axis];
  auto MissesGrid = [&](NumberRef N) {
    return llvm::any_of(L.Grid, [&](NumberRef Blocks) {
      return derivesFrom(Blocks, Size->origin()) && !derivesFrom(Blocks, N);
    });
  };
  for (NumberRef N = Size; N->isTransparent(); N = N->Operands[0]) {
    if (N->Kind != Number::Step::Variable || !N->Source ||
        N->Source != writtenSource(AST, N) || MissesGrid(N))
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

/// A cap writes its operand twice, which must then give the same value.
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

std::optional<ProposedFix> shrinkBlock(const Launch &L, Integer MaxThreads,
                                       const std::array<int64_t, 3> &MaxAxes,
                                       FixProof Proof) {
  FileAnalysis &File = Proof.file();
  const ASTContext &AST = File.ast();
  const SourceEditor &Editor = Proof.editor();
  // The most that each edited expression may give.
  llvm::SmallMapVector<const Expr *, Integer, 4> Caps;
  auto Capped = [&](const Launch &Before) {
    return resized(File, Before, [&](NumberRef N) -> NumberRef {
      for (auto [Source, Cap] : Caps)
        if (N->Kind == Number::Step::Variable &&
            Editor.isWrittenAs(N->Source, Source))
          return File.numbers().compute(sym::Op::Min, N,
                                        File.numbers().constant(Cap));
      return nullptr;
    });
  };

  // Brings the longest axis down to the next power of two, until the block
  // fits.
  Launch Smaller = L;
  auto Most = [&](unsigned Axis) {
    return Smaller.Block[Axis]->Value->range().Max;
  };
  for (;;) {
    const auto *Over =
        llvm::find_if(Axes, [&](unsigned A) { return Most(A) > MaxAxes[A]; });
    if (Over == Axes.end() && Most(0) * Most(1) * Most(2) <= MaxThreads)
      break;
    unsigned Axis = Over != Axes.end() ? *Over : Most(2) >= Most(1) ? 2 : 1;
    if (Over == Axes.end() && Most(0) > Most(Axis))
      Axis = 0;
    NumberRef Knob = findKnob(AST, L, Axis);
    if (!Knob)
      return std::nullopt;
    Integer Longest = Most(Axis);
    Caps[Knob->Source] = llvm::bit_floor(
        static_cast<uint64_t>(std::min<Integer>(Longest - 1, MaxAxes[Axis])));
    Smaller = Capped(L);
    if (Most(Axis) >= Longest)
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
  return Proof.conclude(Caps.front().first->getBeginLoc(),
                        "use a block of " + shapeIn(Largest, Smaller.Block) +
                            " threads");
}

} // namespace clang::cuda_launch
