//===- RuntimeCalls.cpp - Reads and answers calls of the runtime ----------===//

#include "Models/RuntimeCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

Value success(ModelContext &Context) { return Context.Numbers.constant(0); }

const Object *createHandle(ModelContext &Context, const Call &C, Storage Kind) {
  Object *Made = Context.Values.create(Kind);
  Made->Allocation = C.Site;
  Context.store(C.Arguments[0], Context.AST.VoidPtrTy,
                Context.Values.startOf(Made), nullptr);
  return Made;
}

StringRef enumeratorName(const Value &V, QualType T) {
  if (const auto *Enum = dyn_cast_or_null<EnumDecl>(T->getAsTagDecl());
      Enum && V.number())
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      if (V.number()->Value->is(toInteger(Enumerator->getInitVal())))
        return Enumerator->getName();
  return {};
}

Slot Slot::field(StringRef Name) const {
  const FieldDecl *Field = findField(Type, Name);
  if (!Field)
    return {Context, {}, Context.AST.LongTy};
  return {Context, Context.Values.advance(Address, offsetOf(Field)),
          Field->getType()};
}

Slot Slot::field(StringRef InRuntime, StringRef InDriver) const {
  return field(findField(Type, InRuntime) ? InRuntime : InDriver);
}

Slot Slot::element(int64_t Index, QualType Element) const {
  return {Context,
          Context.Values.advance(Address, Index * sizeOf(Context.AST, Element)),
          Element};
}

} // namespace clang::cuda_launch
