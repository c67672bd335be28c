//===- InstalledHeaders.cpp - The libraries that a file gets from outside -===//

#include "Compilation/InstalledHeaders.h"
#include "Compilation/PyTorch.h"
#include "Compilation/PythonEnvironment.h"
#include "Compilation/StandardLibrary.h"
#include "Support/HeaderLookup.h"
#include "Support/Paths.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The first of \p Folders that has the header \p Name, or else empty.
static std::string folderOf(StringRef Name, ArrayRef<std::string> Folders) {
  for (const std::string &Folder : Folders)
    if (findInFolders(Name, Folder, *vfs::getRealFileSystem()))
      return Folder;
  return "";
}

static bool isPybind11Header(StringRef Name) {
  return Name.starts_with("pybind11/");
}

static bool isStandardHeader(StringRef Name) {
  const std::string Spelled = ("<" + Name + ">").str();
  using namespace tooling::stdlib;
  return Header::named(Spelled, Lang::CXX) || Header::named(Spelled, Lang::C);
}

ArrayRef<std::string> InstalledHeaders::folders() {
  if (!Folders) {
    Folders.emplace();
    for (const PythonEnvironment &Environment : findPythonEnvironments())
      append_range(*Folders, Environment.includeDirs());
  }
  return *Folders;
}

bool InstalledHeaders::isOfPyTorch(StringRef Name) {
  if (!pytorch::ownsHeader(Name))
    return false;
  const std::string Main = folderOf(pytorch::MainHeader, folders());
  return !Main.empty() &&
         !folderOf(Name, {Main, resolvePath(Main, pytorch::ApiFolder)}).empty();
}

Libraries InstalledHeaders::find(ArrayRef<std::string> Missing,
                                 bool UsesPyTorch,
                                 std::vector<std::string> Known) {
  Libraries Result;
  const auto Add = [&](const std::string &Folder) {
    // Moving /usr/include forward would break the C++ library's #include_next.
    if (Folder == "/usr/include" || is_contained(Known, Folder))
      return;
    Known.push_back(Folder);
    Result.Folders.push_back(Folder);
  };
  const auto Provide = [&](StringRef Name) {
    if (!folderOf(Name, Known).empty() ||
        isSystemHeader(Name, *vfs::getRealFileSystem()))
      return true;
    const std::string Folder = folderOf(Name, folders());
    if (!Folder.empty())
      Add(Folder);
    return !Folder.empty();
  };

  if (UsesPyTorch) {
    Result.PyTorch = folderOf(pytorch::MainHeader, Known);
    if (Result.PyTorch.empty())
      Result.PyTorch = folderOf(pytorch::MainHeader, folders());
  }
  if (!Result.PyTorch.empty()) {
    Add(Result.PyTorch);
    Add(resolvePath(Result.PyTorch, pytorch::ApiFolder));
    Result.LacksBindings = !all_of(pytorch::BindingHeaders, Provide);
    for_each(pytorch::LibraryHeaders, Provide);
  }
  for (StringRef Name : Missing)
    if (Provide(Name) && isPybind11Header(Name))
      for_each(pytorch::BindingHeaders, Provide);
  return Result;
}

StringRef howToInstall(StringRef Name) {
  if (pytorch::ownsHeader(Name))
    return "activate the virtual or conda environment that has PyTorch, or get "
           "its headers with 'pip install torch' or 'conda install -c "
           "conda-forge libtorch pybind11-global'; a build for the CPU will do";
  if (isPybind11Header(Name))
    return "get pybind11's headers with 'pip install pybind11' or 'conda "
           "install -c conda-forge pybind11-global'";
  if (standardLibrary().GccDir.empty() && isStandardHeader(Name))
    return "no C++ library was found; install g++, or its headers with 'conda "
           "install -c conda-forge gxx'";
  if (Name == "Python.h")
    return "activate a virtual or conda environment, or install Python's "
           "headers (python3-dev on Debian)";
  if (Name.starts_with("cublas") || Name.starts_with("cusparse") ||
      Name.starts_with("cusolver"))
    return "the toolkit lacks this library; get it with 'conda install -c "
           "conda-forge libcublas-dev libcusparse-dev libcusolver-dev'";
  return "";
}

} // namespace clang::cuda_launch
