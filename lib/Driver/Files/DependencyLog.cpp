//===- DependencyLog.cpp - What a parse saw of the file system ------------===//

#include "Driver/Files/DependencyLog.h"
#include "Driver/Files/InMemoryFile.h"
#include "Support/Encoding.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

// An entry is a question, which is one of these letters and an absolute path,
// and then its answer. Each ends in a null character.
static constexpr char AskType = 't';
static constexpr char AskContent = 'c';
static constexpr char AskListing = 'l';

static constexpr StringLiteral Missing = "-";

static StringRef describeType(const ErrorOr<vfs::Status> &Status) {
  if (!Status)
    return Missing;
  return Status->isDirectory() ? "d" : "f";
}

static std::string describeListing(vfs::FileSystem &Files,
                                   const Twine &Folder) {
  std::vector<std::string> Names;
  std::error_code Failure;
  for (vfs::directory_iterator Entry = Files.dir_begin(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    Names.emplace_back(sys::path::filename(Entry->path()));
  sort(Names);
  return digest(join(Names, "/"));
}

/// Reads the file at once, so that \p Description is of the very bytes that the
/// caller gets.
static ErrorOr<std::unique_ptr<vfs::File>>
openAndDescribe(vfs::FileSystem &Files, const Twine &Path,
                std::string &Description) {
  Description = Missing;
  auto File = Files.openFileForRead(Path);
  if (!File)
    return File;
  const ErrorOr<vfs::Status> Status = (*File)->status();
  if (!Status || Status->isDirectory())
    return File;
  auto Content = (*File)->getBuffer(Path);
  if (!Content)
    return Content.getError();
  ErrorOr<std::string> RealPath = (*File)->getName();
  Description =
      digest((*Content)->getBuffer()) + ' ' + (RealPath ? *RealPath : "");
  return std::make_unique<InMemoryFile>(*Status, std::move(RealPath),
                                        std::move(*Content));
}

void RecordingFileSystem::record(char Question, const Twine &Path,
                                 StringRef Answer) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  std::string Entry(1, Question);
  for (const StringRef Part : {Absolute.str(), Answer})
    Entry.append(Part).push_back('\0');
  Entries.insert(Entry);
}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  record(AskType, Path, describeType(Status));
  return Status;
}

bool RecordingFileSystem::exists(const Twine &Path) {
  return static_cast<bool>(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  std::string Description;
  auto File = openAndDescribe(getUnderlyingFS(), Path, Description);
  record(AskContent, Path, Description);
  return File;
}

vfs::directory_iterator
RecordingFileSystem::dir_begin(const Twine &Folder, std::error_code &Failure) {
  record(AskListing, Folder, describeListing(getUnderlyingFS(), Folder));
  return ProxyFileSystem::dir_begin(Folder, Failure);
}

/// Removes the first entry from \p Log, and returns its question and answer.
static std::pair<StringRef, StringRef> takeEntry(StringRef &Log) {
  const auto [Question, Rest] = Log.split('\0');
  const auto [Answer, Later] = Rest.split('\0');
  Log = Later;
  return {Question, Answer};
}

void RecordingFileSystem::adopt(StringRef Log) {
  while (!Log.empty()) {
    const StringRef Before = Log;
    takeEntry(Log);
    Entries.insert(Before.drop_back(Log.size()));
  }
}

std::string RecordingFileSystem::logAfter(StringRef Earlier) const {
  DenseSet<StringRef> Known;
  for (StringRef Rest = Earlier; !Rest.empty();) {
    const StringRef Before = Rest;
    takeEntry(Rest);
    Known.insert(Before.drop_back(Rest.size()));
  }
  std::string Log = Earlier.str();
  for (const StringRef Entry : Entries.keys())
    if (!Known.contains(Entry))
      Log += Entry;
  return Log;
}

static std::string ask(vfs::FileSystem &Files, StringRef Question) {
  if (Question.consume_front({&AskType, 1}))
    return describeType(Files.status(Question)).str();
  if (Question.consume_front({&AskListing, 1}))
    return describeListing(Files, Question);
  std::string Description;
  openAndDescribe(Files, Question.substr(1), Description);
  return Description;
}

bool DependencyChecker::isCurrent(StringRef Log) {
  while (!Log.empty()) {
    const auto [Question, Answer] = takeEntry(Log);
    const auto [Known, IsNew] = Answers.try_emplace(Question);
    if (IsNew)
      Known->second = ask(*Files, Question);
    if (Known->second != Answer)
      return false;
  }
  return true;
}

StringMap<std::string> filesRead(StringRef Log) {
  StringMap<std::string> Digests;
  while (!Log.empty()) {
    const auto [Question, Answer] = takeEntry(Log);
    if (Question.starts_with(AskContent) && Answer != Missing) {
      const auto [Digest, RealPath] = Answer.split(' ');
      Digests.try_emplace(RealPath, Digest);
    }
  }
  return Digests;
}

} // namespace clang::cuda_launch
