//===- KernelView.cpp - How a kernel's indices relate to its launch -------===//

#include "Query/KernelView.h"

namespace clang::cuda_launch {

using sym::Monomial;
using sym::Op;
using sym::Polynomial;
using sym::SymbolKind;

bool mentions(const Polynomial &P, Term Symbol) {
  return llvm::any_of(P.monomials(), [&](const Monomial &M) {
    return llvm::any_of(M.Factors,
                        [&](Term T) { return sym::mentions(T, Symbol); });
  });
}

NumberRef Guard::limit() const {
  if (!Source || varies(Source->Left->Value) == varies(Source->Right->Value))
    return nullptr;
  return varies(Source->Left->Value) ? Source->Right : Source->Left;
}

KernelView::KernelView(FileAnalysis &File, const Launch &L)
    : File(File), L(L), Kernel(File.kernels().of(L)),
      Extents(extentsOf(File.symbols(), L.Grid)),
      LaunchInputs(sym::symbolsOf(geometryOf(L), SymbolKind::Input)) {
  llvm::DenseSet<std::tuple<const Object *, Term, const Path *, int64_t>> Seen;
  for (const Access &A : Kernel.all<Access>())
    if (Seen.insert({A.Address.Target, A.Address.Offset->Value, A.Reached,
                     A.writes() ? -A.Bytes : A.Bytes})
            .second)
      Accesses.push_back(&A);
  for (const Comparison &C : Kernel.all<Comparison>())
    Comparisons.try_emplace(
        C.Result->op() == Op::Not ? C.Result->operand(0) : C.Result, &C);
  for (auto [Of, Threads] : llvm::zip(Extents, L.Block))
    if (NumberRef Cap =
            Of ? capOf(Threads, Of->Items->origin()->Value) : nullptr;
        Cap && Cap->Value == Of->PerBlock->Value)
      for (NumberRef Size : {Threads, Threads->origin()})
        FullBlocks[Size->Value] = Cap->Value;
}

Polynomial KernelView::expand(Term T) const {
  return File.ideal().expand(
      FullBlocks.empty() ? T : File.terms().substitute(T, FullBlocks));
}

/// The most threads along \p Index that get to \p Reached, if a test such as
/// "threadIdx.x < 2" lets fewer in than a block of \p Threads has.
static Term threadsAdmitted(Term Index, Term Threads, const Path *Reached) {
  for (; Reached; Reached = Reached->Previous)
    if (Term Test = Reached->Condition;
        Test->op() == Op::Less && Test->operand(0) == Index &&
        Test->operand(1)->isConstant() &&
        Test->operand(1)->range().Max < Threads->range().Min)
      Threads = Test->operand(1);
  return Threads;
}

/// Whether \p Local is less than \p Limit for the last thread of a block that
/// gets to \p Reached.
bool KernelView::staysBelow(const Polynomial &Local, const Polynomial &Limit,
                            const Path *Reached) const {
  sym::TermContext &Terms = File.terms();
  sym::Substitution Last;
  for (unsigned Axis : Axes) {
    Term Index = File.device().threadIndex(Axis);
    Last[Index] =
        Terms.add(threadsAdmitted(Index, L.Block[Axis]->Value, Reached), -1);
  }
  Polynomial Room = Limit - expand(Terms.substitute(Local.toTerm(Terms), Last));
  return !Room.isZero() && Room.constantPart() > 0 &&
         llvm::all_of(Room.monomials(), [](const Monomial &M) {
           return M.Coefficient > 0 && llvm::none_of(M.Factors, varies);
         });
}

std::optional<Coordinate> KernelView::coordinateIn(const Polynomial &Offset,
                                                   unsigned Axis,
                                                   const Extent &Of,
                                                   int64_t Bytes,
                                                   const Path *Reached) const {
  Term Block = File.device().blockIndex(Axis);
  Polynomial PerBlock = expand(Of.PerBlock);
  Polynomial BlockStride = Offset.coefficientOf(Block);
  if (BlockStride.isZero()) {
    // As in a[i / columns], where the items are a whole number of rows.
    for (const Monomial &M : Offset.monomials())
      for (Term Factor : M.Factors)
        if (Factor->op() == Op::Div &&
            expand(Of.Items).dividedBy(expand(Factor->operand(1))))
          if (auto Inner = coordinateIn(expand(Factor->operand(0)), Axis, Of, 1,
                                        Reached))
            return Coordinate{Inner->Index, std::nullopt};
    return std::nullopt;
  }

  // In a[i / 4] several items share an element, and must make whole elements.
  // Otherwise this is a result for each block, as in sums[blockIdx.x].
  std::optional<Polynomial> Stride = BlockStride.dividedBy(PerBlock);
  if (!Stride && !(BlockStride * expand(Of.Items))
                      .dividedBy(PerBlock * Polynomial::constant(Bytes)))
    return std::nullopt;

  Polynomial Local;
  for (const Monomial &M : Offset.monomials()) {
    Polynomial Part(M);
    if (llvm::none_of(M.Factors, varies) || llvm::any_of(Axes, [&](unsigned A) {
          return mentions(Part, File.device().blockIndex(A));
        }))
      continue;
    std::optional<Polynomial> Items = (Part * PerBlock).dividedBy(BlockStride);
    if (Items && !Items->isZero() &&
        Items->monomials().front().Coefficient > 0 &&
        staysBelow(*Items, PerBlock, Reached))
      Local = Local + *Items;
  }
  if (Local.isZero() || !staysBelow(Local, PerBlock, Reached))
    return std::nullopt;

  // In "blockIdx.y * gridDim.x + blockIdx.x" the kernel is ready for a grid
  // that is folded. Under one that is not, that is just the block's number.
  Polynomial Number = Polynomial::factor(Block);
  Polynomial Blocks = expand(L.Grid[Axis]);
  if (Axis == 0 && L.Grid[1]->Value->is(1))
    if (Term Row = File.device().blockIndex(1);
        Offset.coefficientOf(Row) == BlockStride * Blocks)
      Number = Number + Polynomial::factor(Row) * Blocks;
  return Coordinate{Number * PerBlock + Local, Stride};
}

/// As in a[i / width * pitch + i % width], where no part of the coordinate is
/// lost.
std::optional<Coordinate> KernelView::findUnflattened(const Access &A,
                                                      unsigned Axis,
                                                      const Extent &Of) const {
  std::optional<Coordinate> Found;
  walkSteps(A.Address.Offset, [&](NumberRef N) {
    auto IsItsRemainder = [&](NumberRef Other) {
      return Other->is(Op::Rem) &&
             Other->Operands[0]->Value == N->Operands[0]->Value;
    };
    if (N->is(Op::Div) && !varies(N->Operands[1]->Value) &&
        findStep(A.Address.Offset, IsItsRemainder))
      if (auto Inner =
              coordinateIn(expand(N->Operands[0]), Axis, Of, 1, A.Reached);
          Inner && Inner->Index == expand(N->Operands[0]))
        Found = Coordinate{Inner->Index, std::nullopt};
    return !Found && (N->isTransparent() || N->is(Op::Add) || N->is(Op::Mul) ||
                      N->is(Op::Div));
  });
  return Found;
}

std::optional<Coordinate> KernelView::coordinateIn(const Access &A,
                                                   unsigned Axis,
                                                   const Extent &Of) const {
  std::optional<Coordinate> Plain =
      coordinateIn(offsetOf(A), Axis, Of, A.Bytes, A.Reached);
  return Plain ? Plain : findUnflattened(A, Axis, Of);
}

SmallVector<Guard, 4> KernelView::guardsOf(const Access &A,
                                           bool InAlternatives) const {
  SmallVector<Guard, 4> Guards;
  sym::walk(conditionsOf(A.Reached), [&](Term Condition) {
    bool IsNegated = Condition->op() == Op::Not;
    Term Test = IsNegated ? Condition->operand(0) : Condition;
    if (Test->op() != Op::Less || !varies(Test))
      return InAlternatives &&
             (Condition->op() == Op::Or || Condition->op() == Op::And);

    Polynomial Excess = expand(Test->operand(0)) - expand(Test->operand(1));
    if (IsNegated)
      Excess = Polynomial::constant(-1) - Excess;
    Polynomial Index = Excess.filter(
        [](const Monomial &M) { return llvm::any_of(M.Factors, varies); });
    // The rest only say that a loop's counter fits its type.
    if (const Comparison *Source = Comparisons.lookup(Test))
      Guards.push_back({Index, Index - Excess, Condition, Source});
    return false;
  });
  return Guards;
}

bool KernelView::isTiedToLaunch(Term T) const {
  return llvm::all_of(sym::symbolsOf(T, SymbolKind::Input),
                      [&](Term Input) { return LaunchInputs.contains(Input); });
}

bool KernelView::isShapedByLauncher() const {
  return llvm::all_of(Axes, [&](unsigned Axis) {
    return L.Block[Axis]->Value->isConstant() &&
           (L.Grid[Axis]->Value->isConstant() ||
            (Extents[Axis] && Extents[Axis]->PerBlock->Value->isConstant()));
  });
}

Scenario KernelView::reaching(const Access &A) const {
  Scenario Question(File, L);
  Question.running().where(A.Reached).show(A.Address.Offset->Value);
  return Question;
}

Scenario KernelView::colliding(const Access &First, const Access &Second,
                               sym::Substitution &Other,
                               const Launch *SecondLaunch) const {
  const Launch &Theirs = SecondLaunch ? *SecondLaunch : L;
  sym::TermContext &Terms = File.terms();
  Scenario Question = reaching(First);
  SmallVector<Term, 16> Parts = conditionsOf(Second.Reached);
  for (unsigned Axis : Axes)
    Parts.append(
        {Terms.less(File.device().threadIndex(Axis), Theirs.Block[Axis]->Value),
         Terms.less(File.device().blockIndex(Axis), Theirs.Grid[Axis]->Value)});
  Term Offset = Second.Address.Offset->Value;
  sym::TermSet OnHost = sym::symbolsOf(conditionsOf(L.Reached));
  for (Term Symbol : sym::symbolsOf({Terms.all(Parts), Offset}))
    if (varies(Symbol) && !OnHost.contains(Symbol) && !Other.contains(Symbol))
      Other[Symbol] = Terms.symbol(SymbolKind::Iteration, "", Symbol->range());

  for (Term Part : Parts)
    Question.where(Terms.substitute(Part, Other));
  Term Here = First.Address.Offset->Value;
  Term There = Terms.substitute(Offset, Other);
  Question.where(Terms.less(Here, Terms.add(There, Second.Bytes)))
      .where(Terms.less(There, Terms.add(Here, First.Bytes)));
  return Question;
}

bool KernelView::accumulates(const Access &A) const {
  return A.How == Access::Atomic ||
         (A.How == Access::Write &&
          llvm::any_of(Accesses, [&](const Access *B) {
            return B->How == Access::Read && B < &A &&
                   B->Address.Target == A.Address.Target &&
                   B->Address.Offset->Value == A.Address.Offset->Value;
          }));
}

bool KernelView::isHandedOn(const Object *Target) const {
  return llvm::any_of(Kernel.all<Escape>(), [&](const Escape &E) {
    return !E.Target || E.Target == Target;
  });
}

} // namespace clang::cuda_launch
