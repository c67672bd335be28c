//===- DeclaredSharedMemory.cpp - A kernel's static shared memory ---------===//

#include "Source/DeclaredSharedMemory.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cuda_launch {

/// That of the widest vector type.
static constexpr unsigned MaxSharedAlignment = 16;

int64_t declaredSharedBytes(const FunctionDecl *Kernel) {
  const ASTContext &AST = Kernel->getASTContext();
  llvm::SetVector<const Decl *> Used;
  Used.insert(Kernel->getCanonicalDecl());
  int64_t Bytes = 0;
  for (size_t Next = 0; Next < Used.size(); ++Next) {
    if (const auto *Variable = dyn_cast<VarDecl>(Used[Next])) {
      if (!Variable->hasExternalStorage())
        Bytes += static_cast<int64_t>(llvm::alignToPowerOf2(
            sizeOf(AST, Variable->getType()), MaxSharedAlignment));
      continue;
    }
    auto Visit = [&](const Stmt *S) {
      const Decl *Named = nullptr;
      if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
        Named = Construct->getConstructor();
      else if (isa<DeclRefExpr, MemberExpr>(S))
        Named = cast<Expr>(S)->getReferencedDeclOfCallee();
      if (Named &&
          (isa<FunctionDecl>(Named) ? !isFromLibrary(Named)
                                    : Named->hasAttr<CUDASharedAttr>()))
        Used.insert(Named->getCanonicalDecl());
      return true;
    };
    const FunctionDecl *F = cast<FunctionDecl>(Used[Next])->getDefinition();
    if (const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        walkStmts(Initializer->getInit(), Visit);
    walkStmts(Used[Next]->getBody(), Visit);
  }
  return Bytes;
}

} // namespace clang::cuda_launch
