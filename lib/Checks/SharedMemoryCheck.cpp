//===- SharedMemoryCheck.cpp - Too much shared memory, or too little ------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Faults/Bounds.h"
#include "Faults/SharedMemoryLimit.h"
#include "Fixes/SharedMemoryFix.h"
#include "Program/Summaries.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// The compiler drops an array that the kernel never reads.
static Integer staticBytes(const LaunchFacts &Facts) {
  llvm::SmallDenseSet<const Object *> Used;
  for (const Access *A : Facts.accesses())
    if (A->How != Access::Write)
      Used.insert(A->Address.Target);
  for (const Escape &E : Facts.Kernel.all<Escape>())
    Used.insert(E.Target);
  Integer Bytes = 0;
  for (const Object *Target : Used)
    if (Target && Target->Kind == Storage::StaticShared && Target->Size)
      Bytes += *Target->Size->Value->value();
  return Bytes;
}

static ScenarioResult findAnyUse(const LaunchFacts &Facts, const Access &A) {
  Scenario Question(Facts.File, Facts.L);
  // What every thread does needs no thread as a witness.
  return (A.Reached ? Question.running().where(A.Reached) : Question).solve();
}

namespace {
class SharedMemoryCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

  void checkFile() override {
    LaunchCheck::checkFile();
    if (summary())
      summarizeOptIns(file(), OptIn::SharedMemory, name(), *summary());
  }

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    StringRef Doubt = Facts.Kernel.doubtOnAccesses();
    Occurrence Worst =
        Doubt.empty() ? Occurrence::Impossible : Occurrence::Unknown;
    if (std::optional<Finding> Found = findTooMuch(Facts, Worst))
      return *Found;
    if (std::optional<Finding> Found = findTooLittle(Facts, Worst))
      return *Found;
    if (isStrict() && isNeverUsed(Facts)) {
      Finding Found(Facts.L.Place->getBeginLoc(),
                    "the launch asks for " +
                        sym::toString(Facts.L.SharedBytes->Value) +
                        " bytes of dynamic shared memory, which " +
                        kernelName(Facts.L) + " never uses");
      Found.Propose = [&L = Facts.L](FixProof Proof) {
        return dropSharedArgument(L, std::move(Proof));
      };
      return Found;
    }
    return silence(
        Worst, "the shared memory is within the limits and is enough",
        Doubt.empty() ? "a size, an index or an opt-in is not known" : Doubt);
  }

  Finding describeExcess(const Launch &L, Integer Static, const Excess &Over,
                         const Twine &Limit) const {
    WitnessedFinding Found(L, Over.Example,
                           count(Over.Amount, "byte") +
                               " of shared memory exceed the " +
                               sym::toString(Over.Limit) + " " + Limit);
    Found.DependsOnCallers |= Over.DependsOnTarget;
    if (Static > 0 && Over.Amount != Over.Example.valueOf(L.SharedBytes->Value))
      Found.note(L.Kernel->getLocation(),
                 count(Static, "byte") + " of them are static");
    return Found.noteInputs(L.SharedBytes->Value)
        .noteOrigins(L.SharedBytes)
        .noteCaller();
  }

  std::optional<Finding> findTooMuch(const LaunchFacts &Facts,
                                     Occurrence &Worst) {
    const Launch &L = Facts.L;
    Integer Static = staticBytes(Facts);
    Term Total = file().terms().add(L.SharedBytes->Value, Static);
    Excess Over = findExcess(file(), L, Total, targets(), [](const Target &T) {
      return T.MaxSharedMemoryOptIn;
    });
    Worst = std::max(Worst, Over.Occurs);
    if (Over.isExpected()) {
      Finding Found = describeExcess(L, Static, Over,
                                     "that a block can have " + on(*Over.On));
      if (!L.SharedBytes->Value->is(0))
        Found.Cause = sharedOrigin(file().ast(), L.SharedBytes);
      return Found;
    }

    SharedMemoryLimit Limit(file(), L, Static);
    Over = Total->is(0) ? Excess{ScenarioResult::impossible()}
                        : Limit.findExcessOn(targets());
    if (!Over.isExpected()) {
      if (Worst == Occurrence::Impossible && !Limit.surelyHolds(targets()))
        Worst = Occurrence::Unknown;
      return std::nullopt;
    }
    if (const OptIn *InForce = Limit.optInOn(*Over.On))
      return describeExcess(L, Static, Over,
                            "that " + kernelName(L) + " has opted in to")
          .note(InForce->Call->getBeginLoc(), "the opt-in is here");

    Finding Found = describeExcess(
        L, Static, Over, "that " + kernelName(L) + " gets without opting in");
    Found.UnlessOptedIn = L.Kernel;
    const Grant &Granted = Limit.grant();
    if (!Granted.Steps.empty())
      return Found.note(
          Granted.Steps.back().Call->Call->getBeginLoc(),
          "this opt-in fails " + on(*Over.On) + ", which has room for " +
              count(Over.On->MaxSharedMemoryOptIn - Static, "dynamic byte"));
    if (Granted.TooLate)
      return Found.note(Granted.TooLate->Call->getBeginLoc(),
                        "this opt-in comes after the launch");
    if (Granted.ForAnother)
      Found.note(Granted.ForAnother->Call->getBeginLoc(),
                 "this opt-in is for '" + spell(Granted.ForAnother->Kernel) +
                     "'");
    if (Static <= Over.Limit)
      Found.Propose = [this, &L](FixProof Proof) {
        if (!Writer)
          Writer.emplace(Proof.context(), /*Preferred=*/"");
        return addOptIn(*Writer, L, std::move(Proof));
      };
    return Found;
  }

  std::optional<Finding> findTooLittle(const LaunchFacts &Facts,
                                       Occurrence &Worst) {
    const Launch &L = Facts.L;
    for (const Access *A : Facts.accesses()) {
      const Object &Target = *A->Address.Target;
      if (!Target.isShared())
        continue;
      bool IsDynamic = Target.Kind == Storage::DynamicShared;
      bool HasNone = IsDynamic && L.SharedBytes->Value->is(0);
      ScenarioResult Overrun = HasNone ? findAnyUse(Facts, *A)
                               : isAllocationInSight(Facts, *A)
                                   ? findOverrun(Facts, *A)
                                   : ScenarioResult();
      Worst = std::max(Worst, Overrun.Occurs);
      if (!Overrun.happens())
        continue;

      std::string Name = bufferName(Facts.L, *A);
      if (HasNone)
        return WitnessedFinding(L, Overrun.Example,
                                kernelName(L) + " uses dynamic shared memory, "
                                                "and the launch gives it none")
            .noteCaller()
            .note(A->Source->getBeginLoc(), Name + " is used here");
      WitnessedFinding Found(
          L, Overrun.Example,
          (IsDynamic ? L.Place : A->inKernel())->getBeginLoc(),
          IsDynamic ? "the launch gives " + kernelName(L) + " " +
                          valueIn(Overrun.Example, L.SharedBytes->Value) +
                          " bytes of shared memory, and it uses more"
                    : "threads " + std::string(A->writes() ? "write" : "read") +
                          " outside the shared array " + Name);
      Found.noteOverrun(*A);
      if (IsDynamic) {
        if (const Expr *Size = writtenSource(
                file().ast(), L.SharedBytes->withoutConversions()))
          Found.Cause = {Size->getBeginLoc(), A->Source->getBeginLoc()};
        Found.note(A->Source->getBeginLoc(),
                   "each element here takes " + count(A->Bytes, "byte"));
        Integer Room =
            mostPermissiveTarget().MaxSharedMemory - staticBytes(Facts);
        Found.Propose = [&L, A, Room](FixProof Proof) {
          return scaleToBytes(L, *A, Room, std::move(Proof));
        };
      }
      return Found.noteCaller();
    }
    return std::nullopt;
  }

  static bool isNeverUsed(const LaunchFacts &Facts) {
    Term Bytes = Facts.L.SharedBytes->Value;
    return !Bytes->is(0) && !Bytes->has(sym::SymbolKind::Opaque) &&
           Facts.L.SharedBytes->origin()->Source && Facts.Kernel.isComplete() &&
           !Facts.Kernel.HidesIndices && !Facts.Kernel.NamesDynamicShared;
  }

  std::optional<ErrorCheckWriter> Writer;
};

} // namespace

DEFINE_CHECK(SharedMemory)

} // namespace clang::cuda_launch
