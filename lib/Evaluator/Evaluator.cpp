//===- Evaluator.cpp - Entry points, budgets and branching ----------------===//

#include "Evaluator/Evaluator.h"
#include "Models/KernelAttributes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr uint64_t LauncherSteps = 1'000'000;
static constexpr uint64_t KernelSteps = 40'000;
/// Keeps the evaluator's own recursion within a thread's stack.
static constexpr unsigned MaxNesting = 500;
/// How many ways of reaching a site are kept, for each call in the launcher.
static constexpr unsigned MaxVisits = 32;
/// How far back a path is searched for a condition that was already decided.
static constexpr unsigned MaxRecall = 48;

void Evaluator::runLauncher(const FunctionDecl *F) {
  Frame Root;
  Root.Function = Result.Root = F;
  Top = &Root;
  IsOnDevice = isDeviceOnly(F);
  StepLimit = LauncherSteps;

  // How many arguments main has is not worth a mention in a witness.
  for (const ParmVarDecl *Parameter : F->parameters())
    bind(Parameter,
         Heap.arbitrary(Parameter->getType(), Fill::Input,
                        F->isMain() ? "" : nameOf(Parameter)),
         nullptr);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
      Method && Method->isInstance())
    Root.This = Heap.startOf(Heap.create(Storage::Unknown, Fill::Input));
  runBody();
  Top = nullptr;
}

void Evaluator::runKernel(const Launch &L) {
  Frame Root;
  Root.Function = Result.Root = L.Kernel->getDefinition();
  Top = &Root;
  IsOnDevice = true;
  StepLimit = KernelSteps;
  Config = {L.Grid,
            L.Block,
            L.HasLinearGrid,
            Heap.create(Storage::DynamicShared),
            {L.Uploads.begin(), L.Uploads.end()}};
  Config->DynamicShared->Size = L.SharedBytes;

  for (auto [Parameter, Argument] :
       llvm::zip(Root.Function->parameters(), L.Arguments))
    bind(Parameter,
         Argument.isUnknown() ? Heap.arbitrary(Parameter->getType()) : Argument,
         nullptr);
  runBody();
  Top = nullptr;
}

NumberRef Evaluator::builtin(Builtin Which, unsigned Axis, const Expr *Source) {
  if (!Config)
    return numberOf({}, AST.UnsignedIntTy);
  if (Config->HasLinearGrid && Which == Builtin::BlockIdx && Axis > 0)
    return Numbers.constant(0, Source);
  Result.BuiltinsRead.set(Trace::bit(Which, Axis));
  Term Values[] = {Shared.Symbols.Device.threadIndex(Axis),
                   Shared.Symbols.Device.blockIndex(Axis),
                   Config->Block[Axis]->Value, Config->Grid[Axis]->Value};
  return Numbers.builtin(Which, Axis, Values[static_cast<unsigned>(Which)],
                         Source);
}

const Expr *Evaluator::inRoot(const Expr *E) const {
  return outermostCall(Top->Site, E);
}

void Evaluator::record(Event What) {
  if (!Now.IsLive)
    return;
  Result.Events.push_back(What);
  if (!Config || Config->Uploads.empty())
    return;
  if (const auto *A = std::get_if<Access>(&What); A && A->writes())
    Config->Uploads.erase(A->Address.Target);
  else if (std::holds_alternative<Escape>(What))
    Config->Uploads.clear();
}

void Evaluator::need(Feature Needed, const Expr *Source, StringRef Function) {
  if (!isInKernel())
    return;
  bool DependsOnArch = !Function.empty() && Shared.Arch.mayDefine(Function);
  for (const Frame *F = Top; F && !DependsOnArch; F = F->Caller)
    DependsOnArch = Shared.Arch.firstIn(F->Function).isValid();
  if (DependsOnArch)
    Result.HidesFeatures = true;
  else
    record(FeatureUse{Needed, Source, Now.Reached});
}

/// The call by which the function that named the kernel handed it on.
static const Expr *placeOf(const Launch &L, const CallSite *NamedIn) {
  for (const CallSite *Site = L.Stack; Site && Site != NamedIn;
       Site = Site->Caller)
    if (Site->Caller == NamedIn)
      return Site->Call;
  return L.Site;
}

/// Gives \p L the sizes that its kernel's __block_size__ dictates.
static void applyBlockSize(EvaluatorContext &Context, Launch &L) {
  KernelAttributes Declared =
      readAttributes(L.Kernel, Context.Arch, Context.Symbols);
  if (Declared.Block)
    L.PassedBlock = std::exchange(L.Block, *Declared.Block);
  for (unsigned Axis : Axes)
    if (Declared.GridCountsClusters && !(*Declared.Cluster)[Axis]->Value->is(1))
      L.Grid[Axis] = Context.Symbols.Numbers.compute(sym::Op::Mul, L.Grid[Axis],
                                                     (*Declared.Cluster)[Axis]);
}

unsigned &Evaluator::visitsOf(const Launch &L) {
  return Visits[{L.Site, outermostCall(L.Stack, L.Site)}];
}

void Evaluator::recordLaunch(
    Launch L, const Value &Kernel,
    llvm::function_ref<Value(const ParmVarDecl *)> Argument) {
  if (isInKernel())
    return need(Feature::DeviceLaunch, L.Site);
  L.Stack = Top->Site;
  L.Host = &Result;
  L.IsOnDevice = IsOnDevice;
  L.MayFollowRelease = MayHaveReleased || HasRunUnseenCode;
  for (const Object *Target : Uploaded)
    L.Uploads.push_back({Target, Heap.contents(Now, Target)});
  forEachAlternative(Terms, Kernel, [&](const Value &Chosen, Term If) {
    const auto *Named = Chosen.as<FunctionRef>();
    if (!Now.IsLive || decide(If)->is(0) ||
        (Chosen.as<Pointer>() && !Chosen.as<Pointer>()->Target))
      return;
    if (visitsOf(L) == MaxVisits) {
      Result.WhyIncomplete = "a launch is reached in too many ways";
      return;
    }
    ++visitsOf(L);
    Launch &Kept = Shared.Launches.emplace_back(L);
    Kept.Id = Shared.Launches.size();
    Kept.Reached = Heap.extend(Now.Reached, If);
    Kept.Place = Named ? placeOf(L, Named->NamedIn) : L.Site;
    if (Named) {
      Kept.Kernel = Named->Function->getMostRecentDecl();
      applyBlockSize(Shared, Kept);
      for (const ParmVarDecl *Parameter : Kept.Kernel->parameters())
        Kept.Arguments.push_back(Argument(Parameter));
    }
    record(&Kept);
    // What the host wrote may be managed memory, for the kernel to change.
    for (const Value &Given : Kept.Arguments)
      forEachPointer(Given, [&](Pointer P) {
        if (P.Target && P.Target->Kind == Storage::Unknown &&
            Now.Contents.contains(P.Target))
          forget(Heap.startOf(P.Target));
      });
  });
  forgetUploads();
}

bool Evaluator::step() {
  if (Now.IsLive && (++Steps > StepLimit || Nesting > MaxNesting))
    IsOverBudget = true;
  if (IsOverBudget)
    giveUp("the budget for evaluating a function ran out");
  return Now.IsLive;
}

void Evaluator::giveUp(StringRef Why) {
  if (Result.isComplete())
    Result.WhyIncomplete = Why;
  Now.IsLive = false;
  ++AbandonedPaths;
}

Evaluator::Checkpoint Evaluator::checkpoint() const {
  return {Now, Result.Events.size(), Top->Returns.size(), Top->Gotos.size(),
          Result.WhyIncomplete};
}

void Evaluator::restore(const Checkpoint &Saved) {
  Now = Saved.Then;
  for (const Event &Undone : llvm::drop_begin(Result.Events, Saved.Events))
    if (const auto *L = std::get_if<const Launch *>(&Undone))
      --visitsOf(**L);
  Result.Events.resize(Saved.Events);
  Result.WhyIncomplete = Saved.WhyIncomplete;
  Top->Returns.truncate(Saved.Returns);
  Top->Gotos.truncate(std::min(Saved.Gotos, Top->Gotos.size()));
}

bool Evaluator::within(uint64_t Budget, llvm::function_ref<void()> Attempt) {
  if (IsOverBudget)
    return false;
  Checkpoint Saved = checkpoint();
  uint64_t OuterLimit =
      std::exchange(StepLimit, std::min(StepLimit, Steps + Budget));
  Attempt();
  StepLimit = OuterLimit;
  if (!std::exchange(IsOverBudget, false))
    return true;
  restore(Saved);
  return false;
}

Term Evaluator::decide(Term Condition) const {
  if (Condition->isConstant())
    return Condition;
  Term Opposite = Terms.negate(Condition);
  unsigned Searched = 0;
  for (const Path *P = Now.Reached; P && ++Searched <= MaxRecall;
       P = P->Previous)
    if (P->Condition == Condition || P->Condition == Opposite)
      return Terms.truth(P->Condition == Condition);
  return Condition;
}

void Evaluator::assume(Term Condition) {
  if (Condition->is(0))
    Now.IsLive = false;
  else
    Now.Reached = Heap.extend(Now.Reached, Condition);
}

void Evaluator::assumeUnknownOf(ArrayRef<Term> Operands) {
  Term Holds = Terms.opaque({0, 1}, Operands);
  Result.Asserted.insert(Holds);
  assume(Holds);
}

/// Such as that a call succeeded. Paths would grow long with these.
static bool saysNothingOfInputs(Term Condition) {
  return llvm::all_of(sym::symbolsOf(Condition), [](Term Symbol) {
    return Symbol->name() == sym::Anonymous && Symbol->operands().empty();
  });
}

/// What both sides of a branch write is written whatever its condition.
static void hoistCommonWrites(ArrayRef<Access *> Then, ArrayRef<Access *> Else,
                              const Path *Before) {
  for (Access *A : Then)
    for (Access *B : Else)
      if (A->Bytes == B->Bytes && areIdentical(A->Address, B->Address))
        A->Reached = B->Reached = Before;
}

Value Evaluator::branch(Term Condition, llvm::function_ref<Value()> Then,
                        llvm::function_ref<Value()> Else) {
  Condition = decide(Condition);
  if (Condition->isConstant() || !Now.IsLive)
    return Condition->is(0) ? Else() : Then();

  struct Outcome {
    Term Taken;
    State After;
    Value Produced;
    bool Aborted;
    bool AssumedMore;
    const Path *Entered;
    size_t FirstEvent, EndEvent;
  };
  const State Before = Now;
  auto CountJumps = [&] {
    return AbandonedPaths + Top->Returns.size() + Top->Gotos.size() +
           (Top->Breaks ? Top->Breaks->size() : 0) +
           (Top->Continues ? Top->Continues->size() : 0);
  };
  auto Run = [&](Term Taken, llvm::function_ref<Value()> Side) {
    Now = Before;
    assume(Taken);
    const Path *Entered = Now.Reached;
    size_t JumpsBefore = CountJumps();
    size_t FirstEvent = Result.Events.size();
    ++Top->Branches;
    Value Produced = Side();
    --Top->Branches;
    return Outcome{Taken,
                   Now,
                   Produced,
                   !Now.IsLive && CountJumps() == JumpsBefore,
                   Now.Reached != Entered,
                   Entered,
                   FirstEvent,
                   Result.Events.size()};
  };
  Outcome Sides[] = {Run(Condition, Then), Run(Terms.negate(Condition), Else)};

  auto WritesOf = [&](const Outcome &Side) {
    SmallVector<Access *> Writes;
    for (size_t Index = Side.FirstEvent; Index < Side.EndEvent; ++Index)
      if (auto *A = std::get_if<Access>(&Result.Events[Index]);
          A && A->How == Access::Write && A->Reached == Side.Entered)
        Writes.push_back(A);
    return Writes;
  };
  if (isInKernel())
    hoistCommonWrites(WritesOf(Sides[0]), WritesOf(Sides[1]), Before.Reached);

  for (unsigned Side : {0, 1}) {
    Outcome &Survivor = Sides[1 - Side];
    if (!Sides[Side].Aborted || IsOverBudget)
      continue;
    SmallVector<Term> Conjuncts;
    sym::appendConjuncts(Survivor.Taken, Conjuncts);
    Result.Asserted.insert(Conjuncts.begin(), Conjuncts.end());
    if (!Survivor.AssumedMore && saysNothingOfInputs(Survivor.Taken))
      Survivor.After.Reached = Before.Reached;
  }
  Now = Sides[1].After;
  Term IsThen = Heap.join(Now, Sides[0].After);
  // The simplifier does not see that the two halves of a long condition add up.
  if (llvm::all_of(Sides, [](const Outcome &Side) {
        return Side.After.IsLive && !Side.AssumedMore;
      }))
    Now.Reached = Before.Reached;

  return Heap.merge(IsThen, Sides[0].Produced, Sides[1].Produced);
}

void Evaluator::jump(Jumps *To) {
  if (To && Now.IsLive)
    To->push_back(Now);
  Now.IsLive = false;
}

void Evaluator::land(const Jumps &From) {
  // Latest first: each then differs from the rest by one condition.
  for (const State &Other : llvm::reverse(From))
    Heap.join(Now, Other);
}

} // namespace clang::cuda_launch
