//===- Overflow.h - Indices and sizes that are computed in too few bits ---===//

#ifndef CUDA_LAUNCH_FAULTS_OVERFLOW_H
#define CUDA_LAUNCH_FAULTS_OVERFLOW_H

#include "Faults/WrappedSteps.h"

namespace clang::cuda_launch {

struct Overflow : ScenarioResult {
  WrappedStep Wrapped = {};
  /// The step that has the same product in 64 bits, if that is what shows the
  /// overflow to be expected; else null.
  NumberRef WideTwin = nullptr;
};

/// The first overflow that the code gives a sign of expecting. Impossible if
/// there is none at all.
Overflow findOverflow(const KernelView &View);

/// The same among the steps on the way to a \p Size of the launch. Those that
/// no expected input bears on are taken to fit.
Overflow findTruncation(const KernelView &View, NumberRef Size);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_OVERFLOW_H
