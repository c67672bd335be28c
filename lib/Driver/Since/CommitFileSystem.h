//===- CommitFileSystem.h - The files as they were at a commit ------------===//

#ifndef CUDA_LAUNCH_DRIVER_SINCE_COMMITFILESYSTEM_H
#define CUDA_LAUNCH_DRIVER_SINCE_COMMITFILESYSTEM_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The last commit that `HEAD` of \p Repository shares with \p Revision.
llvm::Expected<std::string> findMergeBase(llvm::StringRef Repository,
                                          llvm::StringRef Revision);

/// The disk, with each file that git tracks as a commit has it. Paths stay as
/// they are, so a compile database still fits, and generated headers are still
/// found. Nothing is written, neither to the working tree nor to git's.
class CommitFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  static llvm::Expected<llvm::IntrusiveRefCntPtr<CommitFileSystem>>
  create(llvm::StringRef Repository, llvm::StringRef Commit);

  /// Whether the file at the real \p Path has been added since, or is untracked
  /// without being ignored.
  bool isNew(llvm::StringRef Path) const;
  /// The commit's files that have since changed or gone, sorted.
  std::vector<std::string> changedFiles() const;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  struct OldFile {
    std::string Repository;
    std::string Blob;
    llvm::sys::fs::UniqueID Id = llvm::vfs::getNextVirtualUniqueID();
    /// Fetched when first needed, since most changed files are not sources.
    std::optional<std::string> Content = {};
  };

  CommitFileSystem();
  llvm::Error addChanges(llvm::StringRef Repository, llvm::StringRef Commit);
  llvm::Error addUntracked(llvm::StringRef Repository);
  void restore(llvm::StringRef Path, OldFile File);

  llvm::StringMap<OldFile> Restored;
  /// The folders of those, which may be gone from the disk.
  llvm::StringMap<llvm::sys::fs::UniqueID> Folders;
  llvm::StringSet<> Hidden;
  /// Files and folders that are new, but may be generated and so stay in view.
  llvm::StringSet<> Untracked;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_SINCE_COMMITFILESYSTEM_H
