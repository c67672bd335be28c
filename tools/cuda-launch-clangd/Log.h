//===- Log.h - This program's lines in clangd's log -----------------------===//

#ifndef CUDA_LAUNCH_CLANGD_LOG_H
#define CUDA_LAUNCH_CLANGD_LOG_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::cuda_launch {

/// Writes the line in one piece, since other threads log too.
inline void logProblem(const llvm::Twine &Text) {
  llvm::errs() << ("cuda-launch-clangd: " + Text + "\n").str();
}

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_LOG_H
