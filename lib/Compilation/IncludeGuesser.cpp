//===- IncludeGuesser.cpp - Include folders for a file without a command --===//

#include "Compilation/IncludeGuesser.h"
#include "Compilation/Paths.h"
#include "Compilation/Project.h"
#include "Compilation/SourceTree.h"
#include "Support/Encoding.h"
#include "Support/Tokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

std::optional<std::string> IncludeGuesser::findIn(ArrayRef<std::string> Dirs,
                                                  StringRef Name) const {
  for (StringRef Dir : Dirs) {
    std::string Path = resolve(Dir, Name);
    if (ErrorOr<vfs::Status> Status = Files->status(Path);
        Status && Status->isRegularFile())
      return Path;
  }
  return std::nullopt;
}

/// A project's stand-in for such a header is meant for other platforms.
bool IncludeGuesser::isSystemHeader(StringRef Name) const {
  static const std::vector<std::string> Dirs = [] {
    std::vector<std::string> Found = entriesOf("/usr/include");
    erase_if(Found, [](StringRef Dir) { return !Dir.contains("-linux-"); });
    append_range(Found, std::array{"/usr/include", "/usr/local/include"});
    return Found;
  }();
  // The C++ library's headers are elsewhere, but have no extension.
  return Name.find_first_of("./") == StringRef::npos || findIn(Dirs, Name);
}

ArrayRef<IncludeGuesser::Include> IncludeGuesser::includesOf(StringRef File) {
  auto [Known, IsNew] = Includes.try_emplace(File);
  if (!IsNew)
    return Known->second;
  auto Buffer = Files->getBufferForFile(File);
  if (!Buffer)
    return {};
  for (const Directive &Line :
       listDirectives(dropByteOrderMark((*Buffer)->getBuffer())))
    if (std::optional<StringRef> Name = includedName(Line))
      Known->second.push_back({Name->str(), Line.second.starts_with("<")});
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

std::optional<std::string>
IncludeGuesser::findDirOf(StringRef Name, StringRef File, StringRef Root) {
  // The usual places first, which need no listing and may be ignored by git.
  constexpr unsigned LevelsWithoutRoot = 3;
  StringRef Parent = sys::path::parent_path(File);
  for (unsigned Level = 0;
       Root.empty() ? Level < LevelsWithoutRoot && !Parent.empty()
                    : isWithin(Parent, Root) && !Parent.empty();
       ++Level, Parent = sys::path::parent_path(Parent))
    for (StringRef Usual : {".", "include", "inc", "src", "common"})
      if (std::string Dir = resolve(Parent, Usual); findIn(Dir, Name))
        return Dir;
  if (Root.empty())
    return std::nullopt;

  std::optional<std::string> Best;
  for (const std::string &Path :
       indexOf(Root).lookup(sys::path::filename(Name))) {
    StringRef Dir = Path;
    if (Dir.consume_back(Name) && Dir.consume_back("/") &&
        Files->exists(Path) &&
        (!Best || sharedDepth(Dir, File) > sharedDepth(*Best, File)))
      Best = Dir.str();
  }
  return Best;
}

std::vector<std::string> IncludeGuesser::guess(StringRef File, StringRef Root,
                                               ArrayRef<std::string> KnownDirs,
                                               const Toolkit &Cuda) {
  std::vector<std::string> Flags, AngledDirs = KnownDirs, QuotedDirs;
  std::vector<std::string> Pending = {File.str()};
  StringSet<> Seen;
  while (!Pending.empty()) {
    std::string Includer = std::move(Pending.back());
    Pending.pop_back();
    for (const auto &[Name, IsAngled] : includesOf(Includer)) {
      std::optional<std::string> Header;
      if (!IsAngled)
        Header = findIn(sys::path::parent_path(Includer).str(), Name);
      if (!Header && !IsAngled)
        Header = findIn(QuotedDirs, Name);
      if (!Header)
        Header = findIn(AngledDirs, Name);
      if (!Header && !findIn(Cuda.IncludeDirs, Name) && !isSystemHeader(Name)) {
        if (std::optional<std::string> Dir = findDirOf(Name, File, Root)) {
          // -iquote cannot hide a system header behind one of the project's.
          Flags.push_back((IsAngled ? "-I" : "-iquote") + *Dir);
          (IsAngled ? AngledDirs : QuotedDirs).push_back(*Dir);
          Header = resolve(*Dir, Name);
        }
      }
      if (Header)
        Header = canonicalPath(*Header);
      if (Header && Seen.insert(*Header).second)
        Pending.push_back(*Header);
    }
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
    std::vector<std::string> KnownDirs;
    Toolkit System;
    for (StringRef Word : Words) {
      if (Word.consume_front("-I") || Word.consume_front("-iquote"))
        KnownDirs.push_back(Word.str());
      else if (Word.consume_front("-isystem"))
        System.IncludeDirs.push_back(Word.str());
    }
    const std::vector<std::string> Flags =
        Guesser.guess(Command->Filename, Root, KnownDirs, System);
    Words.insert(Words.end() - 1, Flags.begin(), Flags.end());
  }
}

} // namespace clang::cuda_launch
