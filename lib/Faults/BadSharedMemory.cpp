//===- BadSharedMemory.cpp - Too much shared memory, or too little --------===//

#include "Faults/BadSharedMemory.h"
#include "Faults/Overrun.h"
#include "Faults/SharedMemoryLimit.h"
#include "Query/IndexShape.h"

namespace clang::cuda_launch {

Integer staticSharedBytes(const KernelView &View) {
  llvm::SmallDenseSet<const Object *> Used;
  for (const Access *A : View.accesses())
    if (A->How != Access::Write)
      Used.insert(A->Address.Target);
  for (const Escape &E : View.Kernel.all<Escape>())
    Used.insert(E.Target);
  Integer Bytes = 0;
  for (const Object *Target : Used)
    if (Target && Target->Kind == Storage::StaticShared && Target->Size)
      Bytes += *Target->Size->Value->value();
  return Bytes;
}

bool wastesDynamicMemory(const KernelView &View) {
  Term Bytes = View.L.SharedBytes->Value;
  return !Bytes->is(0) && !Bytes->has(sym::SymbolKind::Opaque) &&
         View.L.SharedBytes->origin()->Source && View.Kernel.isComplete() &&
         !View.Kernel.HidesIndices && !View.Kernel.NamesDynamicShared;
}

static std::optional<BadSharedMemory>
findTooMuch(const KernelView &View, ArrayRef<const Target *> Targets,
            WorstCase &Worst) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  Integer Static = staticSharedBytes(View);
  Term Total = File.terms().add(L.SharedBytes->Value, Static);
  Excess Over = findExcess(File, L, Total, Targets, [](const Target &T) {
    return T.MaxSharedMemoryOptIn;
  });
  if (Worst.note(Over).isExpected())
    return OverHardwareLimit{{Over, Static}};

  SharedMemoryLimit Limit(File, L, Static);
  Over = Total->is(0) ? Excess{ScenarioResult::impossible()}
                      : Limit.findExcessOn(Targets);
  if (!Over.isExpected()) {
    if (Worst.occurrence() == Occurrence::Impossible)
      Worst.doubtUnless(Limit.surelyHolds(Targets));
    return std::nullopt;
  }
  if (const OptIn *InForce = Limit.optInOn(*Over.On))
    return OverOptIn{{Over, Static}, InForce};

  const Grant &Granted = Limit.grant();
  MissingOptIn Missing{{Over, Static}};
  Missing.Failed = Granted.Steps.empty() ? nullptr : Granted.Steps.back().Call;
  Missing.TooLate = Granted.TooLate;
  Missing.ForAnother = Granted.ForAnother;
  return Missing;
}

static ScenarioResult findAnyUse(const KernelView &View, const Access &A) {
  Scenario Question(View.File, View.L);
  // An access without a condition is made whenever the kernel runs, so it is
  // enough that the launch is reached.
  return (A.Reached ? Question.running().where(A.Reached) : Question).solve();
}

/// Whether all that callers have to do with \p A is to give a block enough
/// items.
static bool followsFromBlockAlone(const KernelView &View, const Access &A) {
  auto HasInput = [](Term T) { return T->has(sym::SymbolKind::Input); };
  Term Offset = A.Address.Offset->Value;
  return View.isShapedByLauncher() &&
         A.Address.Target->Size->Value->isConstant() && !HasInput(Offset) &&
         !dependsOnBlock(View, Offset) &&
         llvm::all_of(conditionsOf(A.Reached), [&](Term Condition) {
           return !HasInput(Condition) || (dependsOnBlock(View, Condition) &&
                                           View.isTiedToLaunch(Condition));
         });
}

static std::optional<BadSharedMemory> findTooLittle(const KernelView &View,
                                                    WorstCase &Worst) {
  for (const Access *A : View.accesses()) {
    const Object &Target = *A->Address.Target;
    if (!Target.isShared())
      continue;
    if (Target.Kind == Storage::DynamicShared &&
        View.L.SharedBytes->Value->is(0)) {
      if (ScenarioResult Use = Worst.note(findAnyUse(View, *A)); Use.happens())
        return NoDynamicMemory{Use, A};
    } else if (isAllocationInSight(View, *A)) {
      if (ScenarioResult Overrun = Worst.note(findOverrun(View, *A));
          Overrun.happens())
        return SharedOverrun{Overrun, A, followsFromBlockAlone(View, *A)};
    } else {
      Worst.doubt();
    }
  }
  return std::nullopt;
}

FaultSearch<BadSharedMemory>
findBadSharedMemory(const KernelView &View, ArrayRef<const Target *> Targets) {
  WorstCase Worst;
  Worst.doubtUnless(View.Kernel.doubtOnAccesses().empty());
  if (auto Fault = findTooMuch(View, Targets, Worst))
    return *Fault;
  if (auto Fault = findTooLittle(View, Worst))
    return *Fault;
  return Worst;
}

} // namespace clang::cuda_launch
