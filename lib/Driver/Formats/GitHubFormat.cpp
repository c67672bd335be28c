//===- GitHubFormat.cpp - Annotations for GitHub's workflows --------------===//

#include "Driver/Formats/OutputFormat.h"
#include "Driver/Formats/Recognition.h"
#include "Support/Console.h"
#include "Support/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace clang::cuda_launch {

static std::string escape(StringRef Text, StringRef Special) {
  return percentEncode(Text, [&](char C) { return Special.contains(C); });
}

static std::string escapeData(StringRef Text) { return escape(Text, "%\r\n"); }

static std::string escapeProperty(StringRef Text) {
  return escape(Text, "%\r\n:,");
}

static void writeGitHub(raw_ostream &OS, const Report &Results) {
  for (const auto &[File, Why] : Results.Failures)
    OS << formatv(
        "::error file={0},title={1}::{2}\n", escapeProperty(Results.path(File)),
        ToolName,
        escapeData(Results.path(File) + ": " +
                   json::fixUTF8(describeFailure(Why, Results.Root))));

  for (const StoredFinding &Found : Results.Findings) {
    const Message &Warning = Found.Warning;
    const SourceText &Text = Results.Files.current(Warning.File);
    const unsigned End = Warning.Offset + Results.extent(Warning).Length;
    OS << formatv("::{0} file={1},line={2},endLine={3}",
                  Found.IsError ? "error" : "warning",
                  escapeProperty(Results.path(Warning.File)),
                  Text.line(Warning.Offset), Text.line(End));
    // GitHub takes columns only within one line.
    if (Text.line(Warning.Offset) == Text.line(End))
      OS << formatv(",col={0},endColumn={1}",
                    Text.characterColumn(Warning.Offset),
                    Text.characterColumn(End));
    // GitHub keeps ten annotations of a step, and its log shows only this text.
    const std::string Logged =
        formatv("{0}:{1}:{2}: {3} [{4}]{5}", Results.path(Warning.File),
                Text.line(Warning.Offset), Text.characterColumn(Warning.Offset),
                json::fixUTF8(Warning.Text), Found.Check,
                describeNotes(Results, Found));
    OS << formatv(",title={0}::{1}\n", escapeProperty(Found.Check),
                  escapeData(Logged));
  }
}

static bool isGitHub(StringRef Text) {
  return linesMatch(Text, ",title=cuda-launch-", "^::(warning|error) file=");
}

const OutputFormat GitHubFormat = {"github", writeGitHub, isGitHub};

} // namespace clang::cuda_launch
