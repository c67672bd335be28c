//===- CopiedOwner.cpp - An argument whose copy frees its memory ----------===//

#include "Faults/CopiedOwner.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxOwnerDepth = 3;

/// The field of this object that \p S is, or null.
static const ValueDecl *ownField(const Stmt *S) {
  const auto *Member = dyn_cast<MemberExpr>(S);
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? Member->getMemberDecl()
             : nullptr;
}

/// A cudaFree of a field in \p Method that no other field decides about, as a
/// flag or a count of references would.
static const CallExpr *findFree(const CXXMethodDecl *Method, unsigned Depth) {
  const CallExpr *Free = nullptr;
  llvm::SmallDenseSet<const ValueDecl *> Tested;
  bool IsTestedOtherwise = false;
  walkStmts(Method->getBody(), [&](const Stmt *S) {
    // Tests after the call, as in CHECK(cudaFree(data)), do not decide about
    // it.
    if (const Expr *Test = conditionOf(S); Test && !Free)
      walkStmts(Test, [&](const Stmt *Part) {
        if (ownField(Part))
          Tested.insert(ownField(Part));
        else if (const auto *Ref = dyn_cast<DeclRefExpr>(Part))
          IsTestedOtherwise |= isa<VarDecl>(Ref->getDecl());
        return true;
      });
    const auto *Call = dyn_cast<CallExpr>(S);
    if (!Call || Free)
      return !Free;
    const auto *Helper =
        dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
    if (isApi(Call->getDirectCallee(), Api::Free) && Call->getNumArgs() > 0 &&
        ownField(Call->getArg(0)->IgnoreParenCasts()))
      Free = Call;
    else if (Helper && Helper->getParent() == Method->getParent() && Depth > 0)
      Free = findFree(Helper, Depth - 1);
    return true;
  });
  if (Free)
    Tested.erase(ownField(Free->getArg(0)->IgnoreParenCasts()));
  return Tested.empty() && !IsTestedOtherwise ? Free : nullptr;
}

/// The cudaFree that destroying a member-by-member copy of \p Class runs.
static const CallExpr *findFreeOfCopy(const CXXRecordDecl *Class,
                                      unsigned Depth) {
  if (!Class || Depth == 0 || Class->hasTrivialDestructor() ||
      isFromLibrary(Class) ||
      llvm::any_of(Class->ctors(), [](const CXXConstructorDecl *Constructor) {
        return Constructor->isCopyConstructor() &&
               Constructor->isUserProvided();
      }))
    return nullptr;
  if (const CXXDestructorDecl *Destructor = Class->getDestructor())
    if (const CallExpr *Free = findFree(Destructor, Depth))
      return Free;
  auto FindIn = [&](QualType Part) {
    return findFreeOfCopy(Part->getAsCXXRecordDecl(), Depth - 1);
  };
  for (const FieldDecl *Field : Class->fields())
    if (const CallExpr *Free = FindIn(Field->getType()))
      return Free;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const CallExpr *Free = FindIn(Base.getType()))
      return Free;
  return nullptr;
}

std::optional<CopiedOwner> findCopiedOwner(const Launch &L) {
  for (const Expr *Argument : L.Site->arguments()) {
    const auto *Copy = dyn_cast<CXXConstructExpr>(Argument->IgnoreImplicit());
    if (!Copy || !Copy->getConstructor()->isCopyConstructor() ||
        isa<MaterializeTemporaryExpr>(Copy->getArg(0)))
      continue;
    if (const CallExpr *Free =
            findFreeOfCopy(Copy->getConstructor()->getParent(), MaxOwnerDepth))
      return CopiedOwner{Copy->getArg(0), Free};
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
