//===- SharedMemoryLimit.h - What one launch's kernel may have ------------===//

#ifndef CUDA_LAUNCH_FAULTS_SHAREDMEMORYLIMIT_H
#define CUDA_LAUNCH_FAULTS_SHAREDMEMORYLIMIT_H

#include "Faults/Excess.h"
#include "Faults/OptIns.h"

namespace clang::cuda_launch {

/// The limit on a launch's shared memory, as the opt-ins before it leave it.
class SharedMemoryLimit {
public:
  /// \p Static is the least that the kernel's own arrays take.
  SharedMemoryLimit(FileAnalysis &File, const Launch &L, Integer Static);

  const Grant &grant() const { return Granted; }

  /// Whether the launch asks for more than the highest limit that it may have.
  /// The amounts include the static bytes.
  Excess findExcessOn(ArrayRef<const Target *> Targets) const;
  /// Whether it is proved to stay within the lowest.
  bool surelyHolds(ArrayRef<const Target *> Targets) const;
  /// The call that gives the highest limit; null if that is the default.
  const OptIn *optInOn(const Target &T) const;

private:
  bool testsOptInStatus() const;
  SmallVector<Grant::Setting, 2> settingsOn(const Target &T,
                                            Integer StaticBytes) const;

  FileAnalysis &File;
  const Launch &L;
  Integer Static;
  Grant Granted;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_SHAREDMEMORYLIMIT_H
