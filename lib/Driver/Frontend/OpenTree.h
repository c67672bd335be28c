//===- OpenTree.h - A syntax tree that can still instantiate kernels ------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_OPENTREE_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_OPENTREE_H

#include "Driver/Frontend/RunClang.h"
#include "Program/UnitSource.h"

namespace clang::cuda_launch {

// Both trees set `HasBrokenKernel` if a kernel that was held back turns out not
// to compile.

/// The tree of the request's layers, whose declarations are read as they are
/// used. Null if the layers cannot be loaded.
std::unique_ptr<ParsedFile> loadTree(const ParseRequest &Request,
                                     bool &HasBrokenKernel);

/// Parses the request's file in this process, with its kernels held back. Null
/// after any error, or if a skipped body may hide code.
std::unique_ptr<ParsedFile> parseTree(const ParseRequest &Request,
                                      bool &HasBrokenKernel);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_OPENTREE_H
