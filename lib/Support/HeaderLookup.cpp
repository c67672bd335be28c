//===- HeaderLookup.cpp - Finds the file that an #include names -----------===//

#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

std::optional<std::string> findInFolders(StringRef Name,
                                         ArrayRef<std::string> Folders,
                                         vfs::FileSystem &Files) {
  for (const StringRef Folder : Folders) {
    std::string Path = resolvePath(Folder, Name);
    if (const ErrorOr<vfs::Status> Status = Files.status(Path);
        Status && !Status->isDirectory())
      return Path;
  }
  return std::nullopt;
}

std::optional<FoundHeader> findHeader(HeaderName Header, StringRef Includer,
                                      const IncludePath &Folders,
                                      vfs::FileSystem &Files) {
  if (!Header.IsAngled) {
    const std::string Beside = sys::path::parent_path(Includer).str();
    if (auto Path = findInFolders(Header.Name, Beside, Files))
      return FoundHeader{*Path, FoundHeader::BesideIncluder};
    if (auto Path = findInFolders(Header.Name, Folders.Quoted, Files))
      return FoundHeader{*Path, FoundHeader::InQuotedFolder};
  }
  if (auto Path = findInFolders(Header.Name, Folders.Angled, Files))
    return FoundHeader{*Path, FoundHeader::InAngledFolder};
  return std::nullopt;
}

std::unique_ptr<MemoryBuffer> readSource(StringRef Path,
                                         vfs::FileSystem &Files) {
  if (const ErrorOr<vfs::Status> Status = Files.status(Path);
      !Status || !Status->isRegularFile())
    return nullptr;
  auto Text = Files.getBufferForFile(Path);
  return Text ? std::move(*Text) : nullptr;
}

} // namespace clang::cuda_launch
