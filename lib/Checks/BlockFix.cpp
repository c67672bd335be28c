//===- BlockFix.cpp - A legal block that covers the same data -------------===//

#include "BlockFix.h"
#include "SourceEditor.h"
#include "Wording.h"
#include "cuda-launch/Analysis/Bounds.h"
#include "cuda-launch/Analysis/Coverage.h"
#include "cuda-launch/Analysis/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::cuda_launch {

/// Whether every use of \p Variable goes into the grid or the block of \p L.
static bool onlyShapesLaunch(const Launch &L, const VarDecl *Variable) {
  const auto *Function = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  if (!Function || isa<ParmVarDecl>(Variable))
    return false;
  llvm::SmallDenseSet<const Stmt *> Accounted;
  auto Account = [&](const Stmt *Code) {
    walkStmts(Code, [&](const Stmt *S) { return Accounted.insert(S).second; });
  };
  Account(L.GridArgument);
  Account(L.BlockArgument);
  for (NumberRef Size : llvm::concat<const NumberRef>(L.Grid, L.Block))
    walkSteps(Size, [&](NumberRef N) {
      Account(N->Source);
      return true;
    });
  return !containsStmt(Function->getBody(), [&](const Stmt *S) {
    const auto *Ref = dyn_cast<DeclRefExpr>(S);
    return Ref && Ref->getDecl() == Variable && !Accounted.contains(Ref);
  });
}

/// The step to edit so that the block changes on \p Axis, and the grid with it.
static NumberRef findKnob(const KernelView &View, unsigned Axis) {
  NumberRef Size = View.L.Block[Axis];
  auto MissesGrid = [&](NumberRef N) {
    return llvm::any_of(View.L.Grid, [&](NumberRef Blocks) {
      return derivesFrom(Blocks, Size->origin()) && !derivesFrom(Blocks, N);
    });
  };
  for (NumberRef N = Size; N->isTransparent(); N = N->Operands[0]) {
    if (N->Kind != Number::Step::Variable || !N->Source ||
        N->Source != writtenSource(View.File.ast(), N) || MissesGrid(N))
      continue;
    // Either an argument of the dim3 itself, or a variable of the project's.
    const auto *Variable = dyn_cast<VarDecl>(N->Variable);
    bool IsSafe = isFromLibrary(N->Variable) ||
                  (Variable && Variable->getInit() == N->Source &&
                   onlyShapesLaunch(View.L, Variable));
    return IsSafe ? N : nullptr;
  }
  return nullptr;
}

/// Whether the knob moves nothing but this launch's block, and the number of
/// items that its grid gives a block.
static bool isIsolated(const KernelView &View, NumberRef Knob) {
  const Launch &L = View.L;
  for (unsigned Axis : Axes) {
    const std::optional<Extent> &Of = View.Extents[Axis];
    if (derivesFrom(L.Grid[Axis], Knob) &&
        (!Of || !Of->RoundsUp || Of->Cap || derivesFrom(Of->Items, Knob) ||
         !View.File.ideal().areEqual(Of->PerBlock->Value, Knob->Value)))
      return false;
    if (derivesFrom(L.Block[Axis], Knob) &&
        L.Block[Axis]->origin() != Knob->origin())
      return false;
  }
  return !feedsKernel(L, Knob) &&
         llvm::none_of(L.Host->all<const Launch *>(), [&](const Launch *Other) {
           return Other != &L &&
                  llvm::any_of(
                      llvm::concat<const NumberRef>(Other->Grid, Other->Block),
                      [&](NumberRef N) { return derivesFrom(N, Knob); });
         });
}

static bool coversSameData(const KernelView &Old, const Launch &Smaller) {
  KernelView New(Old.File, Smaller);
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

using Settings = llvm::SmallMapVector<NumberRef, NumberRef, 4>;

static Launch withSettings(const KernelView &View, const Settings &Knobs) {
  Launch Changed = View.L;
  for (auto [Knob, Setting] : Knobs) {
    for (unsigned Axis : Axes) {
      if (derivesFrom(View.L.Block[Axis], Knob))
        Changed.Block[Axis] = Setting;
      if (derivesFrom(View.L.Grid[Axis], Knob))
        Changed.Grid[Axis] = View.File.numbers().ceiling(
            View.Extents[Axis]->Items, Setting, nullptr);
    }
  }
  return Changed;
}

std::optional<Note> suggestSmallerBlock(const KernelView &View,
                                        Integer MaxThreads,
                                        const std::array<int64_t, 3> &MaxAxes) {
  NumberFactory &Numbers = View.File.numbers();
  // The same text serves a template's other instantiations.
  if (View.L.launcher()->isTemplateInstantiation())
    return std::nullopt;

  // Brings the longest axis down to the next power of two, until the block
  // fits.
  Settings Knobs;
  Launch Smaller = View.L;
  for (;;) {
    auto Most = [&](unsigned Axis) {
      return Smaller.Block[Axis]->Value->range().Max;
    };
    const auto *Over =
        llvm::find_if(Axes, [&](unsigned A) { return Most(A) > MaxAxes[A]; });
    if (Over == Axes.end() && Most(0) * Most(1) * Most(2) <= MaxThreads)
      break;
    unsigned Axis = Over != Axes.end() ? *Over : Most(2) >= Most(1) ? 2 : 1;
    if (Over == Axes.end() && Most(0) > Most(Axis))
      Axis = 0;
    NumberRef Knob = findKnob(View, Axis);
    if (!Knob || !isIsolated(View, Knob))
      return std::nullopt;
    NumberRef Limit = Numbers.constant(llvm::bit_floor(static_cast<uint64_t>(
        std::min<Integer>(Most(Axis) - 1, MaxAxes[Axis]))));
    Knobs[Knob] = Knob->Value->isConstant()
                      ? Limit
                      : Numbers.compute(sym::Op::Min, Knob, Limit);
    Smaller = withSettings(View, Knobs);
  }
  if (Knobs.empty() || !coversSameData(View, Smaller))
    return std::nullopt;

  SourceEditor Editor(View.File.ast());
  Fix Edits;
  for (auto [Knob, Setting] : Knobs) {
    std::string Text = sym::toString(Setting->Value->range().Max);
    std::optional<std::string> Old = Editor.operandText(Knob->Source);
    if (!Old || Knob->Source->HasSideEffects(View.File.ast(),
                                             /*IncludePossibleEffects=*/false))
      return std::nullopt;
    // It may be smaller on another call, or in another expansion of a macro.
    const ASTContext &AST = View.File.ast();
    if (!Knob->Value->isConstant() ||
        (View.L.Stack && !Knob->Source->isEvaluatable(AST)) ||
        AST.getSourceManager().isMacroArgExpansion(Knob->Source->getBeginLoc()))
      Text = llvm::formatv("{0} < {1} ? {0} : {1}", *Old, Text).str();
    Editor.replace(Knob->Source->getSourceRange(), Text, Edits);
  }
  sym::Witness Largest;
  for (NumberRef Size : Smaller.Block)
    Largest.set(Size->Value, Size->Value->range().Max);
  return Note{Knobs.front().first->Source->getBeginLoc(),
              "a block of " + shapeIn(Largest, Smaller.Block) +
                  " threads covers the same data",
              Edits};
}

} // namespace clang::cuda_launch
