//===- OverlappingStride.cpp - A stride loop whose threads collide --------===//

#include "Faults/OverlappingStride.h"
#include "Query/IndexShape.h"

namespace clang::cuda_launch {

using sym::Polynomial;
using sym::SymbolKind;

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

std::optional<OverlappingStride> findOverlappingStride(const KernelView &View) {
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
      // Only for "data[i]", where nothing but the counter picks the element.
      if (Counts.size() != 1 ||
          !(View.accumulates(*A) || isSummedUp(View, *A)) ||
          A->Address.Target->isShared() ||
          !(View.offsetOf(*A) - Position * Polynomial::constant(A->Bytes))
               .value())
        continue;
      // One thread in its second round meets another in its first.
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
        return OverlappingStride{Found, A, &Loop};
    }
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
