//===- GivenValues.cpp - Inputs that other code has worked out ------------===//

#include "Query/GivenValues.h"
#include "clang/AST/Decl.h"

namespace clang::cuda_launch {

bool isHandedInShape(const Launch &L, Term Input) {
  // A number that was made into a dim3 in sight has steps of its own.
  return llvm::any_of(
      llvm::concat<const NumberRef>(L.Grid, L.Block), [&](NumberRef Size) {
        return Size->Kind == Number::Step::Leaf && Size->Value == Input;
      });
}

bool choosesGivenValue(const SymbolPool &Symbols, const Launch &L,
                       ArrayRef<Term> Inputs) {
  return llvm::any_of(Inputs, [&](Term Input) {
    return isa_and_nonnull<VarDecl>(Symbols.Suppliers.lookup(Input)) ||
           Symbols.Stated.isStandIn(Input) || isHandedInShape(L, Input);
  });
}

} // namespace clang::cuda_launch
