//===- Footprint.cpp - The memory that one run of a launch takes ----------===//

#include "Query/Footprint.h"
#include "Assumptions/Assumptions.h"
#include "Query/Allocations.h"
#include "llvm/ADT/MapVector.h"

namespace clang::cuda_launch {

/// Of the accesses to one allocation, how many are followed to their ends.
static constexpr unsigned MaxAccesses = 3;

static Term meantOffsetOf(const KernelView &View, const Access &A) {
  return View.File.ideal().normalize(A.Address.Offset->Value);
}

/// The end of the last element that \p A is meant to touch; 0 if it is not
/// known.
static Integer endOf(const KernelView &View, const Access &A,
                     sym::Witness Example) {
  Term Offset = meantOffsetOf(View, A);
  if (Offset->has(sym::SymbolKind::Opaque))
    return 0;
  ScenarioResult Last = Scenario(View.File, View.L)
                            .runningWithoutLimits()
                            .widenedFrom(View.File.terms().constant(0))
                            .withInputsOf(Example)
                            .where(A.Reached)
                            .show(Offset)
                            .solveForFurthest();
  if (!Last.happens())
    return 0;
  for (auto [Symbol, Chosen] : Last.Example)
    Example.set(Symbol, Chosen);
  return Example.evaluate(Offset).Min + A.Bytes;
}

Integer footprintOf(const KernelView &View, const sym::Witness &Example,
                    const Access *Made) {
  Term Allocated = allocatedBytes(View.File.symbols(), View.L);
  sym::Witness Least = Example;
  for (Term Symbol : sym::symbolsOf(Allocated))
    if (!Example.valueOf(Symbol))
      Least.set(Symbol, assumed::LeastSize);
  Integer Bytes = std::max<Integer>(Least.evaluate(Allocated).Min, 0);

  struct Reach {
    Integer End = 0;
    unsigned Accesses = 0;
  };
  llvm::MapVector<const Object *, Reach> OutOfSight;
  // The later accesses of an unrolled loop go further.
  for (const Access *A : llvm::reverse(View.accesses())) {
    const Object *Target = A->Address.Target;
    if (Target->isShared() || Target->isOnHost() || hasKnownDeviceSize(*Target))
      continue;
    Reach &Known = OutOfSight[Target];
    if (A == Made)
      Known.End = std::max(
          Known.End, Example.evaluate(meantOffsetOf(View, *A)).Min + A->Bytes);
    if (Known.Accesses++ < MaxAccesses)
      Known.End = std::max(Known.End, endOf(View, *A, Example));
  }
  for (const Reach &Known : llvm::make_second_range(OutOfSight))
    Bytes += Known.End;
  return Bytes;
}

} // namespace clang::cuda_launch
