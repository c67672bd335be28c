//===- Region.h - The part of a kernel that a guard skips -----------------===//

#ifndef CUDA_LAUNCH_FIXES_GUARDS_REGION_H
#define CUDA_LAUNCH_FIXES_GUARDS_REGION_H

#include "Trace/Trace.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

/// Stretches of the kernel's text, which all its instantiations share.
class Region {
public:
  Region(const SourceManager &SM, ArrayRef<SourceRange> Parts) : SM(SM) {
    for (SourceRange Part : Parts)
      Ranges.push_back(SM.getExpansionRange(Part).getAsRange());
  }

  ArrayRef<SourceRange> ranges() const { return Ranges; }

  /// Whether \p S is in it. A null statement has no place, so it may be.
  bool operator()(const Stmt *S, const Path * = nullptr) const {
    return !S || llvm::any_of(Ranges, [&](SourceRange Range) {
      return SM.isPointWithin(SM.getExpansionLoc(S->getBeginLoc()),
                              Range.getBegin(), Range.getEnd());
    });
  }

private:
  const SourceManager &SM;
  SmallVector<SourceRange, 2> Ranges;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_GUARDS_REGION_H
