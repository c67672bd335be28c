//===- KernelArgumentCheck.cpp - Arguments that do not survive the trip ---===//

#include "LaunchCheck.h"
#include "Wording.h"
#include "cuda-launch/Analysis/Arguments.h"
#include "cuda-launch/Analysis/Syntax.h"

namespace clang::cuda_launch {

namespace {

class KernelArgumentCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  Judgement judge(const LaunchFacts &Facts) override {
    const Launch &L = Facts.L;
    SourceLocation AtLaunch = L.Place->getBeginLoc();
    if (std::optional<CopiedOwner> Owner = findCopiedOwner(L))
      return Finding(Owner->Argument->getBeginLoc(),
                     "'" + spell(file().ast(), Owner->Argument) +
                         "' is copied for the launch, and destroying the copy "
                         "frees its device memory")
          .note(Owner->Free->getBeginLoc(),
                "the copy and the original both free it here");

    if (L.Kernel) {
      Excess Over = findExcess(
          file(), L, file().terms().constant(parameterBytes(L.Kernel)),
          targets(), [](const Target &T) { return T.MaxParameterBytes; });
      if (Over.isExpected())
        return Finding(AtLaunch,
                       "the parameters of " + kernelName(L) + " take " +
                           count(Over.Amount, "byte") + ", over the limit of " +
                           sym::toString(Over.Limit) + " " + on(*Over.On))
            .note(L.Kernel->getLocation(), "they are declared here");
    }

    if (std::optional<HostVirtualCall> Virtual = findHostVirtualCall(Facts)) {
      Finding Found(
          AtLaunch,
          kernelName(L) +
              " makes a virtual call on an object that was built on the host");
      Found.note(Virtual->Call->getExprLoc(),
                 "this goes through the host's table of functions");
      if (Virtual->Built)
        Found.note(Virtual->Built->getBeginLoc(), "the object comes from here");
      return Found;
    }

    if (std::optional<BrokenRestrict> Alias = findBrokenRestrict(Facts)) {
      WitnessedFinding Found(L, Alias->Example,
                             "one buffer is passed as both '" +
                                 nameOf(Alias->Written) + "' and '" +
                                 nameOf(Alias->Other) +
                                 "', which are declared __restrict__");
      Found.note(Alias->Write->Source->getBeginLoc(),
                 "this writes bytes that are also used through '" +
                     nameOf(Alias->Other) + "'");
      return Found.noteCaller();
    }
    return Facts.Kernel.isComplete()
               ? Judgement::safe(
                     "the arguments that are in sight survive the launch")
               : Judgement::unknown(Facts.Kernel.Gap);
  }
};

} // namespace

DEFINE_CHECK(KernelArgument)

} // namespace clang::cuda_launch
