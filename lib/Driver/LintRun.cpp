//===- LintRun.cpp - Analyses, fixes and reports, in that order -----------===//

#include "Driver/LintRun.h"

#include "Driver/Config/CheckNames.h"
#include "Driver/Config/Configuration.h"
#include "Driver/Fix/ExportedFixes.h"
#include "Driver/Fix/FixScope.h"
#include "Driver/Fix/Fixer.h"
#include "Driver/Fix/Patch.h"
#include "Driver/Formats/RunSummary.h"
#include "Driver/FragmentJobs.h"
#include "Driver/Join/ReportBuilder.h"
#include "Driver/Run/BrokenUnits.h"
#include "Driver/Run/Cache.h"
#include "Driver/Run/LaunchingFiles.h"
#include "Driver/Run/Retries.h"
#include "Driver/Run/Scheduler.h"
#include "Driver/Since/CommitFileSystem.h"
#include "Driver/Since/PastRun.h"
#include "Driver/UnknownSizes.h"
#include "Support/Console.h"
#include "Support/Files.h"
#include "Support/Git.h"
#include "Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The file whose repository is the project's root. One in the working
/// directory's repository is preferred, since a link or the database may bring
/// in files from elsewhere.
static StringRef leadingFile(const Project &Loaded) {
  const std::string Here = canonicalPath(".");
  const std::string Top = repositoryAbove(Here).value_or(Here);
  for (const tooling::CompileCommand &Command : Loaded.Commands)
    if (pathBelow(Top, Command.Filename))
      return Command.Filename;
  return Loaded.Commands.front().Filename;
}

/// Adds what the project says will not be analysed. The first shard reports it.
static void addSkipped(const Project &Loaded, ReportBuilder &Builder) {
  std::vector<SkippedPath> All = Loaded.Skipped;
  for (const auto &[File, Cause] : Loaded.Unreadable)
    All.push_back({File, Cause, "configure the build again"});
  for (const auto &[Path, Cause, Cure] : All)
    if (!Builder.isExcluded(Path))
      Builder.Skipped.push_back({Path, *failedResult(Cause, Cure).Failed});
}

/// Without git, the baseline's own folder is the best sign of the root.
static std::optional<std::string>
baselineFolderAbove(StringRef File, const CommandLine &Options) {
  const std::string Stored = canonicalPath(
      Options.Baseline.empty() ? Options.WriteBaseline : Options.Baseline);
  const StringRef Folder = sys::path::parent_path(Stored);
  return pathBelow(Folder, File) ? std::optional(Folder.str()) : std::nullopt;
}

static Expected<Baseline> readBaseline(StringRef File) {
  Expected<std::string> Text = readFile(File);
  if (!Text)
    return Text.takeError();
  Expected<Baseline> Parsed = Baseline::parse(*Text);
  if (!Parsed)
    return fileError(File, toString(Parsed.takeError()));
  return Parsed;
}

static Expected<ReportBuilder> makeReportBuilder(const Project &Loaded,
                                                 const CommandLine &Options) {
  ReportBuilder Result;
  const StringRef FirstFile = leadingFile(Loaded);
  const std::optional<std::string> Repository = findRepository(FirstFile);
  Result.Root = Result.BaselineRoot = Repository.value_or(canonicalPath("."));
  if (Error Failure =
          Exclusions::create(Options.Exclude).moveInto(Result.Excluded))
    return Failure;

  if (!Repository)
    Result.BaselineRoot =
        baselineFolderAbove(FirstFile, Options).value_or(Result.Root);
  if (!Options.Baseline.empty())
    if (Error Failure =
            readBaseline(Options.Baseline).moveInto(Result.Accepted))
      return Failure;

  Result.IsShard = Options.Shards > 1;

  Result.Headers = Loaded.Headers;
  if (Options.Shard == 1)
    addSkipped(Loaded, Result);
  return Result;
}

/// The jobs of this shard. It is an error if no shard has any, except under
/// --launcher, where the build names one file at a time.
static Expected<std::vector<FileJob>> makeJobs(const Project &Loaded,
                                               const ReportBuilder &Builder,
                                               const CommandLine &Options) {
  Configuration Config(Options.Tidy);
  std::vector<FileJob> Jobs;
  // The files in the order that they are dealt to the shards.
  StringMap<size_t> Turns;
  StringRef WhyNone = "--exclude leaves no file to analyse";
  for (const tooling::CompileCommand &Command : Loaded.Commands) {
    if (Builder.isExcluded(Command.Filename))
      continue;
    Expected<tidy::ClangTidyOptions> Tidy =
        Config.optionsIn(sys::path::parent_path(Command.Filename));
    if (!Tidy)
      return Tidy.takeError();
    if (enabledChecks(*Tidy).empty()) {
      WhyNone = "no check is turned on; see -checks and .clang-tidy";
      continue;
    }

    if (Options.ListCeilings)
      Tidy->CheckOptions[ListCeilingsOption] = "true";

    // Only the shard of its includer can tell whether a fragment was read.
    const auto Part = Loaded.Fragments.find(Command.Filename);
    const StringRef Whole =
        Part == Loaded.Fragments.end() ? Command.Filename : Part->second;
    const size_t Turn = Turns.try_emplace(Whole, Turns.size()).first->second;
    if (Turn % Options.Shards + 1 == Options.Shard)

      Jobs.push_back(makeJob(Command, std::move(*Tidy)));
  }
  if (Turns.empty() && Options.Compiler.empty())
    return createStringError(WhyNone);
  return Jobs;
}

static std::string formatReport(const Report &Results,
                                const CommandLine &Options, bool Colour) {
  if (Options.Diff)
    return formatPatch(Results.Files, Results.Root);
  // People need not be shown the findings that they are accepting.
  if (!Options.WriteBaseline.empty() && Options.Format == &TextFormat)
    return "";
  std::string Text;
  raw_string_ostream OS(Text);
  OS.enable_colors(Colour);
  if (Options.ListLaunches)
    Options.Format->WriteLaunches(OS, Results);
  else if (Options.ListCeilings)
    Options.Format->WriteCeilings(OS, Results);
  else
    Options.Format->WriteFindings(OS, Results);
  return Text;
}

static Error writeReport(const Report &Results, const CommandLine &Options) {
  const bool IsLauncher = !Options.Compiler.empty();
  if (IsLauncher && Options.Output == "-") {
    // Standard output is the compiler's.
    errs() << formatReport(Results, Options, wantsColour(errs()));
  } else {
    const bool Colour = Options.Output == "-" && wantsColour(outs());
    if (Error Failure =
            saveFile(Options.Output, formatReport(Results, Options, Colour)))
      return Failure;
  }
  printFailures(Results, IsLauncher ? Severity::Warning : Severity::Error);
  if (!IsLauncher)
    printUnseenLaunches(Results);
  if (Options.ListCeilings && Results.Ceilings.empty())
    printNote("no ceiling was found, which does not prove that there is none");
  if (!Options.Quiet)
    writeSummary(errs(), Results);
  return Error::success();
}

static Error writeBaseline(const Report &Results, StringRef Root,
                           StringRef File) {
  if (!Results.Failures.empty())
    return fileError(File, "not written, because it would lack the findings "
                           "of the files that failed");
  Baseline Accepted;
  for (const StoredFinding &Found : Results.Findings)
    Accepted.add(Results.identity(Found, Root));
  return saveFile(File, Accepted.str());
}

static ExitCode exitCode(const Report &Results, const CommandLine &Options) {
  // Under --launcher only errors stop the build. The compiler will report a
  // file that did not parse, if it cannot parse it either.
  if (!Options.Compiler.empty())
    return any_of(Results.Findings, std::mem_fn(&StoredFinding::IsError))
               ? ExitFindings
               : ExitClean;
  if (!Results.Failures.empty())
    return ExitTrouble;
  if (Options.ListLaunches || Options.ListCeilings ||
      !Options.WriteBaseline.empty())
    return ExitClean;
  const bool HasPatch = Options.Diff && !Results.Files.edits().empty();
  return HasPatch || !Results.Findings.empty() ? ExitFindings : ExitClean;
}

namespace {

class LintRun {
public:
  LintRun(Project &Loaded, const CommandLine &Options, ReportBuilder Builder,
          std::vector<FileJob> Jobs)
      : Loaded(Loaded), Options(Options), Builder(std::move(Builder)),
        Jobs(std::move(Jobs)), Files(Options.Unsaved),
        Store(Options.CacheDir, Options.CacheBytes) {}

  /// \p Base is the commit to compare with, or empty.
  Error analyse(StringRef Base);
  Error applyFixes();
  Expected<ExitCode> report();

private:
  size_t fix(MutableArrayRef<FileJob> Some, SourceBuffers &Text);
  void countRegistersAgain();
  Error exportFixes(const Report &Results);

  Project &Loaded;
  const CommandLine &Options;
  ReportBuilder Builder;
  std::vector<FileJob> Jobs;
  SourceBuffers Files;
  Cache Store;
};

} // namespace

static Error sinceError(const CommandLine &Options, Error Cause) {
  return createStringError("--since '" + Options.Since +
                           "': " + toString(std::move(Cause)));
}

Error LintRun::analyse(StringRef Base) {
  const auto Run = [&](ArrayRef<FileJob *> Some) {
    runJobs(Some, Files, Store, Options.Run);
  };
  Retries Guesses(Loaded, Run);
  const auto RunAndRetry = [&](ArrayRef<FileJob *> Some) { Guesses.run(Some); };
  ProjectTrees Trees(Options.Project, Files.fileSystem());
  runAroundFragments(Jobs, {Loaded, Trees, Builder, RunAndRetry});
  for (const std::string &Remark : Guesses.remarks())
    printNote(Remark);

  if (Base.empty() || Builder.findings(Jobs, Files).Findings.empty())
    return Error::success();
  const PresentRun Present{Options.Since, Options.Project, Options.Tidy,
                           Options.Run,   Loaded,          Builder,
                           Jobs,          Files,           Store};
  if (Error Failure = findPastFindings(Base, Present).moveInto(Builder.Past))
    return sinceError(Options, std::move(Failure));
  return Error::success();
}

/// Makes the fixes in \p Text, and counts them.
size_t LintRun::fix(MutableArrayRef<FileJob> Some, SourceBuffers &Text) {
  const FixScope Scope(Options.Project, Loaded);
  const auto Select = [&] { return Builder.findings(Some, Text).Findings; };
  const auto Analyse = [&](ArrayRef<FileJob *> Readers) {
    runJobs(Readers, Text, Store, Options.Run);
  };
  const auto FindBroken = [&](ArrayRef<OtherUnit> Units) {
    return findBrokenUnits(Units, Text, Store, Options.Run);
  };
  const auto MayEdit = [&](StringRef File) { return Scope.contains(File); };
  return fixUntilStable(Some, Text, Options.Fix,
                        {Select, Analyse, FindBroken, MayEdit});
}

/// nvcc sees the fixes only once they are saved.
void LintRun::countRegistersAgain() {
  std::vector<FileJob *> Waiting;
  for (FileJob &Job : Jobs)
    if (Job.Result.Others.Uncounted.ForUnsavedText)
      Waiting.push_back(&Job);
  if (!Waiting.empty())
    runJobs(Waiting, Files, Store, Options.Run);
}

Error LintRun::applyFixes() {
  const size_t Fixed = fix(Jobs, Files);
  if (!Options.Diff) {
    if (Error Failure = saveEdits(Files))
      return Failure;
    countRegistersAgain();
  }
  if (!Options.Quiet)
    errs() << (Options.Diff ? "the patch has " : "applied ")
           << counted(Fixed, "fix", "es") << " in "
           << counted(Files.edits().size(), "file") << '\n';
  return Error::success();
}

/// Fixes a copy, since the report is of the files as they are.
Error LintRun::exportFixes(const Report &Results) {
  std::vector<FileJob> Copies = Jobs;
  SourceBuffers Fixed;
  fix(Copies, Fixed);
  return saveFile(Options.ExportFixes,
                  formatReplacements(Results.Findings, Options.Fix,
                                     Fixed.edits(), leadingFile(Loaded)));
}

Expected<ExitCode> LintRun::report() {
  ProjectTrees Trees(Options.Project, Files.fileSystem());
  explainFailures(Jobs, Loaded, Trees);
  Report Results = Builder.report(Jobs, Files);
  Results.AllChecks = allChecks();
  if (Options.Compiler.empty())
    warnOfUnknownSizes(Jobs, Trees);
  if (Error Failure = writeReport(Results, Options))
    return Failure;
  if (!Options.ExportFixes.empty())
    if (Error Failure = exportFixes(Results))
      return Failure;
  if (!Options.WriteBaseline.empty())
    if (Error Failure =
            writeBaseline(Results, Builder.BaselineRoot, Options.WriteBaseline))
      return Failure;
  return exitCode(Results, Options);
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

Expected<ExitCode> lintProject(Project Loaded, const CommandLine &Options) {
  Expected<ReportBuilder> Builder = makeReportBuilder(Loaded, Options);
  if (!Builder)
    return Builder.takeError();
  if (!Options.Project.Paths.empty()) {
    const SourceBuffers Text(Options.Unsaved);
    ProjectTrees Trees(Options.Project, Text.fileSystem());
    for (const tooling::CompileCommand &Command : Loaded.Commands)
      Builder->Named.insert(Command.Filename);
    Builder->Launching = addLaunchingFiles(Loaded, Trees, *Text.fileSystem());
  }
  Expected<std::string> Base = findBase(Loaded, Options);
  if (!Base)
    return Base.takeError();
  Expected<std::vector<FileJob>> Jobs = makeJobs(Loaded, *Builder, Options);
  if (!Jobs)
    return Jobs.takeError();

  LintRun Run(Loaded, Options, std::move(*Builder), std::move(*Jobs));
  if (Error Failure = Run.analyse(*Base))
    return Failure;
  if (Options.Fix != FixMode::None && Options.ExportFixes.empty())
    if (Error Failure = Run.applyFixes())
      return Failure;
  return Run.report();
}

} // namespace clang::cuda_launch
