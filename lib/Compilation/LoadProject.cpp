//===- LoadProject.cpp - The files to lint, and their commands ------------===//

#include "Compilation/LoadProject.h"
#include "Compilation/ProjectLoader.h"

using namespace llvm;

namespace clang::cuda_launch {

static Expected<Project> load(const ProjectRequest &Request,
                              function_ref<Error(ProjectLoader &)> AddFiles) {
  Expected<ProjectLoader> Loader = ProjectLoader::create(Request);
  if (!Loader)
    return Loader.takeError();
  if (Error Failure = AddFiles(*Loader))
    return Failure;

  Project Loaded = Loader->finish();
  if (Loaded.Commands.empty() && !Loaded.Unreadable.empty())
    return createStringError(Loaded.Unreadable.front().second);
  return Loaded;
}

Expected<Project> loadProject(const ProjectRequest &Request) {
  return load(Request, [&](ProjectLoader &Loader) -> Error {
    if (Request.Paths.empty())
      return Request.BuildDir.empty() ? Loader.addPath(".")
                                      : Loader.addChosenDatabase();
    for (StringRef Path : Request.Paths)
      if (Error Failure = Loader.addPath(Path))
        return Failure;
    return Error::success();
  });
}

Expected<Project> loadCommand(ArrayRef<std::string> CommandLine,
                              bool NeedsNvcc) {
  ProjectRequest Request;
  Request.NeedsNvcc = NeedsNvcc;
  return load(Request, [&](ProjectLoader &Loader) {
    return Loader.addCommand(CommandLine);
  });
}

Expected<Project> loadFile(StringRef Path, StringRef BuildDir) {
  return loadFiles({/*Paths=*/{Path.str()}, BuildDir.str(), /*Flags=*/{}});
}

Expected<Project> loadFiles(const ProjectRequest &Request) {
  return load(Request, [&](ProjectLoader &Loader) -> Error {
    for (StringRef Path : Request.Paths)
      if (Error Failure = Loader.addNamedFile(Path))
        return Failure;
    return Error::success();
  });
}

Expected<Project> loadCudaFiles(const ProjectRequest &Request) {
  return load(Request, [&](ProjectLoader &Loader) -> Error {
    for (StringRef Path : Request.Paths) {
      Expected<bool> IsCuda = Loader.isCuda(Path);
      if (Error Failure =
              IsCuda && *IsCuda ? Loader.addPath(Path) : IsCuda.takeError())
        return Failure;
    }
    return Error::success();
  });
}

} // namespace clang::cuda_launch
