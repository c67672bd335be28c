//===- StreamOrder.cpp - What waits for a piece of queued work ------------===//

#include "Query/StreamOrder.h"

namespace clang::cuda_launch {

std::vector<HostWork> workOf(const Trace &Launcher) {
  std::vector<HostWork> All;
  bool IsCapturing = false;
  for (const Event &E : Launcher.Events) {
    if (const auto *L = std::get_if<const Launch *>(&E)) {
      if (!IsCapturing && !(*L)->IsGraphNode)
        All.push_back({*L, nullptr});
    } else if (const auto *Step = std::get_if<const StreamStep *>(&E)) {
      if (!IsCapturing)
        All.push_back({nullptr, *Step});
      IsCapturing = (*Step)->What == StreamStep::BeginCapture ||
                    (IsCapturing && (*Step)->What != StreamStep::EndCapture);
    }
  }
  return All;
}

bool isDefaultStream(const Value &Stream) {
  return Stream.as<Pointer>() && !Stream.as<Pointer>()->Target;
}

/// Nothing unless it is the default stream, or one that was created in sight.
static std::optional<const Object *> identify(const Value &Stream) {
  const auto *P = Stream.as<Pointer>();
  if (!P || (P->Target && P->Target->Kind != Storage::BlockingStream &&
             P->Target->Kind != Storage::NonBlockingStream))
    return std::nullopt;
  return P->Target;
}

Followers::Followers(const HostWork &First) : Origin(First.reached()) {
  std::optional<const Object *> Stream = identify(First.stream());
  IsSettled = !Stream || (First.Step && First.Step->MayBlock);
  if (Stream)
    Streams.insert(*Stream);
}

/// For work that is queued on \p Stream. The default stream and the blocking
/// ones wait for each other.
bool Followers::waitsOn(const Object *Stream) {
  auto Blocks = [](const Object *S) {
    return S && S->Kind == Storage::BlockingStream;
  };
  if (Stream ? Blocks(Stream) && Streams.contains(nullptr)
             : llvm::any_of(Streams, Blocks))
    Streams.insert(Stream);
  return Streams.contains(Stream);
}

/// Whether each run that has the first work also comes to \p Reached.
bool Followers::isUnconditional(const Path *Reached) const {
  const Path *P = Origin;
  while (P && P != Reached)
    P = P->Previous;
  return P == Reached;
}

bool Followers::mayOvertake(const HostWork &Next) {
  if (IsSettled)
    return false;
  if (Next.is(StreamStep::HostUse))
    return true;
  const Object *Event = Next.Step ? Next.Step->Event : nullptr;
  bool IsEventLater = !Event || Events.contains(Event);
  if (Next.is(StreamStep::SynchronizeEvent)) {
    IsSettled = IsEventLater;
    return false;
  }
  std::optional<const Object *> Stream = identify(Next.stream());
  if (!Stream) {
    IsSettled = true;
    return false;
  }

  bool Waits = waitsOn(*Stream);
  if (Next.Launched)
    return !Waits;
  switch (Next.Step->What) {
  case StreamStep::Copy:
  case StreamStep::Fill:
    IsSettled = Waits && Next.Step->MayBlock;
    return !Waits;
  case StreamStep::RecordEvent:
    IsSettled = Waits && !Event;
    if (Waits)
      Events.insert(Event);
    else if (isUnconditional(Next.reached()))
      Events.erase(Event);
    return false;
  case StreamStep::AwaitEvent:
    if (IsEventLater)
      Streams.insert(*Stream);
    return false;
  case StreamStep::SynchronizeStream:
    IsSettled = Waits;
    return false;
  default:
    IsSettled = true;
    return false;
  }
}

} // namespace clang::cuda_launch
