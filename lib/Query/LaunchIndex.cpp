//===- LaunchIndex.cpp - Each way to the launches of a file ---------------===//

#include "Query/LaunchIndex.h"
#include "Evaluator/Evaluate.h"
#include "Evaluator/EvaluatorContext.h"
#include "Query/DerivedEvents.h"
#include "Query/GraphNodes.h"
#include "Query/Suppliers.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

/// How often a launcher is evaluated again, with more files in memory.
static constexpr unsigned MaxRounds = 6;
/// How far callers are followed beyond the home unit. Those of its own
/// functions are always parsed, and theirs only while few files have been.
static constexpr unsigned MaxOuterCalls = 8;
static constexpr size_t MaxFilesForOuterCallers = 8;
static constexpr uint64_t MaxOuterWork = 4'000'000;

LaunchIndex::LaunchIndex(EvaluatorContext &Context,
                         ArrayRef<const Target *> Targets)
    : Context(Context), Units(Context.Units), Passes(Units, Targets) {
  for (const FunctionInfo &Info : Units.home().index().functions())
    if (Info.LeadsToLaunch)
      Roots.insert({Info.Definition, {&Info}});

  for (size_t Next = 0; Next < Roots.size(); ++Next) {
    Root &Launcher = (Roots.begin() + Next)->second;
    if (Launcher.Calls > 0 && OuterWork > MaxOuterWork)
      break;
    evaluate(Launcher);
    if (isWorthItsCallers(Launcher))
      addCallers(Next);
  }
  for (Root &Launcher : llvm::make_second_range(Roots))
    Launcher.Ways = judgeCallers(Launcher);
}

void LaunchIndex::evaluate(Root &Launcher) {
  Trace &Result = Launchers.emplace_back();
  Launcher.Evaluated = &Result;
  for (unsigned Round = 1;; ++Round) {
    uint64_t Work =
        evaluateLauncher(Context, Launcher.Info->Definition, Result);
    (Launcher.Calls > 0 ? OuterWork : HomeWork) += Work;
    if (Round == MaxRounds || !loadSuppliers(Units, Context.Symbols, Result))
      break;
    Result = {};
  }
  deriveEvents(Result, Context.Symbols);
  settleGraphNodes(Units, Result);

  for (const Launch *Made : Result.all<const Launch *>()) {
    if (!Units.isAtHome(Made->Site))
      continue;
    for (const Launch *L : Passes.specialize(*Made)) {
      Launches.push_back(L);
      BySite[L->Site].push_back(L);
      ByKernel[{L->Site, L->Kernel}].push_back(L);
    }
  }
}

/// Whether a caller could give \p L other values.
static bool takesInputs(const Launch &L) {
  auto IsInput = [](Term T) { return T->has(sym::SymbolKind::Input); };
  bool Takes =
      llvm::any_of(geometryOf(L), IsInput) || IsInput(L.SharedBytes->Value);
  for (const Value &Argument : L.Arguments) {
    Takes |= Argument.number() && IsInput(Argument.number()->Value);
    forEachPointer(Argument, [&](Pointer P) {
      Takes |= P.Target && P.Target->IsFromCaller;
    });
  }
  return Takes;
}

bool LaunchIndex::isWorthItsCallers(const Root &Launcher) const {
  if (Launcher.Calls == 0)
    return true;
  size_t Files = countUnparsedCallers(Units, Launcher.Info->Definition);
  if (Files > 0 && Units.countParsed() + Files > MaxFilesForOuterCallers)
    return false;
  if (Files == 0 && Launcher.Info->Callers.empty())
    return true;
  return Launcher.Calls < MaxOuterCalls &&
         llvm::any_of(
             Launcher.Evaluated->all<const Launch *>(),
             [&](const Launch *L) {
               return Units.isAtHome(L->Site) && takesInputs(*L);
             });
}

void LaunchIndex::addCallers(size_t Index) {
  const Root Callee = (Roots.begin() + Index)->second;

  AllCallers Found = cuda_launch::callersOf(Units, *Callee.Info);
  for (const FunctionInfo::Caller &C : Found.Calls) {
    const FunctionDecl *Caller = C.Function->Definition;
    Root Outer{C.Function, Callee.Calls + 1};
    if (Roots.insert({Caller, Outer}).second)
      Context.OuterLaunchers.insert(Caller);
  }
  (Roots.begin() + Index)->second.Found = std::move(Found);
}

/// Whether \p Call is virtual, and \p Caller shows no launch through it. The
/// object's class may then have been unknown, and the call passed over.
static bool mayBeUnresolved(const Expr *Call, const Trace &Caller) {
  const auto *Made = dyn_cast<CallExpr>(Call);
  const auto *Method =
      Made ? dyn_cast_or_null<CXXMethodDecl>(Made->getDirectCallee()) : nullptr;
  return Method && Method->isVirtual() &&
         llvm::none_of(Caller.all<const Launch *>(), [&](const Launch *L) {
           const CallSite *Site = L->Stack;
           while (Site && Site->Call != Call)
             Site = Site->Caller;
           return Site != nullptr;
         });
}

Callers LaunchIndex::judgeCallers(const Root &Launcher) const {
  if (!Launcher.Found || !Launcher.Found->WhyIncomplete.empty())
    return Callers::NotFollowed;
  const AllCallers &Found = *Launcher.Found;
  const FunctionDecl *Definition = Launcher.Info->Definition;
  // With one file in sight, a header is the sign that others call it.
  bool IsOffered = !Units.seesOtherFiles() && !Units.home().index().hasMain() &&
                   !Units.home().isInSource(Definition->getFirstDecl());
  if (IsOffered || (Found.Calls.empty() && Found.HasCopies))
    return Callers::NotFollowed;
  if (Found.Calls.empty() || Found.HasIndirectOnes)
    return Callers::Unbound;
  if (!Units.seesOtherFiles() &&
      !Units.home().index().seesAllCallers(Definition))
    return Callers::Unbound;

  Callers Result = Callers::Followed;
  for (const FunctionInfo::Caller &C : Found.Calls) {
    const Root &Outer = Roots.find(C.Function->Definition)->second;
    if (Outer.Evaluated && Outer.Evaluated->isComplete() &&
        !isa<LambdaExpr>(C.Call)) {
      if (mayBeUnresolved(C.Call, *Outer.Evaluated))
        Result = Callers::NotFollowed;
      continue;
    }
    if (Outer.Calls == 0)
      return Callers::Unbound;
    Result = Callers::NotFollowed;
  }
  return Result;
}

ArrayRef<const Launch *> LaunchIndex::at(const CallExpr *Site) const {
  auto Found = BySite.find(Site);
  if (Found == BySite.end())
    return {};
  return Found->second;
}

/// Whether \p Deeper makes the calls that \p L makes, from further out.
static bool extends(const Launch &Deeper, const Launch &L) {
  const CallSite *Outer = Deeper.Stack;
  for (const CallSite *Inner = L.Stack; Inner; Inner = Inner->Caller) {
    if (!Outer || Outer->Call != Inner->Call)
      return false;
    Outer = Outer->Caller;
  }
  return Outer && (!L.Kernel || Deeper.Kernel == L.Kernel);
}

/// Every check asks for these, and a site may have thousands of ways.
const LaunchIndex::Relatives &LaunchIndex::relativesOf(const Launch &L) const {
  auto [Entry, IsNew] = Related.try_emplace(&L);
  if (!IsNew)
    return Entry->second;
  auto Of = [&](const FunctionDecl *Kernel) {
    auto Found = ByKernel.find({L.Site, Kernel});
    return Found == ByKernel.end() ? ArrayRef<const Launch *>() : Found->second;
  };
  ArrayRef<const Launch *> Candidates =
      L.Kernel && Of(nullptr).empty() ? Of(L.Kernel) : at(L.Site);
  for (const Launch *Other : Candidates) {
    if (extends(*Other, L))
      Entry->second.Outer.push_back(Other);
    if (extends(L, *Other))
      Entry->second.Inner.push_back(Other);
  }
  return Entry->second;
}

} // namespace clang::cuda_launch
