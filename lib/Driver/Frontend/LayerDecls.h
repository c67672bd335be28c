//===- LayerDecls.h - The project's declarations in precompiled headers ---===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_LAYERDECLS_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_LAYERDECLS_H

#include "Driver/Frontend/PchLayer.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace clang {
class ASTReader;
class Decl;
} // namespace clang

namespace clang::cuda_launch {

/// The top-level declarations of the project in \p Layers, which \p Reader has
/// loaded. It is null if there are none.
std::vector<Decl *> precompiledProjectDecls(llvm::ArrayRef<PchLayer> Layers,
                                            ASTReader *Reader);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_LAYERDECLS_H
