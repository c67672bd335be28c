//===- Resources.cpp - The headers that a parse needs from us -------------===//

#include "Compilation/Resources.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace llvm;

namespace clang::cuda_launch {
namespace {
struct BuiltInHeader {
  StringLiteral Name;
  StringLiteral Text;
};
} // namespace

static constexpr BuiltInHeader BuiltInHeaders[] = {
#include "BuiltInHeaders.inc"
};

Expected<std::string> findResourceDir() {
  // The headers belong to the Clang library that is loaded, wherever that is.
  SmallVector<std::string> LibraryDirs;
  Dl_info Library;
  if (dladdr(reinterpret_cast<void *>(&getClangFullVersion), &Library))
    if (auto Path = expectedToOptional(existingPath(Library.dli_fname)))
      LibraryDirs.push_back(sys::path::parent_path(*Path).str());
  LibraryDirs.push_back(CUDA_LAUNCH_LLVM_LIBRARY_DIR);

  for (StringRef LibraryDir : LibraryDirs)
    for (StringRef Relative : {"clang", "../lib/clang"}) {
      std::string Dir =
          resolvePath(LibraryDir, Relative + "/" CLANG_VERSION_MAJOR_STRING);
      if (sys::fs::exists(
              resolvePath(Dir, "include/__clang_cuda_runtime_wrapper.h")))
        return existingPath(Dir);
    }
  return createStringError(
      "cannot find the headers of Clang " CLANG_VERSION_MAJOR_STRING
      "; install them (libclang-common-" CLANG_VERSION_MAJOR_STRING
      "-dev on Debian)");
}

static bool holdsBuiltInHeaders(StringRef Dir) {
  return all_of(BuiltInHeaders, [&](const BuiltInHeader &Header) {
    auto File = MemoryBuffer::getFile(resolvePath(Dir, Header.Name));
    return File && (*File)->getBuffer() == Header.Text;
  });
}

static Expected<std::string> copyBuiltInHeaders() {
  std::optional<std::string> Cache = userCacheFolder();
  if (!Cache)
    return createStringError("cannot find a folder for the compatibility "
                             "headers; set XDG_CACHE_HOME");
  std::string AllText;
  for (const BuiltInHeader &Header : BuiltInHeaders)
    AllText += Header.Text;
  std::string Dir = resolvePath(*Cache, "include-" + digest(AllText));
  if (!holdsBuiltInHeaders(Dir))
    for (const BuiltInHeader &Header : BuiltInHeaders)
      if (Error Failure =
              saveFileAndFolders(resolvePath(Dir, Header.Name), Header.Text))
        return Failure;
  return Dir;
}

Expected<std::string> findCompatibilityDir() {
  std::string Installed =
      resolvePath(ownPrefix(), "share/cuda-launch-tidy/include");
  if (holdsBuiltInHeaders(Installed))
    return existingPath(Installed);
  return copyBuiltInHeaders();
}

} // namespace clang::cuda_launch
