//===- IndexShape.cpp - Strides and axes in a kernel's indices ------------===//

#include "Query/IndexShape.h"
#include "Assumptions/Assumptions.h"

namespace clang::cuda_launch {

using sym::Polynomial;

Polynomial positionInGrid(const KernelView &View, unsigned Axis) {
  const DeviceSymbols &Device = View.File.device();
  return Polynomial::factor(Device.blockIndex(Axis)) *
             View.expand(View.L.Block[Axis]) +
         Polynomial::factor(Device.threadIndex(Axis));
}

bool isPosition(const Polynomial &Index) {
  return llvm::any_of(Index.monomials(), [](const sym::Monomial &M) {
    return llvm::any_of(M.Factors, varies) &&
           sym::Range{-assumed::LargestStep, assumed::LargestStep}.contains(
               M.Coefficient);
  });
}

bool dependsOnBlock(const KernelView &View, Term T) {
  return llvm::any_of(Axes, [&](unsigned Axis) {
    return sym::mentions(T, View.File.device().blockIndex(Axis));
  });
}

const VarDecl *variableFor(const KernelView &View, const Coordinate &Position) {
  for (const Definition &D : View.Kernel.all<Definition>())
    if (View.expand(D.Initial) == Position.Index)
      return D.Variable;
  return nullptr;
}

bool hasLoopStepping(const Trace &Kernel, Builtin By) {
  return llvm::any_of(
      Kernel.all<LoopIncrement>(), [&](const LoopIncrement &Loop) {
        return findStep(Loop.Next->Operands[1],
                        [&](NumberRef N) { return isBuiltin(N, By); });
      });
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
  Polynomial Across =
      Offset.coefficientOf(View.File.device().threadIndex(1 - Axis));
  // Each row may have blocks of its own.
  if (Across.isZero() && View.L.Block[1 - Axis]->Value->is(1))
    Across = Offset.coefficientOf(View.File.device().blockIndex(1 - Axis));
  std::optional<Polynomial> Length = Across.dividedBy(Along);
  return Length && !Length->isZero() ? Length : std::nullopt;
}

std::optional<Polynomial> kernelExtent(const KernelView &View, unsigned Axis) {
  Term Block = View.File.device().blockIndex(Axis);
  for (const Access *A : View.accesses()) {
    if (!A->writes() || A->Address.Target->isShared())
      continue;
    // If the grid is computed for the width in "image[y * width + x]", a guard
    // "x < height" is the fault, and not the grid.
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
