//===- BadBlock.cpp - A block that the launch rejects ---------------------===//

#include "Faults/BadBlock.h"
#include "Assumptions/Assumptions.h"
#include "Faults/Amounts.h"
#include "Query/IndexShape.h"
#include "Source/HeldBackKernels.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

static Term threadsPerMultiprocessor(FileAnalysis &File) {
  return File.device().property(DeviceProperty::ThreadsPerMultiprocessor);
}

bool usesMultiprocessorLimit(FileAnalysis &File, const Launch &L) {
  return sym::mentions(volumeOf(File.terms(), L.Block),
                       threadsPerMultiprocessor(File));
}

std::optional<Integer> launchBoundOf(FileAnalysis &File, const Launch &L) {
  NumberRef Bound = L.Kernel ? File.attributesOf(L.Kernel).MaxThreads : nullptr;
  return Bound ? Bound->Value->value() : std::nullopt;
}

Location launchBoundPlace(const Launch &L) {
  const auto *Declared = L.Kernel->getAttr<CUDALaunchBoundsAttr>();
  return {Declared->getMaxThreads(), Declared->getLocation()};
}

BlockLimits blockLimitsOf(FileAnalysis &File, const Launch &L,
                          ArrayRef<const Target *> Targets) {
  // The oldest target has the lowest limits.
  const Target &Oldest =
      Targets.empty() ? mostPermissiveTarget() : *Targets.front();
  Integer Bound = launchBoundOf(File, L).value_or(INT32_MAX);
  return {std::min<Integer>(Oldest.MaxThreadsPerBlock, Bound), Oldest.MaxBlock};
}

static ScenarioResult findUndeclaredBlock(FileAnalysis &File, const Launch &L) {
  if (!L.PassedBlock)
    return ScenarioResult::impossible();
  sym::TermContext &Terms = File.terms();
  Term Threads = volumeOf(Terms, *L.PassedBlock);
  Term IsSame = Terms.truth(true);
  for (auto [Passed, Declared] : llvm::zip(*L.PassedBlock, L.Block))
    IsSame = Terms.both(IsSame, Terms.equal(Passed->Value, Declared->Value));
  Term IsAccepted =
      Terms.either(IsSame, Terms.equal(Threads, Terms.constant(1)));
  return solveForAmount(Terms, Scenario(File, L), Terms.negate(IsAccepted),
                        Threads);
}

static Excess findTooManyThreads(FileAnalysis &File, const Launch &L,
                                 Term Threads,
                                 ArrayRef<const Target *> Targets) {
  TargetList Tried(Targets);
  if (Tried.empty() &&
      File.ideal().areEqual(Threads, threadsPerMultiprocessor(File)))
    Tried.push_back(findTarget(assumed::UsualTarget));
  return findExcess(File, L, Threads, Tried,
                    [](const Target &T) { return T.MaxThreadsPerBlock; });
}

/// Whether the block has all the items along \p Axis, although the grid and the
/// kernel share them out among several blocks.
static bool isCountGivenAsBlock(const KernelView &View, unsigned Axis) {
  const std::optional<Extent> &Of = View.Extents[Axis];
  if (!Of || !Of->RoundsUp)
    return false;
  sym::Polynomial Items = View.expand(Of->Items);
  auto Bounds = [&](NumberRef Index, NumberRef Limit) {
    return View.expand(Index) == positionInGrid(View, Axis) &&
           View.expand(Limit) == Items;
  };
  return View.expand(View.L.Block[Axis]) == Items &&
         View.expand(Of->PerBlock) != Items &&
         llvm::any_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
           return Bounds(C.Left, C.Right) || Bounds(C.Right, C.Left);
         });
}

FaultSearch<BadBlock> findBadBlock(const KernelView &View,
                                   ArrayRef<const Target *> Targets) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  WorstCase Worst;
  if (ScenarioResult Other = Worst.note(findUndeclaredBlock(File, L));
      Other.isExpected())
    return UndeclaredBlock{Other};
  for (unsigned Axis : Axes) {
    ScenarioResult Empty = Worst.note(findEmptiness(File, L, L.Block[Axis]));
    if (Empty.isExpected())
      return EmptyAxis{Empty, Axis};
  }

  Term Threads = volumeOf(File.terms(), L.Block);
  Excess Crowded = Worst.note(findTooManyThreads(File, L, Threads, Targets));
  if (Crowded.isExpected())
    return TooManyThreads{Crowded};
  for (unsigned Axis : Axes)
    if (Crowded.happens() && isCountGivenAsBlock(View, Axis))
      return CountAsBlock{Crowded, Axis};
  for (unsigned Axis : Axes) {
    Excess Over = findExcess(File, L, L.Block[Axis]->Value, Targets,
                             [&](const Target &T) { return T.MaxBlock[Axis]; });
    if (Worst.note(Over).isExpected())
      return OverlongAxis{Over, Axis};
  }

  if (std::optional<Integer> Bound = launchBoundOf(File, L)) {
    Excess Over = Worst.note(findExcess(File, L, Threads, *Bound));
    if (Over.isExpected())
      return OverLaunchBound{Over, launchBoundPlace(L)};
  } else if (!L.Kernel || !(L.Kernel->hasBody() || isHeldBack(L.Kernel)) ||
             L.Kernel->hasAttr<CUDALaunchBoundsAttr>()) {
    // A definition in another file may have a bound of its own.
    Worst.doubt();
  }
  return Worst;
}

ScenarioResult findRejection(FileAnalysis &File, const Launch &L) {
  const Target &Any = mostPermissiveTarget();
  SmallVector<std::pair<Term, Integer>, 7> Limits = {
      {volumeOf(File.terms(), L.Block), Any.MaxThreadsPerBlock}};
  // One axis can show it where another is not known.
  for (unsigned Axis : Axes)
    Limits.push_back({L.Block[Axis]->Value, Any.MaxBlock[Axis]});
  WorstCase Worst;
  for (auto [Amount, Limit] : Limits)
    if (Excess Over = Worst.note(findExcess(File, L, Amount, Limit));
        Over.happens())
      return Over;
  return {Worst.occurrence(), {}};
}

} // namespace clang::cuda_launch
