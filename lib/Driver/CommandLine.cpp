//===- CommandLine.cpp - What the user asked for --------------------------===//

#include "Driver/CommandLine.h"
#include "Arch/TargetList.h"
#include "Driver/Program.h"
#include "Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace clang::cuda_launch {
namespace {

constexpr StringLiteral Overview =
    "finds and fixes bad CUDA kernel launches.\n\n"
    "  Takes files or folders, and their flags from compile_commands.json or\n"
    "  from after '--'. Exits with 0 if all is clean, 1 if there are "
    "findings,\n"
    "  and 2 if something could not be analysed.\n";

enum Shortcut { SkipBodies, Precompile };

/// The options, registered with LLVM's parser while this object lives.
struct Flags {
  using Text = cl::opt<std::string>;
  using Switch = cl::opt<bool>;

  cl::OptionCategory Input{"1. Files"};
  cl::OptionCategory Checking{"2. Checks"};
  cl::OptionCategory Reporting{"3. Findings"};
  cl::OptionCategory Running{"4. Resources"};
  cl::OptionCategory Other{"5. Other tasks"};

  // clang-format off
  cl::list<std::string> Paths{cl::Positional, cl::cat(Input),
      cl::desc("[PATH...] [-- FLAGS]")};
  Text BuildDir{"p", cl::cat(Input), cl::value_desc("build"),
      cl::desc("The folder of compile_commands.json")};
  cl::list<std::string> Exclude{"exclude", cl::cat(Input),
      cl::value_desc("glob"), cl::desc("Leave out files and folders")};
  cl::list<std::string> ExtraArgs{"extra-arg", cl::cat(Input),
      cl::value_desc("flag"), cl::desc("Add a flag of Clang's to each command")};
  Text Shard{"shard", cl::cat(Input), cl::value_desc("k/n"),
      cl::desc("Take the k-th of n parts of the files")};

  Text Checks{"checks", cl::cat(Checking), cl::value_desc("globs"),
      cl::desc("Turn checks on, or off with a leading '-'")};
  Text Config{"config", cl::cat(Checking), cl::value_desc("yaml"),
      cl::desc("Use this in place of .clang-tidy")};
  Text ConfigFile{"config-file", cl::cat(Checking), cl::value_desc("file"),
      cl::desc("Use this file in place of .clang-tidy")};
  Text Arch{"arch", cl::cat(Checking), cl::value_desc("list"),
      cl::desc("The GPUs to check for, such as sm_80,sm_90")};
  Switch Strict{"strict", cl::cat(Checking),
      cl::desc("Also report what only an unbounded input causes")};
  Text HeaderFilter{"header-filter", cl::cat(Checking), cl::value_desc("regex"),
      cl::desc("The headers to report in (all of the project's)")};
  Text WarningsAsErrors{"warnings-as-errors", cl::cat(Checking),
      cl::value_desc("globs"), cl::desc("Report these checks as errors")};

  Text OutputFormat{"format", cl::cat(Reporting), cl::value_desc("name"),
      cl::init("text"), cl::desc("text, json, sarif, github or gitlab")};
  Text Output{"output", cl::cat(Reporting), cl::value_desc("file"),
      cl::init("-"), cl::desc("Write the report to a file")};
  Text Baseline{"baseline", cl::cat(Reporting), cl::value_desc("file"),
      cl::desc("Leave out the findings that the file lists")};
  Text WriteBaseline{"write-baseline", cl::cat(Reporting),
      cl::value_desc("file"), cl::desc("List today's findings in the file")};
  Text Since{"since", cl::cat(Reporting), cl::value_desc("rev"),
      cl::desc("Keep the findings that are new since then")};
  Switch Fix{"fix", cl::cat(Reporting), cl::desc("Apply the fixes")};
  Switch FixNotes{"fix-notes", cl::cat(Reporting),
      cl::desc("Also apply the fixes that notes suggest")};
  Switch Diff{"diff", cl::cat(Reporting),
      cl::desc("Print the fixes as a patch, and change nothing")};
  Text ExportFixes{"export-fixes", cl::cat(Reporting), cl::value_desc("file"),
      cl::desc("Write YAML for clang-apply-replacements")};
  Switch Quiet{"quiet", cl::cat(Reporting),
      cl::desc("Print no progress and no summary")};
  Switch Verbose{"verbose", cl::cat(Reporting),
      cl::desc("Print the time and memory of each file")};

  cl::opt<unsigned> Jobs{"j", cl::Prefix, cl::cat(Running), cl::value_desc("n"),
      cl::desc("Files to analyse at a time (all cores)")};
  cl::opt<double> Timeout{"timeout", cl::cat(Running), cl::init(300),
      cl::value_desc("seconds"), cl::desc("For each file (300); 0 for none")};
  cl::opt<unsigned> MemoryLimit{"memory-limit", cl::cat(Running), cl::init(8192),
      cl::value_desc("MiB"), cl::desc("For each file (8192); 0 for none")};
  Text CacheDir{"cache-dir", cl::cat(Running), cl::value_desc("folder"),
      cl::desc("($XDG_CACHE_HOME/cuda-launch-tidy)")};
  cl::opt<unsigned> CacheSize{"cache-size", cl::cat(Running), cl::init(1024),
      cl::value_desc("MiB"), cl::desc("The most that the cache holds (1024)")};
  Switch NoCache{"no-cache", cl::cat(Running),
      cl::desc("Neither read nor write the cache")};
  cl::list<Shortcut> Without{"without", cl::Hidden, cl::CommaSeparated,
      cl::cat(Running), cl::desc("Turn shortcuts off, to test them"),
      cl::values(
          clEnumValN(SkipBodies, "skipping", "Of system headers' functions"),
          clEnumValN(Precompile, "precompiling", "Of shared includes"))};

  Switch ListChecks{"list-checks", cl::cat(Other),
      cl::desc("List the checks that are on")};
  Switch ListLaunches{"list-launches", cl::cat(Other),
      cl::desc("List the launches, and each check's verdict")};
  Text Explain{"explain", cl::cat(Other), cl::value_desc("check"),
      cl::desc("Print a check's documentation")};
  Switch Init{"init", cl::cat(Other),
      cl::desc("Write a starting .clang-tidy and .clangd")};
  Text ExportCommands{"export-compile-commands", cl::cat(Other),
      cl::value_desc("dir"), cl::desc("Write a database for Clang's tools")};
  Switch Launcher{"launcher", cl::cat(Other),
      cl::desc("Lint, then run the nvcc command that follows")};
  // clang-format on
};

} // namespace

template <typename T>
static std::optional<T> ifGiven(const cl::opt<T> &Option) {
  if (Option.getNumOccurrences() == 0)
    return std::nullopt;
  return Option.getValue();
}

static Error checkCombination(const Flags &F) {
  const auto FirstGiven = [](ArrayRef<const cl::Option *> Options) {
    const auto *Found = find_if(Options, [](const cl::Option *Option) {
      return Option->getNumOccurrences() > 0;
    });
    return Found == Options.end() ? nullptr : *Found;
  };
  const auto Forbid = [&](ArrayRef<const cl::Option *> Some,
                          ArrayRef<const cl::Option *> Others) -> Error {
    const cl::Option *One = FirstGiven(Some);
    const cl::Option *Other = FirstGiven(Others);
    if (!One || !Other)
      return Error::success();
    return createStringError(
        "--" + One->ArgStr + " cannot be used with " +
        (Other->hasArgStr() ? "--" + Other->ArgStr.str() : "paths"));
  };

  const cl::Option *const Tasks[] = {
      &F.Init,          &F.Explain,  &F.ListChecks,  &F.ExportCommands,
      &F.WriteBaseline, &F.Launcher, &F.ListLaunches};
  for (size_t I = 0; I < std::size(Tasks); ++I)
    if (Error Failure = Forbid(Tasks[I], ArrayRef(Tasks).drop_front(I + 1)))
      return Failure;
  if (Error Failure = Forbid({&F.Fix, &F.FixNotes, &F.Diff}, Tasks))
    return Failure;
  // Exported fixes would not fit the fixed files.
  if (Error Failure = Forbid({&F.Fix, &F.Diff}, &F.ExportFixes))
    return Failure;
  if (Error Failure = Forbid(&F.Diff, &F.OutputFormat))
    return Failure;
  // A baseline of some of the findings would lose the others.
  if (Error Failure =
          Forbid(&F.WriteBaseline, {&F.Baseline, &F.Since, &F.Shard}))
    return Failure;
  if (Error Failure = Forbid({&F.Init, &F.ExportCommands, &F.ListLaunches},
                             {&F.Baseline, &F.Since}))
    return Failure;
  if (Error Failure = Forbid(
          {&F.Init, &F.ExportCommands},
          {&F.Shard, std::addressof(F.Exclude), std::addressof(F.ExtraArgs)}))
    return Failure;
  if (Error Failure = Forbid(&F.Launcher, {std::addressof(F.Paths), &F.Shard}))
    return Failure;
  return Forbid(&F.Config, &F.ConfigFile);
}

/// An empty value is most likely a variable that a script did not set.
static Error checkNotEmpty(const Flags &F) {
  for (const Flags::Text *Option :
       {&F.BuildDir, &F.Shard, &F.ConfigFile, &F.Output, &F.Baseline,
        &F.WriteBaseline, &F.Since, &F.ExportFixes, &F.CacheDir,
        &F.ExportCommands})
    if (Option->getNumOccurrences() > 0 && Option->empty())
      return createStringError("--" + Option->ArgStr + " needs a value");
  return Error::success();
}

static Error readFormat(const Flags &F, CommandLine &Result) {
  const auto Chosen = StringSwitch<std::optional<Format>>(F.OutputFormat)
                          .Case("text", Format::Text)
                          .Case("json", Format::Json)
                          .Case("sarif", Format::Sarif)
                          .Case("github", Format::GitHub)
                          .Case("gitlab", Format::GitLab)
                          .Default(std::nullopt);
  if (!Chosen)
    return createStringError("unknown format '" + F.OutputFormat +
                             "'; use text, json, sarif, github or gitlab");
  if (F.ListLaunches && Chosen != Format::Text && Chosen != Format::Json)
    return createStringError("--list-launches has the formats text and json");
  Result.OutputFormat = *Chosen;
  return Error::success();
}

static Error readShard(const Flags &F, CommandLine &Result) {
  if (F.Shard.empty())
    return Error::success();
  const auto [Part, Parts] = StringRef(F.Shard).split('/');
  if (Part.getAsInteger(10, Result.Shard) ||
      Parts.getAsInteger(10, Result.Shards) || Result.Shard == 0 ||
      Result.Shard > Result.Shards)
    return createStringError("--shard takes K/N with K from 1 to N, not '" +
                             F.Shard + "'");
  return Error::success();
}

static Error readResources(const Flags &F, CommandLine &Result) {
  if (!(F.Timeout >= 0))
    return createStringError("--timeout takes a number of seconds, or 0");
  if (F.CacheSize == 0)
    return createStringError("--cache-size cannot be 0; use --no-cache");
  Result.Limits.Workers =
      F.Jobs ? F.Jobs : hardware_concurrency().compute_thread_count();
  Result.Limits.Time = Seconds(F.Timeout.getValue());
  Result.Limits.MemoryBytes = static_cast<uint64_t>(F.MemoryLimit) << 20;
  Result.CacheBytes = static_cast<uint64_t>(F.CacheSize) << 20;
  Result.SkipBodies = !is_contained(F.Without, SkipBodies);
  Result.Precompile = !is_contained(F.Without, Precompile);

  if (!F.NoCache)
    Result.CacheDir = F.CacheDir.empty() ? userCacheFolder().value_or("")
                                         : canonicalPath(F.CacheDir);
  return Error::success();
}

static void copyPlainValues(const Flags &F, CommandLine &Result) {
  Result.Init = F.Init;
  Result.ListChecks = F.ListChecks;
  Result.ListLaunches = F.ListLaunches;
  Result.Explain = ifGiven(F.Explain);
  Result.ExportCommands = F.ExportCommands;
  Result.Project.Paths.assign(F.Paths.begin(), F.Paths.end());
  Result.Project.BuildDir = F.BuildDir;
  Result.Exclude.assign(F.Exclude.begin(), F.Exclude.end());
  Result.Checks = ifGiven(F.Checks);
  Result.Config = ifGiven(F.Config);
  Result.ConfigFile = F.ConfigFile;
  Result.HeaderFilter = ifGiven(F.HeaderFilter);
  Result.WarningsAsErrors = ifGiven(F.WarningsAsErrors);
  Result.Arch = ifGiven(F.Arch);
  Result.Strict = ifGiven(F.Strict);
  Result.ExtraArgs.assign(F.ExtraArgs.begin(), F.ExtraArgs.end());
  Result.Baseline = F.Baseline;
  Result.WriteBaseline = F.WriteBaseline;
  Result.Since = F.Since;
  Result.Output = F.Output;
  Result.ExportFixes = F.ExportFixes;
  Result.Diff = F.Diff;
  if (F.FixNotes)
    Result.Fix = FixMode::WarningsAndNotes;
  else if (F.Fix || F.Diff || !F.ExportFixes.empty())
    Result.Fix = FixMode::Warnings;
  Result.Quiet = F.Quiet || F.Launcher;
  Result.Verbose = F.Verbose;
}

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> Arguments) {
  // What follows "--" or "--launcher" is the compiler's.
  const auto *Split = find_if(Arguments, [](StringRef Word) {
    return Word == "--" || Word == "--launcher" || Word == "-launcher";
  });
  std::vector<const char *> Ours(Arguments.begin(), Split);
  CommandLine Result;
  if (Split != Arguments.end()) {
    const bool IsLauncher = StringRef(*Split) != "--";
    (IsLauncher ? Result.Compiler : Result.Project.Flags)
        .assign(Split + 1, Arguments.end());
    if (IsLauncher)
      Ours.push_back(*Split);
  }

  // LLVM's libraries have registered thousands of options of their own.
  cl::ResetCommandLineParser();
  Flags F;
  cl::HideUnrelatedOptions(
      {&F.Input, &F.Checking, &F.Reporting, &F.Running, &F.Other});
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << ProgramName << ' ' << ProgramVersion
       << " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(static_cast<int>(Ours.size()), Ours.data(),
                                   Overview, &errs()))
    return make_error<AlreadyReported>();

  if (F.Launcher && Result.Compiler.empty())
    return createStringError("--launcher needs a compiler's command after it");
  if (Error Failure = checkCombination(F))
    return Failure;
  if (Error Failure = checkNotEmpty(F))
    return Failure;
  for (const auto Read : {readFormat, readShard, readResources})
    if (Error Failure = Read(F, Result))
      return Failure;
  if (Expected<TargetList> Targets = parseTargetList(F.Arch); !Targets)
    return createStringError("--arch: " + toString(Targets.takeError()));
  copyPlainValues(F, Result);
  return Result;
}

} // namespace clang::cuda_launch
