//===- Report.cpp - The outcome of a run, and its formats -----------------===//

#include "Driver/Report.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

std::string Report::path(StringRef File) const {
  return toUtf8(relativePath(Root, File));
}

Span Report::extent(const Message &Said) const {
  for (const Span &Highlight : Said.Highlights)
    if (const unsigned End = Highlight.Offset + Highlight.Length;
        Highlight.Offset <= Said.Offset && Said.Offset < End)
      return {Said.Offset, End - Said.Offset};
  const StringRef Word =
      Files.current(Said.File)
          .bytes()
          .substr(Said.Offset)
          .take_while([](char C) { return isAlnum(C) || C == '_'; });
  return {Said.Offset, std::max<unsigned>(Word.size(), 1)};
}

FindingIdentity Report::identity(StringRef Check, const Message &Said,
                                 StringRef From) const {
  std::string Code = toUtf8(Files.original(Said.File).lineText(
      Files.originalOffset(Said.File, Said.Offset)));
  erase_if(Code, isSpace);
  return {toUtf8(relativePath(From, Said.File)), toUtf8(Said.Function),
          Check.str(), std::move(Code)};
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
  return "not analysed: " + describeCause(Why, From) + " (" + Why.Cure + ")";
}

StringRef nameOf(Verdict Outcome) {
  switch (Outcome) {
  case Verdict::Safe:
    return "safe";
  case Verdict::Unknown:
    return "unknown";
  case Verdict::Faulty:
    return "faulty";
  }
  llvm_unreachable("unknown verdict");
}

} // namespace clang::cuda_launch
