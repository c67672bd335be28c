//===- BadPacking.cpp - An array of arguments that misfits its kernel -----===//

#include "Faults/BadPacking.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// The bytes from \p Address to the end of its variable, if that is known.
static std::optional<Integer> bytesFrom(const Pointer &Address) {
  const VarDecl *Variable = Address.Target ? Address.Target->Variable : nullptr;
  std::optional<Integer> Offset = Address.Offset->Value->value();
  if (!Variable || !Offset || Variable->getType()->isIncompleteType() ||
      Variable->getType()->isVariablyModifiedType())
    return std::nullopt;
  return sizeOf(Variable->getASTContext(), Variable->getType()) - *Offset;
}

/// The number or the pointer that starts at \p Offset in a \p T. Null if none
/// does, or if those bytes may stand for anything.
static QualType scalarAt(const ASTContext &AST, QualType T, int64_t Offset) {
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe()) {
    QualType Element = Array->getElementType();
    return sizeOf(AST, Element) <= 1
               ? QualType()
               : scalarAt(AST, Element, Offset % sizeOf(AST, Element));
  }
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record)
    return Offset == 0 ? T : QualType();
  for (const FieldDecl *Field : Record->fields())
    if (!Record->isUnion() && !Field->isBitField() &&
        offsetOf(Field) <= Offset &&
        Offset < offsetOf(Field) + sizeOf(AST, Field->getType()))
      return scalarAt(AST, Field->getType(), Offset - offsetOf(Field));
  return {};
}

/// The low bytes of a wider integer come first, so it serves for a narrower
/// one. The driver API keeps pointers as integers.
static bool fits(const ASTContext &AST, QualType Given, QualType Wanted) {
  if (Given->isRealFloatingType() || Wanted->isRealFloatingType())
    return Given->isRealFloatingType() == Wanted->isRealFloatingType() &&
           sizeOf(AST, Given) == sizeOf(AST, Wanted);
  return sizeOf(AST, Given) >= sizeOf(AST, Wanted);
}

/// What is wrong if the entry for \p Parameter is \p Entry, in which case it
/// happens.
static BadPacking judgeEntry(const ParmVarDecl *Parameter, const Value &Entry) {
  const ScenarioResult Happens = {Occurrence::Expected, {}};
  const auto *P = Entry.as<Pointer>();
  if (!P)
    return {};
  if (!P->Target)
    return {Happens, BadPacking::NullEntry, Parameter};
  if (P->Target->Kind == Storage::Device && P->Target->Allocation)
    return {Happens, BadPacking::DeviceEntry, Parameter};
  std::optional<Integer> Room = bytesFrom(*P);
  if (!Room)
    return {};

  const ASTContext &AST = Parameter->getASTContext();
  const VarDecl *Variable = P->Target->Variable;
  QualType Wanted = Parameter->getType();
  QualType Given = scalarAt(Variable->getASTContext(), Variable->getType(),
                            static_cast<int64_t>(*P->Offset->Value->value()));
  // An array of integers may be just room for values of any type.
  bool IsJudged =
      Wanted->isScalarType() && !Given.isNull() &&
      !(Variable->getType()->isArrayType() && Given->isIntegerType());
  if (IsJudged && !fits(AST, Given, Wanted))
    return {Happens, BadPacking::WrongType, Parameter, Given, Variable};
  if (*Room < sizeOf(AST, Wanted))
    return {Happens, BadPacking::WrongType, Parameter, Variable->getType(),
            Variable};
  bool IsProved = IsJudged || isSameType(Variable->getType(), Wanted);
  return {IsProved ? ScenarioResult::impossible() : ScenarioResult()};
}

BadPacking findBadPacking(FileAnalysis &File, const Launch &L) {
  BadPacking Worst{ScenarioResult::impossible()};
  if (!L.PackedArgument)
    return Worst;
  // Without an array, the driver takes the arguments from elsewhere.
  const auto *Array = L.PackedArray.as<Pointer>();
  if (!L.Kernel || !Array || !Array->Target)
    return {L.Kernel && L.Kernel->param_empty() ? Worst : BadPacking()};

  auto Consider = [&](BadPacking Found, Term If) {
    if (Found.happens())
      static_cast<ScenarioResult &>(Found) =
          Scenario(File, L).where(If).solve();
    if (Found.Occurs > Worst.Occurs)
      Worst = Found;
  };
  std::optional<Integer> Room = bytesFrom(*Array);
  int64_t EntryBytes = sizeOf(File.ast(), File.ast().VoidPtrTy);
  for (auto [Index, Parameter, Entry] :
       llvm::enumerate(L.Kernel->parameters(), L.PackedEntries)) {
    if (Room && *Room / EntryBytes <= Index)
      Consider({{Occurrence::Expected, {}}, BadPacking::NoEntry, Parameter},
               File.terms().truth(true));
    forEachAlternative(File.terms(), Entry,
                       [&, Wanted = Parameter](const Value &Chosen, Term If) {
                         Consider(judgeEntry(Wanted, Chosen), If);
                       });
  }
  return Worst;
}

} // namespace clang::cuda_launch
