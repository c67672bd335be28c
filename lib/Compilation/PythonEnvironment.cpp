//===- PythonEnvironment.cpp - The headers that pip and conda install -----===//

#include "Compilation/PythonEnvironment.h"
#include "Support/Environment.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The folders in \p Folder that are named for a Python, newest first.
static std::vector<std::string> versionsIn(StringRef Folder) {
  std::vector<std::string> Versions = entriesOf(Folder, "python3");
  sort(Versions,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Versions;
}

/// The include folders of the packages in \p Namespace, which may be empty.
static std::vector<std::string> packageIncludeDirs(StringRef Prefix,
                                                   StringRef Namespace) {
  std::vector<std::string> Dirs;
  for (StringRef Library : {"lib", "lib64", "local/lib"})
    for (StringRef Version : versionsIn(resolvePath(Prefix, Library)))
      for (StringRef Site : {"site-packages/", "dist-packages/"})
        for (StringRef Package :
             entriesOf(resolvePath(Version, Site + Namespace)))
          if (std::optional<std::string> Dir = expectedToOptional(
                  existingPath(resolvePath(Package, "include")));
              Dir && !is_contained(Dirs, *Dir))
            Dirs.push_back(std::move(*Dir));
  return Dirs;
}

std::vector<std::string> PythonEnvironment::cudaIncludeDirs() const {
  return packageIncludeDirs(Prefix, "nvidia");
}

std::vector<std::string> PythonEnvironment::includeDirs() const {
  std::vector<std::string> Dirs = packageIncludeDirs(Prefix, "");
  append_range(Dirs, cudaIncludeDirs());
  const std::string Own = resolvePath(Prefix, "include");
  append_range(Dirs, versionsIn(Own));
  Dirs.push_back(Own);
  return Dirs;
}

static std::string textOf(StringRef File) {
  return sys::fs::is_regular_file(File)
             ? expectedToOptional(readFile(File)).value_or("")
             : "";
}

/// The Python that a virtual environment was made from, which has `Python.h`.
static std::string baseOf(StringRef Prefix) {
  const std::string Settings = textOf(resolvePath(Prefix, "pyvenv.cfg"));
  for (StringRef Line : split(Settings, '\n'))
    if (const auto [Key, Value] = Line.split('='); Key.trim() == "home")
      return sys::path::parent_path(Value.trim()).str();
  return "";
}

/// The installation that the `python` in \p Folder belongs to.
static std::string prefixOfProgramsIn(StringRef Folder) {
  std::string Parent = canonicalPath(resolvePath(Folder, ".."));
  if (sys::path::filename(Folder) != "shims")
    return Parent;
  // pyenv's programs only pass on to the version that is chosen.
  std::string Chosen = environmentVariable("PYENV_VERSION");
  if (Chosen.empty())
    Chosen = textOf(resolvePath(Parent, "version"));
  return resolvePath(Parent, "versions/" + getToken(Chosen, ": \r\n").first);
}

std::vector<PythonEnvironment> findPythonEnvironments() {
  std::vector<std::string> Prefixes = {environmentVariable("VIRTUAL_ENV"),
                                       environmentVariable("CONDA_PREFIX")};
  const std::string Path = environmentVariable("PATH");
  for (StringRef Folder : split(Path, sys::EnvPathSeparator))
    if (!Folder.empty() && (sys::findProgramByName("python3", Folder) ||
                            sys::findProgramByName("python", Folder)))
      Prefixes.push_back(prefixOfProgramsIn(Folder));
  if (const std::string Home = environmentVariable("HOME"); !Home.empty())
    Prefixes.push_back(resolvePath(Home, ".local"));
  // pipx and uv keep a tool's extras in an environment that is never active.
  Prefixes.push_back(ownPrefix());

  std::vector<PythonEnvironment> Found;
  const auto Add = [&](StringRef Prefix) {
    const std::string Real = canonicalPath(Prefix);
    if (sys::fs::is_directory(Prefix) &&
        none_of(Found, [&](const auto &Known) { return Known.Prefix == Real; }))
      Found.push_back({Real});
  };
  for (StringRef Prefix : Prefixes) {
    if (Prefix.empty())
      continue;
    Add(Prefix);
    Add(baseOf(Prefix));
  }
  return Found;
}

} // namespace clang::cuda_launch
