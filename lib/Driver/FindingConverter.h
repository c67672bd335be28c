//===- FindingConverter.h - From clang-tidy's errors to findings ----------===//

#ifndef CUDA_LAUNCH_DRIVER_FINDINGCONVERTER_H
#define CUDA_LAUNCH_DRIVER_FINDINGCONVERTER_H

#include "Driver/FileResult.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace clang {
class Decl;
class FileManager;
} // namespace clang

namespace clang::cuda_launch {

/// The real path of the file that Clang calls \p Name.
std::string realPathOf(const FileManager &Files, StringRef Name);

/// Makes \p Errors independent of the parse that they stem from, whose
/// top-level declarations are \p Scope.
FileResult convertFindings(ArrayRef<tidy::ClangTidyError> Errors,
                           ArrayRef<Decl *> Scope, SourceManager &SM);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FINDINGCONVERTER_H
