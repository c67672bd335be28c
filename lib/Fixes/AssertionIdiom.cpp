//===- AssertionIdiom.cpp - How a project asserts things ------------------===//

#include "Fixes/AssertionIdiom.h"
#include "Assumptions/Assumptions.h"
#include "Fixes/ErrorChecks/Reaction.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace clang::cuda_launch {

static constexpr AssertionIdiom Offered[] = {{"TORCH_CHECK", true},
                                             {"assert", false}};

std::string AssertionIdiom::statement(StringRef Condition,
                                      StringRef Message) const {
  return (Name + "(" + Condition +
          (TakesMessage ? ", \"" + Message.str() + "\"" : "") + ");")
      .str();
}

/// The idiom that \p Text uses, if it is NAME(a <= b) or NAME(a <= b, "text").
static std::optional<AssertionIdiom> idiomIn(StringRef Text) {
  AssertionIdiom Used;
  int Depth = 0;
  unsigned Commas = 0;
  // The brackets of a template come in pairs.
  int Angles = 0;
  bool Compares = false;
  bool HasOtherArgument = false;
  forEachRawToken(Text, [&](const Token &Tok, StringRef Word) {
    if (Used.Name.empty())
      Used.Name = Word;
    Depth += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    if (Depth != 1)
      return;
    if (Tok.is(tok::comma))
      ++Commas;
    else if (Commas > 0)
      HasOtherArgument |= Tok.isNot(tok::string_literal);
    else
      Compares |= Tok.isOneOf(tok::lessequal, tok::greaterequal,
                              tok::equalequal, tok::exclaimequal, tok::ampamp);
    Angles += Tok.is(tok::less) - Tok.is(tok::greater);
  });
  if ((!Compares && Angles == 0) || Commas > 1 || HasOtherArgument ||
      !assumed::namesAssertion(Used.Name))
    return std::nullopt;
  Used.TakesMessage = Commas == 1;
  return Used;
}

static std::optional<AssertionIdiom> idiomOf(const Stmt *S,
                                             const ASTContext &AST) {
  if (!S->getBeginLoc().isMacroID())
    return std::nullopt;
  const SourceManager &SM = AST.getSourceManager();
  std::optional<AssertionIdiom> Used = idiomIn(Lexer::getSourceText(
      SM.getExpansionRange(S->getSourceRange()), SM, AST.getLangOpts()));
  // What returns or jumps may not compile in another function.
  Reaction Does = Used ? reactionOf(S) : Reaction();
  return (Does.Aborts || Does.Throws) && !Does.Leaves && !Does.Jumps
             ? Used
             : std::nullopt;
}

std::optional<AssertionIdiom> findAssertionIdiom(FixContext &Context,
                                                 SourceLocation At) {
  llvm::MapVector<StringRef, std::pair<AssertionIdiom, unsigned>> Uses;
  for (const FunctionInfo &Info : Context.File.index().functions())
    walkStmts(Info.Definition->getBody(), [&](const Stmt *S) {
      std::optional<AssertionIdiom> Used = idiomOf(S, Context.File.ast());
      if (Used)
        ++Uses.insert({Used->Name, {*Used, 0}}).first->second.second;
      return !Used;
    });
  std::multimap<unsigned, AssertionIdiom, std::greater<>> ByUses;
  for (const auto &[Idiom, Count] : llvm::make_second_range(Uses))
    ByUses.emplace(Count, Idiom);
  for (const AssertionIdiom &Idiom : Offered)
    ByUses.emplace(0, Idiom);

  Preprocessor &PP = Context.File.preprocessor();
  const SourceManager &SM = PP.getSourceManager();
  At = SM.getExpansionLoc(At);
  for (const AssertionIdiom &Idiom : llvm::make_second_range(ByUses))
    if (const MacroInfo *Macro =
            PP.getMacroDefinitionAtLoc(PP.getIdentifierInfo(Idiom.Name), At)
                .getMacroInfo();
        // Other files may include a header without what precedes it here.
        Macro &&
        (SM.isInMainFile(At) || !SM.isInMainFile(Macro->getDefinitionLoc())))
      return Idiom;
  return std::nullopt;
}

} // namespace clang::cuda_launch
