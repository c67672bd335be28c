//===- SourceExcerpt.h - Prints a message as Clang does -------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_SOURCEEXCERPT_H
#define CUDA_LAUNCH_DRIVER_FORMATS_SOURCEEXCERPT_H

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Results/FileResult.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::cuda_launch {

/// Prints \p Text at the place of \p Msg, with its line of source, its caret
/// and its fix. It is in colour if \p OS has colours enabled.
void writeMessage(llvm::raw_ostream &OS, SourceBuffers &Files,
                  const Message &Msg, DiagnosticsEngine::Level Level,
                  llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_SOURCEEXCERPT_H
