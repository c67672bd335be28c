//===- Footprint.h - The memory that one run of a launch takes ------------===//

#ifndef CUDA_LAUNCH_QUERY_FOOTPRINT_H
#define CUDA_LAUNCH_QUERY_FOOTPRINT_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// The least that the launch needs with the inputs of \p Example, in bytes. An
/// allocation that is out of sight holds at least what the threads are meant to
/// touch. An input that \p Example leaves open is as small as it can be. \p
/// Made is an access that its own thread makes, or null.
Integer footprintOf(const KernelView &View, const sym::Witness &Example,
                    const Access *Made);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_FOOTPRINT_H
