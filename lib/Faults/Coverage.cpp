//===- Coverage.cpp - Data that no thread reaches -------------------------===//

// The method is to imagine one more block, or one more thread, than the launch
// starts. If that thread would pass the kernel's guards, its element is part of
// the data; and if no real thread touches that element, it is missed.

#include "Faults/Coverage.h"
#include "Assumptions/Assumptions.h"
#include "Faults/AxisGuard.h"
#include "Faults/DataExtent.h"
#include "Faults/UntouchedElement.h"
#include "Query/IndexShape.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Monomial;
using sym::Op;
using sym::Polynomial;
using sym::SymbolKind;

static constexpr size_t MaxSubjects = 6;

namespace {

class CoverageChecker {
public:
  explicit CoverageChecker(const KernelView &View)
      : View(View), File(View.File), Terms(File.terms()), L(View.L) {}

  CoverageReport run();

private:
  void checkGrid(const Access &A, unsigned Axis);
  void checkUnguardedGrid(const Access &A, unsigned Axis);
  void checkKeptOut(const Access &A, unsigned Axis, const Guard &Bound);
  void checkBlock(const Access &A, unsigned Axis);
  void checkVectorTail(const Access &A);
  void checkChunks(const Access &A);
  void checkOneMore(EdgeItem::Kind What, const Access &A, unsigned Axis,
                    ArrayRef<Guard> Bounds);
  void checkTail(EdgeItem::Kind What, const Access &A, Term Count,
                 Term LeftOver, llvm::function_ref<Term(Term)> AddressOf);
  void confirm(const EdgeItem &Candidate, Scenario &Question, Term Address);
  bool handlesRemainderOfGrid(unsigned Axis) const;
  void doubtWhatWasPassedOver(ArrayRef<const Access *> Subjects);
  void doubt(const Access &A, Doubt::Kind Why) {
    if (!Report.Unproved)
      Report.Unproved = Doubt(Why, A);
  }

  const KernelView &View;
  FileAnalysis &File;
  sym::TermContext &Terms;
  const Launch &L;
  CoverageReport Report;
};

} // namespace

bool CoverageChecker::handlesRemainderOfGrid(unsigned Axis) const {
  const std::optional<Extent> &Of = View.Extents[Axis];
  return Of && !Of->RoundsUp &&
         handlesRemainder(View, Of->Items->Value, Of->PerBlock->Value) &&
         !Terms.rem(Of->Items->Value, Of->PerBlock->Value)->is(0);
}

/// The item that \p Bound is about, counted as the kernel's author counts it.
static EdgeItem itemAt(const KernelView &View, EdgeItem::Kind What,
                       const Access &A, unsigned Axis, const Guard &Bound) {
  // A Guard has "i + 1 < n" as "i < n - 1", but there are n items.
  Polynomial Items = Bound.Bound;
  if (NumberRef Limit = Bound.limit();
      Limit && (View.expand(Limit) - Items).value() > 0)
    Items = View.expand(Limit);
  Polynomial Item = Bound.Index + Items - Bound.Bound;
  // As in "data[n - 1 - i]", the kernel may work from the last item to the
  // first.
  if (Polynomial Step =
          View.offsetOf(A).coefficientOf(View.File.device().blockIndex(Axis));
      !Step.isZero() && Step.monomials().front().Coefficient < 0)
    Item = Items - Item - Polynomial::constant(1);

  EdgeItem Edge(What, A);
  Edge.Axis = Axis;
  Edge.Item = Item.toTerm(View.File.terms());
  Edge.Items = Items.toTerm(View.File.terms());
  Edge.IsInStrideLoop = hasLoop(Bound.Index);
  return Edge;
}

/// Keeps \p Question to runs in which \p Address is really part of the data.
static void keepToData(const KernelView &View, const EdgeItem &Candidate,
                       Term Address, Scenario &Question) {
  sym::TermContext &Terms = View.File.terms();
  // What lies outside the allocation is not data, whatever a guard admits.
  if (NumberRef Size = Candidate.Where->Address.Target->Size;
      Size && !Size->Value->has(SymbolKind::Opaque))
    Question.unknownUnless(Terms.less(Address, Size->Value));
  const std::optional<Extent> &Of = View.Extents[Candidate.Axis];
  if (Candidate.What == EdgeItem::BeyondGrid ||
      Candidate.What == EdgeItem::BeyondBlock)
    Question.withWholeQuotients(Of ? Of->Quotient : nullptr);
  // In "rows * columns" each must be positive, and not only the product.
  walkSteps(Of ? Of->Items : nullptr, [&](NumberRef N) {
    for (NumberRef Factor : N->Operands)
      if (N->is(Op::Mul) && !Factor->Value->has(SymbolKind::Opaque))
        Question.unknownUnless(Terms.exceeds(Factor->Value, 0));
    return N->isTransparent() || N->is(Op::Mul);
  });
  // An index such as "short i" is not meant for more data than it can count.
  sym::walk(Address, [&](Term T) {
    if (T->op() == Op::Wrap && T->type().Width < assumed::OrdinaryIndexBits)
      Question.unknownUnless(Terms.equal(T, T->operand(0)));
    return T->op() != Op::Symbol;
  });
}

/// Reports \p Candidate if \p Question has a witness whose \p Address nothing
/// touches.
void CoverageChecker::confirm(const EdgeItem &Candidate, Scenario &Question,
                              Term Address) {
  const Access &A = *Candidate.Where;
  keepToData(View, Candidate, Address, Question);
  Question.show(Address).show(Candidate.Item).show(Candidate.Items);

  UntouchedElement Found = findUntouched(View, A, Question, Address);
  if (!Found.IsRuledOutAtOnce)
    Report.IsBlockFree = {};
  if (Found.Occurs == Occurrence::Unknown)
    doubt(A, Found.HasTooManyLaunches ? Doubt::TooManyLaunches
                                      : Doubt::MayMissData);
  else if (Found.happens() &&
           (!Report.Missed || Found.Occurs > Report.Missed->Occurs))
    Report.Missed = MissedItem{Found, Candidate};
}

/// Asks whether one more block, or one more thread, would pass \p Bounds.
void CoverageChecker::checkOneMore(EdgeItem::Kind What, const Access &A,
                                   unsigned Axis, ArrayRef<Guard> Bounds) {
  Term Moved = What == EdgeItem::BeyondGrid ? File.device().blockIndex(Axis)
                                            : File.device().threadIndex(Axis);
  Scenario Question(File, L);
  Question.runningBeyond(Moved).where(A.Reached);
  Question.unknownUnless(isSurelyData(View, A, Bounds.front()));
  for (const Guard &G : Bounds)
    Question.unexpectedUnless(
        expectsAllAdmitted(View, Question, A, G, Axis, Moved));
  confirm(itemAt(View, What, A, Axis, Bounds.front()), Question,
          A.Address.Offset->Value);
}

/// Asks about the last of \p Count items, where a division leaves \p LeftOver.
void CoverageChecker::checkTail(EdgeItem::Kind What, const Access &A,
                                Term Count, Term LeftOver,
                                llvm::function_ref<Term(Term)> AddressOf) {
  Scenario Question(File, L);
  Question.running()
      .where(Terms.isNonZero(LeftOver))
      .where(A.Reached)
      .unexpectedUnless(Question.evidenceForRemainder(Count));
  EdgeItem Last(What, A);
  Last.Item = Terms.add(Count, -1);
  Last.Items = Count;
  confirm(Last, Question, AddressOf(Last.Item));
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

/// Whether a grid that seems to round down, as "(n + pad) / 256" does, may
/// round up in a form that is not recognised.
static bool mayHoldPadding(const Extent &Of) {
  auto DividesSum = [](NumberRef N) {
    return N->is(Op::Div) && N->Operands[0]->origin()->is(Op::Add);
  };
  return !Of.RoundsUp &&
         (Of.Items->origin()->is(Op::Add) || findStep(Of.Items, DividesSum));
}

/// Without a guard, the data is what the grid was computed from.
void CoverageChecker::checkUnguardedGrid(const Access &A, unsigned Axis) {
  const std::optional<Extent> &Of = View.Extents[Axis];
  std::optional<Coordinate> Position =
      Of ? View.coordinateIn(A, Axis, *Of) : std::nullopt;
  if (!Position || mayHoldPadding(*Of))
    return doubt(A, Doubt::NoGuard);
  if (handlesRemainderOfGrid(Axis))
    return doubt(A, Doubt::HandledRemainder);

  Term Thread = File.device().threadIndex(Axis);
  if (Position->Index.coefficientOf(Thread).value() != 1 ||
      View.expand(Of->PerBlock) != View.expand(L.Block[Axis]))
    doubt(A, Doubt::SeveralItemsPerThread);
  if (std::optional<Polynomial> Row = rowLength(View, A, Axis);
      Row && *Row != View.expand(Of->Items))
    doubt(A, Doubt::OtherRowLength);
  Term Item = Position->Index.toTerm(Terms);
  Scenario Question(File, L);
  Question.runningBeyond(File.device().blockIndex(Axis))
      .where(A.Reached)
      .where(Terms.less(Item, Of->Items->Value));
  if (!Of->IdleCeiling && !isHowManyFit(Of->PerBlock))
    Question.unexpectedUnless(Question.evidenceForRemainder(Of->Items->Value));
  EdgeItem Edge(EdgeItem::BeyondGrid, A);
  Edge.Axis = Axis;
  Edge.Item = Item;
  Edge.Items = Of->Items->Value;
  confirm(Edge, Question, A.Address.Offset->Value);
}

/// Whether \p Bound is like "i < gridDim.x", and takes the place of "i < n" in
/// a kernel whose grid and buffer are both for n items.
static bool testsLaunchSizeForItems(const KernelView &View, const Access &A,
                                    unsigned Axis, const Guard &Bound) {
  const std::optional<Extent> &Of = View.Extents[Axis];
  NumberRef Limit = Bound.limit();
  NumberRef Size = A.Address.Target->Size;
  return Of && Of->RoundsUp && Limit && Size &&
         (isBuiltin(Limit->origin(), Builtin::GridDim) ||
          isBuiltin(Limit->origin(), Builtin::BlockDim)) &&
         Bound.Index == positionInGrid(View, Axis) &&
         View.expand(Size) ==
             View.expand(Of->Items) * Polynomial::constant(A.Bytes) &&
         !isTestedAgainst(View, Axis, *Of) &&
         llvm::all_of(View.accesses(), [&](const Access *Other) {
           return !View.coordinateIn(*Other, Axis, *Of) ||
                  llvm::is_contained(conditionsOf(Other->Reached),
                                     Bound.Condition);
         });
}

/// Asks whether a thread that has an item fails \p Bound.
void CoverageChecker::checkKeptOut(const Access &A, unsigned Axis,
                                   const Guard &Bound) {
  EdgeItem Edge(EdgeItem::KeptOut, A);
  Edge.Axis = Axis;
  Edge.Item = Bound.Index.toTerm(Terms);
  Edge.Items = View.Extents[Axis]->Items->Value;
  Scenario Question(File, L);
  Question.running().where(Terms.less(Edge.Item, Edge.Items));
  for (Term Condition : conditionsOf(A.Reached))
    Question.where(Condition == Bound.Condition ? Terms.negate(Condition)
                                                : Condition);
  confirm(Edge, Question, A.Address.Offset->Value);
}

void CoverageChecker::checkGrid(const Access &A, unsigned Axis) {
  Term Block = File.device().blockIndex(Axis);
  SmallVector<Guard, 2> Bounds = boundsOn(View, A, Block);
  if (Bounds.empty())
    return checkUnguardedGrid(A, Axis);
  const Guard &Bound = Bounds.front();
  if (testsLaunchSizeForItems(View, A, Axis, Bound))
    return checkKeptOut(A, Axis, Bound);
  // A grid-stride loop covers the data with any grid.
  if (stridesBy(Bound.Index,
                Bound.Index.coefficientOf(Block) * View.expand(L.Grid[Axis])))
    return;
  if (handlesRemainderOfGrid(Axis))
    return doubt(A, Doubt::HandledRemainder);

  checkOneMore(EdgeItem::BeyondGrid, A, Axis, Bounds);
}

/// Whether the room between the blocks' items is a mistake. In
/// "blockIdx.x * pitch + threadIdx.x" it may be there on purpose.
static bool areBlocksMeantToAdjoin(const KernelView &View, const Access &A,
                                   unsigned Axis) {
  return View.Extents[Axis] || findMixedAxes(View, A, Axis) ||
         (Axis > 0 && View.L.Block[Axis]->Value->is(1));
}

/// Whether \p Bound is like "threadIdx.x < n", which tells how much data there
/// is, and not like "threadIdx.x < 32", which picks some threads.
static bool isBoundedByParameter(const KernelView &View, const Guard &Bound) {
  return Bound.limit() &&
         !Bound.Index.toTerm(View.File.terms())->has(SymbolKind::Opaque) &&
         findStep(Bound.limit(), [&](NumberRef N) {
           return isa_and_nonnull<ParmVarDecl>(N->Variable) &&
                  N->Variable->getDeclContext() == View.Kernel.Root;
         });
}

void CoverageChecker::checkBlock(const Access &A, unsigned Axis) {
  Term Thread = File.device().threadIndex(Axis);
  SmallVector<Guard, 2> Bounds = boundsOn(View, A, Thread);
  if (Bounds.empty()) {
    Report.IsBlockFree[Axis] = false;
    return;
  }
  const Guard &Bound = Bounds.front();
  Polynomial PerThread = Bound.Index.coefficientOf(Thread);
  if (PerThread.value() != 1)
    doubt(A, Doubt::SeveralItemsPerThread);
  Polynomial PerBlock = PerThread * View.expand(L.Block[Axis]);
  // There is no room for one more thread if the next block, or the next round
  // of a loop, starts where this block ends.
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

  bool BoundsData = MovesWithBlock ? areBlocksMeantToAdjoin(View, A, Axis)
                                   : isBoundedByParameter(View, Bound);
  if (!BoundsData) {
    Report.IsBlockFree[Axis] = false;
    return;
  }

  checkOneMore(EdgeItem::BeyondBlock, A, Axis, Bounds);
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
  SmallVector<Guard, 2> Bounds =
      boundsOn(View, A, File.device().threadIndex(0));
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
  if (handlesRemainder(View, Count, Terms.constant(Lanes)))
    return doubt(A, Doubt::HandledRemainder);

  checkTail(EdgeItem::VectorTail, A, Count, LeftOver, [&](Term Item) {
    return Terms.add(Base.toTerm(Terms),
                     Terms.mul(Item, Terms.constant(ElementBytes)));
  });
}

/// For data that is shared out in equal runs, whose length is rounded down as
/// in "chunk = n / gridDim.x".
void CoverageChecker::checkChunks(const Access &A) {
  Polynomial Offset = View.offsetOf(A);
  // The bytes that all blocks cover together, or else all threads of the one.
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
  if (handlesRemainder(View, Count, Length->Operands[1]->Value))
    return doubt(A, Doubt::HandledRemainder);
  Polynomial Base = Offset.filter(
      [](const Monomial &M) { return llvm::none_of(M.Factors, varies); });
  checkTail(EdgeItem::ChunkTail, A, Count, LeftOver, [&](Term Item) {
    return (Base + View.expand(Item) * Bytes).toTerm(Terms);
  });
}

/// The method proves nothing about an access whose index is not known, or that
/// is under a condition other than a bound, such as "if (mask[i])".
void CoverageChecker::doubtWhatWasPassedOver(
    ArrayRef<const Access *> Subjects) {
  if (!Report.Unproved)
    Report.Unproved = Doubt::gaveUp(View.Kernel.doubtOnAccesses());
  for (const Access *A : View.accesses())
    if (A->writes() && !A->Address.Target->isShared() &&
        A->Address.Offset->Value->has(SymbolKind::Opaque))
      doubt(*A, Doubt::UnknownIndex);

  auto IsBound = [](Term Condition) {
    Term Test = Condition->op() == Op::Not ? Condition->operand(0) : Condition;
    return !Test->has(SymbolKind::Opaque) &&
           (Test->op() == Op::Less || !varies(Test));
  };
  auto TestsPosition = [](const Guard &G) { return isPosition(G.Index); };
  for (const Access *A : Subjects)
    if (!llvm::all_of(conditionsOf(A->Reached), IsBound) ||
        !llvm::all_of(View.guardsOf(*A, /*InAlternatives=*/false),
                      TestsPosition))
      doubt(*A, Doubt::OtherCondition);
}

CoverageReport CoverageChecker::run() {
  for (const Trace *Evaluation : {&View.Kernel, L.Host}) {
    if (!Evaluation->isComplete()) {
      Report.Unproved = Doubt::gaveUp(Evaluation->WhyIncomplete);
      Report.IsBlockFree = {};
      return Report;
    }
  }

  SmallVector<const Access *> Subjects = findWorkAccesses(View);
  if (Subjects.empty() || Subjects.size() > MaxSubjects) {
    Report.Unproved = Subjects.empty() ? Doubt::NoAccessFollowsThread
                                       : Doubt::TooManyAccesses;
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
    if (Report.expectedMiss())
      break;
  }
  auto IsUnbounded = [&](unsigned Axis) {
    return !Report.IsBlockFree[Axis] && !View.Extents[Axis];
  };
  if (!Subjects.empty() && llvm::any_of(Axes, IsUnbounded))
    doubt(*Subjects.front(), Doubt::NoGuard);
  doubtWhatWasPassedOver(Subjects);
  return Report;
}

CoverageReport checkCoverage(const KernelView &View) {
  return CoverageChecker(View).run();
}

} // namespace clang::cuda_launch
