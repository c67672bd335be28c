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
  UserFinder(FixContext &Context, FileAnalysis &File)
      : Context(Context), File(File), Units(File.program()) {}

  void follow(const Expr *E, const FunctionDecl *In);
  void followVariable(const VarDecl *Variable);

  ValueFlow Flow;

private:
  void note(ValueUsers Found) { Flow.Users = std::max(Flow.Users, Found); }
  bool isNew(const void *Node) {
    if (Seen.size() == MaxFollowed)
      note(ValueUsers::Others);
    return Flow.Users != ValueUsers::Others && Seen.insert(Node).second;
  }
  void followStore(const Expr *Target);
  void followReturn(const FunctionDecl *From);
  void followArgument(const CallExpr *Call, const Stmt *Argument,
                      const FunctionDecl *In);
  void reachLaunch(const CallExpr *Site);

  FixContext &Context;
  FileAnalysis &File;
  Program &Units;
  llvm::SmallPtrSet<const void *, 16> Seen;
  SmallVector<const FunctionDecl *> Entered;
};

} // namespace

void UserFinder::reachLaunch(const CallExpr *Site) {
  Flow.Sites.insert(Site);
  if (Units.isAtHome(Site) && File.launches().at(Site).empty())
    note(ValueUsers::OutOfSight);
}

void UserFinder::followVariable(const VarDecl *Variable) {
  if (!isNew(Variable))
    return;
  if (Variable->getType()->isReferenceType() &&
      !Variable->getType().getNonReferenceType().isConstQualified())
    return note(ValueUsers::Others);

  Unit &Code = Units.unitOf(Variable);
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
    for (const FunctionInfo &Info : Code.index().functions())
      FollowIn(Info.Definition);
  }
  // A use of a global that no host function has is in a kernel, or in the
  // initialiser of another global.
  if (!Context.Text.of(Code).Names.areAll(Variable, Known))
    note(Owner ? ValueUsers::OutOfSight : ValueUsers::Others);
  if (!Owner && (Variable->isExternallyVisible() || !Code.isInSource(Variable)))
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
  const FunctionInfo *Info = Units.infoOf(From);
  if (!Info)
    return note(ValueUsers::OutOfSight);
  if (!isNew(Info))
    return;
  AllCallers Found = callersOf(Units, *Info);
  SmallVector<StringRef> Followed;
  for (auto [Caller, Call] : Found.Calls) {
    Followed.push_back(Units.unitOf(Caller->Definition).file());
    follow(Call, Caller->Definition);
  }
  if (Found.HasIndirectOnes || !Found.WhyIncomplete.empty() ||
      Context.mayBeUsedBeyond(From, Followed))
    note(ValueUsers::OutOfSight);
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
  if (isLaunch(Call) &&
      (isDriverFunction(Callee) || isApi(Callee, Api::AddKernelNode) ||
       isApi(Callee, Api::UpdateKernelNode)))
    return note(ValueUsers::Others);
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

  const FunctionDecl *Definition = Units.definitionOf(Callee);
  Position -= isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee);
  if (!Definition || Position >= Definition->getNumParams())
    return note(ValueUsers::OutOfSight);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
      Method && Method->isVirtual())
    note(ValueUsers::OutOfSight);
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

ValueFlow flowOf(FixContext &Context, const Expr *E) {
  Unit &Code = Context.File.program().unitOf(E);
  const SourceManager &SM = Code.ast().getSourceManager();
  SourceLocation At = SM.getExpansionLoc(E->getBeginLoc());
  UserFinder Finder(Context, Context.File);
  for (const FunctionInfo &Info : Code.index().functions()) {
    CharSourceRange Body =
        SM.getExpansionRange(Info.Definition->getSourceRange());
    if (Body.getBegin() <= At && At <= Body.getEnd() &&
        Context.Uses.parentsIn(Info.Definition).hasParent(E)) {
      Finder.follow(E, Info.Definition);
      return Finder.Flow;
    }
  }

  // It is in the initialiser of a global, which a launch then names.
  for (const Launch *L : Context.Launches.sizedBy(E).take_front())
    for (NumberRef Size : llvm::concat<const NumberRef>(L->Grid, L->Block))
      if (NumberRef Named = findStep(Size, [&](NumberRef N) {
            return isa_and_nonnull<VarDecl>(N->Variable) &&
                   cast<VarDecl>(N->Variable)->isFileVarDecl() &&
                   containsStmt(N->Source,
                                [&](const Stmt *S) { return S == E; });
          })) {
        Finder.followVariable(cast<VarDecl>(Named->Variable));
        return Finder.Flow;
      }
  return {ValueUsers::OutOfSight, {}};
}

bool isOnlyLaunched(FixContext &Context, const FileLaunches &In,
                    const KernelMention &Mention) {
  if (!Mention.In)
    return false;
  UserFinder Finder(Context, In.File);
  Finder.follow(Mention.Name, Mention.In->Definition);
  // A launch of an unknown kernel may be one of this, unless callers name it.
  return Finder.Flow.Users == ValueUsers::Launches &&
         llvm::all_of(
             Finder.Flow.Sites,
             [&](const CallExpr *Site) { return In.unit().holds(Site); }) &&
         llvm::all_of(In.of(nullptr), [&](const Launch *L) {
           return In.File.launches().isCoveredByCallers(*L);
         });
}

} // namespace clang::cuda_launch
