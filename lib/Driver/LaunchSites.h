//===- LaunchSites.h - Where a file launches kernels, judged or not -------===//

#ifndef CUDA_LAUNCH_DRIVER_LAUNCHSITES_H
#define CUDA_LAUNCH_DRIVER_LAUNCHSITES_H

#include "Driver/FileResult.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class Decl;
class Preprocessor;
class SourceLocation;
class SourceManager;
} // namespace clang

namespace clang::cuda_launch {

/// Has \p PP add to \p Sites the launches that it passes over in the project's
/// files, and in the headers that it would have included there.
void logRemovedSites(Preprocessor &PP, std::vector<LaunchSite> &Sites);

/// Once the file is parsed, drops from \p Sites the launches that were removed
/// with the definition of a macro, if no use of that macro has lost a launch.
void dropUnneededDefinitions(Preprocessor &PP, std::vector<LaunchSite> &Sites);

/// The launches in the host code of \p Scope, and in its templates.
std::vector<LaunchSite> findParsedSites(llvm::ArrayRef<Decl *> Scope,
                                        const SourceManager &SM);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_LAUNCHSITES_H
