//===- CertainPart.cpp - What holds whatever the opaque values are --------===//

#include "Query/CertainPart.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::SymbolKind;
using sym::Term;

static Term certainPartOf(sym::TermContext &Terms, Term Condition,
                          sym::Substitution &Known) {
  if (!Condition->has(SymbolKind::Opaque))
    return Condition;
  if (!Condition->has(SymbolKind::Input) &&
      !Condition->has(SymbolKind::Index) &&
      !Condition->has(SymbolKind::Iteration))
    return Terms.truth(false);
  if (Condition->op() != Op::And && Condition->op() != Op::Or)
    return Condition;
  if (Term Earlier = Known.lookup(Condition))
    return Earlier;
  Term First = certainPartOf(Terms, Condition->operand(0), Known);
  Term Second = certainPartOf(Terms, Condition->operand(1), Known);
  return Known[Condition] = Terms.make(Condition->op(), {First, Second});
}

Term certainPartOf(sym::TermContext &Terms, Term Condition) {
  sym::Substitution Known;
  return certainPartOf(Terms, Condition, Known);
}

} // namespace clang::cuda_launch
