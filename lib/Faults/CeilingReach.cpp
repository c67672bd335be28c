//===- CeilingReach.cpp - Whether real data gets to a ceiling -------------===//

#include "Faults/CeilingReach.h"
#include "Assumptions/Assumptions.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

/// Whether the sizes of \p Found are such as data has.
static bool hasRealSizes(const KernelView &View, const Ceiling &Found) {
  if (Found.What == Strain::GridAxis &&
      Found.Over.Limit >= assumed::UnreachableBlocks)
    return false;
  auto IsNearEnd = [&](Term Size, Integer Most) {
    Integer Value = Found.Over.Example.evaluate(Size).Min;
    return Value <= Most && Value > Most - Most / assumed::SpareShareOfType;
  };
  // As the product does in "n * 4 + 255", just after the sum.
  auto MayGoOn = [&](Term Wrap) {
    return findCeiling(View, Found,
                       View.File.terms().exceeds(Wrap->operand(0),
                                                 Wrap->type().range().Max))
        .has_value();
  };
  // A size may be an input, or what the host has kept in 32 bits.
  SmallVector<Term, 16> Behind = conditionsOf(Found.Wrapped.Reached);
  llvm::append_range(Behind, geometryOf(View.L));
  Behind.push_back(Found.Amount);
  bool IsAtEndOfType = false;
  sym::walk(Behind, [&](Term T) {
    if (T->isSymbol(SymbolKind::Input) && llvm::is_contained(Found.Sizes, T))
      IsAtEndOfType |= IsNearEnd(T, T->range().Max);
    else if (T->op() == sym::Op::Wrap &&
             T->type().Width == assumed::OrdinaryIndexBits && !varies(T))
      IsAtEndOfType |=
          IsNearEnd(T->operand(0), T->type().range().Max) && !MayGoOn(T);
    return !IsAtEndOfType;
  });
  return !IsAtEndOfType;
}

/// Whether the launch may come to the limit of \p Strained, with what a caller
/// gives it in \p View.
static bool mayReach(const KernelView &View, const Strain &Strained) {
  SmallVector<Term, 8> Behind = {Strained.Amount};
  if (varies(Strained.Amount))
    llvm::append_range(Behind, geometryOf(View.L));
  auto Has = [&](SymbolKind Kind) {
    return llvm::any_of(Behind, [&](Term T) { return T->has(Kind); });
  };
  if (!Strained.isStep())
    return Strained.Over.happens() ||
           (Has(SymbolKind::Opaque) && !Strained.Over.isImpossible());

  const WrappedStep &Wrapped = Strained.Wrapped;
  // A size that the caller does not know either may be any.
  if (Has(SymbolKind::Opaque))
    return !everPassing(View, Wrapped).isRefuted();
  if (!Has(SymbolKind::Input))
    return passing(View, Wrapped, Wrapped.limit() / assumed::Growth)
        .solveForFurthest()
        .happens();
  std::optional<Ceiling> Found = findCeiling(View, Strained);
  return Found && hasRealSizes(View, *Found);
}

static bool mayCallerReach(FileAnalysis &File, const Launch &Outer,
                           const Ceiling &Found) {
  Budgets::Charge Own(File.budgets(), "callers of ceilings", Outer);
  KernelView View(File, Outer);
  std::vector<Strain> Strains = strainsOf(View, File.targets());
  auto Same = llvm::find_if(
      Strains, [&](const Strain &Other) { return Other.isLike(Found); });
  return Same != Strains.end() && mayReach(View, *Same);
}

bool isReachable(const KernelView &View, const Ceiling &Found) {
  const LaunchIndex &Launches = View.File.launches();
  auto Reaches = [&](const Launch *Outer) {
    return !Launches.isCoveredByCallers(*Outer) &&
           mayCallerReach(View.File, *Outer, Found);
  };
  return hasRealSizes(View, Found) &&
         (!Launches.isCoveredByCallers(View.L) ||
          llvm::any_of(Launches.throughCallers(View.L), Reaches));
}

} // namespace clang::cuda_launch
