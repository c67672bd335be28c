//===- WideTwin.cpp - Products that the author has cast to 64 bits --------===//

#include "Faults/WideTwin.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

static bool isWideningCast(NumberRef N) {
  const auto *Implicit = dyn_cast_or_null<ImplicitCastExpr>(N->Source);
  return N->Kind == Number::Step::Conversion && N->Type.Width == 64 &&
         (Implicit ? Implicit->isPartOfExplicitCast()
                   : isa_and_nonnull<ExplicitCastExpr>(N->Source));
}

/// As "(size_t)a * b" and "(size_t)(a * b)" are.
static bool isCastProduct(NumberRef N) {
  auto IsCast = [](NumberRef Factor) {
    while (Factor->Kind == Number::Step::Conversion && !isWideningCast(Factor))
      Factor = Factor->Operands[0];
    return isWideningCast(Factor);
  };
  if (N->is(sym::Op::Mul))
    return N->Source && llvm::any_of(N->Operands, IsCast);
  return isWideningCast(N) && N->Operands[0]->is(sym::Op::Mul);
}

void WideProducts::collect() {
  Products.emplace();
  llvm::SmallPtrSet<NumberRef, 32> Seen;
  for (const Access *A : View.accesses())
    walkSteps(A->Address.Offset, [&](NumberRef N) {
      if (!N->Value->has(sym::SymbolKind::Index) || !Seen.insert(N).second)
        return false;
      if (isCastProduct(N))
        Products->emplace_back(N, View.File.ideal().expand(N->Value));
      return true;
    });
}

std::optional<WideTwin> WideProducts::findWideTwin(const WrappedStep &Narrow) {
  if (Narrow.What != WrappedStep::Index)
    return std::nullopt;
  if (!Products)
    collect();
  sym::TermContext &Terms = View.File.terms();
  for (const auto &[Step, Product] : *Products) {
    sym::Polynomial Whole = View.File.ideal().expand(Narrow.Wanted);
    if (llvm::all_of(Product.monomials(), [&](const sym::Monomial &M) {
          return llvm::is_contained(Whole.monomials(), M);
        }))
      return WideTwin{Step,
                      Terms.exceeds(Product.toTerm(Terms), Narrow.limit())};
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
