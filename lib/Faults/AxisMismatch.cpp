//===- AxisMismatch.cpp - The launch and the kernel use other axes --------===//

#include "Faults/AxisMismatch.h"
#include "Query/IndexShape.h"

namespace clang::cuda_launch {

using sym::Polynomial;
using sym::SymbolKind;

static constexpr size_t MaxRepeatedWrites = 32;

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

/// Whether \p Size is computed from a count that the kernel tests on its way to
/// \p A.
static bool isSizedByBoundOf(const KernelView &View, const Access &A,
                             NumberRef Size) {
  std::optional<Extent> Of = extentOf(View.File.symbols(), Size);
  return (Of || !Size->Value->isConstant()) &&
         llvm::any_of(
             View.guardsOf(A, /*InAlternatives=*/false), [&](const Guard &G) {
               return G.limit() && View.expand(G.limit()) ==
                                       View.expand(Of ? Of->Items : Size);
             });
}

/// In a block of one thread, "out[threadIdx.x]" has a constant index, and is
/// still meant as the thread's own element.
static bool isAlone(const KernelView &View) {
  return View.Kernel.reads(Builtin::ThreadIdx, 0) &&
         volumeOf(View.File.terms(), View.L.Block)->is(1);
}

/// The stores of what a thread makes of its own element, or of the items that
/// the grid is for. Threads that differ only along an axis which the kernel
/// ignores all make them.
static SmallVector<const Access *> findOwnWork(const KernelView &View) {
  // "i = atomicAdd(next, 1)" hands each thread other work.
  if (View.Kernel.UsesAtomicResult)
    return {};
  SmallVector<const Access *> Work;
  bool HasReadOwnElement = false;
  for (const Access *A : View.accesses()) {
    if (A->Address.Target->isShared())
      continue;
    Term Offset = A->Address.Offset->Value;
    bool IsOwn = Offset->has(SymbolKind::Index);
    HasReadOwnElement |= IsOwn && !A->writes();
    auto WalksOverItems = [&] {
      return Offset->has(SymbolKind::Iteration) &&
             isSizedByBoundOf(View, *A, View.L.Grid[0]);
    };
    if ((A->How == Access::Write && (IsOwn || isAlone(View))) ||
        (View.accumulates(*A) && (HasReadOwnElement || WalksOverItems())))
      Work.push_back(A);
  }
  return Work;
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

/// Whether the grid or the allocation counts on an element for each of the
/// threads along the ignored \p Index, which the store \p A does not give them.
static bool countsOnEachThread(const KernelView &View, const Access &A,
                               Builtin Index, unsigned Axis) {
  if (A.Address.Offset->Value->has(SymbolKind::Iteration))
    return false;
  if (Index == Builtin::BlockIdx && View.Extents[Axis])
    return true;
  sym::TermContext &Terms = View.File.terms();
  Polynomial Threads = View.expand(volumeOf(Terms, View.L.Block));
  Polynomial ItemsPerBlock = Polynomial::constant(1);
  for (const std::optional<Extent> &Of : View.Extents)
    if (Of)
      ItemsPerBlock = ItemsPerBlock * View.expand(Of->PerBlock);
  if (Index == Builtin::ThreadIdx && ItemsPerBlock == Threads)
    return true;
  // A guard would show where the data ends.
  if (!View.guardsOf(A, /*InAlternatives=*/false).empty())
    return false;
  NumberRef Size = A.Address.Target->Size;
  return readsMissingAxis(View, Index) ||
         (Size &&
          View.expand(Size) == View.expand(volumeOf(Terms, View.L.Grid)) *
                                   Threads * Polynomial::constant(A.Bytes));
}

/// Threads that store the same value do no harm, unless they were needed
/// elsewhere.
static bool isRepetitionHarmful(const LaunchFacts &Facts, const Access &Write,
                                Builtin Index, unsigned Axis) {
  auto AccumulatesInBlock = [&](const Access *A) {
    return A->Address.Target->isShared() && Facts.accumulates(*A);
  };
  return Facts.accumulates(Write) || isAlone(Facts) ||
         (Index == Builtin::ThreadIdx &&
          llvm::any_of(Facts.accesses(), AccumulatesInBlock)) ||
         countsOnEachThread(Facts, Write, Index, Axis) ||
         Facts.coverage().expectedMiss();
}

/// Whether \p Condition is the test of a loop whose length the kernel reads
/// from memory. Some data takes the threads into it, and they all read the
/// same.
static bool entersLoopOverData(const KernelView &View, Term Condition) {
  if (Condition->op() != sym::Op::Less ||
      !withoutWraps(Condition->operand(0))->isSymbol(SymbolKind::Iteration))
    return false;
  auto IsArgument = [&](Term Symbol) {
    return llvm::any_of(View.L.Arguments, [&](const Value &Argument) {
      return Argument.number() &&
             sym::mentions(Argument.number()->Value, Symbol);
    });
  };
  sym::TermSet Unknown = sym::symbolsOf(Condition, SymbolKind::Opaque);
  return !Unknown.empty() && llvm::none_of(Unknown, IsArgument);
}

/// A run in which several threads along the axis come to \p Write.
static IgnoredAxis findRepetition(const KernelView &View, const Access &Write,
                                  Builtin Index, unsigned Axis) {
  NumberRef Size = sizeAlong(View.L, Index, Axis);
  std::optional<Extent> Of = extentOf(View.File.symbols(), Size);
  bool IsRoundedUp = Of && Of->RoundsUp;
  bool IsSizedByItems = isSizedByBoundOf(View, Write, Size);
  Scenario Question(View.File, View.L);
  Question.running().show(Write.Address.Offset->Value);
  for (Term Condition : conditionsOf(Write.Reached))
    if (!entersLoopOverData(View, Condition))
      Question.where(Condition);
  if (!IsRoundedUp && !IsSizedByItems && !readsMissingAxis(View, Index))
    Question.unexpectedUnless(Question.evidenceFor(Size->Value));
  Question.where(View.File.terms().exceeds(Size->Value, 1));
  // Other axes may only take up what x cannot hold, which callers may never
  // pass.
  bool IsContradiction = Size->Value->isConstant() ||
                         (Axis == 0 && (IsRoundedUp || IsSizedByItems));
  return {Question.solve(), Index, Axis, Size, &Write, IsContradiction};
}

static std::optional<IgnoredAxis> findIgnoredAxis(const LaunchFacts &Facts) {
  if (!Facts.Kernel.isComplete() || Facts.Kernel.HidesIndices)
    return std::nullopt;
  std::optional<SmallVector<const Access *>> Work;
  for (unsigned Axis : Axes) {
    for (Builtin Index : {Builtin::ThreadIdx, Builtin::BlockIdx}) {
      if (Facts.Kernel.reads(Index, Axis) ||
          sizeAlong(Facts.L, Index, Axis)->Value->is(1) ||
          onlyStartsLoopWrongly(Facts, Index, Axis))
        continue;
      if (!Work)
        Work = findOwnWork(Facts);
      size_t Tried = 0;
      for (const Access *Write : *Work) {

        if (!isRepetitionHarmful(Facts, *Write, Index, Axis) ||
            ++Tried > MaxRepeatedWrites)
          continue;
        if (IgnoredAxis Ignored = findRepetition(Facts, *Write, Index, Axis);
            Ignored.isExpected())
          return Ignored;
      }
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
