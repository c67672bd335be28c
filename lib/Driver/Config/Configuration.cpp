//===- Configuration.cpp - clang-tidy's options for each file -------------===//

#include "Driver/Config/Configuration.h"
#include "Driver/Config/CheckNames.h"
#include "Driver/Config/Misspellings.h"
#include "Driver/Config/TidyContext.h"
#include "Support/CheckList.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace clang::cuda_launch {

std::string describeOptions(const ClangTidyOptions &Options) {
  std::vector<std::string> Lines;
  for (const auto &[Name, Option] : Options.CheckOptions)
    Lines.push_back(
        (Name + "=" + Option.Value + "@" + Twine(Option.Priority)).str());
  sort(Lines);
  Lines.push_back(Options.Checks.value_or(""));
  Lines.push_back(Options.WarningsAsErrors.value_or(""));
  return join(Lines, "\n");
}

/// Why \p Pattern is not a regular expression, if it is not.
static std::optional<std::string>
flawOf(const std::optional<std::string> &Pattern) {
  std::string Why;
  if (Pattern.value_or("").empty() || Regex(*Pattern).isValid(Why))
    return std::nullopt;
  return Why;
}

/// Has the checks read their options, and passes on their first complaint.
static Error validate(ClangTidyOptions Options) {
  for (const auto &Globs : {Options.Checks, Options.WarningsAsErrors})
    if (Error Failure = checkSpellingOfChecks(Globs.value_or("")))
      return Failure;

  Options.Checks = (EveryCheck + ",clang-tidy-config").str();
  TidyContext Tidy(Options);
  const ClangTidyOptions::OptionMap Known =
      tidy::ClangTidyASTConsumerFactory(Tidy.context()).getCheckOptions();
  const std::vector<tidy::ClangTidyError> Errors = Tidy.diagnostics().take();
  if (!Errors.empty())
    return createStringError(Errors.front().Message.Message);
  return checkSpellingOfOptions(Options.CheckOptions, Known);
}

static Expected<ClangTidyOptions> parse(StringRef Text, StringRef Source) {
  std::string Complaint;
  ErrorOr<ClangTidyOptions> Options = tidy::parseConfigurationWithDiags(
      MemoryBufferRef(Text, Source), [&](const SMDiagnostic &Problem) {
        if (Complaint.empty() && Problem.getKind() == SourceMgr::DK_Error)
          Complaint = ("line " + Twine(Problem.getLineNo()) + ": " +
                       Problem.getMessage())
                          .str();
      });
  if (!Options)
    return fileError(Source, Complaint.empty() ? Options.getError().message()
                                               : Complaint);
  if (Error Failure = validate(*Options))
    return fileError(Source, toString(std::move(Failure)));
  // clang-tidy lets a filter such as '*' pass.
  for (std::optional<std::string> *Pattern :
       {&Options->HeaderFilterRegex, &Options->ExcludeHeaderFilterRegex})
    if (flawOf(*Pattern))
      Pattern->reset();
  return *Options;
}

static ClangTidyOptions overrides(const ConfigFlags &Flags) {
  ClangTidyOptions Options;
  Options.Checks = Flags.Checks;
  Options.HeaderFilterRegex = Flags.HeaderFilter;
  Options.WarningsAsErrors = Flags.WarningsAsErrors;
  Options.ExtraArgs = Flags.ExtraArgs;
  if (Flags.Arch)
    Options.CheckOptions["CudaArch"] = StringRef(*Flags.Arch);
  if (Flags.Strict)
    Options.CheckOptions["CudaStrict"] = *Flags.Strict ? "true" : "false";
  return Options;
}

static Error validateOverrides(const ClangTidyOptions &Options) {
  if (const std::optional<std::string> Flaw = flawOf(Options.HeaderFilterRegex))
    return createStringError("bad header filter '" +
                             *Options.HeaderFilterRegex + "': " + *Flaw);
  return validate(Options);
}

/// Whether \p Checks turns on checks of ours, and of no other tool.
static bool isOursAlone(StringRef Checks) {
  SmallVector<StringRef> TurnedOn = splitGlobs(Checks);
  TurnedOn.erase(TurnedOn.begin(), find(reverse(TurnedOn), "-*").base());
  erase_if(TurnedOn, [](StringRef Glob) { return Glob.starts_with("-"); });
  return !TurnedOn.empty() && all_of(TurnedOn, [](StringRef Glob) {
    return Glob.starts_with("cuda-");
  });
}

Expected<ClangTidyOptions> Configuration::parseOnce(StringRef Text,
                                                    StringRef Source) {
  if (auto Known = BySource.find(Source); Known != BySource.end())
    return Known->second;
  Expected<ClangTidyOptions> Parsed = parse(Text, Source);
  if (Parsed)
    BySource[Source] = *Parsed;
  return Parsed;
}

/// The nearest comes first.
Expected<std::vector<ClangTidyOptions>>
Configuration::configurationsFor(StringRef Folder) {
  std::vector<ClangTidyOptions> Found;
  if (Flags.Config || !Flags.ConfigFile.empty()) {
    Expected<std::string> Text =
        Flags.Config ? *Flags.Config : readFile(Flags.ConfigFile);
    if (!Text)
      return Text.takeError();
    if (Error Failure =
            parseOnce(*Text, Flags.Config ? "--config" : Flags.ConfigFile)
                .moveInto(Found.emplace_back()))
      return Failure;
  }
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    if (!Found.empty() && !Found.back().InheritParentConfig.value_or(false))
      break;
    const std::string File = resolvePath(Folder, ".clang-tidy");
    // As in clang-tidy, an empty file does not hide its parent's.
    if (const ErrorOr<vfs::Status> Status = Files->status(File);
        !Status || !Status->isRegularFile() || Status->getSize() == 0)
      continue;
    const auto Text = Files->getBufferForFile(File);
    if (!Text)
      return fileError(File, "cannot read: " + Text.getError().message());
    if (Error Failure = parseOnce((*Text)->getBuffer(), File)
                            .moveInto(Found.emplace_back()))
      return Failure;
  }
  return Found;
}

Expected<ClangTidyOptions> Configuration::optionsIn(StringRef Folder) {
  if (auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  Expected<std::vector<ClangTidyOptions>> Found = configurationsFor(Folder);
  if (!Found)
    return Found.takeError();

  ClangTidyOptions Options;
  unsigned Priority = 0;
  for (const ClangTidyOptions &Source : reverse(*Found))
    Options.mergeWith(Source, ++Priority);
  // A filter such as '\.(h|hpp)$', written for other checks, would hide every
  // kernel in a .cuh.
  if (!Flags.Config && !isOursAlone(Options.Checks.value_or("")))
    Options.HeaderFilterRegex = Options.ExcludeHeaderFilterRegex = std::nullopt;
  Options.HeaderFilterRegex = Options.HeaderFilterRegex.value_or(".*");
  Options.Checks = withOurChecks(Options.Checks.value_or(""));

  const ClangTidyOptions Last = overrides(Flags);
  if (ByFolder.empty())
    if (Error Failure = validateOverrides(Last))
      return fileError("command line", toString(std::move(Failure)));
  Options.mergeWith(Last, ++Priority);
  // A glob such as '*' would also run the static analyzer.
  Options.Checks = "-*," + join(enabledChecks(Options), ",");
  return ByFolder[Folder] = Options;
}

} // namespace clang::cuda_launch
