//===- HiddenReaders.cpp - Code that reads the error without a call -------===//

#include "ErrorFlow/HiddenReaders.h"
#include "Source/Classes.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

static constexpr size_t MaxTemplateArguments = 32;

HiddenReaders::HiddenReaders(const FunctionIndex &Index) {
  for (const FunctionInfo &Info : Index.functions())
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Info.Definition);
        Method && Info.LeadsToLastError &&
        (isa<CXXDestructorDecl>(Method) ||
         Method->getOverloadedOperator() == OO_Call))
      Classes.push_back(Method->getParent());
  // The destructor of a derived class also runs those of its members.
  for (const FunctionInfo &Info : Index.functions())
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Info.Definition);
        Method && Method->isVirtual() && !mayBe(Method->getParent()) &&
        mayBeIn(Method->getFunctionObjectParameterType()))
      Classes.push_back(Method->getParent());
}

bool HiddenReaders::mayBe(const CXXRecordDecl *Class) const {
  return Class && llvm::any_of(Classes, [&](const CXXRecordDecl *Reader) {
           return declaresSameEntity(Reader, Class) ||
                  Reader->isDerivedFrom(Class);
         });
}

bool HiddenReaders::mayBeIn(QualType T) const {
  return llvm::any_of(projectClassesIn(T),
                      [&](const CXXRecordDecl *Class) { return mayBe(Class); });
}

bool HiddenReaders::mayBeRunBy(const FunctionDecl *Library) const {
  if (Classes.empty())
    return false;
  SmallVector<TemplateArgument> Pending;
  auto AddArgumentsOf = [&](const DeclContext *Class) {
    if (const auto *Instance =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class))
      llvm::append_range(Pending, Instance->getTemplateArgs().asArray());
  };
  AddArgumentsOf(Library->getDeclContext());
  if (const TemplateArgumentList *Own =
          Library->getTemplateSpecializationArgs())
    llvm::append_range(Pending, Own->asArray());
  for (size_t Next = 0; Next < std::min(Pending.size(), MaxTemplateArguments);
       ++Next) {
    if (Pending[Next].getKind() != TemplateArgument::Type)
      continue;
    QualType T = Pending[Next].getAsType().getNonReferenceType();
    if (mayBe(T->getAsCXXRecordDecl()) || mayBeIn(T))
      return true;
    AddArgumentsOf(T->getAsCXXRecordDecl());
  }
  return false;
}

} // namespace clang::cuda_launch
