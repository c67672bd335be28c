//===- Phrases.cpp - How messages name values and buffers -----------------===//

#include "Fixes/Framework/Phrases.h"
#include "Faults/SourcePlaces.h"
#include "Source/Syntax.h"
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

std::string bufferName(const Launch &L, const Access &A) {
  const Object &Target = *A.Address.Target;
  if (Target.Variable && Target.isShared())
    return "'" + nameOf(Target.Variable).str() + "'";
  const Expr *Named = findBuffer(L, A);
  return "'" + spell(L.Kernel->getASTContext(), Named ? Named : A.Source) + "'";
}

} // namespace clang::cuda_launch
