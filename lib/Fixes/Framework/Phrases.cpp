//===- Phrases.cpp - How messages name values and buffers -----------------===//

#include "Fixes/Framework/Phrases.h"
#include "Faults/SourcePlaces.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

std::string valueIn(const sym::Witness &Example, Term T) {
  std::optional<Integer> Known = Example.valueOf(T);
  return Known ? sym::toString(*Known) : sym::toString(T);
}

std::string shapeIn(const sym::Witness &Example, const Dimensions &Size) {
  SmallVector<std::string, 3> Parts;
  for (NumberRef Axis : Size)
    Parts.push_back(Axis->Value->has(sym::SymbolKind::Opaque) &&
                            !Example.valueOf(Axis->Value)
                        ? "?"
                        : valueIn(Example, Axis->Value));
  while (Parts.size() > 1 && Parts.back() == "1")
    Parts.pop_back();
  return llvm::join(Parts, " x ");
}

/// The accessor or the span in "a[i][j]"; for any other \p E, itself.
static const Expr *subscriptedObject(const Expr *E) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(E->IgnoreImplicit());
  return Call && Call->getOperator() == OO_Subscript
             ? subscriptedObject(Call->getArg(0))
             : E->IgnoreImplicit();
}

std::string bufferName(const Launch &L, const Access &A) {
  const Object &Target = *A.Address.Target;
  if (Target.Variable && Target.isShared())
    return "'" + nameOf(Target.Variable).str() + "'";
  const Expr *Named = findBuffer(L, A);
  if (!Named)
    Named = subscriptedObject(A.Source);
  return "'" + spell(L.Kernel->getASTContext(), Named) + "'";
}

} // namespace clang::cuda_launch
