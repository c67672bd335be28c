//===- BlockShapeCheck.cpp - The kernel is not right for this block -------===//

#include "Checks/Framework/BlockFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"

namespace clang::cuda_launch {

namespace {

struct ShapeWording : BlockWording {
  using BlockWording::BlockWording;

  WitnessedFinding atLaunch(const Twine &Consequence) const {
    return at(L.Place, "under a block of " + describeShape(Run.Block) + ", " +
                           kernelName(L) + " " + Consequence);
  }

  Finding withRightBlock(WitnessedFinding &Found, BlockShape Right) const {
    Found.note(L.Kernel,
               "that does not happen under a block of " + describeShape(Right));
    return conclude(Found, {});
  }

  Finding operator()(const MisdeclaredBlock &Fault) const {
    if (!Fault.At->Declared) {
      WitnessedFinding Found =
          atLaunch("uses the tensor cores from part of a warp");
      Found.note(Fault.At->Source,
                 nameOfMeeting(*Fault.At) + " needs all 32 lanes");
      return conclude(Found, {});
    }
    BlockShape Declared;
    llvm::copy(Fault.At->Declared->Block, Declared.Size.begin());
    WitnessedFinding Found = atLaunch(
        "calls a collective that is declared for " + describeShape(Declared));
    Found.note(Fault.At->Source,
               nameOfMeeting(*Fault.At) +
                   " numbers the threads by that, and needs one of each");
    return conclude(Found, {});
  }

  Finding operator()(const LaneFromRow &Fault) const {
    unsigned Row = Run.Block.Size[0];
    WitnessedFinding Found = atLaunch("takes the wrong lane from threadIdx.x");
    Found.note(atOperator(Fault.Computed), "this is 0 for " + thread(Row) +
                                               ", which is lane " +
                                               Twine(Row % WarpSize));
    Found.note(Fault.AcrossWarp->Source,
               nameOfMeeting(*Fault.AcrossWarp) + " goes by the real lanes");
    return conclude(Found, {});
  }

  Finding operator()(const LostData &Fault) const {
    const Touch &Load = Fault.First.Load;
    WitnessedFinding Found = atLaunch(
        "leaves " + quantity(Fault.Count, "element") + " out of its result");
    Found.note(Load.Made->Source,
               thread(Load.Thread) + " hands on " +
                   element(*Load.Made, Fault.First.Offset) +
                   ", and nothing that the block writes depends on it");
    return withRightBlock(Found, Fault.Right);
  }

  Finding operator()(const AlteredResult &Fault) const {
    const Touch &Store = Fault.Altered.Store;
    WitnessedFinding Found = atLaunch("combines the wrong elements");
    Found.note(Store.Made->Source,
               thread(Store.Thread) + " makes " +
                   element(*Store.Made, Fault.Altered.Offset) +
                   " from other data than it is meant to");
    return withRightBlock(Found, Fault.Right);
  }

  Finding operator()(const MissingWriter &Fault) const {
    const Touch &Read = Fault.Read.Read;
    WitnessedFinding Found =
        atLaunch("reads shared memory that no thread has written");
    Found.note(Read.Made->Source, thread(Read.Thread) + " reads " +
                                      element(*Read.Made, Fault.Read.Offset));
    return withRightBlock(Found, Fault.Right);
  }
};

class BlockShapeCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions", "dimension-mismatch"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    const CooperationReport &Report = Facts.cooperation();
    const auto &Found = Report.Shape;
    if (!Found)
      return safeOrUnknown(Report.WorksApart, "each thread works by itself",
                           Report.WhyUnknown,
                           "it is not known what the threads are to work out "
                           "together");
    if (Found->Occurs < threshold())
      return CheckResult::unexpected();
    return std::visit(ShapeWording(Facts.L, Found->Run), Found->What);
  }
};

} // namespace

DEFINE_CHECK(BlockShape)

} // namespace clang::cuda_launch
