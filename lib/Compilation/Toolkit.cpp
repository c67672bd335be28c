//===- Toolkit.cpp - Finds the headers of a CUDA Toolkit ------------------===//

#include "Compilation/Toolkit.h"
#include "Support/Environment.h"
#include "Support/Files.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

static constexpr StringLiteral HowToGetOne =
    "set CUDA_PATH to a CUDA Toolkit, or install its headers (no GPU is "
    "needed) with 'conda install -c conda-forge cuda-nvcc cuda-cudart-dev "
    "cuda-cccl' or 'pip install \"cuda-toolkit[cudart,crt,cccl]<13.3\"'";

static std::optional<VersionTuple> readVersion(StringRef IncludeDir) {
  auto Header = MemoryBuffer::getFile(resolvePath(IncludeDir, "cuda.h"));
  if (!Header)
    return std::nullopt;
  StringRef Text = (*Header)->getBuffer().split("#define CUDA_VERSION").second;
  unsigned Number = 0;
  Text = Text.ltrim();
  if (Text.consumeInteger(10, Number))
    return std::nullopt;
  return VersionTuple(Number / 1000, Number % 1000 / 10);
}

static std::optional<Toolkit> probe(StringRef Root) {
  if (Root.empty())
    return std::nullopt;
  std::vector<std::string> Bases = entriesOf(resolvePath(Root, "targets"));
  Bases.insert(Bases.begin(), Root.str());
  for (StringRef Base : Bases) {
    std::optional<std::string> Dir =
        expectedToOptional(existingPath(resolvePath(Base, "include")));
    if (!Dir || !sys::fs::exists(resolvePath(*Dir, "cuda_runtime.h")) ||
        !sys::fs::exists(resolvePath(*Dir, "crt/host_config.h")))
      continue;
    std::optional<VersionTuple> Version = readVersion(*Dir);
    if (!Version)
      continue;
    Toolkit Found{{*Dir}, *Version, Root.str()};
    if (std::string Cccl = resolvePath(*Dir, "cccl"); sys::fs::exists(Cccl))
      Found.IncludeDirs.push_back(Cccl);
    return Found;
  }
  return std::nullopt;
}

/// nvcc is in the root's `bin`, or a link to the one that is.
static std::optional<Toolkit> probeBeside(StringRef Nvcc) {
  if (std::optional<Toolkit> Found = probe(prefixOfProgram(Nvcc)))
    return Found;
  return probe(sys::path::parent_path(sys::path::parent_path(Nvcc)));
}

Expected<Toolkit> toolkitInWheels(const PythonEnvironment &Environment) {
  std::vector<std::string> Dirs = Environment.cudaIncludeDirs();
  auto Runtime = find_if(Dirs, readVersion);
  if (Runtime == Dirs.end())
    return createStringError(HowToGetOne);
  std::rotate(Dirs.begin(), Runtime, std::next(Runtime));
  const VersionTuple Version = *readVersion(Dirs.front());
  if (std::string Cccl = resolvePath(Dirs[0], "cccl"); sys::fs::exists(Cccl))
    Dirs.push_back(Cccl);
  for (StringRef Needed : {"crt/host_config.h", "nv/target"})
    if (!findInFolders(Needed, Dirs, *vfs::getRealFileSystem()))
      return createStringError(
          Environment.Prefix +
          " has only some; get the rest with 'pip install " +
          (Version.getMajor() == 12
               ? "nvidia-cuda-nvcc-cu12 nvidia-cuda-cccl-cu12'"
               : "nvidia-cuda-crt nvidia-cuda-cccl'"));
  return Toolkit{Dirs, Version, sys::path::parent_path(Dirs.front()).str()};
}

Expected<Toolkit> toolkitAt(StringRef Root) {
  if (std::optional<Toolkit> Found = probe(Root))
    return *Found;
  return fileError(Root, "holds no CUDA Toolkit headers; " + HowToGetOne);
}

Expected<Toolkit> findToolkit(StringRef Compiler) {
  if (sys::path::is_absolute(Compiler) && sys::path::stem(Compiler) == "nvcc")
    if (std::optional<Toolkit> Found = probeBeside(Compiler))
      return *Found;
  if (std::string Root = environmentVariable("CUDA_PATH"); !Root.empty())
    return toolkitAt(Root);
  if (std::optional<Toolkit> Found = probe(environmentVariable("CUDA_HOME")))
    return *Found;
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    if (std::optional<Toolkit> Found = probeBeside(*Nvcc))
      return *Found;

  if (std::optional<Toolkit> Found = probe(environmentVariable("CONDA_PREFIX")))
    return *Found;
  std::string Advice = HowToGetOne.str();
  for (const PythonEnvironment &Environment : findPythonEnvironments()) {
    Expected<Toolkit> Found = toolkitInWheels(Environment);
    if (Found)
      return Found;
    if (std::string Why = toString(Found.takeError()); Advice == HowToGetOne)
      Advice = Why;
  }

  std::vector<std::string> Versioned = entriesOf("/usr/local", "cuda-");
  sort(Versioned,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  std::vector<std::string> Roots = {"/usr/local/cuda"};
  append_range(Roots, Versioned);
  append_range(Roots, std::array{"/opt/cuda", "/usr/lib/cuda", "/usr"});
  // The conda package brings headers, but none of the toolkit's libraries.
  Roots.push_back(ownPrefix());
  for (StringRef Root : Roots)
    if (std::optional<Toolkit> Found = probe(Root))
      return *Found;
  return createStringError("cannot find the CUDA headers; " + Advice);
}

std::optional<std::string> findNvcc(StringRef Compiler, const Toolkit &Cuda) {
  // conda's nvcc does not work through the link in its toolkit.
  const std::string Own = canonicalPath(resolvePath(Cuda.Root, "bin/nvcc"));
  SmallVector<StringRef, 3> Names = {Own, "nvcc"};
  if (sys::path::stem(Compiler) == "nvcc")
    Names.insert(Names.begin(), Compiler);
  for (StringRef Name : Names)
    if (ErrorOr<std::string> Found = sys::findProgramByName(Name);
        Found && sys::fs::can_execute(*Found))
      return resolvePath(canonicalPath("."), *Found);
  return std::nullopt;
}

} // namespace clang::cuda_launch
