//===- ShowAnswer.h - Turns the command's findings into diagnostics -------===//

#ifndef CUDA_LAUNCH_CLANGD_SHOWANSWER_H
#define CUDA_LAUNCH_CLANGD_SHOWANSWER_H

#include "CommandRun.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

/// Emits the findings as if the checks had made them in this parse, whose text
/// must be the one that \p Known is about.
void showAnswer(const Answer &Known, tidy::ClangTidyContext &Context,
                SourceManager &SM);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_SHOWANSWER_H
