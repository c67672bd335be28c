//===- StreamStep.h - What the host queues, and what it waits for ---------===//

#ifndef CUDA_LAUNCH_TRACE_STREAMSTEP_H
#define CUDA_LAUNCH_TRACE_STREAMSTEP_H

#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Bytes that a copy, a fill or the host itself uses.
struct ByteSpan {
  /// The target is null if there are none, or if it is not known.
  Pointer Start = {};
  Term Bytes = nullptr;
};

/// A step of the host's, other than a launch, that bears on the order of work.
struct StreamStep {
  enum Kind {
    /// These two are queued on Stream.
    Copy,
    Fill,
    /// The host reads or writes memory that the device can reach too.
    HostUse,

    RecordEvent,
    /// Stream waits for the event.
    AwaitEvent,
    /// With these three it is the host that waits, or asks.
    SynchronizeStream,
    SynchronizeEvent,
    SynchronizeDevice,
    /// Code that is not followed, and may wait for anything.
    Unknown,

    BeginCapture,
    EndCapture,
    RunGraph,
  };

  Kind What;
  const Expr *Source;
  const Path *Reached;
  /// The default stream is a null pointer.
  Value Stream = {};
  /// Null if it is not known.
  const Object *Event = nullptr;
  ByteSpan Written = {};
  ByteSpan Read = {};
  /// Whether the host may wait until a copy is done.
  bool MayBlock = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_STREAMSTEP_H
