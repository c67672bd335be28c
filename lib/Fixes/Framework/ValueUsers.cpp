//===- ValueUsers.cpp - Where a value of the host goes --------------------===//

#include "Fixes/Framework/ValueUsers.h"
#include "Program/Callers.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

static constexpr size_t MaxFollowed = 256;

static bool prints(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  return nameOf(Callee) == "printf" || nameOf(Callee) == "fprintf" ||
         (Callee->getOverloadedOperator() == OO_LessLess &&
          isInNamespace(Callee, "std"));
}

/// Such as min and ceil.
static bool onlyComputes(const CallExpr *Call) {
  return Call->getType()->isArithmeticType() &&
         llvm::all_of(Call->arguments(), [](const Expr *Argument) {
           return Argument->getType()->isArithmeticType();
         });
}

namespace {

/// Goes by the text and not by the path, so a variable that is given the value
/// anywhere holds it everywhere.
class UserFinder {
public:
  explicit UserFinder(FixContext &Context)
      : Context(Context), Index(Context.File.index()) {}

  void follow(const Expr *E, const FunctionDecl *In);
  void followVariable(const VarDecl *Variable);

  ValueUsers Worst = ValueUsers::Launches;

private:
  void note(ValueUsers Found) { Worst = std::max(Worst, Found); }
  bool isNew(const void *Node) {
    if (Seen.size() == MaxFollowed)
      note(ValueUsers::Others);
    return Worst != ValueUsers::Others && Seen.insert(Node).second;
  }
  void followStore(const Expr *Target);
  void followReturn(const FunctionDecl *From);
  void followArgument(const CallExpr *Call, const Stmt *Argument,
                      const FunctionDecl *In);
  void reachLaunch(const CallExpr *Site);

  FixContext &Context;
  const FunctionIndex &Index;
  llvm::SmallPtrSet<const void *, 16> Seen;
  SmallVector<const FunctionDecl *> Entered;
};

} // namespace

void UserFinder::reachLaunch(const CallExpr *Site) {
  if (Context.File.launches().at(Site).empty())
    note(ValueUsers::OutOfSight);
}

void UserFinder::followVariable(const VarDecl *Variable) {
  if (!isNew(Variable))
    return;
  if (Variable->getType()->isReferenceType() &&
      !Variable->getType().getNonReferenceType().isConstQualified())
    return note(ValueUsers::Others);

  SmallVector<SourceLocation> Known;
  auto FollowIn = [&](const FunctionDecl *F) {
    for (const DeclRefExpr *Ref : Context.Uses.referencesIn(F, Variable)) {
      Known.push_back(Ref->getLocation());
      follow(Ref, F);
    }
  };
  const auto *Owner = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  if (Owner) {
    FollowIn(Owner);
  } else {
    for (const FunctionInfo &Info : Index.functions())
      FollowIn(Info.Definition);
  }
  const SourceManager &SM = Variable->getASTContext().getSourceManager();
  // A use of a global that no host function has is in a kernel, or in the
  // initialiser of another global.
  if (!Context.Names.areAll(Variable, Known))
    note(Owner ? ValueUsers::OutOfSight : ValueUsers::Others);
  if (!Owner && (Variable->isExternallyVisible() ||
                 !SM.isInMainFile(Variable->getLocation())))
    note(ValueUsers::OutOfSight);
}

void UserFinder::followStore(const Expr *Target) {
  const VarDecl *Variable = baseVariable(Target);
  bool IsThroughPointer = Variable && Variable->getType()->isPointerType() &&
                          !isa<DeclRefExpr>(Target->IgnoreParens());
  if (!Variable || IsThroughPointer)
    return note(ValueUsers::OutOfSight);
  followVariable(Variable);
}

void UserFinder::followReturn(const FunctionDecl *From) {
  // What a helper such as divUp makes of it goes back to that one call.
  if (llvm::is_contained(Entered, From))
    return;
  const FunctionInfo *Info = Index.find(From);
  if (!Info || Info->MayHaveUnseenCallers || isSharedWithOtherFiles(From))
    note(ValueUsers::OutOfSight);
  if (Info && isNew(Info))
    for (auto [Caller, Call] : Info->Callers)
      follow(Call, Caller->Definition);
}

void UserFinder::followArgument(const CallExpr *Call, const Stmt *Argument,
                                const FunctionDecl *In) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  const Stmt *Outer = Context.Uses.parentsIn(In).getParent(Call);
  if (const auto *Site = dyn_cast_or_null<CUDAKernelCallExpr>(Outer);
      Site && Site->getConfig() == Call)
    return reachLaunch(Site);
  if (isa<CUDAKernelCallExpr>(Call))
    return Argument == Call->getCallee() ? reachLaunch(Call)
                                         : note(ValueUsers::Others);
  if (!Callee)
    return note(ValueUsers::OutOfSight);

  size_t Position = llvm::find(Call->arguments(), Argument) - Call->arg_begin();
  if (isLaunch(Call)) {
    // Any other position holds arguments for the kernel.
    bool IsConfigured = isApi(Callee, Api::ConfiguredLaunch) ||
                        isApi(Callee, Api::PackedConfiguredLaunch);
    return (IsConfigured ? Position < 2 : Position != 3)
               ? reachLaunch(Call)
               : note(ValueUsers::Others);
  }
  if (const Expr *Target = assignedBy(Call); Target && Callee->isTrivial())
    return Target == Argument ? void() : followStore(Target);
  if (isFromLibrary(Callee)) {
    bool IsKernel = cast<Expr>(Argument)
                        ->IgnoreParenCasts()
                        ->getType()
                        ->getPointeeOrArrayElementType()
                        ->isFunctionType();
    if (onlyComputes(Call))
      follow(Call, In);
    else if (!prints(Call) && !(IsKernel && isRuntimeFunction(Callee)))
      note(ValueUsers::Others);
    return;
  }

  const FunctionDecl *Definition = Callee->getDefinition();
  Position -= isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee);
  if (!Definition || Position >= Definition->getNumParams())
    return note(ValueUsers::OutOfSight);
  Entered.push_back(Definition);
  followVariable(Definition->getParamDecl(Position));
  Entered.pop_back();
  if (!Call->getType()->isVoidType() && !isCudaError(Call->getType()))
    follow(Call, In);
}

void UserFinder::follow(const Expr *E, const FunctionDecl *In) {
  const ParentMap &Parents = Context.Uses.parentsIn(In);
  for (const Stmt *Child = E; isNew(Child); Child = Parents.getParent(Child)) {
    const Stmt *Parent = Parents.getParent(Child);
    if (!Parent || isa<LambdaExpr>(Parent))
      return note(ValueUsers::OutOfSight);
    if (const auto *Call = dyn_cast<CallExpr>(Parent))
      return followArgument(Call, Child, In);
    if (isa<ReturnStmt>(Parent))
      return followReturn(In);
    if (const auto *Declarations = dyn_cast<DeclStmt>(Parent)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->getInit() == Child)
          return followVariable(Variable);
      return note(ValueUsers::Others);
    }
    if (const Expr *Target = assignedBy(Parent))
      return Target == Child ? void() : followStore(Target);
    // "if (blocks > 65535) fail();" is as good with the new value, but
    // "for (...; i < blocks; ...)" is not.
    if (!isa<Expr>(Parent))
      return isa<CompoundStmt, IfStmt>(Parent) ? void()
                                               : note(ValueUsers::Others);
    const auto *Construct = dyn_cast<CXXConstructExpr>(Parent);
    if (isa<ArraySubscriptExpr, CXXNewExpr>(Parent) ||
        (Construct && !isDim3(Construct->getType()) &&
         !Construct->getConstructor()->isTrivial()))
      return note(ValueUsers::Others);
  }
}

ValueUsers usersOf(FixContext &Context, const Expr *E) {
  const SourceManager &SM = Context.File.ast().getSourceManager();
  SourceLocation At = SM.getExpansionLoc(E->getBeginLoc());
  UserFinder Finder(Context);
  for (const FunctionInfo &Info : Context.File.index().functions()) {
    CharSourceRange Body =
        SM.getExpansionRange(Info.Definition->getSourceRange());
    if (Body.getBegin() <= At && At <= Body.getEnd() &&
        Context.Uses.parentsIn(Info.Definition).hasParent(E)) {
      Finder.follow(E, Info.Definition);
      return Finder.Worst;
    }
  }

  // It is in the initialiser of a global, which a launch then names.
  for (const Launch *L : Context.launchesSizedBy(E).take_front())
    for (NumberRef Size : llvm::concat<const NumberRef>(L->Grid, L->Block))
      if (NumberRef Named = findStep(Size, [&](NumberRef N) {
            return isa_and_nonnull<VarDecl>(N->Variable) &&
                   cast<VarDecl>(N->Variable)->isFileVarDecl() &&
                   containsStmt(N->Source,
                                [&](const Stmt *S) { return S == E; });
          })) {
        Finder.followVariable(cast<VarDecl>(Named->Variable));
        return Finder.Worst;
      }
  return ValueUsers::OutOfSight;
}

bool isOnlyLaunched(FixContext &Context, const KernelMention &Mention) {
  if (!Mention.In)
    return false;
  UserFinder Finder(Context);
  Finder.follow(Mention.Name, Mention.In->Definition);
  // A launch of an unknown kernel may be one of this, unless callers name it.
  return Finder.Worst == ValueUsers::Launches &&
         llvm::all_of(Context.launchesOf(nullptr), [&](const Launch *L) {
           return Context.File.launches().isCoveredByCallers(*L);
         });
}

} // namespace clang::cuda_launch
