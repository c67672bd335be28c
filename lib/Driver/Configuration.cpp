//===- Configuration.cpp - clang-tidy's options for each file -------------===//

#include "Configuration.h"
#include "CommandLine.h"
#include "Program.h"
#include "TidyContext.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "cuda-launch/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace clang::cuda_launch {

std::vector<std::string> allChecks() {
  static const std::vector<std::string> Names = [] {
    ClangTidyOptions Options;
    Options.Checks = EveryCheck.str();
    TidyContext Tidy(Options);
    return tidy::ClangTidyASTConsumerFactory(Tidy.context()).getCheckNames();
  }();
  return Names;
}

std::vector<std::string> enabledChecks(const ClangTidyOptions &Options) {
  const tidy::GlobList Globs(Options.Checks.value_or(""));
  std::vector<std::string> Names = allChecks();
  erase_if(Names, [&](StringRef Name) { return !Globs.contains(Name); });
  return Names;
}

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

/// Has the checks read their options, and passes on their first complaint.
static Error validate(ClangTidyOptions Options, StringRef Source) {
  for (const std::optional<std::string> &Pattern :
       {Options.HeaderFilterRegex, Options.ExcludeHeaderFilterRegex})
    if (std::string Why;
        !Pattern.value_or("").empty() && !Regex(*Pattern).isValid(Why))
      return fileError(Source, "bad header filter '" + *Pattern + "': " + Why);

  const std::string Checks = Options.Checks.value_or("");
  for (const StringRef Glob : splitGlobs(Checks)) {
    Options.Checks = Glob.str();
    if (Glob.starts_with(CheckPrefix) && enabledChecks(Options).empty())
      return fileError(Source,
                       "there is no check '" + Glob + "'; see -list-checks");
  }

  Options.Checks = (EveryCheck + ",clang-tidy-config").str();
  TidyContext Tidy(Options);
  tidy::ClangTidyASTConsumerFactory(Tidy.context()).getCheckOptions();
  const std::vector<tidy::ClangTidyError> Errors = Tidy.diagnostics().take();
  if (!Errors.empty())
    return fileError(Source, Errors.front().Message.Message);
  return Error::success();
}

static Expected<ClangTidyOptions> parse(StringRef Text, StringRef Source) {
  std::string Complaint;
  const ErrorOr<ClangTidyOptions> Options = tidy::parseConfigurationWithDiags(
      MemoryBufferRef(Text, Source), [&](const SMDiagnostic &Problem) {
        if (Complaint.empty() && Problem.getKind() == SourceMgr::DK_Error)
          Complaint = ("line " + Twine(Problem.getLineNo()) + ": " +
                       Problem.getMessage())
                          .str();
      });
  if (!Options)
    return fileError(Source, Complaint.empty() ? Options.getError().message()
                                               : Complaint);
  if (Error Failure = validate(*Options, Source))
    return Failure;
  return *Options;
}

static ClangTidyOptions overrides(const CommandLine &Flags) {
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

Expected<ClangTidyOptions> Configuration::optionsIn(StringRef Folder) {
  if (auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;

  // The nearest comes first.
  std::vector<const ClangTidyOptions *> Found;
  const auto Add = [&](const std::string &Source,
                       std::optional<std::string> Text) -> Error {
    if (!BySource.contains(Source)) {
      Expected<std::string> Yaml = Text ? *Text : readFile(Source);
      if (!Yaml)
        return Yaml.takeError();
      Expected<ClangTidyOptions> Parsed = parse(*Yaml, Source);
      if (!Parsed)
        return Parsed.takeError();
      BySource[Source] = std::move(*Parsed);
    }
    Found.push_back(&BySource[Source]);
    return Error::success();
  };
  if (Flags.Config || !Flags.ConfigFile.empty())
    if (Error Failure =
            Add(Flags.Config ? "--config" : Flags.ConfigFile, Flags.Config))
      return Failure;
  for (StringRef Above = Folder; !Above.empty();
       Above = sys::path::parent_path(Above)) {
    if (!Found.empty() && !Found.back()->InheritParentConfig.value_or(false))
      break;
    const std::string File = Above.rtrim('/').str() + "/.clang-tidy";
    if (sys::fs::is_regular_file(File))
      if (Error Failure = Add(File, std::nullopt))
        return Failure;
  }

  ClangTidyOptions Options;
  Options.HeaderFilterRegex = ".*";
  unsigned Priority = 0;
  for (const ClangTidyOptions *Source : reverse(Found))
    Options.mergeWith(*Source, ++Priority);
  Options.Checks = withOurChecks(Options.Checks.value_or(""));

  const ClangTidyOptions Last = overrides(Flags);
  if (ByFolder.empty())
    if (Error Failure = validate(Last, "command line"))
      return Failure;
  Options.mergeWith(Last, ++Priority);
  return ByFolder[Folder] = Options;
}

} // namespace clang::cuda_launch
