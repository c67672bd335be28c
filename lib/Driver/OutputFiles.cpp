//===- OutputFiles.cpp - Keeps outputs from replacing other files ---------===//

#include "Driver/OutputFiles.h"
#include "Driver/Baseline.h"
#include "Driver/Program.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

/// Whether \p Text starts as \p Start says, and each line is as \p Line says.
static bool hasShape(StringRef Text, StringRef Start, StringRef Line) {
  const Regex IsLine(Line);
  return Regex(Start).match(Text.split('\n').first) &&
         all_of(split(Text.rtrim('\n'), '\n'),
                [&](StringRef Next) { return IsLine.match(Next); });
}

/// Follows \p Keys into \p Value, taking the first element of each array.
static StringRef stringAt(const json::Value *Value, ArrayRef<StringRef> Keys) {
  for (const StringRef Key : Keys) {
    if (const json::Array *List = Value->getAsArray(); List && !List->empty())
      Value = &List->front();
    const json::Object *Members = Value->getAsObject();
    Value = Members ? Members->get(Key) : nullptr;
    if (!Value)
      return "";
  }
  return Value->getAsString().value_or("");
}

static bool isReport(StringRef Text) {
  if (const std::optional<json::Value> Json =
          expectedToOptional(parseUserJson(Text)))
    return stringAt(&*Json, {"tool", "name"}) == ProgramName ||
           stringAt(&*Json, {"runs", "tool", "driver", "name"}) ==
               ProgramName ||
           stringAt(&*Json, {"check_name"}).starts_with(CheckPrefix) ||
           Text == "[]\n";
  const bool IsText =
      hasShape(Text, R"(:[0-9]+:[0-9]+: (warning|error): .* \[cuda-launch-)",
               R"(^ *[0-9]* \||(^|: )(warning|error|note): |^$)");
  const bool IsLaunchList =
      Regex("^  (grid|unknown): ").match(Text.split('\n').second) &&
      hasShape(Text, ":[0-9]+:[0-9]+: ", "^  [a-z]|:[0-9]+:[0-9]+: ");
  const bool IsGitHub =
      hasShape(Text, ",title=cuda-launch-", "^::(warning|error) file=");
  return IsText || IsLaunchList || IsGitHub;
}

static bool isPatch(StringRef Text) {
  return hasShape(Text, "^--- \"?a/", R"(^[-+ @\])");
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

static Error checkReplaceable(const Output &Wanted) {
  if (!sys::fs::exists(Wanted.File)) {
    if (!sys::fs::is_directory(
            sys::path::parent_path(canonicalPath(Wanted.File))))
      return fileError(Wanted.File, "cannot write: its folder does not exist");
    return Error::success();
  }
  if (sys::fs::is_directory(Wanted.File))
    return fileError(Wanted.File, "cannot write: it is a folder");
  Expected<std::string> Text = readFile(Wanted.File);
  if (!Text)
    return Text.takeError();
  if (Text->empty() || Wanted.IsOfKind(*Text))
    return Error::success();
  return fileError(Wanted.File, "is not " + Wanted.Kind + ", so " +
                                    Wanted.Option +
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
  for (const Output &Wanted : Outputs) {
    if (Wanted.File.empty() || isStream(Wanted.File))
      continue;
    const auto [Earlier, IsNew] =
        OptionByFile.emplace(canonicalPath(Wanted.File), Wanted.Option);
    if (!IsNew)
      return fileError(Wanted.File, "is named by both " + Earlier->second +
                                        " and " + Wanted.Option);
    if (Error Failure = checkReplaceable(Wanted))
      return Failure;
  }
  return Error::success();
}

} // namespace clang::cuda_launch
