//===- LostCode.cpp - What a compile error leaves out ---------------------===//

#include "Source/LostCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

static constexpr StringRef Lost = "cuda_launch_lost";
static constexpr StringRef UsedByLostCode = "cuda_launch_used_by_lost_code";

static void addMark(Decl *D, StringRef Mark) {
  D->addAttr(
      AnnotateAttr::CreateImplicit(D->getASTContext(), Mark, nullptr, 0));
}

static bool hasMark(const Decl *D, StringRef Mark) {
  return llvm::any_of(
      D->specific_attrs<AnnotateAttr>(),
      [&](const AnnotateAttr *Note) { return Note->getAnnotation() == Mark; });
}

void markAsLost(Decl *D) {
  addMark(D, Lost);
  auto *F = dyn_cast<FunctionDecl>(D);
  if (!F || F->isTemplated() || F->isDeleted() ||
      (!F->doesThisDeclarationHaveABody() && !F->isTemplateInstantiation()))
    return;
  F->setBody(nullptr);
  F->setHasSkippedBody();
}

bool isLost(const Decl *D) { return hasMark(D, Lost); }

void markAsUsedByLostCode(Decl *D) { addMark(D, UsedByLostCode); }

bool isUsedByLostCode(const Decl *D) { return hasMark(D, UsedByLostCode); }

} // namespace clang::cuda_launch
