//===- KernelTraces.cpp - What kernels do under their launches ------------===//

#include "Query/KernelTraces.h"
#include "Evaluator/Evaluate.h"
#include "Query/DerivedEvents.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// The least that one set of arguments is charged. Even a short kernel has
/// every check ask about it again.
static constexpr uint64_t WorkPerBinding = 1'500;

/// How much of a replay's work takes as long as one step of the evaluator.
static constexpr uint64_t ReplayWorkPerStep = 200;

/// Appends what identifies \p V. Equal numbers that were computed differently
/// are alike, since only the kernel's own steps are looked into.
static void appendKey(const Value &V, std::vector<const void *> &Key) {
  if (V.number())
    Key.push_back(V.number()->Value);
  else if (const auto *P = V.as<Pointer>())
    Key.insert(Key.end(), {P->Target, P->Offset->Value});
  else if (const auto *Real = V.as<Ratio>())
    Key.insert(Key.end(), {Real->Numerator->Value, Real->Denominator->Value});
  else if (const auto *F = V.as<FunctionRef>())
    Key.push_back(F->Function);
  else if (const auto *Choice = V.as<Alternatives>())
    Key.push_back(Choice->Then);
  else if (const auto *Parts = V.as<Aggregate>())
    Key.push_back(Parts->begin());
  else
    Key.push_back(nullptr);
}

static std::vector<const void *> bindingOf(const Launch &L) {
  std::vector<const void *> Key = {L.Kernel, L.SharedBytes->Value};
  for (unsigned Axis : Axes)
    Key.insert(Key.end(), {L.Grid[Axis]->Value, L.Block[Axis]->Value});
  for (const Value &Argument : L.Arguments)
    appendKey(Argument, Key);
  for (auto [Target, Contents] : L.Uploads)
    if (llvm::any_of(Contents,
                     [](const Cell &C) { return !C.Content.as<Unread>(); }))
      Key.insert(Key.end(), {Target, Contents.begin()});
  return Key;
}

KernelTraces::KernelTraces(EvaluatorContext &Context,
                           const LaunchIndex &Launches, Budgets &Accounts)
    : Context(Context), Launches(Launches), Accounts(Accounts) {
  Unaffordable.WhyIncomplete = OverBudget;
  Provisional.WhyIncomplete = "the node may be updated before its graph runs";
}

const Trace &KernelTraces::of(const Launch &L) {
  // In a fixed order, so that it does not matter who asks first. The outermost
  // callers come first, since the others' faults may be left for them to show.
  if (ByLaunch.empty()) {
    for (bool IsCovered : {false, true})
      for (const Launch *Made : Launches.all()) {
        if (Launches.isCoveredByCallers(*Made) != IsCovered)
          continue;
        Budgets::Charge Evaluation(Accounts, "kernel", *Made);
        ByLaunch[Made] = &evaluate(*Made);
      }
  }
  const Trace *Known = ByLaunch.lookup(&L);
  return Known ? *Known : evaluate(L);
}

const Trace &KernelTraces::evaluate(const Launch &L) {
  if (L.MayBeReplaced)
    return Provisional;
  Budgets::Account &Paying = Accounts.paying();
  std::vector<const void *> Binding = bindingOf(L);
  auto Entry = ByBinding.find(Binding);
  if (Entry != ByBinding.end() && Paying.Paid.contains(&*Entry))
    return Entry->second.Result;
  if (!Paying.canEvaluate())
    return Unaffordable;
  if (Entry == ByBinding.end()) {
    Entry = ByBinding.try_emplace(std::move(Binding)).first;
    auto &[Result, Cost] = Entry->second;
    if (!L.Kernel)
      Result.WhyIncomplete = "it is not known which kernel is launched";
    else if (StringRef Why = Context.Units.whyUndefined(L.Kernel); !Why.empty())
      Result.WhyIncomplete = Why;
    else if (!Context.Units.hasBody(L.Kernel) || isFromLibrary(L.Kernel))
      Result.WhyIncomplete = "the kernel's body is out of sight";
    else
      Cost = std::max(evaluateKernel(Context, L, Result), WorkPerBinding);
    deriveEvents(Result, Context.Symbols);
  }
  Paying.Paid.insert(&*Entry);
  Paying.EvaluatorWork += Entry->second.Cost;
  return Entry->second.Result;
}

const ScriptIndex *KernelTraces::scriptOf(const Launch &L) {
  const Trace &Ordinary = of(L);
  Budgets::Account &Paying = Accounts.paying();
  if (!Ordinary.Root || Ordinary.MayRepeat || !Paying.canEvaluate())
    return nullptr;
  auto [Entry, IsNew] = Scripts.try_emplace(&Ordinary);
  auto &[Script, Cost] = Entry->second;
  if (IsNew) {
    unsigned FirstSymbol = Context.Symbols.Terms.opaque({})->id();
    unsigned FirstObject = Context.Values.objectsCreated();
    Cost = writeScript(Context, L, Script.Written);
    Script.Index.emplace(Script.Written, Context.Symbols.Device, FirstSymbol,
                         FirstObject);
  }
  if (Paying.Paid.insert(&*Entry).second)
    Paying.EvaluatorWork += Cost;
  return Script.Written.MayRepeat ? nullptr : &*Script.Index;
}

std::optional<ReplayResult> KernelTraces::replay(const ScriptIndex &Script,
                                                 const BlockRun &Run) {
  if (!Accounts.paying().canEvaluate())
    return std::nullopt;
  ReplayResult Result = cuda_launch::replay(Script, Run);
  Accounts.paying().EvaluatorWork += Result.Work / ReplayWorkPerStep;
  return Result;
}

} // namespace clang::cuda_launch
