//===- ExtentName.h - How a kernel can name the size of its data ----------===//

#ifndef CUDA_LAUNCH_FIXES_EXTENTNAME_H
#define CUDA_LAUNCH_FIXES_EXTENTNAME_H

#include "Faults/Bounds.h"
#include "Fixes/FixProof.h"

namespace clang::cuda_launch {

/// An expression by which a kernel may know the number of items on an axis.
struct ExtentName {
  std::string Text;
  /// Its value in any launch of the kernel; null where that is not known.
  std::function<Term(const Launch &)> ValueIn;
  /// The edits that make it a new parameter, if it is one.
  Fix Declaration = {};
  /// What using it takes for granted, or empty.
  std::string Assumption = {};
};

/// Those that are right for the launch of \p View, the best first: parameters,
/// their fields and products of those, a constant, or else a new parameter.
/// \p IndexType is that of what they will be compared with.
SmallVector<ExtentName, 0> nameExtent(const KernelView &View,
                                      const AxisGuard &Axis, QualType IndexType,
                                      const FixProof &Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_EXTENTNAME_H
