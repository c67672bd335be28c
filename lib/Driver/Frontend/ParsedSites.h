//===- ParsedSites.h - The launches in an AST and its templates -----------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_PARSEDSITES_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_PARSEDSITES_H

#include "Driver/Results/FileResult.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class Decl;
class SourceManager;
} // namespace clang

namespace clang::cuda_launch {

/// The launches in the host code of \p Scope, and in its templates.
std::vector<LaunchSite> findParsedSites(llvm::ArrayRef<Decl *> Scope,
                                        const SourceManager &SM);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_PARSEDSITES_H
