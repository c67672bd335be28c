//===- WarpWidth.cpp - Inputs that stand for the width of a warp ----------===//

#include "Query/WarpWidth.h"
#include "Arch/Target.h"
#include "Assumptions/Assumptions.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cuda_launch {

using sym::Polynomial;

bool isWarpWidth(Term T) {
  return T->isSymbol(sym::SymbolKind::Input) &&
         assumed::namesWarpWidth(T->name());
}

bool takesRowForWarp(SymbolPool &Symbols, const Trace &Kernel) {
  auto StepOf = [&](NumberRef N, unsigned Axis) {
    return Symbols.Ideal.expand(N->Value).coefficientOf(
        Symbols.Device.threadIndex(Axis));
  };
  auto HasRowsOfWarp = [&](NumberRef Index) {
    Polynomial Lane = StepOf(Index, 0);
    return !Lane.isZero() &&
           StepOf(Index, 1) == Lane * Polynomial::constant(WarpSize);
  };
  return llvm::any_of(
             Kernel.all<Definition>(),
             [&](const Definition &D) { return HasRowsOfWarp(D.Initial); }) ||
         llvm::any_of(Kernel.all<Access>(),
                      [&](const Access &A) {
                        return HasRowsOfWarp(A.Address.Offset);
                      }) ||
         llvm::any_of(Kernel.all<LoopIncrement>(),
                      [&](const LoopIncrement &Loop) {
                        auto [Current, Step] = Loop.Next->Operands;
                        return Step->Value->is(WarpSize) &&
                               StepOf(Current, 0).value() == 1;
                      });
}

} // namespace clang::cuda_launch
