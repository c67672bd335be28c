//===- BadResources.cpp - A launch that asks more than a GPU has ----------===//

#include "Faults/BadResources.h"
#include "Assumptions/Assumptions.h"

namespace clang::cuda_launch {

static UncooperativeLaunch findUncooperativeLaunch(const KernelView &View) {
  const Launch &L = View.L;
  UncooperativeLaunch Worst{ScenarioResult::impossible(), nullptr};
  if (L.IsCooperative)
    return Worst;
  // Code out of sight may hold one.
  if (!View.Kernel.isComplete() || View.Kernel.HidesFeatures)
    Worst.doubt();
  for (const GridBarrier &Barrier : View.Kernel.all<GridBarrier>()) {
    ScenarioResult Found =
        Scenario(View.File, L)
            .running()
            .where(Barrier.Reached)
            .unknownUnless(View.File.terms().truth(!L.HasUnknownAttributes))
            .solve();
    if (Found.Occurs > Worst.Occurs)
      Worst = {Found, Barrier.Source};
  }
  return Worst;
}

/// Registers, which the source does not show, can only make it fewer.
static Integer mostResidentBlocks(sym::TermContext &Terms, const Launch &L,
                                  const Target &On) {
  Integer Warps = (std::max<Integer>(volumeOf(Terms, L.Block)->range().Min, 1) +
                   WarpSize - 1) /
                  WarpSize;
  Integer Most =
      std::min<Integer>(On.maxBlocksPerMultiprocessor(),
                        On.MaxThreadsPerMultiprocessor / WarpSize / Warps);
  if (Integer Bytes = L.SharedBytes->Value->range().Min; Bytes > 0)
    Most = std::min(Most, On.sharedMemoryPerMultiprocessor() / Bytes);
  return std::max<Integer>(Most, 1);
}

static CrowdedGrid findCrowdedGrid(const KernelView &View,
                                   ArrayRef<const Target *> Targets) {
  sym::TermContext &Terms = View.File.terms();
  Term Blocks = volumeOf(Terms, View.L.Grid);
  Term Count = View.File.device().multiprocessors();
  bool IsEach = sym::mentions(Blocks, Count);
  return {findExcess(View.File, View.L,
                     IsEach ? Terms.div(Blocks, Count) : Blocks, Targets,
                     [&](const Target &On) {
                       return mostResidentBlocks(Terms, View.L, On) *
                              (IsEach ? 1 : On.maxMultiprocessors());
                     }),
          IsEach};
}

static std::optional<ForeignOccupancy>
findForeignOccupancy(const KernelView &View) {
  FileAnalysis &File = View.File;
  sym::TermContext &Terms = File.terms();
  const Launch &L = View.L;
  Term Blocks = volumeOf(Terms, L.Grid);
  SmallVector<const OccupancyQuery *> Used;
  for (const OccupancyQuery &Query : L.Host->all<OccupancyQuery>())
    if (sym::mentions(Blocks, Query.Answer))
      Used.push_back(&Query);
  // The least of several may well be right.
  if (Used.size() != 1 || !Used.front()->Kernel || !L.Kernel ||
      !L.CompiledFor.empty())
    return std::nullopt;

  const OccupancyQuery &Query = *Used.front();
  bool IsOther = !File.program().areSame(Query.Kernel, L.Kernel);
  Term NeedsMore =
      Terms.either(Terms.less(Query.Threads, volumeOf(Terms, L.Block)),
                   Terms.less(Query.SharedBytes, L.SharedBytes->Value));
  // The grid takes all that the answer allows, and is more than one block each.
  Term Count = File.device().multiprocessors();
  ScenarioResult Found =
      Scenario(File, L)
          .choosing(Query.Answer)
          .where(IsOther ? Terms.truth(true) : NeedsMore)
          .where(Terms.exceeds(Query.Answer, 1))
          .where(Terms.atMost(Terms.mul(Query.Answer, Count), Blocks))
          .solve();
  if (!Found.happens())
    return std::nullopt;
  return ForeignOccupancy{Found, &Query, IsOther};
}

/// The most threads that a block can have if each uses \p Registers.
static Integer threadsWith(unsigned Registers) {
  int64_t Threads = mostPermissiveTarget().MaxThreadsPerBlock;
  while (chargedRegisters(Threads, Registers) > RegistersPerBlock)
    Threads -= WarpSize;
  return Threads;
}

static TooManyRegisters findTooManyRegisters(const KernelView &View,
                                             ArrayRef<const Target *> Targets) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  Term Threads = volumeOf(File.terms(), L.Block);
  // The compiler keeps a kernel within its __launch_bounds__.
  if (L.Kernel && File.attributesOf(L.Kernel).MaxThreads)
    return {{ScenarioResult::impossible()}, 0};
  Excess MayMatter =
      findExcess(File, L, Threads, threadsWith(MaxRegistersPerThread));
  if (MayMatter.isImpossible())
    return {MayMatter, 0};

  TooManyRegisters Worst{{ScenarioResult::impossible()}, 0};
  const Target *Usual = findTarget(assumed::TargetForRegisters);
  if (!L.CompiledFor.empty())
    Targets = L.CompiledFor;
  for (const Target *On : Targets.empty() ? ArrayRef(Usual) : Targets) {
    std::optional<unsigned> Registers =
        L.Kernel && MayMatter.happens()
            ? File.program().registersOf(L.Kernel, *On)
            : std::nullopt;
    if (!Registers) {
      Worst.doubt();
      continue;
    }
    Excess Over = findExcess(File, L, Threads, threadsWith(*Registers));
    Over.On = On;
    if (Over.Occurs > Worst.Occurs)
      Worst = {Over, *Registers};
  }
  return Worst;
}

FaultSearch<BadResources> findBadResources(const KernelView &View,
                                           ArrayRef<const Target *> Targets,
                                           Occurrence Threshold) {
  WorstCase Worst;
  if (UncooperativeLaunch Plain = Worst.note(findUncooperativeLaunch(View));
      Plain.happens())
    return Plain;
  if (View.L.IsCooperative) {
    if (CrowdedGrid Crowded = Worst.note(findCrowdedGrid(View, Targets));
        Crowded.Occurs >= Threshold)
      return Crowded;
    if (std::optional<ForeignOccupancy> Foreign = findForeignOccupancy(View))
      return *Foreign;
  }
  // What is resident depends on the GPU at hand.
  Worst.doubtUnless(!View.L.IsCooperative && !View.L.HasUnknownAttributes);
  if (TooManyRegisters Over = Worst.note(findTooManyRegisters(View, Targets));
      Over.Occurs >= Threshold)
    return Over;
  return Worst;
}

} // namespace clang::cuda_launch
