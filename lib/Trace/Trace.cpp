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

static bool derivesFrom(const Value &V, NumberRef Step) {
  if (const auto *Parts = V.as<Aggregate>())
    return llvm::any_of(
        *Parts, [&](const Cell &C) { return derivesFrom(C.Content, Step); });
  if (const auto *P = V.as<Pointer>())
    return derivesFrom(P->Offset, Step) ||
           (P->Target && derivesFrom(P->Target->Size, Step));
  return derivesFrom(V.number(), Step);
}

bool feedsKernel(const Launch &L, NumberRef Step) {
  return derivesFrom(L.SharedBytes, Step) ||
         llvm::any_of(L.Arguments,
                      [&](const Value &V) { return derivesFrom(V, Step); });
}

void forEachPointer(const Value &V, llvm::function_ref<void(Pointer)> Visit) {
  if (const auto *P = V.as<Pointer>()) {
    Visit(*P);
  } else if (const auto *Choice = V.as<Alternatives>()) {
    forEachPointer(*Choice->Then, Visit);
    forEachPointer(*Choice->Else, Visit);
  } else if (const auto *Parts = V.as<Aggregate>()) {
    for (const Cell &Part : *Parts)
      forEachPointer(Part.Content, Visit);
  }
}

} // namespace clang::cuda_launch
