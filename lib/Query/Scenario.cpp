//===- Scenario.cpp - Asks whether a launch can go a certain way ----------===//

#include "Query/Scenario.h"

#include "Query/GridExtent.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::SymbolKind;

/// Those of an H100, for a witness that needs a number.
static constexpr Integer UsualMultiprocessors = 132;

sym::TermSet sizeInputsOf(ArrayRef<Term> Roots) {
  sym::TermSet Sizes;
  sym::walk(Roots, [&](Term T) {
    if (T->isSymbol(SymbolKind::Input) && T->range().Max > 1)
      Sizes.insert(T);
    bool OnlyChooses =
        (T->op() == Op::Equal || T->op() == Op::Less) &&
        llvm::all_of(T->operands(),
                     [](Term Side) {
                       return Side->isConstant() ||
                              withoutWraps(Side)->op() == Op::Symbol;
                     }) &&
        llvm::any_of(T->operands(), std::mem_fn(&sym::TermNode::isConstant));
    return T->op() != Op::Symbol && !OnlyChooses;
  });
  return Sizes;
}

Scenario::Scenario(FileAnalysis &File, const Launch &L)
    : File(File), L(L), Terms(File.terms()), HostPath(hostConditionsOf(L)) {}

Scenario &Scenario::where(Term Condition) {
  sym::appendConjuncts(Condition, Required);
  return *this;
}

Scenario &Scenario::where(const Path *InKernel) {
  llvm::append_range(Required, conditionsOf(InKernel));
  return *this;
}

Scenario &Scenario::unknownUnless(Term Condition) {
  sym::appendConjuncts(Condition, Insisted);
  return *this;
}

Scenario &Scenario::unexpectedUnless(Term Condition) {
  sym::appendConjuncts(Condition, Expected);
  return *this;
}

Scenario &Scenario::ignoringUnexpected() {
  IgnoresUnexpected = true;
  return *this;
}

Scenario &Scenario::show(Term T) {
  if (!T->has(SymbolKind::Opaque))
    Shown.push_back(T);
  return *this;
}

Scenario &Scenario::withInputsOf(const sym::Witness &Earlier) {
  for (auto [Symbol, Chosen] : Earlier)
    if (Symbol->isSymbol(SymbolKind::Input))
      Known[Symbol] = Terms.constant(Chosen);
  return *this;
}

/// A block size that is a parameter is a power of two in practice, and code
/// that assumes so is not at fault.
void Scenario::insistOnUsualBlock(Term Threads) {
  Term Chosen = withoutWraps(Threads);
  bool IsWholeBlock = L.Block[1]->Value->is(1) && L.Block[2]->Value->is(1);
  // As in dim3(32, threads / 32).
  if (Chosen->op() == Op::Div && Chosen->operand(1)->isConstant()) {
    IsWholeBlock = !IsWholeBlock;
    Chosen = IsWholeBlock ? withoutWraps(Chosen->operand(0)) : Chosen;
  }
  if (MayHaveAnyBlock || !Chosen->isSymbol(SymbolKind::Input) ||
      evidenceFor(Chosen)->is(1))
    return;
  Term Usual = evidenceFor(Chosen);
  for (Integer Size :
       IsWholeBlock ? std::array{64, 128, 256} : std::array{4, 8, 16})
    Usual = Terms.either(Usual, Terms.equal(Chosen, Terms.constant(Size)));
  unknownUnless(Usual);
}

void Scenario::addLaunchBounds(Term Beyond) {
  const Target &Any = mostPermissiveTarget();
  auto Bound = [&](Term Index, Term Size, Integer Limit) {
    Term IsStarted = Terms.less(Index, Size);
    // Whatever the size is, a launch that runs has its first thread.
    if (Size->has(SymbolKind::Opaque))
      IsStarted = Terms.either(Terms.isZero(Index), IsStarted);
    else
      show(Size).where(Terms.both(Terms.exceeds(Size, 0),
                                  Terms.negate(Terms.exceeds(Size, Limit))));
    if (Term Symbol = withoutWraps(Size);
        Symbol->isSymbol(SymbolKind::Opaque) && Symbol->range().Min < 1)
      Known[Symbol] = Terms.opaque({1, Limit});
    Context.push_back(Index == Beyond ? Terms.equal(Index, Size) : IsStarted);
  };
  for (unsigned Axis : Axes) {
    Term Threads = L.Block[Axis]->Value;
    Bound(File.device().blockIndex(Axis), L.Grid[Axis]->Value,
          Any.MaxGrid[Axis]);
    Bound(File.device().threadIndex(Axis), Threads, Any.MaxBlock[Axis]);

    insistOnUsualBlock(Threads);
  }
  if (Term Bytes = L.SharedBytes->Value;
      !Bytes->has(SymbolKind::Opaque) && !Bytes->isConstant())
    Context.push_back(
        Terms.negate(Terms.exceeds(Bytes, Any.MaxSharedMemoryOptIn)));
  if (Term Threads = volumeOf(Terms, L.Block);
      !Threads->has(SymbolKind::Opaque))
    where(Terms.negate(Terms.exceeds(Threads, Any.MaxThreadsPerBlock)));
}

Scenario &Scenario::running() { return runningBeyond(nullptr); }

Scenario &Scenario::runningWithAnyBlock() {
  MayHaveAnyBlock = true;
  return running();
}

Scenario &Scenario::runningBeyond(Term Index) {
  addLaunchBounds(Index);
  return *this;
}

Scenario &Scenario::on(const Target &T, bool OthersDiffer) {
  for (auto [Property, Amount] : File.device().propertiesOf(T))
    Known[Property] = Amount;
  DependsOnDevice = true;
  MustPassOpaqueBranches = OthersDiffer;
  return *this;
}

Scenario &Scenario::testing(Term Amount) {
  if (Amount->range().Max > 1)
    Tested.push_back(withoutWraps(Amount));
  return *this;
}

Scenario &Scenario::allowingEmptyInputs() {
  MayBeEmpty = true;
  return *this;
}

Scenario &Scenario::preferringFirstThread() {
  PrefersFirstThread = true;
  return *this;
}

Scenario &Scenario::withWholeQuotients(NumberRef Except) {
  llvm::SmallPtrSet<NumberRef, 4> Rounded;
  for (NumberRef Size : L.Grid) {
    walkSteps(Size, [&](NumberRef N) {
      std::optional<Extent> Of =
          N->isTransparent() ? std::nullopt : extentOf(File.symbols(), N);
      if (!Of)
        return true;
      if (Of->RoundsUp)
        Rounded.insert(Of->Quotient);
      Term Dividend = Of->Items->Value;
      if (Rounded.contains(Of->Quotient) || Of->Quotient == Except ||
          Of->IdleCeiling || Dividend->has(SymbolKind::Opaque) ||
          Of->PerBlock->Value->has(SymbolKind::Opaque) ||
          Of->Items->origin()->is(Op::Add))
        return true;
      Term IsWhole = Terms.isZero(Terms.rem(Dividend, Of->PerBlock->Value));
      unknownUnless(Terms.either(
          Terms.both(IsWhole, Terms.exceeds(Of->Quotient->Value, 1)),
          evidenceForRemainder(Dividend)));
      return true;
    });
  }
  return *this;
}

Scenario &Scenario::allowingOverflow() {
  MayOverflow = true;
  return *this;
}

Scenario &Scenario::allowingOverflowInKernel() {
  sym::walk(geometryOf(L), [&](Term T) {
    if (T->op() == Op::Wrap && !T->has(SymbolKind::Opaque))
      where(Terms.negate(Terms.exceeds(T->operand(0), T->type().range().Max)));
    return T->op() != Op::Symbol;
  });
  return allowingOverflow();
}

/// Whether a condition on the host's path bears on the question even though
/// they share no symbol.
bool Scenario::isAlwaysRelevant(Term Condition) const {
  if (!Condition->has(SymbolKind::Opaque))
    return false;
  bool IsAsserted = L.Host->Asserted.contains(Condition);
  if (MustPassOpaqueBranches && !IsAsserted)
    return true;
  auto IsDecisive = [&](Term Symbol) {
    return File.device().isProperty(Symbol) &&
           (!IsAsserted || Known.contains(Symbol));
  };
  return (DependsOnDevice &&
          llvm::any_of(File.solver().symbolsOf(Condition), IsDecisive)) ||
         (!IsAsserted && llvm::any_of(Tested, [&](Term T) {
           return sym::mentions(Condition, T);
         }));
}

sym::Query Scenario::buildQuery() {
  sym::Query Q;
  Q.MayOverflow = MayOverflow;
  Q.WantsWitness =
      !IgnoresUnexpected || !llvm::is_contained(Expected, Terms.truth(false));
  Q.Conditions = Required;
  Q.Shown.assign(Shown);

  // What is left out shares nothing with the question, so the answer holds
  // whenever the launch runs at all.
  SmallVector<std::pair<Term, const sym::TermSet *>, 32> Optional;
  for (Term Condition : llvm::concat<Term>(Context, HostPath)) {
    if (Condition->is(0) || isAlwaysRelevant(Condition))
      Q.Conditions.push_back(Condition);
    else
      Optional.push_back({Condition, &File.solver().symbolsOf(Condition)});
  }
  sym::TermSet Involved = sym::symbolsOf(llvm::to_vector(
      llvm::concat<Term>(Q.Conditions, Shown, Insisted, Expected)));
  // An answer holds for any size that a launch can have, so what else the host
  // knows of an opaque one does not count.
  auto Links = [&](Term Symbol) {
    return Involved.contains(Symbol) &&
           !(Symbol->isSymbol(SymbolKind::Opaque) && Known.contains(Symbol) &&
             !File.device().isProperty(Symbol));
  };
  for (size_t Before = 0; Before != Q.Conditions.size() + 1;) {
    Before = Q.Conditions.size() + 1;
    llvm::erase_if(Optional, [&](const auto &Entry) {
      if (llvm::none_of(*Entry.second, Links))
        return false;
      Q.Conditions.push_back(Entry.first);
      Involved.insert(Entry.second->begin(), Entry.second->end());
      return true;
    });
  }

  for (Term Size :
       sizeInputsOf(llvm::to_vector(llvm::concat<Term>(Required, Shown))))
    Q.Conditions.push_back(Terms.exceeds(Size, MayBeEmpty ? -1 : 0));
  return Q;
}

static void moveToFirstThread(sym::Witness &Example,
                              ArrayRef<Term> Conditions) {
  for (Term Index : sym::symbolsOf(Conditions, SymbolKind::Index)) {
    sym::Witness Earlier = Example;
    Earlier.set(Index, 0);
    if (Earlier.satisfies(Conditions))
      Example = Earlier;
  }
}

ScenarioResult Scenario::solve() {
  sym::Query Q = buildQuery();
  auto Solve = [&] {
    if (!Known.empty())
      for (Term &Condition : Q.Conditions)
        Condition = Terms.substitute(Condition, Known);
    return File.solver().solve(Q);
  };
  sym::SolverResult Found = Solve();
  if (!Found.isPossible())
    return {Found.isImpossible() ? Occurrence::Impossible : Occurrence::Unknown,
            {}};

  // The path that was left out may rule out any witness but a constant one.
  if (hasOverlongPath(L) &&
      (MustPassOpaqueBranches || llvm::any_of(Q.Conditions, [](Term T) {
         return T->has(SymbolKind::Input) || T->has(SymbolKind::Opaque) ||
                T->has(SymbolKind::Iteration);
       })))
    return {Occurrence::Unknown, {}};

  auto Narrow = [&](ArrayRef<Term> More) {
    llvm::append_range(Q.Conditions, More);
    if (Found.Example.satisfies(More))
      return true;
    sym::SolverResult Narrower = Solve();
    if (Narrower.isPossible())
      Found = Narrower;
    return Narrower.isPossible();
  };
  if (Term Count = File.device().multiprocessors();
      sym::symbolsOf(llvm::to_vector(llvm::concat<Term>(Q.Conditions, Shown,
                                                        Insisted, Expected)))
          .contains(Count))
    unknownUnless(Terms.equal(Count, Terms.constant(UsualMultiprocessors)));
  if (!Narrow(Insisted))
    return {Occurrence::Unknown, {}};
  Occurrence Result =
      Narrow(Expected) ? Occurrence::Expected : Occurrence::Unexpected;
  if (PrefersFirstThread)
    moveToFirstThread(Found.Example, Q.Conditions);
  for (auto [Symbol, Amount] : Known)
    if (File.device().isProperty(Symbol))
      Found.Example.set(Symbol, *Amount->value());
  return {Result, Found.Example};
}

Term Scenario::evidenceFor(Term T) {
  return File.expectedInputsOf(L).forValue(T);
}

Term Scenario::evidenceForRemainder(Term T) {
  bool IsRead = llvm::all_of(sizeInputsOf(T), [&](Term Input) {
    return File.symbols().RunTimeInputs.contains(Input);
  });
  return IsRead ? Terms.truth(true) : evidenceFor(T);
}

} // namespace clang::cuda_launch
