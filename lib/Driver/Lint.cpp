//===- Lint.cpp - One run over a project, start to finish -----------------===//

#include "Driver/Lint.h"
#include "Driver/Cache.h"
#include "Driver/Configuration.h"
#include "Driver/FixScope.h"
#include "Driver/Fixer.h"
#include "Driver/HostCallers.h"
#include "Driver/Program.h"
#include "Driver/Scheduler.h"
#include "Driver/Selection.h"
#include "Driver/Since.h"
#include "Driver/Snapshot.h"
#include "Support/Files.h"
#include "Support/Git.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The file by which the root is found. One that a link or the database brings
/// in from elsewhere would mislead.
static StringRef leadingFile(const Project &Loaded) {
  const std::string Here = canonicalPath(".");
  const std::string Top = repositoryAbove(Here).value_or(Here);
  for (const tooling::CompileCommand &Command : Loaded.Commands)
    if (pathBelow(Top, Command.Filename))
      return Command.Filename;
  return Loaded.Commands.front().Filename;
}

/// Adds what the project says will not be analysed. The first shard reports it.
static void addSkipped(const Project &Loaded, Selection &Wanted) {
  std::vector<SkippedPath> All = Loaded.Skipped;
  for (const auto &[File, Cause] : Loaded.Unreadable)
    All.push_back({File, Cause, "configure the build again"});
  for (const auto &[Path, Cause, Cure] : All)
    if (!Wanted.isExcluded(Path))
      Wanted.Skipped.push_back({Path, *failedResult(Cause, Cure).Failed});
}

static Expected<Selection> makeSelection(const Project &Loaded,
                                         const CommandLine &Options) {
  Selection Result;
  const StringRef FirstFile = leadingFile(Loaded);
  const std::optional<std::string> Repository = findRepository(FirstFile);
  Result.Root = Result.BaselineRoot = Repository.value_or(canonicalPath("."));
  if (Error Failure =
          Exclusions::create(Options.Exclude).moveInto(Result.Excluded))
    return Failure;

  // Without git, the baseline's own folder is the best sign of the root.
  const std::string Stored = canonicalPath(
      Options.Baseline.empty() ? Options.WriteBaseline : Options.Baseline);
  if (const StringRef Folder = sys::path::parent_path(Stored);
      !Repository && pathBelow(Folder, FirstFile))
    Result.BaselineRoot = Folder;
  if (!Options.Baseline.empty()) {
    Expected<std::string> Text = readFile(Options.Baseline);
    if (!Text)
      return Text.takeError();
    if (Error Failure = Baseline::parse(*Text).moveInto(Result.Accepted))
      return fileError(Options.Baseline, toString(std::move(Failure)));
  }

  Result.IsShard = Options.Shards > 1;
  Result.IsWholeProject = Loaded.IsWhole && !Result.IsShard;
  Result.Headers = Loaded.Headers;
  if (Options.Shard == 1)
    addSkipped(Loaded, Result);
  if (Result.IsWholeProject && pathBelow(Result.Root, FirstFile))
    copy_if(listHostFiles(Result.Root), std::back_inserter(Result.HostFiles),
            [&](StringRef File) { return !Result.isExcluded(File); });
  return Result;
}

/// The jobs of this shard. Having none to share out is an error, except under
/// a build system, which names one file at a time.
static Expected<std::vector<Job>> makeJobs(const Project &Loaded,
                                           const Selection &Wanted,
                                           const CommandLine &Options) {
  Configuration Config(Options);
  std::vector<Job> Jobs;
  size_t Files = 0;
  StringRef Previous;
  StringRef WhyNone = "--exclude leaves no file to analyse";
  for (const tooling::CompileCommand &Command : Loaded.Commands) {
    if (Wanted.isExcluded(Command.Filename))
      continue;
    Expected<tidy::ClangTidyOptions> Tidy =
        Config.optionsIn(sys::path::parent_path(Command.Filename));
    if (!Tidy)
      return Tidy.takeError();
    if (enabledChecks(*Tidy).empty()) {
      WhyNone = "no check is turned on; see -checks and .clang-tidy";
      continue;
    }
    Files += std::exchange(Previous, Command.Filename) != Command.Filename;
    if ((Files - 1) % Options.Shards + 1 == Options.Shard)
      Jobs.push_back(makeJob(Command, std::move(*Tidy)));
  }
  if (Files == 0 && Options.Compiler.empty())
    return createStringError(WhyNone);
  return Jobs;
}

static std::string formatReport(const Report &Outcome,
                                const CommandLine &Options, bool Colour) {
  if (Options.Diff)
    return formatPatch(Outcome.Files, Outcome.Root);
  std::string Text;
  raw_string_ostream OS(Text);
  switch (Options.OutputFormat) {
  case Format::Text:
    if (Options.ListLaunches)
      writeLaunches(OS, Outcome);
    else if (Options.WriteBaseline.empty())
      writeText(OS, Outcome, Colour);
    break;
  case Format::Json:
    writeJson(OS, Outcome, Options.ListLaunches);
    break;
  case Format::Sarif:
    writeSarif(OS, Outcome);
    break;
  case Format::GitHub:
    writeGitHub(OS, Outcome);
    break;
  case Format::GitLab:
    writeGitLab(OS, Outcome);
    break;
  }
  return Text;
}

static Error writeReport(const Report &Outcome, const CommandLine &Options) {
  const bool IsLauncher = !Options.Compiler.empty();
  if (IsLauncher && Options.Output == "-") {
    // Standard output is the compiler's.
    errs() << formatReport(Outcome, Options, wantsColour(errs()));
  } else {
    const bool Colour = Options.Output == "-" && wantsColour(outs());
    if (Error Failure =
            saveFile(Options.Output, formatReport(Outcome, Options, Colour)))
      return Failure;
  }
  printFailures(Outcome, /*AsErrors=*/!IsLauncher);
  if (!IsLauncher)
    printUnseenLaunches(Outcome);
  if (!Options.Quiet)
    writeSummary(errs(), Outcome);
  return Error::success();
}

static Error writeBaseline(const Report &Outcome, StringRef Root,
                           StringRef File) {
  if (!Outcome.Failures.empty())
    return fileError(File, "not written, because it would lack the findings "
                           "of the files that failed");
  Baseline Accepted;
  for (const StoredFinding &Found : Outcome.Findings)
    Accepted.add(Outcome.identity(Found, Root));
  return saveFile(File, Accepted.str());
}

static ExitCode exitCode(const Report &Outcome, const CommandLine &Options) {
  // A build stops for errors only. What did not parse is the compiler's to
  // judge.
  if (!Options.Compiler.empty())
    return any_of(Outcome.Findings, std::mem_fn(&StoredFinding::IsError))
               ? ExitFindings
               : ExitClean;
  if (!Outcome.Failures.empty())
    return ExitTrouble;
  if (Options.ListLaunches || !Options.WriteBaseline.empty())
    return ExitClean;
  const bool HasPatch = Options.Diff && !Outcome.Files.edits().empty();
  return HasPatch || !Outcome.Findings.empty() ? ExitFindings : ExitClean;
}

namespace {

class Run {
public:
  Run(const Project &Loaded, const CommandLine &Options, Selection Wanted,
      std::vector<Job> Jobs)
      : Loaded(Loaded), Options(Options), Wanted(std::move(Wanted)),
        Jobs(std::move(Jobs)), Store(Options.CacheDir, Options.CacheBytes) {}

  /// \p Base is the commit to compare with, or empty.
  Error analyse(StringRef Base);
  Error applyFixes();
  Expected<ExitCode> report();

private:
  size_t fix(MutableArrayRef<Job> Some, Sources &Text);
  Error exportFixes(const Report &Outcome);

  const Project &Loaded;
  const CommandLine &Options;
  Selection Wanted;
  std::vector<Job> Jobs;
  Sources Files;
  Cache Store;
};

} // namespace

static Error sinceError(const CommandLine &Options, Error Cause) {
  return createStringError("--since '" + Options.Since +
                           "': " + toString(std::move(Cause)));
}

Error Run::analyse(StringRef Base) {
  const auto Analyse = [&](ArrayRef<Job *> Some) {
    runJobs(Some, Files, Store, Options);
  };
  Analyse(to_vector(make_pointer_range(Jobs)));
  if (Error Failure =
          summarizeHostCallers(Jobs, Wanted.HostFiles, *Files.fileSystem(),
                               Options.Project, Analyse)
              .moveInto(Wanted.HostCallers))
    return Failure;

  if (Base.empty() || Wanted.findings(Jobs, Files).Findings.empty())
    return Error::success();
  if (Error Failure =
          findPastFindings(Base, {Options, Loaded, Wanted, Jobs, Files, Store})
              .moveInto(Wanted.Past))
    return sinceError(Options, std::move(Failure));
  return Error::success();
}

/// Makes the fixes in \p Text, and counts them.
size_t Run::fix(MutableArrayRef<Job> Some, Sources &Text) {
  const FixScope Scope(Options.Project, Loaded);
  const auto Select = [&] { return Wanted.findings(Some, Text).Findings; };
  const auto Analyse = [&](ArrayRef<Job *> Readers) {
    runJobs(Readers, Text, Store, Options);
  };
  const auto MayEdit = [&](StringRef File) { return Scope.contains(File); };
  return fixUntilStable(Some, Text, Options.Fix, {Select, Analyse, MayEdit});
}

Error Run::applyFixes() {
  const size_t Fixed = fix(Jobs, Files);
  if (!Options.Diff)
    if (Error Failure = saveEdits(Files))
      return Failure;
  if (!Options.Quiet)
    errs() << (Options.Diff ? "the patch has " : "applied ")
           << counted(Fixed, "fix", "es") << " in "
           << counted(Files.edits().size(), "file") << '\n';
  return Error::success();
}

/// Fixes a copy, since the report is of the files as they are.
Error Run::exportFixes(const Report &Outcome) {
  std::vector<Job> Copies = Jobs;
  Sources Fixed;
  fix(Copies, Fixed);
  return saveFile(Options.ExportFixes,
                  formatReplacements(Outcome.Findings, Options.Fix,
                                     Fixed.edits(), leadingFile(Loaded)));
}

Expected<ExitCode> Run::report() {
  const Report Outcome = Wanted.report(Jobs, Files);
  if (Error Failure = writeReport(Outcome, Options))
    return Failure;
  if (!Options.ExportFixes.empty())
    if (Error Failure = exportFixes(Outcome))
      return Failure;
  if (!Options.WriteBaseline.empty())
    if (Error Failure =
            writeBaseline(Outcome, Wanted.BaselineRoot, Options.WriteBaseline))
      return Failure;
  return exitCode(Outcome, Options);
}

/// The commit that `--since` compares with. Empty without that option.
static Expected<std::string> findBase(const Project &Loaded,
                                      const CommandLine &Options) {
  if (Options.Since.empty())
    return "";
  const StringRef File = leadingFile(Loaded);
  const std::optional<std::string> Repository = findRepository(File);
  if (!Repository)
    return createStringError("--since: " + displayPath(File) +
                             " is not in a git repository");
  Expected<std::string> Base = findMergeBase(*Repository, Options.Since);
  if (!Base)
    return sinceError(Options, Base.takeError());
  return Base;
}

Expected<ExitCode> lint(const Project &Loaded, const CommandLine &Options) {
  Expected<Selection> Wanted = makeSelection(Loaded, Options);
  if (!Wanted)
    return Wanted.takeError();
  Expected<std::string> Base = findBase(Loaded, Options);
  if (!Base)
    return Base.takeError();
  Expected<std::vector<Job>> Jobs = makeJobs(Loaded, *Wanted, Options);
  if (!Jobs)
    return Jobs.takeError();

  Run This(Loaded, Options, std::move(*Wanted), std::move(*Jobs));
  if (Error Failure = This.analyse(*Base))
    return Failure;
  if (Options.Fix != FixMode::None && Options.ExportFixes.empty())
    if (Error Failure = This.applyFixes())
      return Failure;
  return This.report();
}

} // namespace clang::cuda_launch
