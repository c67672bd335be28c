//===- CommandLine.cpp - What the user asked for --------------------------===//

#include "Driver/CommandLine.h"
#include "Arch/TargetList.h"
#include "Driver/Formats/EditorProtocol.h"
#include "Support/Console.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace clang::cuda_launch {

char AlreadyReported::ID;

/// "a, b or c", with \p Conjunction before the last.
static std::string listFormats(ArrayRef<const OutputFormat *> Formats,
                               StringRef Conjunction) {
  std::string List;
  for (const OutputFormat *Format : Formats) {
    if (Format != Formats.front())
      List += Format == Formats.back() ? (" " + Conjunction + " ").str() : ", ";
    List += Format->Name;
  }
  return List;
}

namespace {

constexpr StringLiteral Overview =
    "finds and fixes bad CUDA kernel launches.\n\n"
    "  Takes files or folders, and their flags from compile_commands.json or\n"
    "  from after '--'. Exits with 0 if all is clean, 1 if there are "
    "findings,\n"
    "  and 2 if something could not be analysed.\n";

enum Shortcut { SkipBodies, Precompile, HoldBack };

/// The options, registered with LLVM's parser while this object lives.
struct Flags {
  using Text = cl::opt<std::string>;
  using Switch = cl::opt<bool>;

  cl::OptionCategory Input{"1. Files"};
  cl::OptionCategory Checking{"2. Checks"};
  cl::OptionCategory Reporting{"3. Findings"};
  cl::OptionCategory Running{"4. Resources"};
  cl::OptionCategory Other{"5. Other tasks"};

  const std::string FormatNames = listFormats(allFormats(), "or");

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
      cl::desc("Also report the ceilings that real data can reach")};
  Switch Registers{"registers", cl::cat(Checking),
      cl::desc("Ask nvcc for the registers that kernels use")};
  Text HeaderFilter{"header-filter", cl::cat(Checking), cl::value_desc("regex"),
      cl::desc("The headers to report in (all of the project's)")};
  Text WarningsAsErrors{"warnings-as-errors", cl::cat(Checking),
      cl::value_desc("globs"), cl::desc("Report these checks as errors")};

  Text Format{"format", cl::cat(Reporting), cl::value_desc("name"),
      cl::init("text"), cl::desc(FormatNames)};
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
          clEnumValN(Precompile, "precompiling", "Of shared includes"),
          clEnumValN(HoldBack, "holding-back", "Of other units' kernels"))};

  Switch ListChecks{"list-checks", cl::cat(Other),
      cl::desc("List the checks that are on")};
  Switch ListLaunches{"list-launches", cl::cat(Other),
      cl::desc("List the launches, and each check's verdict")};
  Switch Ceilings{"ceilings", cl::cat(Other),
      cl::desc("List the least input that breaks each launcher")};
  Text Explain{"explain", cl::cat(Other), cl::value_desc("check"),
      cl::desc("Print a check's documentation")};
  Switch Init{"init", cl::cat(Other),
      cl::desc("Write a starting .clang-tidy and compile_flags.txt")};
  Text ExportCommands{"export-compile-commands", cl::cat(Other),
      cl::value_desc("dir"), cl::desc("Write a database for Clang's tools")};
  Switch Launcher{"launcher", cl::cat(Other),
      cl::desc("Lint, then run the nvcc command that follows")};
  Switch ForEditor{"for-editor", cl::Hidden, cl::cat(Other),
      cl::desc("Answer cuda-launch-clangd, whose texts are on standard input")};
  // clang-format on
};

} // namespace

template <typename T>
static std::optional<T> ifGiven(const cl::opt<T> &Option) {
  if (Option.getNumOccurrences() == 0)
    return std::nullopt;
  return Option.getValue();
}

using OptionList = ArrayRef<const cl::Option *>;

static const cl::Option *firstGiven(OptionList Options) {
  for (const cl::Option *Option : Options)
    if (Option->getNumOccurrences() > 0)
      return Option;
  return nullptr;
}

/// Fails if one of \p Some is given together with one of \p Others.
static Error forbid(OptionList Some, OptionList Others) {
  const cl::Option *One = firstGiven(Some);
  const cl::Option *Other = firstGiven(Others);
  if (!One || !Other)
    return Error::success();
  return createStringError(
      "--" + One->ArgStr + " cannot be used with " +
      (Other->hasArgStr() ? "--" + Other->ArgStr.str() : "paths"));
}

static Error checkCombination(const Flags &F) {
  using Options = std::vector<const cl::Option *>;
  const Options Tasks = {&F.Init,           &F.Explain,       &F.ListChecks,
                         &F.ExportCommands, &F.WriteBaseline, &F.Launcher,
                         &F.ListLaunches,   &F.Ceilings,      &F.ForEditor};
  for (size_t I = 0; I < Tasks.size(); ++I)
    if (Error Failure = forbid(Tasks[I], ArrayRef(Tasks).drop_front(I + 1)))
      return Failure;

  // cl::list overloads its operator&.
  const std::pair<Options, Options> Conflicts[] = {
      {{&F.Fix, &F.FixNotes, &F.Diff}, Tasks},
      // Exported fixes would not fit the fixed files.
      {{&F.Fix, &F.Diff}, {&F.ExportFixes}},
      {{&F.Diff}, {&F.Format}},
      {{&F.ForEditor}, {&F.Format, &F.ExportFixes, &F.Since}},
      // A baseline of some of the findings would lose the others.
      {{&F.WriteBaseline}, {&F.Baseline, &F.Since, &F.Shard}},
      {{&F.Init, &F.ExportCommands, &F.ListLaunches, &F.Ceilings},
       {&F.Baseline, &F.Since}},
      {{&F.Init, &F.ExportCommands},
       {&F.Shard, &F.Registers, std::addressof(F.Exclude),
        std::addressof(F.ExtraArgs)}},
      {{&F.Launcher}, {std::addressof(F.Paths), &F.Shard}},
      {{&F.Config}, {&F.ConfigFile}}};
  for (const auto &[Some, Others] : Conflicts)
    if (Error Failure = forbid(Some, Others))
      return Failure;
  return Error::success();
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

/// Fails unless \p Chosen has the \p Writer that \p Task needs.
static Error checkWriter(const cl::Option &Task, const OutputFormat &Chosen,
                         OutputFormat::Writer OutputFormat::*Writer) {
  if (Chosen.*Writer)
    return Error::success();
  const auto Able = to_vector(
      make_filter_range(allFormats(), [&](const OutputFormat *Format) {
        return Format->*Writer != nullptr;
      }));
  return createStringError("--" + Task.ArgStr + " has the formats " +
                           listFormats(Able, "and"));
}

static Error readFormat(const Flags &F, CommandLine &Result) {
  Result.Format = findFormat(F.Format);
  if (!Result.Format)
    return createStringError("unknown format '" + F.Format + "'; use " +
                             F.FormatNames);
  if (F.ListLaunches)
    return checkWriter(F.ListLaunches, *Result.Format,
                       &OutputFormat::WriteLaunches);
  if (F.Ceilings)
    return checkWriter(F.Ceilings, *Result.Format,
                       &OutputFormat::WriteCeilings);
  return Error::success();
}

static Error readEditorInput(const Flags &F, CommandLine &Result) {
  if (!F.ForEditor)
    return Error::success();
  Result.Format = &EditorFormat;
  const auto Input = MemoryBuffer::getSTDIN();
  if (!Input)
    return fileError("standard input", Input.getError().message());
  return decodeTexts((*Input)->getBuffer()).moveInto(Result.Unsaved);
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
  Result.Run.Limits.Workers =
      F.Jobs ? F.Jobs : hardware_concurrency().compute_thread_count();
  Result.Run.Limits.Time = Seconds(F.Timeout.getValue());
  Result.Run.Limits.MemoryBytes = static_cast<uint64_t>(F.MemoryLimit) << 20;
  Result.CacheBytes = static_cast<uint64_t>(F.CacheSize) << 20;
  Result.Run.SkipBodies = !is_contained(F.Without, SkipBodies);
  Result.Run.Precompile = !is_contained(F.Without, Precompile);
  Result.Run.HoldBackKernels = !is_contained(F.Without, HoldBack);

  if (!F.NoCache)
    Result.CacheDir = F.CacheDir.empty() ? userCacheFolder().value_or("")
                                         : canonicalPath(F.CacheDir);
  return Error::success();
}

static ConfigFlags readConfigFlags(const Flags &F) {
  ConfigFlags Result;
  Result.Checks = ifGiven(F.Checks);
  Result.Config = ifGiven(F.Config);
  Result.ConfigFile = F.ConfigFile;
  Result.HeaderFilter = ifGiven(F.HeaderFilter);
  Result.WarningsAsErrors = ifGiven(F.WarningsAsErrors);
  Result.Arch = ifGiven(F.Arch);
  Result.Strict = ifGiven(F.Strict);
  Result.ExtraArgs.assign(F.ExtraArgs.begin(), F.ExtraArgs.end());
  return Result;
}

static void copyUncheckedValues(const Flags &F, CommandLine &Result) {
  Result.Init = F.Init;
  Result.ListChecks = F.ListChecks;
  Result.ListLaunches = F.ListLaunches;
  Result.ListCeilings = F.Ceilings;
  Result.Explain = ifGiven(F.Explain);
  Result.ExportCommands = F.ExportCommands;
  Result.Project.Paths.assign(F.Paths.begin(), F.Paths.end());
  Result.Project.BuildDir = F.BuildDir;
  Result.Project.NeedsNvcc = F.Registers;
  Result.Run.Project = Result.Project;
  Result.Exclude.assign(F.Exclude.begin(), F.Exclude.end());
  Result.Tidy = readConfigFlags(F);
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

  if (F.Verbose)
    Result.Run.Progress = ProgressStyle::Log;
  else if (!Result.Quiet)
    Result.Run.Progress = ProgressStyle::Counter;
  Result.Run.ExpectEdits = !F.Launcher && Result.Fix == FixMode::None;
  Result.Run.ListFilesRead = Result.Fix != FixMode::None;
}

/// Returns our own arguments. Those after "--" or "--launcher" are the
/// compiler's, and go to \p Result.
static ArrayRef<const char *> splitOffCompiler(ArrayRef<const char *> Arguments,
                                               CommandLine &Result) {
  for (const auto &[Index, Argument] : enumerate(Arguments)) {
    const StringRef Word = Argument;
    const ArrayRef<const char *> Rest = Arguments.drop_front(Index + 1);
    if (Word == "--") {
      Result.Project.Flags.assign(Rest.begin(), Rest.end());
      return Arguments.take_front(Index);
    }
    if (Word == "--launcher" || Word == "-launcher") {
      Result.Compiler.assign(Rest.begin(), Rest.end());
      return Arguments.take_front(Index + 1);
    }
  }
  return Arguments;
}

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> Arguments) {
  CommandLine Result;
  const ArrayRef<const char *> Ours = splitOffCompiler(Arguments, Result);

  // LLVM's libraries have registered thousands of options of their own.
  cl::ResetCommandLineParser();
  Flags F;
  cl::HideUnrelatedOptions(
      {&F.Input, &F.Checking, &F.Reporting, &F.Running, &F.Other});
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << ToolName << ' ' << toolVersion()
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
  for (const auto Read :
       {readFormat, readEditorInput, readShard, readResources})
    if (Error Failure = Read(F, Result))
      return Failure;
  if (Expected<TargetList> Targets = parseTargetList(F.Arch); !Targets)
    return createStringError("--arch: " + toString(Targets.takeError()));
  copyUncheckedValues(F, Result);
  return Result;
}

} // namespace clang::cuda_launch
