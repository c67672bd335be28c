//===- Coverage.cpp - Data that no thread reaches -------------------------===//

// The method is to imagine one more block, or one more thread, than the launch
// starts. If that thread would pass the kernel's guards, its element is part of
// the data; and if no real thread touches that element, there is a gap.

#include "Faults/Coverage.h"
#include "Query/IndexShape.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Monomial;
using sym::Op;
using sym::Polynomial;
using sym::SymbolKind;

static constexpr size_t MaxSubjects = 6;
static constexpr size_t MaxOtherLaunches = 256;
static constexpr Integer SmallExtent = 7;

static bool hasLoop(const Polynomial &Index) {
  return llvm::any_of(Index.monomials(), [](const Monomial &M) {
    return llvm::any_of(
        M.Factors, [](Term T) { return T->isSymbol(SymbolKind::Iteration); });
  });
}

static bool hasNegativePart(const Polynomial &P) {
  return llvm::any_of(P.monomials(), [](const Monomial &M) {
    return M.Coefficient < 0 && !M.Factors.empty();
  });
}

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

namespace {

class CoverageChecker {
public:
  explicit CoverageChecker(const KernelView &View)
      : View(View), File(View.File), Terms(File.terms()), L(View.L) {}

  CoverageReport run();

private:
  SmallVector<const Access *> subjects() const;
  SmallVector<Guard, 2> boundsOn(const Access &A, Term Index) const;
  bool handlesRemainder(Term Dividend, Term Divisor) const;
  bool handlesRemainderOfGrid(unsigned Axis) const;

  Term isSurelyData(const Access &A, const Guard &Bound) const;
  Term evidenceForGap(Scenario &Question, const Guard &Bound, unsigned Axis,
                      Term Moved) const;
  bool isLeftToOthers(const Access &A, Integer Address,
                      const sym::Witness &Example);
  Gap gapAt(Gap::Kind What, const Access &A, unsigned Axis,
            const Guard &Bound) const;
  std::vector<Scenario> variantsOf(const Scenario &Question,
                                   const Access &A) const;
  void confirm(Gap Candidate, Scenario &Question, Term Address);
  void checkGrid(const Access &A, unsigned Axis);
  void checkUnguardedGrid(const Access &A, unsigned Axis);
  void checkBlock(const Access &A, unsigned Axis);
  void checkVectorTail(const Access &A);
  void checkChunks(const Access &A);
  void doubtWhatWasPassedOver(ArrayRef<const Access *> Subjects);
  void doubt(const Access &A, StringRef Why);

  const KernelView &View;
  FileAnalysis &File;
  sym::TermContext &Terms;
  const Launch &L;
  CoverageReport Report;
};

} // namespace

/// The accesses that stand for the kernel's work: its writes, or if it only
/// reduces or the data decides what it writes, its reads.
SmallVector<const Access *> CoverageChecker::subjects() const {
  SmallVector<const Access *> Writes;
  SmallVector<const Access *> Reads;
  for (const Access *A : View.accesses()) {
    Term Offset = A->Address.Offset->Value;
    if (!A->Address.Target->isShared() && Offset->has(SymbolKind::Index) &&
        !Offset->has(SymbolKind::Opaque))
      (A->writes() ? Writes : Reads).push_back(A);
  }
  bool WritesPerThread = llvm::any_of(Writes, [&](const Access *A) {
    return llvm::any_of(Axes, [&](unsigned Axis) {
      return sym::mentions(A->Address.Offset->Value,
                           File.device().threadIndex(Axis));
    });
  });
  auto DependsOnData = [](const Access *A) {
    return llvm::any_of(conditionsOf(A->Reached), [](Term Condition) {
      return Condition->has(SymbolKind::Opaque);
    });
  };
  if (!WritesPerThread)
    llvm::append_range(Writes, Reads);
  else if (llvm::all_of(Writes, DependsOnData))
    Writes.insert(Writes.begin(), Reads.begin(),
                  llvm::find_if(Reads, DependsOnData));
  return Writes;
}

/// The guards that stop \p Index from growing.
SmallVector<Guard, 2> CoverageChecker::boundsOn(const Access &A,
                                                Term Index) const {
  SmallVector<Guard, 2> Bounds;
  for (const Guard &G : View.guardsOf(A, /*InAlternatives=*/false))
    if (mentions(G.Index, Index) && !hasNegativePart(G.Index) &&
        llvm::none_of(G.Index.monomials(), [&](const Monomial &M) {
          return llvm::any_of(M.Factors, [&](Term T) {
            return T->op() != Op::Div && T != Index && sym::mentions(T, Index);
          });
        }))
      Bounds.push_back(G);
  return Bounds;
}

bool CoverageChecker::handlesRemainder(Term Dividend, Term Divisor) const {
  auto Matches = [&](const Remainder &R) {
    return File.ideal().areEqual(R.Dividend, Dividend) &&
           View.expand(R.Divisor).dividedBy(View.expand(Divisor));
  };
  return llvm::any_of(L.Host->all<Remainder>(), Matches) ||
         llvm::any_of(View.Kernel.all<Remainder>(), Matches);
}

bool CoverageChecker::handlesRemainderOfGrid(unsigned Axis) const {
  const std::optional<Extent> &Of = View.Extents[Axis];
  return Of && !Of->RoundsUp &&
         handlesRemainder(Of->Items->Value, Of->PerBlock->Value) &&
         !Terms.rem(Of->Items->Value, Of->PerBlock->Value)->is(0);
}

/// When the code evidently expects as much data as \p Bound admits.
Term CoverageChecker::evidenceForGap(Scenario &Question, const Guard &Bound,
                                     unsigned Axis, Term Moved) const {
  Term Items = Bound.Bound.toTerm(Terms);
  const std::optional<Extent> &Of = View.Extents[Axis];
  if (Of && Of->Cap && Moved == File.device().blockIndex(Axis)) {
    // A cap that only keeps to the type, or a caller that moves an offset on.
    if (Of->Cap->Value->range().Min >= INT32_MAX / 2 ||
        hasNegativePart(Bound.Bound))
      return Terms.truth(false);
  }
  bool IsNotLaunched =
      L.Grid[Axis]->Value->is(1) && L.Block[Axis]->Value->is(1);
  bool IsFromGrid = llvm::all_of(sizeInputsOf(Items), [&](Term Input) {
    return llvm::any_of(
        L.Grid, [&](NumberRef N) { return sym::mentions(N->Value, Input); });
  });
  // Whoever caps a block of as many threads as items expects more of them.
  bool IsCappedBlock =
      Moved == File.device().threadIndex(Axis) && capOf(L.Block[Axis], Items);
  if (IsFromGrid || IsCappedBlock || hasLoop(Bound.Index) ||
      (IsNotLaunched && Axis > 0 && Items->isSymbol(SymbolKind::Input)))
    return Terms.truth(true);
  return Question.evidenceFor(Items);
}

/// When the item that \p Bound admits exists. Of "i <= n" under a launch for n,
/// only an allocation for n + 1 shows that it is the launch which is wrong.
Term CoverageChecker::isSurelyData(const Access &A, const Guard &Bound) const {
  NumberRef Last = Bound.limit();
  if (!Last || (Bound.Bound - View.expand(Last)).value() != 1)
    return Terms.truth(true);
  NumberRef Size = A.Address.Target->Size;
  Term HoldsLast =
      Size ? Terms.isZero(Terms.rem(Size->Value, Terms.add(Last->Value, 1)))
           : Terms.truth(false);
  return Terms.either(Terms.less(Bound.Index.toTerm(Terms), Last->Value),
                      HoldsLast);
}

/// Whether another launch takes up where this one stops. One that goes over
/// all of the data does some other job, unless this one only warms its kernel
/// up.
bool CoverageChecker::isLeftToOthers(const Access &A, Integer Address,
                                     const sym::Witness &Example) {
  sym::Witness FirstThread = Example;
  for (auto [Symbol, Chosen] : Example)
    if (!Symbol->isSymbol(SymbolKind::Input))
      FirstThread.set(Symbol, 0);
  Integer First = FirstThread.evaluate(A.Address.Offset->Value).Min;

  bool MayWarmUp = volumeOf(Terms, L.Grid)->is(1);
  size_t Examined = 0;
  for (const Launch *Other : L.Host->all<const Launch *>()) {
    bool IsGiven = !Other->Kernel || A.Address.Target->Variable ||
                   A.Address.Target->Kind == Storage::Surface;
    bool IsMoved = false;
    for (const Value &Argument : Other->Arguments)
      forEachPointer(Argument, [&](Pointer P) {
        IsGiven |= P.Target == A.Address.Target;
        IsMoved |= P.Target == A.Address.Target && !P.Offset->Value->is(0);
      });
    if (!IsGiven || Other->Id == L.Id ||
        &File.kernels().of(*Other) == &View.Kernel)
      continue;
    if (++Examined > MaxOtherLaunches) {
      doubt(A, "is in memory that too many other launches use");
      return true;
    }
    KernelView Next(File, *Other);
    if (!Next.Kernel.isComplete() || Next.isHandedOn(A.Address.Target)) {
      if (IsMoved)
        return true;
    } else if (mayTouch(Next, A, Address, Example) &&
               (Other->Site == L.Site ||
                (MayWarmUp && Other->Kernel == L.Kernel && Other->Id > L.Id) ||
                !mayTouch(Next, A, First, Example))) {
      return true;
    }
  }
  return false;
}

void CoverageChecker::doubt(const Access &A, StringRef Why) {
  if (Report.Doubt.empty())
    Report.Doubt = ("'" + spell(File.ast(), A.Source) + "' " + Why).str();
}

Gap CoverageChecker::gapAt(Gap::Kind What, const Access &A, unsigned Axis,
                           const Guard &Bound) const {
  // The guard's index has lost what it adds for all threads alike.
  Polynomial Items = Bound.Bound;
  if (NumberRef Limit = Bound.limit();
      Limit && (View.expand(Limit) - Items).value() > 0)
    Items = View.expand(Limit);
  Polynomial Item = Bound.Index + Items - Bound.Bound;
  // The kernel may work from the last item to the first.
  if (Polynomial Step =
          View.offsetOf(A).coefficientOf(File.device().blockIndex(Axis));
      !Step.isZero() && Step.monomials().front().Coefficient < 0)
    Item = Items - Item - Polynomial::constant(1);
  return {{},
          What,
          &A,
          Axis,
          Item.toTerm(Terms),
          Items.toTerm(Terms),
          hasLoop(Bound.Index)};
}

/// Whether another thread touches a witness's element can be a matter of
/// chance, so there are several ways to ask.
std::vector<Scenario> CoverageChecker::variantsOf(const Scenario &Question,
                                                  const Access &A) const {
  std::vector<Scenario> Variants = {Scenario(Question).preferringFirstThread(),
                                    Question};
  // An input that only the address uses, such as a pitch, spans a whole row.
  SmallVector<Term, 16> Bounding = conditionsOf(A.Reached);
  llvm::append_range(Bounding, geometryOf(L));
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
      if (View.expand(Size) != View.expand(L.Block[0]))
        Small.unknownUnless(Terms.negate(Terms.exceeds(Size, SmallExtent)));
    Variants.push_back(Small);
  }
  return Variants;
}

/// Reports \p Candidate if \p Question has a witness whose \p Address nothing
/// touches.
void CoverageChecker::confirm(Gap Candidate, Scenario &Question, Term Address) {
  const Access &A = *Candidate.Where;
  // What lies outside the allocation is not data, whatever a guard admits.
  if (NumberRef Size = A.Address.Target->Size;
      Size && !Size->Value->has(SymbolKind::Opaque))
    Question.unknownUnless(Terms.less(Address, Size->Value));
  const std::optional<Extent> &Of = View.Extents[Candidate.Axis];
  if (Candidate.What == Gap::BeyondGrid || Candidate.What == Gap::BeyondBlock)
    Question.withWholeQuotients(Of ? Of->Quotient : nullptr);
  // Two negative sizes do not make a positive one.
  walkSteps(Of ? Of->Items : nullptr, [&](NumberRef N) {
    for (NumberRef Factor : N->Operands)
      if (N->is(Op::Mul) && !Factor->Value->has(SymbolKind::Opaque))
        Question.unknownUnless(Terms.exceeds(Factor->Value, 0));
    return N->isTransparent() || N->is(Op::Mul);
  });
  // An index of 16 bits is not meant for more data than it can count.
  sym::walk(Address, [&](Term T) {
    if (T->op() == Op::Wrap && T->type().Width < 32)
      Question.unknownUnless(Terms.equal(T, T->operand(0)));
    return T->op() != Op::Symbol;
  });
  Question.show(Address).show(Candidate.Item).show(Candidate.Items);

  bool IsTouched = false;
  for (Scenario &Variant : variantsOf(Question, A)) {
    static_cast<ScenarioResult &>(Candidate) = Variant.solve();
    if (Candidate.isImpossible())
      return;
    Report.IsBlockFree = {};
    std::optional<Integer> Byte = Candidate.Example.valueOf(Address);
    bool HasAddress = Candidate.happens() && Byte;
    if (View.isHandedOn(A.Address.Target) || (!HasAddress && !IsTouched))
      break;
    IsTouched = !HasAddress || mayTouch(View, A, *Byte, Candidate.Example);
    if (IsTouched)
      continue;
    if (isLeftToOthers(A, *Byte, Candidate.Example))
      break;
    if (!Report.Missed || Candidate.Occurs > Report.Missed->Occurs)
      Report.Missed = Candidate;
    return;
  }
  doubt(A, "could not be shown to reach all of the data");
}

/// Whether a loop moves \p Index on by exactly \p Step.
static bool stridesBy(const Polynomial &Index, const Polynomial &Step) {
  return !Step.isZero() &&
         llvm::any_of(Index.monomials(), [&](const Monomial &M) {
           return llvm::any_of(M.Factors, [&](Term T) {
             return T->isSymbol(SymbolKind::Iteration) &&
                    Index.coefficientOf(T) == Step;
           });
         });
}

void CoverageChecker::checkUnguardedGrid(const Access &A, unsigned Axis) {
  const std::optional<Extent> &Of = View.Extents[Axis];
  std::optional<Coordinate> Position =
      Of ? View.coordinateIn(A, Axis, *Of) : std::nullopt;
  // The dividend may hold padding in a form that is not recognised.
  if (!Position || (!Of->RoundsUp && Of->Items->origin()->is(Op::Add)) ||
      (!Of->RoundsUp && findStep(Of->Items, [](NumberRef N) {
        return N->is(Op::Div) && N->Operands[0]->origin()->is(Op::Add);
      })))
    return doubt(A, "has no guard that tells how much data there is");
  if (handlesRemainderOfGrid(Axis))
    return doubt(A, "leaves a remainder that other code may handle");

  if (Position->Index.coefficientOf(File.device().threadIndex(Axis)).value() !=
          1 ||
      View.expand(Of->PerBlock) != View.expand(L.Block[Axis]))
    doubt(A, "moves by several items from thread to thread");
  if (std::optional<Polynomial> Row = rowLength(View, A, Axis);
      Row && *Row != View.expand(Of->Items))
    doubt(A, "has rows of another length than the grid is computed for");
  Term Item = Position->Index.toTerm(Terms);
  Scenario Question(File, L);
  Question.runningBeyond(File.device().blockIndex(Axis))
      .where(A.Reached)
      .where(Terms.less(Item, Of->Items->Value));
  if (!Of->IdleCeiling)
    Question.unexpectedUnless(Question.evidenceForRemainder(Of->Items->Value));
  confirm({{}, Gap::BeyondGrid, &A, Axis, Item, Of->Items->Value}, Question,
          A.Address.Offset->Value);
}

void CoverageChecker::checkGrid(const Access &A, unsigned Axis) {
  Term Block = File.device().blockIndex(Axis);
  SmallVector<Guard, 2> Bounds = boundsOn(A, Block);
  if (Bounds.empty())
    return checkUnguardedGrid(A, Axis);
  const Guard &Bound = Bounds.front();
  if (stridesBy(Bound.Index,
                Bound.Index.coefficientOf(Block) * View.expand(L.Grid[Axis])))
    return;
  if (handlesRemainderOfGrid(Axis))
    return doubt(A, "leaves a remainder that other code may handle");

  Scenario Question(File, L);
  Question.runningBeyond(Block).where(A.Reached);
  Question.unknownUnless(isSurelyData(A, Bound));
  for (const Guard &G : Bounds)
    Question.unexpectedUnless(evidenceForGap(Question, G, Axis, Block));
  confirm(gapAt(Gap::BeyondGrid, A, Axis, Bound), Question,
          A.Address.Offset->Value);
}

void CoverageChecker::checkBlock(const Access &A, unsigned Axis) {
  Term Thread = File.device().threadIndex(Axis);
  SmallVector<Guard, 2> Bounds = boundsOn(A, Thread);
  if (Bounds.empty()) {
    Report.IsBlockFree[Axis] = false;
    return;
  }
  const Guard &Bound = Bounds.front();
  Polynomial PerThread = Bound.Index.coefficientOf(Thread);
  if (PerThread.value() != 1)
    doubt(A, "moves by several items from thread to thread");
  Polynomial PerBlock = PerThread * View.expand(L.Block[Axis]);
  bool MovesWithBlock = false;
  for (unsigned Along : Axes) {
    Polynomial Step =
        Bound.Index.coefficientOf(File.device().blockIndex(Along));
    if (!Step.isZero() && Step == PerBlock)
      return;
    MovesWithBlock |= !Step.isZero() && Along == Axis;
  }
  if (stridesBy(Bound.Index, PerBlock))
    return;

  // Blocks may be spaced out on purpose, and a literal may pick some threads.
  bool BoundsData =
      MovesWithBlock
          ? View.Extents[Axis] || findMixedAxes(View, A, Axis) ||
                (Axis > 0 && L.Block[Axis]->Value->is(1))
          : Bound.limit() &&
                !Bound.Index.toTerm(Terms)->has(SymbolKind::Opaque) &&
                findStep(Bound.limit(), [&](NumberRef N) {
                  return N->Variable &&
                         N->Variable->getDeclContext() == View.Kernel.Root &&
                         isa<ParmVarDecl>(N->Variable);
                });
  if (!BoundsData) {
    Report.IsBlockFree[Axis] = false;
    return;
  }

  Scenario Question(File, L);
  Question.runningBeyond(Thread).where(A.Reached);
  Question.unknownUnless(isSurelyData(A, Bound));
  for (const Guard &G : Bounds)
    Question.unexpectedUnless(evidenceForGap(Question, G, Axis, Thread));
  confirm(gapAt(Gap::BeyondBlock, A, Axis, Bound), Question,
          A.Address.Offset->Value);
}

/// How many elements a type such as float4 has; 0 for other types.
static Integer lanesOf(QualType T) {
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record || !isFromLibrary(Record) || !findField(T, "y"))
    return 0;
  return std::distance(Record->field_begin(), Record->field_end());
}

void CoverageChecker::checkVectorTail(const Access &A) {
  Integer Lanes = lanesOf(A.Source->getType());
  SmallVector<Guard, 2> Bounds = boundsOn(A, File.device().threadIndex(0));
  if (Lanes == 0 || Bounds.empty() || !Bounds.front().limit())
    return;

  // Either "i < n / 4" over vectors, or "i + 3 < n" over elements.
  const Guard &Bound = Bounds.front();
  Integer ElementBytes = A.Bytes / Lanes;
  NumberRef Elements = Bound.limit();
  Integer Unit = ElementBytes;
  if (std::optional<Extent> Whole = extentOf(File.symbols(), Elements);
      Whole && !Whole->RoundsUp && Whole->PerBlock->Value->is(Lanes)) {
    Elements = Whole->Items;
    Unit = A.Bytes;
  } else if ((View.expand(Elements) - Bound.Bound).value() != Lanes - 1) {
    return;
  }
  Polynomial Base = View.offsetOf(A) - Bound.Index * Polynomial::constant(Unit);
  Term Count = Elements->Value;
  Term LeftOver = Terms.rem(Count, Terms.constant(Lanes));
  if (varies(Base.toTerm(Terms)) || LeftOver->is(0))
    return;
  if (handlesRemainder(Count, Terms.constant(Lanes)))
    return doubt(A, "leaves a remainder that other code may handle");

  Scenario Question(File, L);
  Question.running().where(Terms.isNonZero(LeftOver));
  Question.where(A.Reached).unexpectedUnless(
      Question.evidenceForRemainder(Count));
  Term Last = Terms.add(Count, -1);
  confirm({{}, Gap::VectorTail, &A, 0, Last, Count}, Question,
          Terms.add(Base.toTerm(Terms),
                    Terms.mul(Last, Terms.constant(ElementBytes))));
}

/// For data that is shared out in equal runs, whose length is rounded down.
void CoverageChecker::checkChunks(const Access &A) {
  Polynomial Offset = View.offsetOf(A);
  Polynomial Span = Offset.coefficientOf(File.device().blockIndex(0)) *
                    View.expand(L.Grid[0]);
  if (Span.isZero())
    Span = Offset.coefficientOf(File.device().threadIndex(0)) *
           View.expand(L.Block[0]);
  Polynomial Bytes = Polynomial::constant(A.Bytes);
  NumberRef Length = findStep(A.Address.Offset, [&](NumberRef N) {
    return N->is(Op::Div) && !varies(N->Value) &&
           !N->Operands[0]->origin()->is(Op::Add) &&
           !N->Operands[0]->origin()->is(Op::Sub) &&
           Span == View.expand(N) * View.expand(N->Operands[1]) * Bytes;
  });
  // A grid that is itself such a quotient is left to checkGrid.
  if (!Length || View.Extents[0])
    return;
  Term Count = Length->Operands[0]->Value;
  Term LeftOver = Terms.rem(Count, Length->Operands[1]->Value);
  if (LeftOver->is(0))
    return;
  if (handlesRemainder(Count, Length->Operands[1]->Value))
    return doubt(A, "leaves a remainder that other code may handle");
  Polynomial Base = Offset.filter(
      [](const Monomial &M) { return llvm::none_of(M.Factors, varies); });
  Scenario Question(File, L);
  Question.running()
      .where(Terms.isNonZero(LeftOver))
      .where(A.Reached)
      .unexpectedUnless(Question.evidenceForRemainder(Count));
  Term Last = Terms.add(Count, -1);
  confirm({{}, Gap::ChunkTail, &A, 0, Last, Count}, Question,
          (Base + View.expand(Last) * Bytes).toTerm(Terms));
}

/// The method speaks only of threads that nothing but a bound keeps from an
/// element at a known place.
void CoverageChecker::doubtWhatWasPassedOver(
    ArrayRef<const Access *> Subjects) {
  if (Report.Doubt.empty())
    Report.Doubt = View.Kernel.doubtOnAccesses();
  for (const Access *A : View.accesses())
    if (A->writes() && !A->Address.Target->isShared() &&
        A->Address.Offset->Value->has(SymbolKind::Opaque))
      doubt(*A, "has an index that is not known");

  auto IsBound = [](Term Condition) {
    Term Test = Condition->op() == Op::Not ? Condition->operand(0) : Condition;
    return !Test->has(SymbolKind::Opaque) &&
           (Test->op() == Op::Less || !varies(Test));
  };
  for (const Access *A : Subjects)
    if (!llvm::all_of(conditionsOf(A->Reached), IsBound))
      doubt(*A, "depends on a condition other than a bound");
}

CoverageReport CoverageChecker::run() {
  if (!View.Kernel.isComplete() || !L.Host->isComplete())
    return {std::nullopt,
            (View.Kernel.isComplete() ? L.Host->WhyIncomplete
                                      : View.Kernel.WhyIncomplete)
                .str(),
            {}};

  SmallVector<const Access *> Subjects = subjects();
  if (Subjects.empty() || Subjects.size() > MaxSubjects) {
    Report.Doubt = Subjects.empty() ? "no access follows the thread's position"
                                    : "only the first accesses were examined";
    Report.IsBlockFree = {};
  }
  for (const Access *A : ArrayRef(Subjects).take_front(MaxSubjects)) {
    Term Offset = A->Address.Offset->Value;
    for (unsigned Axis : Axes) {
      if (sym::mentions(Offset, File.device().blockIndex(Axis)))
        checkGrid(*A, Axis);
      if (sym::mentions(Offset, File.device().threadIndex(Axis)))
        checkBlock(*A, Axis);
    }
    checkVectorTail(*A);
    checkChunks(*A);
    if (Report.Missed && Report.Missed->isExpected())
      break;
  }
  if (llvm::any_of(Axes,
                   [&](unsigned Axis) {
                     return !Report.IsBlockFree[Axis] && !View.Extents[Axis];
                   }) &&
      !Subjects.empty())
    doubt(*Subjects.front(), "has no guard that tells how much data there is");
  doubtWhatWasPassedOver(Subjects);
  return Report;
}

CoverageReport checkCoverage(const KernelView &View) {
  return CoverageChecker(View).run();
}

} // namespace clang::cuda_launch
