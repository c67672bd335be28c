//===- Region.h - The part of a kernel that a guard skips -----------------===//

#ifndef CUDA_LAUNCH_FIXES_GUARDS_REGION_H
#define CUDA_LAUNCH_FIXES_GUARDS_REGION_H

#include "Fixes/Framework/ProgramText.h"
#include "Trace/Trace.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

/// Stretches of the kernel's text, which all its instantiations and passes
/// share.
class Region {
public:
  /// \p Parts are in the unit of \p Kernel.
  Region(ProgramText &Text, const FunctionDecl *Kernel,
         ArrayRef<SourceRange> Parts)
      : Text(Text) {
    UnitText &Own = Text.of(Kernel);
    for (SourceRange Part : Parts) {
      SourceRange Range = Own.SM.getExpansionRange(Part).getAsRange();
      Ranges.push_back(Range);
      Places.emplace_back(Own.placeOf(Range.getBegin()),
                          Own.placeOf(Range.getEnd()));
    }
  }

  ArrayRef<SourceRange> ranges() const { return Ranges; }

  /// Whether \p S, of any unit, is in it. A null statement has no place, so it
  /// may be.
  bool operator()(const Stmt *S, const Path * = nullptr) const {
    if (!S)
      return true;
    UnitText &Own = Text.of(S);
    for (SourceLocation At = Own.SM.getExpansionLoc(S->getBeginLoc());
         At.isValid(); At = Own.SM.getIncludeLoc(Own.SM.getFileID(At)))
      if (contains(Own.placeOf(At)))
        return true;
    return false;
  }

private:
  bool contains(TextPlace At) const {
    return llvm::any_of(Places, [&](std::pair<TextPlace, TextPlace> Part) {
      return Part.first.first == Part.second.first && Part.first <= At &&
             At <= Part.second;
    });
  }

  ProgramText &Text;
  SmallVector<SourceRange, 2> Ranges;
  SmallVector<std::pair<TextPlace, TextPlace>, 2> Places;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_GUARDS_REGION_H
