//===- SourceBuffers.h - Source files, with edits not yet saved -----------===//

#ifndef CUDA_LAUNCH_DRIVER_FILES_SOURCEBUFFERS_H
#define CUDA_LAUNCH_DRIVER_FILES_SOURCEBUFFERS_H

#include "Driver/Files/SourceText.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// For each file, the edits to make in it.
using EditSet = std::map<std::string, tooling::Replacements>;

/// For each file, its whole content.
using FileTexts = std::map<std::string, std::string>;

/// The project's files as one run sees them. Fixes are tried here, and reach
/// the disk only when they have proved sound.
class SourceBuffers {
public:
  /// The files on disk.
  SourceBuffers() = default;
  /// The same, with an editor's \p Unsaved texts in place of those on disk.
  /// They must outlive this.
  explicit SourceBuffers(const FileTexts &Unsaved);
  /// The files as they were at \p Commit.
  SourceBuffers(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Unedited,
                std::string Commit)
      : Unedited(std::move(Unedited)), Commit(std::move(Commit)) {}

  /// Empty for the files on disk.
  const std::string &commit() const { return Commit; }

  /// As it was when first asked for; empty if it could not be read.
  const SourceText &original(llvm::StringRef File);
  /// With the edits made.
  const SourceText &current(llvm::StringRef File);

  /// The place in the original that \p Offset of the current text stems from.
  unsigned originalOffset(llvm::StringRef File, unsigned Offset) const;

  /// Relative to the originals.
  const EditSet &edits() const { return Edits; }
  void setEdits(EditSet NewEdits);

  /// The files with the edits made. It has a working directory of its own, and
  /// is valid until the edits change.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystem() const;

private:
  /// Where an edit is in the current text, and in the original.
  struct Shift {
    unsigned Begin, End;
    unsigned OriginalBegin, OriginalEnd;
  };

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Unedited =
      llvm::vfs::createPhysicalFileSystem().release();
  std::string Commit;
  llvm::StringMap<SourceText> Originals;
  llvm::StringMap<SourceText> Edited;
  EditSet Edits;
  llvm::StringMap<std::vector<Shift>> Shifts;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FILES_SOURCEBUFFERS_H
