//===- Patch.cpp - Fixes as a unified diff, for --diff --------------------===//

#include "Driver/Fix/Patch.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace clang::cuda_launch {
namespace {

/// A run of lines that the edits replace. Lines keep their ends.
struct Change {
  size_t FirstLine = 0;
  std::vector<StringRef> Removed;
  std::vector<std::string> Added;

  size_t endLine() const { return FirstLine + Removed.size(); }
};

} // namespace

/// Only a line feed ends a line in a patch.
static std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

/// What differs between \p Old, which starts at \p FirstLine, and \p New.
static Change compare(size_t FirstLine, StringRef Old, StringRef New) {
  const std::vector<StringRef> OldLines = splitLines(Old);
  const std::vector<StringRef> NewLines = splitLines(New);
  ArrayRef<StringRef> Removed = OldLines, Added = NewLines;
  for (; !Removed.empty() && !Added.empty() && Removed[0] == Added[0];
       ++FirstLine) {
    Removed = Removed.drop_front();
    Added = Added.drop_front();
  }
  while (!Removed.empty() && !Added.empty() && Removed.back() == Added.back()) {
    Removed = Removed.drop_back();
    Added = Added.drop_back();
  }
  return {FirstLine, Removed.vec(), {Added.begin(), Added.end()}};
}

/// Widens the edits to whole lines, joining those that share one.
static std::vector<Change> findChanges(StringRef Text,
                                       const tooling::Replacements &Edits) {
  std::vector<Change> Changes;
  size_t Line = 0, Counted = 0;
  for (auto Next = Edits.begin(); Next != Edits.end();) {
    const size_t Begin = Text.take_front(Next->getOffset()).rfind('\n') + 1;
    size_t Copied = Begin, End = 0;
    std::string New;
    do {
      New += Text.slice(Copied, Next->getOffset());
      New += Next->getReplacementText();
      Copied = Next->getOffset() + Next->getLength();
      End = std::min(Text.find('\n', Copied), Text.size());
      ++Next;
    } while (Next != Edits.end() && Next->getOffset() <= End);
    New += Text.slice(Copied, End + 1);
    Line += Text.slice(std::exchange(Counted, Begin), Begin).count('\n');
    if (const StringRef Old = Text.slice(Begin, End + 1); Old != New)
      Changes.push_back(compare(Line, Old, New));
  }
  return Changes;
}

static void writeLine(raw_ostream &OS, char Mark, StringRef Line) {
  OS << Mark << Line;
  if (!Line.ends_with("\n"))
    OS << "\n\\ No newline at end of file\n";
}

static void writeHunks(raw_ostream &OS, ArrayRef<StringRef> Lines,
                       ArrayRef<Change> Changes) {
  constexpr size_t Context = 3;
  size_t NewLines = 0, OldLines = 0;
  while (!Changes.empty()) {
    const size_t Begin = std::max(Changes[0].FirstLine, Context) - Context;
    const size_t NewBegin = Begin + NewLines - OldLines;
    std::string Body;
    raw_string_ostream BodyStream(Body);
    size_t Line = Begin;
    const auto CopyUpTo = [&](size_t End) {
      for (; Line < std::min(End, Lines.size()); ++Line)
        writeLine(BodyStream, ' ', Lines[Line]);
    };
    do {
      const Change &Next = Changes.front();
      CopyUpTo(Next.FirstLine);
      for (const StringRef Removed : Next.Removed)
        writeLine(BodyStream, '-', Removed);
      for (const StringRef Added : Next.Added)
        writeLine(BodyStream, '+', Added);
      Line = Next.endLine();
      OldLines += Next.Removed.size();
      NewLines += Next.Added.size();
      Changes = Changes.drop_front();
    } while (!Changes.empty() && Changes[0].FirstLine <= Line + 2 * Context);
    CopyUpTo(Line + Context);
    OS << formatv("@@ -{0},{1} +{2},{3} @@\n", Begin + 1, Line - Begin,
                  NewBegin + 1, Line + NewLines - OldLines - NewBegin)
       << Body;
  }
}

/// \p Path as git writes it in the head of a patch.
static std::string quotePath(StringRef Path) {
  const auto IsSpecial = [](unsigned char C) {
    return C < ' ' || C == '"' || C == '\\';
  };
  if (none_of(Path, IsSpecial))
    return (Path + (Path.contains(' ') ? "\t" : "")).str();
  std::string Quoted;
  raw_string_ostream(Quoted).write_escaped(Path);
  return '"' + Quoted + '"';
}

std::string formatPatch(SourceBuffers &Files, StringRef Root) {
  std::string Patch;
  raw_string_ostream OS(Patch);
  for (const auto &[File, Edits] : Files.edits()) {
    const StringRef Text = Files.original(File).bytes();
    const StringRef Name = relativePath(Root, File).ltrim('/');
    OS << "--- " << quotePath("a/" + Name.str()) << "\n+++ "
       << quotePath("b/" + Name.str()) << '\n';
    writeHunks(OS, splitLines(Text), findChanges(Text, Edits));
  }
  return Patch;
}

} // namespace clang::cuda_launch
