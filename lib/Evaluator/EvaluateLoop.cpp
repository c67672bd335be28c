//===- EvaluateLoop.cpp - Loops, unrolled or summarised -------------------===//

#include "Evaluator/Evaluator.h"
#include "Source/Syntax.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

/// A loop that counts is unrolled only if it is short, since a summary of it
/// loses little. Others, such as one that doubles a size, get more.
static constexpr Integer MaxCountedTripsOnDevice = 4;
static constexpr Integer MaxCountedTripsOnHost = 8;
static constexpr unsigned MaxTrips = 80;
static constexpr unsigned MaxUndecidedTrips = 12;
static constexpr uint64_t UnrollSteps = 6'000;
static constexpr unsigned MaxSummaryPasses = 4;

/// The parts of any kind of loop, and what its text says it changes.
struct Evaluator::Loop {
  explicit Loop(const Stmt *S);

  SmallVector<const Stmt *, 4> Setup;
  const Stmt *ConditionVariable = nullptr;
  const Expr *Condition = nullptr;
  const Stmt *Element = nullptr;
  const Stmt *Body = nullptr;
  const Expr *Increment = nullptr;
  bool TestsFirst = true;

  /// The plain variables and fields that it assigns to, with repeats.
  SmallVector<const Expr *, 8> Assigned;
  /// The expressions that run once at the end of every iteration.
  SmallVector<const Expr *, 2> Updates;
  bool HasOtherExits = false;

  unsigned countAssignmentsTo(const VarDecl *Variable) const {
    return llvm::count_if(
        Assigned, [&](const Expr *E) { return baseVariable(E) == Variable; });
  }
  /// Whether \p E has the same value in every iteration, as far as text shows.
  bool isInvariant(const Expr *E) const {
    return !containsStmt(E, [&](const Stmt *Part) {
      const auto *Ref = dyn_cast<DeclRefExpr>(Part);
      return assignedBy(Part) || (Ref && baseVariable(Ref) &&
                                  countAssignmentsTo(baseVariable(Ref)) > 0);
    });
  }

private:
  void findEffects();
};

/// A variable that each iteration adds the same amount to.
struct Evaluator::Induction {
  const Expr *Update;
  const Expr *Variable;
  Value Address;
  Value Start;
  NumberRef Step;
};

Evaluator::Loop::Loop(const Stmt *S) {
  if (const auto *For = dyn_cast<ForStmt>(S)) {
    Setup = {For->getInit()};
    ConditionVariable = For->getConditionVariableDeclStmt();
    Condition = For->getCond();
    Body = For->getBody();
    Increment = For->getInc();
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    ConditionVariable = While->getConditionVariableDeclStmt();
    Condition = While->getCond();
    Body = While->getBody();
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    Condition = Do->getCond();
    Body = Do->getBody();
    TestsFirst = false;
  } else {
    const auto *Range = cast<CXXForRangeStmt>(S);
    Setup = {Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()};
    Condition = Range->getCond();
    Element = Range->getLoopVarStmt();
    Body = Range->getBody();
    Increment = Range->getInc();
  }
  if (TestsFirst || !isa<IntegerLiteral, CXXBoolLiteralExpr>(
                        Condition->IgnoreParenImpCasts()))
    findEffects();
}

/// Whether \p E is a variable, or a field that is reached without a pointer.
static bool isPlain(const Expr *E) {
  E = E->IgnoreParens();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member ? !Member->isArrow() && isPlain(Member->getBase())
                : isa<DeclRefExpr>(E);
}

void Evaluator::Loop::findEffects() {
  for (const Stmt *Part : {Body, static_cast<const Stmt *>(Condition),
                           static_cast<const Stmt *>(Increment)})
    walkStmts(Part, [&](const Stmt *S) {
      if (const Expr *Target = assignedBy(S); Target && isPlain(Target))
        Assigned.push_back(Target);
      HasOtherExits |= isa<ReturnStmt, GotoStmt>(S);
      return !isa<LambdaExpr>(S);
    });
  bool Continues = false;
  walkStmts(Body, [&](const Stmt *S) {
    Continues |= isa<ContinueStmt>(S);
    HasOtherExits |= isa<BreakStmt>(S);
    return !isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, LambdaExpr>(S);
  });

  SmallVector<const Stmt *> Candidates = {Increment};
  if (const auto *Block = dyn_cast<CompoundStmt>(Body); Block && !Continues)
    llvm::append_range(Candidates, Block->body());
  while (!Candidates.empty()) {
    const auto *E = dyn_cast_or_null<Expr>(Candidates.pop_back_val());
    const auto *Comma = dyn_cast_or_null<BinaryOperator>(E);
    if (Comma && Comma->isCommaOp())
      Candidates.append({Comma->getLHS(), Comma->getRHS()});
    else if (E && assignedBy(E))
      Updates.push_back(E);
  }
}

std::optional<Evaluator::Induction> Evaluator::asInduction(const Loop &L,
                                                           const Expr *Update) {
  const Expr *Target = assignedBy(Update)->IgnoreParens();
  QualType T = Target->getType();
  const VarDecl *Variable = baseVariable(Target);
  if (!isa<DeclRefExpr>(Target) || !Top->Variables.contains(Variable) ||
      !(integerType(AST, T) || T->isPointerType()) ||
      L.countAssignmentsTo(Variable) != 1)
    return std::nullopt;

  bool GoesDown = false;
  const Expr *Amount = nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Update)) {
    GoesDown = Unary->isDecrementOp();
  } else {
    const auto *Binary = cast<BinaryOperator>(Update);
    if (Binary->getOpcode() == BO_Assign)
      Binary =
          dyn_cast<BinaryOperator>(Binary->getRHS()->IgnoreParenImpCasts());
    if (!Binary ||
        !llvm::is_contained({BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign},
                            Binary->getOpcode()) ||
        !isa<DeclRefExpr>(Binary->getLHS()->IgnoreParenImpCasts()) ||
        baseVariable(Binary->getLHS()) != Variable)
      return std::nullopt;
    GoesDown = llvm::is_contained({BO_Sub, BO_SubAssign}, Binary->getOpcode());
    Amount = Binary->getRHS();
  }

  NumberRef Step = Numbers.constant(1);
  if (Amount) {
    if (!L.isInvariant(Amount))
      return std::nullopt;
    Checkpoint Saved = checkpoint();
    Step = evaluate(Amount).number();
    restore(Saved);
    if (!Step)
      return std::nullopt;
  }
  if (GoesDown)
    Step = Numbers.compute(sym::Op::Sub, Numbers.constant(0), Step);
  Value Address = addressOf(Variable);
  return Induction{Update, Target, Address, load(Address, T, nullptr), Step};
}

/// Nothing if the loop does not simply count up to a bound; the largest Integer
/// of a range if it does, but not a known number of times.
std::optional<Integer> Evaluator::tripCount(const Loop &L,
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

  Checkpoint Saved = checkpoint();
  Value Sides[] = {evaluate(Test->getLHS()), evaluate(Test->getRHS())};
  restore(Saved);
  Term Ends[2] = {};
  for (auto [Side, End] : llvm::zip(Sides, Ends))
    End = Side.number()        ? Side.number()->Value
          : Side.as<Pointer>() ? Side.as<Pointer>()->Offset->Value
                               : nullptr;
  std::optional<Integer> Step = Counter->Step->Value->value();
  if (!Ends[0] || !Ends[1] || !Ends[0]->isConstant() ||
      !Ends[1]->isConstant() || !Step || *Step == 0)
    return sym::Range::Infinity;
  QualType T = Counter->Variable->getType();
  Integer Scale = T->isPointerType() ? sizeOf(AST, T->getPointeeType()) : 1;
  Integer Trips = (*Ends[1]->value() - *Ends[0]->value()) / (*Step * Scale);
  return Trips < 0 ? -Trips : Trips;
}

Term Evaluator::testLoop(const Loop &L) {
  execute(L.ConditionVariable);
  return L.Condition ? decide(condition(L.Condition)) : Terms.truth(true);
}

void Evaluator::runIteration(const Loop &L, Jumps &Exits) {
  Jumps Skips;
  llvm::SaveAndRestore Breaks(Top->Breaks, &Exits);
  llvm::SaveAndRestore Continues(Top->Continues, &Skips);
  execute(L.Element);
  execute(L.Body);
  land(Skips);
  execute(L.Increment);
}

bool Evaluator::unroll(const Loop &L) {
  Checkpoint Saved = checkpoint();
  bool HasEnded = false;
  auto Attempt = [&] {
    Jumps Exits;
    unsigned Undecided = 0;
    for (unsigned Trip = 0; Trip <= MaxTrips && Now.IsLive; ++Trip) {
      Term Goes = L.TestsFirst || Trip > 0 ? testLoop(L) : Terms.truth(true);
      if (Goes->is(0))
        break;
      if (!Goes->is(1)) {
        if (IsOnDevice || Goes->has(sym::SymbolKind::Opaque) ||
            ++Undecided > MaxUndecidedTrips)
          return;
        State Going = Now;
        assume(Terms.negate(Goes));
        Exits.push_back(std::exchange(Now, Going));
        assume(Goes);
      }
      if (Trip == MaxTrips || Exits.size() > MaxUndecidedTrips)
        return;
      runIteration(L, Exits);
    }
    land(Exits);
    HasEnded = true;
  };
  if (within(UnrollSteps, Attempt) && HasEnded)
    return true;
  restore(Saved);
  return false;
}

/// Gives the counters their values in an iteration whose number is a symbol.
void Evaluator::enterAnyIteration(const Loop &L, ArrayRef<Induction> Counters) {
  Term Count =
      Terms.symbol(sym::SymbolKind::Iteration, "iteration", {0, INT32_MAX});
  for (const Induction &Counter : Counters) {
    QualType T = Counter.Variable->getType();
    NumberRef Moved =
        Numbers.compute(sym::Op::Mul, Numbers.leaf(Count), Counter.Step);
    if (T->isPointerType()) {
      store(Counter.Address, T,
            element(Counter.Start, Moved, T->getPointeeType()), nullptr);
      continue;
    }
    NumberRef Current =
        Numbers.compute(sym::Op::Add, numberOf(Counter.Start, T), Moved);
    sym::Range Fits = integerType(AST, T)->range();
    assume(Terms.atMost(Current->Value, Terms.constant(Fits.Max)));
    assume(Terms.atMost(Terms.constant(Fits.Min), Current->Value));
    store(Counter.Address, T,
          Numbers.variable(baseVariable(Counter.Variable), Current, nullptr),
          nullptr);
  }

  Term Goes = testLoop(L);
  Term IsFirst = Terms.equal(Count, Terms.constant(0));
  assume(L.TestsFirst ? Goes : Terms.either(IsFirst, Goes));
  // In "j >= 0 && j < n" one half may come true only after the loop has ended.
  if (sym::Substitution AtFirst = {{Count, Terms.constant(0)}};
      L.TestsFirst && Goes->op() == sym::Op::And)
    assume(Terms.substitute(Goes, AtFirst));
  // Only if the test alone ends the loop, and once false stays false, does its
  // holding now show that all earlier iterations were passed.
  bool IsMonotonic = true;
  sym::walk(Goes, [&](Term T) {
    // The loop would have ended before its test came to wrap around.
    if (T->op() == sym::Op::Wrap && sym::mentions(T, Count))
      assume(
          Terms.atMost(T->operand(0), Terms.constant(T->type().range().Max)));
    IsMonotonic &= !T->has(sym::SymbolKind::Iteration) ||
                   !llvm::is_contained(
                       {sym::Op::Equal, sym::Op::Rem, sym::Op::Or}, T->op());
    return IsMonotonic;
  });
  if (L.HasOtherExits || !IsMonotonic)
    assume(Terms.either(IsFirst, Terms.opaque({0, 1})));

  for (const Induction &Counter : Counters)
    if (QualType T = Counter.Variable->getType();
        isInKernel() && !T->isPointerType())
      record(LoopIncrement{
          Numbers.compute(sym::Op::Add,
                          numberOf(load(Counter.Address, T, nullptr), T),
                          Counter.Step, integerType(AST, T), Counter.Update),
          Now.Reached});
}

/// Runs the body once, with everything that the loop changes made opaque but
/// its counters. What it changes through pointers and calls only shows then,
/// and takes another pass.
void Evaluator::summarize(const Loop &L, ArrayRef<Induction> Counters) {
  SmallVector<std::pair<Value, int64_t>> Changing;
  for (const Expr *Target : L.Assigned) {
    const VarDecl *Variable = baseVariable(Target);
    if (Variable &&
        (Variable->hasGlobalStorage() || Top->Variables.contains(Variable)))
      Changing.push_back({evaluate(Target), sizeOf(AST, Target->getType())});
  }
  auto ForgetChanging = [&] {
    for (const auto &[Address, Bytes] : Changing)
      forget(Address, Bytes);
  };
  auto IsChanging = [&](const Object *Target, int64_t Offset, int64_t Size) {
    return llvm::any_of(Changing, [&](const auto &Entry) {
      const auto *P = Entry.first.template as<Pointer>();
      return P && P->Target == Target && P->Offset->Value->isConstant() &&
             *P->Offset->Value->value() <= Offset &&
             Offset + Size <= *P->Offset->Value->value() + Entry.second;
    });
  };

  const Checkpoint Entry = checkpoint();
  for (unsigned Pass = 1;; ++Pass) {
    ForgetChanging();
    const State Head = Now;
    const unsigned OlderObjects = Heap.objectsCreated();
    enterAnyIteration(L, Counters);
    const Path *Entered = Now.Reached;
    Jumps Exits;
    runIteration(L, Exits);
    SmallVector<Term> Required;
    for (const Path *P = Now.Reached; P && P != Entered; P = P->Previous)
      Required.push_back(P->Condition);
    Exits.push_back(Now);

    size_t Known = Changing.size();
    for (const State &End : Exits) {
      for (const Object *Target : Heap.changedSince(Head, End)) {
        if (Target->Kind == Storage::Stack && !Head.Contents.contains(Target))
          continue;
        // What each pass makes anew is not carried into the next iteration.
        if (Pass > 2 && Target->Serial >= OlderObjects)
          continue;
        for (auto [Offset, Size] : Heap.differences(Heap.contents(Head, Target),
                                                    Heap.contents(End, Target)))
          if (!IsChanging(Target, Offset, Size))
            Changing.push_back(
                {Pointer{const_cast<Object *>(Target),
                         Numbers.constant(Pass > 1 ? 0 : Offset)},
                 Pass > 1 ? Memory::Unlimited : Size});
      }
    }
    if (Changing.size() == Known || IsOverBudget) {
      // A launch in the next iteration follows all of this one.
      for (const Event &E : llvm::drop_begin(Result.Events, Entry.Events))
        if (const auto *Made = std::get_if<const Launch *>(&E))
          Shared.Launches[(*Made)->Id - 1].MayFollowRelease |= MayHaveReleased;
      bool Leaves = Top->Returns.size() > Entry.Returns ||
                    Top->Gotos.size() > Entry.Gotos;
      Now = Entry.Then;
      ForgetChanging();
      // Getting past the loop depends on what its returns and assertions test.
      if (Leaves || (!Required.empty() && !IsOnDevice))
        assumeUnknownOf(Required);
      return;
    }
    restore(Entry);
    if (Pass == MaxSummaryPasses)
      return giveUp("what a loop changes could not be worked out");
  }
}

void Evaluator::executeLoop(const Stmt *S) {
  Loop L(S);
  for (const Stmt *Part : L.Setup)
    execute(Part);
  if (!Now.IsLive)
    return;

  // The "do { } while (0)" of a macro may hold any amount of code.
  bool Repeats = true;
  if (!L.TestsFirst && !L.Condition->isValueDependent() &&
      L.Condition->EvaluateAsBooleanCondition(Repeats, AST) && !Repeats) {
    Jumps Exits;
    runIteration(L, Exits);
    return land(Exits);
  }

  SmallVector<Induction, 2> Counters;
  for (const Expr *Update : L.Updates)
    if (std::optional<Induction> Counter = asInduction(L, Update))
      Counters.push_back(*Counter);
  std::optional<Integer> Trips = tripCount(L, Counters);
  Integer MaxCounted =
      IsOnDevice ? MaxCountedTripsOnDevice : MaxCountedTripsOnHost;
  if ((Trips && *Trips > MaxCounted) || !unroll(L))
    summarize(L, Counters);
}

} // namespace clang::cuda_launch
