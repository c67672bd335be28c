//===- IncludeGuesser.cpp - Include folders for a file without a command --===//

#include "Compilation/IncludeGuesser.h"
#include "Compilation/Invocation.h"
#include "Compilation/SourceTree.h"
#include "Support/Directives.h"
#include "Support/Files.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

/// A project's own copy of such a header, like a `unistd.h` for Windows, must
/// not be put on the search path.
bool IncludeGuesser::isSystemHeader(StringRef Name) const {
  static const std::vector<std::string> Dirs = [] {
    std::vector<std::string> Found = entriesOf("/usr/include");
    erase_if(Found, [](StringRef Dir) { return !Dir.contains("-linux-"); });
    append_range(Found, std::array{"/usr/include", "/usr/local/include"});
    return Found;
  }();
  // The C++ library's headers are elsewhere, but have no extension.
  return Name.find_first_of("./") == StringRef::npos ||
         findInFolders(Name, Dirs, *Files);
}

ArrayRef<IncludeGuesser::Include> IncludeGuesser::includesOf(StringRef File) {
  auto [Known, IsNew] = Includes.try_emplace(File);
  if (!IsNew)
    return Known->second;
  const std::unique_ptr<MemoryBuffer> Buffer = readSource(File, *Files);
  if (!Buffer)
    return {};
  for (const Directive &Line : listDirectives(Buffer->getBuffer()))
    if (std::optional<HeaderName> Header = Line.includedHeader())
      Known->second.push_back({Header->Name.str(), Header->IsAngled});
  return Known->second;
}

const IncludeGuesser::Index &IncludeGuesser::indexOf(StringRef Root) {
  auto [Known, IsNew] = Indexes.try_emplace(Root);
  if (!IsNew)
    return Known->second;
  std::vector<std::string> Paths = listFiles(Root);
  append_range(Paths, Unlisted);
  for (size_t Next = 0; Next < Paths.size(); ++Next) {
    // git lists a submodule as one path.
    if (sys::fs::exists(Paths[Next] + "/.git") &&
        !sys::fs::is_symlink_file(Paths[Next]))
      append_range(Paths, listFiles(Paths[Next]));
    Known->second[sys::path::filename(Paths[Next])].push_back(Paths[Next]);
  }
  return Known->second;
}

/// The folders above \p File, nearest first: up to \p Root, or else a few.
static SmallVector<StringRef> parentsToSearch(StringRef File, StringRef Root) {
  constexpr unsigned LevelsWithoutRoot = 3;
  SmallVector<StringRef> Parents;
  for (StringRef Parent = sys::path::parent_path(File); !Parent.empty();
       Parent = sys::path::parent_path(Parent)) {
    if (Root.empty() ? Parents.size() == LevelsWithoutRoot
                     : !folderContains(Root, Parent))
      break;
    Parents.push_back(Parent);
  }
  return Parents;
}

std::optional<std::string>
IncludeGuesser::findDirOf(StringRef Name, StringRef File, StringRef Root) {
  // The usual places first, which need no listing and may be ignored by git.
  for (StringRef Parent : parentsToSearch(File, Root))
    for (StringRef Usual : {".", "include", "inc", "src", "common"})
      if (std::string Dir = resolvePath(Parent, Usual);
          findInFolders(Name, Dir, *Files))
        return Dir;
  if (Root.empty())
    return std::nullopt;

  std::optional<std::string> Best;
  for (const std::string &Path :
       indexOf(Root).lookup(sys::path::filename(Name))) {
    StringRef Dir = Path;
    if (Dir.consume_back(Name) && Dir.consume_back("/") &&
        Files->exists(Path) &&
        (!Best || commonDepth(Dir, File) > commonDepth(*Best, File)))
      Best = Dir.str();
  }
  return Best;
}

std::vector<std::string>
IncludeGuesser::guess(StringRef File, StringRef Root,
                      ArrayRef<std::string> KnownDirs,
                      ArrayRef<std::string> SystemDirs) {
  std::vector<std::string> Flags;
  IncludePath Folders{/*Quoted=*/{}, /*Angled=*/KnownDirs};
  const auto FindOrAddFolder =
      [&](HeaderName Header, StringRef Includer) -> std::optional<std::string> {
    if (auto Found = findHeader(Header, Includer, Folders, *Files))
      return Found->Path;
    if (findInFolders(Header.Name, SystemDirs, *Files) ||
        isSystemHeader(Header.Name))
      return std::nullopt;
    const std::optional<std::string> Dir = findDirOf(Header.Name, File, Root);
    if (!Dir)
      return std::nullopt;
    // -iquote cannot hide a system header behind one of the project's.
    Flags.push_back((Header.IsAngled ? "-I" : "-iquote") + *Dir);
    (Header.IsAngled ? Folders.Angled : Folders.Quoted).push_back(*Dir);
    return resolvePath(*Dir, Header.Name);
  };

  StringSet<> Seen;
  for (std::vector<std::string> Pending = {File.str()}; !Pending.empty();) {
    const std::string Includer = std::move(Pending.back());
    Pending.pop_back();
    for (const auto &[Name, IsAngled] : includesOf(Includer))
      if (const auto Path = FindOrAddFolder({Name, IsAngled}, Includer))
        if (std::string Real = canonicalPath(*Path); Seen.insert(Real).second)
          Pending.push_back(std::move(Real));
  }
  return Flags;
}

void addMissingIncludeFolders(ArrayRef<tooling::CompileCommand *> Commands,
                              StringRef Root,
                              IntrusiveRefCntPtr<vfs::FileSystem> Files,
                              ArrayRef<std::string> Unlisted) {
  IncludeGuesser Guesser(std::move(Files), Unlisted);
  for (tooling::CompileCommand *Command : Commands) {
    std::vector<std::string> &Words = Command->CommandLine;
    const std::vector<std::string> Flags = Guesser.guess(
        Command->Filename, Root, includeDirs(Words, {"-I", "-iquote"}),
        includeDirs(Words, {"-isystem"}));
    Words.insert(Words.end() - 1, Flags.begin(), Flags.end());
  }
}

} // namespace clang::cuda_launch
