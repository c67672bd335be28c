//===- ExportCommands.cpp - Writes a database for Clang's tools -----------===//

#include "Compilation/ExportCommands.h"
#include "Compilation/Database.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Whether \p Text is empty, or all its commands start as exported ones do.
static bool isEarlierExport(StringRef Text) {
  const auto IsExported = [](const json::Value &Entry) {
    std::vector<std::string> Words;
    json::Path::Root Root;
    json::ObjectMapper Members(Entry, Root);
    return Members && Members.map("arguments", Words) && Words.size() > 2 &&
           Words[1] == "-fsyntax-only" && any_of(Words, [](StringRef Word) {
             return Word.ends_with("/cuda_launch_compat.h");
           });
  };
  const std::optional<json::Value> Json =
      expectedToOptional(parseUserJson(Text));
  const json::Array *Entries = Json ? Json->getAsArray() : nullptr;
  return Text.empty() ||
         (Entries && !Entries->empty() && all_of(*Entries, IsExported));
}

Expected<std::string> exportCompileCommands(const Project &Loaded,
                                            StringRef Directory) {
  std::string Path = (Directory + "/" + DatabaseName).str();
  Expected<std::string> Old =
      sys::fs::is_regular_file(Path) ? readFile(Path) : std::string();
  if (!Old)
    return Old.takeError();
  // Only an earlier export is replaced, and only if it is not being read.
  if (!isEarlierExport(*Old) ||
      any_of(Loaded.Databases, [&](StringRef Original) {
        return sys::fs::equivalent(Original, Path);
      }))
    return fileError(Path, "is the project's own database; export to "
                           "another folder");

  json::Array Entries;
  for (const tooling::CompileCommand &Command : Loaded.Commands) {
    if (!all_of(Command.CommandLine,
                [](StringRef S) { return json::isUTF8(S); }) ||
        !json::isUTF8(Command.Directory))
      return fileError(Command.Filename,
                       "its command is not UTF-8, as JSON must be");
    // Every tool knows its own resource directory.
    json::Array Arguments(
        make_filter_range(Command.CommandLine, [](StringRef Argument) {
          return !Argument.starts_with("-resource-dir=");
        }));
    Entries.push_back(json::Object{{"directory", Command.Directory},
                                   {"file", Command.Filename},
                                   {"arguments", std::move(Arguments)}});
  }
  if (Error Failure = saveFileAndFolders(
          Path, formatv("{0:2}\n", json::Value(std::move(Entries))).str()))
    return Failure;
  return Path;
}

} // namespace clang::cuda_launch
