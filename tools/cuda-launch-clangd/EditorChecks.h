//===- EditorChecks.h - The checks, as clangd runs them -------------------===//

#ifndef CUDA_LAUNCH_CLANGD_EDITORCHECKS_H
#define CUDA_LAUNCH_CLANGD_EDITORCHECKS_H

namespace clang::cuda_launch {

/// Whether the parse on this thread shows findings that it need not work out.
bool parseSkipsAnalysis();

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_EDITORCHECKS_H
