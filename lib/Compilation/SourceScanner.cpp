//===- SourceScanner.cpp - What a file's text says of its flags -----------===//

#include "Compilation/SourceScanner.h"
#include "Support/Directives.h"
#include "Support/HeaderLookup.h"
#include "Support/Tokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace clang::cuda_launch {

bool isCudaSwitch(StringRef Macro) {
  static const Regex Pattern(
      "^(CUDA|GPU)$|"
      "^([A-Z0-9]+_)*((USE|WITH|HAVE|HAS|ENABLE|BUILD)_(CUDA|GPU)|"
      "(CUDA|GPU)_(ENABLED|SUPPORT))$");
  return (Macro.contains("CUDA") || Macro.contains("GPU")) &&
         Pattern.match(Macro);
}

static bool isCpp20Header(StringRef Name) {
  return is_contained<StringRef>({"barrier", "bit", "compare", "concepts",
                                  "coroutine", "format", "latch", "numbers",
                                  "ranges", "semaphore", "source_location",
                                  "span", "stop_token", "syncstream"},
                                 Name);
}

static bool isCpp20Keyword(StringRef Word) {
  return is_contained<StringRef>(
      {"char8_t", "concept", "consteval", "constinit", "requires"}, Word);
}

static void addDirective(const Directive &Line, ScannedSource &Result) {
  if (const std::optional<HeaderName> Header = Line.includedHeader()) {
    Result.Includes.push_back({Header->Name.str(), Header->IsAngled});
    Result.SuggestsCpp20 |= isCpp20Header(Header->Name);
  } else if (isCudaSwitch(Line.definedMacro())) {
    Result.DefinedSwitches.push_back(Line.definedMacro().str());
  } else if (Line.opensConditional() || Line.continuesConditional()) {
    for (StringRef Word : make_filter_range(Line.Words, isCudaSwitch))
      Result.TestedSwitches.push_back(Word.str());
  }
}

const ScannedSource &SourceScanner::scan(StringRef File) {
  const auto [Entry, IsNew] = Scanned.try_emplace(File);
  ScannedSource &Result = Entry->second;
  if (const auto Text = IsNew ? readSource(File, *Files) : nullptr)
    scanDirectives(
        Text->getBuffer(),
        [&](const Directive &Line) { addDirective(Line, Result); },
        [&](const Token &, StringRef Word) {
          Result.SuggestsCpp20 |= isCpp20Keyword(Word);
        });
  return Result;
}

static bool isKeyword(StringRef Word) {
  static const StringSet<> Keywords = {
#define KEYWORD(Name, Flags) #Name,
#define PPKEYWORD(Name) #Name,
#include "clang/Basic/TokenKinds.def"
  };
  return Keywords.contains(Word);
}

const StringSet<> &SourceScanner::namesIn(StringRef File) {
  const auto [Entry, IsNew] = Names.try_emplace(File);
  StringSet<> &Result = Entry->second;
  if (const auto Text = IsNew ? readSource(File, *Files) : nullptr)
    forEachRawToken(Text->getBuffer(), [&](const Token &Lexed, StringRef Word) {
      if (Lexed.is(tok::raw_identifier) && !isKeyword(Word))
        Result.insert(Word);
    });
  return Result;
}

} // namespace clang::cuda_launch
