//===- FindingConverter.h - From clang-tidy's errors to findings ----------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_FINDINGCONVERTER_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_FINDINGCONVERTER_H

#include "Driver/Results/FileResult.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace clang {
class Decl;
} // namespace clang

namespace clang::cuda_launch {

/// Makes \p Errors independent of the parse that they stem from, whose
/// top-level declarations are \p Scope.
FileResult convertFindings(ArrayRef<tidy::ClangTidyError> Errors,
                           ArrayRef<Decl *> Scope, SourceManager &SM);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_FINDINGCONVERTER_H
