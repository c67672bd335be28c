//===- KnownLibraries.cpp - Libraries that -I may give --------------------===//

#include "Support/KnownLibraries.h"
#include "Support/Paths.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include <array>

using namespace llvm;

namespace clang::cuda_launch {

namespace {
struct Library {
  StringRef Prefix;
  /// One of these tells its folder from a project's of the same name.
  std::array<StringRef, 2> Headers;
};
} // namespace

static constexpr Library Libraries[] = {
    {"ATen/", {"ATen.h"}},
    {"c10/", {"core/Device.h"}},
    {"caffe2/", {"serialize/versions.h"}},
    {"torch/", {"extension.h", "torch.h"}},
    {"pybind11/", {"pybind11.h"}},
    {"thrust/", {"version.h"}},
    {"cub/", {"cub.cuh"}},
    {"cuda/std/", {"type_traits"}},
};

static bool isGivenBy(ArrayRef<std::string> IncludeDirs, const Library &Known,
                      StringRef File) {
  bool IsFound = false;
  for (StringRef Dir : IncludeDirs) {
    std::string Folder = resolvePath(Dir, Known.Prefix);
    if (!sys::fs::is_directory(Folder))
      continue;
    auto IsThere = [&](StringRef Header) {
      return !Header.empty() && sys::fs::exists(resolvePath(Folder, Header));
    };
    if (none_of(Known.Headers, IsThere) ||
        folderContains(canonicalPath(Dir), canonicalPath(File)))
      return false;
    IsFound = true;
  }
  return IsFound;
}

SmallVector<StringRef> libraryPrefixes(ArrayRef<std::string> IncludeDirs,
                                       StringRef File) {
  SmallVector<StringRef> Prefixes;
  for (const Library &Known : Libraries)
    if (isGivenBy(IncludeDirs, Known, File))
      Prefixes.push_back(Known.Prefix);
  return Prefixes;
}

bool isOfKnownLibrary(StringRef Header) {
  return any_of(Libraries, [&](const Library &Known) {
    return Header.starts_with(Known.Prefix);
  });
}

void markLibraryHeaders(Preprocessor &PP) {
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  const HeaderSearchOptions &Options = Search.getHeaderSearchOpts();
  const SourceManager &SM = PP.getSourceManager();
  OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID());
  if (!Main || !Options.SystemHeaderPrefixes.empty())
    return;
  auto Absolute = [&](StringRef Name) {
    return canonicalPath(PP.getFileManager().getVirtualFileSystem(), Name);
  };
  std::vector<std::string> Dirs;
  for (const HeaderSearchOptions::Entry &Dir : Options.UserEntries)
    if (Dir.Group == frontend::Angled)
      Dirs.push_back(Absolute(Dir.Path));
  std::vector<std::pair<std::string, bool>> Prefixes;
  for (StringRef Prefix : libraryPrefixes(Dirs, Absolute(Main->getName())))
    Prefixes.emplace_back(Prefix, /*IsSystemHeader=*/true);
  Search.SetSystemHeaderPrefixes(Prefixes);
}

} // namespace clang::cuda_launch
