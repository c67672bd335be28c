//===- DroppedStream.cpp - A launch that leaves its caller's stream -------===//

#include "Faults/DroppedStream.h"
#include "Query/StreamOrder.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// Whether \p Work gives a stream to the project's code out of sight.
static bool handsOnStream(const HostWork &Work) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Work.source());
  return Work.is(StreamStep::Unknown) && Call &&
         !(Call->getDirectCallee() && isFromLibrary(Call->getDirectCallee())) &&
         llvm::any_of(Call->arguments(),
                      [](const Expr *E) { return isStream(E->getType()); });
}

/// Whether the function where \p L starts has waited for earlier work by then,
/// and so has seen to the order itself.
static bool waitsBefore(const Launch &L) {
  for (const HostWork &Work : workOf(*L.Host)) {
    if (Work.Launched && Work.Launched->Id == L.Id)
      return false;
    if (Work.is(StreamStep::AwaitEvent) ||
        Work.is(StreamStep::SynchronizeStream) ||
        Work.is(StreamStep::SynchronizeEvent) ||
        Work.is(StreamStep::SynchronizeDevice) || handsOnStream(Work))
      return true;
  }
  return true;
}

/// Whether it waits for \p L right away, and so means it to be synchronous.
static bool waitsAfter(const Launch &L) {
  std::vector<HostWork> All = workOf(*L.Host);
  auto Own = llvm::find_if(All, [&](const HostWork &Work) {
    return Work.Launched && Work.Launched->Id == L.Id;
  });
  if (std::distance(Own, All.end()) < 2)
    return false;
  const HostWork &Next = *std::next(Own);
  return Next.is(StreamStep::SynchronizeDevice) ||
         (Next.is(StreamStep::SynchronizeStream) &&
          isDefaultStream(Next.stream()));
}

/// \p L as the function that is handed the stream makes it; or null.
static const Launch *fromReceiver(const KernelView &View) {
  SmallVector<const Launch *> Ways(View.File.launches().fromCallees(View.L));
  Ways.push_back(&View.L);
  const auto *Found = llvm::find_if(Ways, [&](const Launch *Way) {
    return Way->Host->Root == View.L.StreamParameter->getDeclContext();
  });
  return Found == Ways.end() ? nullptr : *Found;
}

static std::optional<DroppedStream> findHandedStream(const KernelView &View) {
  const auto *Handed = View.L.HandedStream.as<Pointer>();
  if (!Handed || !Handed->Target ||
      (Handed->Target->Kind != Storage::NonBlockingStream &&
       !Handed->Target->IsFromCaller && !Handed->Target->IsNonNull))
    return std::nullopt;
  const Launch *Own = fromReceiver(View);
  if (!Own || waitsBefore(*Own) || waitsAfter(*Own))
    return std::nullopt;
  Scenario Question(View.File, View.L);
  if (Term IsSet = Handed->Target->IsNonNull)
    Question.where(IsSet).choosing(IsSet);
  return DroppedStream{Question.solve(), View.L.StreamParameter};
}

static bool takesTensor(const Launch &L) {
  bool Takes = false;
  for (const Value &Argument : L.Arguments)
    forEachPointer(Argument, [&](Pointer P) {
      Takes |= P.Target && P.Target->IsOfPyTorch && !P.Target->isOnHost();
    });
  return Takes;
}

std::optional<DroppedStream> findDroppedStream(const KernelView &View) {
  const Launch &L = View.L;
  if (!isDefaultStream(L.Stream) || L.IsOnDevice)
    return std::nullopt;
  std::optional<DroppedStream> Found;
  if (L.StreamParameter)
    Found = findHandedStream(View);
  // A program of its own chooses its streams, where an extension's callers do.
  else if (takesTensor(L) && !L.Host->Root->isMain() && !waitsBefore(L))
    Found = {Scenario(View.File, L).solve()};
  return Found && Found->happens() ? Found : std::nullopt;
}

} // namespace clang::cuda_launch
