//===- FlagsFile.cpp - Finds and reads compile_flags.txt ------------------===//

#include "Compilation/FlagsFile.h"
#include "Compilation/CommandParser.h"
#include "Compilation/FlagReader.h"
#include "Compilation/ShellWords.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

std::optional<std::string> findFlagsFile(StringRef Source) {
  for (StringRef Folder = sys::path::parent_path(Source); !Folder.empty();
       Folder = sys::path::parent_path(Folder)) {
    if (std::string Path = resolvePath(Folder, FlagsFileName);
        sys::fs::is_regular_file(Path))
      return Path;
    if (sys::fs::is_directory(resolvePath(Folder, ".git")))
      break;
  }
  return std::nullopt;
}

/// To Clang's tools a line is one word, with any spaces in it. But people also
/// write `-I include` and `-DA -DB`, which as one word would mean nothing.
static std::vector<std::string> wordsOf(StringRef Text) {
  static const Regex SeveralWords(
      "^(-[DIU]|--?[a-z][-a-zA-Z]*)[ \t]|[ \t]--?[a-zA-Z]");
  std::vector<std::string> Words;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.trim();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    if (SeveralWords.match(Line))
      append_range(Words, splitWords(Line));
    else
      Words.push_back(Line.str());
  }
  return Words;
}

Error addFlagsFile(StringRef Path, Invocation &Result) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  if (StringRef(*Text).contains('\0'))
    return fileError(Path, "is not plain text; save it as UTF-8");
  const std::vector<std::string> Words = wordsOf(dropByteOrderMark(*Text));
  const StringRef Folder = sys::path::parent_path(Path);
  vfs::FileSystem &Files = *vfs::getRealFileSystem();

  Invocation Alone;
  if (Error Failure =
          FlagReader(Folder, Files, Alone).read(Words, Dialect::Mixed))
    return fileError(Path, toString(std::move(Failure)));
  if (!Alone.Inputs.empty())
    return fileError(Path,
                     "'" + Alone.Inputs.front() + "' is not a compiler flag");
  Result.OptionsFiles.push_back(Path.str());
  append_range(Result.OptionsFiles, Alone.OptionsFiles);
  return addUserFlags(Words, Folder, Files, Result);
}

} // namespace clang::cuda_launch
