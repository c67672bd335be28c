//===- SourceBuffers.cpp - Source files, with edits not yet saved ---------===//

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Files/InMemoryFile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

const SourceText &SourceBuffers::original(StringRef File) {
  auto Found = Originals.find(File);
  if (Found != Originals.end())
    return Found->second;
  const auto Text = Unedited->getBufferForFile(File);
  return Originals.try_emplace(File, Text ? (*Text)->getBuffer().str() : "")
      .first->second;
}

const SourceText &SourceBuffers::current(StringRef File) {
  auto Found = Edited.find(File);
  return Found == Edited.end() ? original(File) : Found->second;
}

unsigned SourceBuffers::originalOffset(StringRef File, unsigned Offset) const {
  const auto Found = Shifts.find(File);
  if (Found == Shifts.end())
    return Offset;
  const auto Later = partition_point(
      Found->second, [&](const Shift &Made) { return Made.Begin <= Offset; });
  if (Later == Found->second.begin())
    return Offset;
  const Shift &Last = *std::prev(Later);
  return Offset < Last.End ? Last.OriginalBegin
                           : Last.OriginalEnd + (Offset - Last.End);
}

void SourceBuffers::setEdits(EditSet NewEdits) {
  Edits = std::move(NewEdits);
  Edited.clear();
  Shifts.clear();
  for (const auto &[File, Changes] : Edits) {
    Edited.try_emplace(File, cantFail(tooling::applyAllReplacements(
                                 original(File).bytes(), Changes)));
    Shift Last = {0, 0, 0, 0};
    for (const tooling::Replacement &Change : Changes) {
      const unsigned Begin = Last.End + (Change.getOffset() - Last.OriginalEnd);
      const unsigned Inserted = Change.getReplacementText().size();
      Last = {Begin, Begin + Inserted, Change.getOffset(),
              Change.getOffset() + Change.getLength()};
      Shifts[File].push_back(Last);
    }
  }
}

namespace {

/// Knows the edited files by identity, so that every path to them sees the
/// edits.
class EditedFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  /// \p Content must outlive this. A file that is not on disk stays missing.
  void replace(StringRef File, StringRef Content) {
    if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(File, Id))
      Contents[Id] = Content;
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
    if (const StringRef *Content = editedContent(Status))
      return vfs::Status::copyWithNewSize(*Status, Content->size());
    return Status;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    if (!File)
      return File;
    const ErrorOr<vfs::Status> Status = (*File)->status();
    if (const StringRef *Content = editedContent(Status))
      return std::make_unique<InMemoryFile>(
          *Status, (*File)->getName(),
          MemoryBuffer::getMemBuffer(*Content, Status->getName()));
    return File;
  }

private:
  const StringRef *editedContent(const ErrorOr<vfs::Status> &Status) const {
    if (!Status)
      return nullptr;
    const auto Found = Contents.find(Status->getUniqueID());
    return Found == Contents.end() ? nullptr : &Found->second;
  }

  DenseMap<sys::fs::UniqueID, StringRef> Contents;
};

} // namespace

SourceBuffers::SourceBuffers(const FileTexts &Unsaved) {
  auto Overlay = makeIntrusiveRefCnt<EditedFileSystem>(Unedited);
  for (const auto &[File, Text] : Unsaved)
    Overlay->replace(File, Text);
  Unedited = std::move(Overlay);
}

IntrusiveRefCntPtr<vfs::FileSystem> SourceBuffers::fileSystem() const {
  auto Result = makeIntrusiveRefCnt<EditedFileSystem>(Unedited);
  // In LLVM 19 a structured binding would copy the text.
  for (const auto &Entry : Edited)
    Result->replace(Entry.getKey(), Entry.getValue().bytes());
  return Result;
}

} // namespace clang::cuda_launch
