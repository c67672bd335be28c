//===- Mutation.cpp - Whether code changes a variable ---------------------===//

#include "Fixes/Framework/Mutation.h"
#include "clang/Analysis/Analyses/ExprMutationAnalyzer.h"

namespace clang::cuda_launch {

bool isChanged(const VarDecl *Variable, const Stmt *Code) {
  return !Variable->getType().isConstQualified() &&
         ExprMutationAnalyzer(*Code, Variable->getASTContext())
             .isMutated(Variable);
}

} // namespace clang::cuda_launch
