//===- SharedMemoryCheck.cpp - Too much shared memory, or too little ------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/BadSharedMemory.h"
#include "Faults/SourcePlaces.h"
#include "Fixes/SharedMemoryFix.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static Finding describeExcess(const Launch &L, const SharedExcess &Over,
                              const Twine &Limit) {
  WitnessedFinding Found(L, Over.Example,
                         quantity(Over.Amount, "byte") +
                             " of shared memory exceed the " +
                             sym::toString(Over.Limit) + " " + Limit);
  Found.DependsOnCallers |= Over.DependsOnTarget;
  Found.IsPastCeiling = true;
  if (Over.StaticBytes > 0 &&
      Over.Amount != Over.Example.valueOf(L.SharedBytes->Value))
    Found.note(L.Kernel,
               quantity(Over.StaticBytes, "byte") + " of them are static");
  return Found.noteInputs(L.SharedBytes->Value)
      .noteOrigins(L.SharedBytes)
      .noteCaller();
}

static Finding describeWaste(const Launch &L) {
  Finding Found(L.Place, "the launch asks for " +
                             sym::toString(L.SharedBytes->Value) +
                             " bytes of dynamic shared memory, which " +
                             kernelName(L) + " never uses");
  Found.Propose = [&L](FixProof Proof) {
    return dropSharedArgument(L, std::move(Proof));
  };
  return Found;
}

namespace {

class SharedMemoryCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    FaultSearch<BadSharedMemory> Search = findBadSharedMemory(Facts, targets());
    if (Search.Fault)
      return std::visit(
          [&](const auto &Fault) { return describe(Facts, Fault); },
          *Search.Fault);
    if (isStrict() && wastesDynamicMemory(Facts))
      return describeWaste(Facts.L);
    StringRef Why = Facts.Kernel.doubtOnAccesses();
    return safeOrUnknown(
        Search.Worst, "the shared memory is within the limits and is enough",
        Why.empty() ? "a size, an index or an opt-in is not known" : Why);
  }

  std::optional<Finding> describeCeiling(const Ceiling &Found) override {
    if (Found.What != Strain::SharedMemory)
      return std::nullopt;
    const Launch &L = *Found.L;
    return describeExcess(L, {Found.Over, staticSharedBytes(factsOf(L))},
                          "that " + kernelName(L) + " can have here");
  }

  static Finding describe(const KernelView &View,
                          const OverHardwareLimit &Over) {
    const Launch &L = View.L;
    Finding Found =
        describeExcess(L, Over, "that a block can have " + on(*Over.On));
    if (!L.SharedBytes->Value->is(0))
      Found.Origin = sharedOrigin(View.File.program(), L.SharedBytes);
    return Found;
  }

  static Finding describe(const KernelView &View, const OverOptIn &Over) {
    return describeExcess(View.L, Over,
                          "that " + kernelName(View.L) + " has opted in to")
        .note(Over.InForce->Call, "the opt-in is here");
  }

  Finding describe(const KernelView &View, const MissingOptIn &Over) {
    const Launch &L = View.L;
    Finding Found = describeExcess(
        L, Over, "that " + kernelName(L) + " gets without opting in");
    Found.UnlessOptedIn = L.Kernel;

    if (Over.Failed)
      return Found.note(
          Over.Failed->Call,
          "this opt-in fails " + on(*Over.On) + ", which has room for " +
              quantity(Over.On->MaxSharedMemoryOptIn - Over.StaticBytes,
                       "dynamic byte"));
    if (Over.TooLate)
      return Found.note(Over.TooLate->Call,
                        "this opt-in comes after the launch");
    if (Over.ForAnother)
      Found.note(Over.ForAnother->Call,
                 "this opt-in is for '" + spell(Over.ForAnother->Kernel) + "'");
    // No opt-in makes room for more static memory.
    if (Over.StaticBytes <= Over.Limit)
      Found.Propose = [this, &L](FixProof Proof) {
        return addOptIn(writer(), L, std::move(Proof));
      };
    return Found;
  }

  static Finding describe(const KernelView &View, const NoDynamicMemory &Use) {
    const Launch &L = View.L;
    WitnessedFinding Found(
        L, Use.Example,
        kernelName(L) +
            " uses dynamic shared memory, and the launch gives it none");
    return Found.noteCaller().note(Use.Where->Source,
                                   bufferName(L, *Use.Where) + " is used here");
  }

  static Finding describe(const KernelView &View,
                          const SharedOverrun &Overrun) {
    const Launch &L = View.L;
    const Access &A = *Overrun.Where;
    if (A.Address.Target->Kind == Storage::StaticShared) {
      StringRef Verb = A.writes() ? "write" : "read";
      WitnessedFinding Found(L, Overrun.Example, A.inKernel(),
                             "threads " + Verb + " outside the shared array " +
                                 bufferName(L, A));
      Found.ContradictsItself = Overrun.IsContradiction;
      return Found.noteOverrun(A).noteCaller();
    }

    WitnessedFinding Found(L, Overrun.Example,
                           "the launch gives " + kernelName(L) + " " +
                               valueIn(Overrun.Example, L.SharedBytes->Value) +
                               " bytes of shared memory, and it uses more");
    Found.noteOverrun(A).note(A.Source, "each element here takes " +
                                            quantity(A.Bytes, "byte"));
    if (const Expr *Size = writtenSource(View.File.program(),
                                         L.SharedBytes->withoutConversions()))
      Found.Origin = {Size, A.Source};
    Found.ContradictsItself = Overrun.IsContradiction;
    Found.Propose = [&View, &A](FixProof Proof) {
      return scaleToBytes(View, A, std::move(Proof));
    };
    return Found.noteCaller();
  }

  /// Made on first use, since it reads the whole file.
  const ErrorCheckWriter &writer() {
    if (!Writer)
      Writer.emplace(fixes(), /*Preferred=*/"");
    return *Writer;
  }

  std::optional<ErrorCheckWriter> Writer;
};

} // namespace

DEFINE_CHECK(SharedMemory)

} // namespace clang::cuda_launch
