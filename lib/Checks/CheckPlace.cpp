//===- CheckPlace.cpp - Whether a check suits the place it would go -------===//

#include "CheckPlace.h"
#include "cuda-launch/Analysis/ParallelRegions.h"
#include "cuda-launch/Analysis/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

CheckPlace::CheckPlace(FixContext &Context, const Stmt *Next,
                       const FunctionDecl *In)
    : Next(Next), In(In), Context(Context),
      SM(Context.File.ast().getSourceManager()) {}

/// Lambdas and constexpr functions get both attributes without asking.
static bool isWrittenForBothSides(const FunctionDecl *F) {
  const auto *Device = F->getAttr<CUDADeviceAttr>();
  return Device && !Device->isImplicit() && F->hasAttr<CUDAHostAttr>();
}

bool CheckPlace::isOnBothSides() const { return isWrittenForBothSides(In); }

bool CheckPlace::isInParallelRegion() const {
  return ParallelRegions(In).around(Next, Context.Uses.parentsIn(In));
}

bool CheckPlace::cannotThrow() const {
  llvm::SetVector<const FunctionInfo *> Passed;
  Passed.insert(Context.File.index().find(In));
  for (size_t Index = 0; Index < Passed.size(); ++Index) {
    const FunctionDecl *F = Passed[Index]->Definition;
    const auto *Type = F->getType()->castAs<FunctionProtoType>();
    if (isa<CXXDestructorDecl>(F) || Passed[Index]->ThreadStart ||
        (!isUnresolvedExceptionSpec(Type->getExceptionSpecType()) &&
         Type->isNothrow()))
      return true;
    for (const FunctionInfo::Caller &Caller : Passed[Index]->Callers)
      Passed.insert(Caller.Function);
  }
  return false;
}

bool reportsThroughResult(FixContext &Context, const FunctionDecl *In) {
  if (In->isMain() || In->getReturnType()->isVoidType())
    return false;
  const ParentMap &Parents = Context.Uses.parentsIn(In);
  return isCudaError(In->getReturnType()) ||
         llvm::any_of(Context.File.index().find(In)->RuntimeCalls,
                      [&](const CallExpr *Call) {
                        const Stmt *Whole = Call;
                        while (Parents.hasParent(Whole) &&
                               !isa<CompoundStmt>(Parents.getParent(Whole)))
                          Whole = Parents.getParent(Whole);
                        Reaction Does = reactionOf(Whole, Call);
                        return Context.Uses.isUsed(Call, In) && !Does.Aborts &&
                               !Does.Throws;
                      });
}

/// A call that undoes a lock, which must never be skipped.
static bool unlocks(const FunctionDecl *Callee) {
  StringRef Name = nameOf(Callee);
  return Name.contains_insensitive("unlock") || Name == "omp_unset_lock" ||
         Name == "sem_post";
}

/// Whether skipping \p S can only leave results undone, which a failure does
/// anyway.
static bool isOnlyWork(const Stmt *S) {
  if (const Expr *Target = assignedBy(S)) {
    const VarDecl *Variable = baseVariable(Target);
    return Variable && Variable->hasLocalStorage();
  }
  const auto *Call = dyn_cast<CallExpr>(S);
  if (!Call || isLaunch(Call))
    return !isa<CXXDeleteExpr>(S);
  const FunctionDecl *Callee = Call->getDirectCallee();
  StringRef Name = nameOf(Callee);
  if (isRuntimeFunction(Callee))
    return !Name.contains("Free") && !Name.contains("Destroy") &&
           !Name.contains("Unregister") && !Name.contains("Unmap") &&
           !Name.contains("EndCapture") && Name != "cudaSetDevice";
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  return Name.starts_with("__cudaPush") || Name.contains("printf") ||
         (Method && Method->isConst() && !Method->getParent()->isLambda()) ||
         (Callee && !Method && !Call->getType()->isVoidType() &&
          llvm::none_of(Call->arguments(), [](const Expr *Argument) {
            return Argument->getType()->isPointerType();
          }));
}

/// Whether the rest of the function may be skipped. \p Precedents are the uses
/// in it of the same check, which skip it in the same way.
bool CheckPlace::mayLeave(ArrayRef<const Stmt *> Precedents,
                          FixProof &Proof) const {
  if (isInParallelRegion())
    return false;
  const Stmt *Parent = Context.Uses.parentsIn(In).getParent(Next);
  SmallVector<const Stmt *> Siblings(Parent->children());
  const auto *Own = llvm::find(Siblings, Next);
  bool HasNeighbour =
      (Own != Siblings.begin() && llvm::is_contained(Precedents, Own[-1])) ||
      (Own + 1 != Siblings.end() && llvm::is_contained(Precedents, Own[1]));

  SourceLocation End = SM.getExpansionRange(Next->getEndLoc()).getEnd();
  bool Unlocks = false;
  bool DoesMore = false;
  walkStmts(In->getBody(), [&](const Stmt *S) {
    if (S->getEndLoc().isInvalid() ||
        !SM.isBeforeInTranslationUnit(
            End, SM.getExpansionRange(S->getEndLoc()).getEnd()))
      return false;
    const auto *Call = dyn_cast<CallExpr>(S);
    Unlocks |= Call && unlocks(Call->getDirectCallee());
    // Of another check, only what it checks counts.
    DoesMore |=
        !isOnlyWork(S) && (!S->getBeginLoc().isMacroID() ||
                           SM.isMacroArgExpansion(S->getBeginLoc()) ||
                           llvm::none_of(Precedents, [&](const Stmt *Check) {
                             return SM.getExpansionLoc(Check->getBeginLoc()) ==
                                    SM.getExpansionLoc(S->getBeginLoc());
                           }));
    return !Unlocks && !isa<LambdaExpr>(S);
  });
  if (DoesMore && !HasNeighbour)
    Proof.assume("the rest of the function need not run after a failure");
  return !Unlocks;
}

bool CheckPlace::isVisible(const CheckIdiom &Idiom) const {
  SourceLocation At = SM.getExpansionLoc(Next->getBeginLoc());
  // Other files may include a header without what precedes it here.
  return Idiom.Definition.isInvalid() ||
         (SM.isBeforeInTranslationUnit(Idiom.Definition, At) &&
          (SM.isInMainFile(At) || !SM.isInMainFile(Idiom.Definition)) &&
          !findLocal(Idiom.Name, In, Next, Context.Uses.parentsIn(In)));
}

bool CheckPlace::suits(const CheckIdiom &Idiom, FixProof &Proof) const {
  SmallVector<const Stmt *> Precedents;
  bool IsUsedOnThisSide =
      Idiom.Uses.empty() && !isOnBothSides() && !isDeviceOnly(In);
  for (auto [Use, F] : Idiom.Uses) {
    if (F == In)
      Precedents.push_back(Use);
    IsUsedOnThisSide |=
        isWrittenForBothSides(F) ||
        (!isOnBothSides() && isDeviceOnly(F) == isDeviceOnly(In));
  }
  const Reaction &Does = Idiom.Does;
  if (!IsUsedOnThisSide || !isVisible(Idiom) || Does.Jumps)
    return false;

  // What it names, returns or jumps to is known to be there only after another
  // use in the function's outermost block.
  const ParentMap &Parents = Context.Uses.parentsIn(In);
  auto Precedes = [&](const Stmt *Use) {
    return Parents.getParent(Use) == In->getBody() &&
           SM.isBeforeInTranslationUnit(
               SM.getExpansionLoc(Use->getBeginLoc()),
               SM.getExpansionLoc(Next->getBeginLoc()));
  };
  bool NeedsEarlierUse =
      Does.NamesLocals || llvm::any_of(Precedents, [](const Stmt *Use) {
        return containsStmt(Use, llvm::IsaPred<GotoStmt>);
      });
  if (NeedsEarlierUse ? llvm::none_of(Precedents, Precedes)
                      : Does.Leaves && Precedents.empty())
    return false;

  if (Does.Throws && (cannotThrow() || (In->isExternC() && Precedents.empty())))
    return false;
  if ((Does.Throws || Does.Aborts) && Precedents.empty() && !In->isMain()) {
    if (reportsThroughResult(Context, In))
      return false;
    QualType Result = In->getReturnType();
    const TagDecl *Class = Result->getAsTagDecl();
    bool MayBeStatus = Result->isIntegralOrEnumerationType() ||
                       nameOf(Class).contains_insensitive("status");
    if (Does.Aborts && MayBeStatus)
      Proof.assume("a failure should end the program, and not be returned");
  }
  if (Does.Synchronizes)
    Proof.assume("the host may wait for the kernel here");
  // An exception that nothing catches is as good as an abort.
  bool Unwinds = Does.Throws && !In->isMain();
  return (!Does.Leaves && !Unwinds) || mayLeave(Precedents, Proof);
}

bool CheckPlace::suits(const Reaction &Does, FixProof &Proof) const {
  if (Does.Leaves)
    return mayLeave({}, Proof);
  if (isOnBothSides())
    return false;
  if (In->isMain() || isDeviceOnly(In))
    return true;
  if (!In->getReturnType()->isVoidType() && !isa<CXXConstructorDecl>(In))
    return false;
  if (!Does.Aborts) {
    Proof.assume("it is enough to print a failure");
    return cannotThrow();
  }
  Proof.assume("a failure should end the program");
  return true;
}

} // namespace clang::cuda_launch
