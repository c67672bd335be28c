//===- Trace.cpp - What happened while a function was evaluated -----------===//

#include "cuda-launch/Analysis/Trace.h"

namespace clang::cuda_launch {

SmallVector<Term, 16> conditionsOf(const Path *P) {
  SmallVector<Term, 16> Conditions;
  for (; P; P = P->Previous)
    Conditions.push_back(P->Condition);
  std::reverse(Conditions.begin(), Conditions.end());
  return Conditions;
}

const FunctionDecl *Launch::launcher() const {
  return Stack ? Stack->Callee : Host->Root;
}

const Expr *Access::inKernel() const {
  const Expr *Outermost = Source;
  for (const CallSite *Site = Stack; Site; Site = Site->Caller)
    Outermost = Site->Call;
  return Outermost;
}

} // namespace clang::cuda_launch
