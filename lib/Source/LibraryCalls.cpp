//===- LibraryCalls.cpp - The project's code that a library runs ----------===//

#include "Source/LibraryCalls.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

ArrayRef<const Expr *> argumentsOf(const Stmt *Call) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Call))
    return {Construct->getArgs(), Construct->getNumArgs()};
  if (const auto *Invocation = dyn_cast<CallExpr>(Call))
    return {Invocation->getArgs(), Invocation->getNumArgs()};
  return {};
}

/// For make_unique, make_shared and make_optional.
static std::optional<Emplacement> madeBy(const FunctionDecl *Callee) {
  StringRef Name = nameOf(Callee);
  if (!Name.consume_front("make_") || !Callee->isInStdNamespace())
    return std::nullopt;
  for (StringRef Holder : {"unique_ptr", "shared_ptr", "optional"})
    if (const auto *Made = asStandard(Callee->getReturnType(), Holder);
        Made && Name == Holder.split('_').first) {
      QualType T = typeArgument(Made, 0);
      return Emplacement{QualType(T->getBaseElementTypeUnsafe(), 0),
                         T->isArrayType()};
    }
  return std::nullopt;
}

/// As vector(n) and resize(n) do.
static bool takesOnlyCount(const FunctionDecl *Callee) {
  return (isa<CXXConstructorDecl>(Callee) || nameOf(Callee) == "resize") &&
         Callee->getMinRequiredArguments() == 1 &&
         Callee->getParamDecl(0)->getType()->isIntegerType();
}

std::optional<Emplacement> emplacementBy(const FunctionDecl *Callee) {
  const auto *Container =
      dyn_cast<ClassTemplateSpecializationDecl>(Callee->getDeclContext());
  if (!Container || !Container->isInStdNamespace())
    return madeBy(Callee);

  StringRef Name = nameOf(Callee);
  StringRef Kind = nameOf(Container);
  if (Name == "emplace_back" || Name == "emplace_front" ||
      (Name == "emplace" &&
       llvm::is_contained({"optional", "queue", "stack"}, Kind)))
    return Emplacement{typeArgument(Container, 0), 0};
  if (Kind == "vector" && takesOnlyCount(Callee))
    return Emplacement{typeArgument(Container, 0), Callee->getNumParams()};
  if (Kind.ends_with("map") &&
      (Name == "try_emplace" ||
       (Name == "emplace" && Callee->getNumParams() == 2)))
    return Emplacement{typeArgument(Container, 1), 1};
  return std::nullopt;
}

bool mayDestroyElements(const FunctionDecl *Callee) {
  return isa<CXXMethodDecl>(Callee) &&
         (Callee->getOverloadedOperator() == OO_Equal ||
          llvm::is_contained({"reset", "clear", "erase", "resize", "pop",
                              "pop_back", "pop_front"},
                             nameOf(Callee)));
}

static bool isThread(QualType T) {
  const TagDecl *Class = T->getAsTagDecl();
  return llvm::is_contained({"thread", "jthread"}, nameOf(Class)) &&
         Class->isInStdNamespace();
}

static std::optional<ThreadStart>
startOfAsync(ArrayRef<const Expr *> Arguments) {
  if (!Arguments.front()->getType()->isEnumeralType())
    return ThreadStart{0, 1, /*IsCertain=*/false};
  const auto *Policy =
      dyn_cast<DeclRefExpr>(Arguments.front()->IgnoreParenImpCasts());
  if (Policy && nameOf(Policy->getDecl()) == "async" && Arguments.size() > 1)
    return ThreadStart{1, 2};
  return std::nullopt;
}

std::optional<ThreadStart> threadStartedBy(const FunctionDecl *Callee,
                                           ArrayRef<const Expr *> Arguments) {
  if (Arguments.empty() || isThread(Arguments.front()->getType()))
    return std::nullopt;
  if (nameOf(Callee) == "pthread_create" && Arguments.size() == 4)
    return ThreadStart{2, 3};
  if (nameOf(Callee) == "async" && Callee->isInStdNamespace())
    return startOfAsync(Arguments);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
      Constructor && isThread(Constructor->getFunctionObjectParameterType()))
    return ThreadStart{0, 1};
  if (std::optional<Emplacement> Made = emplacementBy(Callee);
      Made && isThread(Made->Type) && Made->FirstArgument < Arguments.size())
    return ThreadStart{Made->FirstArgument, Made->FirstArgument + 1};
  return std::nullopt;
}

bool registersExitHandler(const FunctionDecl *Callee) {
  return nameOf(Callee) == "atexit" && Callee->getNumParams() == 1 &&
         isFromLibrary(Callee);
}

const DeclRefExpr *functionNamedBy(const Expr *Callable) {
  Callable = Callable->IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Callable))
    Callable = Address->getSubExpr()->IgnoreParens();
  const auto *Name = dyn_cast<DeclRefExpr>(Callable);
  return Name && isa<FunctionDecl>(Name->getDecl()) ? Name : nullptr;
}

} // namespace clang::cuda_launch
