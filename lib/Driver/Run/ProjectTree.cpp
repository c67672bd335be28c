//===- ProjectTree.cpp - The files around those that are linted -----------===//

#include "Driver/Run/ProjectTree.h"
#include "Compilation/FileKinds.h"
#include "Compilation/SourceTree.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace clang::cuda_launch {

const WordIndex &ProjectTree::words() {
  if (Words)
    return *Words;
  std::set<std::string> Paths;
  for (const std::string &File : listCodeFiles(Root))
    Paths.insert(canonicalPath(File));
  for (const std::string &File : Unlisted)
    if (isCudaSource(File) || isHostSource(File) || isHeader(File))
      Paths.insert(File);
  return Words.emplace(std::vector(Paths.begin(), Paths.end()), *Files);
}

const BuildFacts &ProjectTree::buildOf(StringRef File) {
  if (!Loader)
    Loader = expectedToOptional(ProjectLoader::create(Request));
  auto [Entry, IsNew] = Builds.try_emplace(File);
  if (IsNew && Loader)
    Entry->second = Loader->describe(File);
  return Entry->second;
}

StringRef ProjectTree::includerOf(const std::string &File) {
  if (!Fragments)
    Fragments = findFragments(listCodeFiles(Root));
  const auto Found = Fragments->find(File);
  return Found == Fragments->end() ? StringRef() : Found->second;
}

std::string ProjectTree::answer(Question Kind, StringRef Subject) {
  static constexpr StringRef Separator("\0", 1);
  if (Kind != Build)
    return digest(join(Kind == FilesWith ? words().filesWith(Subject)
                                         : words().filesNamed(Subject),
                       Separator));
  const BuildFacts &Facts = buildOf(Subject);
  std::string Text = utostr(Facts.IsLeftOut) + join(Facts.Targets, Separator);
  for (const tooling::CompileCommand &Command :
       concat<const tooling::CompileCommand>(Facts.Commands, Facts.Retries))
    Text += Command.Directory + join(Command.CommandLine, Separator);
  return digest(Text);
}

bool ProjectTree::agreesWith(const OtherFiles &Others) {
  return all_of(Others.Answers, [&](const auto &Entry) {
    const StringRef Asked = Entry[0];
    return answer(static_cast<Question>(Asked.front()), Asked.drop_front()) ==
           Entry[1];
  });
}

std::string ProjectTrees::rootOf(StringRef File) const {
  if (std::optional<std::string> Checkout = checkoutOf(File))
    return *Checkout;
  std::string Root = sys::path::parent_path(File).str();
  std::vector<std::string> Folders = Request.Paths;
  Folders.emplace_back(".");
  for (const std::string &Folder : Folders)
    if (std::string Real = canonicalPath(Folder); folderContains(Real, Root))
      Root = Real;
  return Root;
}

ProjectTree &ProjectTrees::around(StringRef File) {
  ProjectTree *&Known = ByFolder[sys::path::parent_path(File)];
  if (!Known) {
    const std::string Root = rootOf(File);
    Known = &ByRoot.try_emplace(Root, Root, Request, Loader, Files, Unlisted)
                 .first->second;
  }
  return *Known;
}

} // namespace clang::cuda_launch
