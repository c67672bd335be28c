//===- Directives.cpp - Finds preprocessor directives in text -------------===//

#include "Support/Directives.h"
#include "Support/Tokens.h"

using namespace llvm;

namespace clang::cuda_launch {

StringRef Directive::operand() const {
  if (Words.empty())
    return {};
  return StringRef(Words.front().begin(),
                   Words.back().end() - Words.front().begin());
}

StringRef Directive::definedMacro() const {
  return Name == "define" && !Words.empty() ? Words.front() : StringRef();
}

std::optional<HeaderName> Directive::includedHeader() const {
  if (Name != "include")
    return std::nullopt;
  const StringRef Text = operand();
  if (Text.starts_with("<") && Text.contains('>'))
    return HeaderName{Text.drop_front().split('>').first, /*IsAngled=*/true};
  if (Text.starts_with("\""))
    return HeaderName{Text.drop_front().split('"').first, /*IsAngled=*/false};
  return std::nullopt;
}

void scanDirectives(StringRef Text,
                    function_ref<void(const Directive &)> VisitDirective,
                    function_ref<void(const Token &, StringRef)> VisitCode) {
  std::optional<Directive> Current;
  forEachRawToken(Text, [&](const Token &Next, StringRef Word) {
    if (Current && Next.isAtStartOfLine()) {
      VisitDirective(*Current);
      Current.reset();
    }
    if (Next.isAtStartOfLine() && Next.is(tok::hash))
      Current.emplace().Hash = Word;
    else if (!Current)
      VisitCode(Next, Word);
    else if (Current->Name.empty())
      Current->Name = Word;
    else
      Current->Words.push_back(Word);
  });
  if (Current)
    VisitDirective(*Current);
}

std::vector<Directive> listDirectives(StringRef Text) {
  std::vector<Directive> Lines;
  scanDirectives(
      Text, [&](const Directive &Line) { Lines.push_back(Line); },
      [&](const Token &, StringRef) {
        if (Lines.empty() || !Lines.back().Name.empty())
          Lines.emplace_back();
      });
  return Lines;
}

} // namespace clang::cuda_launch
