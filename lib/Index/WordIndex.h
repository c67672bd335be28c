//===- WordIndex.h - Which files hold a word ------------------------------===//

#ifndef CUDA_LAUNCH_INDEX_WORDINDEX_H
#define CUDA_LAUNCH_INDEX_WORDINDEX_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include <cstdint>
#include <string>
#include <vector>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace clang::cuda_launch {

/// Reads each file once, and keeps four bytes for each word in it. Comments and
/// strings count, and so does a word with the same hash.
class WordIndex {
public:
  /// \p Paths are sorted. Those that cannot be read are left out.
  WordIndex(ArrayRef<std::string> Paths, llvm::vfs::FileSystem &Files);

  SmallVector<StringRef> filesWith(StringRef Word) const;
  /// \p Name is without its folder.
  SmallVector<StringRef> filesNamed(StringRef Name) const;

private:
  struct IndexedFile {
    std::string Path;
    /// Sorted.
    std::vector<uint32_t> Hashes;
  };

  std::vector<IndexedFile> All;
  llvm::StringMap<SmallVector<size_t, 1>> ByName;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_INDEX_WORDINDEX_H
