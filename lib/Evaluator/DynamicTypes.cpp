//===- DynamicTypes.cpp - The class that an object was built as -----------===//

#include "Evaluator/DynamicTypes.h"
#include "Source/Classes.h"

namespace clang::cuda_launch {

void DynamicTypes::set(const CXXRecordDecl *Class, const Value &Address) {
  // Clang declares the destructor of each such class, which stands for it.
  if (!Class->isPolymorphic() || !Class->getDestructor())
    return;
  forEachBase(Class, [&](const CXXRecordDecl *Base, int64_t Offset) {
    if (Base->isPolymorphic())
      Mem.store(Values.advance(Address, Offset), ast().VoidPtrTy,
                FunctionRef{Class->getDestructor(), nullptr}, nullptr);
  });
}

const CXXRecordDecl *DynamicTypes::classAt(const Value &Address) {
  const auto *P = Address.as<Pointer>();
  if (!P || !P->Target)
    return nullptr;
  // What a kernel is given has the host's table.
  const VarDecl *Variable = P->Target->Variable;
  if (Run.isOnDevice() && (P->Target->Owner != Run.id() ||
                           (isa_and_nonnull<ParmVarDecl>(Variable) &&
                            Variable->getDeclContext() == Run.trace().Root)))
    return nullptr;
  Value Table = Mem.load(Address, ast().VoidPtrTy, nullptr);
  const auto *Named = Table.as<FunctionRef>();
  const auto *Destructor =
      Named ? dyn_cast<CXXDestructorDecl>(Named->Function) : nullptr;
  return Destructor ? Destructor->getParent() : nullptr;
}

bool DynamicTypes::dispatch(Call &C) {
  const CXXRecordDecl *Class = classAt(C.This);
  if (!Class)
    return false;

  // The constructor may be in another unit than the call.
  Program &Units = Run.context().Units;
  auto IsCalled = [&](const CXXMethodDecl *Method) {
    return declaresSameEntity(Method, C.Callee) ||
           (&Method->getASTContext() != &C.Callee->getASTContext() &&
            Method->isVirtual() && Units.areSame(Method, C.Callee));
  };
  SmallVector<std::pair<const CXXMethodDecl *, int64_t>, 1> Called;
  forEachBase(Class, [&](const CXXRecordDecl *Base, int64_t Offset) {
    for (const CXXMethodDecl *Method : Base->methods())
      if (IsCalled(Method))
        Called.push_back({Method, Offset});
  });
  if (Called.size() != 1)
    return false;

  auto [Method, From] = Called.front();
  const CXXMethodDecl *Overrider = Method->getCorrespondingMethodInClass(Class);
  if (!Overrider || Overrider->isPureVirtual() ||
      !isSameType(Overrider->getReturnType(), Method->getReturnType()))
    return false;
  QualType Own = Overrider->getFunctionObjectParameterType();
  std::optional<int64_t> To = offsetOfBase(
      Class->getDestructor()->getFunctionObjectParameterType(), Own);
  if (!To)
    return false;
  C.Callee = Overrider;
  C.This = Values.advance(C.This, *To - From);
  C.ThisType = Own;
  return true;
}

} // namespace clang::cuda_launch
