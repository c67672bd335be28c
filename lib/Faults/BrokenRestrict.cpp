//===- BrokenRestrict.cpp - One buffer for two __restrict__ parameters ----===//

#include "Faults/BrokenRestrict.h"

namespace clang::cuda_launch {

static constexpr size_t MaxAliasTests = 16;

/// Runs the kernel again with a buffer of its own for the second parameter, to
/// tell which accesses go through which.
static BrokenRestrict findClash(const KernelView &View, unsigned First,
                                unsigned Second) {
  Launch Apart = View.L;
  Pointer Original = *Apart.Arguments[Second].as<Pointer>();
  Object *Twin = View.File.copyOf(Original.Target);
  Apart.Arguments[Second] = Pointer{Twin, Original.Offset};
  KernelView Split(View.File, Apart);

  BrokenRestrict Worst{Split.Kernel.isComplete() ? ScenarioResult::impossible()
                                                 : ScenarioResult()};
  size_t Tests = 0;
  for (const Access *Write : Split.accesses()) {
    const Object *Target = Write->Address.Target;
    if (!Write->writes() || (Target != Twin && Target != Original.Target))
      continue;
    for (const Access *Other : Split.accesses()) {
      if (Other->Address.Target != (Target == Twin ? Original.Target : Twin))
        continue;
      if (++Tests > MaxAliasTests)
        return {};
      sym::Substitution SecondThread;
      ScenarioResult Found =
          Split.colliding(*Write, *Other, SecondThread).solve();
      if (Found.happens()) {
        BrokenRestrict Clash{Found};
        Clash.Written = View.Kernel.Root->getParamDecl(First);
        Clash.Other = View.Kernel.Root->getParamDecl(Second);
        if (Target == Twin)
          std::swap(Clash.Written, Clash.Other);
        Clash.Write = Write;
        return Clash;
      }
      if (!Found.isImpossible())
        Worst.doubt();
    }
  }
  return Worst;
}

BrokenRestrict findBrokenRestrict(const KernelView &View) {
  if (!View.Kernel.Root)
    return {};
  BrokenRestrict Worst{ScenarioResult::impossible()};
  SmallVector<std::pair<unsigned, Pointer>> Restricted;
  for (auto [Index, Argument] : llvm::enumerate(View.L.Arguments)) {
    if (!View.Kernel.Root->getParamDecl(Index)->getType().isRestrictQualified())
      continue;
    const auto *P = Argument.as<Pointer>();
    if (P && P->Target)
      Restricted.push_back({Index, *P});
    // Memory from out of sight may be the same as another argument's.
    if (!P || (P->Target && P->Target->Kind == Storage::Unknown))
      Worst.doubt();
  }
  for (auto [Second, Q] : Restricted) {
    for (auto [First, P] : Restricted) {
      if (First >= Second || P.Target != Q.Target)
        continue;
      BrokenRestrict Found;
      if ((View.expand(P.Offset) - View.expand(Q.Offset)).value())
        Found = findClash(View, First, Second);
      if (Found.happens())
        return Found;
      if (!Found.isImpossible())
        Worst.doubt();
    }
  }
  return Worst;
}

} // namespace clang::cuda_launch
