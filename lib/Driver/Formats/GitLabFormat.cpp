//===- GitLabFormat.cpp - GitLab's Code Quality report --------------------===//

#include "Driver/Formats/OutputFormat.h"
#include "Driver/Formats/Recognition.h"
#include "Support/CheckList.h"
#include "Support/Console.h"
#include "Support/Encoding.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace clang::cuda_launch {

static void writeGitLab(raw_ostream &OS, const Report &Results) {
  json::Array Entries;
  const auto Add = [&](StringRef Check, std::string Description,
                       StringRef Severity, std::string Fingerprint,
                       StringRef File, unsigned Line) {
    Entries.push_back(json::Object{
        {"check_name", Check},
        {"description", std::move(Description)},
        {"severity", Severity},
        {"fingerprint", std::move(Fingerprint)},
        {"location", json::Object{{"path", Results.path(File)},
                                  {"lines", json::Object{{"begin", Line}}}}}});
  };
  for (const auto &[File, Why] : Results.Failures)
    Add(ToolName, json::fixUTF8(describeFailure(Why, Results.Root)), "blocker",
        digest(Results.path(File)), File, /*Line=*/1);
  for (const auto &[Found, Fingerprint] :
       zip(Results.Findings, Results.fingerprints())) {
    const Message &Warning = Found.Warning;
    Add(Found.Check,
        json::fixUTF8(Warning.Text) + describeNotes(Results, Found),
        Found.IsError ? "critical" : "major", Fingerprint, Warning.File,
        Results.Files.current(Warning.File).line(Warning.Offset));
  }
  OS << formatv("{0:2}\n", json::Value(std::move(Entries)));
}

static bool isGitLab(StringRef Text) {
  return Text == "[]\n" ||
         StringRef(jsonStringAt(Text, {"check_name"})).starts_with(CheckPrefix);
}

const OutputFormat GitLabFormat = {"gitlab", writeGitLab, isGitLab};

} // namespace clang::cuda_launch
