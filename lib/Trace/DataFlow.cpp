//===- DataFlow.cpp - What a script's values are computed from ------------===//

#include "Source/Syntax.h"
#include "Trace/ValueFactory.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

Term ValueFactory::derivedSymbol(sym::Range Values) {
  return Terms.symbol(SymbolKind::Opaque, DerivedName, Values, Origin);
}

llvm::SaveAndRestore<Term> ValueFactory::derivedFrom(ArrayRef<Value> Operands) {
  if (!FollowsData)
    return {Origin, nullptr};
  SmallVector<Term, 4> Parts;
  for (const Value &Operand : Operands)
    Parts.push_back(termOf(Operand));
  // A literal is computed from a constant.
  if (Parts.empty())
    Parts.push_back(Zero->Value);
  return {Origin, Parts.size() == 1 ? Parts.front()
                                    : Terms.symbol(SymbolKind::Opaque,
                                                   DerivedName, {}, Parts)};
}

Value ValueFactory::derive(QualType T, ArrayRef<Value> Operands) {
  llvm::SaveAndRestore Derived = derivedFrom(Operands);
  return arbitrary(T);
}

Term ValueFactory::termOf(const Value &V) {
  if (V.number())
    return V.number()->Value;
  if (const auto *Real = V.as<Datum>())
    return Real->Of;
  if (const auto *P = V.as<Pointer>())
    return P->Offset->Value;
  if (const auto *Bytes = V.as<Unread>()) {
    if (Bytes->From->Kind == Fill::Zero)
      return Zero->Value;
    if (Bytes->From->Origin)
      return Bytes->From->Origin;
  }
  sym::TermSet Parts;
  if (const auto *Cells = V.as<Aggregate>())
    for (const Cell &Part : *Cells)
      Parts.insert(termOf(Part.Content));
  if (Parts.empty())
    return Terms.opaque({});
  return Terms.symbol(SymbolKind::Opaque,
                      Parts.size() == 1 ? DerivedName : BundleName, {},
                      Parts.getArrayRef());
}

std::pair<Term, Value> ValueFactory::placeholder(QualType T) {
  std::optional<sym::IntegerType> Type =
      T.isNull() ? std::nullopt : integerType(AST, T);
  Term Symbol = Terms.opaque(Type ? Type->range() : sym::Range());
  if (Type)
    return {Symbol, Numbers.leaf(Symbol)};
  if (!T.isNull() && T->isRealFloatingType())
    return {Symbol, Datum{Symbol}};
  llvm::SaveAndRestore Derived(Origin, Symbol);
  return {Symbol, T.isNull() ? filled(Fill::Opaque) : arbitrary(T)};
}

/// The bytes that take the place of two which have no value in common.
Value ValueFactory::mergeUnread(Term If, const Value &Then, const Value &Else) {
  Term Either = nullptr;
  if (FollowsData && Then.as<Unread>() && Else.as<Unread>()) {
    Term First = termOf(Then);
    Either = Terms.select(If, First, termOf(Else));
  }
  llvm::SaveAndRestore Derived(Origin, Either);
  return filled(Fill::Opaque).Begin->Content;
}

} // namespace clang::cuda_launch
