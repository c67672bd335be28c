//===- HeaderFlags.cpp - The flags that decide how a header parses --------===//

#include "Driver/Run/HeaderFlags.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Whether \p Word may mean another file when it is used outside \p Directory.
static bool namesRelativePath(StringRef Word, StringRef Directory) {
  Word.consume_front("-idirafter");
  const StringRef Value = Word.substr(Word.find('=') + 1);
  return !Value.empty() && sys::path::is_relative(Value) &&
         sys::fs::exists(canonicalPath(resolvePath(Directory, Value)));
}

HeaderFlags::HeaderFlags(const tooling::CompileCommand &Command) {
  std::vector<std::string> SystemFolders;
  const std::pair<StringRef, std::vector<std::string> &> SearchPaths[] = {
      {"-iquote", Folders.Quoted},
      {"-I", Folders.Angled},
      {"-isystem", SystemFolders}};

  const ArrayRef<std::string> Words = ArrayRef(Command.CommandLine).drop_back();
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    const auto *Search = find_if(SearchPaths, [&](const auto &Option) {
      return Word.consume_front(Option.first);
    });
    if (Search != std::end(SearchPaths)) {
      if (Word.empty() && I + 1 < Words.size())
        Word = Words[++I];
      if (std::string Folder =
              canonicalPath(resolvePath(Command.Directory, Word));
          !is_contained(Search->second, Folder))
        Search->second.push_back(std::move(Folder));
      continue;
    }
    Key.append(Word).push_back('\0');
    if (namesRelativePath(Word, Command.Directory))
      Key += Command.Directory;
    if (Word.consume_front("--system-header-prefix="))
      LibraryPrefixes.emplace_back(Word);
  }

  // Clang ignores -I for a folder that -isystem names too.
  erase_if(Folders.Angled, [&](const std::string &Folder) {
    return is_contained(SystemFolders, Folder);
  });
  for (const auto &[Option, Searched] : SearchPaths)
    for (const std::string &Folder : Searched)
      Key.append(Option).append(Folder).push_back('\0');
}

bool HeaderFlags::isOfLibrary(StringRef Header) const {
  return any_of(LibraryPrefixes,
                [&](StringRef Start) { return Header.starts_with(Start); });
}

} // namespace clang::cuda_launch
