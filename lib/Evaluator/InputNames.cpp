//===- InputNames.cpp - What the inputs in memory are called --------------===//

#include "Evaluator/InputNames.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

/// How the callers write the object that a method knows as `this`, as in
/// "rows."; empty if they too leave it unsaid.
static std::string ownerIn(const ASTContext &AST, const CallSite *Stack) {
  for (; Stack && isa<CXXMemberCallExpr>(Stack->Call); Stack = Stack->Caller) {
    const Expr *Object =
        cast<CXXMemberCallExpr>(Stack->Call)->getImplicitObjectArgument();
    if (!isa<CXXThisExpr>(Object->IgnoreParenImpCasts()))
      return spell(AST, Object) +
             (Object->getType()->isPointerType() ? "->" : ".");
  }
  return "";
}

Value readNamed(Execution &Run, Aggregate Contents, int64_t Offset, QualType T,
                const Expr *Use) {
  // Not as a library keeps it.
  const CallSite *In = Run.stack();
  for (; Use && In && isFromLibrary(In->Callee); In = In->Caller)
    Use = In->Call;
  Value Found = Run.context().Values.read(Contents, Offset, T, Use);

  // The same field of two objects must not have one name.
  const auto *Field = dyn_cast_or_null<MemberExpr>(Use);
  if (!Field || !Field->isImplicitAccess() || !Found.number())
    return Found;
  if (Term Input = Found.number()->Value;
      Input->isSymbol(sym::SymbolKind::Input) &&
      Input->name() == nameOf(Field->getMemberDecl()))
    Run.context().Symbols.Terms.rename(Input, ownerIn(Run.ast(), In) +
                                                  Input->name().str());
  return Found;
}

} // namespace clang::cuda_launch
