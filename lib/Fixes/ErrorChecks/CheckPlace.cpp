//===- CheckPlace.cpp - Whether a check suits the place it would go -------===//

#include "Fixes/ErrorChecks/CheckPlace.h"
#include "Assumptions/Assumptions.h"
#include "ErrorFlow/ParallelRegions.h"
#include "Fixes/Framework/LocalNames.h"
#include "Program/Callers.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

CheckPlace::CheckPlace(FixContext &Context, const Stmt *Next,
                       const FunctionDecl *In)
    : Next(Next), In(In), Context(Context),
      SM(Context.File.ast().getSourceManager()) {}

/// Whether \p F says __host__ __device__. Lambdas and constexpr functions get
/// both without asking.
static bool isWrittenForBothSides(const FunctionDecl *F) {
  const auto *Device = F->getAttr<CUDADeviceAttr>();
  return Device && !Device->isImplicit() && F->hasAttr<CUDAHostAttr>();
}

bool CheckPlace::isOnBothSides() const { return isWrittenForBothSides(In); }

bool CheckPlace::isInParallelRegion() const {
  return ParallelRegions(In).around(Next, Context.Uses.parentsIn(In));
}

/// Nothing unless the other files that may call \p Info have all been parsed.
static std::optional<AllCallers> knownCallersOf(Program &Units,
                                                const FunctionInfo &Info) {
  if (!Units.seesOtherFiles() || !isOfferedToOthers(Units, Info.Definition) ||
      countUnparsedCallers(Units, Info.Definition) > 0)
    return std::nullopt;
  AllCallers Found = callersOf(Units, Info);
  return Found.WhyIncomplete.empty() ? std::optional(Found) : std::nullopt;
}

static SmallVector<FunctionInfo::Caller, 2> callsOf(Program &Units,
                                                    const FunctionInfo &Info) {
  std::optional<AllCallers> Known = knownCallersOf(Units, Info);
  return Known ? Known->Calls : llvm::to_vector<2>(Info.Callers);
}

/// The function, and all in sight that lead to it.
llvm::SetVector<const FunctionInfo *> CheckPlace::functionsAbove() const {
  llvm::SetVector<const FunctionInfo *> Above;
  Above.insert(Context.File.index().find(In));
  for (size_t Index = 0; Index < Above.size(); ++Index)
    for (const FunctionInfo::Caller &Caller :
         callsOf(Context.File.program(), *Above[Index]))
      Above.insert(Caller.Function);
  return Above;
}

bool CheckPlace::cannotThrow() const {
  auto IsInRegion = [&](const FunctionInfo::Caller &C) {
    const FunctionDecl *F = C.Function->Definition;
    return ParallelRegions(F).around(C.Call, Context.Uses.parentsIn(F));
  };
  return isInParallelRegion() ||
         llvm::any_of(functionsAbove(), [&](const FunctionInfo *Info) {
           const FunctionDecl *F = Info->Definition;
           const auto *Type = F->getType()->getAs<FunctionProtoType>();
           return isa<CXXDestructorDecl>(F) || Info->ThreadStart ||
                  (Type &&
                   !isUnresolvedExceptionSpec(Type->getExceptionSpecType()) &&
                   Type->isNothrow()) ||
                  llvm::any_of(callsOf(Context.File.program(), *Info),
                               IsInRegion);
         });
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
  return assumed::isNamedForUnlocking(nameOf(Callee));
}

static bool releases(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  StringRef Name = nameOf(Call ? Call->getDirectCallee() : nullptr);
  return isa<CXXDeleteExpr>(S) ||
         llvm::any_of(assumed::ReleasingWords, [&](StringRef Part) {
           return Name.contains_insensitive(Part);
         });
}

static bool acquires(const Stmt *S) {
  const auto *Call = dyn_cast<CallExpr>(S);
  return Call && isApi(Call->getDirectCallee(), Api::AcquireResource);
}

/// Whether an exception from here does no harm on its way up. If the function
/// \p ThrowsAlready, its callers have to cope with one as it is.
bool CheckPlace::mayThrow(bool ThrowsAlready, FixProof &Proof) const {
  if (cannotThrow())
    return false;
  if (ThrowsAlready)
    return true;
  for (const FunctionInfo *Info : functionsAbove()) {
    const FunctionDecl *F = Info->Definition;
    if (F->isExternC() || containsStmt(F->getBody(), [](const Stmt *S) {
          return isa<CallExpr>(S) &&
                 unlocks(cast<CallExpr>(S)->getDirectCallee());
        }))
      return false;
    std::optional<AllCallers> Known =
        knownCallersOf(Context.File.program(), *Info);
    if (Info->MayHaveUnseenCallers || (Known && Known->HasIndirectOnes) ||
        llvm::any_of(Info->Callers, [](const FunctionInfo::Caller &C) {
          return isa<LambdaExpr>(C.Call);
        }))
      Proof.assume("what calls '" + spell(F) + "' lets an exception pass");
    else if (!Known && !nameOf(F).empty())
      Proof.needNoOtherUser(F);
  }
  return true;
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
    return true;
  const FunctionDecl *Callee = Call->getDirectCallee();
  StringRef Name = nameOf(Callee);
  if (isRuntimeFunction(Callee))
    return !isApi(Name, Api::SetDevice);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  return isApi(Name, Api::ChevronsOnHost) || Name.contains("printf") ||
         (Method && Method->isConst() && !Method->getParent()->isLambda()) ||
         (Callee && !Method && !Call->getType()->isVoidType() &&
          llvm::none_of(Call->arguments(), [](const Expr *Argument) {
            return Argument->getType()->isPointerType();
          }));
}

/// Whether the rest of the function may be skipped. \p Precedents are the uses
/// in it of the same check, which skip it in the same way. Code that is written
/// for exceptions leaves its cleaning up to destructors, so if the check
/// \p Unwinds, only a release by hand counts.
bool CheckPlace::mayLeave(ArrayRef<const Stmt *> Precedents, bool Unwinds,
                          FixProof &Proof) const {
  if (isInParallelRegion())
    return false;
  const Stmt *Parent = Context.Uses.parentsIn(In).getParent(Next);
  SmallVector<const Stmt *> Siblings(Parent->children());
  const auto *Own = llvm::find(Siblings, Next);
  bool HasNeighbour =
      (Own != Siblings.begin() && llvm::is_contained(Precedents, Own[-1]) &&
       !containsStmt(Own[-1], acquires)) ||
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
    // Of a later CHECK(cudaFree(a)), only the cudaFree counts.
    DoesMore |= (releases(S) || (!Unwinds && !isOnlyWork(S))) &&
                (!S->getBeginLoc().isMacroID() ||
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

/// As a function does that starts with TORCH_CHECK.
static bool throwsItself(const FunctionDecl *F) {
  return containsStmt(F->getBody(), [](const Stmt *S) {
    const auto *Call = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    return isa<CXXThrowExpr>(S) ||
           (Callee && Callee->isNoReturn() && reactionOfCalling(Callee).Throws);
  });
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

  // A check that does "status = ...; goto cleanup;" is known to compile here
  // only after another use of it in the function's outermost block.
  const ParentMap &Parents = Context.Uses.parentsIn(In);
  auto Precedes = [&](const Stmt *Use) {
    return Parents.getParent(Use) == In->getBody() &&
           SM.isBeforeInTranslationUnit(
               SM.getExpansionLoc(Use->getBeginLoc()),
               SM.getExpansionLoc(Next->getBeginLoc()));
  };
  const LabelDecl *Label = nullptr;
  for (const Stmt *Use : Precedents)
    walkStmts(Use, [&](const Stmt *S) {
      Label = isa<GotoStmt>(S) ? cast<GotoStmt>(S)->getLabel() : Label;
      return true;
    });
  if (Does.NamesLocals || Label ? llvm::none_of(Precedents, Precedes)
                                : Does.Leaves && Precedents.empty())
    return false;
  if (Label && SM.isBeforeInTranslationUnit(Label->getStmt()->getBeginLoc(),
                                            Next->getBeginLoc()))
    return false;

  const OtherBuilds &Builds = Context.Builds;
  if (Idiom.Definition.isValid() &&
      !Builds.alwaysHas(Idiom.Definition, Next->getBeginLoc()) &&
      llvm::none_of(llvm::make_first_range(Idiom.Uses), [&](const Stmt *Use) {
        return Builds.alwaysHas(Use->getBeginLoc(), Next->getBeginLoc());
      }))
    Proof.assume("every build defines '" + Idiom.Name + "'");

  if (Does.Throws && !mayThrow(!Precedents.empty() || throwsItself(In), Proof))
    return false;
  if ((Does.Throws || Does.Aborts) && Precedents.empty() && !In->isMain()) {
    if (reportsThroughResult(Context, In))
      return false;
    QualType Result = In->getReturnType();
    const TagDecl *Class = Result->getAsTagDecl();
    bool MayBeStatus = Result->isIntegralOrEnumerationType() ||
                       assumed::isNamedForStatus(nameOf(Class));
    if (Does.Aborts && MayBeStatus)
      Proof.assume("a failure should end the program, and not be returned");
  }
  if (Does.Synchronizes)
    Proof.assume("the host may wait for the kernel here");
  // An exception that nothing catches is as good as an abort.
  bool Unwinds = Does.Throws && !In->isMain();
  if (!Does.Leaves && !Unwinds)
    return true;
  return mayLeave(Precedents, /*Unwinds=*/!Does.Leaves, Proof);
}

bool CheckPlace::suits(const Reaction &Does, FixProof &Proof) const {
  if (Does.Leaves)
    return mayLeave(/*Precedents=*/{}, /*Unwinds=*/false, Proof);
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
