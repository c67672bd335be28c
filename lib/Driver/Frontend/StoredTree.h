//===- StoredTree.h - The syntax tree of a precompiled file ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_STOREDTREE_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_STOREDTREE_H

#include "Driver/Frontend/RunClang.h"
#include "Program/UnitSource.h"

namespace clang::cuda_launch {

/// The tree of the request's layers, whose declarations are read as they are
/// used. Null if the layers cannot be loaded. It sets \p HasBrokenKernel if a
/// kernel that was held back turns out not to compile.
std::unique_ptr<ParsedFile> loadStoredTree(const ParseRequest &Request,
                                           bool &HasBrokenKernel);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_STOREDTREE_H
