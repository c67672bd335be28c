//===- LaunchErrorFix.cpp - Adds the check of a launch's error ------------===//

#include "Fixes/LaunchErrorFix.h"
#include "Faults/Amounts.h"
#include "Fixes/ErrorChecks/ErrorCheckWriter.h"
#include "Fixes/Framework/LocalNames.h"
#include "Program/Callers.h"
#include "Source/Syntax.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxCallerDepth = 4;

/// Calls that only ask for something which a program can do without.
static bool isOptional(StringRef Name) {
  return isApi(Name, Api::OptionalRequest);
}

/// Whether a run may go on after the status \p Call has said "failed", with the
/// error still pending.
static bool isGotOver(FixContext &Context, const Expr *Call,
                      const FunctionInfo &In, unsigned Depth = 0) {
  const FunctionDecl *F = In.Definition;
  const ParentMap &Parents = Context.Uses.parentsIn(F);
  auto StatementOf = [&](const Stmt *S) {
    const Stmt *Whole = Context.Editor.editableStatement(S, Parents);
    return Whole ? Whole : S;
  };
  if (!Context.Uses.isUsed(Call, F))
    return false;

  // The statement itself, and those that look at a variable which it sets.
  SmallVector<const Stmt *> Handling = {StatementOf(Call)};
  const auto *Declarations = dyn_cast<DeclStmt>(Handling.front());
  const Decl *Holder =
      Declarations
          ? *Declarations->decl_begin()
          : baseVariable(assignedBy(Handling.front()->IgnoreContainers()));
  for (const DeclRefExpr *Ref : Context.Uses.referencesIn(F, Holder))
    Handling.push_back(StatementOf(Ref));

  // Code that tests "status == cudaErrorPeerAccessAlreadyEnabled" can live with
  // that failure.
  auto NamesFailure = [](const Stmt *S) {
    return namesFailure(S) && !S->getBeginLoc().isMacroID();
  };
  if (llvm::any_of(Handling, [&](const Stmt *S) {
        return containsStmt(conditionOf(S), NamesFailure);
      }))
    return llvm::none_of(Handling, [&](const Stmt *S) {
      return reactionOf(S, Call).FetchesLastError;
    });

  bool Leaves = Context.Uses.isOnlyReturned(Call, F);
  for (const Stmt *S : Handling) {
    if (isa<WhileStmt, ForStmt>(S) ||
        (isa<DoStmt>(S) && !S->getBeginLoc().isMacroID()))
      return !reactionOf(S, Call).FetchesLastError;
    Reaction Does = reactionOf(S, Call);
    bool IsCaught = false;
    for (const Stmt *Outer = S; Outer; Outer = Parents.getParent(Outer))
      IsCaught |= isa<CXXTryStmt>(Outer) && Outer != F->getBody() &&
                  Parents.getParent(Outer) != F->getBody();
    if (Does.Aborts || Does.FetchesLastError || (Does.Throws && !IsCaught))
      return false;
    Leaves |= Does.Leaves;
  }
  return !Leaves || Depth == MaxCallerDepth ||
         llvm::any_of(In.Callers, [&](const FunctionInfo::Caller &C) {
           return F->getReturnType()->isVoidType() ||
                  isGotOver(Context, C.Call, *C.Function, Depth + 1);
         });
}

namespace {

/// Whether a run that works today may make a launch with no items.
enum class Emptiness { Never, ForNewCallers, Possible };

class CheckProposer {
public:
  CheckProposer(FixContext &Context, StringRef PreferredCheck);

  Emptiness emptinessOf(const UncheckedLaunch &Unchecked) const;
  std::optional<ProposedFix> propose(const UncheckedLaunch &Unchecked,
                                     Emptiness Empty) const;

private:
  SmallVector<NumberRef, 3> countsThatMayBeZero(const Launch &L) const;
  std::optional<std::string> hasItems(const UncheckedLaunch &Unchecked) const;
  StringRef toleratedFailureBefore(const UncheckedLaunch &Unchecked) const;

  FixContext &Context;
  FileAnalysis &File;
  ErrorCheckWriter Writer;
  /// The calls of the runtime that may fail in a run that works.
  SmallVector<std::pair<const CallExpr *, const FunctionDecl *>> Tolerated;
  /// The functions of the runtime that this build calls.
  llvm::StringSet<> Compiled;
  /// For a function, an optional call that only another build of it makes.
  mutable llvm::DenseMap<const FunctionDecl *, StringRef> InOtherBuilds;
};

} // namespace

CheckProposer::CheckProposer(FixContext &Context, StringRef PreferredCheck)
    : Context(Context), File(Context.File), Writer(Context, PreferredCheck) {
  for (const FunctionInfo &In : File.index().functions()) {
    for (const CallExpr *Call : In.RuntimeCalls) {
      StringRef Name = nameOf(Call->getDirectCallee());
      Compiled.insert(Name);
      // "Not ready" is no error, and nothing works after a kernel has crashed.
      if (isApi(Name, Api::LastError) || isApi(Name, Api::QueryProgress) ||
          isApi(Name, Api::Synchronize) || isApi(Name, Api::ChevronsOnDevice))
        continue;
      if (Context.Uses.isUsed(Call, In.Definition)
              ? isGotOver(Context, Call, In)
              : isOptional(Name))
        Tolerated.push_back({Call, In.Definition});
    }
  }
}

/// The name of a function that may have left an error in a run that works.
StringRef
CheckProposer::toleratedFailureBefore(const UncheckedLaunch &Unchecked) const {
  const SourceManager &SM = File.ast().getSourceManager();
  const ParentMap &Parents = Context.Uses.parentsIn(Unchecked.In);
  bool RunsOnce = Unchecked.In->isMain();
  for (const Stmt *S = Unchecked.Site; S; S = Parents.getParent(S))
    RunsOnce &= !isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S);
  auto ComesFirst = [&](const CallExpr *Call) {
    return SM.isBeforeInTranslationUnit(
        SM.getExpansionLoc(Call->getBeginLoc()),
        SM.getExpansionLoc(Unchecked.Site->getBeginLoc()));
  };
  for (auto [Call, In] : Tolerated)
    if (!RunsOnce || In != Unchecked.In || ComesFirst(Call))
      return nameOf(Call->getDirectCallee());

  // A call such as "initDevice();" of a function out of sight may make one.
  for (const CallExpr *Call : File.index().find(Unchecked.In)->UnseenCalls)
    if (ComesFirst(Call) && !Call->getDirectCallee()->isNoReturn() &&
        !Call->getBeginLoc().isMacroID() &&
        !nameOf(Call->getDirectCallee()).empty() &&
        !Context.Uses.isUsed(Call, Unchecked.In))
      return nameOf(Call->getDirectCallee());

  auto [Known, IsNew] = InOtherBuilds.try_emplace(Unchecked.In);
  StringRef Optional;
  const Stmt *Body = Unchecked.In->getBody();
  if (IsNew &&
      Context.Builds.mayHave(Body, Body->getSourceRange(), [&](StringRef Word) {
        if (isApi(Word, Api::RuntimeName) && isOptional(Word) &&
            !Compiled.contains(Word) &&
            isRuntimeFunction(findFunction(File, Word)))
          Optional = Word;
        return !Optional.empty();
      }))
    Known->second = Optional;
  return Known->second;
}

/// The numbers of items that leave \p L without threads when there are none.
SmallVector<NumberRef, 3>
CheckProposer::countsThatMayBeZero(const Launch &L) const {
  sym::TermContext &Terms = File.terms();
  SmallVector<NumberRef, 3> Counts;
  auto Consider = [&](NumberRef Size, NumberRef Count) {
    if (!Scenario(File, L)
             .allowingEmptyInputs()
             .where(Terms.isZero(Count->Value))
             .where(Terms.negate(Terms.exceeds(signedValueOf(Size), 0)))
             .solve()
             .isImpossible())
      Counts.push_back(Count);
  };
  for (NumberRef Size : L.Grid) {
    std::optional<Extent> Of = extentOf(File.symbols(), Size);
    Consider(Size, Of ? Of->Items : Size);
  }
  // A block of no threads is a mistake, except as in k<<<1, n>>>(a, n).
  for (NumberRef Size : L.Block)
    if (NumberRef Count = findStep(Size, [&](NumberRef N) {
          return !N->Value->isConstant() &&
                 llvm::any_of(L.Arguments, [&](const Value &Argument) {
                   return Argument.number() &&
                          Argument.number()->Value == N->Value;
                 });
        }))
      Consider(Size, Count);
  return Counts;
}

/// A condition that fails only where the launch is rejected for having no
/// items.
std::optional<std::string>
CheckProposer::hasItems(const UncheckedLaunch &Unchecked) const {
  sym::TermContext &Terms = File.terms();
  std::optional<std::string> Common;
  for (const Launch *L : Unchecked.Ways) {
    if (L->Stack)
      continue;
    SmallVector<std::string, 3> Tests;
    for (NumberRef Count : countsThatMayBeZero(*L)) {
      std::optional<std::string> Text =
          textAt(Context, Context.Editor, L->launcher(), L->Site, Count);
      // A zero from "blocksFor(n)", which is out of sight, may be a failure.
      bool IsOpaqueSize = Count->Value->has(sym::SymbolKind::Opaque) &&
                          llvm::is_contained(L->Grid, Count);
      Scenario Question(File, *L);
      for (Term Size : geometryOf(*L))
        Question.where(Terms.exceeds(Size, 0));
      if (!Text || IsOpaqueSize || Context.Text.mayDiffer(L->Grid) ||
          !Question.allowingEmptyInputs()
               .where(Terms.isZero(Count->Value))
               .solve()
               .isImpossible())
        return std::nullopt;
      if (!llvm::is_contained(Tests, *Text + " > 0"))
        Tests.push_back(*Text + " > 0");
    }
    std::string Condition = llvm::join(Tests, " && ");
    if (Condition.empty() || (Common && *Common != Condition))
      return std::nullopt;
    Common = Condition;
  }
  return Common;
}

Emptiness CheckProposer::emptinessOf(const UncheckedLaunch &Unchecked) const {
  if (Unchecked.Ways.empty())
    return Emptiness::Possible;
  Program &Units = File.program();
  Emptiness Worst = Emptiness::Never;
  for (const Launch *L : Unchecked.Ways) {
    const FunctionDecl *Root = L->Host->Root;
    bool IsCovered = File.launches().isCoveredByCallers(*L);
    if ((IsCovered && !isSharedWithOtherFiles(Root)) ||
        countsThatMayBeZero(*L).empty())
      continue;
    // The calls of other files' copies are not followed.
    bool SeesEveryCall = Units.seesOtherFiles() &&
                         (isOfferedToOthers(Units, Root) ||
                          !Context.mayBeUsedBeyond(Root, /*Known=*/{}));
    if (!IsCovered || !SeesEveryCall)
      return Emptiness::Possible;
    Worst = Emptiness::ForNewCallers;
  }
  return Worst;
}

std::optional<ProposedFix>
CheckProposer::propose(const UncheckedLaunch &Unchecked,
                       Emptiness Empty) const {
  const CallExpr *Site = Unchecked.Site;
  FixProof Proof(Context);

  const ParentMap &Parents = Context.Uses.parentsIn(Unchecked.In);
  const Stmt *Statement = Context.Editor.editableStatement(Site, Parents);
  const ErrorFate &Local = Unchecked.Report.Local;
  if (llvm::any_of(Unchecked.Ways, [&](const Launch *L) {
        return Proof.awaitsRejectedLaunch(L->Kernel, Site);
      }))
    return std::nullopt;
  // A macro that launches and then clears the error, or returns, leaves nothing
  // for a check after it.
  if (!Statement ||
      containsStmt(Statement,
                   [&](const Stmt *S) {
                     return S == Local.Cleared || isa<ReturnStmt>(S) ||
                            (S == Local.Overtaken && S != Site);
                   }) ||
      Local.Stranded == Statement)
    return std::nullopt;
  StringRef Kernel =
      isa<CUDAKernelCallExpr>(Site) ? nameOf(Site->getDirectCallee()) : "";
  std::optional<ErrorCheckWriter::Check> Check =
      Writer.write(CheckPlace(Context, Statement, Unchecked.In), /*Call=*/"",
                   Kernel.empty() ? "kernel launch" : Kernel, Proof);
  if (!Check)
    return std::nullopt;
  if (StringRef Failed = toleratedFailureBefore(Unchecked);
      !Failed.empty() && Check->Stops)
    Proof.assume("'" + Failed + "' has left no error pending");

  // Skipping the statement must skip nothing but the launch.
  bool IsBare =
      Statement->IgnoreContainers() == Site &&
      !containsStmt(Site, [](const Stmt *S) { return assignedBy(S); });
  std::optional<std::string> Condition =
      Empty != Emptiness::Never && IsBare ? hasItems(Unchecked) : std::nullopt;
  if (Empty == Emptiness::Possible && !Condition)
    Proof.assume("the launch is never empty, which today is harmless");
  bool IsWritten =
      Condition ? Context.Editor.enclose(Statement, Parents, *Condition,
                                         Check->Lines, Proof.edits())
                : Context.Editor.insertLines(Statement, Parents, /*After=*/true,
                                             Check->Lines, Proof.edits());
  if (!IsWritten)
    return std::nullopt;
  return Proof.conclude(Site, "check it");
}

std::vector<std::optional<ProposedFix>>
proposeChecks(FixContext &Context, StringRef PreferredCheck,
              ArrayRef<UncheckedLaunch> Launches) {
  CheckProposer Proposer(Context, PreferredCheck);
  std::vector<std::optional<ProposedFix>> Fixes(Launches.size());
  // By the number of a launch, which its copies for each target share.
  llvm::DenseMap<size_t, ProposedFix *> Proved;
  llvm::DenseSet<size_t> LeaveError;
  for (auto [Unchecked, Proposed] : llvm::zip_equal(Launches, Fixes)) {
    Budgets::Charge Trials(Context.File.budgets(), "error check",
                           Unchecked.Site->getBeginLoc());
    Emptiness Empty = Proposer.emptinessOf(Unchecked);
    Proposed = Proposer.propose(Unchecked, Empty);
    for (const Launch *L : Unchecked.Ways) {
      if (Proposed && Proposed->Assumptions.empty())
        Proved[L->Id] = &*Proposed;
      else if (Empty == Emptiness::Possible)
        LeaveError.insert(L->Id);
    }
  }
  // The error of an empty launch that stays unchecked would trip the next
  // check.
  for (const Trace &Launcher : Context.File.launches().launchers()) {
    bool MayBePending = false;
    for (const Launch *L : Launcher.all<const Launch *>()) {
      ProposedFix *Check = Proved.lookup(L->Id);
      if (MayBePending && Check && Check->Assumptions.empty())
        Check->Assumptions.push_back("no launch before it is ever empty");
      MayBePending |= LeaveError.contains(L->Id);
    }
  }
  return Fixes;
}

} // namespace clang::cuda_launch
