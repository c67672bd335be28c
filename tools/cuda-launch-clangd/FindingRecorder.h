//===- FindingRecorder.h - Notes the findings of a parse ------------------===//

#ifndef CUDA_LAUNCH_CLANGD_FINDINGRECORDER_H
#define CUDA_LAUNCH_CLANGD_FINDINGRECORDER_H

#include "CommandRun.h"
#include "clang/Basic/Diagnostic.h"
#include <memory>

namespace clang::cuda_launch {

/// From now on, adds each finding that goes to \p Engine to the result, without
/// its fixes.
std::shared_ptr<const Answer> recordFindings(DiagnosticsEngine &Engine);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_FINDINGRECORDER_H
