//===- Ceiling.cpp - The least input at which a launch stops working ------===//

#include "Faults/Ceiling.h"
#include "Assumptions/Assumptions.h"
#include "Query/Allocations.h"
#include "Query/Footprint.h"
#include "Query/GivenValues.h"
#include "Query/WarpWidth.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

Integer Ceiling::magnitude() const {
  Integer Largest = Bytes;
  for (Term Size : Sizes)
    Largest = std::max(Largest, Over.Example.evaluate(Size).Min);
  return Largest;
}

/// Whether \p Input measures the kernel's data. Otherwise it only tunes the
/// launch, as a number of threads does.
static bool measuresData(const KernelView &View, Term Input) {
  auto Uses = [&](NumberRef Root) {
    return Root && findStep(Root, [&](NumberRef N) {
             return N->Kind == Number::Step::Leaf &&
                    sym::mentions(N->Value, Input);
           });
  };
  return llvm::any_of(View.accesses(),
                      [&](const Access *A) {
                        const Object &Target = *A->Address.Target;
                        return Uses(A->Address.Offset) ||
                               (!Target.isShared() && Uses(Target.Size));
                      }) ||
         llvm::any_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
           return Uses(C.Left) || Uses(C.Right);
         });
}

static bool isSideOfBlock(const Launch &L, Term Input) {
  return llvm::any_of(L.Block, [&](NumberRef Side) {
    return withoutWraps(Side->Value) == Input;
  });
}

/// The inputs that \p Strained grows with. None if they are not the launcher's
/// to judge.
static sym::TermSet sizesBehind(const KernelView &View,
                                const Strain &Strained) {
  sym::TermSet Sizes = Strained.isStep() ? inputsBehind(View, Strained.Wrapped)
                                         : sizeInputsOf(Strained.Amount);
  Sizes.remove_if([&](Term Input) {
    return Input == View.File.device().multiprocessors() ||
           isWarpWidth(Input) ||
           (!Strained.isOfBlock() && isSideOfBlock(View.L, Input));
  });
  bool IsTuned =
      (Strained.isOfBlock() || Strained.What == Strain::SharedMemory) &&
      llvm::none_of(Sizes,
                    [&](Term Input) { return measuresData(View, Input); });
  if (IsTuned || llvm::any_of(Sizes, [&](Term Input) {
        return isHandedInShape(View.L, Input);
      }))
    Sizes.clear();
  return Sizes;
}

/// Whether \p Size is one of several extents of the same data.
static bool isExtentOfTable(const KernelView &View, Term Size) {
  SmallVector<Term, 4> Counters = {Size};
  for (unsigned Axis : Axes)
    if (sym::mentions(View.L.Grid[Axis]->Value, Size))
      Counters.push_back(View.File.device().blockIndex(Axis));
  auto Counts = [&](Term Factor) {
    return llvm::any_of(
        Counters, [&](Term Counter) { return sym::mentions(Factor, Counter); });
  };
  auto HasOtherExtent = [&](Term Factor) {
    return llvm::any_of(sym::symbolsOf(Factor), [&](Term Symbol) {
      return (Symbol->isSymbol(SymbolKind::Input) ||
              Symbol->isSymbol(SymbolKind::Index)) &&
             !llvm::is_contained(Counters, Symbol) &&
             !isSideOfBlock(View.L, Symbol);
    });
  };
  auto Multiplies = [&](Term T) {
    return llvm::any_of(
        View.expand(T).monomials(), [&](const sym::Monomial &M) {
          return M.Factors.size() > 1 && llvm::any_of(M.Factors, Counts) &&
                 llvm::any_of(M.Factors, HasOtherExtent);
        });
  };
  return Multiplies(allocatedBytes(View.File.symbols(), View.L)) ||
         llvm::any_of(View.accesses(),
                      [&](const Access *A) {
                        return Multiplies(A->Address.Offset->Value);
                      }) ||
         llvm::any_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
           return Multiplies(C.Left->Value) || Multiplies(C.Right->Value);
         });
}

std::optional<Ceiling> findCeiling(const KernelView &View,
                                   const Strain &Strained, Term Assumed) {
  const Excess &Over = Strained.Over;
  if (Strained.isStep() ? !Strained.Wrapped.mayWrap() : !Over.happens())
    return std::nullopt;
  sym::TermSet Sizes = sizesBehind(View, Strained);
  if (Sizes.empty())
    return std::nullopt;

  sym::TermContext &Terms = View.File.terms();
  Scenario Question =
      Strained.isStep()
          ? passing(View, Strained.Wrapped, Over.Limit)
          : Scenario(View.File, View.L)
                .on(*Over.On, Over.DependsOnTarget)
                .testing(Strained.Amount)
                .show(Strained.Amount)
                .where(Terms.exceeds(Strained.Amount, Over.Limit));
  if (!Strained.isStep() && !Strained.isOfBlock())
    Question.withUsualBlock();
  if (Assumed)
    Question.where(Assumed);
  ScenarioResult Least = Question.solveForLeast(Sizes.getArrayRef());
  if (!Least.happens())
    return std::nullopt;

  Ceiling Found{Strained,
                &View.L,
                {},
                footprintOf(View, Least.Example, Strained.Wrapped.Use)};
  static_cast<ScenarioResult &>(Found.Over) = Least;
  Found.Over.Amount = Least.Example.evaluate(Strained.Amount).Min;
  for (auto [Input, Chosen] : Least.Example)
    if (Sizes.contains(Input) && Chosen > 1)
      Found.Sizes.push_back(Input);
  // Less than a byte for each item means that the data is used out of sight.
  if (Found.Bytes < Found.magnitude())
    Found.Bytes = 0;
  auto IsAbsurd = [&](Term Size) {
    return Least.Example.evaluate(Size).Min > assumed::LargestExtent &&
           isExtentOfTable(View, Size);
  };
  if (Found.Sizes.empty() || Found.magnitude() > assumed::LargestMemory ||
      llvm::any_of(Found.Sizes, IsAbsurd))
    return std::nullopt;
  return Found;
}

std::optional<Integer> boundBelow(const KernelView &View,
                                  const Ceiling &Found) {
  sym::TermContext &Terms = View.File.terms();
  Term Product = Terms.constant(1);
  for (Term Size : Found.Sizes)
    Product = Terms.mul(Product, Size);
  Integer Least = Found.Over.Example.evaluate(Product).Min;
  // Other factors may give a product that is a little smaller, and too large
  // too.
  Integer Bound = Found.Sizes.size() == 1
                      ? Least - 1
                      : Least * Found.Over.Limit / Found.Over.Amount;
  if (findCeiling(View, Found, Terms.negate(Terms.exceeds(Product, Bound))))
    return std::nullopt;
  return Bound;
}

} // namespace clang::cuda_launch
