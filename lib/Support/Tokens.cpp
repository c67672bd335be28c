//===- Tokens.cpp - Reads source text without preprocessing it ------------===//

#include "Support/Tokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace clang::cuda_launch {

void forEachRawToken(StringRef Text,
                     llvm::function_ref<void(const Token &, StringRef)> Visit) {
  static const LangOptions Options = [] {
    LangOptions Modern;
    Modern.CPlusPlus = Modern.CPlusPlus11 = Modern.CPlusPlus14 = true;
    Modern.LineComment = Modern.RawStringLiterals = true;
    return Modern;
  }();
  // The lexer wants a null character at the end.
  std::string Copy = Text.str();
  Lexer Raw(SourceLocation(), Options, Copy.data(), Copy.data(),
            Copy.data() + Copy.size());
  Token Tok;
  for (Raw.LexFromRawLexer(Tok); Tok.isNot(tok::eof);
       Raw.LexFromRawLexer(Tok)) {
    size_t End = Raw.getBufferLocation() - Copy.data();
    Visit(Tok, Text.slice(End - Tok.getLength(), End));
  }
}

std::vector<Directive> listDirectives(StringRef Text) {
  std::vector<Directive> Lines;
  bool InDirective = false;
  forEachRawToken(Text, [&](const Token &Next, StringRef Word) {
    if (Next.isAtStartOfLine()) {
      InDirective = Next.is(tok::hash);
      if (InDirective || Lines.empty() || Lines.back() != Directive())
        Lines.emplace_back();
    } else if (InDirective) {
      auto &[Name, Rest] = Lines.back();
      if (Name.empty())
        Name = Word;
      else if (Rest.empty())
        Rest = Word;
      else
        Rest = StringRef(Rest.begin(), Word.end() - Rest.begin());
    }
  });
  return Lines;
}

std::optional<StringRef> includedName(const Directive &Line) {
  StringRef Header = Line.second;
  const bool IsAngled = Header.consume_front("<");
  if (Line.first != "include" || (!IsAngled && !Header.consume_front("\"")))
    return std::nullopt;
  return Header.split(IsAngled ? '>' : '"').first;
}

} // namespace clang::cuda_launch
