//===- ProjectTree.h - The files around those that are linted -------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_PROJECTTREE_H
#define CUDA_LAUNCH_DRIVER_RUN_PROJECTTREE_H

#include "Compilation/ProjectLoader.h"
#include "Driver/Results/FileResult.h"
#include "Index/WordIndex.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <optional>

namespace clang::cuda_launch {

/// The files of one checkout or folder, with their words and their commands.
/// All is worked out on demand, and what the parent has, its workers inherit.
class ProjectTree {
public:
  /// The first letter of a question whose answer a result may depend on.
  enum Question : char { FilesWith = 'w', FilesNamed = 'n', Build = 'b' };

  /// \p Files may have the \p Unlisted ones besides those on disk. Trees share
  /// a
  /// \p Loader, which is made on first use, so that a database is read once.
  ProjectTree(std::string Root, const ProjectRequest &Request,
              std::optional<ProjectLoader> &Loader,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
              llvm::ArrayRef<std::string> Unlisted)
      : Root(std::move(Root)), Request(Request), Loader(Loader),
        Files(std::move(Files)), Unlisted(Unlisted) {}

  const WordIndex &words();

  const BuildFacts &buildOf(llvm::StringRef File);
  /// The source that the CUDA source \p File seems to be a part of, or empty.
  llvm::StringRef includerOf(const std::string &File);

  /// A digest of the answer.
  std::string answer(Question Kind, llvm::StringRef Subject);
  /// Whether the answers that \p Others lists are still given.
  bool agreesWith(const OtherFiles &Others);

private:
  std::string Root;
  const ProjectRequest &Request;
  std::optional<ProjectLoader> &Loader;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  llvm::ArrayRef<std::string> Unlisted;
  std::optional<WordIndex> Words;
  llvm::StringMap<BuildFacts> Builds;
  std::optional<Includers> Fragments;
};

/// Finds the tree of each file: its checkout; without one, the outermost of the
/// working directory and the named folders that holds it; else its own folder.
class ProjectTrees {
public:
  ProjectTrees(const ProjectRequest &Request,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
               llvm::ArrayRef<std::string> Unlisted = {})
      : Request(Request), Files(std::move(Files)), Unlisted(Unlisted) {}

  ProjectTree &around(llvm::StringRef File);

private:
  std::string rootOf(llvm::StringRef File) const;

  const ProjectRequest &Request;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  llvm::ArrayRef<std::string> Unlisted;
  std::optional<ProjectLoader> Loader;
  std::map<std::string, ProjectTree> ByRoot;
  llvm::StringMap<ProjectTree *> ByFolder;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_PROJECTTREE_H
