//===- TokenLog.cpp - The tokens that the parser is given -----------------===//

#include "Driver/Frontend/TokenLog.h"
#include "Support/Tokens.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cuda_launch {

/// Makes \p Code the next that \p PP gives.
static void enter(Preprocessor &PP, StringRef Code, SourceLocation Place) {
  SmallVector<Token> Tokens;
  forEachRawToken(Code, [&](const Token &Raw, StringRef Word) {
    Token &Made = Tokens.emplace_back(Raw);
    Made.setLocation(Place);
    if (Raw.is(tok::raw_identifier)) {
      IdentifierInfo *Name = PP.getIdentifierInfo(Word);
      Made.setKind(Name->getTokenID());
      Made.setIdentifierInfo(Name);
    }
  });
  if (!Tokens.empty())
    PP.EnterTokenStream(ArrayRef(Tokens).copy(PP.getPreprocessorAllocator()),
                        /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

void logTokens(Preprocessor &PP, TokenLog &Log, const Insertions &Inserted) {
  PP.setTokenWatcher([&](const Token &Next) {
    // What a pragma leaves is no part of the code.
    if (Next.isAnnotation())
      return;
    const SourceLocation Place = Next.getLocation();
    if (const auto Due = Inserted.find(Log.size()); Due != Inserted.end()) {
      const auto &[Suffix, Prefix, Distance] = Due->second;
      enter(PP, Prefix, Place.getLocWithOffset(Distance));
      enter(PP, Suffix, Place);
    }
    Log.push_back(
        {Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr, Place,
         Next.getKind()});
  });
}

} // namespace clang::cuda_launch
