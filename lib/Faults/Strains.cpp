//===- Strains.cpp - The amounts that a launch must keep within limits ----===//

#include "Faults/Strains.h"
#include "Faults/Amounts.h"
#include "Faults/BadBlock.h"
#include "Faults/BadSharedMemory.h"
#include "Faults/SharedMemoryLimit.h"

namespace clang::cuda_launch {

bool Strain::isLike(const Strain &Other) const {
  return What == Other.What && Axis == Other.Axis &&
         (!isStep() || (Wrapped.What == Other.Wrapped.What &&
                        Wrapped.Step->Source == Other.Wrapped.Step->Source));
}

static void addLimits(const KernelView &View, ArrayRef<const Target *> Targets,
                      std::vector<Strain> &Strains) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  auto Add = [&](Strain::Kind What, Term Amount, unsigned Axis,
                 llvm::function_ref<Integer(const Target &)> LimitOn) {
    Strains.push_back(
        {What, Amount, findExcess(File, L, Amount, Targets, LimitOn), Axis});
  };
  for (unsigned Axis : Axes)
    Add(Strain::GridAxis, signedValueOf(L.Grid[Axis]), Axis,
        [&](const Target &T) { return T.MaxGrid[Axis]; });

  Term Threads = volumeOf(File.terms(), L.Block);
  if (std::optional<Integer> Bound = launchBoundOf(File, L))
    Strains.push_back(
        {Strain::LaunchBound, Threads, findExcess(File, L, Threads, *Bound)});
  else
    Add(Strain::BlockThreads, Threads, 0,
        [](const Target &T) { return T.MaxThreadsPerBlock; });
  // Only z may be shorter than the whole block.
  Add(Strain::BlockAxis, L.Block[2]->Value, 2,
      [](const Target &T) { return T.MaxBlock[2]; });

  Integer Static = staticSharedBytes(View);
  Term Bytes = File.terms().add(L.SharedBytes->Value, Static);
  if (Excess Over = SharedMemoryLimit(File, L, Static).findExcessOn(Targets);
      Over.happens())
    Strains.push_back({Strain::SharedMemory, Bytes, Over});
  else
    Add(Strain::SharedMemory, Bytes, 0,
        [](const Target &T) { return T.MaxSharedMemoryOptIn; });
}

std::vector<Strain> strainsOf(const KernelView &View,
                              ArrayRef<const Target *> Targets) {
  std::vector<Strain> Strains;
  addLimits(View, Targets, Strains);
  llvm::SmallDenseSet<NumberRef, 32> Seen;
  auto AddSteps = [&](Strain::Kind What, ArrayRef<WrappedStep> Steps,
                      unsigned Axis) {
    for (const WrappedStep &Wrapped : Steps) {
      Excess Over;
      Over.Limit = Wrapped.limit();
      if (Seen.insert(Wrapped.Step).second)
        Strains.push_back({What, Wrapped.Wanted, Over, Axis, Wrapped});
    }
  };
  AddSteps(Strain::KernelStep, wrappedStepsOf(View), 0);
  AddSteps(Strain::KernelStep, wrappedStepsOfTables(View), 0);
  for (unsigned Axis : Axes)
    AddSteps(Strain::GridStep,
             wrappedStepsOf(View.File.terms(), View.L.Grid[Axis]), Axis);
  return Strains;
}

} // namespace clang::cuda_launch
