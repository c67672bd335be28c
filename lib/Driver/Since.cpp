//===- Since.cpp - Lints the project as it was at a commit ----------------===//

#include "Driver/Since.h"
#include "Driver/Configuration.h"
#include "Driver/HostCallers.h"
#include "Driver/Inputs.h"
#include "Driver/PastMacros.h"
#include "Driver/Program.h"
#include "Driver/Scheduler.h"
#include "Driver/Snapshot.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace clang::cuda_launch {

namespace {

class PastRun {
public:
  PastRun(const PresentRun &Present, const IntrusiveRefCntPtr<Snapshot> &Tree,
          StringRef Commit)
      : Present(Present), Tree(Tree), Files(Tree, Commit.str()), Checker(Tree),
        Changed(Tree->changedFiles()) {
    for (const Job &Done :
         concat<const Job>(Present.Jobs, Present.Wanted.HostCallers))
      ByCommand.emplace(Done.Command.CommandLine, &Done);
  }

  Expected<PastFindings> run();

private:
  Expected<std::vector<tooling::CompileCommand>> commands() const;
  Expected<std::vector<Job>> makeJobs() const;
  std::vector<std::string> hostFiles() const;
  bool reuse(Job &Past);
  void analyse(ArrayRef<Job *> Jobs);

  const PresentRun &Present;
  IntrusiveRefCntPtr<Snapshot> Tree;
  Sources Files;
  InputChecker Checker;
  std::vector<std::string> Changed;
  std::map<std::vector<std::string>, const Job *> ByCommand;
};

} // namespace

/// Today's commands, and one for each file whose launches may have moved away.
Expected<std::vector<tooling::CompileCommand>> PastRun::commands() const {
  std::set<StringRef> Analysed;
  for (const Job &Done : Present.Jobs)
    Analysed.insert(Done.Command.Filename);
  std::vector<tooling::CompileCommand> Commands;
  for (const tooling::CompileCommand &Command : Present.Loaded.Commands)
    if (Analysed.count(Command.Filename) && !Tree->isNew(Command.Filename))
      Commands.push_back(Command);

  ProjectRequest Former = Present.Options.Project;
  Former.Paths.clear();
  for (const std::string &File : Changed)
    if (!Analysed.count(File) &&
        (isHostSource(File) || !sys::fs::exists(File)) &&
        !Present.Wanted.isExcluded(File) && isCudaFile(File, *Tree))
      Former.Paths.push_back(File);
  Expected<Project> Loaded = loadFiles(Former);
  if (!Loaded)
    return Loaded.takeError();
  append_range(Commands, Loaded->Commands);
  return Commands;
}

Expected<std::vector<Job>> PastRun::makeJobs() const {
  Expected<std::vector<tooling::CompileCommand>> Commands = commands();
  if (!Commands)
    return Commands.takeError();
  Configuration Config(Present.Options, Tree);
  std::vector<Job> Jobs;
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
    printWarning("the configuration was broken at '" + Present.Options.Since +
                 "', so the findings under it count as new: " + Complaint);
  return Jobs;
}

std::vector<std::string> PastRun::hostFiles() const {
  std::set<std::string> Found;
  for (const std::string &File :
       concat<const std::string>(Present.Wanted.HostFiles, Changed))
    if (isHostSource(File) && !Tree->isNew(File) &&
        !Present.Wanted.isExcluded(File))
      Found.insert(File);
  return {Found.begin(), Found.end()};
}

/// Gives \p Past today's result, if nothing that it depends on differs.
bool PastRun::reuse(Job &Past) {
  const auto Found = ByCommand.find(Past.Command.CommandLine);
  if (Found == ByCommand.end())
    return false;
  const Job &Done = *Found->second;
  if (describeOptions(Done.Options) != describeOptions(Past.Options) ||
      !Done.Product || !Checker.isCurrent(Done.Product->inputs()))
    return false;
  Past.Result = Done.Result;
  return true;
}

void PastRun::analyse(ArrayRef<Job *> Jobs) {
  std::vector<Job *> Differing;
  std::vector<tooling::CompileCommand *> Commands;
  for (Job *Past : Jobs) {
    if (reuse(*Past))
      continue;
    if (!sys::fs::is_directory(Past->Command.Directory))
      Past->Command.Directory = Present.Wanted.Root;
    Differing.push_back(Past);
    Commands.push_back(&Past->Command);
  }
  // The commands are today's, and may lack a folder that is no longer needed.
  addMissingIncludeFolders(Commands, Present.Wanted.Root, Tree, Changed);
  runJobs(Differing, Files, Present.Store, Present.Options);
}

Expected<PastFindings> PastRun::run() {
  Expected<std::vector<Job>> Jobs = makeJobs();
  if (!Jobs)
    return Jobs.takeError();
  const auto Analyse = [this](ArrayRef<Job *> Some) { analyse(Some); };
  Analyse(to_vector(make_pointer_range(*Jobs)));

  Selection Wanted;
  Wanted.Root = Present.Wanted.Root;
  Wanted.IsWholeProject = Present.Wanted.IsWholeProject;
  if (Wanted.IsWholeProject)
    if (Error Failure = summarizeHostCallers(*Jobs, hostFiles(), *Tree,
                                             Present.Options.Project, Analyse)
                            .moveInto(Wanted.HostCallers))
      return Failure;

  for (const Job &Past : concat<Job>(*Jobs, Wanted.HostCallers))
    if (Past.Result.Failed && !isHeader(Past.Command.Filename))
      printWarning(displayPath(Past.Command.Filename) +
                   " could not be analysed as it was at '" +
                   Present.Options.Since + "', so its findings count as new: " +
                   describeCause(*Past.Result.Failed, canonicalPath(".")));
  std::vector<StoredFinding> Findings = Wanted.findings(*Jobs, Files).Findings;
  erase_if(Findings, [&](const StoredFinding &Found) {
    return Tree->isNew(Found.Warning.File);
  });
  return PastFindings(Findings, Files, Present.Files);
}

Expected<PastFindings> findPastFindings(StringRef Commit,
                                        const PresentRun &Present) {
  Expected<IntrusiveRefCntPtr<Snapshot>> Tree =
      Snapshot::create(Present.Wanted.Root, Commit);
  if (!Tree)
    return Tree.takeError();
  return PastRun(Present, *Tree, Commit).run();
}

} // namespace clang::cuda_launch
