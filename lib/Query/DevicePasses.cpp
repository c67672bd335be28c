//===- DevicePasses.cpp - A kernel as each target sees it -----------------===//

#include "Query/DevicePasses.h"
#include "Index/LiveText.h"
#include "Source/ArchTests.h"

namespace clang::cuda_launch {

/// Each pass costs a parse. Beyond these, the oldest and the newest are taken.
static constexpr size_t MaxPassesForNamedTargets = 6;
static constexpr size_t MaxPassesForAnyTarget = 2;
/// The range of targets that both nvcc 13 and Clang 19 know.
static constexpr unsigned OldestLikelyTarget = 75;
static constexpr unsigned NewestLikelyTarget = 90;

DevicePasses::DevicePasses(Program &Units, ArrayRef<const Target *> Named)
    : Units(Units), Targets(Named.begin(), Named.end()),
      MaxPasses(Named.empty() ? MaxPassesForAnyTarget
                              : MaxPassesForNamedTargets) {
  if (Named.empty())
    for (const Target &T : allTargets())
      if (T.Version >= OldestLikelyTarget && T.Version <= NewestLikelyTarget)
        Targets.push_back(&T);
  llvm::sort(Targets, comesBefore);
}

const std::vector<TargetList> &DevicePasses::groupsIn(Unit &Host) {
  std::vector<TargetList> &Known = Groups[&Host];
  if (!Known.empty())
    return Known;
  const SmallVector<StringRef, 0> Texts = Host.arch().texts();
  // A common header has many macros and helpers that one file does not use.
  const ArchTests Tests(Texts,
                        liveTokensOf(Texts, [](const Outline::Body &Body) {
                          return Body.IsForDevice || Body.Definition.empty();
                        }));
  for (const Target *T : Targets) {
    if (Known.empty() || Tests.tellApart(*Known.back().front(), *T))
      Known.emplace_back();
    Known.back().push_back(T);
  }
  return Known;
}

SmallVector<const Launch *, 1> DevicePasses::specialize(const Launch &L) {
  if (!L.Kernel || !Units.seesOtherFiles())
    return {&L};
  Unit &Host = Units.unitOf(L.Kernel);
  if (!Host.arch().reaches(L.Kernel))
    return {&L};

  const std::vector<TargetList> &All = groupsIn(Host);
  SmallVector<const Launch *, 1> Result;
  for (auto [Index, Alike] : llvm::enumerate(All)) {
    if (Index + 1 >= MaxPasses && Index + 1 < All.size())
      continue;
    const FunctionDecl *Kernel = Units.onDevice(L.Kernel, Alike.back());
    if (!Kernel)
      continue;
    Launch &Copy = Copies.emplace_back(L);
    Copy.Kernel = Kernel->getMostRecentDecl();
    Copy.CompiledFor = Alike;
    Result.push_back(&Copy);
  }
  if (Result.size() < All.size())
    Result.push_back(&L);
  return Result;
}

} // namespace clang::cuda_launch
