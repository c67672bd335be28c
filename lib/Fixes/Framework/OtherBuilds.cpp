//===- OtherBuilds.cpp - What the text would be under other macros --------===//

#include "Fixes/Framework/OtherBuilds.h"
#include "Source/ArchDependence.h"
#include "Source/Syntax.h"
#include "Support/Directives.h"
#include "Support/Tokens.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cuda_launch {

static StringRef firstWord(StringRef Text) {
  return Text.take_while([](char C) { return isAsciiIdentifierContinue(C); });
}

OtherBuilds::OtherBuilds(ASTContext &AST, Preprocessor &PP) : AST(AST) {
  for (FileEntryRef File : projectFiles(PP))
    if (auto Buffer = AST.getSourceManager().getMemoryBufferForFileOrNone(File))
      scan(File, Buffer->getBuffer());
}

void OtherBuilds::scan(FileEntryRef File, StringRef Text) {
  std::vector<Directive> Lines = listDirectives(Text);
  // Where each open branch starts, unless every CUDA build takes it.
  SmallVector<std::optional<unsigned>> Open;
  for (auto [Position, Line] : llvm::enumerate(Lines)) {
    StringRef Name = Line.Name, Rest = Line.operand();
    if (Name == "define")
      Definitions[firstWord(Rest)].push_back(
          Rest.drop_front(firstWord(Rest).size()));
    bool Opens = Line.opensConditional();
    bool Continues = Line.continuesConditional();
    if (!Opens && !Continues && !Line.closesConditional())
      continue;
    unsigned Offset = Name.data() - Text.data();
    if (!Opens && !Open.empty())
      if (std::optional<unsigned> Begin = Open.pop_back_val())
        Branches[&File.getFileEntry()].push_back({*Begin, Offset});
    // An include guard, a default for a macro, or a test for the compiler.
    bool IsAlwaysTaken = (Name == "ifndef" && Position + 1 < Lines.size() &&
                          Lines[Position + 1].Name == "define" &&
                          firstWord(Lines[Position + 1].operand()) == Rest) ||
                         (Name == "ifdef" && Rest.starts_with("__"));
    if (Opens || Continues)
      Open.push_back(IsAlwaysTaken ? std::nullopt : std::optional(Offset));
  }
}

bool OtherBuilds::alwaysHas(SourceLocation What, SourceLocation Where) const {
  const SourceManager &SM = AST.getSourceManager();
  auto [OwnFile, OwnOffset] = SM.getDecomposedExpansionLoc(Where);
  for (What = SM.getExpansionLoc(What); What.isValid();
       What = SM.getIncludeLoc(SM.getFileID(What))) {
    auto [File, Offset] = SM.getDecomposedLoc(What);
    for (auto [Begin, End] : Branches.lookup(SM.getFileEntryForID(File)))
      if (Begin < Offset && Offset < End &&
          !(File == OwnFile && Begin < OwnOffset && OwnOffset < End))
        return false;
    if (File == OwnFile)
      break;
  }
  return true;
}

ArrayRef<StringRef> OtherBuilds::definitionsOf(StringRef Macro) const {
  auto Found = Definitions.find(Macro);
  if (Found == Definitions.end())
    return {};
  return Found->second;
}

StringRef OtherBuilds::textOf(SourceRange Range) const {
  const SourceManager &SM = AST.getSourceManager();
  // Within a macro's argument, only that much is wanted.
  CharSourceRange Written = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, AST.getLangOpts());
  return Lexer::getSourceText(Written.isValid() ? Written
                                                : SM.getExpansionRange(Range),
                              SM, AST.getLangOpts());
}

void OtherBuilds::addVaryingMacros(const Stmt *Code,
                                   llvm::StringSet<> &Macros) const {
  if (Code->getSourceRange().isValid())
    forEachRawToken(textOf(Code->getSourceRange()),
                    [&](const Token &, StringRef Word) {
                      if (definitionsOf(Word).size() > 1)
                        Macros.insert(Word);
                    });
}

bool OtherBuilds::mayHave(const Stmt *Body, SourceRange Range,
                          llvm::function_ref<bool(StringRef)> Matches) const {
  llvm::SetVector<StringRef> Texts;
  llvm::SetVector<const Stmt *> Bodies;
  auto AddFunction = [&](const Decl *D) {
    const FunctionDecl *F = D ? D->getAsFunction() : nullptr;
    if (F && !isFromLibrary(F) && F->getBody() && Bodies.insert(F->getBody()))
      Texts.insert(textOf(F->getBody()->getSourceRange()));
  };
  const SourceManager &SM = AST.getSourceManager();
  Texts.insert(textOf(Range));
  for (const Stmt *S : Body->children())
    if (SM.isPointWithin(SM.getExpansionLoc(S->getBeginLoc()),
                         SM.getExpansionLoc(Range.getBegin()),
                         SM.getExpansionLoc(Range.getEnd())))
      Bodies.insert(S);

  bool Differs = false;
  bool IsFound = false;
  for (size_t NextBody = 0, NextText = 0;
       NextBody < Bodies.size() || NextText < Texts.size();) {
    if (NextBody < Bodies.size()) {
      walkStmts(Bodies[NextBody++], [&](const Stmt *S) {
        if (const auto *Call = dyn_cast<CallExpr>(S))
          AddFunction(Call->getDirectCallee());
        return true;
      });
      continue;
    }
    forEachRawToken(Texts[NextText++], [&](const Token &Tok, StringRef Word) {
      Differs |= Word == "endif" || definitionsOf(Word).size() > 1;
      if (Tok.isNot(tok::raw_identifier))
        return;
      IsFound |= Matches(Word);
      Texts.insert(definitionsOf(Word).begin(), definitionsOf(Word).end());
      for (const Decl *D :
           AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Word)))
        AddFunction(D);
    });
  }
  return Differs && IsFound;
}

} // namespace clang::cuda_launch
