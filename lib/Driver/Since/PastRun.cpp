//===- PastRun.cpp - Lints the project as it was at a commit --------------===//

#include "Driver/Since/PastRun.h"
#include "Compilation/FileKinds.h"
#include "Compilation/IncludeGuesser.h"
#include "Compilation/LoadProject.h"
#include "Driver/Config/CheckNames.h"
#include "Driver/Files/DependencyLog.h"
#include "Driver/Run/ProjectTree.h"
#include "Driver/Since/CommitFileSystem.h"
#include "Driver/Since/PastMacros.h"
#include "Support/Console.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace clang::cuda_launch {

namespace {

class PastRun {
public:
  PastRun(const PresentRun &Present,
          const IntrusiveRefCntPtr<CommitFileSystem> &Tree, StringRef Commit)
      : Present(Present), Tree(Tree), Files(Tree, Commit.str()), Checker(Tree),
        Changed(Tree->changedFiles()), Trees(Present.Request, Tree, Changed) {
    for (const FileJob &Done : Present.Jobs)
      ByCommand.emplace(Done.Command.CommandLine, &Done);
  }

  Expected<PastFindings> run();

private:
  Expected<std::vector<tooling::CompileCommand>> commands() const;
  Expected<std::vector<FileJob>> makeJobs() const;

  bool reuse(FileJob &Past);
  void analyse(ArrayRef<FileJob *> Jobs);

  const PresentRun &Present;
  IntrusiveRefCntPtr<CommitFileSystem> Tree;
  SourceBuffers Files;
  DependencyChecker Checker;
  std::vector<std::string> Changed;
  ProjectTrees Trees;
  std::map<std::vector<std::string>, const FileJob *> ByCommand;
};

} // namespace

/// Today's commands, and one for each file whose launches may have moved away.
Expected<std::vector<tooling::CompileCommand>> PastRun::commands() const {
  std::set<StringRef> Analysed;
  for (const FileJob &Done : Present.Jobs)
    Analysed.insert(Done.Command.Filename);
  std::vector<tooling::CompileCommand> Commands;
  for (const tooling::CompileCommand &Command : Present.Loaded.Commands)
    if (Analysed.count(Command.Filename) && !Tree->isNew(Command.Filename))
      Commands.push_back(Command);

  ProjectRequest Former = Present.Request;
  Former.Paths.clear();
  for (const std::string &File : Changed)
    if (!Analysed.count(File) &&
        (isHostSource(File) || !sys::fs::exists(File)) &&
        !Present.Builder.isExcluded(File) && isCudaFile(File, *Tree))
      Former.Paths.push_back(File);
  Expected<Project> Loaded = loadFiles(Former);
  if (!Loaded)
    return Loaded.takeError();
  append_range(Commands, Loaded->Commands);
  return Commands;
}

Expected<std::vector<FileJob>> PastRun::makeJobs() const {
  Expected<std::vector<tooling::CompileCommand>> Commands = commands();
  if (!Commands)
    return Commands.takeError();
  Configuration Config(Present.Config, Tree);
  std::vector<FileJob> Jobs;
  std::set<std::string> Complaints;
  const PastMacros Macros(*Tree);
  for (tooling::CompileCommand &Command : *Commands) {
    Macros.restore(Command.CommandLine);
    Expected<tidy::ClangTidyOptions> Tidy =
        Config.optionsIn(sys::path::parent_path(Command.Filename));
    if (!Tidy)
      Complaints.insert(toString(Tidy.takeError()));
    else if (!enabledChecks(*Tidy).empty())
      Jobs.push_back(makeJob(std::move(Command), std::move(*Tidy)));
  }
  for (const std::string &Complaint : Complaints)
    printWarning("the configuration was broken at '" + Present.Revision +
                 "', so the findings under it count as new: " + Complaint);
  return Jobs;
}

/// Gives \p Past today's result, if nothing that it depends on differs.
bool PastRun::reuse(FileJob &Past) {
  const auto Found = ByCommand.find(Past.Command.CommandLine);
  if (Found == ByCommand.end())
    return false;
  const FileJob &Done = *Found->second;
  if (describeOptions(Done.Options) != describeOptions(Past.Options) ||
      !Done.Output || !Checker.isCurrent(Done.Output->dependencies()) ||
      !areOthersCurrent(Done, *Done.Output, Checker, Trees))
    return false;
  Past.Result = Done.Result;
  return true;
}

void PastRun::analyse(ArrayRef<FileJob *> Jobs) {
  std::vector<FileJob *> Differing;
  std::vector<tooling::CompileCommand *> Commands;
  for (FileJob *Past : Jobs) {
    if (reuse(*Past))
      continue;
    if (!sys::fs::is_directory(Past->Command.Directory))
      Past->Command.Directory = Present.Builder.Root;
    Differing.push_back(Past);
    Commands.push_back(&Past->Command);
  }
  // The commands are today's, and may lack a folder that is no longer needed.
  addMissingIncludeFolders(Commands, Present.Builder.Root, Tree, Changed);
  RunOptions Options = Present.Options;
  Options.Unlisted = Changed;
  runJobs(Differing, Files, Present.Store, Options);
}

Expected<PastFindings> PastRun::run() {
  Expected<std::vector<FileJob>> Jobs = makeJobs();
  if (!Jobs)
    return Jobs.takeError();
  analyse(to_vector(make_pointer_range(*Jobs)));

  ReportBuilder Builder;
  Builder.Root = Present.Builder.Root;

  for (const FileJob &Past : *Jobs) {
    if (Past.Result.Others.Uncounted.ForUnsavedText)
      printWarning("nvcc cannot compile the kernels of " +
                   displayPath(Past.Command.Filename) + " as they were at '" +
                   Present.Revision +
                   "', so findings on their registers count as new");
    if (Past.Result.Failed && !isHeader(Past.Command.Filename))
      printWarning(displayPath(Past.Command.Filename) +
                   " could not be analysed as it was at '" + Present.Revision +
                   "', so its findings count as new: " +
                   describeCause(*Past.Result.Failed, canonicalPath(".")));
  }
  std::vector<StoredFinding> Findings = Builder.findings(*Jobs, Files).Findings;
  erase_if(Findings, [&](const StoredFinding &Found) {
    return Tree->isNew(Found.Warning.File);
  });
  return PastFindings(Findings, Files, Present.Files);
}

Expected<PastFindings> findPastFindings(StringRef Commit,
                                        const PresentRun &Present) {
  Expected<IntrusiveRefCntPtr<CommitFileSystem>> Tree =
      CommitFileSystem::create(Present.Builder.Root, Commit);
  if (!Tree)
    return Tree.takeError();
  return PastRun(Present, *Tree, Commit).run();
}

} // namespace clang::cuda_launch
