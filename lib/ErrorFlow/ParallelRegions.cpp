//===- ParallelRegions.cpp - Code that OpenMP runs on other threads -------===//

#include "ErrorFlow/ParallelRegions.h"
#include "Support/Tokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cuda_launch {

ParallelRegions::ParallelRegions(const FunctionDecl *F)
    : SM(F->getASTContext().getSourceManager()) {
  CharSourceRange Body = SM.getExpansionRange(F->getBody()->getSourceRange());
  StringRef Text = Lexer::getSourceText(Body, SM, F->getLangOpts());
  if (!Text.contains("omp"))
    return;

  SmallVector<StringRef, 8> Directive;
  std::optional<Runs> Pending;
  forEachRawToken(Text, [&](const Token &Tok, StringRef Word) {
    if (Tok.isAtStartOfLine())
      Directive.clear();
    if (Directive.empty() && Tok.isNot(tok::hash)) {
      if (Pending)
        Directives[Body.getBegin().getLocWithOffset(
            static_cast<int>(Word.data() - Text.data()))] = *Pending;
      Pending.reset();
      return;
    }
    Directive.push_back(Word);
    if (Directive.size() < 4 || Directive[1] != "pragma" ||
        Directive[2] != "omp")
      return;
    PicksThreads |= llvm::is_contained(
                        {"if", "single", "master", "masked", "task"}, Word) ||
                    (Word == "1" && Directive.end()[-3] == "num_threads");
    if (Word == "master" || Word == "masked") {
      Pending = Runs::OnOwnThread;
    } else if (Word == "parallel" && Directive.size() == 4) {
      Pending = Runs::OnAllThreads;
      ++Count;
    }
  });
}

const Stmt *ParallelRegions::around(const Stmt *S,
                                    const ParentMap &Parents) const {
  for (; S && Count > 0; S = Parents.getParent(S)) {
    SourceLocation Begin = SM.getExpansionLoc(S->getBeginLoc());
    const Stmt *Parent = Parents.getParent(S);
    auto Found = Directives.find(Begin);
    if (Found != Directives.end() && Parent &&
        SM.getExpansionLoc(Parent->getBeginLoc()) != Begin)
      return Found->second == Runs::OnAllThreads ? S : nullptr;
  }
  return nullptr;
}

} // namespace clang::cuda_launch
