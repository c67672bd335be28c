//===- BrokenRestrict.cpp - One buffer for two __restrict__ parameters ----===//

#include "Faults/BrokenRestrict.h"
#include "Faults/RestrictedUse.h"
#include "llvm/ADT/MapVector.h"

namespace clang::cuda_launch {

static constexpr size_t MaxAliasTests = 16;

/// Whether \p Write stores to just the item that \p Read has taken before it.
/// That breaks the promise, but the store waits for the value.
static bool replacesItem(const KernelView &View, const Access &Write,
                         const Access &Read, bool IsReadFirst) {
  return IsReadFirst && !Read.writes() && Read.Bytes == Write.Bytes &&
         View.offsetOf(Read) == View.offsetOf(Write);
}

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
  // Also those that repeat an earlier one, since their order matters.
  SmallVector<const Access *> Accesses;
  for (const Access &A : Split.Kernel.all<Access>())
    if (A.Address.Target == Twin || A.Address.Target == Original.Target)
      Accesses.push_back(&A);
  for (auto [WriteAt, Write] : llvm::enumerate(Accesses)) {
    const Object *Target = Write->Address.Target;
    for (auto [OtherAt, Other] : llvm::enumerate(Accesses)) {
      if (!Write->writes() || Other->Address.Target == Target)
        continue;
      if (replacesItem(Split, *Write, *Other, OtherAt < WriteAt)) {
        Worst.doubt();
        continue;
      }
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

static BrokenRestrict findInKernel(const KernelView &View) {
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

/// Whether the two accesses meet within one call. Callers answer for pointers
/// that are a varying distance apart.
static ScenarioResult findMeeting(const KernelView &View, const Access &Write,
                                  const Access &Other) {
  if (!(View.offsetOf(Write) - View.offsetOf(Other)).value())
    return {};
  // Another round of a loop may be another call.
  sym::Substitution SecondThread;
  for (Term Round :
       sym::symbolsOf(Other.Address.Offset->Value, sym::SymbolKind::Iteration))
    SecondThread[Round] = Round;
  return View.colliding(Write, Other, SecondThread).solve();
}

/// For the device functions that the kernel calls.
static BrokenRestrict findInCalls(const KernelView &View) {
  BrokenRestrict Worst{ScenarioResult::impossible()};
  using Through = std::pair<const Access *, const ParmVarDecl *>;
  llvm::MapVector<std::pair<const CallSite *, const Object *>,
                  SmallVector<Through>>
      ByBuffer;
  // Also those that repeat an earlier one, which may go through the other
  // pointer.
  for (const Access &A : View.Kernel.all<Access>()) {
    if (!isUnderRestrictedCall(A))
      continue;
    SmallVector<RestrictedUse, 2> Uses = restrictedUsesOf(A);
    if (Uses.empty() && !A.Address.Target->isShared())
      Worst.doubt();
    for (auto [Call, Parameter] : Uses)
      ByBuffer[{Call, A.Address.Target}].push_back({&A, Parameter});
  }

  size_t Tests = 0;
  for (ArrayRef<Through> Accesses : llvm::make_second_range(ByBuffer)) {
    for (const Through &Store : Accesses) {
      for (const Through &Use : Accesses) {
        auto [Write, Written] = Store;
        auto [Other, Second] = Use;
        if (!Write->writes() || Written == Second)
          continue;
        if (replacesItem(View, *Write, *Other, &Use < &Store)) {
          Worst.doubt();
          continue;
        }
        if (++Tests > MaxAliasTests)
          return {};
        ScenarioResult Found = findMeeting(View, *Write, *Other);
        if (Found.happens())
          return {Found, Written, Second, Write};
        if (!Found.isImpossible())
          Worst.doubt();
      }
    }
  }
  return Worst;
}

BrokenRestrict findBrokenRestrict(const KernelView &View) {
  if (!View.Kernel.Root)
    return {};
  BrokenRestrict InKernel = findInKernel(View);
  if (InKernel.happens())
    return InKernel;
  BrokenRestrict InCalls = findInCalls(View);
  return InCalls.Occurs > InKernel.Occurs ? InCalls : InKernel;
}

} // namespace clang::cuda_launch
