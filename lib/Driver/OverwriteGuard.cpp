//===- OverwriteGuard.cpp - Keeps outputs from replacing other files ------===//

#include "Driver/OverwriteGuard.h"
#include "Driver/Formats/OutputFormat.h"
#include "Driver/Formats/Recognition.h"
#include "Driver/Report/Baseline.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

static bool isReport(StringRef Text) {
  return any_of(allFormats(), [&](const OutputFormat *Format) {
    return Format->Recognises(Text);
  });
}

static bool isPatch(StringRef Text) {
  return linesMatch(Text, "^--- \"?a/", R"(^[-+ @\])");
}

/// One that a merge has left with conflicts is still a baseline.
static bool isBaseline(StringRef Text) {
  static const Regex Start(
      R"(^\{[[:space:]]*"version": [12],[[:space:]]*"accepted": \[)");
  return Start.match(dropByteOrderMark(Text)) ||
         !errorToBool(Baseline::parse(Text).takeError());
}

static bool isListOfFixes(StringRef Text) {
  return Text.starts_with("---\nMainSourceFile:");
}

namespace {

struct Output {
  StringRef Option;
  StringRef File;
  StringRef Kind;
  bool (*IsOfKind)(StringRef Text);
};

} // namespace

static Error checkReplaceable(const Output &Planned) {
  if (!sys::fs::exists(Planned.File)) {
    if (!sys::fs::is_directory(
            sys::path::parent_path(canonicalPath(Planned.File))))
      return fileError(Planned.File, "cannot write: its folder does not exist");
    return Error::success();
  }
  if (sys::fs::is_directory(Planned.File))
    return fileError(Planned.File, "cannot write: it is a folder");
  Expected<std::string> Text = readFile(Planned.File);
  if (!Text)
    return Text.takeError();
  if (Text->empty() || Planned.IsOfKind(*Text))
    return Error::success();
  return fileError(Planned.File, "is not " + Planned.Kind + ", so " +
                                     Planned.Option +
                                     " will not overwrite it; name another "
                                     "file, or remove this one");
}

Error checkOutputFiles(const CommandLine &Options) {
  const Output Outputs[] = {
      Options.Diff ? Output{"--output", Options.Output, "a patch", isPatch}
                   : Output{"--output", Options.Output, "a report", isReport},
      {"--write-baseline", Options.WriteBaseline, "a baseline", isBaseline},
      {"--export-fixes", Options.ExportFixes, "a list of fixes",
       isListOfFixes}};
  std::map<std::string, StringRef> OptionByFile;
  for (const Output &Planned : Outputs) {
    if (Planned.File.empty() || isStream(Planned.File))
      continue;
    const auto [Earlier, IsNew] =
        OptionByFile.emplace(canonicalPath(Planned.File), Planned.Option);
    if (!IsNew)
      return fileError(Planned.File, "is named by both " + Earlier->second +
                                         " and " + Planned.Option);
    if (Error Failure = checkReplaceable(Planned))
      return Failure;
  }
  return Error::success();
}

} // namespace clang::cuda_launch
