//===- Suppliers.cpp - The code out of sight that a launch depends on -----===//

#include "Query/Suppliers.h"
#include "Trace/ValueFactory.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace clang::cuda_launch {

/// Values that so many files have a hand in are left unknown.
static constexpr size_t MaxFilesAtOnce = 6;
static constexpr size_t MaxUsersOfGlobal = 4;
/// The rest of the budget for parsing is kept for kernels, callers and errors.
static constexpr size_t MaxFilesForSuppliers = 20;

namespace {

class SupplierFinder {
public:
  explicit SupplierFinder(const SymbolPool &Symbols) : Symbols(Symbols) {}

  void add(const NamedDecl *Supplier) {
    if (Supplier)
      Found.insert(Supplier);
  }
  void add(const Launch &L);

  llvm::SetVector<const NamedDecl *> Found;

private:
  void addTerms(ArrayRef<Term> Roots);
  void add(const Value &V);

  const SymbolPool &Symbols;
};

} // namespace

void SupplierFinder::addTerms(ArrayRef<Term> Roots) {
  sym::walk(Roots, [&](Term T) {
    add(Symbols.Suppliers.lookup(T));
    return true;
  });
}

void SupplierFinder::add(const Value &V) {
  if (NumberRef N = V.number()) {
    addTerms(N->Value);
  } else if (const auto *P = V.as<Pointer>(); P && P->Target) {
    add(P->Target->Supplier);
    addTerms({P->Offset->Value,
              (P->Target->Size ? P->Target->Size : P->Offset)->Value});
  } else if (const auto *Choice = V.as<Alternatives>()) {
    add(*Choice->Then);
    add(*Choice->Else);
  } else if (const auto *Parts = V.as<Aggregate>()) {
    for (const Cell &Part : *Parts)
      add(Part.Content);
  } else if (const auto *Bytes = V.as<Unread>()) {
    add(Bytes->From->Supplier);
  }
}

void SupplierFinder::add(const Launch &L) {
  addTerms(geometryOf(L));
  addTerms(L.SharedBytes->Value);
  for (const Value &Argument : L.Arguments)
    add(Argument);
  // Of the conditions on the way, only those that can restrict an input.
  for (Term Condition : conditionsOf(L.Reached))
    if (Condition->has(sym::SymbolKind::Input) ||
        llvm::any_of(sym::symbolsOf(Condition),
                     [](Term Symbol) { return !Symbol->operands().empty(); }))
      addTerms(Condition);
}

bool loadSuppliers(Program &Units, const SymbolPool &Symbols,
                   const Trace &Launcher) {
  if (!Units.seesOtherFiles() || Units.countParsed() >= MaxFilesForSuppliers)
    return false;
  SupplierFinder Finder(Symbols);
  for (const Launch *L : Launcher.all<const Launch *>())
    if (Units.isAtHome(L->Site))
      Finder.add(*L);
  for (const FunctionHandover &Handed : Launcher.all<FunctionHandover>())
    if (const auto *Call = dyn_cast<CallExpr>(Handed.Call);
        Call && Handed.Function->hasAttr<CUDAGlobalAttr>())
      Finder.add(Call->getDirectCallee());

  std::set<std::string> Files;
  for (const NamedDecl *Supplier : Finder.Found)
    if (std::vector<std::string> Likely = Units.likelyDefinersOf(Supplier);
        !Likely.empty())
      Files.insert(Likely.front());
  if (Files.size() > MaxFilesAtOnce)
    return false;

  size_t Before = Units.size();
  bool KnowsNewUsers = false;
  for (const NamedDecl *Supplier : Finder.Found) {
    const auto *Global =
        dyn_cast_or_null<VarDecl>(Units.definitionOf(Supplier));
    if (!Global || !Global->isExternallyVisible() || Units.knownUsersOf(Global))
      continue;
    if (size_t Count = Units.countOtherUsers(Global);
        Count > 0 && Count <= MaxUsersOfGlobal)
      KnowsNewUsers |= Units.otherUsersOf(Global).WhyIncomplete.empty();
  }
  return KnowsNewUsers || Units.size() > Before;
}

} // namespace clang::cuda_launch
