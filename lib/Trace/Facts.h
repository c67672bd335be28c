//===- Facts.h - What is known at a point, besides values -----------------===//

#ifndef CUDA_LAUNCH_TRACE_FACTS_H
#define CUDA_LAUNCH_TRACE_FACTS_H

#include "Trace/Value.h"

namespace clang::cuda_launch {

/// An entry in a list of objects, latest first. Null is the empty list. Lists
/// share their earlier entries, so a copy costs nothing.
struct Mark {
  const Object *Target;
  const Mark *Previous;
  unsigned Length;
};

/// An entry in such a list which says whether Target holds an object with the
/// host's table of virtual functions.
struct HostBuiltMark {
  const Object *Target;
  /// The runs in which it does.
  Term Holds;
  /// Where the object was constructed, or copied there.
  const Expr *Cause;
  const HostBuiltMark *Previous;
  unsigned Length;
};

/// The latest entry for \p Target, or null.
template <typename Entry>
const Entry *findMark(const Entry *List, const Object *Target) {
  while (List && List->Target != Target)
    List = List->Previous;
  return List;
}

/// What has happened on the way to one point.
struct Facts {
  // These three say what may be so, and only ever cause doubt.

  /// The objects that code out of sight may change whenever it runs.
  const Mark *Escaped = nullptr;
  /// The device memory that the host has written.
  const Mark *Uploaded = nullptr;
  /// Whether the host may have freed memory.
  bool MayHaveReleased = false;

  /// A warning can rest on this one, so it keeps its conditions.
  const HostBuiltMark *HostBuilt = nullptr;

  /// Null if \p Target holds no such object in any run.
  const HostBuiltMark *hostBuiltObjectIn(const Object *Target) const {
    const HostBuiltMark *Latest = findMark(HostBuilt, Target);
    return Latest && !Latest->Holds->is(0) ? Latest : nullptr;
  }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_FACTS_H
