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

} // namespace clang::cuda_launch
