//===- IndexShape.cpp - Strides and axes in a kernel's indices ------------===//

#include "Query/IndexShape.h"

namespace clang::cuda_launch {

using sym::Polynomial;
using sym::SymbolKind;

static bool isBuiltin(NumberRef N, Builtin Which) {
  return N->Kind == Number::Step::Builtin && N->Which == Which;
}

bool hasLoopStepping(const Trace &Kernel, Builtin By) {
  return llvm::any_of(
      Kernel.all<LoopIncrement>(), [&](const LoopIncrement &Loop) {
        return findStep(Loop.Next->Operands[1],
                        [&](NumberRef N) { return isBuiltin(N, By); });
      });
}

/// Whether \p A reads the only element that a thread picks, in a kernel that
/// adds its results up atomically.
static bool isSummedUp(const KernelView &View, const Access &A) {
  auto IsGlobalAtomic = [](const Access *B) {
    return B->How == Access::Atomic && !B->Address.Target->isShared();
  };
  auto PicksAnother = [&](const Access *B) {
    Term Offset = B->Address.Offset->Value;
    return sym::mentions(Offset, View.File.device().blockIndex(0)) &&
           !Offset->has(SymbolKind::Iteration);
  };
  return A.How == Access::Read && !View.Kernel.UsesAtomicResult &&
         llvm::any_of(View.accesses(), IsGlobalAtomic) &&
         llvm::none_of(View.accesses(), PicksAnother);
}

bool hasShortStride(const KernelView &View) {
  return llvm::any_of(
      View.Kernel.all<LoopIncrement>(), [&](const LoopIncrement &Loop) {
        auto [Current, Step] = Loop.Next->Operands;
        return llvm::any_of(Axes, [&, Position = View.expand(Current),
                                   Moves = View.expand(Step)](unsigned Axis) {
          Polynomial PerBlock =
              Position.coefficientOf(View.File.device().blockIndex(Axis));
          return !PerBlock.isZero() &&
                 Moves != PerBlock * View.expand(View.L.Grid[Axis]);
        });
      });
}

std::optional<Overlap> findOverlappingStride(const KernelView &View) {
  FileAnalysis &File = View.File;
  sym::TermContext &Terms = File.terms();
  for (const LoopIncrement &Loop : View.Kernel.all<LoopIncrement>()) {
    auto [Current, Step] = Loop.Next->Operands;
    Polynomial Position = View.expand(Current);
    Polynomial PerBlock = Position.coefficientOf(File.device().blockIndex(0));
    bool StepsByLaunch = findStep(Step, [](NumberRef N) {
      return isBuiltin(N, Builtin::BlockDim) || isBuiltin(N, Builtin::GridDim);
    });
    if (!StepsByLaunch || PerBlock.isZero() ||
        View.expand(Step) == PerBlock * View.expand(View.L.Grid[0]))
      continue;

    sym::TermSet Counts = sym::symbolsOf(Current->Value, SymbolKind::Iteration);
    for (const Access *A : View.accesses()) {
      // Only where the counter by itself picks the element.
      if (Counts.size() != 1 ||
          !(View.accumulates(*A) || isSummedUp(View, *A)) ||
          A->Address.Target->isShared() ||
          !(View.offsetOf(*A) - Position * Polynomial::constant(A->Bytes))
               .value())
        continue;
      sym::Substitution Other = {{Counts.front(), Terms.constant(0)}};
      Scenario Question = View.colliding(*A, *A, Other);
      ScenarioResult Found =
          Question.where(Terms.equal(Counts.front(), Terms.constant(1)))
              .solve();
      if (Found.happens() &&
          llvm::all_of(conditionsOf(A->Reached), [&](Term T) {
            return View.isTiedToLaunch(T) ||
                   View.L.Grid[0]->Value->isConstant();
          }))
        return Overlap{Found, A, &Loop};
    }
  }
  return std::nullopt;
}

ScenarioResult findTooFewItems(const KernelView &View, unsigned Axis) {
  const std::optional<Extent> &Of = View.Extents[Axis];
  auto LoopsOverItems = [&](const Comparison &C) {
    return C.Left->Value->has(SymbolKind::Iteration) &&
           sym::mentions(C.Left->Value, View.File.device().blockIndex(Axis)) &&
           View.expand(C.Right) == View.expand(Of->Items);
  };
  if (!Of || Of->RoundsUp || !Of->PerBlock->Value->isConstant() ||
      llvm::none_of(View.Kernel.all<Comparison>(), LoopsOverItems))
    return {};
  sym::TermContext &Terms = View.File.terms();
  return Scenario(View.File, View.L)
      .where(Terms.isZero(View.L.Grid[Axis]->Value))
      .where(Terms.exceeds(Of->Items->Value, 0))
      .solve();
}

NumberRef findMixedAxes(const KernelView &View, const Access &A,
                        unsigned Axis) {
  FileAnalysis &File = View.File;
  Polynomial Own = Polynomial::factor(File.device().threadIndex(Axis));
  auto IsMixedProduct = [&](NumberRef N) {
    if (!N->is(sym::Op::Mul) || !isa_and_nonnull<BinaryOperator>(N->Source))
      return false;
    NumberRef Index = N->Operands[0]->origin();
    NumberRef Size = N->Operands[1]->origin();
    if (isBuiltin(Size, Builtin::BlockIdx))
      std::swap(Index, Size);
    return isBuiltin(Index, Builtin::BlockIdx) && Index->Axis == Axis &&
           isBuiltin(Size, Builtin::BlockDim) && Size->Axis != Axis &&
           !File.ideal().areEqual(Size->Value, View.L.Block[Axis]->Value);
  };
  NumberRef Product = nullptr;
  findStep(A.Address.Offset, [&](NumberRef Sum) {
    for (unsigned Side : {0, 1})
      if (Sum->is(sym::Op::Add) &&
          IsMixedProduct(Sum->Operands[Side]->origin()) &&
          View.expand(Sum->Operands[1 - Side]) == Own)
        Product = Sum->Operands[Side]->origin();
    return Product != nullptr;
  });
  return Product;
}

std::optional<Polynomial> rowLength(const KernelView &View, const Access &A,
                                    unsigned Axis) {
  Polynomial Offset = View.offsetOf(A);
  Polynomial Along = Offset.coefficientOf(View.File.device().threadIndex(Axis));
  if (Along.value() != A.Bytes || Axis > 1)
    return std::nullopt;
  std::optional<Polynomial> Length =
      Offset.coefficientOf(View.File.device().threadIndex(1 - Axis))
          .dividedBy(Along);
  return Length && !Length->isZero() ? Length : std::nullopt;
}

std::optional<Polynomial> kernelExtent(const KernelView &View, unsigned Axis) {
  Term Block = View.File.device().blockIndex(Axis);
  for (const Access *A : View.accesses()) {
    if (!A->writes() || A->Address.Target->isShared())
      continue;
    // A guard that disagrees with the rows is the fault, and not the grid.
    std::optional<Polynomial> Row = rowLength(View, *A, Axis);
    if (Row && llvm::any_of(View.Extents, [&](const auto &Of) {
          return Of && View.expand(Of->Items) == *Row;
        }))
      return Row;
    for (const Guard &G : View.guardsOf(*A, /*InAlternatives=*/false))
      if (Polynomial Step = G.Index.coefficientOf(Block);
          !Step.isZero() && Step.monomials().front().Coefficient > 0 &&
          G.limit() &&
          !mentions(G.Index, View.File.device().blockIndex(Axis ? 0 : 1)))
        return View.expand(G.limit());
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
