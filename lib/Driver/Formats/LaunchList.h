//===- LaunchList.h - The text of --list-launches -------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_LAUNCHLIST_H
#define CUDA_LAUNCH_DRIVER_FORMATS_LAUNCHLIST_H

#include "Driver/Report/Report.h"

namespace clang::cuda_launch {

void writeLaunchList(llvm::raw_ostream &OS, const Report &Results);

/// Whether `writeLaunchList` wrote \p Text.
bool isLaunchList(llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_LAUNCHLIST_H
