//===- FixScope.cpp - The files that fixes may edit -----------------------===//

#include "Driver/Fix/FixScope.h"
#include "Support/Git.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

FixScope::FixScope(const ProjectRequest &Request, const Project &Loaded) {
  for (const std::string &Path : Request.Paths)
    addProjectOf(Path);
  if (!Request.Paths.empty())
    return;
  addProjectOf(".");

  // With `-p .` in a build folder outside the project, only the database says
  // where the sources are.
  const auto IsInScope = [&](const tooling::CompileCommand &Command) {
    return contains(Command.Filename);
  };
  if (!Request.BuildDir.empty() && none_of(Loaded.Commands, IsInScope))
    for (const tooling::CompileCommand &Command : Loaded.Commands)
      addProjectOf(Command.Filename);
}

void FixScope::addProjectOf(StringRef Path) {
  // A link is part of the project that it is in, wherever it leads.
  const std::string WorkingDirectory = canonicalPath(".");
  const std::string Spelled = withoutDots(resolvePath(WorkingDirectory, Path));
  const std::string Real = canonicalPath(Path);

  if (const std::optional<std::string> Top = repositoryAbove(Spelled))
    Repositories.insert(canonicalPath(*Top));
  else if (WorkingDirectory != "/" && pathBelow(WorkingDirectory, Spelled))
    Folders.insert(WorkingDirectory);
  else if (const std::optional<std::string> Top = repositoryAbove(Real))
    Repositories.insert(*Top);
  else
    Folders.emplace(sys::fs::is_directory(Real) ? StringRef(Real)
                                                : sys::path::parent_path(Real));
}

bool FixScope::contains(StringRef File) const {
  return Repositories.count(repositoryAbove(File).value_or("")) ||
         any_of(Folders, [&](StringRef Folder) {
           return pathBelow(Folder, File).has_value();
         });
}

} // namespace clang::cuda_launch
