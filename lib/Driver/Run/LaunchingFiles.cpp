//===- LaunchingFiles.cpp - The files that launch the kernels of others ---===//

#include "Driver/Run/LaunchingFiles.h"
#include "Compilation/CudaSources.h"
#include "Compilation/FileKinds.h"
#include "Index/NameSearch.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The kernels of a common header would lead to the whole project.
static constexpr size_t MaxLaunchingFiles = 16;

namespace {

class TreeText final : public ProjectText {
public:
  TreeText(ProjectTree &Tree, vfs::FileSystem &Files)
      : Tree(Tree), Files(Files) {}

  NameSearch Search{*this};

private:
  SmallVector<StringRef> filesWith(StringRef Word) override {
    return Tree.words().filesWith(Word);
  }
  SmallVector<StringRef> filesNamed(StringRef Name) override {
    return Tree.words().filesNamed(Name);
  }
  std::unique_ptr<MemoryBuffer> read(StringRef File) override {
    auto Text = Files.getBufferForFile(File);
    return Text ? std::move(*Text) : nullptr;
  }

  ProjectTree &Tree;
  vfs::FileSystem &Files;
};

} // namespace

bool addCudaCommand(Project &Loaded, ProjectTree &Tree,
                    const std::string &File) {
  const BuildFacts &Facts = Tree.buildOf(File);
  if (Facts.Commands.empty())
    return false;
  Loaded.Commands.push_back(Facts.Commands.back());
  if (Facts.Guessed)
    Loaded.Guessed[File] = *Facts.Guessed;
  return true;
}

std::set<std::string> addLaunchingFiles(Project &Loaded, ProjectTrees &Trees,
                                        vfs::FileSystem &Files) {
  std::set<std::string> Named;
  for (const tooling::CompileCommand &Command : Loaded.Commands)
    Named.insert(Command.Filename);

  std::set<std::string> Added;
  std::map<ProjectTree *, TreeText> Texts;
  for (const std::string &File : Named) {
    size_t Users = 0;
    ProjectTree &Tree = Trees.around(File);
    TreeText &Text = Texts.try_emplace(&Tree, Tree, Files).first->second;
    for (const std::string &User : Text.Search.launchersOfKernelsIn(File)) {
      if (++Users <= MaxLaunchingFiles && !Named.count(User) &&
          isCudaFile(User, Files) && !Tree.buildOf(User).IsLeftOut &&
          !Added.count(User) && addCudaCommand(Loaded, Tree, User))
        Added.insert(User);
    }
  }
  return Added;
}

} // namespace clang::cuda_launch
