//===- UntouchedElement.cpp - An element that no thread touches -----------===//

#include "Faults/UntouchedElement.h"
#include "Assumptions/Assumptions.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

static constexpr size_t MaxOtherLaunches = 256;

/// Whether a launch of \p View can touch the byte at \p Address of what
/// \p Like accesses, for the inputs of \p Example.
static bool mayTouch(const KernelView &View, const Access &Like,
                     Integer Address, const sym::Witness &Example) {
  sym::TermContext &Terms = View.File.terms();
  Term Byte = Terms.constant(Address);
  return llvm::any_of(View.accesses(), [&](const Access *A) {
    if (A->Address.Target != Like.Address.Target ||
        (Like.writes() && !A->writes()))
      return false;
    Term Offset = A->Address.Offset->Value;
    return !View.reaching(*A)
                .withInputsOf(Example)
                .where(Terms.atMost(Offset, Byte))
                .where(Terms.less(Byte, Terms.add(Offset, A->Bytes)))
                .solve()
                .isImpossible();
  });
}

/// Whether \p L is a launch of one block ahead of another of the same kernel,
/// as in "k<<<1, 1>>>(p, n); startTimer(); k<<<grid, block>>>(p, n);".
static bool mayWarmUp(sym::TermContext &Terms, const Launch &L,
                      const Launch &Other) {
  return volumeOf(Terms, L.Grid)->is(1) && Other.Kernel == L.Kernel &&
         Other.Id > L.Id;
}

/// Where the first thread makes the access \p A, for the inputs of \p Example.
static Integer firstAddressOf(const Access &A, const sym::Witness &Example) {
  sym::Witness FirstThread = Example;
  for (auto [Symbol, Chosen] : Example)
    if (!Symbol->isSymbol(SymbolKind::Input))
      FirstThread.set(Symbol, 0);
  return FirstThread.evaluate(A.Address.Offset->Value).Min;
}

namespace {

/// How a launch gets at some memory.
enum class Reach { None, FromStart, FromOffset };

/// Whether another launch takes up where one stops.
enum class Continuation { None, Possible, TooManyLaunches };

} // namespace

static Reach reachOf(const Launch &L, const Object *Target) {
  bool IsGiven =
      !L.Kernel || Target->Variable || Target->Kind == Storage::Surface;
  bool IsMoved = false;
  for (const Value &Argument : L.Arguments)
    forEachPointer(Argument, [&](Pointer P) {
      IsGiven |= P.Target == Target;
      IsMoved |= P.Target == Target && !P.Offset->Value->is(0);
    });
  if (IsMoved)
    return Reach::FromOffset;
  return IsGiven ? Reach::FromStart : Reach::None;
}

/// Looks for another launch that touches \p Address. One that also touches the
/// first element goes over all of the data, and so does some other job.
static Continuation findContinuation(const KernelView &View, const Access &A,
                                     Integer Address,
                                     const sym::Witness &Example) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  size_t Examined = 0;
  for (const Launch *Other : L.Host->all<const Launch *>()) {
    Reach How = reachOf(*Other, A.Address.Target);
    if (How == Reach::None || Other->Id == L.Id ||
        &File.kernels().of(*Other) == &View.Kernel)
      continue;
    if (++Examined > MaxOtherLaunches)
      return Continuation::TooManyLaunches;
    KernelView Next(File, *Other);
    if (!Next.Kernel.isComplete() || Next.isHandedOn(A.Address.Target)) {
      if (How == Reach::FromOffset)
        return Continuation::Possible;
    } else if (mayTouch(Next, A, Address, Example) &&
               (Other->Site == L.Site || mayWarmUp(File.terms(), L, *Other) ||
                !mayTouch(Next, A, firstAddressOf(A, Example), Example))) {
      return Continuation::Possible;
    }
  }
  return Continuation::None;
}

/// Whether another thread touches a witness's element can be a matter of
/// chance, so there are several ways to ask.
static std::vector<Scenario>
variantsOf(const KernelView &View, const Scenario &Question, const Access &A) {
  sym::TermContext &Terms = View.File.terms();
  std::vector<Scenario> Variants = {Scenario(Question).preferringFirstThread(),
                                    Question};
  // An input that only the address uses, such as a pitch, spans a whole row.
  SmallVector<Term, 16> Bounding = conditionsOf(A.Reached);
  llvm::append_range(Bounding, geometryOf(View.L));
  sym::TermSet Sizes = sizeInputsOf(Bounding);
  sym::TermSet Pitches = sizeInputsOf(A.Address.Offset->Value);
  Pitches.set_subtract(Sizes);
  if (!Pitches.empty()) {
    Scenario Wide = Variants.front();
    for (Term Pitch : Pitches)
      for (Term Size : Sizes)
        Wide.unknownUnless(Terms.atMost(Size, Pitch));
    Variants.push_back(Wide);
  }
  // With many extents, only small ones leave few enough threads to rule out.
  if (Sizes.size() > 2) {
    Scenario Small = Variants.front();
    for (Term Size : Sizes)
      if (View.expand(Size) != View.expand(View.L.Block[0]))
        Small.unknownUnless(
            Terms.negate(Terms.exceeds(Size, assumed::SmallExtent)));
    Variants.push_back(Small);
  }
  return Variants;
}

UntouchedElement findUntouched(const KernelView &View, const Access &A,
                               const Scenario &Question, Term Address) {
  std::vector<Scenario> Variants = variantsOf(View, Question, A);
  for (auto [Attempt, Variant] : llvm::enumerate(Variants)) {
    UntouchedElement Found{Variant.solve()};
    if (Found.isImpossible()) {
      Found.IsRuledOutAtOnce = Attempt == 0;
      return Found;
    }
    if (View.isHandedOn(A.Address.Target))
      return {};

    // The later variants only serve to replace a witness that is touched.
    std::optional<Integer> Byte =
        Found.happens() ? Found.Example.valueOf(Address) : std::nullopt;
    if (!Byte && Attempt == 0)
      return {};
    if (!Byte || mayTouch(View, A, *Byte, Found.Example))
      continue;

    Continuation Next = findContinuation(View, A, *Byte, Found.Example);
    if (Next == Continuation::None)
      return Found;
    UntouchedElement Unknown;
    Unknown.HasTooManyLaunches = Next == Continuation::TooManyLaunches;
    return Unknown;
  }
  return {};
}

} // namespace clang::cuda_launch
