//===- IncludeGuesser.cpp - Include folders for a file without a command --===//

#include "Compilation/IncludeGuesser.h"
#include "Compilation/Invocation.h"
#include "Compilation/PyTorch.h"
#include "Compilation/SourceTree.h"
#include "Compilation/StandardLibrary.h"
#include "Support/Files.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <array>
#include <deque>

using namespace llvm;

namespace clang::cuda_launch {

/// Each may cost a parse.
static constexpr size_t MaxOtherGuesses = 8;

SmallVector<StringRef> foldersAbove(StringRef File, StringRef Root) {
  const bool IsCheckout = !Root.empty() && sys::fs::exists(Root + "/.git");
  const size_t MinLevels = IsCheckout ? 0 : 3;
  SmallVector<StringRef> Parents;
  for (StringRef Parent = sys::path::parent_path(File); !Parent.empty();
       Parent = sys::path::parent_path(Parent)) {
    if (Parents.size() >= MinLevels &&
        (Root.empty() || !folderContains(Root, Parent)))
      break;
    Parents.push_back(Parent);
  }
  return Parents;
}

const IncludeGuesser::Index &IncludeGuesser::indexOf(StringRef Root) {
  auto [Known, IsNew] = Indexes.try_emplace(Root);
  if (!IsNew || Root.empty())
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

/// The project's folders that have the header \p Name, likeliest first.
std::vector<std::string>
IncludeGuesser::foldersWith(StringRef Name, StringRef Includer,
                            const IncludeQuery &Query) {
  const StringRef File = Query.Command.Filename;
  std::vector<std::string> Dirs;
  const auto Consider = [&](StringRef Dir) {
    if (!is_contained(Dirs, Dir) &&
        findInFolders(Name, Dir.str(), Scanner.files()))
      Dirs.push_back(Dir.str());
  };
  // The usual places first, which may be ignored by git.
  for (StringRef Parent : foldersAbove(File, Query.Root))
    for (StringRef Usual : {".", "include", "inc", "src", "common"})
      Consider(resolvePath(Parent, Usual));
  const size_t UsualCount = Dirs.size();
  for (const std::string &Path :
       indexOf(Query.Root).lookup(sys::path::filename(Name)))
    if (StringRef Dir = Path; Dir.consume_back(Name) && Dir.consume_back("/"))
      Consider(Dir);

  // Of two that are as near, the one with more of the includer's names.
  const auto SharedNames = [&](StringRef Dir) {
    const StringSet<> &Used = Scanner.namesIn(Includer);
    return count_if(Scanner.namesIn(resolvePath(Dir, Name)).keys(),
                    [&](StringRef Word) { return Used.contains(Word); });
  };
  sort(drop_begin(Dirs, UsualCount), [&](StringRef A, StringRef B) {
    const size_t DepthA = commonDepth(A, File), DepthB = commonDepth(B, File);
    if (DepthA != DepthB)
      return DepthA > DepthB;
    return std::pair(-SharedNames(A), A) < std::pair(-SharedNames(B), B);
  });
  return Dirs;
}

IncludeGuess IncludeGuesser::guess(const IncludeQuery &Query,
                                   ArrayRef<size_t> Choices) {
  const ArrayRef<std::string> Words = Query.Command.CommandLine;
  const std::vector<std::string> SystemDirs = includeDirs(Words, {"-isystem"});
  IncludePath Folders{/*Quoted=*/{}, includeDirs(Words, {"-I", "-iquote"})};
  vfs::FileSystem &Files = Scanner.files();
  IncludeGuess Result;
  StringSet<> Sought;

  const auto FindOrAddFolder =
      [&](HeaderName Header, StringRef Includer) -> std::optional<std::string> {
    if (auto Found = findHeader(Header, Includer, Folders, Files))
      return Found->Path;
    const StringRef Name = Header.Name;
    if (!Sought.insert(((Header.IsAngled ? "<" : "") + Name).str()).second ||
        (Query.IsInstalled && Query.IsInstalled(Name)))
      return std::nullopt;
    // A project's copy of such a header may be a `unistd.h` for Windows. But
    // in quotes, "error.h" may as well be the project's as the C library's.
    const bool IsSystem =
        findInFolders(Name, SystemDirs, Files) || isSystemHeader(Name, Files);
    if (IsSystem && Header.IsAngled)
      return std::nullopt;
    std::vector<std::string> Dirs = foldersWith(Name, Includer, Query);
    if (Dirs.empty()) {
      if (!IsSystem)
        Result.Missing.push_back(Name.str());
      return std::nullopt;
    }
    if (IsSystem)
      Dirs.emplace(Dirs.begin());

    const size_t Number = Result.Headers.size();
    const std::string &Dir =
        Dirs[Number < Choices.size() ? Choices[Number] % Dirs.size() : 0];
    Result.Headers.push_back({Name.str(), Dir, Dirs.size()});
    if (Dir.empty())
      return std::nullopt;
    // -iquote cannot hide a system header behind one of the project's.
    Result.Flags.push_back((Header.IsAngled ? "-I" : "-iquote") + Dir);
    (Header.IsAngled ? Folders.Angled : Folders.Quoted).push_back(Dir);
    return resolvePath(Dir, Name);
  };

  StringSet<> Seen;
  for (std::vector<std::string> Pending = {Query.Command.Filename};
       !Pending.empty();) {
    const std::string Includer = std::move(Pending.back());
    Pending.pop_back();
    Result.Files.push_back(Includer);
    for (const auto &[Name, IsAngled] : Scanner.scan(Includer).Includes) {
      const auto Path = FindOrAddFolder({Name, IsAngled}, Includer);
      const bool IsPyTorch = pytorch::ownsHeader(Name);
      Result.UsesPyTorch |= IsPyTorch;
      // PyTorch has thousands of headers, and they need none of the project's.
      if (Path && !(IsPyTorch && IsAngled))
        if (std::string Real = canonicalPath(*Path); Seen.insert(Real).second)
          Pending.push_back(std::move(Real));
    }
  }
  return Result;
}

std::vector<IncludeGuess>
IncludeGuesser::guessAgain(const IncludeQuery &Query,
                           const IncludeGuess &First) {
  // A choice decides which headers are met after it. So each guess is varied
  // only in the headers beyond its last choice.
  std::deque<std::vector<size_t>> Pending;
  const auto Vary = [&](const IncludeGuess &Made, std::vector<size_t> Choices) {
    for (const GuessedHeader &Next : drop_begin(
             Made.Headers, std::min(Choices.size(), Made.Headers.size()))) {
      for (size_t Other = 1; Other < Next.Candidates; ++Other)
        Pending.emplace_back(Choices).push_back(Other);
      Choices.push_back(0);
    }
  };
  Vary(First, {});
  std::vector<IncludeGuess> Others;
  for (; !Pending.empty() && Others.size() < MaxOtherGuesses;
       Pending.pop_front())
    Vary(Others.emplace_back(guess(Query, Pending.front())), Pending.front());
  return Others;
}

void addMissingIncludeFolders(ArrayRef<tooling::CompileCommand *> Commands,
                              StringRef Root,
                              IntrusiveRefCntPtr<vfs::FileSystem> Files,
                              ArrayRef<std::string> Unlisted) {
  IncludeGuesser Guesser(std::move(Files), Unlisted);
  for (tooling::CompileCommand *Command : Commands) {
    const std::vector<std::string> Flags =
        Guesser.guess({*Command, Root}).Flags;
    std::vector<std::string> &Words = Command->CommandLine;
    Words.insert(Words.end() - 1, Flags.begin(), Flags.end());
  }
}

} // namespace clang::cuda_launch
