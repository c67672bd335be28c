//===- KernelArgumentCheck.cpp - Arguments that do not survive the trip ---===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/BadArgument.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

/// The first call of a destructor in \p Stack, or null.
static const CallSite *outermostDestruction(const CallSite *Stack) {
  const CallSite *Found = nullptr;
  for (; Stack; Stack = Stack->Caller)
    if (isa<CXXDestructorDecl>(Stack->Callee))
      Found = Stack;
  return Found;
}

static std::string describeEntry(const BadPacking &Fault) {
  auto Quoted = [&](QualType T) {
    return "'" +
           T.getAsString(Fault.Parameter->getASTContext().getPrintingPolicy()) +
           "'";
  };
  switch (Fault.What) {
  case BadPacking::NoEntry:
    return "has no entry";
  case BadPacking::NullEntry:
    return "has a null pointer, and not an address,";
  case BadPacking::DeviceEntry:
    return "has a device pointer, and not its address,";
  case BadPacking::WrongType:
    return "points to a value of type " + Quoted(Fault.Given) + ", and not " +
           Quoted(Fault.Parameter->getType()) + ",";
  }
  llvm_unreachable("unknown kind of entry");
}

static Finding describe(const KernelView &View, const BadPacking &Fault) {
  const Launch &L = View.L;
  WitnessedFinding Found(
      L, Fault.Example,
      "the array of arguments " + describeEntry(Fault) + " for parameter " +
          Twine(Fault.Parameter->getFunctionScopeIndex() + 1) + " of " +
          kernelName(L));
  Found.note(Fault.Parameter, "the runtime copies this from where its entry "
                              "points, and converts nothing");
  if (Fault.Variable)
    Found.note(Fault.Variable, "the entry points here");
  return Found.noteCaller();
}

static Finding describe(const KernelView &View, const CopiedOwner &Owner) {
  return Finding(Owner.Argument,
                 "'" + spell(View.File.ast(), Owner.Argument) +
                     "' is copied for the launch, and destroying the copy "
                     "frees its device memory")
      .note(Owner.Free, "the copy and the original both free it here");
}

static Finding describe(const KernelView &View,
                        const OversizedParameters &Over) {
  const Launch &L = View.L;
  return Finding(L.Place, "the parameters of " + kernelName(L) + " take " +
                              quantity(Over.Amount, "byte") +
                              ", over the limit of " +
                              sym::toString(Over.Limit) + " " + on(*Over.On))
      .note(L.Kernel, "they are declared here");
}

static Finding describe(const KernelView &View, const DeadBuffer &Dead) {
  const Launch &L = View.L;
  const Access &Use = *Dead.Use;
  WitnessedFinding Found(
      L, Dead.Example,
      kernelName(L) + (Use.writes() ? " writes " : " reads ") +
          bufferName(L, Use) +
          (Dead.Freed ? ", which has been freed" : ", which is null"));
  Found.note(Use.Source, "the kernel uses it here");
  if (const ConditionalMark *Freed = Dead.Freed) {
    Found.note(Freed->Cause, "it is freed here");
    if (const CallSite *Destruction = outermostDestruction(Freed->Stack))
      Found.note(Destruction->Call,
                 "that happens when this object is destroyed");
  }
  return Found.noteInputs(Dead.IsDead).noteCaller();
}

static Finding describe(const KernelView &View,
                        const HostVirtualCall &Virtual) {
  Finding Found(
      View.L.Place,
      kernelName(View.L) +
          " makes a virtual call on an object that was built on the host");
  Found.note(atOperator(Virtual.Call),
             "this goes through the host's table of functions");
  if (Virtual.Built)
    Found.note(Virtual.Built, "the object comes from here");
  return Found;
}

static Finding describe(const KernelView &View, const BrokenRestrict &Alias) {
  WitnessedFinding Found(
      View.L, Alias.Example,
      "one buffer is passed as both '" + nameOf(Alias.Written) + "' and '" +
          nameOf(Alias.Other) + "', which are declared __restrict__");
  Found.note(Alias.Write->Source,
             "this writes bytes that are also used through '" +
                 nameOf(Alias.Other) + "'");
  return Found.noteCaller();
}

namespace {

class KernelArgumentCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    FaultSearch<BadArgument> Search = findBadArgument(Facts, targets());
    if (Search.Fault)
      return std::visit(
          [&](const auto &Fault) { return describe(Facts, Fault); },
          *Search.Fault);
    StringRef Why = Facts.Kernel.doubtOnAccesses();
    return safeOrUnknown(
        Search.Worst, "the arguments survive the launch",
        Why.empty() ? "it is not known that the buffers are alive and apart"
                    : Why);
  }
};

} // namespace

DEFINE_CHECK(KernelArgument)

} // namespace clang::cuda_launch
