//===- CommandBuilder.cpp - Assembles the command that parses a file ------===//

#include "Compilation/CommandBuilder.h"
#include "Arch/TargetList.h"
#include "Compilation/CommandParser.h"
#include "Compilation/NvccCommand.h"
#include "Compilation/Resources.h"
#include "Compilation/StandardLibrary.h"
#include "Support/Files.h"
#include "Support/KnownLibraries.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

Expected<CommandBuilder> CommandBuilder::create(ArrayRef<std::string> UserFlags,
                                                bool NeedsNvcc) {
  CommandBuilder Builder;
  Builder.UserFlags = UserFlags;
  Builder.NeedsNvcc = NeedsNvcc;
  if (Error Failure = existingPath(".").moveInto(Builder.WorkingDir))
    return Failure;
  if (Error Failure = findResourceDir().moveInto(Builder.ResourceDir))
    return Failure;
  if (Error Failure = findCompatibilityDir().moveInto(Builder.CompatibilityDir))
    return Failure;
  return Builder;
}

Expected<Toolkit> CommandBuilder::toolkitFor(const Invocation &Compiled) {
  bool HasRoot = !Compiled.ToolkitRoot.empty();
  StringRef Key = HasRoot ? Compiled.ToolkitRoot : Compiled.Compiler;
  if (auto Known = Toolkits.find(Key); Known != Toolkits.end())
    return Known->second;
  Expected<Toolkit> Found = HasRoot ? toolkitAt(Key) : findToolkit(Key);
  if (Found)
    Toolkits[Key] = *Found;
  return Found;
}

static std::set<unsigned> targetsOf(const Invocation &Compiled,
                                    VersionTuple Cuda) {
  std::set<unsigned> Versions = Compiled.Targets;
  // CMake passes its default where the project has chosen nothing.
  if (Compiled.NamesCMakeDefault && Versions.size() == 1)
    Versions.clear();
  if (Compiled.MoreTargets == Invocation::Wildcard::None)
    return Versions;
  unsigned Oldest = Cuda >= VersionTuple(13) ? 75 : 50;
  unsigned Newest = Cuda >= VersionTuple(12, 8) ? ~0U : 90;
  for (const Target &Known : allTargets()) {
    bool IsMajor = Known.Version == Oldest || Known.Version % 10 == 0;
    if (Known.Version >= Oldest && Known.Version <= Newest &&
        (IsMajor || Compiled.MoreTargets == Invocation::Wildcard::All))
      Versions.insert(Known.Version);
  }
  return Versions;
}

static bool hasOwnCudaHeader(ArrayRef<std::string> Flags, const Toolkit &Cuda) {
  return any_of(includeDirs(Flags, {"-I", "-iquote"}), [&](StringRef Dir) {
    return sys::fs::exists(resolvePath(Dir, "cuda.h")) &&
           !sys::fs::equivalent(Dir, Cuda.IncludeDirs.front());
  });
}

/// Clang's own search for a toolkit wants binaries and NVIDIA's layout. Only
/// the headers matter here, so the search is off and what it would find is
/// given in flags.
static std::vector<std::string> preludeFlags(const Toolkit &Cuda,
                                             StringRef CompatibilityDir) {
  std::vector<std::string> Flags = {
      "-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib",
      "-Wno-unknown-cuda-version",
      // Selects the launch interface of every toolkit since 9.2. The true
      // version would not, if it is newer than Clang.
      "-Xclang", "-target-sdk-version=12.0",
      "-D__CUDACC_VER_MAJOR__=" + utostr(Cuda.Version.getMajor()),
      "-D__CUDACC_VER_MINOR__=" + utostr(Cuda.Version.getMinor().value_or(0)),
      "-include", resolvePath(CompatibilityDir, "cuda_launch_compat.h")};
  // Moving /usr/include forward would break the C++ library's #include_next.
  if (Cuda.IncludeDirs.front() != "/usr/include")
    Flags.push_back("-isystem" + Cuda.IncludeDirs.front());
  return Flags;
}

/// The toolkit's headers are there to be included, and nothing of CUDA is
/// defined.
static std::vector<std::string> hostFlags(StringRef File, const Toolkit &Cuda) {
  std::vector<std::string> Flags = {File.ends_with(".c") ? "-xc" : "-xc++"};
  if (Cuda.IncludeDirs.front() != "/usr/include")
    Flags.push_back("-isystem" + Cuda.IncludeDirs.front());
  return Flags;
}

void dropForeignStandard(tooling::CompileCommand &Command) {
  const bool IsC = is_contained(Command.CommandLine, "-xc");
  erase_if(Command.CommandLine, [&](StringRef Word) {
    return Word.starts_with("-std=") && Word.contains("++") == IsC;
  });
}

/// Defines what nvcc does for a variant, of which Clang knows only a part.
static std::vector<std::string> variantFlags(const Target &Device) {
  const std::string Arch = utostr(Device.Version * 10ULL);
  std::vector<std::string> Flags;
  if (Device.Kind != Variant::Portable)
    Flags.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Arch);
  if (Device.Kind == Variant::Chip) {
    Flags.push_back("-D__CUDA_ARCH_SPECIFIC__=" + Arch);
    Flags.push_back("-D__CUDA_ARCH_FEAT_SM" + utostr(Device.Version) + "_ALL");
  }
  return Flags;
}

tooling::CompileCommand forDevice(tooling::CompileCommand Command,
                                  const Target &Device) {
  std::vector<std::string> &Words = Command.CommandLine;
  erase(Words, "--cuda-host-only");
  std::vector<std::string> Flags = {"--cuda-device-only",
                                    "--no-offload-arch=all",
                                    "--offload-arch=" + Device.name()};
  append_range(Flags, variantFlags(Device));
  Words.insert(Words.end() - 1, Flags.begin(), Flags.end());
  return Command;
}

/// Defines the macros from which the checks learn the targets.
static std::vector<std::string> targetFlags(const Invocation &Compiled,
                                            VersionTuple Cuda) {
  const std::set<unsigned> Versions = targetsOf(Compiled, Cuda);
  if (Versions.empty())
    return {};
  SmallVector<std::string> Numbers, Spellings;
  for (unsigned Version : Versions) {
    Numbers.push_back(utostr(Version * 10ULL));
    Spellings.push_back(
        variantOf(*findTarget(Version), Compiled.Variants.lookup(Version))
            .spelling());
  }
  return {"-D__CUDA_ARCH_LIST__=" + join(Numbers, ","),
          ("-D" + TargetsMacro + "=" + join(Spellings, ",")).str()};
}

Expected<tooling::CompileCommand> CommandBuilder::build(CommandInput Input) {
  Invocation &Compiled = Input.Compiled;
  if (Error Failure = addUserFlags(UserFlags, WorkingDir,
                                   *vfs::getRealFileSystem(), Compiled))
    return Failure;
  Expected<Toolkit> Cuda = toolkitFor(Compiled);
  if (!Cuda)
    return Cuda.takeError();
  std::string File = canonicalPath(Input.Path);

  std::vector<std::string> &Flags = Compiled.Flags;
  // The compiler looks for headers beside a link, not beside its target.
  StringRef LinkDir = sys::path::parent_path(Input.Path);
  if (!sys::fs::equivalent(LinkDir, sys::path::parent_path(File)))
    Flags.insert(Flags.begin(), ("-iquote" + LinkDir).str());
  append_range(Flags, Input.GuessedFolders);

  std::vector<std::string> Command = {"clang++", "-fsyntax-only",
                                      "-resource-dir=" + ResourceDir};
  append_range(Command, standardLibrary().flags(Flags));
  append_range(Command, Input.IsHostCode
                            ? hostFlags(File, *Cuda)
                            : preludeFlags(*Cuda, CompatibilityDir));
  Command.push_back("-idirafter" + resolvePath(CompatibilityDir, "fallback"));
  // Unlike -w, this also silences the warnings that Clang makes errors of.
  if (!Compiled.IsClang || Input.IsHostCode)
    Command.emplace_back("-Wno-everything");
  else
    Command.emplace_back("-D__CUDA_LAUNCH_BUILT_BY_CLANG");
  if (!Input.IsHostCode && hasOwnCudaHeader(Flags, *Cuda))
    Command.push_back("-iquote" + resolvePath(CompatibilityDir, "shadow"));
  if (!Input.IsHostCode)
    append_range(Command, targetFlags(Compiled, Cuda->Version));
  if (!Input.IsHostCode && NeedsNvcc) {
    const std::optional<std::string> Nvcc = findNvcc(Compiled.Compiler, *Cuda);
    if (!Nvcc)
      return createStringError("--registers needs nvcc, which is neither in " +
                               resolvePath(Cuda->Root, "bin") + " nor on PATH");
    Command.push_back(flagForNvcc(*Nvcc, Compiled.NvccOptions));
  }
  for (StringRef Prefix : libraryPrefixes(includeDirs(Flags, {"-I"}), File))
    Command.push_back(("--system-header-prefix=" + Prefix).str());
  append_range(Command, Flags);
  // As with nvcc, a project's own copy of CCCL comes before the toolkit's.
  for (StringRef Dir : drop_begin(Cuda->IncludeDirs))
    Command.push_back(("-isystem" + Dir).str());
  Command.push_back(File);

  if (!sys::fs::is_directory(Input.Directory))
    Input.Directory = sys::path::parent_path(File).str();
  return tooling::CompileCommand(Input.Directory, File, std::move(Command),
                                 /*Output=*/"");
}

} // namespace clang::cuda_launch
