//===- LoopEvaluator.cpp - Loops, unrolled or summarised ------------------===//

#include "Evaluator/LoopEvaluator.h"
#include "Evaluator/LoopScripter.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// A loop that counts is unrolled only if it is short, since a summary of it
/// loses little. Others, such as one that doubles a size, get more.
static constexpr Integer MaxCountedTripsOnDevice = 4;
static constexpr Integer MaxCountedTripsOnHost = 8;
/// As many elements of a vector are followed one by one.
static constexpr Integer MaxTripsOverVector = 16;
static constexpr unsigned MaxTrips = 80;
static constexpr unsigned MaxUndecidedTrips = 12;
static constexpr uint64_t UnrollWork = 6'000;
static constexpr unsigned MaxSummaryPasses = 5;

/// A variable that each iteration adds the same amount to.
struct LoopEvaluator::Induction {
  const Expr *Update;
  const Expr *Variable;
  QualType Type;
  Value Address;
  Value Start;
  NumberRef Step;
};

/// Where one pass over the body begins.
struct LoopEvaluator::PassStart {
  State At;
  /// From one.
  unsigned Pass;
  /// How many objects there are by then.
  unsigned OlderObjects;
};

/// Bytes that a loop changes.
struct LoopEvaluator::ByteRange {
  Value Start;
  int64_t Size;

  bool covers(const Object *Target, int64_t Offset, int64_t Bytes) const {
    const auto *P = Start.as<Pointer>();
    if (!P || P->Target != Target)
      return false;
    std::optional<Integer> Begin = P->Offset->Value->value();
    return Begin && *Begin <= Offset && Offset + Bytes <= *Begin + Size;
  }
};

std::optional<LoopEvaluator::Induction>
LoopEvaluator::asInduction(const Loop &L, const Expr *Update) {
  std::optional<CounterUpdate> Counter = L.asCounter(Update);
  if (!Counter)
    return std::nullopt;
  QualType T = Counter->Variable->getType();
  const VarDecl *Variable = baseVariable(Counter->Variable);
  if (!Run.frame().Variables.contains(Variable) ||
      !(integerType(ast(), T) || T->isPointerType()))
    return std::nullopt;

  NumberRef Step = Numbers.constant(1);
  if (Counter->Amount) {
    Execution::Checkpoint Saved = Run.checkpoint();
    Step = Code.evaluate(Counter->Amount).number();
    Run.restore(Saved);
    if (!Step)
      return std::nullopt;
  }
  if (Counter->GoesDown)
    Step = Numbers.compute(sym::Op::Sub, Numbers.constant(0), Step);
  Value Address = Run.frame().Variables.lookup(Variable);
  return Induction{
      Update, Counter->Variable, T, Address, Mem.load(Address, T, nullptr),
      Step};
}

/// Nothing if the loop does not simply count up to a bound. Infinity if it
/// does, but not a known number of times.
std::optional<Integer> LoopEvaluator::tripCount(const Loop &L,
                                                ArrayRef<Induction> Counters) {
  const auto *Test = dyn_cast_or_null<BinaryOperator>(
      L.Condition ? L.Condition->IgnoreParenImpCasts() : nullptr);
  if (!Test || !Test->isComparisonOp())
    return std::nullopt;
  const auto *Counter = llvm::find_if(Counters, [&](const Induction &I) {
    return containsStmt(Test, [&](const Stmt *S) {
      return isa<DeclRefExpr>(S) &&
             baseVariable(cast<Expr>(S)) == baseVariable(I.Variable);
    });
  });
  if (Counter == Counters.end() ||
      !isa<DeclRefExpr>(Test->getLHS()->IgnoreParenImpCasts()))
    return std::nullopt;

  Execution::Checkpoint Saved = Run.checkpoint();
  Value Sides[] = {Code.evaluate(Test->getLHS()),
                   Code.evaluate(Test->getRHS())};
  Run.restore(Saved);
  Term Ends[2] = {};
  for (auto [Side, End] : llvm::zip(Sides, Ends))
    End = Side.number()        ? Side.number()->Value
          : Side.as<Pointer>() ? Side.as<Pointer>()->Offset->Value
                               : nullptr;
  std::optional<Integer> Step = Counter->Step->Value->value();
  if (!Ends[0] || !Ends[1] || !Ends[0]->isConstant() ||
      !Ends[1]->isConstant() || !Step || *Step == 0)
    return sym::Range::Infinity;
  QualType T = Counter->Type;
  Integer Scale = T->isPointerType() ? sizeOf(ast(), T->getPointeeType()) : 1;
  Integer Trips = (*Ends[1]->value() - *Ends[0]->value()) / (*Step * Scale);
  return Trips < 0 ? -Trips : Trips;
}

/// The iterator of a loop over a vector, as the pointer that it is kept as.
std::optional<LoopEvaluator::Induction>
LoopEvaluator::asIterator(const CXXForRangeStmt *Range) {
  const auto *Step = dyn_cast<CXXOperatorCallExpr>(Range->getInc());
  QualType T =
      Step ? pointerOfIterator(Step->getArg(0)->getType()) : QualType();
  if (T.isNull())
    return std::nullopt;
  Value Address =
      Run.frame().Variables.lookup(Range->getBeginStmt()->getSingleDecl());
  return Induction{Step,
                   Step->getArg(0),
                   T,
                   Address,
                   Mem.load(Address, T, nullptr),
                   Numbers.constant(1)};
}

Integer LoopEvaluator::tripCount(const CXXForRangeStmt *Range,
                                 const Induction &Iterator) {
  Value Last = Mem.load(
      Run.frame().Variables.lookup(Range->getEndStmt()->getSingleDecl()),
      Iterator.Type, nullptr);
  const auto *Begin = Iterator.Start.as<Pointer>();
  const auto *End = Last.as<Pointer>();
  std::optional<Integer> Bytes;
  if (Begin && End && Begin->Target == End->Target)
    Bytes = Terms.sub(End->Offset->Value, Begin->Offset->Value)->value();
  return Bytes ? *Bytes / sizeOf(ast(), Iterator.Type->getPointeeType())
               : sym::Range::Infinity;
}

Term LoopEvaluator::testLoop(const Loop &L) {
  size_t Outer = Run.frame().Locals.size();
  Code.execute(L.ConditionVariable);
  Term Goes =
      L.Condition ? Run.decide(Code.condition(L.Condition)) : Terms.truth(true);
  Lives.abandonLocals(Outer);
  return Goes;
}

void LoopEvaluator::runIteration(const Loop &L, Jumps &Exits) {
  Jumps Skips;
  size_t Outer = Run.frame().Locals.size();
  llvm::SaveAndRestore Breaks(Run.frame().Breaks, JumpTarget{&Exits, Outer});
  llvm::SaveAndRestore Continues(Run.frame().Continues,
                                 JumpTarget{&Skips, Outer});
  Run.reconverge([&] {
    Lives.inScope([&] {
      Code.execute(L.Element);
      Code.execute(L.Body);
    });
    Run.land(std::exchange(Skips, {}));
  });
  Code.execute(L.Increment);
}

void LoopEvaluator::leaveUnless(Term Goes, Jumps &Exits) {
  State Going = Run.state();
  Run.assume(Terms.negate(Goes));
  Exits.push_back(std::exchange(Run.state(), Going));
  Run.assume(Goes);
}

bool LoopEvaluator::unroll(const Loop &L) {
  Execution::Checkpoint Saved = Run.checkpoint();
  bool HasEnded = false;
  auto Attempt = [&] {
    Jumps Exits;
    unsigned Undecided = 0;
    for (unsigned Trip = 0; Trip <= MaxTrips && Run.isLive(); ++Trip) {
      Term Goes = L.TestsFirst || Trip > 0 ? testLoop(L) : Terms.truth(true);
      if (Goes->is(0))
        break;
      if (!Goes->is(1)) {
        if (Run.isOnDevice() || Goes->has(sym::SymbolKind::Opaque) ||
            ++Undecided > MaxUndecidedTrips)
          return;
        leaveUnless(Goes, Exits);
      }
      if (Trip == MaxTrips || Exits.size() > MaxUndecidedTrips)
        return;
      runIteration(L, Exits);
    }
    Run.land(Exits);
    HasEnded = true;
  };
  if (Run.within(UnrollWork, Attempt) && HasEnded)
    return true;
  Run.restore(Saved);
  return false;
}

/// Gives the counters their values after \p Count iterations.
void LoopEvaluator::advanceCounters(ArrayRef<Induction> Counters, Term Count) {
  for (const Induction &Counter : Counters) {
    QualType T = Counter.Type;
    NumberRef Moved =
        Numbers.compute(sym::Op::Mul, Numbers.leaf(Count), Counter.Step);
    if (T->isPointerType()) {
      Mem.store(Counter.Address, T,
                Values.element(Counter.Start, Moved,
                               sizeOf(ast(), T->getPointeeType())),
                nullptr);
      continue;
    }
    NumberRef Current =
        Numbers.compute(sym::Op::Add, Values.numberOf(Counter.Start, T), Moved);
    sym::Range Fits = integerType(ast(), T)->range();
    Run.assume(Terms.atMost(Current->Value, Terms.constant(Fits.Max)));
    Run.assume(Terms.atMost(Terms.constant(Fits.Min), Current->Value));
    Mem.store(
        Counter.Address, T,
        Numbers.variable(baseVariable(Counter.Variable), Current, nullptr),
        nullptr);
  }
}

/// Gives their values to the variables that the increment computes from the
/// counters, if they start out in step with those. \p Entry is before the loop.
void LoopEvaluator::updateFollowers(const Loop &L, const State &Entry,
                                    Term Count) {
  for (const BinaryOperator *Update : L.followers()) {
    const VarDecl *Variable = baseVariable(Update->getLHS());
    Value Address = Run.frame().Variables.lookup(Variable);
    QualType T = Update->getType();
    State Head = std::exchange(Run.state(), Entry);
    NumberRef Start = Mem.load(Address, T, nullptr).number();
    Run.state() = Head;
    NumberRef Current = Code.evaluate(Update->getRHS()).number();
    if (sym::Substitution AtFirst = {{Count, Terms.constant(0)}};
        Start && Current &&
        Terms.substitute(Current->Value, AtFirst) == Start->Value)
      Mem.store(Address, T, Numbers.variable(Variable, Current, nullptr),
                nullptr);
  }
}

/// Assumes that the loop comes to the iteration after \p Count others, and
/// returns its test.
Term LoopEvaluator::assumeReached(const Loop &L, Term Count) {
  Term Goes = testLoop(L);
  Term IsFirst = Terms.equal(Count, Terms.constant(0));
  Run.assume(L.TestsFirst ? Goes : Terms.either(IsFirst, Goes));
  // In "j >= 0 && j < n" one half may come true only after the loop has ended.
  if (sym::Substitution AtFirst = {{Count, Terms.constant(0)}};
      L.TestsFirst && Goes->op() == sym::Op::And)
    Run.assume(Terms.substitute(Goes, AtFirst));
  // Only if the test alone ends the loop, and once false stays false, does its
  // holding now show that all earlier iterations were passed.
  bool IsMonotonic = true;
  sym::walk(Goes, [&](Term T) {
    // The loop would have ended before its test came to wrap around.
    if (T->op() == sym::Op::Wrap && sym::mentions(T, Count))
      Run.assume(
          Terms.atMost(T->operand(0), Terms.constant(T->type().range().Max)));
    IsMonotonic &= !T->has(sym::SymbolKind::Iteration) ||
                   !llvm::is_contained(
                       {sym::Op::Equal, sym::Op::Rem, sym::Op::Or}, T->op());
    return IsMonotonic;
  });
  if (L.HasOtherExits || !IsMonotonic)
    Run.assume(Terms.either(IsFirst, Terms.opaque({0, 1})));
  return Goes;
}

/// Enters the iteration whose number is the symbol \p Count, and returns its
/// test.
Term LoopEvaluator::enterAnyIteration(const Loop &L,
                                      ArrayRef<Induction> Counters,
                                      const State &Entry, Term Count) {
  advanceCounters(Counters, Count);
  updateFollowers(L, Entry, Count);
  Term Goes = assumeReached(L, Count);

  for (const Induction &Counter : Counters)
    if (QualType T = Counter.Type; Run.isInKernel() && !T->isPointerType())
      Run.record(LoopIncrement{
          Numbers.compute(
              sym::Op::Add,
              Values.numberOf(Mem.load(Counter.Address, T, nullptr), T),
              Counter.Step, integerType(ast(), T), Counter.Update),
          Run.reached()});
  return Goes;
}

/// Adds the variables and fields that the text of \p L assigns to.
void LoopEvaluator::addAssigned(const Loop &L,
                                SmallVectorImpl<ByteRange> &Changing) {
  for (const Expr *Target : L.Assigned)
    if (const VarDecl *Variable = baseVariable(Target);
        Variable && (Variable->hasGlobalStorage() ||
                     Run.frame().Variables.contains(Variable)))
      Changing.push_back(
          {Code.evaluate(Target), sizeOf(ast(), Target->getType())});
}

/// Adds the bytes that differ between \p Head and \p End. So that the
/// passes terminate, the second adds whole objects, and the third ignores those
/// that the body allocates.
void LoopEvaluator::addChanges(const PassStart &Head, const State &End,
                               SmallVectorImpl<ByteRange> &Changing) {
  const StateFactory &States = Run.states();
  for (const Object *Target : States.changedSince(Head.At, End)) {
    bool IsLocalToBody =
        Target->Kind == Storage::Stack && !Head.At.Contents.contains(Target);
    if (IsLocalToBody || (Head.Pass > 2 && Target->Serial >= Head.OlderObjects))
      continue;
    for (std::pair<int64_t, int64_t> Bytes : ValueFactory::differences(
             States.contents(Head.At, Target), States.contents(End, Target))) {
      if (llvm::any_of(Changing, [&](const ByteRange &R) {
            return R.covers(Target, Bytes.first, Bytes.second);
          }))
        continue;
      if (Head.Pass > 1)
        Bytes = {0, ValueFactory::Unlimited};
      Changing.push_back(
          {Pointer{Target, Numbers.constant(Bytes.first)}, Bytes.second});
    }
  }
}

/// Adds the memory from before the loop that the iteration \p Count, which has
/// just ended, is certain to have freed. Returns whether there was more of it.
bool LoopEvaluator::addReleases(const PassStart &Head, Term Count,
                                SmallVectorImpl<ConditionalMark> &Releases) {
  // Otherwise nothing shows that there is a second iteration.
  bool IsCounted = llvm::any_of(conditionsOf(Run.reached()), [&](Term T) {
    return T->op() == sym::Op::Less && sym::mentions(T, Count);
  });
  if (!Run.isLive() || !IsCounted || !Releases.empty())
    return false;
  for (const ConditionalMark *Entry = Run.facts().Freed;
       Entry && Entry != Head.At.Known.Freed; Entry = Entry->Previous)
    if (Entry->Holds->is(1) && Entry->Target->Serial < Head.OlderObjects &&
        Run.facts().releaseOf(Entry->Target) == Entry)
      Releases.push_back(*Entry);
  return !Releases.empty();
}

/// A loop over a range comes to every element that there is.
static Integer leastTrips(const Loop &L, Integer Trips) {
  if (Trips != sym::Range::Infinity)
    return Trips;
  return L.Element ? ValueFactory::Unlimited : 0;
}

/// Runs the body once, with everything that the loop changes made opaque but
/// its counters. What it changes through pointers and calls only shows then,
/// and takes another pass. So does a new fact, such as that memory is freed.
void LoopEvaluator::summarize(const Loop &L, ArrayRef<Induction> Counters,
                              std::optional<Integer> Trips) {
  SmallVector<ByteRange> Changing;
  addAssigned(L, Changing);
  auto ForgetChanging = [&] {
    for (const ByteRange &Bytes : Changing)
      Mem.forget(Bytes.Start, Bytes.Size);
  };

  SmallVector<ConditionalMark, 0> Releases;
  Execution::Checkpoint Entry = Run.checkpoint();
  for (unsigned Pass = 1; Pass <= MaxSummaryPasses; ++Pass) {
    ForgetChanging();
    const PassStart Head{Run.state(), Pass, Values.objectsCreated()};
    Term Count =
        Terms.symbol(sym::SymbolKind::Iteration, "iteration", {0, INT32_MAX});
    Term Goes = enterAnyIteration(L, Counters, Entry.Then, Count);
    for (ConditionalMark Earlier : Releases) {
      Earlier.Holds = Terms.exceeds(Count, 0);
      Run.states().mark(Run.facts().Freed, Earlier);
    }
    unsigned OthersRan = Mem.timesOthersRan();
    const Path *Entered = Run.reached();
    const Facts AfterTest = Run.facts();
    Jumps Ends;
    runIteration(L, Ends);
    if (Run.isInKernel()) {
      for (const State &Broken : Ends)
        Run.trace().Events.emplace_back(LoopExit{Entered, Broken.Reached});
      for (const auto &[Leaving, Given] :
           llvm::drop_begin(Run.frame().Returns, Entry.Returns))
        Run.trace().Events.emplace_back(LoopExit{Entered, Leaving.Reached});
    }
    Ends.push_back(Run.state());

    size_t KnownChanges = Changing.size();
    bool HasNewFacts =
        Run.states().addDoubts(Entry.Then.Known, AfterTest, Head.OlderObjects);
    HasNewFacts |= addReleases(Head, Count, Releases);
    for (const State &End : Ends) {
      addChanges(Head, End, Changing);
      HasNewFacts |= Run.states().addDoubts(Entry.Then.Known, End.Known,
                                            Head.OlderObjects);
    }
    if ((Changing.size() > KnownChanges || HasNewFacts) &&
        !Run.isOverBudget()) {
      Run.restore(Entry);
      continue;
    }

    // Getting past the loop depends on what its returns and assertions test.
    SmallVector<Term> Tested;
    for (const Path *P = Run.reached(); P && P != Entered; P = P->Previous)
      Tested.push_back(P->Condition);
    bool Leaves = Run.frame().Returns.size() > Entry.Returns ||
                  Run.frame().Gotos.size() > Entry.Gotos;
    // An object that the body copies to the device is there afterwards.
    if (Run.isLive())
      Entry.Then.Known.HostBuilt = Run.facts().HostBuilt;
    Run.state() = Entry.Then;
    ForgetChanging();
    // Only a loop that nothing breaks out of has made all its trips.
    if (Trips && Ends.size() == 1 && Ends.back().IsLive &&
        Run.frame().Gotos.size() == Entry.Gotos)
      Mem.repeatWrites({Head.At, Ends.back(), Count, Goes,
                        leastTrips(L, *Trips), Head.OlderObjects});
    if (Mem.timesOthersRan() != OthersRan)
      Mem.doubtDeadPointers();
    if (Leaves || (!Tested.empty() && !Run.isOnDevice()))
      Run.assumeUnknownOf(Tested);
    return;
  }
  Run.giveUp("what a loop changes could not be worked out");
}

static bool appendsElements(const Loop &L) {
  return containsStmt(L.Body, [](const Stmt *S) {
    const auto *Call = dyn_cast<CXXMemberCallExpr>(S);
    return Call && llvm::is_contained({"push_back", "emplace_back"},
                                      nameOf(Call->getMethodDecl()));
  });
}

void LoopEvaluator::execute(const Stmt *S) {
  Loop L(S);
  for (const Stmt *Part : L.Setup)
    Code.execute(Part);
  if (!Run.isLive())
    return;

  // The "do { } while (0)" of a macro may hold any amount of code.
  bool Repeats = true;
  if (!L.TestsFirst && !L.Condition->isValueDependent() &&
      L.Condition->EvaluateAsBooleanCondition(Repeats, ast()) && !Repeats) {
    Jumps Exits;
    runIteration(L, Exits);
    return Run.land(Exits);
  }

  SmallVector<Induction, 2> Counters;
  for (const Expr *Update : L.Updates)
    if (std::optional<Induction> Counter = asInduction(L, Update))
      Counters.push_back(*Counter);
  std::optional<Integer> Trips = tripCount(L, Counters);
  bool WalksVector = false;
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(S))
    if (std::optional<Induction> Iterator = asIterator(Range)) {
      Counters.push_back(*Iterator);
      Trips = tripCount(Range, *Iterator);
      WalksVector = true;
    }
  Integer MaxCounted = Run.isOnDevice() ? MaxCountedTripsOnDevice
                       : WalksVector || appendsElements(L)
                           ? MaxTripsOverVector
                           : MaxCountedTripsOnHost;
  if ((!Trips || *Trips <= MaxCounted) && unroll(L))
    return;
  if (!Run.writesScript())
    return summarize(L, Counters, Trips);
  LoopScripter(Run, Code).write(L, [&](Jumps &Exits) {
    if (L.TestsFirst)
      leaveUnless(testLoop(L), Exits);
    runIteration(L, Exits);
    if (!L.TestsFirst)
      leaveUnless(testLoop(L), Exits);
  });
}

} // namespace clang::cuda_launch
