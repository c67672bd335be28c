//===- Lint.cpp - One run over a project, start to finish -----------------===//

#include "Lint.h"
#include "Cache.h"
#include "Configuration.h"
#include "Fixer.h"
#include "HostCallers.h"
#include "Program.h"
#include "Scheduler.h"
#include "Selection.h"
#include "cuda-launch/Support/Files.h"
#include "cuda-launch/Support/Git.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Finds out now, not after minutes of analysis, that a file cannot be made.
static Error checkOutputFolders(const CommandLine &Options) {
  for (const std::string &File :
       {Options.Output, Options.WriteBaseline, Options.ExportFixes})
    if (!File.empty() && File != "-" && !sys::fs::exists(File) &&
        !sys::fs::is_directory(sys::path::parent_path(canonicalPath(File))))
      return fileError(File, "cannot write: its folder does not exist");
  return Error::success();
}

static Expected<Selection> makeSelection(StringRef FirstFile,
                                         const CommandLine &Options) {
  Selection Result;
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

  if (!Options.Since.empty()) {
    if (!Repository)
      return createStringError("--since: " + displayPath(FirstFile) +
                               " is not in a git repository");
    if (Error Failure = ChangedLines::since(Options.Since, *Repository)
                            .moveInto(Result.Changed))
      return createStringError("--since '" + Options.Since +
                               "': " + toString(std::move(Failure)));
  }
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
    if (Wanted.Excluded.contains(Command.Filename, Wanted.Root))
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
  for (const auto &[File, Why] : Outcome.Failures) {
    (IsLauncher ? printWarning : printError)(
        displayPath(File) +
        " was not analysed: " + describeCause(Why, canonicalPath(".")));
    printNote(Why.Cure);
  }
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

Expected<ExitCode> lint(const Project &Loaded, const CommandLine &Options) {
  if (Error Failure = checkOutputFolders(Options))
    return Failure;
  const std::string &FirstFile = Loaded.Commands.front().Filename;
  Expected<Selection> Wanted = makeSelection(FirstFile, Options);
  if (!Wanted)
    return Wanted.takeError();
  Wanted->IsWholeProject = Loaded.IsWhole && Options.Shards == 1;
  Expected<std::vector<Job>> Jobs = makeJobs(Loaded, *Wanted, Options);
  if (!Jobs)
    return Jobs.takeError();

  Sources Files;
  Cache Store(Options.CacheDir, Options.CacheBytes);
  const auto Analyse = [&](ArrayRef<Job *> Some) {
    runJobs(Some, Files, Store, Options);
  };
  Analyse(to_vector(make_pointer_range(*Jobs)));
  if (Wanted->IsWholeProject && pathBelow(Wanted->Root, FirstFile))
    Wanted->HostCallers =
        summarizeHostCallers(*Jobs, Wanted->Root, Options.Project, Analyse);
  for (const auto &[File, Cause] : Loaded.Unreadable) {
    if (Options.Shard > 1 || Wanted->Excluded.contains(File, Wanted->Root))
      continue;
    Jobs->emplace_back().Command.Filename = File;
    Jobs->back().Result = failedResult(Cause, "configure the build again");
  }

  if (Options.Fix != FixMode::None) {
    const auto Select = [&] { return Wanted->report(*Jobs, Files).Findings; };
    const size_t Fixed =
        fixUntilStable(*Jobs, Files, Options.Fix, {Select, Analyse});
    if (!Options.Diff)
      if (Error Failure = saveEdits(Files))
        return Failure;
    if (!Options.Quiet)
      errs() << (Options.Diff ? "the patch has " : "applied ")
             << counted(Fixed, "fix", "es") << " in "
             << counted(Files.edits().size(), "file") << '\n';
  }

  const Report Outcome = Wanted->report(*Jobs, Files);
  if (Error Failure = writeReport(Outcome, Options))
    return Failure;
  if (!Options.ExportFixes.empty())
    if (Error Failure =
            saveFile(Options.ExportFixes,
                     formatReplacements(Outcome.Findings, FirstFile)))
      return Failure;
  if (!Options.WriteBaseline.empty())
    if (Error Failure =
            writeBaseline(Outcome, Wanted->BaselineRoot, Options.WriteBaseline))
      return Failure;
  return exitCode(Outcome, Options);
}

} // namespace clang::cuda_launch
