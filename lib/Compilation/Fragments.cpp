//===- Fragments.cpp - The files that other files include -----------------===//

#include "Compilation/Fragments.h"
#include "Compilation/FileKinds.h"
#include "Compilation/SourceScanner.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "Support/Tokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <vector>

using namespace llvm;

namespace clang::cuda_launch {

/// Whether \p Line means \p File, given the right include folder.
static bool mayInclude(const ScannedSource::Include &Line, StringRef Includer,
                       StringRef File) {
  StringRef Name = Line.Name;
  if (const std::string Beside =
          resolvePath(sys::path::parent_path(Includer), Name);
      !Line.IsAngled && sys::fs::exists(Beside))
    return sys::fs::equivalent(Beside, File);
  if (const size_t Dots = Name.rfind("./"); Dots != StringRef::npos)
    Name = Name.substr(Dots + 2);
  return File.consume_back(Name) && (File.empty() || File.ends_with("/"));
}

Includers findIncluded(ArrayRef<std::string> Sources,
                       ArrayRef<std::string> Files) {
  StringMap<std::vector<StringRef>> ByName;
  for (const StringRef File : Files)
    ByName[sys::path::filename(File)].push_back(File);
  SourceScanner Scanner;
  Includers Included;
  for (const std::string &Source : Sources) {
    for (SmallVector<StringRef> Pending = {Source}; !Pending.empty();) {
      const StringRef Includer = Pending.pop_back_val();
      for (const ScannedSource::Include &Line : Scanner.scan(Includer).Includes)
        for (const StringRef File : ByName[sys::path::filename(Line.Name)])
          if (File != Includer && mayInclude(Line, Includer, File) &&
              sys::fs::is_regular_file(File) &&
              Included.emplace(File, Source).second)
            Pending.push_back(File);
    }
  }
  return Included;
}

static bool isSource(StringRef File) {
  return isCudaSource(File) || isHostSource(File);
}

static bool namesCudaSource(StringRef File) {
  if (!isSource(File) && !isHeader(File))
    return false;
  const auto Text = readSource(File, *vfs::getRealFileSystem());
  return Text && (Text->getBuffer().contains(".cu\"") ||
                  Text->getBuffer().contains(".cu>"));
}

/// A test often includes a program, with a macro that takes its `main` away.
static bool hasMain(StringRef File) {
  bool Found = false;
  StringRef Previous;
  if (const auto Text = readSource(File, *vfs::getRealFileSystem()))
    forEachRawToken(Text->getBuffer(), [&](const Token &, StringRef Word) {
      Found |= std::exchange(Previous, Word) == "int" && Word == "main";
    });
  return Found;
}

Includers findFragments(ArrayRef<std::string> Files) {
  // Most projects are ruled out without being lexed.
  if (none_of(Files, namesCudaSource))
    return {};
  std::vector<std::string> Sources;
  copy_if(Files, std::back_inserter(Sources), isSource);
  const Includers Included = findIncluded(Sources, Files);
  erase_if(Sources, [&](const std::string &File) {
    return Included.count(File) && !hasMain(File);
  });
  // A CUDA source is the likelier to parse as CUDA.
  sort(Sources, [](StringRef A, StringRef B) {
    return std::pair(!isCudaSource(A), A) < std::pair(!isCudaSource(B), B);
  });

  Includers Fragments;
  for (const auto &[File, Source] : findIncluded(Sources, Files))
    if (isCudaSource(File) && !is_contained(Sources, File))
      Fragments.emplace(File, Source);
  return Fragments;
}

} // namespace clang::cuda_launch
