//===- Trace.cpp - What happened while a function was evaluated -----------===//

#include "Trace/Trace.h"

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

StringRef Trace::doubtOnAccesses() const {
  if (!isComplete())
    return WhyIncomplete;
  if (!all<Escape>().empty())
    return "the kernel hands memory to code that is not understood";
  return HidesAccesses ? "the kernel uses memory in a way that is not followed"
                       : "";
}

SmallVector<Term, 6> geometryOf(const Launch &L) {
  SmallVector<Term, 6> All;
  for (NumberRef Size : llvm::concat<const NumberRef>(L.Grid, L.Block))
    All.push_back(Size->Value);
  return All;
}

Term volumeOf(sym::TermContext &Terms, const Dimensions &Size) {
  return Terms.mul(Terms.mul(Size[0]->Value, Size[1]->Value), Size[2]->Value);
}

} // namespace clang::cuda_launch
