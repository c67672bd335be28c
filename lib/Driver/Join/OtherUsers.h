//===- OtherUsers.h - Files that a fix could not take into account --------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_OTHERUSERS_H
#define CUDA_LAUNCH_DRIVER_JOIN_OTHERUSERS_H

#include "Driver/Files/SourceBuffers.h"
#include "Summary/FileSummary.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cuda_launch {

/// Searches the text of the whole project, so that it also finds files that are
/// not being analysed, or that this build leaves out.
class OtherUsers {
public:
  /// \p Root is the project's folder, for files that are in no repository.
  OtherUsers(SourceBuffers &Files, llvm::StringRef Root)
      : Files(Files), Root(Root) {}

  /// Whether a file other than those in \p Seen may use one of the functions.
  bool exist(const FixProviso &Needed, llvm::ArrayRef<llvm::StringRef> Seen);

private:
  SourceBuffers &Files;
  llvm::StringRef Root;
  /// The sources and the headers below each folder that has been searched.
  llvm::StringMap<std::vector<std::string>> Listings;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_OTHERUSERS_H
