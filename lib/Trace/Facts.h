//===- Facts.h - What is known at a point, besides values -----------------===//

#ifndef CUDA_LAUNCH_TRACE_FACTS_H
#define CUDA_LAUNCH_TRACE_FACTS_H

#include "Trace/Value.h"

namespace clang::cuda_launch {

/// An entry in a list of objects, latest first. Null is the empty list. Lists
/// share their earlier entries, so a copy costs nothing.
struct Mark {
  const Object *Target;
  /// The code that the mark is due to, if a message needs it.
  const Expr *Cause;
  const Mark *Previous;
  unsigned Length;
};

/// The latest entry for \p Target, or null.
inline const Mark *findMark(const Mark *List, const Object *Target) {
  while (List && List->Target != Target)
    List = List->Previous;
  return List;
}

/// What may have happened on the way to one point. Where two ways meet, what
/// holds on either holds after.
struct Facts {
  /// The objects that code out of sight may change whenever it runs.
  const Mark *Escaped = nullptr;
  /// The device memory that the host has written.
  const Mark *Uploaded = nullptr;
  /// The memory that holds an object with the host's table of virtual
  /// functions. An entry without a cause says that it no longer does.
  const Mark *HostBuilt = nullptr;
  /// Whether the host may have freed memory.
  bool MayHaveReleased = false;

  /// Where such an object was put into \p Target, or null.
  const Expr *hostBuiltObjectIn(const Object *Target) const {
    const Mark *Latest = findMark(HostBuilt, Target);
    return Latest ? Latest->Cause : nullptr;
  }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_FACTS_H
