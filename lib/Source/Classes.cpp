//===- Classes.cpp - What objects of a class are made of ------------------===//

#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cuda_launch {

SmallVector<ClassPart> partsOf(const CXXRecordDecl *Class) {
  SmallVector<ClassPart> Parts;
  Class = Class->getDefinition();
  if (!Class || Class->isInvalidDecl())
    return Parts;
  const ASTRecordLayout &Layout =
      Class->getASTContext().getASTRecordLayout(Class);
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (!Base.isVirtual())
      Parts.push_back(
          {Base.getType(),
           Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
               .getQuantity(),
           nullptr});
  for (const FieldDecl *Field : Class->fields())
    if (!Field->isBitField())
      Parts.push_back({Field->getType(), offsetOf(Field), Field});
  return Parts;
}

void forEachBase(
    const CXXRecordDecl *Class,
    llvm::function_ref<void(const CXXRecordDecl *, int64_t)> Visit) {
  Visit(Class, 0);
  for (const ClassPart &Part : partsOf(Class))
    if (!Part.Field)
      forEachBase(Part.Type->getAsCXXRecordDecl(),
                  [&](const CXXRecordDecl *Base, int64_t Offset) {
                    Visit(Base, Part.Offset + Offset);
                  });
}

std::optional<int64_t> offsetOfBase(QualType Derived, QualType Base) {
  if (isSameType(Derived, Base))
    return 0;
  const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
  const CXXRecordDecl *Wanted = Base->getAsCXXRecordDecl();
  SmallVector<int64_t, 1> Offsets;
  if (Class && Wanted)
    forEachBase(Class, [&](const CXXRecordDecl *Candidate, int64_t Offset) {
      if (declaresSameEntity(Candidate, Wanted))
        Offsets.push_back(Offset);
    });
  return Offsets.size() == 1 ? std::optional(Offsets.front()) : std::nullopt;
}

/// Calls \p Visit on each class of the project that \p T is or owns. Its result
/// says whether to go on to what that class owns.
static void walkOwned(QualType T,
                      llvm::function_ref<bool(const CXXRecordDecl *)> Visit) {
  llvm::SmallSetVector<const CXXRecordDecl *, 8> Classes;
  auto Add = [&](QualType Owned) {
    if (const CXXRecordDecl *Class =
            Owned->getBaseElementTypeUnsafe()->getAsCXXRecordDecl())
      Classes.insert(Class);
  };
  auto AddArgument = [&](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Type)
      Add(Argument.getAsType());
  };
  Add(T);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (size_t Next = 0; Next < Classes.size(); ++Next) {
    const CXXRecordDecl *Class = Classes[Next];
    if (isFromLibrary(Class)) {
      if (const auto *Instance =
              dyn_cast<ClassTemplateSpecializationDecl>(Class))
        for (const TemplateArgument &Argument :
             Instance->getTemplateArgs().asArray())
          llvm::for_each(Argument.getKind() == TemplateArgument::Pack
                             ? Argument.pack_elements()
                             : ArrayRef(Argument),
                         AddArgument);
    } else if (Class = Class->getDefinition(); Class && Visit(Class)) {
      for (const CXXBaseSpecifier &Base : Class->bases())
        Add(Base.getType());
      for (const FieldDecl *Field : Class->fields())
        Add(Field->getType());
    }
  }
}

SmallVector<const CXXRecordDecl *> projectClassesIn(QualType T) {
  SmallVector<const CXXRecordDecl *> Classes;
  walkOwned(T, [&](const CXXRecordDecl *Class) {
    Classes.push_back(Class);
    return true;
  });
  return Classes;
}

SmallVector<const CXXDestructorDecl *> destructorsRunBy(QualType T) {
  SmallVector<const CXXDestructorDecl *> Destructors;
  if (T.isDestructedType())
    walkOwned(T, [&](const CXXRecordDecl *Class) {
      const CXXDestructorDecl *Destructor = Class->getDestructor();
      if (!Destructor || !Destructor->isUserProvided())
        return true;
      Destructors.push_back(Destructor);
      return false;
    });
  return Destructors;
}

const ClassTemplateSpecializationDecl *asStandard(QualType T, StringRef Name) {
  const auto *Class = asSpecialization(T);
  return nameOf(Class) == Name && Class->isInStdNamespace() ? Class : nullptr;
}

QualType typeArgument(const ClassTemplateSpecializationDecl *Instance,
                      unsigned Index) {
  ArrayRef<TemplateArgument> Arguments = Instance->getTemplateArgs().asArray();
  return Index < Arguments.size() &&
                 Arguments[Index].getKind() == TemplateArgument::Type
             ? Arguments[Index].getAsType()
             : QualType();
}

QualType pointerOfIterator(QualType T) {
  const auto *Class = asSpecialization(T);
  if (nameOf(Class) != "__normal_iterator")
    return {};
  QualType Raw = Class->getTemplateArgs()[0].getAsType();
  return Raw->isPointerType() ? Raw : QualType();
}

bool hasOwnAllocator(ASTContext &AST, QualType T) {
  bool HasOwn = replacesOperatorNew(AST);
  if (const CXXRecordDecl *Class =
          T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl())
    forEachBase(Class, [&](const CXXRecordDecl *Base, int64_t) {
      for (OverloadedOperatorKind Kind : {OO_New, OO_Array_New})
        HasOwn |= !Base->lookup(AST.DeclarationNames.getCXXOperatorName(Kind))
                       .empty();
    });
  return HasOwn;
}

const FunctionDecl *ownDeallocatorOf(QualType T) {
  SmallVector<const FunctionDecl *, 1> Found;
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
      Class && Class->hasDefinition())
    forEachBase(Class, [&](const CXXRecordDecl *Base, int64_t) {
      for (const CXXMethodDecl *Method : Base->methods())
        if (Method->getOverloadedOperator() == OO_Delete)
          Found.push_back(Method);
    });
  return Found.size() == 1 ? Found.front() : nullptr;
}

} // namespace clang::cuda_launch
