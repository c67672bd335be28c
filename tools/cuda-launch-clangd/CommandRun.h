//===- CommandRun.h - One run of cuda-launch-tidy for the editor ----------===//

#ifndef CUDA_LAUNCH_CLANGD_COMMANDRUN_H
#define CUDA_LAUNCH_CLANGD_COMMANDRUN_H

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Results/FileResult.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <atomic>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// What the command finds for one file, with the whole program in sight.
struct Answer {
  std::vector<StoredFinding> Findings;
  /// Of the files that the findings point into, as the command saw them.
  FileTexts Texts;
  /// The findings as they came, by which answers are compared.
  std::string Encoded;

  bool operator==(const Answer &Other) const {
    return Encoded == Other.Encoded && Texts == Other.Texts;
  }
};

/// The command beside this program. One on the PATH may be of another version.
llvm::Expected<std::string> findCommand();

/// Runs \p Command at a low priority, with \p Unsaved in place of the files on
/// disk. Setting \p Cancelled ends it at once, with an error.
llvm::Expected<Answer> runCommand(llvm::StringRef Command,
                                  llvm::ArrayRef<std::string> Arguments,
                                  const FileTexts &Unsaved,
                                  const std::atomic<bool> &Cancelled);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_COMMANDRUN_H
