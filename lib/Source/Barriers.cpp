//===- Barriers.cpp - Recognises code that needs a whole group ------------===//

#include "Source/Barriers.h"
#include "Assumptions/Assumptions.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

bool isFromGroupLibrary(const FunctionDecl *F) {
  return isApi(outermostNamespaceOf(F), Api::GroupLibrary);
}

bool isCollective(const FunctionDecl *F) {
  return isFromGroupLibrary(F) || isApi(F, Api::Collective);
}

bool mayBeCollective(const AsmStmt *S, const ASTContext &AST) {
  return assumed::mayWaitForOthers(S->generateAsmString(AST));
}

bool mayBeCollective(StringRef Word) {
  return isApi(Word, Api::Collective) || isApi(Word, Api::GroupBarrier);
}

} // namespace clang::cuda_launch
