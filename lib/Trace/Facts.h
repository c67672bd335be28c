//===- Facts.h - What is known at a point, besides values -----------------===//

#ifndef CUDA_LAUNCH_TRACE_FACTS_H
#define CUDA_LAUNCH_TRACE_FACTS_H

#include "Trace/Value.h"

namespace clang::cuda_launch {

/// An entry in a list of objects, latest first. Null is the empty list. Lists
/// share their earlier entries, so a copy costs nothing.
struct Mark {
  const Object *Target;
  /// The bytes that it is about.
  int64_t Offset;
  int64_t Size;
  const Mark *Previous;
  unsigned Length;

  bool covers(const Mark &Other) const {
    return Target == Other.Target && Offset <= Other.Offset &&
           Other.Offset + Other.Size <= Offset + Size;
  }
};

/// An entry in such a list which says in which runs something is true of
/// Target. A later entry takes the place of an earlier one.
struct ConditionalMark {
  const Object *Target;
  Term Holds;
  /// What made it true, and the calls that led there.
  const Expr *Cause;
  const CallSite *Stack = nullptr;
  const ConditionalMark *Previous = nullptr;
  unsigned Length = 0;
};

/// The latest entry for \p Target, or null.
template <typename Entry>
const Entry *findMark(const Entry *List, const Object *Target) {
  while (List && List->Target != Target)
    List = List->Previous;
  return List;
}

/// The entry for \p Target; null if it holds in no run.
inline const ConditionalMark *findHolding(const ConditionalMark *List,
                                          const Object *Target) {
  const ConditionalMark *Latest = findMark(List, Target);
  return Latest && !Latest->Holds->is(0) ? Latest : nullptr;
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

  // A warning can rest on these two, so they keep their conditions.

  /// The memory that holds an object with the host's table of virtual
  /// functions.
  const ConditionalMark *HostBuilt = nullptr;
  /// The memory that the device could reach, and that has been freed.
  const ConditionalMark *Freed = nullptr;

  const ConditionalMark *hostBuiltObjectIn(const Object *Target) const {
    return findHolding(HostBuilt, Target);
  }
  const ConditionalMark *releaseOf(const Object *Target) const {
    return findHolding(Freed, Target);
  }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_FACTS_H
