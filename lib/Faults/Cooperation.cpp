//===- Cooperation.cpp - How the threads of a block work together ---------===//

#include "Faults/Cooperation.h"
#include "Assumptions/Assumptions.h"
#include "Query/SampleRuns.h"
#include "Source/DeclaredSharedMemory.h"

namespace clang::cuda_launch {

using Odd = SampleRuns::Odd;

namespace {

/// The first faults that the blocks of one choice of inputs show.
struct Sample : CooperationReport {
  /// Whether the kernel is meant for those inputs, and was run with them.
  bool Counts = false;
};

class CooperationFinder {
public:
  CooperationFinder(const KernelView &View, const ScriptIndex &Script)
      : View(View), Script(Script), Runs(View, Script) {}

  void prove(CooperationReport &Report);
  void search(Odd Which, CooperationReport &Report);
  bool racesUnderAnyBlock(const Replayed<SharedFault> &Found) const;

private:
  unsigned rounds() const {
    return Runs.isFixed() ? 1 : assumed::RoundSizes.size();
  }
  const Sample &sample(SampleRuns::Choice Wanted);
  void addBlock(BlockRun Run, Sample &Found);
  template <typename Fault>
  void confirm(std::optional<Replayed<Fault>> CooperationReport::*Kind,
               SampleRuns::Choice First, CooperationReport &Report);

  const KernelView &View;
  const ScriptIndex &Script;
  const SampleRuns Runs;
  std::map<std::pair<unsigned, Odd>, Sample> Samples;
};

} // namespace

void CooperationFinder::prove(CooperationReport &Report) {
  std::optional<BlockRun> Run = Runs.general();
  std::optional<ReplayResult> Result =
      Run ? View.File.kernels().replay(Script, *Run) : std::nullopt;
  if (!Result)
    return;
  Report.ProvesSharedMemory |=
      Result->ProvesSharedMemory && Script.Written.doubtOnAccesses().empty();
  Report.ProvesMeetings |=
      Result->ProvesMeetings && Script.Written.isComplete();
}

/// Whether \p Fault is only that a part of the dynamic shared memory is too
/// short: an input moves one access along, and has no bearing on the other.
static bool outgrowsItsPart(const Launch &L, const SharedFault &Fault) {
  const auto *Clash = std::get_if<Race>(&Fault);
  if (!Clash)
    return false;
  sym::TermSet Lengths = sizeInputsOf(L.SharedBytes->Value);
  Lengths.set_subtract(sym::symbolsOf(geometryOf(L)));
  auto IsMovedPast = [&](const Transfer &Moved, const Transfer &Other) {
    SmallVector<Term, 16> Bearing = conditionsOf(Other.Reached);
    Bearing.push_back(Other.Address.Offset->Value);
    sym::TermSet OfOther = sym::symbolsOf(Bearing);
    return llvm::any_of(Lengths, [&](Term Length) {
      return sym::mentions(Moved.Address.Offset->Value, Length) &&
             !OfOther.contains(Length);
    });
  };
  return IsMovedPast(*Clash->First.Made, *Clash->Second.Made) ||
         IsMovedPast(*Clash->Second.Made, *Clash->First.Made);
}

void CooperationFinder::addBlock(BlockRun Run, Sample &Found) {
  Run.TracesFlow = true;
  std::optional<ReplayResult> Result = View.File.kernels().replay(Script, Run);
  if (!Result || !Result->IsSensible ||
      (Result->Shared && outgrowsItsPart(View.L, *Result->Shared)))
    return;
  Found.Counts = true;
  auto Keep = [&](auto &First, const auto &Fault) {
    if (!First && Fault)
      First = {*Fault, Run, Occurrence::Expected};
  };
  Keep(Found.Shared, Result->Shared);
  Keep(Found.Meetings, Result->Meetings);
  if (!Found.Shape)
    Keep(Found.Shape, findWrongShape(View, Script, Run, *Result));
}

const Sample &CooperationFinder::sample(SampleRuns::Choice Wanted) {
  auto [Entry, IsNew] = Samples.try_emplace({Wanted.Round, Wanted.Which});
  if (!IsNew)
    return Entry->second;
  for (BlockRun &Run : Runs.blocksFor(Wanted))
    addBlock(std::move(Run), Entry->second);
  return Entry->second;
}

static bool splitsBlock(const MeetingFault &Fault) {
  const auto *Missed = std::get_if<MissedMeeting>(&Fault);
  return Missed ? !Missed->Missed->isInWarp()
                : std::holds_alternative<ShortAlgorithm>(Fault);
}

/// Whether the fault is that a barrier is missing or misplaced, which no choice
/// of sizes is meant to make up for. It may still take a large one to show.
static bool isOfBarrier(const SharedFault &Fault) {
  return !std::holds_alternative<UnwrittenRead>(Fault);
}
static bool isOfBarrier(const MeetingFault &Fault) {
  return splitsBlock(Fault);
}
static bool isOfBarrier(const ShapeFault &) { return false; }

static bool hasBlockBarrier(const ScriptIndex &Script) {
  return llvm::any_of(Script.steps(), [](const ScriptStep *Step) {
    return Step->as<Meeting>() && !Step->as<Meeting>()->isInWarp();
  });
}

/// Adds the fault of that \p Kind that the choice \p First shows. It is not
/// expected if it may come from sizes that the kernel is not meant for.
template <typename Fault>
void CooperationFinder::confirm(
    std::optional<Replayed<Fault>> CooperationReport::*Kind,
    SampleRuns::Choice First, CooperationReport &Report) {
  const std::optional<Replayed<Fault>> &Found = sample(First).*Kind;
  std::optional<Replayed<Fault>> &Kept = Report.*Kind;
  if (!Found || (Kept && Kept->Occurs == Occurrence::Expected))
    return;
  // Without a barrier, the kernel may be meant for a block of one warp.
  bool NeedsAll = !isOfBarrier(Found->What) ||
                  (Runs.hasFreeBlock() && !hasBlockBarrier(Script));
  bool SomeAgree = false;
  bool SomeDiffer = false;
  for (unsigned Round = 0;
       Round < rounds() && !(NeedsAll ? SomeDiffer : SomeAgree); ++Round) {
    const Sample &Other = sample({Round, First.Which});
    if (Round == First.Round || !Other.Counts)
      continue;
    bool Agrees = Other.*Kind &&
                  isOfBarrier((Other.*Kind)->What) == isOfBarrier(Found->What);
    (Agrees ? SomeAgree : SomeDiffer) = true;
  }
  if (!Runs.isFixed() && !SomeAgree &&
      !View.File.budgets().paying().canEvaluate())
    return;
  Kept = Found;
  if (NeedsAll ? SomeDiffer || Runs.hasFreeBlock() : SomeDiffer && !SomeAgree)
    Kept->Occurs = Occurrence::Unexpected;
}

void CooperationFinder::search(Odd Which, CooperationReport &Report) {
  if (!Runs.offers(Which) || (Which == Odd::Guarded && Report.ProvesMeetings))
    return;
  for (unsigned Round = 0; Round < rounds(); ++Round) {
    const Sample &Found = sample({Round, Which});
    if (!Found.Counts)
      continue;
    // A guard is no sign that the kernel is meant for part of a warp or a tile.
    if (Which != Odd::Guarded) {
      confirm(&CooperationReport::Shared, {Round, Which}, Report);
      confirm(&CooperationReport::Shape, {Round, Which}, Report);
    }
    if (Which != Odd::Guarded ||
        (Found.Meetings && splitsBlock(Found.Meetings->What)))
      confirm(&CooperationReport::Meetings, {Round, Which}, Report);
    return;
  }
  if (Which == Odd::None && Report.WhyUnknown.empty())
    Report.WhyUnknown = "no sizes were found to run a block with";
}

bool CooperationFinder::racesUnderAnyBlock(
    const Replayed<SharedFault> &Found) const {
  if (!isOfBarrier(Found.What))
    return false;
  if (llvm::all_of(View.L.Block,
                   [](NumberRef Size) { return Size->Value->isConstant(); }))
    return true;
  BlockRun Run = Found.Run;
  Run.Block = {{WarpSize, 1, 1}};
  std::optional<ReplayResult> Result = View.File.kernels().replay(Script, Run);
  return Result && Result->Shared && isOfBarrier(*Result->Shared);
}

CooperationReport checkCooperation(const KernelView &View) {
  CooperationReport Report;
  const Trace &Kernel = View.Kernel;
  bool Shares = llvm::any_of(View.accesses(),
                             [](const Access *A) {
                               return A->Address.Target->isShared();
                             }) ||
                llvm::any_of(Kernel.all<Escape>(), [](const Escape &Handed) {
                  return Handed.Target && Handed.Target->isShared();
                });
  bool Meets = !Kernel.all<Collective>().empty();
  Report.WhyUnknown = Kernel.WhyIncomplete;
  Report.ProvesMeetings = Kernel.isComplete() && !Meets;
  Report.ProvesSharedMemory =
      !Shares && (Kernel.doubtOnAccesses().empty() ||
                  (Report.ProvesMeetings && !Kernel.NamesDynamicShared &&
                   declaredSharedBytes(Kernel.Root) == 0));
  Report.WorksApart = Report.ProvesMeetings && Report.ProvesSharedMemory;
  if (!Shares && !Meets)
    return Report;

  if (const ScriptIndex *Script = View.File.kernels().scriptOf(View.L)) {
    CooperationFinder Finder(View, *Script);
    Finder.prove(Report);
    for (Odd Which : {Odd::None, Odd::Adapted, Odd::Guarded})
      Finder.search(Which, Report);
    Report.RacesUnderAnyBlock =
        Report.Shared && Finder.racesUnderAnyBlock(*Report.Shared);
  }
  if (!View.File.budgets().paying().canEvaluate())
    Report.WhyUnknown = OverBudget;
  return Report;
}

} // namespace clang::cuda_launch
