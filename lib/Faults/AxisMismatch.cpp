//===- AxisMismatch.cpp - The launch and the kernel use other axes --------===//

#include "Faults/AxisMismatch.h"
#include "Query/IndexShape.h"

namespace clang::cuda_launch {

static NumberRef sizeAlong(const Launch &L, Builtin Index, unsigned Axis) {
  return (Index == Builtin::BlockIdx ? L.Grid : L.Block)[Axis];
}

ScenarioResult findHarmOfStride(const KernelView &View,
                                const CoverageReport &Coverage, const Access &A,
                                unsigned Axis) {
  if (const MissedItem *Missed = Coverage.expectedMiss();
      Missed && Missed->Axis == Axis)
    return *Missed;
  if (A.How != Access::Write)
    return {};
  // A thread of a later block meets one of the first, all else being equal.
  const DeviceSymbols &Device = View.File.device();
  sym::TermContext &Terms = View.File.terms();
  sym::Substitution Other = {{Device.blockIndex(Axis), Terms.constant(0)}};
  for (unsigned Rest : Axes)
    for (Term Same : {Device.blockIndex(Rest), Device.threadIndex(Rest)})
      if (Rest != Axis)
        Other[Same] = Same;
  return View.colliding(A, A, Other)
      .where(Terms.isNonZero(Device.blockIndex(Axis)))
      .solve();
}

/// If so, blockDim.x and blockDim.y may be equal in every call.
static bool isBlockChosenByCallers(const KernelView &View) {
  return !volumeOf(View.File.terms(), View.L.Block)->isConstant();
}

static std::optional<MixedAxes> findHarmfulMixedAxes(const LaunchFacts &Facts) {
  for (const Access *A : Facts.accesses()) {
    for (unsigned Axis : Axes) {
      NumberRef Product = findMixedAxes(Facts, *A, Axis);
      if (!Product)
        continue;
      MixedAxes Mixed{findHarmOfStride(Facts, Facts.coverage(), *A, Axis)};
      if (!Mixed.happens() || isBlockChosenByCallers(Facts))
        continue;
      Mixed.Axis = Axis;
      Mixed.Product = Product;
      Mixed.WrongSize = Product->Operands[0]->origin();
      if (Mixed.WrongSize->Which != Builtin::BlockDim)
        Mixed.WrongSize = Product->Operands[1]->origin();
      return Mixed;
    }
  }
  return std::nullopt;
}

/// A store of what a thread makes of its own element. Threads that differ only
/// along an axis which the kernel ignores all make it.
static const Access *findOwnWork(const KernelView &View) {
  // "i = atomicAdd(next, 1)" hands each thread other work.
  if (View.Kernel.UsesAtomicResult)
    return nullptr;
  // In a block of one thread, "out[threadIdx.x]" has a constant index, and is
  // still meant as the thread's own element.
  bool IsAlone = View.Kernel.reads(Builtin::ThreadIdx, 0) &&
                 volumeOf(View.File.terms(), View.L.Block)->is(1);
  bool HasReadOwnElement = false;
  for (const Access *A : View.accesses()) {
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
static bool readsMissingAxis(const KernelView &View, Builtin Index) {

  return llvm::any_of(Axes, [&](unsigned Axis) {
    return Axis > 0 && View.Kernel.reads(Index, Axis) &&
           sizeAlong(View.L, Index, Axis)->Value->is(1);
  });
}

/// As "for (i = threadIdx.x; i < n; i += blockDim.x * gridDim.x)" does. That is
/// a fault of coverage.
static bool onlyStartsLoopWrongly(const LaunchFacts &Facts, Builtin Index,
                                  unsigned Axis) {
  const MissedItem *Missed = Facts.coverage().expectedMiss();
  return Missed && Missed->IsInStrideLoop && Missed->Axis == Axis &&
         Index == Builtin::BlockIdx &&
         Facts.Kernel.reads(Builtin::GridDim, Axis);
}

/// A run in which several threads along the axis come to \p Write.
static ScenarioResult findRepetition(const KernelView &View,
                                     const Access &Write, Builtin Index,
                                     NumberRef Size) {
  Scenario Question = View.reaching(Write);
  std::optional<Extent> Of = extentOf(View.File.symbols(), Size);
  if ((!Of || !Of->RoundsUp) && !readsMissingAxis(View, Index))
    Question.unexpectedUnless(Question.evidenceFor(Size->Value));
  return Question.where(View.File.terms().exceeds(Size->Value, 1)).solve();
}

static std::optional<IgnoredAxis> findIgnoredAxis(const LaunchFacts &Facts) {
  const Access *Write = findOwnWork(Facts);
  if (!Write || !Facts.Kernel.isComplete() || Facts.Kernel.HidesIndices)
    return std::nullopt;
  for (unsigned Axis : Axes) {
    for (Builtin Index : {Builtin::ThreadIdx, Builtin::BlockIdx}) {
      NumberRef Size = sizeAlong(Facts.L, Index, Axis);
      if (Facts.Kernel.reads(Index, Axis) || Size->Value->is(1) ||
          onlyStartsLoopWrongly(Facts, Index, Axis))
        continue;
      IgnoredAxis Ignored{findRepetition(Facts, *Write, Index, Size)};
      if (!Ignored.isExpected())
        continue;
      Ignored.Index = Index;
      Ignored.Axis = Axis;
      Ignored.Size = Size;
      Ignored.Repeated = Write;
      return Ignored;
    }
  }
  return std::nullopt;
}

static std::optional<MissingAxis> findMissingAxis(const LaunchFacts &Facts) {
  const Launch &L = Facts.L;
  const MissedItem *Missed = Facts.coverage().expectedMiss();
  if (!Missed || Missed->Axis == 0 || !L.Block[Missed->Axis]->Value->is(1))
    return std::nullopt;
  bool IsInGrid =
      !L.Grid[Missed->Axis]->Value->is(1) || Facts.Extents[Missed->Axis];
  if (IsInGrid && Missed->What != MissedItem::BeyondBlock)
    return std::nullopt;
  return MissingAxis{*Missed, IsInGrid};
}

std::optional<AxisMismatch> findAxisMismatch(const LaunchFacts &Facts) {
  if (std::optional<MixedAxes> Mixed = findHarmfulMixedAxes(Facts))
    return *Mixed;
  if (std::optional<IgnoredAxis> Ignored = findIgnoredAxis(Facts))
    return *Ignored;
  if (std::optional<MissingAxis> Missing = findMissingAxis(Facts))
    return *Missing;
  return std::nullopt;
}

bool axesAgree(const KernelView &View) {
  return llvm::all_of(Axes, [&](unsigned Axis) {
    auto Mixes = [&](const Access *A) { return findMixedAxes(View, *A, Axis); };
    auto IsReadIfLaunched = [&](Builtin Index) {
      return View.Kernel.reads(Index, Axis) !=
             sizeAlong(View.L, Index, Axis)->Value->is(1);
    };
    return llvm::none_of(View.accesses(), Mixes) &&
           IsReadIfLaunched(Builtin::ThreadIdx) &&
           IsReadIfLaunched(Builtin::BlockIdx);
  });
}

} // namespace clang::cuda_launch
