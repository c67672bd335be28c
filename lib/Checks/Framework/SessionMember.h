//===- SessionMember.h - What a session asks of a check -------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSIONMEMBER_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSIONMEMBER_H

#include "Checks/Framework/Finding.h"
#include "Faults/Ceiling.h"
#include "Source/FunctionIndex.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

class SessionMember {
public:
  virtual ~SessionMember() = default;

  /// With its prefix.
  virtual StringRef name() const = 0;

  /// Empty if neither an option nor the compile command names one.
  virtual ArrayRef<const Target *> targets() = 0;
  /// Those of the option CudaSizes.
  virtual const SizeBounds &statedSizes() const = 0;
  /// Nothing if \p Found is another check's to word.
  virtual std::optional<Finding> describeCeiling(const Ceiling &Found) = 0;
  /// Reports all that the check finds in the file.
  virtual void checkFile() = 0;

  /// Whether the check by itself finds a fault in \p L.
  virtual bool findsFault(const Launch &L) = 0;

  /// What the check says of \p L, once other checks and callers have had their
  /// say.
  virtual CheckResult verdictOn(const Launch &L) = 0;

  /// The same for a launch that the evaluation of \p Launcher never came to.
  virtual CheckResult judgeUnreached(const CallExpr *Site,
                                     const FunctionInfo &In,
                                     const Trace &Launcher) = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSIONMEMBER_H
