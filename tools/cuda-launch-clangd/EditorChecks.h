//===- EditorChecks.h - The checks, as clangd runs them -------------------===//

#ifndef CUDA_LAUNCH_CLANGD_EDITORCHECKS_H
#define CUDA_LAUNCH_CLANGD_EDITORCHECKS_H

namespace clang::cuda_launch {

/// Whether the parse on this thread is to instantiate the body of a header's
/// function, which only the checks need. It then counts towards their cost.
bool admitHeaderInstance();

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_EDITORCHECKS_H
