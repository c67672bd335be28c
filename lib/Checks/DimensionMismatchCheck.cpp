//===- DimensionMismatchCheck.cpp - Launch and kernel use other axes ------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Query/IndexShape.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// A store of what a thread makes of its own element. Threads that differ only
/// along an axis which the kernel ignores all make it.
static const Access *findOwnWork(const LaunchFacts &Facts) {
  // An atomic operation can hand each thread other work.
  if (Facts.Kernel.UsesAtomicResult)
    return nullptr;
  // With one thread to a block, the kernel's use of threadIdx is all in vain.
  bool IsAlone = Facts.Kernel.reads(Builtin::ThreadIdx, 0) &&
                 volumeOf(Facts.File.terms(), Facts.L.Block)->is(1);
  bool HasReadOwnElement = false;
  for (const Access *A : Facts.accesses()) {
    if (A->Address.Target->isShared())
      continue;
    bool IsOwn = A->Address.Offset->Value->has(sym::SymbolKind::Index);
    if (A->How == Access::Write ? IsOwn || IsAlone
                                : A->How == Access::Atomic && HasReadOwnElement)
      return A;
    HasReadOwnElement |= IsOwn && A->How == Access::Read;
  }
  return nullptr;
}

/// Whether the kernel looks for an \p Index along an axis that the launch
/// lacks.
static bool readsMissingAxis(const LaunchFacts &Facts, Builtin Index) {
  bool IsGrid = Index == Builtin::BlockIdx;
  return llvm::any_of(Axes, [&](unsigned Axis) {
    return Axis > 0 && Facts.Kernel.reads(Index, Axis) &&
           (IsGrid ? Facts.L.Grid : Facts.L.Block)[Axis]->Value->is(1);
  });
}

/// A run in which the stride between blocks skips items or repeats them.
static ScenarioResult findHarm(const KernelView &View,
                               const CoverageReport &Coverage, const Access &A,
                               unsigned Axis) {
  if (const std::optional<Gap> &Missed = Coverage.Missed;
      Missed && Missed->isExpected() && Missed->Axis == Axis)
    return *Missed;
  FileAnalysis &File = View.File;
  sym::Substitution Other = {
      {File.device().blockIndex(Axis), File.terms().constant(0)}};
  for (unsigned Rest : Axes)
    for (Term Same :
         {File.device().blockIndex(Rest), File.device().threadIndex(Rest)})
      if (Rest != Axis)
        Other[Same] = Same;
  return A.How == Access::Write ? View.colliding(A, A, Other)
                                      .where(File.terms().isNonZero(
                                          File.device().blockIndex(Axis)))
                                      .solve()
                                : ScenarioResult();
}

/// Scales the block's index on \p Axis by the size on that axis, in place of
/// the factor \p Size of \p Product.
static std::optional<ProposedFix> useOwnAxis(const KernelView &Faulty,
                                             NumberRef Product, NumberRef Size,
                                             unsigned Axis, FixProof Proof) {
  // Through a variable, the size may have other uses; and so may a helper.
  const auto *Written = cast<BinaryOperator>(Product->Source);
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
                 findHarm(View, checkCoverage(View), *A, Axis).happens();
        });
    return IsRight ? Standing::Right : Standing::Wrong;
  };
  std::string Own = "blockDim." + axisName(Axis).str();
  if (!Factor ||
      !Proof.context().Uses.parentsIn(Faulty.Kernel.Root).hasParent(Factor) ||
      !Proof.changeKernel(Faulty.Kernel.Root, "every launch needs it", Judge) ||
      !Proof.editor().replace(Factor->getSourceRange(), Own, Proof.edits()))
    return std::nullopt;
  Proof.assume("it is the kernel and not the block that is wrong");
  return Proof.conclude(Factor->getBeginLoc(), "scale it by " + Own);
}

namespace {

class DimensionMismatchCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    for (auto Find : {&DimensionMismatchCheck::mixedAxes,
                      &DimensionMismatchCheck::ignoredAxis,
                      &DimensionMismatchCheck::missingAxis})
      if (std::optional<Finding> Found = (this->*Find)(Facts))
        return *Found;
    if (!Facts.Kernel.isComplete())
      return CheckResult::unknown(Facts.Kernel.WhyIncomplete);
    if (Facts.Kernel.HidesIndices)
      return CheckResult::unknown("code out of sight may read other axes");
    bool Agrees = llvm::all_of(Axes, [&](unsigned Axis) {
      return llvm::none_of(Facts.accesses(),
                           [&](const Access *A) {
                             return findMixedAxes(Facts, *A, Axis);
                           }) &&
             Facts.Kernel.reads(Builtin::ThreadIdx, Axis) !=
                 Facts.L.Block[Axis]->Value->is(1) &&
             Facts.Kernel.reads(Builtin::BlockIdx, Axis) !=
                 Facts.L.Grid[Axis]->Value->is(1);
    });
    return Agrees
               ? CheckResult::safe(
                     "the kernel reads just the axes that are launched")
               : CheckResult::unknown("the axes differ, but no work is shown "
                                      "to be repeated or missed");
  }

  std::optional<Finding> ignoredAxis(const LaunchFacts &Facts) const {
    const Launch &L = Facts.L;
    const Access *Write = findOwnWork(Facts);
    if (!Write || !Facts.Kernel.isComplete() || Facts.Kernel.HidesIndices)
      return std::nullopt;

    for (unsigned Axis : Axes) {
      for (auto [Index, Size, What, Name] :
           {std::tuple(Builtin::ThreadIdx, L.Block[Axis], "block", "threadIdx"),
            std::tuple(Builtin::BlockIdx, L.Grid[Axis], "grid", "blockIdx")}) {
        if (Facts.Kernel.reads(Index, Axis) || Size->Value->is(1))
          continue;
        // A loop that steps over the whole grid only starts in the wrong place.
        if (const std::optional<Gap> &Missed = Facts.coverage().Missed;
            Missed && Missed->isExpected() && Missed->IsInStrideLoop &&
            Missed->Axis == Axis && Index == Builtin::BlockIdx &&
            Facts.Kernel.reads(Builtin::GridDim, Axis))
          continue;
        Scenario Question = Facts.reaching(*Write);
        std::optional<Extent> Of = extentOf(file().symbols(), Size);
        if ((!Of || !Of->RoundsUp) && !readsMissingAxis(Facts, Index))
          Question.unexpectedUnless(Question.evidenceFor(Size->Value));
        ScenarioResult Repeats =
            Question.where(file().terms().exceeds(Size->Value, 1)).solve();
        if (!Repeats.isExpected())
          continue;
        WitnessedFinding Found(L, Repeats.Example,
                               What + ("." + axisName(Axis)) + " is " +
                                   valueIn(Repeats.Example, Size->Value) +
                                   ", but " + kernelName(L) + " never reads " +
                                   Name + "." + axisName(Axis) +
                                   ", so its threads repeat each other's work");
        Found.noteLaunch().note(Write->inKernel()->getBeginLoc(),
                                "they all write the same element here");
        return Found.noteCaller();
      }
    }
    return std::nullopt;
  }

  std::optional<Finding> missingAxis(const LaunchFacts &Facts) const {
    const Launch &L = Facts.L;
    const std::optional<Gap> &Missed = Facts.coverage().Missed;
    if (!Missed || !Missed->isExpected() || Missed->Axis == 0 ||
        !L.Block[Missed->Axis]->Value->is(1))
      return std::nullopt;
    bool IsInGrid =
        !L.Grid[Missed->Axis]->Value->is(1) || Facts.Extents[Missed->Axis];
    if (IsInGrid && Missed->What != Gap::BeyondBlock)
      return std::nullopt;
    WitnessedFinding Found(
        L, Missed->Example,
        kernelName(L) + " has " + valueIn(Missed->Example, Missed->Items) +
            " items along " + axisName(Missed->Axis) + ", but the " +
            (IsInGrid ? "block" : "launch") + " has no such axis");
    Found.noteLaunch("", Missed->Items)
        .note(Missed->Where->inKernel()->getBeginLoc(),
              "only the first is reached here");
    return Found.noteCaller();
  }

  std::optional<Finding> mixedAxes(const LaunchFacts &Facts) const {
    for (const Access *A : Facts.accesses()) {
      for (unsigned Axis : Axes) {
        NumberRef Product = findMixedAxes(Facts, *A, Axis);
        ScenarioResult Harm = Product
                                  ? findHarm(Facts, Facts.coverage(), *A, Axis)
                                  : ScenarioResult();
        // A block that callers choose may always be square.
        if (!Harm.happens() ||
            !volumeOf(file().terms(), Facts.L.Block)->isConstant())
          continue;
        NumberRef Size = Product->Operands[0]->origin();
        if (Size->Which != Builtin::BlockDim)
          Size = Product->Operands[1]->origin();
        std::string Own = axisName(Axis).str();
        WitnessedFinding Found(
            Facts.L, Harm.Example, Product->Source->getExprLoc(),
            "blockIdx." + Own + " is scaled by blockDim." +
                axisName(Size->Axis) + ", which is " +
                valueIn(Harm.Example, Size->Value) + ", but a block has " +
                valueIn(Harm.Example, Facts.L.Block[Axis]->Value) +
                " threads along " + Own);
        Found.Propose = [&Facts, Product, Size, Axis](FixProof Proof) {
          return useOwnAxis(Facts, Product, Size, Axis, std::move(Proof));
        };
        return Found.noteLaunch().noteCaller();
      }
    }
    return std::nullopt;
  }
};

} // namespace

DEFINE_CHECK(DimensionMismatch)

} // namespace clang::cuda_launch
