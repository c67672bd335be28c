//===- Report.cpp - What a run found --------------------------------------===//

#include "Driver/Report/Report.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

std::string Report::path(StringRef File) const {
  return json::fixUTF8(relativePath(Root, File));
}

Span Report::extent(const Message &Msg) const {
  for (const Span &Highlight : Msg.Highlights)
    if (const unsigned End = Highlight.Offset + Highlight.Length;
        Highlight.Offset <= Msg.Offset && Msg.Offset < End)
      return {Msg.Offset, End - Msg.Offset};
  const StringRef Word =
      Files.current(Msg.File).bytes().substr(Msg.Offset).take_while([](char C) {
        return isAlnum(C) || C == '_';
      });
  return {Msg.Offset, std::max<unsigned>(Word.size(), 1)};
}

FindingIdentity Report::identity(StringRef Check, const Message &Msg,
                                 StringRef From) const {
  std::string Code = json::fixUTF8(Files.original(Msg.File).lineAround(
      Files.originalOffset(Msg.File, Msg.Offset)));
  erase_if(Code, isSpace);
  return {json::fixUTF8(relativePath(From, Msg.File)),
          json::fixUTF8(Msg.Function), Check.str(), std::move(Code)};
}

std::vector<std::string> Report::fingerprints() const {
  std::map<FindingIdentity, unsigned> Seen;
  std::vector<std::string> Result;
  for (const StoredFinding &Found : Findings) {
    const FindingIdentity Id = identity(Found, Root);
    Result.push_back(digest(join_items('\n', Id.File, Id.Function, Id.Check,
                                       Id.Code, utostr(++Seen[Id]))));
  }
  return Result;
}

std::string describeCause(const Failure &Why, StringRef From) {
  if (Why.File.empty())
    return Why.Cause;
  return formatv("{0}:{1}:{2}: {3}", relativePath(From, Why.File), Why.Line,
                 Why.Column, Why.Cause);
}

std::string describeFailure(const Failure &Why, StringRef From) {
  return (Why.IsPartial ? "not analysed in full: " : "not analysed: ") +
         describeCause(Why, From) + " (" + Why.Cure + ")";
}

StringRef nameOf(Verdict Kind) {
  switch (Kind) {
  case Verdict::Safe:
    return "safe";
  case Verdict::Unknown:
    return "unknown";
  case Verdict::Faulty:
    return "faulty";
  }
  llvm_unreachable("unknown verdict");
}

std::string describeNotes(const Report &Results, const StoredFinding &Found) {
  std::string Text;
  for (const Message &Note : Found.Notes) {
    Text += '\n';
    if (!Note.File.empty())
      Text += formatv("{0}:{1}: ", Results.path(Note.File),
                      Results.Files.current(Note.File).line(Note.Offset));
    Text += "note: " + json::fixUTF8(Note.Text);
  }
  return Text;
}

} // namespace clang::cuda_launch
