//===- ExtentName.h - How a kernel can name the size of its data ----------===//

#ifndef CUDA_LAUNCH_LIB_CHECKS_EXTENTNAME_H
#define CUDA_LAUNCH_LIB_CHECKS_EXTENTNAME_H

#include "SourceEditor.h"
#include "cuda-launch/Analysis/Bounds.h"

namespace clang::cuda_launch {

/// An expression that gives the kernel the number of items on an axis, in every
/// launch of it in the file: a parameter, a field of one, a product of them, or
/// a constant. Failing those, a new parameter, for which \p Edits are added.
std::optional<std::string>
nameExtent(const KernelView &View, const AxisGuard &Axis, Fix &Edits,
           SmallVectorImpl<std::string> &AddedParameters);

/// Whether the file's other launches of the kernel tell it their number of
/// items in the same way.
bool isExtentPassedAlike(const KernelView &View, const AxisGuard &Axis);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_CHECKS_EXTENTNAME_H
