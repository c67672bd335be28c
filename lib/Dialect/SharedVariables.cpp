//===- SharedVariables.cpp - Shared variables that have a constructor -----===//

#include "Dialect/SharedVariables.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

/// A template's instances inherit it.
static constexpr StringRef Disguise = "cuda_launch_shared";

void disguiseSharedVariable(VarDecl *Variable) {
  if (!Variable->hasAttr<CUDASharedAttr>() || Variable->hasExternalStorage() ||
      isa<ParmVarDecl>(Variable))
    return;
  const Type *Element = Variable->getType()->getBaseElementTypeUnsafe();
  if (!Element->isDependentType() && !Element->isRecordType())
    return;
  ASTContext &AST = Variable->getASTContext();
  Variable->dropAttr<CUDASharedAttr>();
  Variable->addAttr(CUDADeviceAttr::CreateImplicit(AST));
  Variable->addAttr(AnnotateAttr::CreateImplicit(AST, Disguise, nullptr, 0));
  if (Variable->isLocalVarDecl())
    Variable->setStorageClass(SC_Static);
}

void restoreSharedVariable(Decl *D) {
  const auto IsDisguise = [](const AnnotateAttr *Note) {
    return Note->getAnnotation() == Disguise;
  };
  if (llvm::none_of(D->specific_attrs<AnnotateAttr>(), IsDisguise) ||
      D->isTemplated())
    return;
  D->dropAttr<CUDADeviceAttr>();
  D->addAttr(CUDASharedAttr::Create(D->getASTContext()));
}

} // namespace clang::cuda_launch
