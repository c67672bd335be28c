//===- DeclarationHook.cpp - Sees a declaration before Clang checks it ----===//

#include "Dialect/DeclarationHook.h"
#include "Dialect/ExecutionSpaces.h"
#include "Dialect/SharedVariables.h"
#include "Source/Syntax.h"
#include "Support/Compat.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

namespace clang::cuda_launch {

static constexpr ParsedAttrInfo::Spelling HookName = {ParsedAttr::AS_GNU,
                                                      "cuda_launch_dialect"};

/// For `x = {}` nvcc chooses the move, where Clang finds the other assignments
/// of a class such as __half2 just as good. A condition breaks the tie.
static void preferMoveAssignment(FunctionDecl *F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (!Method || !Method->isMoveAssignmentOperator() || Method->isTemplated() ||
      !Method->hasAttr<CUDADeviceAttr>() || !isFromLibrary(Method))
    return;
  ASTContext &AST = F->getASTContext();
  auto *True = CXXBoolLiteralExpr::Create(AST, true, AST.BoolTy, {});
  F->addAttr(EnableIfAttr::CreateImplicit(AST, True, ""));
}

/// A project may declare threadIdx and its like again, with the types that they
/// have for nvcc. \p Variable then takes the type that Clang has.
static void retypeBuiltinVariable(VarDecl *Variable) {
  if (!Variable->hasExternalStorage())
    return;
  for (const NamedDecl *Found :
       Variable->getDeclContext()->getRedeclContext()->lookup(
           Variable->getDeclName()))
    if (const auto *Builtin = dyn_cast<VarDecl>(Found);
        Builtin && nameOf(Builtin->getType()->getAsTagDecl())
                       .starts_with("__cuda_builtin_"))
      Variable->setType(Builtin->getType());
}

namespace {

struct HookAttribute : ParsedAttrInfo {
  HookAttribute() { Spellings = HookName; }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    if (auto *F = dyn_cast<FunctionDecl>(D)) {
      uniteExecutionSpaces(S, F);
      preferMoveAssignment(F);
    } else if (auto *Variable = dyn_cast<VarDecl>(D)) {
      retypeBuiltinVariable(Variable);
      disguiseSharedVariable(Variable);
    }
    return AttributeApplied;
  }
};

} // namespace

void DeclarationHook::registerAttribute() {
  static const ParsedAttrInfoRegistry::Add<HookAttribute> Entry(
      HookName.NormalizedFullName, "Amends declarations as nvcc reads them.");
  // Clang fills this list on its first use, without a lock.
  getAttributePluginInstances();
}

void DeclarationHook::install(Sema &S) {
  ParsedAttr *Attribute = compat::createAttribute(
      Pool, &S.Context.Idents.get(HookName.NormalizedFullName),
      ParsedAttr::Form::GNU());
  Attribute->setIsPragmaClangAttribute();
  // A group without a namespace could be popped by the project.
  S.ActOnPragmaAttributeEmptyPush({}, Attribute->getAttrName());
  S.PragmaAttributeStack.back().Entries.push_back(
      {SourceLocation(),
       Attribute,
       {attr::SubjectMatchRule_function, attr::SubjectMatchRule_variable},
       /*IsUsed=*/true});
}

} // namespace clang::cuda_launch
