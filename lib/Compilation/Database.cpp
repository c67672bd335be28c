//===- Database.cpp - Finds and reads compile databases -------------------===//

#include "Compilation/Database.h"
#include "Compilation/CommandParser.h"
#include "Compilation/ShellWords.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

bool DatabaseEntry::isBelow(StringRef Path) const {
  return folderContains(Path, File) ||
         (File != SpelledFile &&
          folderContains(Path, withoutDots(SpelledFile)));
}

static Expected<json::Value> parseJson(StringRef Bytes) {
  if (hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}))
    return createStringError("is in UTF-16; save it as UTF-8");
  Expected<json::Value> Parsed = json::isUTF8(Bytes)
                                     ? parseUserJson(Bytes)
                                     : parseUserJson(json::fixUTF8(Bytes));
  if (!Parsed)
    return createStringError("is " + toString(Parsed.takeError()));
  return Parsed;
}

static Expected<DatabaseEntry> parseEntry(const json::Value &Value,
                                          StringRef DatabaseDir) {
  const json::Object *Fields = Value.getAsObject();
  if (!Fields)
    return createStringError("is not an object");
  std::optional<StringRef> File = Fields->getString("file");
  if (!File)
    return createStringError("has no \"file\"");

  DatabaseEntry Entry;
  Entry.Directory =
      resolvePath(DatabaseDir, Fields->getString("directory").value_or("."));
  Entry.SpelledFile = resolvePath(Entry.Directory, *File);
  if (const json::Value *Arguments = Fields->get("arguments")) {
    json::Path::Root Root;
    if (!fromJSON(*Arguments, Entry.CommandLine, Root))
      return createStringError("has \"arguments\" that are not all strings");
  } else {
    Entry.CommandLine = splitWords(Fields->getString("command").value_or(""));
  }
  if (Entry.CommandLine.empty())
    return createStringError("has no \"command\" and no \"arguments\"");
  return Entry;
}

static bool compilesCuda(const DatabaseEntry &Entry) {
  Expected<Invocation> Parsed = parseCommand(Entry.CommandLine, Entry.Directory,
                                             *vfs::getRealFileSystem());
  if (Parsed)
    return Parsed->treatsAsCuda(Entry.SpelledFile);
  // The error matters only once the file is asked for.
  consumeError(Parsed.takeError());
  return StringRef(Entry.SpelledFile).ends_with(".cu");
}

Expected<Database> Database::read(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false,
                                      /*IsVolatile=*/true);
  if (!Buffer)
    return fileError(Path, Buffer.getError().message());
  Expected<json::Value> Json = parseJson((*Buffer)->getBuffer());
  if (!Json)
    return fileError(Path, toString(Json.takeError()));
  const json::Array *Values = Json->getAsArray();
  if (!Values)
    return fileError(Path, "is not an array of compile commands");

  Database Result;
  Result.Path = Path.str();
  for (auto [Index, Value] : enumerate(*Values)) {
    Expected<DatabaseEntry> Entry =
        parseEntry(Value, sys::path::parent_path(Path));
    if (!Entry)
      return fileError(Path, "entry " + Twine(Index + 1) + " " +
                                 toString(Entry.takeError()));
    Entry->File = canonicalPath(Entry->SpelledFile);
    Entry->Exists = sys::fs::exists(Entry->File);
    (compilesCuda(*Entry) ? Result.Entries : Result.HostEntries)
        .push_back(std::move(*Entry));
  }
  for (auto *List : {&Result.Entries, &Result.HostEntries})
    sort(*List, [](const auto &A, const auto &B) {
      return std::tie(A.File, A.CommandLine, A.Directory) <
             std::tie(B.File, B.CommandLine, B.Directory);
    });
  return Result;
}

static ArrayRef<DatabaseEntry> findEntries(ArrayRef<DatabaseEntry> Sorted,
                                           StringRef File) {
  const DatabaseEntry *First = partition_point(
      Sorted, [&](const DatabaseEntry &Entry) { return Entry.File < File; });
  return ArrayRef(First, Sorted.end())
      .take_while(
          [&](const DatabaseEntry &Entry) { return Entry.File == File; });
}

ArrayRef<DatabaseEntry> Database::entriesFor(StringRef File) const {
  return findEntries(Entries, File);
}

ArrayRef<DatabaseEntry> Database::hostEntriesFor(StringRef File) const {
  return findEntries(HostEntries, File);
}

const DatabaseEntry *Database::nearest(StringRef File) const {
  auto Closeness = [&](const DatabaseEntry &Entry) {
    return std::pair(commonDepth(Entry.File, File),
                     sys::path::stem(Entry.File) == sys::path::stem(File));
  };
  auto Best = max_element(Entries, [&](const auto &A, const auto &B) {
    return Closeness(A) < Closeness(B);
  });
  return Best == Entries.end() ? nullptr : &*Best;
}

std::vector<FoundDatabase> findDatabases(StringRef Directory) {
  std::vector<FoundDatabase> Found;
  auto Consider = [&](StringRef Dir) {
    std::string Path = resolvePath(Dir, DatabaseName);
    if (!sys::fs::exists(Path))
      return false;
    Found.push_back({Directory.str(), Path});
    return true;
  };
  for (; !Directory.empty(); Directory = sys::path::parent_path(Directory)) {
    Consider(Directory);
    for (StringRef Prefix : {"build", "cmake-build"})
      for (StringRef Build : entriesOf(Directory, Prefix))
        // CMake's presets tend to build in build/<preset>.
        if (!Consider(Build))
          for_each(entriesOf(Build), Consider);
    if (sys::fs::is_directory(resolvePath(Directory, ".git")))
      break;
  }
  return Found;
}

} // namespace clang::cuda_launch
