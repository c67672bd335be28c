//===- OptIns.cpp - The attributes that a kernel has been given -----------===//

#include "Faults/OptIns.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

/// Whether a run that comes by \p Known also comes by \p Other.
static bool implies(const Path *Known, const Path *Other) {
  SmallVector<Term, 16> Holding = conditionsOf(Known);
  return llvm::all_of(conditionsOf(Other), [&](Term Condition) {
    return llvm::is_contained(Holding, Condition);
  });
}

/// Whether \p Earlier is the launch \p L, asking for as much, and no run comes
/// to \p Call without having made it.
static bool alwaysFollows(const OptIn &Call, const Launch &Earlier,
                          const Launch &L) {
  Term Bytes = L.SharedBytes->Value;
  // In a loop, the first launches may ask for less.
  return Earlier.Site == L.Site && Earlier.Kernel == L.Kernel &&
         Earlier.SharedBytes->Value == Bytes &&
         !Bytes->has(sym::SymbolKind::Iteration) &&
         implies(Call.Reached, Earlier.Reached);
}

/// Only a kernel whose address is taken can be given an attribute. A header
/// lets other files take it.
static bool mayBeHandedOn(FileAnalysis &File, const FunctionDecl *Kernel) {
  Program &Units = File.program();
  return llvm::any_of(File.index().handedOnKernels(),
                      [&](const FunctionDecl *Handed) {
                        return Units.areSame(Handed, Kernel);
                      }) ||
         !Units.unitOf(Kernel).isInSource(Kernel->getFirstDecl());
}

/// Of two opt-ins for other kernels, the one that was more likely meant for
/// that of \p L, as one for k<float> is for k<double>. \p Earlier may be null.
static const OptIn *likelierMixUp(const Launch &L, const OptIn *Earlier,
                                  const OptIn &Later) {
  return !Earlier || nameOf(Later.Kernel) == nameOf(L.Kernel) ? &Later
                                                              : Earlier;
}

Grant grantFor(FileAnalysis &File, const Launch &L, OptIn::Attribute What) {
  Grant Result;
  if (!L.Kernel) {
    Result.HasUnseenSteps = true;
    return Result;
  }
  bool IsHandedOn = mayBeHandedOn(File, L.Kernel);
  Result.HasUnseenSteps = IsHandedOn && File.optIns().HasUnseenOnes;

  SmallVector<Grant::Step, 2> OnTheWay;
  auto Read = [&](const Trace &Launcher) {
    SmallVector<const Launch *> Made;
    bool IsOnTheWay = &Launcher == L.Host;
    for (const Event &E : Launcher.Events) {
      if (const auto *Other = std::get_if<const Launch *>(&E)) {
        Made.push_back(*Other);
        IsOnTheWay &= (*Other)->Id != L.Id;
      }
      const auto *Call = std::get_if<OptIn>(&E);
      if (!Call || Call->What != What)
        continue;
      if (!Call->Kernel)
        Result.HasUnseenSteps |= IsHandedOn;
      else if (!File.program().areSame(Call->Kernel, L.Kernel))
        Result.ForAnother = likelierMixUp(L, Result.ForAnother, *Call);
      else if (IsOnTheWay)
        OnTheWay.push_back({Call, implies(L.Reached, Call->Reached)});
      else if (llvm::any_of(Made, [&](const Launch *Earlier) {
                 return alwaysFollows(*Call, *Earlier, L);
               }))
        Result.TooLate = Call;
      else
        Result.Steps.push_back({Call, /*IsCertain=*/false});
    }
  };
  // Most files hand no kernel on, and have nothing to read.
  if (!IsHandedOn && File.index().handedOnKernels().empty())
    return Result;
  for (const Trace *Launcher : File.optIns().Launchers)
    if (Launcher != L.Host)
      Read(*Launcher);
  Read(*L.Host);
  llvm::append_range(Result.Steps, OnTheWay);
  return Result;
}

SmallVector<Grant::Setting, 2> Grant::settings(Integer Default,
                                               Integer Most) const {
  if (HasUnseenSteps)
    return {};
  SmallVector<Setting, 2> Possible = {{Default, /*Call=*/nullptr}};
  for (auto [Call, IsCertain] : Steps) {
    std::optional<Integer> Amount = Call->Amount->Value->value();
    if (!Amount)
      return {};
    if (*Amount > Most)
      continue;
    if (IsCertain)
      Possible.clear();
    Possible.insert(
        llvm::partition_point(
            Possible, [&](const Setting &S) { return S.Amount <= *Amount; }),
        {*Amount, Call});
  }
  return Possible;
}

} // namespace clang::cuda_launch
