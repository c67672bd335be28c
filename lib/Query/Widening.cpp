//===- Widening.cpp - What code would do with enough bits -----------------===//

#include "Query/Widening.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cuda_launch {

using sym::SymbolKind;
using sym::Term;

/// Whether \p Wrap is done before \p Amount is known. All that a thread does
/// not work out for itself comes before what it does.
static bool comesBefore(Term Wrap, Term Amount,
                        const llvm::DenseSet<Term> &UnderAmount) {
  if (Amount->has(SymbolKind::Index))
    return !Wrap->has(SymbolKind::Index) && !Wrap->has(SymbolKind::Iteration);
  return UnderAmount.contains(Wrap);
}

/// As "i + 4294967295u" does, which is how unsigned code takes one off.
static bool wrapsOnPurpose(Term Wrap) {
  return Wrap->operand(0)->range().Min > INT32_MAX;
}

void widenFrom(sym::TermContext &Terms, Term Amount, sym::Query &Q) {
  llvm::DenseSet<Term> UnderAmount;
  sym::walk(Amount, [&](Term T) { return UnderAmount.insert(T).second; });

  sym::Substitution Wide;
  for (Term T : sym::inEvaluationOrder(
           llvm::to_vector(llvm::concat<Term>(Q.Conditions, Q.Shown)))) {
    if (T->op() != sym::Op::Wrap || T->type().Width != 32 ||
        comesBefore(T, Amount, UnderAmount) || wrapsOnPurpose(T))
      continue;
    Term Exact = Terms.substitute(T->operand(0), Wide);
    Wide[T] = Exact;
    Q.Conditions.push_back(Terms.exceeds(Exact, T->type().range().Min - 1));
  }
  for (Term &T : llvm::concat<Term>(Q.Conditions, Q.Shown))
    T = Terms.substitute(T, Wide);
}

} // namespace clang::cuda_launch
