//===- KernelArgumentCheck.cpp - Arguments that do not survive the trip ---===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Faults/Arguments.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

namespace {

class KernelArgumentCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    const Launch &L = Facts.L;
    SourceLocation AtLaunch = L.Place->getBeginLoc();
    if (std::optional<CopiedOwner> Owner = findCopiedOwner(L))
      return Finding(Owner->Argument->getBeginLoc(),
                     "'" + spell(file().ast(), Owner->Argument) +
                         "' is copied for the launch, and destroying the copy "
                         "frees its device memory")
          .note(Owner->Free->getBeginLoc(),
                "the copy and the original both free it here");

    Occurrence Worst =
        L.Kernel && !hasOwningArgument(L.Kernel) && !mayUseFreedMemory(Facts)
            ? Occurrence::Impossible
            : Occurrence::Unknown;
    if (L.Kernel) {
      Excess Over = findExcess(
          file(), L, file().terms().constant(parameterBytes(L.Kernel)),
          targets(), [](const Target &T) { return T.MaxParameterBytes; });
      Worst = std::max(Worst, Over.Occurs);
      if (Over.isExpected())
        return Finding(AtLaunch,
                       "the parameters of " + kernelName(L) + " take " +
                           count(Over.Amount, "byte") + ", over the limit of " +
                           sym::toString(Over.Limit) + " " + on(*Over.On))
            .note(L.Kernel->getLocation(), "they are declared here");
    }

    HostVirtualCall Virtual = findHostVirtualCall(Facts);
    if (Virtual.happens()) {
      Finding Found(
          AtLaunch,
          kernelName(L) +
              " makes a virtual call on an object that was built on the host");
      Found.note(Virtual.Call->getExprLoc(),
                 "this goes through the host's table of functions");
      if (Virtual.Built)
        Found.note(Virtual.Built->getBeginLoc(), "the object comes from here");
      return Found;
    }

    BrokenRestrict Alias = findBrokenRestrict(Facts);
    if (Alias.happens()) {
      WitnessedFinding Found(
          L, Alias.Example,
          "one buffer is passed as both '" + nameOf(Alias.Written) + "' and '" +
              nameOf(Alias.Other) + "', which are declared __restrict__");
      Found.note(Alias.Write->Source->getBeginLoc(),
                 "this writes bytes that are also used through '" +
                     nameOf(Alias.Other) + "'");
      return Found.noteCaller();
    }
    return silence(std::max({Worst, Virtual.Occurs, Alias.Occurs}),
                   "the arguments survive the launch",
                   Virtual.isImpossible()
                       ? "it is not known that the buffers are alive and apart"
                       : Facts.Kernel.doubtOnAccesses());
  }
};

} // namespace

DEFINE_CHECK(KernelArgument)

} // namespace clang::cuda_launch
