//===- CiFormats.cpp - Annotations for GitHub and GitLab ------------------===//

#include "Driver/Program.h"
#include "Driver/Report.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Lines to follow the warning, in formats that have no place for notes.
static std::string notesOf(const Report &Outcome, const StoredFinding &Found) {
  std::string Text;
  for (const Message &Note : Found.Notes) {
    Text += '\n';
    if (!Note.File.empty())
      Text += formatv("{0}:{1}: ", Outcome.path(Note.File),
                      Outcome.Files.current(Note.File).line(Note.Offset));
    Text += "note: " + toUtf8(Note.Text);
  }
  return Text;
}

static std::string escape(StringRef Text, StringRef Special) {
  return percentEncode(Text, [&](char C) { return Special.contains(C); });
}

static std::string escapeData(StringRef Text) { return escape(Text, "%\r\n"); }

static std::string escapeProperty(StringRef Text) {
  return escape(Text, "%\r\n:,");
}

void writeGitHub(raw_ostream &OS, const Report &Outcome) {
  for (const auto &[File, Why] : Outcome.Failures)
    OS << formatv("::error file={0},title={1}::{2}\n",
                  escapeProperty(Outcome.path(File)), ProgramName,
                  escapeData(Outcome.path(File) + ": " +
                             toUtf8(describeFailure(Why, Outcome.Root))));

  for (const StoredFinding &Found : Outcome.Findings) {
    const Message &Warning = Found.Warning;
    const SourceText &Text = Outcome.Files.current(Warning.File);
    const unsigned End = Warning.Offset + Outcome.extent(Warning).Length;
    OS << formatv("::{0} file={1},line={2},endLine={3}",
                  Found.IsError ? "error" : "warning",
                  escapeProperty(Outcome.path(Warning.File)),
                  Text.line(Warning.Offset), Text.line(End));
    // GitHub takes columns only within one line.
    if (Text.line(Warning.Offset) == Text.line(End))
      OS << formatv(",col={0},endColumn={1}",
                    Text.characterColumn(Warning.Offset),
                    Text.characterColumn(End));
    // GitHub keeps ten annotations of a step, and its log shows only this text.
    const std::string Logged =
        formatv("{0}:{1}:{2}: {3} [{4}]{5}", Outcome.path(Warning.File),
                Text.line(Warning.Offset), Text.characterColumn(Warning.Offset),
                toUtf8(Warning.Text), Found.Check, notesOf(Outcome, Found));
    OS << formatv(",title={0}::{1}\n", escapeProperty(Found.Check),
                  escapeData(Logged));
  }
}

void writeGitLab(raw_ostream &OS, const Report &Outcome) {
  json::Array Entries;
  const auto Add = [&](StringRef Check, std::string Description,
                       StringRef Severity, std::string Fingerprint,
                       StringRef File, unsigned Line) {
    Entries.push_back(json::Object{
        {"check_name", Check},
        {"description", std::move(Description)},
        {"severity", Severity},
        {"fingerprint", std::move(Fingerprint)},
        {"location", json::Object{{"path", Outcome.path(File)},
                                  {"lines", json::Object{{"begin", Line}}}}}});
  };
  for (const auto &[File, Why] : Outcome.Failures)
    Add(ProgramName, toUtf8(describeFailure(Why, Outcome.Root)), "blocker",
        digest(Outcome.path(File)), File, 1);
  for (const auto &[Found, Fingerprint] :
       zip(Outcome.Findings, Outcome.fingerprints())) {
    const Message &Warning = Found.Warning;
    Add(Found.Check, toUtf8(Warning.Text) + notesOf(Outcome, Found),
        Found.IsError ? "critical" : "major", Fingerprint, Warning.File,
        Outcome.Files.current(Warning.File).line(Warning.Offset));
  }
  OS << formatv("{0:2}\n", json::Value(std::move(Entries)));
}

} // namespace clang::cuda_launch
