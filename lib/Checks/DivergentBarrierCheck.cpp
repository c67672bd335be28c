//===- DivergentBarrierCheck.cpp - Threads miss each other ----------------===//

#include "Checks/Framework/BlockFinding.h"
#include "Checks/Registry.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

namespace {

struct DivergenceWording : BlockWording {
  using BlockWording::BlockWording;

  Finding operator()(const MissedMeeting &Fault) const {
    const Meeting &Missed = *Fault.Missed;
    WitnessedFinding Found =
        at(Missed.Source, thread(Fault.Waiting) + " waits at " +
                              nameOfMeeting(Missed) + " for " +
                              thread(Fault.Missing) + ", which does not come");
    Found.note(Fault.Reached->Source,
               thread(Fault.Missing) + " has not exited, and waits here" +
                   (Fault.Reached == &Missed ? " in a later round" : ""));
    Found.Advice = {Missed.Source,
                    Missed.isInWarp()
                        ? "name only the lanes that make the call"
                        : "move it to where every thread of the block comes"};
    return conclude(Found, Missed.Source);
  }

  Finding operator()(const ForeignMask &Fault) const {
    static constexpr unsigned Digits = 8;
    WitnessedFinding Found =
        at(Fault.At->Source,
           thread(Fault.Thread) + " calls " + nameOfMeeting(*Fault.At) +
               " with the mask 0x" +
               llvm::utohexstr(Fault.Mask, /*LowerCase=*/true, Digits) +
               ", which lacks its own lane " + Twine(Fault.Thread % WarpSize));
    return conclude(Found, Fault.At->Source);
  }

  Finding operator()(const AbsentLane &Fault) const {
    WitnessedFinding Found =
        at(Fault.At->Source,
           thread(Fault.Thread) + " takes a value from lane " +
               Twine(Fault.Absentee % WarpSize) + ", which " +
               (Fault.Absentee < Run.Block.threads()
                    ? "has no part in this " + nameOfMeeting(*Fault.At)
                    : "lies beyond the block"));
    Found.note(Fault.Output->Source, "the undefined value ends up here");
    return conclude(Found, Fault.At->Source);
  }

  Finding operator()(const ShortAlgorithm &Fault) const {
    WitnessedFinding Found =
        at(Fault.At->Source, nameOfMeeting(*Fault.At) +
                                 " needs every thread of the block, and " +
                                 thread(Fault.Absentee) + " does not come");
    Found.Advice = {Fault.At->Source,
                    "let the spare threads take part, with a neutral value"};
    return conclude(Found, Fault.At->Source);
  }
};

class DivergentBarrierCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions", "dimension-mismatch"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    const CooperationReport &Report = Facts.cooperation();
    const auto &Found = Report.Meetings;
    if (!Found)
      return safeOrUnknown(Report.ProvesMeetings,
                           "the threads that wait for each other all meet",
                           Report.WhyUnknown,
                           "no thread misses another, but not every run was "
                           "tried");
    if (Found->Occurs < threshold())
      return CheckResult::unexpected();
    return std::visit(DivergenceWording(Facts.L, Found->Run), Found->What);
  }
};

} // namespace

DEFINE_CHECK(DivergentBarrier)

} // namespace clang::cuda_launch
