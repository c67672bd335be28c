//===- ExecutionSpaces.cpp - Where a function can run, as nvcc has it -----===//

#include "Dialect/ExecutionSpaces.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace clang::cuda_launch {

namespace {

enum Spaces : unsigned { Unstated = 0, Host = 1, Device = 2, Global = 4 };

} // namespace

template <typename Attribute> static bool states(const FunctionDecl *F) {
  const auto *Found = F->getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

static unsigned statedSpaces(const FunctionDecl *F) {
  return (states<CUDAHostAttr>(F) ? Host : Unstated) |
         (states<CUDADeviceAttr>(F) ? Device : Unstated) |
         (states<CUDAGlobalAttr>(F) ? Global : Unstated);
}

template <typename Attribute> static void state(FunctionDecl *F) {
  F->dropAttr<Attribute>();
  F->addAttr(Attribute::Create(F->getASTContext()));
}

static void addSpaces(FunctionDecl *F, unsigned All) {
  // Clang drops a call of the other side, unless the caller is inline.
  if (statedSpaces(F) == Device && (All & Host))
    F->setImplicitlyInline();
  if (All & Host)
    state<CUDAHostAttr>(F);
  if (All & Device)
    state<CUDADeviceAttr>(F);
  if (All & Global)
    state<CUDAGlobalAttr>(F);
}

/// Whether \p F follows a `template <>`.
static bool isSpecialization(const FunctionDecl *F) {
  const unsigned Lists = F->getNumTemplateParameterLists();
  return Lists > 0 && F->getTemplateParameterList(Lists - 1)->empty() &&
         !F->getDescribedFunctionTemplate();
}

/// What \p New redeclares or specialises, if their spaces differ.
static FunctionDecl *findEarlier(Sema &S, FunctionDecl *New) {
  const unsigned Own = statedSpaces(New);
  FunctionDecl *Template = nullptr;
  for (NamedDecl *Found :
       New->getDeclContext()->getRedeclContext()->lookup(New->getDeclName())) {
    FunctionDecl *Old = Found->getAsFunction();
    // Libraries that know of Clang overload on purpose.
    if (!Old || Old->isInvalidDecl() || isFromLibrary(Old))
      continue;
    // Clang has yet to deduce which template is meant.
    if (isa<FunctionTemplateDecl>(Found) && isSpecialization(New) &&
        Old->getNumParams() == New->getNumParams() &&
        (!Template || statedSpaces(Old) == Own))
      Template = Old;
    if (statedSpaces(Old) != Own &&
        !S.IsOverload(New, Old, /*UseMemberUsingDeclRules=*/false,
                      /*ConsiderCudaAttrs=*/false))
      return Old;
  }
  return Template && statedSpaces(Template) != Own ? Template : nullptr;
}

void uniteExecutionSpaces(Sema &S, FunctionDecl *New) {
  Preprocessor &PP = S.getPreprocessor();
  if (isFromLibrary(New) || !PP.isMacroDefined("__CUDA_LAUNCH_AS_NVCC"))
    return;
  if (New->isConstexpr() &&
      llvm::is_contained({Host, Device}, statedSpaces(New)) &&
      PP.isMacroDefined("__CUDACC_RELAXED_CONSTEXPR__"))
    addSpaces(New, Host | Device);

  FunctionDecl *Old = findEarlier(S, New);
  if (!Old)
    return;
  const unsigned Earlier = statedSpaces(Old);
  const unsigned Own = statedSpaces(New);
  if (Own == Unstated)
    return addSpaces(New, Earlier);
  if ((Earlier | Own) & Global)
    return;
  const unsigned All = (Earlier == Unstated ? Host : Earlier) | Own;
  addSpaces(Old, All);
  addSpaces(New, All);
}

void freeDefaultedMembers(CXXRecordDecl *Class) {
  if (isFromLibrary(Class))
    return;
  for (CXXMethodDecl *Method : Class->methods())
    if (Method->isExplicitlyDefaulted() && !Method->isVirtual() &&
        statedSpaces(Method) != Unstated)
      addSpaces(Method, Host | Device);
}

} // namespace clang::cuda_launch
