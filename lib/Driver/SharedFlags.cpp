//===- SharedFlags.cpp - What files must agree in to share a layer --------===//

#include "Driver/SharedFlags.h"
#include "Support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

SharedFlags::SharedFlags(const tooling::CompileCommand &Command) {
  const auto Resolve = [&](StringRef Path) {
    return canonicalPath(sys::path::is_absolute(Path)
                             ? Path.str()
                             : Command.Directory + '/' + Path.str());
  };
  std::vector<std::string> SystemFolders;
  const std::pair<StringRef, std::vector<std::string> &> SearchPaths[] = {
      {"-iquote", QuotedFolders},
      {"-I", AngledFolders},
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
      if (std::string Folder = Resolve(Word);
          !is_contained(Search->second, Folder))
        Search->second.push_back(std::move(Folder));
      continue;
    }
    Key.append(Word).push_back('\0');
    // Any other word that names a file may be a relative path.
    Word.consume_front("-idirafter");
    const StringRef Value = Word.substr(Word.find('=') + 1);
    if (!Value.empty() && sys::path::is_relative(Value) &&
        sys::fs::exists(Resolve(Value)))
      Key += Command.Directory;
  }

  // Clang ignores -I for a folder that -isystem names too.
  erase_if(AngledFolders, [&](const std::string &Folder) {
    return is_contained(SystemFolders, Folder);
  });
  for (const auto &[Option, Folders] : SearchPaths)
    for (const std::string &Folder : Folders)
      Key.append(Option).append(Folder).push_back('\0');
}

} // namespace clang::cuda_launch
