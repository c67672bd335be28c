//===- Scheduler.cpp - Gets each file's result at the least cost ----------===//

#include "Driver/Scheduler.h"
#include "Driver/Cache.h"
#include "Driver/CommandLine.h"
#include "Driver/Configuration.h"
#include "Driver/Frontend.h"
#include "Driver/Inputs.h"
#include "Driver/LeadingIncludes.h"
#include "Driver/Program.h"
#include "Driver/Progress.h"
#include "Driver/Sources.h"
#include "Driver/WorkerPool.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace clang::cuda_launch {

/// With fewer files than this to share it, a layer costs more than it saves.
static constexpr size_t MinFilesPerLayer = 3;

// Files wait for layers, so those go first. But a new prelude starts only when
// there is nothing else to do, or all of them would be in memory at once.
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
struct Miss {
  Job *Wanted;
  std::string Key;
  SharedFlags Flags;
  /// Made once the prelude is known.
  FilePlan Plan = {};
  /// Whether someone seems to be working on this file.
  bool IsBeingEdited = false;
};

using Group = std::vector<Miss *>;
using Layers = std::vector<Layer>;

class Scheduler {
public:
  Scheduler(const Sources &Text, Cache &Store, const CommandLine &Options,
            size_t Jobs)
      : Files(Text.fileSystem()), Commit(Text.commit()), Checker(Files),
        Scanner(*Files), Store(Store), Options(Options), Pool(Options.Limits),
        Status(Options, Jobs) {}

  void run(ArrayRef<Job *> Jobs) {
    std::vector<Miss> Misses;
    for (Job *Wanted : Jobs) {
      std::string Key = resultKey(*Wanted);
      const std::optional<Artifact> Stored = loadCurrent(Key);
      Wanted->FromCache = Stored && accept(*Wanted, *Stored);
      if (Wanted->FromCache)
        Status.advance();
      else
        Misses.push_back({Wanted, Key, SharedFlags(Wanted->Command)});
    }

    IsSmallRun = Misses.size() < MinFilesPerLayer;
    std::map<StringRef, Group> ByFlags;
    for (Miss &File : Misses) {
      File.IsBeingEdited = markAsSeen(*File.Wanted) && IsSmallRun &&
                           Options.Compiler.empty() && Commit.empty() &&
                           Options.Fix == FixMode::None;
      ByFlags[File.Flags.Key].push_back(&File);
    }
    for (const Group &Alike : make_second_range(ByFlags))
      sharePrefix(Alike, /*Depth=*/0, {});
    Pool.run();
  }

private:
  std::string resultKey(const Job &Wanted) const {
    const auto Text = Files->getBufferForFile(Wanted.Command.Filename);
    // The content is among the inputs too. Here it gives each branch of a
    // repository entries of its own.
    std::vector<std::string> Parts = {"result",
                                      Commit,
                                      Wanted.Command.Directory,
                                      describeOptions(Wanted.Options),
                                      Text ? digest((*Text)->getBuffer()) : "",
                                      utostr(Options.SkipBodies) +
                                          utostr(Options.Precompile)};
    append_range(Parts, Wanted.Command.CommandLine);
    return Store.key(Parts);
  }

  /// Returns whether an earlier run had the same command.
  bool markAsSeen(const Job &Wanted) {
    const std::string Key = Store.key(Wanted.Command.CommandLine);
    if (Store.load(Key))
      return true;
    Store.store(Key, Artifact::empty());
    return false;
  }

  std::optional<Artifact> loadCurrent(StringRef Key) {
    std::optional<Artifact> Stored = Store.load(Key);
    return Stored && Checker.isCurrent(Stored->inputs()) ? Stored
                                                         : std::nullopt;
  }

  bool accept(Job &Wanted, const Artifact &Product) const {
    std::optional<FileResult> Result = deserializeResult(Product.payload());
    if (!Result)
      return false;
    Wanted.Result = std::move(*Result);
    Wanted.Product = Product;
    if (Options.Fix != FixMode::None)
      Wanted.FilesRead = filesRead(Product.inputs());
    return true;
  }

  /// Splits files that have \p Below precompiled by their prefix number
  /// \p Depth. The files' prefixes form a tree, with a layer where it forks.
  void branch(const Group &Members, size_t Depth, const Layers &Below) {
    std::map<StringRef, Group> ByPrefix;
    for (Miss *File : Members) {
      if (Depth < File->Plan.Prefixes.size())
        ByPrefix[File->Plan.Prefixes[Depth].Source].push_back(File);
      else
        analyse(*File, Below, Options.SkipBodies);
    }
    for (const Group &Alike : make_second_range(ByPrefix))
      sharePrefix(Alike, Depth, Below);
  }

  bool isWorthALayer(const Group &Members, size_t Depth) const {
    // A small run is likely to be followed by another with the same flags.
    if (Depth == 0)
      return Members.size() > 1 || (IsSmallRun && Store.isWritable());
    const auto NextPrefix = [Depth](const Miss *File) -> StringRef {
      const std::vector<Prefix> &Prefixes = File->Plan.Prefixes;
      return Depth + 1 < Prefixes.size() ? StringRef(Prefixes[Depth + 1].Source)
                                         : StringRef();
    };
    // The next edit will then cost only the file's own text.
    if (Store.isWritable() && any_of(Members, [&](const Miss *File) {
          return File->IsBeingEdited && NextPrefix(File).empty();
        }))
      return true;
    const bool Forks = NextPrefix(Members.front()).empty() ||
                       !all_equal(map_range(Members, NextPrefix));
    return Forks && Members.size() >= MinFilesPerLayer;
  }

  /// Proceeds with files that agree in their prefix number \p Depth.
  void sharePrefix(const Group &Members, size_t Depth, const Layers &Below) {
    if (!Options.Precompile)
      return analyseAll(Members, Below);
    const Miss &First = *Members.front();
    const std::string Source = First.Plan.Prefixes[Depth].Source;
    const std::string Name =
        Store.key({"layer", utostr(Options.SkipBodies), Source,
                   Below.empty() ? First.Flags.Key
                                 : Below.back().Compiled.checksum().str()});
    if (std::optional<Artifact> Stored = loadCurrent(Name))
      return stack(Members, Depth, Below, {Name, Source, *Stored});
    if (!isWorthALayer(Members, Depth))
      return branch(Members, Depth + 1, Below);

    const auto Work = [=, &First](raw_ostream &OS) {
      record(OS, First, Below, Options.SkipBodies,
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
      if (std::optional<Artifact> Made =
              Artifact::read(std::move(Exit.Output))) {
        Store.store(Name, *Made);
        return stack(Members, Depth, Below, {Name, Source, *Made});
      }
      analyseAll(Members, Below);
    };
    Pool.add((Below.empty() ? PreludePriority : LayerPriority) + Members.size(),
             {Work, Done});
  }

  /// Puts \p Top on the layers of those files that can use it.
  void stack(const Group &Members, size_t Depth, const Layers &Below,
             Layer Top) {
    if (Top.Compiled.payload().empty())
      return analyseAll(Members, Below);
    const LayerPayload Facts = LayerPayload::read(Top.Compiled.payload());
    if (Below.empty()) {
      const StringSet<> InPrelude = setOfLines(Facts.SystemIncludes);
      for (Miss *File : Members)
        File->Plan = Scanner.plan(File->Wanted->Command.Filename, File->Flags,
                                  InPrelude);
    }

    const StringMap<std::string> Read = filesRead(Top.Compiled.inputs());
    const StringSet<> Tested = setOfLines(Facts.TestedMacros);
    const auto WasRead = [&](StringRef File) { return Read.contains(File); };
    const auto WasTested = [&](StringRef Guard) {
      return !Guard.empty() && Tested.contains(Guard);
    };
    Group Able;
    for (Miss *File : Members) {
      const Prefix &Own = File->Plan.Prefixes[Depth];
      if (any_of(Own.OpenFiles, WasRead) || any_of(Own.OpenGuards, WasTested))
        analyse(*File, Below, Options.SkipBodies);
      else
        Able.push_back(File);
    }
    Layers Stacked = Below;
    Stacked.push_back(std::move(Top));
    branch(Able, Depth + 1, Stacked);
  }

  void analyseAll(const Group &Members, const Layers &Below) {
    for (const Miss *File : Members)
      analyse(*File, Below, Options.SkipBodies);
  }

  void analyse(const Miss &File, const Layers &Below, bool SkipBodies) {
    const auto Work = [=, &File](raw_ostream &OS) {
      record(OS, File, Below, SkipBodies, [&](const ParseRequest &Request) {
        return serialize(analyseFile(Request, File.Wanted->Options));
      });
    };
    const auto Done = [=, &File, Count = Below.size()](WorkerExit Exit) {
      Job &Wanted = *File.Wanted;
      const bool TookShortcut = SkipBodies || Count > 0;
      Status.log(
          formatv("parsed {0} {1}", displayPath(Wanted.Command.Filename),
                  TookShortcut ? "on " + counted(Count, "layer") : "in full"),
          Exit);
      const std::optional<Artifact> Made =
          Artifact::read(std::move(Exit.Output));
      const bool IsSound = Made && accept(Wanted, *Made);
      if (!IsSound)
        Wanted.Result = describeAbnormalExit(Exit, Options.Limits);
      const bool PassedLimit = Exit.Status == WorkerExit::OutOfTime ||
                               Exit.Status == WorkerExit::OutOfMemory;
      if (Wanted.Result.Failed && TookShortcut && !PassedLimit)
        return analyse(File, {}, /*SkipBodies=*/false);
      if (IsSound)
        Store.store(File.Key, *Made);
      Status.advance();
    };
    Pool.add(FilePriority + File.Plan.Bytes, {Work, Done});
  }

  /// In a worker: writes the artifact whose payload \p Make returns.
  void record(raw_ostream &OS, const Miss &File, const Layers &Below,
              bool SkipBodies,
              function_ref<std::string(const ParseRequest &)> Make) const {
    const auto Recorder = makeIntrusiveRefCnt<RecordingFileSystem>(Files);
    const std::string Payload =
        Make({File.Wanted->Command, Recorder, Below, SkipBodies});
    const StringRef Inherited =
        Below.empty() ? "" : Below.back().Compiled.inputs();
    Artifact::write(OS, Payload, Recorder->logAfter(Inherited));
  }

  IntrusiveRefCntPtr<vfs::FileSystem> Files;
  std::string Commit;
  InputChecker Checker;
  IncludeScanner Scanner;
  Cache &Store;
  const CommandLine &Options;
  WorkerPool Pool;
  Progress Status;
  bool IsSmallRun = false;
};

} // namespace

void runJobs(ArrayRef<Job *> Jobs, const Sources &Files, Cache &Store,
             const CommandLine &Options) {
  Scheduler(Files, Store, Options, Jobs.size()).run(Jobs);
}

} // namespace clang::cuda_launch
