//===- RemovedSites.h - The launches that the preprocessor removes --------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_REMOVEDSITES_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_REMOVEDSITES_H

#include "Driver/Results/FileResult.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// Has \p PP add to \p Sites the launches that it passes over in the project's
/// files, and in the headers that it would have included there.
void logRemovedSites(Preprocessor &PP, std::vector<LaunchSite> &Sites);

/// Once the file is parsed, drops from \p Sites the launches that were removed
/// with the definition of a macro, if no use of that macro has lost a launch.
void dropUnneededDefinitions(Preprocessor &PP, std::vector<LaunchSite> &Sites);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_REMOVEDSITES_H
