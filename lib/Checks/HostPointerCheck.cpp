//===- HostPointerCheck.cpp - A kernel dereferences host memory -----------===//

#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/HostAccess.h"
#include "Faults/SourcePlaces.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static StringRef describeStorage(const Object &Target) {
  if (Target.IsTensor)
    return "the storage of a tensor on the CPU";
  switch (Target.Kind) {
  case Storage::Stack:
    return "on the host's stack";
  case Storage::HostGlobal:
    return "a variable of the host";
  case Storage::HostShadow:
    return "the host's stand-in for a device variable; cudaGetSymbolAddress "
           "gives the real address";
  case Storage::HostContainer:
    return "the storage of a host container";
  default:
    return "on the host's heap";
  }
}

namespace {

class HostPointerCheck : public LaunchCheck {
public:
  HostPointerCheck(StringRef Name, tidy::ClangTidyContext *Context)
      : LaunchCheck(Name, Context),
        PageableMemoryAccess(
            parseFlag(Name + ".PageableMemoryAccess",
                      Options.get("PageableMemoryAccess", ""))) {}

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override {
    LaunchCheck::storeOptions(Map);
    Options.store(Map, "PageableMemoryAccess",
                  llvm::toStringRef(PageableMemoryAccess));
  }

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    if (PageableMemoryAccess)
      return CheckResult::safe("the device can reach all host memory");
    HostAccess Touch = findHostAccess(Facts);
    if (!Touch.happens())
      return safeOrUnknown(
          Touch.Occurs, "the device can reach all that the kernel uses",
          Touch.Where ? "it is not known what kind of memory a pointer leads to"
                      : Facts.Kernel.doubtOnAccesses());

    const Access &A = *Touch.Where;
    const Object &Target = *A.Address.Target;
    const Expr *InFunctor = placeInFunctor(Facts.L, A);
    Finding Found((InFunctor ? InFunctor : Facts.L.Place),
                  kernelName(Facts.L) + (A.writes() ? " writes " : " reads ") +
                      bufferName(Facts.L, A) + ", which is " +
                      describeStorage(Target));
    if (InFunctor)
      Found.note(Facts.L.Place, notes::LaunchesFunctor);
    if (InFunctor != A.Source)
      Found.note(A.Source, "the device cannot reach it here");
    if (Target.Variable)
      Found.note(Target.Variable, "it is declared here");
    else if (Target.Allocation)
      Found.note(Target.Allocation, "it comes from here");
    return Found;
  }

  bool PageableMemoryAccess;
};

} // namespace

DEFINE_CHECK(HostPointer)

} // namespace clang::cuda_launch
