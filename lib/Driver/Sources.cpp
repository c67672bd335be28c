//===- Sources.cpp - Source files, with edits not yet written -------------===//

#include "Driver/Sources.h"
#include "Driver/LoadedFile.h"
#include "Support/Encoding.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

SourceText::SourceText(std::string Content) : Bytes(std::move(Content)) {
  LineStarts.push_back(Bytes.size() - dropByteOrderMark(Bytes).size());
  for (size_t I = 0; I < Bytes.size(); ++I)
    if (Bytes[I] == '\n' || (Bytes[I] == '\r' && Bytes[I + 1] != '\n'))
      LineStarts.push_back(I + 1);
}

unsigned SourceText::line(unsigned Offset) const {
  return std::max<unsigned>(
      upper_bound(LineStarts, Offset) - LineStarts.begin(), 1);
}

unsigned SourceText::column(unsigned Offset) const {
  const unsigned Start = LineStarts[line(Offset) - 1];
  return std::max(Offset, Start) - Start + 1;
}

unsigned SourceText::offset(unsigned Line, unsigned Column) const {
  return LineStarts[std::clamp<size_t>(Line, 1, LineStarts.size()) - 1] +
         Column - 1;
}

unsigned SourceText::characterColumn(unsigned Offset) const {
  const std::string Before =
      toUtf8(lineText(Offset).take_front(column(Offset) - 1));
  const auto StartsCharacter = [](char Byte) { return (Byte & 0xC0) != 0x80; };
  return count_if(Before, StartsCharacter) + 1;
}

StringRef SourceText::lineText(unsigned Offset) const {
  return textOfLine(line(Offset));
}

StringRef SourceText::textOfLine(unsigned Line) const {
  if (Line == 0 || Line > LineStarts.size())
    return "";
  const StringRef Rest = bytes().substr(LineStarts[Line - 1]);
  return Rest.take_front(Rest.find_first_of("\r\n"));
}

const SourceText &Sources::original(StringRef File) {
  auto Found = Originals.find(File);
  if (Found != Originals.end())
    return Found->second;
  const auto Text = Unedited->getBufferForFile(File);
  return Originals.try_emplace(File, Text ? (*Text)->getBuffer().str() : "")
      .first->second;
}

const SourceText &Sources::current(StringRef File) {
  auto Found = Edited.find(File);
  return Found == Edited.end() ? original(File) : Found->second;
}

unsigned Sources::originalOffset(StringRef File, unsigned Offset) const {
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

void Sources::setEdits(EditSet NewEdits) {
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
  EditedFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Unedited,
                   const StringMap<SourceText> &Edited)
      : ProxyFileSystem(std::move(Unedited)) {
    // In LLVM 19 a structured binding would copy the text.
    for (const auto &Entry : Edited)
      if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Entry.getKey(), Id))
        Contents[Id] = Entry.getValue().bytes();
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
      return std::make_unique<LoadedFile>(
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

IntrusiveRefCntPtr<vfs::FileSystem> Sources::fileSystem() const {
  return makeIntrusiveRefCnt<EditedFileSystem>(Unedited, Edited);
}

} // namespace clang::cuda_launch
