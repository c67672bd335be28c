//===- SwappedDimensionsCheck.cpp - Sizes the wrong way round -------------===//

#include "LaunchCheck.h"
#include "SourceEditor.h"
#include "Wording.h"
#include "cuda-launch/Analysis/Bounds.h"
#include "cuda-launch/Analysis/Syntax.h"

namespace clang::cuda_launch {

static constexpr Integer WarpSize = 32;

/// Whether the block is a number of items divided by the grid, and the grid is
/// a constant that would do as a block.
static bool looksSwapped(const LaunchFacts &Facts) {
  FileAnalysis &File = Facts.File;
  const Launch &L = Facts.L;
  std::optional<Integer> Blocks = volumeOf(File.terms(), L.Grid)->value();
  if (!Blocks || *Blocks == 0 || *Blocks % WarpSize != 0 ||
      *Blocks > mostPermissiveTarget().MaxThreadsPerBlock)
    return false;
  GridExtents OfBlock = extentsOf(File, L.Block);
  return llvm::all_of(Axes, [&](unsigned Axis) {
    return L.Grid[Axis]->Value->is(1) ||
           (OfBlock[Axis] && !OfBlock[Axis]->Cap && !Facts.Extents[Axis] &&
            OfBlock[Axis]->PerBlock->Value == L.Grid[Axis]->Value);
  });
}

/// A run in which the launch is rejected, or the kernel goes wrong.
static Outcome findHarm(const LaunchFacts &Facts, bool CountsRejection) {
  if (CountsRejection) {
    Excess Over = findExcess(
        Facts.File, Facts.L, volumeOf(Facts.File.terms(), Facts.L.Block), {},
        [](const Target &T) { return T.MaxThreadsPerBlock; });
    if (Over.happens())
      return Over;
  }
  if (const std::optional<Gap> &Missed = Facts.coverage().Missed;
      Missed && Missed->isExpected())
    return *Missed;
  for (const Access *A : Facts.accesses())
    if (isAllocationInSight(Facts, *A))
      if (Outcome Overrun = findOverrun(Facts, *A); Overrun.happens())
        return Overrun;
  BoundsReport Bounds = checkBounds(Facts);
  if (!Bounds.Faults.empty())
    return {Likelihood::Expected, Bounds.Faults.front().Example};
  return {Likelihood::Unknown, {}};
}

static bool isMended(const LaunchFacts &Facts, const Launch &Swapped) {
  std::optional<Gap> Missed =
      checkCoverage(KernelView(Facts.File, Swapped)).Missed;
  return !Missed || !Missed->isExpected();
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

namespace {

class SwappedDimensionsCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override { return {"comma-operator"}; }

  Judgement judge(const LaunchFacts &Facts) override {
    if (looksSwapped(Facts))
      return judgeGridAndBlock(Facts);
    const auto &[X, Y, Z] = Facts.Extents;
    if (!X || !Y || Facts.expand(X->Items) == Facts.expand(Y->Items))
      return Judgement::safe("no size is computed for another's place");

    // One axis is enough where the kernel shows nothing of the other.
    std::optional<sym::Polynomial> Wanted[] = {kernelExtent(Facts, 0),
                                               kernelExtent(Facts, 1)};
    if (!Wanted[0] && !Wanted[1])
      return Judgement::unknown("the kernel does not show its extents");
    if (Wanted[0] != Facts.expand(Y->Items) ||
        Wanted[1].value_or(Facts.expand(X->Items)) != Facts.expand(X->Items))
      return Judgement::safe("the grid's axes are not each other's");
    return judgeAxes(Facts, *X, *Y);
  }

  Judgement judgeGridAndBlock(const LaunchFacts &Facts) const {
    const Launch &L = Facts.L;
    Outcome Harm = findHarm(Facts, /*CountsRejection=*/true);
    if (!Harm.happens())
      return Judgement::unknown(
          "the grid and the block may be swapped, but no harm was found");
    WitnessedFinding Found(
        L, Harm.Example,
        "the grid and the block are swapped: the block is the number "
        "of items divided by the grid's " +
            shapeIn(Harm.Example, L.Grid));

    Found.noteLaunch().noteOrigins(L.Block).noteCaller();
    Fix Edits;
    if (L.Place == L.Site && L.GridArgument &&
        SourceEditor(file().ast()).swap(L.GridArgument, L.BlockArgument, Edits))
      Found.Remedy = Edits;
    return Found;
  }

  Judgement judgeAxes(const LaunchFacts &Facts, const Extent &X,
                      const Extent &Y) const {
    const Launch &L = Facts.L;
    Outcome Harm = findHarm(Facts, /*CountsRejection=*/false);
    if (!Harm.happens())
      return Judgement::unknown(
          "x and y may be swapped, but no harm was found");
    WitnessedFinding Found(
        L, Harm.Example,
        "the grid's x and y are swapped: it is computed for " +
            valueIn(Harm.Example, X.Items->Value) + " x " +
            valueIn(Harm.Example, Y.Items->Value) +
            " items, and the kernel works on " +
            valueIn(Harm.Example, Y.Items->Value) + " x " +
            valueIn(Harm.Example, X.Items->Value));
    Found.noteLaunch().noteCaller();

    // With equal divisors the sizes can change places whole.
    const ASTContext &AST = file().ast();
    Launch Swapped = L;
    std::swap(Swapped.Grid[0], Swapped.Grid[1]);
    const Expr *Sources[] = {writtenSource(AST, L.Grid[0]),
                             writtenSource(AST, L.Grid[1])};
    if (X.PerBlock->Value != Y.PerBlock->Value) {
      Swapped.Grid[0] = file().numbers().ceiling(Y.Items, X.PerBlock, nullptr);
      Swapped.Grid[1] = file().numbers().ceiling(X.Items, Y.PerBlock, nullptr);
      Sources[0] = soleUse(Sources[0], X.Items);
      Sources[1] = soleUse(Sources[1], Y.Items);
    }
    Fix Edits;
    if (Sources[0] && Sources[1] && isMended(Facts, Swapped) &&
        SourceEditor(AST).swap(Sources[0], Sources[1], Edits))
      Found.Remedy = Edits;
    return Found;
  }
};

} // namespace

DEFINE_CHECK(SwappedDimensions)

} // namespace clang::cuda_launch
