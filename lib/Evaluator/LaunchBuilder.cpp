//===- LaunchBuilder.cpp - Puts a launch into the trace -------------------===//

#include "Evaluator/LaunchBuilder.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// How many ways of reaching a site are kept, for each call in the launcher.
static constexpr unsigned MaxVisits = 32;

/// The call by which the function that named the kernel handed it on.
static const Expr *placeOf(const Launch &L, const CallSite *NamedIn) {
  for (const CallSite *Site = L.Stack; Site && Site != NamedIn;
       Site = Site->Caller)
    if (Site->Caller == NamedIn)
      return Site->Call;
  return L.Site;
}

/// Gives \p L the sizes that its kernel's __block_size__ dictates.
void LaunchBuilder::applyBlockSize(Launch &L) {
  KernelAttributes Declared = Run.context().attributesOf(L.Kernel);
  if (Declared.Block)
    L.PassedBlock = std::exchange(L.Block, *Declared.Block);
  for (unsigned Axis : Axes)
    if (Declared.GridCountsClusters && !(*Declared.Cluster)[Axis]->Value->is(1))
      L.Grid[Axis] = Numbers.compute(sym::Op::Mul, L.Grid[Axis],
                                     (*Declared.Cluster)[Axis]);
}

/// Adds the entry for \p Parameter to \p L, and gives the value that it leads
/// to.
Value LaunchBuilder::unpack(Launch &L, const ParmVarDecl *Parameter) {
  QualType Entry = ast().VoidPtrTy;
  L.PackedEntries.push_back(Mem.load(
      Values.advance(L.PackedArray,
                     Parameter->getFunctionScopeIndex() * sizeOf(ast(), Entry)),
      Entry, nullptr));
  return Mem.load(L.PackedEntries.back(), Parameter->getType(), nullptr);
}

void LaunchBuilder::noteHandedStream(Launch &L) {
  for (const Frame *F = &Run.frame(); F; F = F->Caller) {
    for (const ParmVarDecl *Parameter : F->Function->parameters()) {
      QualType T = Parameter->getType().getNonReferenceType();
      if (!isStream(T))
        continue;
      L.StreamParameter = Parameter;
      L.HandedStream = Mem.load(F->Variables.lookup(Parameter), T, nullptr);
      return;
    }
  }
}

/// The earlier visits to the site of \p L that are still in the trace.
SmallVectorImpl<LaunchBuilder::Visit> &
LaunchBuilder::visitsOf(const Launch &L) {
  SmallVectorImpl<Visit> &Earlier = Visits[{L.Site, Run.inRoot(L.Site)}];
  const std::vector<Event> &Events = Run.trace().Events;
  auto WasUndone = [&](const Visit &V) {
    const auto *There = V.Position < Events.size()
                            ? std::get_if<const Launch *>(&Events[V.Position])
                            : nullptr;
    return !There || *There != V.Made;
  };
  llvm::erase_if(Earlier, WasUndone);
  return Earlier;
}

/// \p Kernel is null if it is not known. The launch is made where \p If holds.
void LaunchBuilder::launchOne(const Launch &L, const FunctionRef *Kernel,
                              Term If, ArgumentSource Argument) {
  SmallVectorImpl<Visit> &Earlier = visitsOf(L);
  if (Earlier.size() == MaxVisits) {
    Run.trace().WhyIncomplete = "a launch is reached in too many ways";
    return;
  }
  std::deque<Launch> &All = Run.context().Launches;
  Launch &Kept = All.emplace_back(L);
  Kept.Id = All.size();
  Kept.Reached = Run.reachedIf(If);
  Kept.Place = Kernel ? placeOf(L, Kernel->NamedIn) : L.Site;
  if (Kernel) {
    Kept.Kernel = Kernel->Function->getMostRecentDecl();
    for (const ParmVarDecl *Parameter : Kept.Kernel->parameters())
      Kept.Arguments.push_back(L.PackedArgument ? unpack(Kept, Parameter)
                                                : Argument(Parameter));
    // The launches in other files are for those to judge.
    if (Program &Units = Run.context().Units; &Run.unit() == &Units.home())
      if (const FunctionDecl *Definition = Units.definitionOf(Kept.Kernel))
        Kept.Kernel = Definition->getMostRecentDecl();
    applyBlockSize(Kept);
  }
  Earlier.push_back({Run.trace().Events.size(), &Kept});
  Run.record(&Kept);

  // What the host wrote may be managed memory, for the kernel to change.
  for (const Value &Given : Kept.Arguments)
    forEachPointer(Given, [&](Pointer P) {
      if (P.Target && P.Target->Kind == Storage::Unknown &&
          Run.state().Contents.contains(P.Target))
        Mem.forget(Values.startOf(P.Target));
    });
}

void LaunchBuilder::launch(Launch L, const Value &Kernel,
                           ArgumentSource Argument) {
  if (Run.isInKernel())
    return Run.need(Feature::DeviceLaunch, L.Site);
  L.Stack = Run.stack();
  L.Host = &Run.trace();
  L.IsOnDevice = Run.isOnDevice();
  L.Known = Run.facts();
  L.Uploads = Mem.uploads();
  noteHandedStream(L);
  forEachAlternative(Terms, Kernel, [&](const Value &Chosen, Term If) {
    bool IsNull = Chosen.as<Pointer>() && !Chosen.as<Pointer>()->Target;
    if (Run.isLive() && !Run.decide(If)->is(0) && !IsNull)
      launchOne(L, Chosen.as<FunctionRef>(), If, Argument);
  });
  Mem.forgetUploads();
}

} // namespace clang::cuda_launch
