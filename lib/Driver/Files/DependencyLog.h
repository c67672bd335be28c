//===- DependencyLog.h - What a parse saw of the file system --------------===//

#ifndef CUDA_LAUNCH_DRIVER_FILES_DEPENDENCYLOG_H
#define CUDA_LAUNCH_DRIVER_FILES_DEPENDENCYLOG_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace clang::cuda_launch {

// A parse depends on every answer that the file system gave it: the content of
// the files it read, but also that a header was not in an earlier folder of the
// search path. A dependency log holds the questions and their answers.

/// Passes questions on to another file system, and logs them.
class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  /// Adds the entries of another \p Log.
  void adopt(llvm::StringRef Log);
  /// The log \p Earlier, and then what is new.
  std::string logAfter(llvm::StringRef Earlier) const;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Folder,
                                          std::error_code &Failure) override;

private:
  void record(char Question, const llvm::Twine &Path, llvm::StringRef Answer);

  llvm::StringSet<> Entries;
};

/// Asks the questions of logs again, each only once.
class DependencyChecker {
public:
  explicit DependencyChecker(
      llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files)
      : Files(std::move(Files)) {}

  bool isCurrent(llvm::StringRef Log);

private:
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  llvm::StringMap<std::string> Answers;
};

/// The real path of each file that was read, with the digest of its content.
llvm::StringMap<std::string> filesRead(llvm::StringRef Log);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FILES_DEPENDENCYLOG_H
