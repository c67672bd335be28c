//===- Execution.cpp - Where an evaluation is, and how it branches --------===//

#include "Evaluator/Execution.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// How far back a path is searched for a condition that was already decided.
static constexpr unsigned MaxRecall = 48;

Execution::Execution(EvaluatorContext &Context, const FunctionDecl *Root,
                     const Launch *Launched, uint64_t Budget, Trace &Result)
    : Context(Context), Terms(Context.Symbols.Terms), Launched(Launched),
      IsOnDevice(Launched || isDeviceOnly(Root)), Id(++Context.Evaluations),
      Result(Result), WorkLimit(Budget) {
  RootFrame.Function = Result.Root = Root;
  RootFrame.In = &Context.Units.unitOf(Root);
}

SourceLocation Execution::firstArchDependence(const Decl *D) const {
  ArchDependence &Arch = Context.Units.unitOf(D).arch();
  return Arch.isParsedFor(IsOnDevice) ? SourceLocation() : Arch.firstIn(D);
}

void Execution::inFrame(const FunctionDecl *Callee, const Expr *Call,
                        llvm::function_ref<void()> Body) {
  Frame Inner;
  Inner.Function = Callee;
  Inner.In = &Context.Units.unitOf(Callee);
  Inner.Site = Context.Values.keep(CallSite{Call, Callee, Top->Site});
  Inner.Caller = Top;
  Inner.Depth = Top->Depth + 1;
  Inner.Branches = Top->Branches;
  llvm::SaveAndRestore Entered(Top, &Inner);
  Body();
}

void Execution::need(Feature Needed, const Expr *Source, StringRef Function) {
  if (!isInKernel())
    return;
  bool DependsOnArch = !Function.empty() && unit().arch().mayDefine(Function);
  for (const Frame *F = Top; F && !DependsOnArch; F = F->Caller)
    DependsOnArch = F->In->arch().firstIn(F->Function).isValid();
  if (DependsOnArch)
    Result.HidesFeatures = true;
  else
    record(FeatureUse{Needed, Source, Now.Reached});
}

static bool anyRecent(const Path *P, llvm::function_ref<bool(Term)> Matches) {
  for (unsigned Searched = 0; P && Searched < MaxRecall;
       P = P->Previous, ++Searched)
    if (Matches(P->Condition))
      return true;
  return false;
}

/// Whether the path has \p Condition, or a choice between that and something
/// which it has ruled out.
bool Execution::isOnPath(Term Condition) const {
  auto IsRuledOut = [&](Term Case) {
    Term Opposite = Terms.negate(Case);
    return anyRecent(Now.Reached, [&](Term Held) { return Held == Opposite; });
  };
  return anyRecent(Now.Reached, [&](Term Held) {
    return Held == Condition ||
           (Held->op() == sym::Op::Or &&
            ((Held->operand(0) == Condition && IsRuledOut(Held->operand(1))) ||
             (Held->operand(1) == Condition && IsRuledOut(Held->operand(0)))));
  });
}

/// Without this, a chain of "if (a && b) ... else if (a) ..." that goes from
/// function to function would be followed along every order of its steps.
Term Execution::decide(Term Condition) const {
  if (Condition->isConstant())
    return Condition;
  auto Holds = [&](Term T) {
    return isOnPath(T) || (T->op() == sym::Op::Or && (isOnPath(T->operand(0)) ||
                                                      isOnPath(T->operand(1))));
  };
  if (Holds(Terms.negate(Condition)))
    return Terms.truth(false);
  return Holds(Condition) ? Terms.truth(true) : Condition;
}

void Execution::assume(Term Condition) {
  if (Condition->is(0))
    Now.IsLive = false;
  else
    Now.Reached = reachedIf(Condition);
}

void Execution::assumeUnknownOf(ArrayRef<Term> Operands) {
  Term Holds = Context.Values.supplied(Terms.opaque({0, 1}, Operands));
  Result.Asserted.insert(Holds);
  assume(Holds);
}

/// How one side of a branch ended.
struct Execution::BranchSide {
  Term Taken;
  Branch::Side Extent;
  State After;
  Value Produced;
  /// Whether every run on it aborts or throws.
  bool Aborts;

  /// Whether it ends under just the conditions that it began with.
  bool assumedNothing() const { return After.Reached == Extent.Entered; }
};

/// How many paths have ended other than by aborting.
size_t Execution::countJumps() const {
  return AbandonedPaths + Top->Returns.size() + Top->Gotos.size() +
         (Top->Breaks.Arriving ? Top->Breaks.Arriving->size() : 0) +
         (Top->Continues.Arriving ? Top->Continues.Arriving->size() : 0);
}

Execution::BranchSide Execution::runSide(const State &Before, Term Taken,
                                         llvm::function_ref<Value()> Side) {
  Now = Before;
  assume(Taken);
  const Path *Entered = Now.Reached;
  size_t JumpsBefore = countJumps();
  size_t FirstEvent = Result.Events.size();
  llvm::SaveAndRestore Inside(Top->Branches, Top->Branches + 1);
  Value Produced = Side();
  bool Aborts = !Now.IsLive && countJumps() == JumpsBefore;
  // What a program does on its way to an abort orders no work.
  while (Aborts && Result.Events.size() > FirstEvent &&
         std::holds_alternative<const StreamStep *>(Result.Events.back()))
    Result.Events.pop_back();
  return {Taken,
          {Entered, FirstEvent, Result.Events.size()},
          Now,
          Produced,
          Aborts};
}

/// As "status == cudaSuccess" does. Paths would grow long with these.
static bool saysNothingOfInputs(Term Condition) {
  return llvm::all_of(sym::symbolsOf(Condition), [](Term Symbol) {
    return Symbol->name() == sym::Anonymous && Symbol->operands().empty();
  });
}

/// The other side aborts, so the condition of \p Survivor is an assertion.
void Execution::noteAssertion(BranchSide &Survivor, const Path *Before) {
  SmallVector<Term> Conjuncts;
  sym::appendConjuncts(Survivor.Taken, Conjuncts);
  Result.Asserted.insert(Conjuncts.begin(), Conjuncts.end());
  if (Survivor.assumedNothing() && saysNothingOfInputs(Survivor.Taken))
    Survivor.After.Reached = Before;
}

Value Execution::branch(Term Condition, llvm::function_ref<Value()> Then,
                        llvm::function_ref<Value()> Else) {
  Condition = decide(Condition);
  if (Condition->isConstant() || !Now.IsLive)
    return Condition->is(0) ? Else() : Then();

  const State Before = Now;
  BranchSide First = runSide(Before, Condition, Then);
  BranchSide Second = runSide(Before, Terms.negate(Condition), Else);
  if (isInKernel())
    Result.Events.emplace_back(
        Branch{Before.Reached, {First.Extent, Second.Extent}});
  if (First.Aborts && !IsOverBudget)
    noteAssertion(Second, Before.Reached);
  if (Second.Aborts && !IsOverBudget)
    noteAssertion(First, Before.Reached);

  Now = Second.After;
  Term IsFirst = join(First.After);
  // The simplifier does not see that the two halves of a long condition add up.
  if (First.After.IsLive && First.assumedNothing() && Second.After.IsLive &&
      Second.assumedNothing())
    Now.Reached = Before.Reached;
  return Context.Values.merge(IsFirst, First.Produced, Second.Produced);
}

void Execution::onlyIf(Term Condition, llvm::function_ref<void()> Then) {
  auto Taken = [&] {
    Then();
    return Value();
  };
  branch(Condition, Taken, [] { return Value(); });
}

Value Execution::forEachChoice(const Value &V,
                               llvm::function_ref<Value(const Value &)> Body) {
  const auto *Choice = V.as<Alternatives>();
  if (!Choice)
    return Body(V);
  return branch(
      Choice->If, [&] { return forEachChoice(*Choice->Then, Body); },
      [&] { return forEachChoice(*Choice->Else, Body); });
}

void Execution::forEachTarget(const Value &Address,
                              llvm::function_ref<void(const Value &)> Body) {
  forEachChoice(Address, [&](const Value &Chosen) {
    onlyIf(Context.Values.isTrue(Chosen), [&] { Body(Chosen); });
    return Value();
  });
}

void Execution::abort() {
  script(Halt{Now.Reached, /*Aborts=*/true});
  endPath();
}

void Execution::giveUp(StringRef Why) {
  script(Halt{Now.Reached, /*Aborts=*/false});
  if (Result.isComplete())
    Result.WhyIncomplete = Why;
  Now.IsLive = false;
  ++AbandonedPaths;
}

void Execution::leave() {
  if (std::exchange(Now.IsLive, false))
    Now.Known = {};
}

void Execution::jump(Jumps *To) {
  if (To && Now.IsLive)
    To->push_back(Now);
  leave();
}

void Execution::land(const Jumps &From) {
  // Latest first: each then differs from the rest by one condition.
  for (const State &Other : llvm::reverse(From))
    join(Other);
}

void Execution::reconverge(llvm::function_ref<void()> Body) {
  const Path *Before = Now.Reached;
  size_t JumpsBefore = countJumps();
  // A goto's label may be where other threads come in.
  bool IsClosed = writesScript() && Now.IsLive && Top->Gotos.empty();
  Body();
  if (IsClosed && Now.IsLive && countJumps() == JumpsBefore)
    Now.Reached = Before;
}

Execution::Checkpoint Execution::checkpoint() const {
  return {Now,
          Result.Events.size(),
          Top->Returns.size(),
          Top->Gotos.size(),
          Top->Temporaries.size(),
          Result.WhyIncomplete};
}

void Execution::restore(const Checkpoint &Saved) {
  Now = Saved.Then;

  Result.Events.resize(Saved.Events);
  Result.WhyIncomplete = Saved.WhyIncomplete;
  Top->Returns.truncate(Saved.Returns);
  Top->Gotos.truncate(std::min(Saved.Gotos, Top->Gotos.size()));
  Top->Temporaries.truncate(Saved.Temporaries);
}

bool Execution::within(uint64_t Budget, llvm::function_ref<void()> Attempt) {
  if (IsOverBudget)
    return false;
  Checkpoint Saved = checkpoint();
  uint64_t OuterLimit =
      std::exchange(WorkLimit, std::min(WorkLimit, Work + Budget));
  Attempt();
  WorkLimit = OuterLimit;
  if (!std::exchange(IsOverBudget, false))
    return true;
  // The code is run again in a coarser way, which may not see what escaped in
  // it.
  states().addDoubts(Saved.Then.Known, Now.Known);
  restore(Saved);
  return false;
}

} // namespace clang::cuda_launch
