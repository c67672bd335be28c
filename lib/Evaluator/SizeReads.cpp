//===- SizeReads.cpp - Tells sizes and data by how they are read ----------===//

#include "Evaluator/SizeReads.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

/// The variable or the field that \p E names; empty for anything else.
static StringRef nameIn(const Expr *E) {
  E = E->IgnoreParens();
  const ValueDecl *Named = nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    Named = Member->getMemberDecl();
  else if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    Named = Ref->getDecl();
  return Named && !isFromLibrary(Named) ? nameOf(Named) : "";
}

/// An input in place of \p N, if all that is known of it is its name.
static NumberRef asInput(Execution &Run, StringRef Name, NumberRef N) {
  SymbolPool &Symbols = Run.context().Symbols;
  Term Unknown = withoutWraps(N->Value);
  if (Run.isOnDevice() || !Unknown->isSymbol(SymbolKind::Opaque) ||
      !Unknown->operands().empty() || Symbols.Device.isProperty(Unknown))
    return N;
  Term Input = Symbols.Stated.StandIns.lookup(Unknown);
  if (!Input) {
    // A test that has been made would not hold of the stand-in.
    if (llvm::any_of(conditionsOf(Run.reached()), [&](Term Condition) {
          return sym::mentions(Condition, Unknown);
        }))
      return N;
    Input = Symbols.Stated.StandIns[Unknown] =
        Symbols.Terms.symbol(SymbolKind::Input, Name, Unknown->range());
  }
  return Symbols.Numbers.recompute(N, [&](NumberRef Step) {
    return Step->Kind == Number::Step::Leaf && Step->Value == Unknown
               ? Symbols.Numbers.leaf(Input, Step->Source)
               : nullptr;
  });
}

Value noteRead(Execution &Run, const Expr *Source, const Value &Address,
               const Value &Loaded) {
  NumberRef N = Loaded.number();
  if (!N)
    return Loaded;
  SymbolPool &Symbols = Run.context().Symbols;
  if (const auto *From = Address.as<Pointer>();
      Run.isInKernel() && N->Value->isSymbol(SymbolKind::Opaque) && From &&
      From->Target &&
      (From->Target->isOnDevice() || From->Target->Kind == Storage::Unknown))
    Symbols.Data.insert(N->Value);
  if (Symbols.Stated.empty())
    return Loaded;

  if (StringRef Name = nameIn(Source); Symbols.Stated.has(Name)) {
    N = asInput(Run, Name, N);
    Symbols.Stated.meet(Name, N->Value);
  }
  for (Term Input : sym::symbolsOf(N->Value, SymbolKind::Input))
    Symbols.Stated.meet(Input->name(), Input);
  return N;
}

} // namespace clang::cuda_launch
