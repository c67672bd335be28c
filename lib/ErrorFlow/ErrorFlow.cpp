//===- ErrorFlow.cpp - What becomes of a rejected launch's error ----------===//

#include "ErrorFlow/ErrorFlow.h"
#include "ErrorFlow/LibraryErrors.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/Analyses/PostOrderCFGView.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxSummaryDepth = 200;
/// With more functions from other files on the way, the fate is left open.
static constexpr size_t MaxHelpers = 24;
/// How often a function is solved again for a launch under a condition.
static constexpr unsigned MaxRetries = 32;
static constexpr size_t MaxTemplateArguments = 32;

/// Returns whether any was new.
static bool addHelpers(SmallVectorImpl<const FunctionDecl *> &To,
                       ArrayRef<const FunctionDecl *> More) {
  size_t Before = To.size();
  for (const FunctionDecl *Helper : More)
    if (To.size() <= MaxHelpers && !llvm::is_contained(To, Helper))
      To.push_back(Helper);
  return To.size() > Before;
}

bool ErrorFate::join(const ErrorFate &Other) {
  bool Changed = Other.Escapes && !std::exchange(Escapes, true);
  for (const Stmt *ErrorFate::*Event :
       {&ErrorFate::Read, &ErrorFate::Cleared, &ErrorFate::Stranded,
        &ErrorFate::Exited, &ErrorFate::Overtaken, &ErrorFate::Synchronized,
        &ErrorFate::Unseen, &ErrorFate::Presumed}) {
    if (!(this->*Event) && Other.*Event) {
      this->*Event = Other.*Event;
      Changed = true;
    }
  }
  return addHelpers(Helpers, Other.Helpers) || Changed;
}

static ErrorFate passesOn() { return {/*Escapes=*/true}; }

static ErrorFate endsAt(const Stmt *ErrorFate::*Event, const Stmt *Where) {
  ErrorFate Fate;
  Fate.*Event = Where;
  return Fate;
}

/// The fate before something with \p Effect, given the fate \p After it.
static ErrorFate precede(ErrorFate Effect, const ErrorFate &After) {
  if (std::exchange(Effect.Escapes, false))
    Effect.join(After);
  return Effect;
}

struct ErrorFlow::Solution {
  std::unique_ptr<CFG> Graph;
  ErrorFate AtEntry;
  /// For the calls that can be reached.
  llvm::DenseMap<const Stmt *, ErrorFate> After;
  std::optional<ParallelRegions> Regions;
  mutable unsigned Retries = 0;
};

ErrorFlow::ErrorFlow(ASTContext &AST, const FunctionIndex &Index,
                     ErrorPolicy Policy)
    : AST(AST), Index(Index), Policy(std::move(Policy)),
      Uses(this->Policy.TrustsAssert) {
  for (const FunctionInfo &Info : Index.functions())
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Info.Definition);
        Method && Info.LeadsToLastError &&
        (isa<CXXDestructorDecl>(Method) ||
         Method->getOverloadedOperator() == OO_Call))
      HiddenReaders.push_back(Method->getParent());
}

ErrorFlow::~ErrorFlow() = default;

static ErrorFate presumedRead(const Stmt *Where) {
  ErrorFate Fate = endsAt(&ErrorFate::Read, Where);
  Fate.Presumed = Where;
  return Fate;
}

/// \p Call clears the error and gives it as its result.
ErrorFate ErrorFlow::effectOfTaking(const CallExpr *Call,
                                    const FunctionInfo &In) {
  if (!Uses.isUsed(Call, In.Definition))
    return endsAt(&ErrorFate::Cleared, Call);
  auto MayDropIt = [&](const FunctionInfo::Caller &C) {
    return isa<LambdaExpr>(C.Call) ||
           !Uses.isUsed(C.Call, C.Function->Definition) ||
           (Uses.isOnlyReturned(C.Call, C.Function->Definition) &&
            !C.Function->Callers.empty());
  };
  bool MayBeDropped =
      Uses.isOnlyReturned(Call, In.Definition)
          ? In.MayHaveUnseenCallers || llvm::any_of(In.Callers, MayDropIt)
          : Uses.mayBeOverlooked(Call, In.Definition);
  return MayBeDropped ? presumedRead(Call) : endsAt(&ErrorFate::Read, Call);
}

ErrorFate ErrorFlow::effectOfRuntimeCall(const CallExpr *Call,
                                         const FunctionInfo &In) {
  StringRef Name = nameOf(Call->getDirectCallee());
  auto IsUsed = [&] { return Uses.isUsed(Call, In.Definition); };
  if (Name == "cudaGetLastError")
    return effectOfTaking(Call, In);
  if (Name == "cudaPeekAtLastError")
    return IsUsed() ? endsAt(&ErrorFate::Read, Call) : passesOn();
  if (Policy.Scope == ErrorScope::Immediate)
    return endsAt(&ErrorFate::Overtaken, Call);
  // A rejected launch invalidates the capture that it was part of, though it
  // may have been on another stream.
  if (Name.starts_with("cudaStreamEndCapture") && !Policy.PredatesCapture &&
      IsUsed())
    return presumedRead(Call);
  if (Name.starts_with("cudaStreamBeginCapture") && !Policy.PredatesCapture)
    return fateBeforeCapture(Call, In);
  ErrorFate Fate = passesOn();
  if (Name.contains("Synchronize") && IsUsed())
    Fate.Synchronized = Call;
  return Fate;
}

/// What becomes of an error that is pending when a capture begins, up to the
/// end of \p In.
ErrorFate ErrorFlow::fateBeforeCapture(const Stmt *Begin,
                                       const FunctionInfo &In) {
  if (!BeforeCapture) {
    ErrorPolicy Earlier = Policy;
    Earlier.PredatesCapture = true;
    BeforeCapture = std::make_unique<ErrorFlow>(AST, Index, Earlier);
  }
  return BeforeCapture->solutionFor(In).After.lookup(Begin);
}

bool ErrorFlow::hasHiddenReader(const CXXRecordDecl *Class) const {
  return Class && llvm::any_of(HiddenReaders, [&](const CXXRecordDecl *Reader) {
           return declaresSameEntity(Reader, Class) ||
                  Reader->isDerivedFrom(Class);
         });
}

/// As std::for_each runs a lambda, and a unique_ptr a destructor.
bool ErrorFlow::mayRunHiddenReader(const FunctionDecl *Library) const {
  if (HiddenReaders.empty())
    return false;
  SmallVector<TemplateArgument> Pending;
  auto AddArgumentsOf = [&](const DeclContext *Class) {
    if (const auto *Instance =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class))
      llvm::append_range(Pending, Instance->getTemplateArgs().asArray());
  };
  AddArgumentsOf(Library->getDeclContext());
  if (const TemplateArgumentList *Own =
          Library->getTemplateSpecializationArgs())
    llvm::append_range(Pending, Own->asArray());
  for (size_t Next = 0; Next < std::min(Pending.size(), MaxTemplateArguments);
       ++Next) {
    if (Pending[Next].getKind() != TemplateArgument::Type)
      continue;
    const CXXRecordDecl *Class =
        Pending[Next].getAsType().getNonReferenceType()->getAsCXXRecordDecl();
    if (hasHiddenReader(Class))
      return true;
    AddArgumentsOf(Class);
  }
  return false;
}

ErrorFate ErrorFlow::effectOfCalling(const FunctionDecl *Callee,
                                     const Stmt *Call) {
  if (!Callee)
    return endsAt(&ErrorFate::Unseen, Call);
  if (!Policy.CheckFunctions.empty() &&
      (Policy.CheckFunctions.contains(nameOf(Callee)) ||
       Policy.CheckFunctions.contains(Callee->getQualifiedNameAsString())))
    return endsAt(&ErrorFate::Read, Call);
  if (Callee->isNoReturn() || nameOf(Callee) == "__trap")
    return {};
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(Callee);
  if (Destructor && Destructor->isVirtual() &&
      hasHiddenReader(Destructor->getParent()))
    return endsAt(&ErrorFate::Unseen, Call);
  if (Callee->isTrivial() || Callee->isDefaulted())
    return passesOn();
  if (isFromLibrary(Callee)) {
    LibraryEffect Effect = effectOfLibrary(Callee, Call);
    if (Effect == LibraryEffect::ClearsIt)
      return endsAt(&ErrorFate::Cleared, Call);
    return Effect == LibraryEffect::LeavesIt && !mayRunHiddenReader(Callee)
               ? passesOn()
               : endsAt(&ErrorFate::Unseen, Call);
  }

  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  const FunctionInfo *Info = Index.find(Callee);
  bool IsVirtual =
      Method && Method->isVirtual() && !isa<CXXDestructorDecl>(Method);
  if (!Callee->hasBody() && !IsVirtual && Policy.PassesHelpers) {
    ErrorFate Fate = passesOn();
    Fate.Helpers.push_back(Callee->getCanonicalDecl());
    return Fate;
  }
  if (!Info || IsVirtual || Depth >= MaxSummaryDepth)
    return endsAt(&ErrorFate::Unseen, Call);
  return solutionFor(*Info).AtEntry;
}

ErrorFate ErrorFlow::fateOnEntering(const FunctionInfo &F) {
  const ErrorFate &Fate = solutionFor(F).AtEntry;
  return Fate.Helpers.size() > MaxHelpers
             ? endsAt(&ErrorFate::Unseen, F.Definition->getBody())
             : Fate;
}

static bool isFailureStatus(const Expr *Status, const ASTContext &AST) {
  std::optional<llvm::APSInt> Known =
      Status ? Status->getIntegerConstantExpr(AST) : std::nullopt;
  return Known && !Known->isZero();
}

/// Whether \p Call is an exit() that a launcher or main ends with, and can
/// report success. Any other is taken to follow a failure.
static bool isPlannedExit(const CallExpr *Call, const FunctionInfo &In,
                          const ASTContext &AST) {
  const auto *Body = dyn_cast<CompoundStmt>(In.Definition->getBody());
  if (nameOf(Call->getDirectCallee()) != "exit" || Call->getNumArgs() != 1 ||
      !Body || isFailureStatus(Call->getArg(0), AST))
    return false;
  if (!In.Definition->isMain())
    return In.LeadsToLaunch && Body->body_back() == Call;
  bool IsAfter = false;
  return !containsStmt(Body, [&](const Stmt *S) {
    const auto *Other = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Other ? Other->getDirectCallee() : nullptr;
    IsAfter |= S == Call;
    return IsAfter && Other &&
           (!Callee || !isFromLibrary(Callee) || isRuntimeFunction(Callee));
  });
}

ErrorFate ErrorFlow::effectOf(const CFGElement &Element,
                              const FunctionInfo &In) {
  if (auto Destructor = Element.getAs<CFGImplicitDtor>()) {
    const CXXDestructorDecl *Callee = Destructor->getDestructorDecl(AST);
    return Callee ? effectOfCalling(Callee, In.Definition->getBody())
                  : passesOn();
  }
  auto Statement = Element.getAs<CFGStmt>();
  const Stmt *S = Statement ? Statement->getStmt() : nullptr;
  const auto *Return = dyn_cast_or_null<ReturnStmt>(S);
  if (isa_and_nonnull<CXXThrowExpr>(S) ||
      (Return && In.Definition->isMain() &&
       isFailureStatus(Return->getRetValue(), AST)))
    return {};
  if (const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(S))
    return effectOfCalling(Construct->getConstructor(), S);
  const auto *Call = dyn_cast_or_null<CallExpr>(S);
  if (!Call || isa<CXXPseudoDestructorExpr>(Call->getCallee()))
    return passesOn();
  if (isa<CUDAKernelCallExpr>(Call))
    return Policy.Scope == ErrorScope::Immediate
               ? endsAt(&ErrorFate::Overtaken, Call)
               : passesOn();
  if (isPlannedExit(Call, In, AST))
    return endsAt(&ErrorFate::Exited, Call);
  if (isRuntimeFunction(Call->getDirectCallee()))
    return effectOfRuntimeCall(Call, In);
  if (const FunctionDecl *Callee = Call->getDirectCallee();
      Callee && isFromLibrary(Callee) &&
      effectOfLibrary(Callee, Call) == LibraryEffect::ReturnsIt)
    return effectOfTaking(Call, In);
  ErrorFate Fate = effectOfCalling(Call->getDirectCallee(), Call);
  // A lambda may be behind any pointer to a function.
  if (Fate.Unseen != Call || Depth >= MaxSummaryDepth ||
      (!Call->getDirectCallee() &&
       llvm::any_of(HiddenReaders, std::mem_fn(&CXXRecordDecl::isLambda))))
    return Fate;
  SmallVector<const FunctionInfo *> Callees = Index.possibleCallees(Call);
  // If one of them reads the error, it may be the one that is called.
  ErrorFate Joined;
  for (const FunctionInfo *Callee : Callees) {
    const ErrorFate &Own = solutionFor(*Callee).AtEntry;
    if (Own.isSettled())
      return Fate;
    Joined.join(Own);
  }
  return Callees.empty() ? Fate : Joined;
}

/// The successor of \p Block that is taken when a call of the runtime has
/// failed, if it tests that. The later failure has replaced the launch's error.
static std::optional<unsigned> failureEdge(const CFGBlock &Block,
                                           const ASTContext &AST) {
  const Expr *Test = Block.getLastCondition();
  if (!Test || Block.succ_size() != 2 ||
      isa<SwitchStmt>(Block.getTerminatorStmt()))
    return std::nullopt;
  Test = Test->IgnoreParenImpCasts();
  if (isCudaError(Test->getType()))
    return 0;
  const auto *Comparison = dyn_cast<BinaryOperator>(Test);
  if (!Comparison || !Comparison->isEqualityOp())
    return std::nullopt;
  for (const Expr *Side : {Comparison->getLHS(), Comparison->getRHS()}) {
    Expr::EvalResult Constant;
    if (isCudaError(Side->IgnoreParenImpCasts()->getType()) &&
        Side->EvaluateAsInt(Constant, AST) && Constant.Val.getInt().isZero())
      return Comparison->getOpcode() == BO_EQ;
  }
  return std::nullopt;
}

static bool isLoopTest(const CFGBlock &Block) {
  return isa_and_nonnull<ForStmt, WhileStmt, CXXForRangeStmt>(
      Block.getTerminatorStmt());
}

static bool testsAnyOf(const CFGBlock &Block,
                       const llvm::SmallDenseSet<const VarDecl *> &Variables) {
  return !Variables.empty() && !isLoopTest(Block) &&
         containsStmt(Block.getLastCondition(), [&](const Stmt *S) {
           return isa<DeclRefExpr>(S) &&
                  Variables.contains(baseVariable(cast<Expr>(S)));
         });
}

/// Whether \p Test is of a call's success, in a form that does not show which
/// way is failure: through a helper, or a flag.
static bool testsStatus(const Expr *Test, const Stmt *Body) {
  auto IsStatus = [](const Stmt *S) {
    return isa<CallExpr, DeclRefExpr>(S) &&
           isCudaError(cast<Expr>(S)->getType());
  };
  auto HoldsStatus = [&](const VarDecl *Flag) {
    return containsStmt(Flag->getInit(), IsStatus) ||
           (Flag->getType()->isBooleanType() &&
            containsStmt(Body, [&](const Stmt *S) {
              return assignedBy(S) && baseVariable(assignedBy(S)) == Flag &&
                     containsStmt(S, IsStatus);
            }));
  };
  return containsStmt(Test, [&](const Stmt *S) {
    const VarDecl *Flag =
        isa<DeclRefExpr>(S) ? baseVariable(cast<Expr>(S)) : nullptr;
    return IsStatus(S) ||
           (Flag && Flag->getType()->isIntegerType() && HoldsStatus(Flag));
  });
}

static bool beginsCapture(const CFGElement &Element) {
  auto Statement = Element.getAs<CFGStmt>();
  const auto *Call =
      dyn_cast_or_null<CallExpr>(Statement ? Statement->getStmt() : nullptr);
  return Call &&
         nameOf(Call->getDirectCallee()).starts_with("cudaStreamBeginCapture");
}

/// A branch on one of \p Trusted is taken to go the way that reads the error.
/// If there is a \p Region, the error cannot be seen outside it.
void ErrorFlow::solve(const FunctionInfo &F, const CFG &Graph,
                      const Variables &Trusted, const Stmt *Region,
                      Solution &Result) {
  llvm::DenseSet<const Stmt *> InRegion;
  walkStmts(Region, [&](const Stmt *S) { return InRegion.insert(S).second; });
  auto LeavesRegion = [&](const CFGElement &Element) {
    auto Statement = Element.getAs<CFGStmt>();
    return Region && Statement && isa<Expr>(Statement->getStmt()) &&
           !InRegion.contains(Statement->getStmt());
  };
  const ErrorFate AtExit =
      Region ? endsAt(&ErrorFate::Stranded, Region) : passesOn();

  PostOrderCFGView Order(&Graph);
  auto Blocks = llvm::to_vector(llvm::reverse(Order));
  std::vector<SmallVector<ErrorFate, 0>> Effects(Graph.getNumBlockIDs());
  for (const CFGBlock *Block : Blocks)
    for (const CFGElement &Element : *Block)
      Effects[Block->getBlockID()].push_back(
          LeavesRegion(Element) ? AtExit : effectOf(Element, F));

  std::vector<ErrorFate> AtStart(Graph.getNumBlockIDs());
  auto Entering = [&](const CFGBlock &From, const CFGBlock &To) {
    // A loop that checks, as over streams, is not meant to run no times.
    const CFGBlock *Body = isLoopTest(To) ? *To.succ_begin() : nullptr;
    if (Body && !From.getLoopTarget() &&
        AtStart[Body->getBlockID()].isSettled()) {
      ErrorFate Fate = AtStart[Body->getBlockID()];
      Fate.Presumed = To.getTerminatorStmt();
      return Fate;
    }
    return AtStart[To.getBlockID()];
  };
  auto AtEnd = [&](const CFGBlock &Block) {
    ErrorFate Fate = &Block == &Graph.getExit() ? AtExit : ErrorFate();
    if (Block.hasNoReturnElement())
      return Fate;
    std::optional<unsigned> Failure = failureEdge(Block, AST);
    bool IsTrusted = testsAnyOf(Block, Trusted) ||
                     (!Failure && testsStatus(Block.getLastCondition(),
                                              F.Definition->getBody()));
    std::optional<ErrorFate> Reading;
    for (auto [Edge, Next] : llvm::enumerate(Block.succs())) {
      if (!Next || Edge == Failure)
        continue;
      ErrorFate Onward = Entering(Block, *Next);
      if (IsTrusted && Onward.isSettled() && (Onward.Read || Onward.Unseen))
        Reading = Onward;
      Fate.join(Onward);
    }
    if (!Reading || Fate.isSettled())
      return Fate;
    Reading->Presumed = Block.getTerminatorStmt();
    return *Reading;
  };

  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const CFGBlock *Block : Blocks) {
      ErrorFate Fate = AtEnd(*Block);
      for (auto [Element, Effect] :
           llvm::zip(llvm::reverse(*Block),
                     llvm::reverse(Effects[Block->getBlockID()]))) {
        if (auto Statement = Element.getAs<CFGStmt>())
          Result.After[Statement->getStmt()] = Fate;
        // That effect already covers the rest of the function.
        Fate = beginsCapture(Element) && !Policy.PredatesCapture
                   ? Effect
                   : precede(Effect, Fate);
      }
      Changed |= AtStart[Block->getBlockID()].join(Fate);
    }
  }
  Result.AtEntry = AtStart[Graph.getEntry().getBlockID()];
}

const ErrorFlow::Solution &ErrorFlow::solutionFor(const FunctionInfo &F) {
  std::unique_ptr<Solution> &Slot = Solutions[&F];
  if (Slot)
    return *Slot;
  Slot = std::make_unique<Solution>();
  Solution &Result = *Slot;
  // This is what a recursive call sees meanwhile.
  Result.AtEntry = endsAt(&ErrorFate::Unseen, F.Definition->getBody());

  CFG::BuildOptions Options;
  Options.AddImplicitDtors = Options.AddTemporaryDtors = true;
  Options.AddInitializers = true;
  Options.setAlwaysAdd(Stmt::LambdaExprClass);
  Result.Graph =
      CFG::buildCFG(F.Definition, F.Definition->getBody(), &AST, Options);
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Result.Graph)
    solve(F, *Result.Graph, {}, nullptr, Result);
  if (Policy.HasOpenMP)
    Result.Regions.emplace(F.Definition);
  return Result;
}

/// The variables that decide whether \p S runs, or that record how it did.
static void findControls(const Stmt *S, const ParentMap &Parents,
                         llvm::SmallDenseSet<const VarDecl *> &Variables) {
  for (; S; S = Parents.getParent(S)) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        Variables.insert(dyn_cast<VarDecl>(D));
    if (const Expr *Target = assignedBy(S))
      Variables.insert(baseVariable(Target));
    if (!conditionOf(S) || isa<DoStmt>(S))
      continue;
    walkStmts(conditionOf(S), [&](const Stmt *Part) {
      if (const auto *Ref = dyn_cast<DeclRefExpr>(Part))
        Variables.insert(baseVariable(Ref));
      return true;
    });
    walkStmts(S, [&](const Stmt *Part) {
      if (const Expr *Target = assignedBy(Part))
        Variables.insert(baseVariable(Target));
      return true;
    });
  }
  Variables.erase(nullptr);
}

/// \p Call is in a parallel \p Region, whose threads each have their own error.
ErrorFate ErrorFlow::fateInRegion(const Expr *Call, const FunctionInfo &In,
                                  const Stmt *Region) {
  const Solution &Plain = solutionFor(In);
  if (++Plain.Retries > MaxRetries)
    return endsAt(&ErrorFate::Unseen, Call);
  const ParentMap &Parents = Uses.parentsIn(In.Definition);
  Variables Controls;
  findControls(Call, Parents, Controls);
  Solution Confined;
  solve(In, *Plain.Graph, Controls, Region, Confined);
  ErrorFate Fate = Confined.After.lookup(Call);

  // Another region may read it on the same threads, and a test may pick the
  // function's own thread.
  bool IsOpen = !Plain.Regions->isPlain();
  for (const Stmt *S = Call; S != Region; S = Parents.getParent(S))
    IsOpen |= isa<IfStmt>(S) && Fate.Stranded;
  if (!IsOpen)
    return Fate;
  Fate = Plain.After.lookup(Call);
  Fate.Presumed = Region;
  return Fate;
}

ErrorFate ErrorFlow::fateAfter(const Expr *Call, const FunctionInfo &In) {
  const Solution &Plain = solutionFor(In);
  if (!Plain.Graph)
    return Plain.AtEntry;
  if (const Stmt *Region =
          Plain.Regions
              ? Plain.Regions->around(Call, Uses.parentsIn(In.Definition))
              : nullptr)
    return fateInRegion(Call, In, Region);
  ErrorFate Fate = Plain.After.lookup(Call);
  if (Fate.isSettled() || (!Fate.Read && !Fate.Unseen))
    return Fate;

  // In "if (n) launch(); if (n) check();" no run skips the check.
  Variables Controls;
  findControls(Call, Uses.parentsIn(In.Definition), Controls);
  if (Controls.empty())
    return Fate;
  if (++Plain.Retries > MaxRetries)
    return endsAt(&ErrorFate::Unseen, Call);
  Solution Correlated;
  solve(In, *Plain.Graph, Controls, nullptr, Correlated);
  return Correlated.After.lookup(Call);
}

LaunchErrorReport ErrorFlow::followCallers(const FunctionInfo &Launcher) {
  LaunchErrorReport Report;
  auto Blame = [&](const Expr *Call) {
    if (!std::exchange(Report.IsUnchecked, true))
      Report.CarelessCall = Call;
  };
  // Each function that the error escapes from, with the launcher's own call.
  llvm::MapVector<const FunctionInfo *, const Expr *> Escaped;
  Escaped[&Launcher] = nullptr;
  for (size_t Next = 0; Next < Escaped.size() && !Report.IsLostInFile; ++Next) {
    auto [F, Through] = *(Escaped.begin() + Next);
    const FunctionDecl *Definition = F->Definition;
    if (Definition->isMain() || Definition->hasAttr<CUDAGlobalAttr>()) {
      Report.IsLostInFile = true;
      Blame(Through);
    } else if (F->ThreadStart) {
      Report.IsLostInFile = true;
      Report.InCaller = endsAt(&ErrorFate::Stranded, F->ThreadStart);
      Blame(Through);
      break;
    } else if (F->MayHaveUnseenCallers) {
      Report.HasUnseenCallers = true;
    } else if (F->Callers.empty()) {
      Report.HasUnseenCallers = true;
      Report.Exits.push_back(Definition);
      if (Policy.Scope != ErrorScope::Caller)
        Blame(Through);
    }
    for (auto [Caller, Call] : F->Callers) {
      ErrorFate Fate = fateAfter(Call, *Caller);
      Report.Doubt = Report.Doubt ? Report.Doubt : Fate.Unseen;
      // A library may run a lambda later, or on another thread.
      Report.IsPresumed |= Fate.Presumed || isa<LambdaExpr>(Call);
      addHelpers(Report.Helpers, Fate.Helpers);
      if (Fate.isLost()) {
        Report.IsLostInFile = true;
        Report.InCaller = Fate;
        Blame(Call);
      } else if (Fate.Escapes) {
        Escaped.insert({Caller, Through ? Through : Call});
      }
    }
  }
  return Report;
}

LaunchErrorReport ErrorFlow::followCall(const Expr *Call,
                                        const FunctionInfo &In) {
  LaunchErrorReport Report;
  ErrorFate Local = fateAfter(Call, In);
  if (Local.Escapes && !Local.isLost()) {
    if (!InCallers.contains(&In))
      InCallers.try_emplace(&In, followCallers(In));
    Report = InCallers.lookup(&In);
  }
  Report.Local = Local;
  Report.IsPresumed |= Local.Presumed != nullptr;
  Report.IsUnchecked |= Local.isLost();
  Report.IsLostInFile |= Local.isLost();
  Report.Doubt = Local.Unseen ? Local.Unseen : Report.Doubt;
  addHelpers(Report.Helpers, Local.Helpers);
  if (Report.Helpers.size() > MaxHelpers)
    Report.IsUnchecked = Report.IsLostInFile = false;
  return Report;
}

LaunchErrorReport ErrorFlow::follow(const CallExpr *Launch,
                                    const FunctionInfo &In) {
  // The runtime's launch functions also return the error.
  if (isa<CUDAKernelCallExpr>(Launch) || !Uses.isUsed(Launch, In.Definition))
    return followCall(Launch, In);
  LaunchErrorReport Report;
  Report.IsPresumed = effectOfTaking(Launch, In).Presumed;
  return Report;
}

} // namespace clang::cuda_launch
