//===- ProjectUnits.h - A worker's view of the other files ----------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_PROJECTUNITS_H
#define CUDA_LAUNCH_DRIVER_RUN_PROJECTUNITS_H

#include "Driver/Results/FileJob.h"
#include "Driver/Run/ProjectTree.h"
#include "Driver/Run/RegisterCounter.h"
#include "Driver/Run/UnitStore.h"
#include "Index/NameSearch.h"
#include <set>

namespace clang::cuda_launch {

/// Finds and parses the files that the analysis of one job asks for, and keeps
/// account of all that it was told, for the cache.
class ProjectUnits final : public UnitSource, ProjectText {
public:
  /// The job's file starts from the layers \p OfHome. Without \p HoldsBack,
  /// each unit has all its kernels instantiated.
  ProjectUnits(const FileJob &Job, ProjectTree &Tree, LayerStore &Layers,
               ArrayRef<PchLayer> OfHome = {}, bool HoldsBack = false)
      : Job(Job), Tree(Tree), HoldsBack(HoldsBack),
        Log(llvm::makeIntrusiveRefCnt<RecordingFileSystem>(Layers.Files)),
        Units(Layers, *Log, OfHome),
        Registers(Layers.Files, *Log, Layers.Store, Layers.Options.Limits) {}

  /// Whether a kernel that was held back has turned out not to compile.
  bool hasBrokenKernel() const { return Units.hasBrokenKernel(); }
  /// Precompiles the includes of a host source that seems to call the job's
  /// file, ahead of need. False if there is none.
  bool prepareForCaller();
  /// Once the checks have run.
  OtherFiles account();

private:
  std::vector<std::vector<std::string>> definersOf(const WrittenName &Name,
                                                   StringRef User) override;
  std::vector<std::string> usersOf(const WrittenName &Name,
                                   StringRef Definer) override;
  std::vector<std::string> usersInAnyProgram(StringRef Word, StringRef File,
                                             bool IsExternal) override {
    return Search.usersInAnyProgram(Word, File, IsExternal);
  }
  std::unique_ptr<ParsedFile> parse(StringRef File, const Target *Device,
                                    KernelBodies When) override;
  void reportAsNeeded(StringRef File) override;
  std::optional<unsigned> registersOf(StringRef File, StringRef LinkerName,
                                      const Target &Device) override;

  SmallVector<StringRef> filesWith(StringRef Word) override;
  SmallVector<StringRef> filesNamed(StringRef Name) override;
  std::unique_ptr<llvm::MemoryBuffer> read(StringRef File) override;

  const BuildFacts &buildOf(StringRef File);
  std::vector<tooling::CompileCommand> commandsFor(StringRef File);
  std::vector<std::vector<std::string>>
  byNearness(std::vector<std::string> Files, StringRef To);

  const FileJob &Job;
  ProjectTree &Tree;
  bool HoldsBack;
  llvm::IntrusiveRefCntPtr<RecordingFileSystem> Log;
  UnitStore Units;
  RegisterCounter Registers;
  NameSearch Search{*this};
  std::set<std::pair<ProjectTree::Question, std::string>> Asked;
  std::set<std::string> Needed;
  std::vector<std::array<std::string, 2>> Parsed;
  /// The command with which each file was first parsed.
  std::map<std::string, tooling::CompileCommand> ParsedWith{
      {Job.Command.Filename, Job.Command}};
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_PROJECTUNITS_H
