//===- LaunchResourcesCheck.cpp - A launch asks more than a GPU has -------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/BadResources.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

namespace {

struct ResourceWording {
  const Launch &L;

  Finding operator()(const UncooperativeLaunch &Fault) const {
    WitnessedFinding Found(L, Fault.Example,
                           kernelName(L) + " waits for its whole grid, which "
                                           "only a cooperative launch allows");
    Found.note(Fault.Barrier, "under any other launch, this traps");
    Found.Advice = {L.Place, "launch it with 'cudaLaunchCooperativeKernel'"};
    return Found.noteCaller();
  }

  Finding operator()(const CrowdedGrid &Fault) const {
    StringRef Each = Fault.IsPerMultiprocessor ? " a multiprocessor" : "";
    WitnessedFinding Found(
        L, Fault.Example,
        "a cooperative grid of " + quantity(Fault.Amount, "block") + Each +
            " cannot be resident, since at most " + sym::toString(Fault.Limit) +
            " fit " + on(*Fault.On));
    Found.Advice = {L.Place,
                    "cap it by 'cudaOccupancyMaxActiveBlocksPerMultiprocessor' "
                    "times the number of multiprocessors"};
    return Found.noteLaunch().noteCaller();
  }

  Finding operator()(const ForeignOccupancy &Fault) const {
    WitnessedFinding Found(L, Fault.Example,
                           "the cooperative grid of " + kernelName(L) +
                               " is sized by the occupancy of " +
                               (Fault.IsOfOtherKernel
                                    ? "'" + spell(Fault.Query->Kernel) + "'"
                                    : "a block that needs less"));
    Found.note(Fault.Query->Call,
               "more blocks may fit by this answer than can be resident");
    Found.DependsOnCallers &= !Fault.IsOfOtherKernel;
    return Found.noteCaller();
  }

  Finding operator()(const TooManyRegisters &Fault) const {
    WitnessedFinding Found(
        L, Fault.Example,
        "a block of " + quantity(Fault.Amount, "thread") + " needs " +
            Twine(chargedRegisters(static_cast<int64_t>(Fault.Amount),
                                   Fault.Registers)) +
            " registers, over the limit of " + Twine(RegistersPerBlock));
    Found.note(L.Kernel, kernelName(L) + " uses " +
                             quantity(Fault.Registers, "register") +
                             " a thread " + on(*Fault.On) + ", which allows " +
                             quantity(Fault.Limit, "thread"));
    Found.Advice = {L.Kernel,
                    "give it '__launch_bounds__', or a smaller block"};
    return Found.noteInputs(geometryOf(L)).noteCaller();
  }
};

class LaunchResourcesCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions", "block-size", "grid-size"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    FaultSearch<BadResources> Search =
        findBadResources(Facts, targets(), threshold());
    if (Search.Fault)
      return std::visit(ResourceWording{Facts.L}, *Search.Fault);
    return safeOrUnknown(
        Search.Worst, "the registers suffice, and no block waits for another",
        "it is not known how many registers or resident blocks it needs");
  }
};

} // namespace

DEFINE_CHECK(LaunchResources)

} // namespace clang::cuda_launch
