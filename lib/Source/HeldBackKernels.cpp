//===- HeldBackKernels.cpp - Kernels instantiated on demand ---------------===//

#include "Source/HeldBackKernels.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

namespace clang::cuda_launch {

static bool mayBeHeldBack(const FunctionDecl *F) {
  // With relocatable code a kernel may launch others, and be a caller.
  return F->hasAttr<CUDAGlobalAttr>() &&
         F->getTemplateSpecializationKind() == TSK_ImplicitInstantiation &&
         !F->getASTContext().getLangOpts().GPURelocatableDeviceCode &&
         !isFromLibrary(F);
}

void holdBackIfKernel(const FunctionDecl *F, Sema &S) {
  auto &Pending = S.PendingInstantiations;
  if (!Pending.empty() && Pending.back().first == F && mayBeHeldBack(F))
    Pending.pop_back();
}

bool isHeldBack(const Decl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  return F && mayBeHeldBack(F) && F->getPointOfInstantiation().isValid() &&
         !F->isDefined() && !F->isInvalidDecl() && asWritten(F)->hasBody();
}

} // namespace clang::cuda_launch
