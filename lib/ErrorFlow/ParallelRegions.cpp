//===- ParallelRegions.cpp - Code that OpenMP runs on other threads -------===//

#include "ErrorFlow/ParallelRegions.h"
#include "Support/Directives.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cuda_launch {

ParallelRegions::ParallelRegions(const FunctionDecl *F)
    : SM(F->getASTContext().getSourceManager()) {
  CharSourceRange Body = SM.getExpansionRange(F->getBody()->getSourceRange());
  StringRef Text = Lexer::getSourceText(Body, SM, F->getLangOpts());
  if (!Text.contains("omp"))
    return;

  std::optional<Runs> Pending;
  auto VisitDirective = [&](const Directive &D) {
    if (D.Name != "pragma" || D.Words.empty() || D.Words.front() != "omp")
      return;
    ArrayRef<StringRef> Clauses = ArrayRef(D.Words).drop_front();
    for (auto [I, Word] : llvm::enumerate(Clauses)) {
      PicksThreads |=
          llvm::is_contained({"if", "single", "master", "masked", "task"},
                             Word) ||
          (Word == "1" && I >= 2 && Clauses[I - 2] == "num_threads");
      if (Word == "master" || Word == "masked") {
        Pending = Runs::OnOwnThread;
      } else if (Word == "parallel" && I == 0) {
        Pending = Runs::OnAllThreads;
        ++Count;
      }
    }
  };
  scanDirectives(Text, VisitDirective, [&](const Token &, StringRef Word) {
    if (Pending)
      Directives[Body.getBegin().getLocWithOffset(
          static_cast<int>(Word.data() - Text.data()))] = *Pending;
    Pending.reset();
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
