//===- LocalNames.cpp - What a name means where an edit lands -------------===//

#include "Fixes/Framework/LocalNames.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

const NamedDecl *findLocal(StringRef Name, const FunctionDecl *In,
                           const Stmt *Site, const ParentMap &Parents) {
  auto Among = [&](auto Declarations) -> const NamedDecl * {
    for (const Decl *D : Declarations)
      if (nameOf(dyn_cast<NamedDecl>(D)) == Name)
        return cast<NamedDecl>(D);
    return nullptr;
  };
  for (const Stmt *S = Site; Parents.hasParent(S); S = Parents.getParent(S))
    for (const Stmt *Earlier : Parents.getParent(S)->children()) {
      if (Earlier == S)
        break;
      if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Earlier))
        if (const NamedDecl *Found = Among(Declarations->decls()))
          return Found;
    }
  return Among(In->parameters());
}

std::optional<std::string> textAt(FixContext &Context,
                                  const SourceEditor &Editor,
                                  const FunctionDecl *In, const Stmt *Site,
                                  NumberRef N) {
  auto IsAvailable = [&](const ValueDecl *D) {
    const NamedDecl *Local =
        findLocal(nameOf(D), In, Site, Context.Uses.parentsIn(In));
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (Variable && !Variable->isFileVarDecl())
      return Local == D && Context.keepsValue(Variable, In);
    return !Local && !isa<CXXMethodDecl>(In) &&
           D->getDeclContext()->getRedeclContext()->Encloses(In) &&
           (Variable ? Variable->getType().isConstQualified()
                     : isa<EnumConstantDecl>(D));
  };
  for (; N; N = N->isTransparent() ? N->Operands[0] : nullptr) {
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(N->Variable);
        Variable && IsAvailable(Variable))
      return nameOf(Variable).str();
    if (N->Source && !N->isTransparent() &&
        !containsStmt(N->Source, [&](const Stmt *S) {
          const auto *Ref = dyn_cast<DeclRefExpr>(S);
          const auto *Member = dyn_cast<MemberExpr>(S);
          return (Ref && !IsAvailable(Ref->getDecl())) ||
                 (Member && Member->isArrow()) ||
                 isa<CallExpr, CXXThisExpr, ArraySubscriptExpr, UnaryOperator>(
                     S);
        }))
      return Editor.operandText(N->Source);
  }
  return std::nullopt;
}

bool hidesNames(StringRef Text, const FunctionDecl *In, const Stmt *Site,
                const ParentMap &Parents) {
  const Stmt *Last = cast<CompoundStmt>(In->getBody())->body_back();
  bool Hides = false;
  forEachRawToken(Text, [&](const Token &, StringRef Word) {
    Hides |= findLocal(Word, In, Site, Parents) !=
             findLocal(Word, In, Last, Parents);
  });
  return Hides;
}

} // namespace clang::cuda_launch
