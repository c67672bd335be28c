//===- Scheduler.cpp - Gets each file's result at the least cost ----------===//

#include "Driver/Run/Scheduler.h"
#include "Driver/Config/Configuration.h"
#include "Driver/Frontend/Precompile.h"
#include "Driver/Frontend/RunChecks.h"
#include "Driver/Results/Serialization.h"
#include "Driver/Run/LayerStore.h"
#include "Driver/Run/ProjectUnits.h"
#include "Support/Console.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace clang::cuda_launch {

/// With fewer files than this to share it, a layer costs more than it saves.
static constexpr size_t MinFilesPerLayer = 3;

// Files wait for layers, so those go first. But a new prelude starts only when
// there is nothing else to do: otherwise all preludes would be in memory at
// once.
static constexpr uint64_t PreludePriority = 0;
static constexpr uint64_t FilePriority = 1ULL << 32;
static constexpr uint64_t LayerPriority = 1ULL << 63;

static FileResult describeAbnormalExit(const WorkerExit &Exit,
                                       const WorkerLimits &Limits) {
  if (Exit.Status == WorkerExit::OutOfTime)
    return failedResult(formatv("it passed the time limit of {0} s",
                                format("%g", Limits.Time.count())),
                        "raise --timeout, or --exclude it");
  if (Exit.Status == WorkerExit::OutOfMemory)
    return failedResult(formatv("it passed the memory limit of {0} MiB",
                                Limits.MemoryBytes >> 20),
                        "raise --memory-limit, or --exclude it");
  return failedResult("the compiler crashed (" + Exit.Detail + ")",
                      "--exclude it, and please report the crash; if the "
                      "machine ran out of memory, lower -j");
}

namespace {

/// A job that the cache could not answer.
struct UncachedFile {
  FileJob *Job;
  std::string Key;
  HeaderFlags Flags;
  /// Made once the prelude is known.
  PrefixPlan Plan = {};
  /// Whether someone seems to be working on this file.
  bool IsBeingEdited = false;
};

using Group = std::vector<UncachedFile *>;
using Layers = std::vector<PchLayer>;

class Scheduler {
public:
  Scheduler(const SourceBuffers &Text, Cache &Store, const RunOptions &Options,
            size_t Jobs)
      : Files(Text.fileSystem()), Commit(Text.commit()),
        Stored(Files, Store, Options),
        Trees(Options.Project, Files, Options.Unlisted), Store(Store),
        Options(Options), Pool(Options.Limits), Status(Options.Progress, Jobs) {
  }

  void run(ArrayRef<FileJob *> Jobs) {
    std::vector<UncachedFile> Uncached;
    for (FileJob *Job : Jobs) {
      std::string Key = resultKey(*Job);
      const std::optional<WorkerOutput> Earlier = Stored.loadCurrent(Key);
      Job->FromCache =
          Earlier && areOthersCurrent(*Job, *Earlier, Stored.Checker, Trees) &&
          accept(*Job, *Earlier);
      if (Job->FromCache)
        Status.advance();
      else
        Uncached.push_back({Job, Key, HeaderFlags(Job->Command)});
    }

    IsSmallRun = Uncached.size() < MinFilesPerLayer;
    std::map<StringRef, Group> ByFlags;
    for (UncachedFile &File : Uncached) {
      File.IsBeingEdited = markAsSeen(*File.Job) && IsSmallRun &&
                           Options.ExpectEdits && Commit.empty();
      ByFlags[File.Flags.Key].push_back(&File);
      // Once, and not in each worker.
      Trees.around(File.Job->Command.Filename).words();
    }
    // And so is the database read.
    if (!IsSmallRun) {
      const StringRef First = Uncached.front().Job->Command.Filename;
      Trees.around(First).buildOf(First);
    }
    for (const Group &Alike : make_second_range(ByFlags))
      findOrMakeLayer(Alike, /*Depth=*/0, /*Below=*/{});
    Pool.run();
  }

private:
  std::string resultKey(const FileJob &Job) const {
    const auto Text = Files->getBufferForFile(Job.Command.Filename);
    // The content is also a dependency. As part of the key, it keeps the
    // results of two git branches from replacing each other.
    std::vector<std::string> Parts = {"result",
                                      Commit,
                                      Job.Command.Directory,
                                      describeOptions(Job.Options),
                                      Text ? digest((*Text)->getBuffer()) : "",
                                      utostr(Options.SkipBodies) +
                                          utostr(Options.Precompile) +
                                          utostr(Options.HoldBackKernels)};
    append_range(Parts, Job.Command.CommandLine);
    return Store.key(Parts);
  }

  /// Returns whether an earlier run had the same command.
  bool markAsSeen(const FileJob &Job) {
    const std::string Key = Store.key(Job.Command.CommandLine);
    if (Store.load(Key))
      return true;
    Store.store(Key, WorkerOutput::empty());
    return false;
  }

  bool accept(FileJob &Job, const WorkerOutput &Output) const {
    std::optional<FileResult> Result = deserializeResult(Output.payload());
    if (!Result)
      return false;
    Job.Result = std::move(*Result);
    Job.Output = Output;
    if (Options.ListFilesRead)
      Job.FilesRead =
          filesRead((Output.dependencies() + Job.Result.Others.Log).str());
    // It is large, and each later worker would inherit it.
    std::string().swap(Job.Result.Others.Log);
    return true;
  }

  /// Splits files that have \p Below precompiled by their prefix number
  /// \p Depth. The files' prefixes form a tree, with a layer where it forks.
  void groupByPrefix(const Group &Members, size_t Depth, const Layers &Below) {
    std::map<StringRef, Group> ByPrefix;
    for (UncachedFile *File : Members) {
      if (Depth < File->Plan.Prefixes.size())
        ByPrefix[File->Plan.Prefixes[Depth].Source].push_back(File);
      else
        analyse(*File, Below, Options.SkipBodies);
    }
    for (const Group &Alike : make_second_range(ByPrefix))
      findOrMakeLayer(Alike, Depth, Below);
  }

  bool isWorthALayer(const Group &Members, size_t Depth) const {
    // A small run is likely to be followed by another with the same flags.
    if (Depth == 0)
      return Members.size() > 1 || (IsSmallRun && Store.isWritable());
    const auto NextPrefix = [Depth](const UncachedFile *File) -> StringRef {
      const std::vector<Prefix> &Prefixes = File->Plan.Prefixes;
      return Depth + 1 < Prefixes.size() ? StringRef(Prefixes[Depth + 1].Source)
                                         : StringRef();
    };
    // The next edit will then cost no library, or only the file's own text.
    if (Store.isWritable() && any_of(Members, [&](const UncachedFile *File) {
          return File->Plan.Prefixes[Depth].EndsLibraries ||
                 (File->IsBeingEdited && NextPrefix(File).empty());
        }))
      return true;
    const bool Forks = NextPrefix(Members.front()).empty() ||
                       !all_equal(map_range(Members, NextPrefix));
    return Forks && Members.size() >= MinFilesPerLayer;
  }

  /// Proceeds with files that agree in their prefix number \p Depth.
  void findOrMakeLayer(const Group &Members, size_t Depth,
                       const Layers &Below) {
    if (!Options.Precompile)
      return analyseAll(Members, Below);
    const UncachedFile &First = *Members.front();
    const std::string Source = First.Plan.Prefixes[Depth].Source;
    const std::string Name =
        Stored.nameFor(First.Flags, Below, Source, Options.SkipBodies);
    if (std::optional<WorkerOutput> Earlier = Stored.loadCurrent(Name))
      return useLayer(Members, Depth, Below, {Name, Source, *Earlier});
    if (!isWorthALayer(Members, Depth))
      return groupByPrefix(Members, Depth + 1, Below);

    const auto Work = [=, &First](raw_ostream &OS) {
      LayerStore::writeOutput(
          OS, {First.Job->Command, Files, Below, Options.SkipBodies},
          [&](const ParseRequest &Request) {
            return precompile(Request, Name, Source).value_or("");
          });
    };
    const auto Done = [=](WorkerExit Exit) {
      Status.log(formatv("precompiled {0} for {1}",
                         Source.empty()
                             ? "the prelude"
                             : StringRef(Source).rtrim().rsplit(' ').second,
                         counted(Members.size(), "file")),
                 Exit);
      // An empty layer is stored as well, so that it is not tried again.
      if (std::optional<WorkerOutput> Made =
              WorkerOutput::read(std::move(Exit.Output))) {
        Store.store(Name, *Made);
        return useLayer(Members, Depth, Below, {Name, Source, *Made});
      }
      analyseAll(Members, Below);
    };
    Pool.add((Below.empty() ? PreludePriority : LayerPriority) + Members.size(),
             {Work, Done});
    prepareForCallers(Members);
  }

  /// The C++ file that binds a PyTorch extension has the library too, and needs
  /// it precompiled for itself. That is done while the CUDA files wait for
  /// theirs, and not by each of them afterwards.
  void prepareForCallers(const Group &Members) {
    const auto UsesLibrary = [](const UncachedFile *File) {
      return any_of(File->Plan.Prefixes, std::mem_fn(&Prefix::EndsLibraries));
    };
    if (Options.Limits.Workers == 1 || !Store.isWritable() ||
        none_of(Members, UsesLibrary) || std::exchange(HasPrepared, true))
      return;
    const auto Work = [=](raw_ostream &) {
      for (const UncachedFile *File : Members)
        if (ProjectUnits(*File->Job, Trees.around(File->Job->Command.Filename),
                         Stored)
                .prepareForCaller())
          return;
    };
    Pool.add(LayerPriority, {Work, [](WorkerExit) {}});
  }

  /// Puts \p Top on the layers of those files that can use it.
  void useLayer(const Group &Members, size_t Depth, const Layers &Below,
                PchLayer Top) {
    if (Top.Compiled.payload().empty())
      return analyseAll(Members, Below);
    if (Below.empty())
      for (UncachedFile *File : Members)
        File->Plan = Stored.plan(File->Job->Command.Filename, File->Flags, Top);

    const LayerFit Fit(Top);
    Group Able;
    for (UncachedFile *File : Members) {
      if (Fit.suits(File->Plan.Prefixes[Depth]))
        Able.push_back(File);
      else
        analyse(*File, Below, Options.SkipBodies);
    }
    Layers Stacked = Below;
    Stacked.push_back(std::move(Top));
    groupByPrefix(Able, Depth + 1, Stacked);
  }

  void analyseAll(const Group &Members, const Layers &Below) {
    for (const UncachedFile *File : Members)
      analyse(*File, Below, Options.SkipBodies);
  }

  void analyse(const UncachedFile &File, const Layers &Below, bool SkipBodies) {
    // A parse in full is also the last resort after a crash.
    const bool HoldsBack =
        Options.HoldBackKernels && (SkipBodies || !Below.empty());
    const auto Work = [=, &File](raw_ostream &OS) {
      LayerStore::writeOutput(OS, {File.Job->Command, Files, Below, SkipBodies},
                              [&](const ParseRequest &Request) {
                                return serialize(
                                    check(*File.Job, Request, HoldsBack));
                              });
    };
    const auto Done = [=, &File, Count = Below.size()](WorkerExit Exit) {
      FileJob &Job = *File.Job;
      const bool TookShortcut = SkipBodies || Count > 0;
      Status.log(
          formatv("parsed {0} {1}", displayPath(Job.Command.Filename),
                  TookShortcut ? "on " + counted(Count, "layer") : "in full"),
          Exit);
      const std::optional<WorkerOutput> Made =
          WorkerOutput::read(std::move(Exit.Output));
      const bool IsSound = Made && accept(Job, *Made);
      if (!IsSound)
        Job.Result = describeAbnormalExit(Exit, Options.Limits);
      for (const auto &[Other, Device] : Job.Result.Others.Parsed)
        Status.log("  with " + displayPath(Other) +
                   (Device.empty() ? "" : " for ") + Device);

      const bool PassedLimit = Exit.Status == WorkerExit::OutOfTime ||
                               Exit.Status == WorkerExit::OutOfMemory;
      if (Job.Result.Failed && !Job.Result.Failed->IsSourcesOwn &&
          TookShortcut && !PassedLimit)
        return analyse(File, /*Below=*/{}, /*SkipBodies=*/false);
      if (IsSound && Job.Result.Others.Uncounted.empty())
        Store.store(File.Key, *Made);
      Status.advance();
    };
    Pool.add(FilePriority + File.Plan.Bytes, {Work, Done});
  }

  /// In a worker.
  FileResult check(const FileJob &Job, const ParseRequest &Request,
                   bool HoldsBack) {
    ProjectUnits Others(Job, Trees.around(Job.Command.Filename), Stored,
                        Request.Layers, HoldsBack);
    FileResult Result = runChecks(Request, Job.Options, Others);
    // Only a parse of the whole unit can repair a kernel, or tell what it
    // spoils.
    if (Others.hasBrokenKernel())
      return check(Job, Request, /*HoldsBack=*/false);
    Result.Others = Others.account();
    return Result;
  }

  IntrusiveRefCntPtr<vfs::FileSystem> Files;
  std::string Commit;
  LayerStore Stored;
  ProjectTrees Trees;
  Cache &Store;
  const RunOptions &Options;
  WorkerPool Pool;
  Progress Status;
  bool IsSmallRun = false;
  bool HasPrepared = false;
};

} // namespace

bool areOthersCurrent(const FileJob &Job, const WorkerOutput &Output,
                      DependencyChecker &Checker, ProjectTrees &Trees) {
  const std::optional<FileResult> Result = deserializeResult(Output.payload());
  return Result && Checker.isCurrent(Result->Others.Log) &&
         Trees.around(Job.Command.Filename).agreesWith(Result->Others);
}

void runJobs(ArrayRef<FileJob *> Jobs, const SourceBuffers &Files, Cache &Store,
             const RunOptions &Options) {
  Scheduler(Files, Store, Options, Jobs.size()).run(Jobs);
}

} // namespace clang::cuda_launch
