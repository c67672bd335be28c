//===- ErrorFlow.cpp - What becomes of a rejected launch's error ----------===//

#include "ErrorFlow/ErrorFlow.h"
#include "ErrorFlow/FateSolver.h"
#include "ErrorFlow/ParallelRegions.h"
#include "Program/Callers.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxSummaryDepth = 200;
/// How often a function is solved again for a launch under a condition.
static constexpr unsigned MaxRetries = 32;
/// With more functions of other files on the way, the fate is
/// left open.
static constexpr unsigned MaxOuterFunctions = 24;

struct ErrorFlow::Solution {
  std::unique_ptr<CFG> Graph;
  FateMap Fates;
  std::optional<ParallelRegions> Regions;
  mutable unsigned Retries = 0;
  /// Whether it takes a function of another file not to read the error.
  bool HasPendingCalls = false;
};

ErrorFlow::ErrorFlow(Program &Units, ErrorPolicy Policy)
    : Units(Units), Policy(std::move(Policy)), Uses(this->Policy.TrustsAssert),
      Effects(Units, this->Policy, Uses, *this) {}

ErrorFlow::~ErrorFlow() = default;

bool ErrorFlow::canGoDeeper() const { return Depth < MaxSummaryDepth; }

ErrorFate ErrorFlow::atEntry(const FunctionInfo &F) {
  return solutionFor(F).Fates.AtEntry;
}

ErrorFate ErrorFlow::beforeCapture(const Stmt *Begin, const FunctionInfo &In) {
  if (!BeforeCapture) {
    ErrorPolicy Earlier = Policy;
    Earlier.PredatesCapture = true;
    BeforeCapture = std::make_unique<ErrorFlow>(Units, Earlier);
    for (const FunctionDecl *Callee : Entered)
      BeforeCapture->lookInto(Callee);
  }
  return BeforeCapture->solutionFor(In).Fates.After.lookup(Begin);
}

const ErrorFlow::Solution &ErrorFlow::solutionFor(const FunctionInfo &F) {
  std::unique_ptr<Solution> &Slot = Solutions[&F];
  if (Slot)
    return *Slot;
  Slot = std::make_unique<Solution>();
  Solution &Result = *Slot;
  // This is what a recursive call sees meanwhile.
  Result.Fates.AtEntry =
      ErrorFate::endsAt(&ErrorFate::Unseen, F.Definition->getBody());

  CFG::BuildOptions Options;
  Options.AddImplicitDtors = Options.AddTemporaryDtors = true;
  Options.AddInitializers = true;
  Options.setAlwaysAdd(Stmt::LambdaExprClass);
  Result.Graph = CFG::buildCFG(F.Definition, F.Definition->getBody(),
                               &F.Definition->getASTContext(), Options);
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Result.Graph)
    Result.Fates = solveFates(F, *Result.Graph, Effects);
  Result.HasPendingCalls =
      Result.Fates.AtEntry.Pending ||
      llvm::any_of(Result.Fates.AfterDestroying,
                   [](const auto &Entry) { return Entry.second.Pending; }) ||
      llvm::any_of(Result.Fates.After,
                   [](const auto &Entry) { return Entry.second.Pending; });
  if (Policy.HasOpenMP)
    Result.Regions.emplace(F.Definition);
  return Result;
}

/// \p Call is in a parallel \p Region, whose threads each have their own error.
ErrorFate ErrorFlow::fateInRegion(const Expr *Call, const FunctionInfo &In,
                                  const Stmt *Region) {
  const Solution &Plain = solutionFor(In);
  if (++Plain.Retries > MaxRetries)
    return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
  const ParentMap &Parents = Uses.parentsIn(In.Definition);
  ErrorFate Fate =
      solveFates(In, *Plain.Graph, Effects, findControls(Call, Parents), Region)
          .After.lookup(Call);

  // Another region may read it on the same threads, and a test may pick the
  // function's own thread.
  bool IsOpen = !Plain.Regions->isPlain();
  for (const Stmt *S = Call; S != Region; S = Parents.getParent(S))
    IsOpen |= isa<IfStmt>(S) && Fate.Stranded;
  if (!IsOpen)
    return Fate;
  Fate = Plain.Fates.After.lookup(Call);
  Fate.Presumed = Region;
  return Fate;
}

/// The fate after a \p Call that is not in the text of \p In: of a destructor,
/// or in the initialiser of a global, which comes ahead of main.
static std::optional<ErrorFate> fateAfterImplicit(const Expr *Call,
                                                  const FunctionInfo &In,
                                                  const FunctionIndex &Index,
                                                  const FateMap &Fates) {
  if (isa<OpaqueValueExpr>(Call)) {
    auto Found = Fates.AfterDestroying.find(
        Call->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
    return Found == Fates.AfterDestroying.end() ? ErrorFate::presumedRead(Call)
                                                : Found->second;
  }
  auto IsCall = [&](const Stmt *S) { return S == Call; };
  if (In.Definition->isMain() && !Fates.After.contains(Call) &&
      llvm::any_of(Index.staticObjects(), [&](const VarDecl *Global) {
        return containsStmt(Global->getInit(), IsCall);
      })) {
    // Another initialiser may come in between.
    return Index.staticObjects().size() > 1 ? ErrorFate::presumedRead(Call)
                                            : Fates.AtEntry;
  }
  return std::nullopt;
}

ErrorFate ErrorFlow::fateSoFar(const Expr *Call, const FunctionInfo &In) {
  const Solution &Plain = solutionFor(In);
  if (!Plain.Graph)
    return Plain.Fates.AtEntry;
  if (std::optional<ErrorFate> Fate = fateAfterImplicit(
          Call, In, Units.unitOf(In.Definition).index(), Plain.Fates))
    return *Fate;
  if (const Stmt *Region =
          Plain.Regions
              ? Plain.Regions->around(Call, Uses.parentsIn(In.Definition))
              : nullptr)
    return fateInRegion(Call, In, Region);
  ErrorFate Fate = Plain.Fates.After.lookup(Call);
  if (Fate.isSettled() || (!Fate.Read && !Fate.Unseen))
    return Fate;

  // In "if (n) launch(); if (n) check();" no run skips the check.
  VariableSet Controls = findControls(Call, Uses.parentsIn(In.Definition));
  if (Controls.empty())
    return Fate;
  if (++Plain.Retries > MaxRetries)
    return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
  return solveFates(In, *Plain.Graph, Effects, Controls).After.lookup(Call);
}

void ErrorFlow::lookInto(const FunctionDecl *Callee) {
  Entered.push_back(Callee);
  Effects.lookInto(Callee);
  BeforeCapture.reset();
  for (auto Known = Solutions.begin(); Known != Solutions.end(); ++Known)
    if (Known->second->HasPendingCalls)
      Solutions.erase(Known);
}

/// Parses just the files whose functions the error comes to, the first first.
ErrorFate ErrorFlow::withOtherFiles(llvm::function_ref<ErrorFate()> Solve) {
  ErrorFate Fate = Solve();
  for (unsigned Round = 0; Fate.Pending && Round < MaxOuterFunctions; ++Round) {
    lookInto(Fate.Pending);
    Fate = Solve();
  }
  return Fate;
}

ErrorFate ErrorFlow::fateAfter(const Expr *Call, const FunctionInfo &In) {
  ErrorFate Fate = withOtherFiles([&] { return fateSoFar(Call, In); });
  return Fate.Pending ? ErrorFate::endsAt(&ErrorFate::Unseen, Call) : Fate;
}

ErrorFate ErrorFlow::fateOnEntering(const FunctionInfo &F) {
  ErrorFate Fate = withOtherFiles([&] { return atEntry(F); });
  return Fate.Pending
             ? ErrorFate::endsAt(&ErrorFate::Unseen, F.Definition->getBody())
             : Fate;
}

/// Whether the file of \p F has a handler or a static object that may read it.
bool ErrorFlow::mayBeReadAtExit(const FunctionInfo &F) {
  ErrorFate Fate = withOtherFiles([&] {
    return Effects.ofExit(Units.unitOf(F.Definition), F.Definition->getBody());
  });
  return Fate.Unseen || Fate.Pending;
}

LaunchErrorReport ErrorFlow::followCallers(const FunctionInfo &Launcher) {
  static constexpr StringRef OutOfSight =
      "callers out of sight may read the error";
  LaunchErrorReport Report;
  auto Blame = [&](const Expr *Call) {
    if (!std::exchange(Report.IsUnchecked, true))
      Report.CarelessCall = Call;
  };
  // Each function that the error escapes from, with the launcher's own call.
  llvm::MapVector<const FunctionInfo *, const Expr *> Escaped;
  Escaped[&Launcher] = nullptr;
  for (size_t Next = 0; Next < Escaped.size() && !Report.IsLost; ++Next) {
    auto [F, Through] = *(Escaped.begin() + Next);
    const FunctionDecl *Definition = F->Definition;
    if (Definition->isMain() &&
        (mayBeReadAtExit(*F) || mayBeReadAtExit(Launcher))) {
      Report.IsPresumed = true;
      continue;
    }
    if (Definition->isMain() || Definition->hasAttr<CUDAGlobalAttr>()) {
      Report.IsLost = true;
      Blame(Through);
    } else if (F->ThreadStart) {
      Report.IsLost = true;
      Report.InCaller = ErrorFate::endsAt(&ErrorFate::Stranded, F->ThreadStart);
      Blame(Through);
    }
    if (Report.IsLost)
      break;
    if (size_t Files = countUnparsedCallers(Units, Definition);
        Files > 0 && !Units.isAtHome(Definition) &&
        Units.countParsed() + Files > MaxFilesForErrors) {
      Report.UnseenCallers = "too many files call the launcher";
      continue;
    }

    AllCallers Found = callersOf(Units, *F);
    llvm::append_range(Report.Searched, Found.Searched);
    if (!Found.WhyIncomplete.empty()) {
      Report.UnseenCallers = Found.WhyIncomplete;
    } else if (Found.HasIndirectOnes) {
      Report.UnseenCallers = OutOfSight;
    } else if (Found.Calls.empty() && Found.HasCopies) {
      // The files that call a copy of it are followed, or judge it themselves.
      if (F == &Launcher)
        Report.UnseenCallers = "it is judged in the files that call it";
    } else if (Found.Calls.empty()) {
      Report.UnseenCallers = OutOfSight;
      if (Policy.Scope != ErrorScope::Caller)
        Blame(Through);
    }

    // A wrapper in a header only hands the error on, like the launcher.
    bool IsInSource = Units.unitOf(Definition).isInSource(Definition);
    Report.ReachesOtherSource |= IsInSource && !Units.isAtHome(Definition);
    for (auto [Caller, Call] : Found.Calls) {
      ErrorFate Fate = fateAfter(Call, *Caller);
      Report.IsReadElsewhere |= Fate.Read && !Units.isAtHome(Call);
      Report.Doubt = Report.Doubt ? Report.Doubt : Fate.Unseen;
      // A library may run a lambda later, or on another thread.
      Report.IsPresumed |= Fate.Presumed || isa<LambdaExpr>(Call);

      if (Fate.isLost()) {
        Report.IsLost = true;
        Report.InCaller = Fate;
        Blame(Call);
      } else if (Fate.Escapes) {
        Escaped.insert({Caller, Through && IsInSource ? Through : Call});
      }
    }
  }
  return Report;
}

LaunchErrorReport ErrorFlow::followCall(const Expr *Call,
                                        const FunctionInfo &In) {
  LaunchErrorReport Report;
  ErrorFate Local = fateAfter(Call, In);
  if (Local.Escapes && !Local.isLost()) {
    if (!InCallers.contains(&In))
      InCallers.try_emplace(&In, followCallers(In));
    Report = InCallers.lookup(&In);
  }
  Report.Local = Local;
  Report.IsPresumed |= Local.Presumed != nullptr;
  Report.IsUnchecked |= Local.isLost();
  Report.IsLost |= Local.isLost();
  Report.Doubt = Local.Unseen ? Local.Unseen : Report.Doubt;

  return Report;
}

LaunchErrorReport ErrorFlow::follow(const CallExpr *Launch,
                                    const FunctionInfo &In) {
  // The runtime's launch functions also return the error.
  if (isa<CUDAKernelCallExpr>(Launch) || !Uses.isUsed(Launch, In.Definition))
    return followCall(Launch, In);
  LaunchErrorReport Report;
  Report.IsPresumed = Effects.ofTaking(Launch, In).Presumed;
  return Report;
}

} // namespace clang::cuda_launch
