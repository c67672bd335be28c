//===- Fragments.h - The files that other files include -------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_FRAGMENTS_H
#define CUDA_LAUNCH_COMPILATION_FRAGMENTS_H

#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <string>

namespace clang::cuda_launch {

/// From an included file to a source that leads to it.
using Includers = std::map<std::string, std::string>;

/// Those of \p Files that one of \p Sources may include, at any depth. Only the
/// text is read, so an `#include` counts under any condition.
Includers findIncluded(llvm::ArrayRef<std::string> Sources,
                       llvm::ArrayRef<std::string> Files);

/// The CUDA sources among \p Files that seem to be just a part of another: they
/// are included, and have no `main`.
Includers findFragments(llvm::ArrayRef<std::string> Files);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_FRAGMENTS_H
