//===- UnseenAccessors.cpp - Methods like size() that are out of sight ----===//

#include "Evaluator/UnseenAccessors.h"
#include "Assumptions/Assumptions.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// Whether \p C only looks at the one object that it is given, as C's
/// counterpart of a constant method does.
static bool takesConstObject(const Call &C) {
  QualType Pointee =
      C.Callee && C.ThisType.isNull() && C.Expressions.size() == 1
          ? C.Expressions[0]->getType()->getPointeeType()
          : QualType();
  return !Pointee.isNull() && Pointee->isRecordType() &&
         Pointee.isConstQualified();
}

/// The first bytes of the object that \p Address is in, unless they are known.
const Unread *UnseenAccessors::unreadStartOf(const Value &Address) {
  const auto *P = Address.as<Pointer>();
  const Cell *First =
      P && P->Target ? Run.contents(P->Target).begin() : nullptr;
  return First ? First->Content.as<Unread>() : nullptr;
}

std::optional<Value> UnseenAccessors::call(const Call &C) {
  bool IsFree = takesConstObject(C);
  const auto *P = (IsFree ? C.Arguments[0] : C.This).as<Pointer>();
  if (Run.isOnDevice() || !P || !P->Target ||
      !(IsFree || isConstMethod(C.Callee)) || C.Site->isGLValue() ||
      !C.Site->getType()->isScalarType())
    return std::nullopt;

  const Unread *Bytes = unreadStartOf(*P);

  std::vector<const void *> Key = {C.Callee, Bytes ? Bytes->From : nullptr,
                                   P->Offset->Value};
  for (const Value &Argument : llvm::drop_begin(C.Arguments, IsFree)) {
    if (!Argument.number() || !Argument.number()->Value->isConstant())
      return std::nullopt;
    Key.push_back(Argument.number()->Value);
  }
  if (!Bytes || (IsFree && C.Site->getType()->isPointerType()))
    return std::nullopt;
  auto [Entry, IsNew] = Results.try_emplace(std::move(Key));
  if (IsNew)
    Entry->second = Values.arbitrary(C.Site->getType());
  return Entry->second;
}

} // namespace clang::cuda_launch
