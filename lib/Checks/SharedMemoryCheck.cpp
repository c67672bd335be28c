//===- SharedMemoryCheck.cpp - Too much shared memory, or too little ------===//

#include "LaunchCheck.h"
#include "SharedMemoryFix.h"
#include "Summaries.h"
#include "Wording.h"
#include "cuda-launch/Analysis/Bounds.h"
#include "cuda-launch/Analysis/OptIns.h"
#include "cuda-launch/Analysis/Syntax.h"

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

static Outcome findAnyUse(const LaunchFacts &Facts, const Access &A) {
  Scenario Question(Facts.File, Facts.L);
  // What every thread does needs no thread as a witness.
  return (A.Reached ? Question.running().require(A.Reached) : Question).solve();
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

  Judgement judge(const LaunchFacts &Facts) override {
    Likelihood Worst = Facts.Kernel.isComplete() ? Likelihood::Impossible
                                                 : Likelihood::Unknown;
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
      Found.Remedy = dropSharedArgument(Facts);
      return Found;
    }
    return silence(Worst,
                   "the shared memory is within the limits and is enough",
                   Facts.Kernel.isComplete() ? "a size or an index is not known"
                                             : Facts.Kernel.Gap);
  }

  std::optional<Finding> findTooMuch(const LaunchFacts &Facts,
                                     Likelihood &Worst) {
    const Launch &L = Facts.L;
    Integer Static = staticBytes(Facts);
    Term Total = file().terms().add(L.SharedBytes->Value, Static);
    auto Exceeds = [&](Term Amount, auto LimitOn) {
      Excess Over = findExcess(file(), L, Amount, targets(), LimitOn);
      Worst = std::max(Worst, Over.Result);
      return Over;
    };
    auto Describe = [&](const Excess &Over, const Twine &Limit) {
      WitnessedFinding Found(L, Over.Example,
                             count(Over.Amount, "byte") +
                                 " of shared memory exceed the " +
                                 sym::toString(Over.Limit) + " " + Limit);
      Found.DependsOnCallers |= Over.DependsOnTarget;
      if (Static > 0 &&
          Over.Amount != Over.Example.valueOf(L.SharedBytes->Value))
        Found.note(L.Kernel->getLocation(),
                   count(Static, "byte") + " of them are static");
      return Found.noteInputs(Total).noteOrigins(L.SharedBytes).noteCaller();
    };

    Excess Over =
        Exceeds(Total, [](const Target &T) { return T.MaxSharedMemoryOptIn; });
    if (Over.isExpected())
      return Describe(Over, "that a block can have " + on(*Over.On));
    if (L.SharedBytes->Value->is(0) && Static == 0)
      return std::nullopt;

    Grant Granted = grantFor(file(), L.Kernel, OptIn::SharedMemory);
    if (Granted.IsUnknown) {
      Worst = std::max(Worst, Likelihood::Unknown);
      return std::nullopt;
    }
    if (Granted.Largest) {
      Integer Amount = *Granted.Largest->Amount->Value->value();
      Over =
          Exceeds(L.SharedBytes->Value, [&](const Target &) { return Amount; });
      // A small amount lowers the limit, but only once it has been set.
      bool IsSet =
          Over.Amount + Static > mostPermissiveTarget().MaxSharedMemory ||
          llvm::any_of(L.Host->all<OptIn>(), [&](const OptIn &O) {
            return O.Call == Granted.Largest->Call;
          });
      if (!Over.isExpected() || !IsSet)
        return std::nullopt;
      return Describe(Over, "that " + kernelName(L) + " has opted in to")
          .note(Granted.Largest->Call->getBeginLoc(), "the opt-in is here");
    }

    Over = Exceeds(Total, [](const Target &T) { return T.MaxSharedMemory; });
    if (!Over.isExpected())
      return std::nullopt;
    Finding Found =
        Describe(Over, "that " + kernelName(L) + " gets without opting in");
    Found.UnlessOptedIn = L.Kernel;
    if (Granted.ForAnother)
      Found.note(Granted.ForAnother->Call->getBeginLoc(),
                 "this opt-in is for '" + spell(Granted.ForAnother->Kernel) +
                     "'");
    if (!Writer)
      Writer.emplace(file(), /*Preferred=*/"", /*SelfContainedFixes=*/true);
    if (Static <= Over.Limit)
      Found.Remedy = addOptIn(*Writer, Facts);
    return Found;
  }

  std::optional<Finding> findTooLittle(const LaunchFacts &Facts,
                                       Likelihood &Worst) {
    const Launch &L = Facts.L;
    for (const Access *A : Facts.accesses()) {
      const Object &Target = *A->Address.Target;
      if (!Target.isShared())
        continue;
      bool IsDynamic = Target.Kind == Storage::DynamicShared;
      bool HasNone = IsDynamic && L.SharedBytes->Value->is(0);
      Outcome Overrun = HasNone ? findAnyUse(Facts, *A)
                        : isAllocationInSight(Facts, *A)
                            ? findOverrun(Facts, *A)
                            : Outcome{Likelihood::Unknown, {}};
      Worst = std::max(Worst, Overrun.Result);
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
        Found.Remedy = scaleToBytes(Facts, *A,
                                    mostPermissiveTarget().MaxSharedMemory -
                                        staticBytes(Facts));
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
