//===- UnorderedWork.cpp - A launch that races with other work ------------===//

#include "Faults/UnorderedWork.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

/// How far apart two steps may be, and how many pairs are asked about.
static constexpr size_t MaxDistance = 256;
static constexpr size_t MaxPairs = 24;

namespace {

class UnorderedWorkFinder {
public:
  explicit UnorderedWorkFinder(const KernelView &View)
      : View(View), L(View.L), Terms(View.File.terms()), All(workOf(*L.Host)) {}

  UnorderedWork find();

private:
  void checkEarlier(ArrayRef<HostWork> Before, const HostWork &Own);
  void checkLater(const HostWork &Own, ArrayRef<HostWork> After);
  void checkCopy(const StreamStep &Copy, ArrayRef<HostWork> After);
  void compare(const HostWork &Other, bool IsEarlier);
  void compareSpan(const Access &A, const ByteSpan &Span, UnorderedWork Pair);
  void ask(Scenario Question, UnorderedWork Pair, Term First, Term Second,
           const Path *TheirWay = nullptr);
  Term overlap(const ByteSpan &A, const ByteSpan &B) const;
  bool isOnOneStream() const;

  const KernelView &View;
  const Launch &L;
  sym::TermContext &Terms;
  const std::vector<HostWork> All;
  UnorderedWork Worst;
  size_t Pairs = 0;
};

} // namespace

/// Kernels that run side by side talk through atomic and volatile accesses.
static bool isDeliberate(const Access &A) {
  return A.Source->getType().isVolatileQualified();
}

Term UnorderedWorkFinder::overlap(const ByteSpan &A, const ByteSpan &B) const {
  Term First = A.Start.Offset->Value;
  Term Second = B.Start.Offset->Value;
  return Terms.both(Terms.less(First, Terms.add(Second, B.Bytes)),
                    Terms.less(Second, Terms.add(First, A.Bytes)));
}

/// \p First and \p Second are the offsets that the two use, and \p TheirWay
/// leads to the access of another kernel.
void UnorderedWorkFinder::ask(Scenario Question, UnorderedWork Pair, Term First,
                              Term Second, const Path *TheirWay) {
  if (Worst.isExpected() || ++Pairs > MaxPairs)
    return;
  SmallVector<Term, 16> Own = conditionsOf(L.Reached);
  SmallVector<Term, 16> Theirs = conditionsOf(Pair.Other.reached());
  for (Term Condition : Theirs)
    if (!llvm::is_contained(Own, Condition) &&
        !(L.Host->Asserted.contains(Condition) &&
          Condition->has(SymbolKind::Opaque)))
      Question.where(Condition);

  // A loop's body is seen once, so a wait in another iteration is not.
  sym::TermSet Earlier = sym::symbolsOf(Own, SymbolKind::Iteration);
  sym::TermSet Later = sym::symbolsOf(Theirs, SymbolKind::Iteration);
  if (Pair.IsOtherEarlier)
    std::swap(Earlier, Later);
  if (llvm::any_of(Earlier, [&](Term Count) { return !Later.contains(Count); }))
    return;
  for (Term Count : Later)
    if (!Earlier.contains(Count))
      Question.unknownUnless(Terms.isZero(Count));

  // Callers keep apart the parts of a buffer that start at different places.
  sym::Substitution AtStart;
  for (Term Symbol : sym::symbolsOf({First, Second}))
    if (varies(Symbol))
      AtStart[Symbol] = Terms.constant(0);
  bool StartTogether = View.expand(Terms.substitute(First, AtStart)) ==
                       View.expand(Terms.substitute(Second, AtStart));
  // The data may let any thread through. But it may also keep the two to parts
  // of their own, by where they start or by what each of them tests.
  auto DataTestedOn = [&](const Path *Way) {
    sym::TermSet Tested = sym::symbolsOf(conditionsOf(Way));
    Tested.remove_if([&](Term Symbol) {
      return !View.File.symbols().Data.contains(Symbol);
    });
    return Tested;
  };
  sym::TermSet OwnData = DataTestedOn(Pair.Own->Reached);
  sym::TermSet TheirData = DataTestedOn(TheirWay);
  if (StartTogether && (OwnData.empty() || TheirData.empty()))
    for (Term Symbol : llvm::concat<const Term>(OwnData, TheirData))
      Question.choosing(Symbol);
  static_cast<ScenarioResult &>(Pair) =
      Question.preferringFirstThread().solve();
  if (Pair.isExpected() && !StartTogether &&
      llvm::any_of(Pair.Example, [](const auto &Entry) {
        return Entry.first->isSymbol(SymbolKind::Input);
      }))
    Pair.Occurs = Occurrence::Unexpected;
  if (Pair.Occurs > Worst.Occurs)
    Worst = Pair;
}

void UnorderedWorkFinder::compareSpan(const Access &A, const ByteSpan &Span,
                                      UnorderedWork Pair) {
  if (Span.Start.Target == A.Address.Target)
    ask(View.reaching(A).where(
            overlap({A.Address, Terms.constant(A.Bytes)}, Span)),
        std::move(Pair), A.Address.Offset->Value, Span.Start.Offset->Value);
}

void UnorderedWorkFinder::compare(const HostWork &Other, bool IsEarlier) {
  for (const Access *A : View.accesses()) {
    if (isDeliberate(*A))
      continue;
    if (Other.Step) {
      compareSpan(*A, Other.Step->Written, {{}, A, Other, true, IsEarlier});
      if (A->writes())
        compareSpan(*A, Other.Step->Read, {{}, A, Other, false, IsEarlier});
      continue;
    }
    // The index has evaluated only the launches of this file.
    if (!llvm::is_contained(View.File.launches().at(Other.Launched->Site),
                            Other.Launched))
      return;
    for (const Access &B :
         View.File.kernels().of(*Other.Launched).all<Access>()) {
      if (A->Address.Target != B.Address.Target || isDeliberate(B) ||
          (A->How == B.How && A->How != Access::Write))
        continue;
      sym::Substitution Second;
      ask(View.colliding(*A, B, Second, Other.Launched),
          {{}, A, Other, B.writes(), IsEarlier}, A->Address.Offset->Value,
          B.Address.Offset->Value, B.Reached);
    }
  }
}

void UnorderedWorkFinder::checkEarlier(ArrayRef<HostWork> Before,
                                       const HostWork &Own) {
  for (size_t Index = Before.size(); Index-- > 0;) {
    const HostWork &First = Before[Index];
    if (First.is(StreamStep::Unknown) ||
        First.is(StreamStep::SynchronizeDevice))
      return;
    if (!First.Launched && !First.is(StreamStep::Copy) &&
        !First.is(StreamStep::Fill))
      continue;
    Followers Waiting(First);
    for (const HostWork &Between : Before.drop_front(Index + 1))
      Waiting.mayOvertake(Between);
    if (Waiting.mayOvertake(Own))
      compare(First, /*IsEarlier=*/true);
  }
}

/// For a \p Copy that comes after the launch, and may fetch its result.
void UnorderedWorkFinder::checkCopy(const StreamStep &Copy,
                                    ArrayRef<HostWork> After) {
  const auto *Result = llvm::find_if(View.accesses(), [&](const Access *A) {
    return A->writes() && A->Address.Target == Copy.Read.Start.Target;
  });
  if (Result == View.accesses().end() || Copy.Reached != L.Reached)
    return;
  Followers Waiting({nullptr, &Copy});
  for (const HostWork &Next : After) {
    if (!Waiting.mayOvertake(Next) || !Next.is(StreamStep::HostUse) ||
        Next.Step->Read.Start.Target != Copy.Written.Start.Target)
      continue;
    const ByteSpan &Read = Next.Step->Read;
    ask(View.reaching(**Result).where(overlap(Copy.Written, Read)),
        {{}, *Result, Next, false, false, &Copy},
        Copy.Written.Start.Offset->Value, Read.Start.Offset->Value);
  }
}

/// A later launch finds this one for itself.
void UnorderedWorkFinder::checkLater(const HostWork &Own,
                                     ArrayRef<HostWork> After) {
  Followers Waiting(Own);
  for (auto [Index, Next] : llvm::enumerate(After)) {
    if (Waiting.mayOvertake(Next) && Next.Step)
      compare(Next, /*IsEarlier=*/false);
    else if (Next.is(StreamStep::Copy) && !Next.Step->MayBlock)
      checkCopy(*Next.Step, After.drop_front(Index + 1));
    if (Waiting.isSettled())
      return;
  }
}

/// Whether the whole program is in sight, queues all its work on the default
/// stream, and cannot itself reach what the kernel uses.
bool UnorderedWorkFinder::isOnOneStream() const {
  auto IsInOrder = [](const HostWork &Work) {
    if (!Work.is(StreamStep::Unknown))
      return isDefaultStream(Work.stream()) ||
             Work.is(StreamStep::SynchronizeDevice) ||
             Work.is(StreamStep::SynchronizeEvent);
    const auto *Call = dyn_cast_or_null<CallExpr>(Work.source());
    return Call && isRuntimeFunction(Call->getDirectCallee()) &&
           (isDefaultStream(Work.stream()) ||
            llvm::none_of(Call->arguments(), [](const Expr *E) {
              return isStream(E->getType());
            }));
  };
  // Each device has a default stream of its own.
  size_t DevicesChosen = llvm::count_if(All, [](const HostWork &Work) {
    const auto *Call = dyn_cast_or_null<CallExpr>(Work.source());
    return Call && isApi(Call->getDirectCallee(), Api::ChangeContext);
  });
  return L.Host->Root->isMain() && DevicesChosen == 0 &&
         View.Kernel.doubtOnAccesses().empty() &&
         llvm::all_of(All, IsInOrder) &&
         llvm::all_of(View.accesses(), [](const Access *A) {
           return A->Address.Target->Kind == Storage::Device ||
                  A->Address.Target->isShared();
         });
}

UnorderedWork UnorderedWorkFinder::find() {
  auto Own = llvm::find_if(All, [&](const HostWork &Work) {
    return Work.Launched && Work.Launched->Id == L.Id;
  });
  if (Own == All.end() || L.IsOnDevice)
    return {};
  if (isOnOneStream())
    return {ScenarioResult::impossible()};
  size_t Position = Own - All.begin();
  checkEarlier(ArrayRef(All).take_front(Position).take_back(MaxDistance), *Own);
  checkLater(*Own,
             ArrayRef(All).drop_front(Position + 1).take_front(MaxDistance));
  return Worst;
}

UnorderedWork findUnorderedWork(const KernelView &View) {
  return UnorderedWorkFinder(View).find();
}

} // namespace clang::cuda_launch
