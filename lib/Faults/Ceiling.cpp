//===- Ceiling.cpp - The least input at which a launch stops working ------===//

#include "Faults/Ceiling.h"
#include "Assumptions/Assumptions.h"
#include "Faults/Amounts.h"
#include "Faults/BadBlock.h"
#include "Faults/BadSharedMemory.h"
#include "Faults/SharedMemoryLimit.h"
#include "Query/Allocations.h"
#include "Query/Footprint.h"
#include "Query/GivenValues.h"
#include "Query/WarpWidth.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

bool Strain::isLike(const Strain &Other) const {
  return What == Other.What && Axis == Other.Axis &&
         (!isStep() || (Wrapped.What == Other.Wrapped.What &&
                        Wrapped.Step->Source == Other.Wrapped.Step->Source));
}

Integer Ceiling::magnitude() const {
  Integer Largest = Bytes;
  for (Term Size : Sizes)
    Largest = std::max(Largest, Over.Example.evaluate(Size).Min);
  return Largest;
}

static void addLimits(const KernelView &View, ArrayRef<const Target *> Targets,
                      std::vector<Strain> &Strains) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  auto Add = [&](Strain::Kind What, Term Amount, unsigned Axis,
                 llvm::function_ref<Integer(const Target &)> LimitOn) {
    Strains.push_back(
        {What, Amount, findExcess(File, L, Amount, Targets, LimitOn), Axis});
  };
  for (unsigned Axis : Axes)
    Add(Strain::GridAxis, signedValueOf(L.Grid[Axis]), Axis,
        [&](const Target &T) { return T.MaxGrid[Axis]; });

  Term Threads = volumeOf(File.terms(), L.Block);
  if (std::optional<Integer> Bound = launchBoundOf(File, L))
    Strains.push_back(
        {Strain::LaunchBound, Threads, findExcess(File, L, Threads, *Bound)});
  else
    Add(Strain::BlockThreads, Threads, 0,
        [](const Target &T) { return T.MaxThreadsPerBlock; });
  // Only z may be shorter than the whole block.
  Add(Strain::BlockAxis, L.Block[2]->Value, 2,
      [](const Target &T) { return T.MaxBlock[2]; });

  Integer Static = staticSharedBytes(View);
  Term Bytes = File.terms().add(L.SharedBytes->Value, Static);
  if (Excess Over = SharedMemoryLimit(File, L, Static).findExcessOn(Targets);
      Over.happens())
    Strains.push_back({Strain::SharedMemory, Bytes, Over});
  else
    Add(Strain::SharedMemory, Bytes, 0,
        [](const Target &T) { return T.MaxSharedMemoryOptIn; });
}

std::vector<Strain> strainsOf(const KernelView &View,
                              ArrayRef<const Target *> Targets) {
  std::vector<Strain> Strains;
  addLimits(View, Targets, Strains);
  llvm::SmallDenseSet<NumberRef, 32> Seen;
  auto AddSteps = [&](Strain::Kind What, ArrayRef<WrappedStep> Steps,
                      unsigned Axis) {
    for (const WrappedStep &Wrapped : Steps) {
      Excess Over;
      Over.Limit = Wrapped.limit();
      if (Seen.insert(Wrapped.Step).second)
        Strains.push_back({What, Wrapped.Wanted, Over, Axis, Wrapped});
    }
  };
  AddSteps(Strain::KernelStep, wrappedStepsOf(View), 0);
  AddSteps(Strain::KernelStep, wrappedStepsOfTables(View), 0);
  for (unsigned Axis : Axes)
    AddSteps(Strain::GridStep,
             wrappedStepsOf(View.File.terms(), View.L.Grid[Axis]), Axis);
  return Strains;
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
  if (Found.Sizes.empty() || Found.magnitude() > assumed::LargestMemory)
    return std::nullopt;
  return Found;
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
  auto IsOtherExtent = [&](Term Factor) {
    return !Counts(Factor) && !isSideOfBlock(View.L, Factor) &&
           (Factor->has(SymbolKind::Input) || Factor->has(SymbolKind::Index));
  };
  auto Multiplies = [&](Term Bytes) {
    return llvm::any_of(View.expand(Bytes).monomials(),
                        [&](const sym::Monomial &M) {
                          return llvm::any_of(M.Factors, Counts) &&
                                 llvm::any_of(M.Factors, IsOtherExtent);
                        });
  };
  return Multiplies(allocatedBytes(View.File.symbols(), View.L)) ||
         llvm::any_of(View.accesses(), [&](const Access *A) {
           return Multiplies(A->Address.Offset->Value);
         });
}

bool isWithinReach(const KernelView &View, const Ceiling &Found) {
  if (Found.What == Strain::GridAxis &&
      Found.Over.Limit >= assumed::UnreachableBlocks)
    return false;
  return llvm::none_of(Found.Sizes, [&](Term Size) {
    Integer Chosen = Found.Over.Example.evaluate(Size).Min;
    Integer Most = Size->range().Max;
    return Chosen > Most - Most / assumed::SpareShareOfType ||
           (Chosen > assumed::LargestExtent && isExtentOfTable(View, Size));
  });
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
