//===- StandardLibrary.cpp - Finds the headers of C and C++ ---------------===//

#include "Compilation/StandardLibrary.h"
#include "Support/Environment.h"
#include "Support/Files.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace clang::cuda_launch {

static constexpr StringLiteral SystemPrefix = "/usr";

std::vector<std::string>
StandardLibrary::flags(ArrayRef<std::string> OtherFlags) const {
  for (StringRef Flag : OtherFlags)
    for (StringRef Option : {"--gcc-", "--sysroot", "--target", "-target"})
      if (Flag.starts_with(Option))
        return {};
  std::vector<std::string> Flags;
  if (!GccDir.empty() && !IsClangsChoice)
    Flags.push_back("--gcc-install-dir=" + GccDir);
  if (!Sysroot.empty())
    Flags.push_back("--sysroot=" + Sysroot);
  return Flags;
}

/// Whether the GCC for \p Name compiles for this machine.
static bool isHostTriple(StringRef Name) {
  const Triple Target(Triple::normalize(Name));
  return Target.getArch() == Triple(sys::getProcessTriple()).getArch() &&
         Target.isOSLinux() && !Target.isMusl() && !Target.isX32();
}

static StringRef tripleOf(StringRef GccDir) {
  return sys::path::filename(sys::path::parent_path(GccDir));
}

/// The GCCs that Clang would know in \p Prefix, newest first.
static std::vector<std::string> gccsIn(StringRef Prefix) {
  std::vector<std::string> Found;
  for (StringRef Folder : {"lib/gcc", "lib64/gcc"})
    for (StringRef Target : entriesOf(resolvePath(Prefix, Folder)))
      for (const std::string &GccDir : entriesOf(Target))
        if (isHostTriple(tripleOf(GccDir)) &&
            sys::fs::exists(resolvePath(GccDir, "crtbegin.o")))
          Found.push_back(GccDir);
  sort(Found, [](StringRef A, StringRef B) {
    return sys::path::filename(A).compare_numeric(sys::path::filename(B)) > 0;
  });
  return Found;
}

static bool hasCxxLibrary(StringRef GccDir, StringRef Prefix) {
  const std::string Own = ("include/c++/" + sys::path::filename(GccDir)).str();
  const std::string Places[] = {
      resolvePath(Prefix, Own), resolvePath(GccDir, "include/c++"),
      resolvePath(Prefix, tripleOf(GccDir) + "/" + Own)};
  return findInFolders("cmath", Places, *vfs::getRealFileSystem()).has_value();
}

/// conda's GCC has a C library of its own, which conda's Clang takes unasked.
/// With that one, all other headers of the system would be lost.
static std::string chooseSysroot(StringRef GccDir, StringRef Prefix) {
  const auto HasCLibrary = [](StringRef Root) {
    return sys::fs::exists(resolvePath(Root, "usr/include/stdlib.h"));
  };
  const std::string Own = resolvePath(Prefix, tripleOf(GccDir) + "/sysroot");
  if (!HasCLibrary(Own))
    return "";
  return HasCLibrary("/") ? "/" : Own;
}

StandardLibrary findStandardLibrary(ArrayRef<std::string> Prefixes) {
  for (StringRef Prefix : Prefixes) {
    if (Prefix.empty())
      continue;
    for (const auto &[Index, GccDir] : enumerate(gccsIn(Prefix)))
      if (hasCxxLibrary(GccDir, Prefix))
        return {GccDir, chooseSysroot(GccDir, Prefix),
                /*IsClangsChoice=*/Prefix == SystemPrefix && Index == 0};
  }
  return {};
}

/// A compiler outside the system's prefix, as from a cluster's module, is on
/// `PATH` by choice.
static std::string prefixOfChosenCompiler() {
  const ErrorOr<std::string> Compiler = sys::findProgramByName("g++");
  const std::string Prefix = Compiler ? prefixOfProgram(*Compiler) : "";
  return Prefix == SystemPrefix ? "" : Prefix;
}

const StandardLibrary &standardLibrary() {
  static const StandardLibrary Found = findStandardLibrary(
      {prefixOfChosenCompiler(), environmentVariable("CONDA_PREFIX"),
       ownPrefix(), SystemPrefix.str()});
  return Found;
}

bool isSystemHeader(StringRef Name, vfs::FileSystem &Files) {
  static const std::vector<std::string> Dirs = [] {
    const std::string Usr =
        (StringRef(standardLibrary().Sysroot).rtrim('/') + SystemPrefix).str();
    std::vector<std::string> Found = entriesOf(Usr + "/include");
    erase_if(Found, [](StringRef Dir) {
      return !sys::path::filename(Dir).contains("-linux-");
    });
    append_range(Found, std::array{Usr + "/include", Usr + "/local/include"});
    return Found;
  }();
  // The C++ library's headers are elsewhere, but have no extension.
  return Name.find_first_of("./") == StringRef::npos ||
         findInFolders(Name, Dirs, Files);
}

} // namespace clang::cuda_launch
