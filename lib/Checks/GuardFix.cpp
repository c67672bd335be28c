//===- GuardFix.cpp - Adds or corrects a kernel's guard -------------------===//

#include "GuardFix.h"
#include "ExtentName.h"
#include "cuda-launch/Analysis/Syntax.h"
#include "cuda-launch/Support/Tokens.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

const VarDecl *variableFor(const KernelView &View, const Coordinate &Position) {
  for (const Definition &D : View.Kernel.all<Definition>())
    if (View.expand(D.Initial) == Position.Index)
      return D.Variable;
  return nullptr;
}

namespace {

class GuardFixer {
public:
  GuardFixer(const KernelView &View, ArrayRef<BoundsFault> Faults)
      : View(View), Faults(Faults), Terms(View.File.terms()),
        SM(View.File.ast().getSourceManager()), Editor(View.File.ast()),
        Body(dyn_cast<CompoundStmt>(View.Kernel.Root->getBody())),
        Parents(View.Kernel.Root->getBody()) {}

  Fix run();

private:
  Term isInside(const AxisGuard &G) const {
    return Terms.less(G.Position.Index.toTerm(Terms), G.Items->Value);
  }
  bool isBefore(const Stmt *A, SourceLocation B) const {
    return SM.isBeforeInTranslationUnit(SM.getExpansionLoc(A->getBeginLoc()),
                                        SM.getExpansionLoc(B));
  }
  bool wouldBeSafe() const;
  bool correct(const AxisGuard &G);
  bool correctJunction();
  bool mayReturnAfter(const Stmt *Last) const;
  bool addGuard();
  bool wrapStores(StringRef Condition);

  const KernelView &View;
  ArrayRef<BoundsFault> Faults;
  sym::TermContext &Terms;
  const SourceManager &SM;
  SourceEditor Editor;
  const CompoundStmt *Body;
  ParentMap Parents;
  /// The coordinates that have no test which could be corrected.
  SmallVector<const AxisGuard *> Missing;
  llvm::SmallPtrSet<const Stmt *, 4> Corrected;
  SmallVector<std::string> AddedParameters;
  Fix Edits;
};

} // namespace

/// Whether keeping each coordinate within its items ends every fault. It does
/// not for a stencil or a vector.
bool GuardFixer::wouldBeSafe() const {
  sym::TermSet Inside;
  for (const BoundsFault &Fault : Faults) {
    for (const AxisGuard &G : Fault.Guards) {
      std::optional<Integer> Stride =
          G.Position.Stride ? G.Position.Stride->value() : std::nullopt;
      if (Stride > 0 && Stride < Fault.Where->Bytes)
        return false;
      Inside.insert(isInside(G));
    }
  }
  return llvm::all_of(Faults, [&](const BoundsFault &Fault) {
    return isAllocationInSight(View, *Fault.Where)
               ? !findOverrun(View, *Fault.Where, Inside.getArrayRef())
                      .happens()
               : Fault.culprit() != nullptr;
  });
}

bool GuardFixer::correct(const AxisGuard &G) {
  const BinaryOperator *Test = G.Test->Source;
  // A helper's comparison may serve other callers.
  if (!Parents.hasParent(Test))
    return false;
  if (!Corrected.insert(Test).second)
    return true;

  if (G.State == AxisGuard::OffByOne) {
    StringRef Old = Test->getOpcodeStr();
    return isExtentPassedAlike(View, G) &&
           Editor.replace(Test->getOperatorLoc(),
                          Old.size() == 2 ? Twine(Old.take_front()) : Old + "=",
                          Edits);
  }
  std::optional<std::string> Name = nameExtent(View, G, Edits, AddedParameters);
  const Expr *Limit =
      varies(G.Test->Left->Value) ? Test->getRHS() : Test->getLHS();
  bool IsStrict = (Test->getOpcode() == BO_LT || Test->getOpcode() == BO_GE) ==
                  (Limit == Test->getRHS());
  return Name && IsStrict &&
         Editor.replace(Limit->getSourceRange(), *Name, Edits);
}

/// Turns && into || or back, in an if that only compares coordinates with their
/// extents.
bool GuardFixer::correctJunction() {
  for (const Stmt *S : Body->body()) {
    const auto *If = dyn_cast<IfStmt>(S);
    if (!If || If->getElse() ||
        !isBefore(If, Faults.front().Where->inKernel()->getBeginLoc()))
      continue;
    bool Leaves = isa<ReturnStmt>(If->getThen()->IgnoreContainers());
    SmallVector<const BinaryOperator *> Junctions;
    bool AreAllBounds = true;
    walkStmts(If->getCond(), [&](const Stmt *Part) {
      const auto *Binary = dyn_cast<BinaryOperator>(Part);
      if (Binary && Binary->getOpcode() == (Leaves ? BO_LAnd : BO_LOr)) {
        Junctions.push_back(Binary);
        return true;
      }
      AreAllBounds &=
          isa<ParenExpr>(Part) ||
          (Binary && Binary->getOpcode() == (Leaves ? BO_GE : BO_LT));
      return isa<ParenExpr>(Part);
    });
    // Each test must be of a position against something that is the same for
    // all threads.
    for (const Comparison &C : View.Kernel.all<Comparison>())
      if (containsStmt(If->getCond(),
                       [&](const Stmt *Part) { return Part == C.Source; }))
        AreAllBounds &= varies(C.Left->Value) && !varies(C.Right->Value) &&
                        View.isTiedToLaunch(C.Right->Value);
    if (Junctions.empty() || !AreAllBounds ||
        Junctions.size() + 1 < Missing.size() ||
        (Leaves && !mayReturnAfter(If)) ||
        llvm::any_of(Faults, [&](const BoundsFault &F) {
          return !Leaves && !containsStmt(If->getThen(), [&](const Stmt *Part) {
            return Part == F.Where->inKernel();
          });
        }))
      continue;

    return llvm::all_of(Junctions, [&](const BinaryOperator *Junction) {
      bool IsWord = isLetter(*SM.getCharacterData(Junction->getOperatorLoc()));
      return Editor.replace(
          Junction->getOperatorLoc(),
          Leaves ? (IsWord ? "or" : "||") : (IsWord ? "and" : "&&"), Edits);
    });
  }
  return false;
}

/// Whether the surplus threads have nothing to do after \p Last: no barrier to
/// meet the others at, and nothing to write but what they should not.
bool GuardFixer::mayReturnAfter(const Stmt *Last) const {
  auto IsLater = [&](const Stmt *S) { return !isBefore(S, Last->getEndLoc()); };
  bool Synchronizes = false;
  // The text also has the branches of other instantiations and targets.
  StringRef Text = Editor.textOf(Body).value_or("sync");
  if (std::optional<StringRef> Own = Editor.textOf(Last);
      Own && Text.size() > Own->size())
    Text = Text.drop_front(
        std::min<size_t>(Own->end() - Text.begin(), Text.size()));
  forEachRawToken(Text, [&](const Token &, StringRef Word) {
    Synchronizes |= Word.contains("sync") || Word.starts_with("__shfl");
  });
  if (Synchronizes || !View.Kernel.isComplete() ||
      llvm::any_of(View.Kernel.all<Collective>(),
                   [&](const Collective &C) { return IsLater(C.Source); }))
    return false;

  Term IsSurplus = Terms.truth(false);
  for (const AxisGuard *G : Missing)
    IsSurplus = Terms.either(IsSurplus, Terms.negate(isInside(*G)));
  return llvm::all_of(View.accesses(), [&](const Access *A) {
    bool IsFaulty = llvm::any_of(
        Faults, [&](const BoundsFault &F) { return F.Where == A; });
    if (IsFaulty)
      return IsLater(A->inKernel());
    // A sum would only be spared what the surplus threads should not add.
    bool UsesBadData = A->How == Access::Atomic && A > Faults.front().Where &&
                       Faults.front().Where->How == Access::Read;
    return !A->writes() || !IsLater(A->inKernel()) || UsesBadData ||
           llvm::any_of(
               Missing,
               [&](const AxisGuard *G) {
                 return View.offsetOf(*A)
                            .coefficientOf(View.File.blockIndex(G->Axis))
                            .dividedBy(G->Position.Index.coefficientOf(
                                View.File.blockIndex(G->Axis))) &&
                        mentions(View.offsetOf(*A),
                                 View.File.blockIndex(G->Axis)) &&
                        View.guardsOf(*A, /*InAlternatives=*/false).size() <=
                            View.guardsOf(*Faults.front().Where,
                                          /*InAlternatives=*/false)
                                .size();
               }) ||
           View.reaching(*A).require(IsSurplus).solve().isImpossible();
  });
}

/// Where threads must stay for a barrier, only stores can be skipped: what a
/// skipped load should give instead is the author's to say.
bool GuardFixer::wrapStores(StringRef Condition) {
  for (const BoundsFault &Fault : Faults) {
    const Stmt *S = Editor.editableStatement(Fault.Where->inKernel(), Parents);
    const Expr *Target = S ? assignedBy(S->IgnoreContainers()) : nullptr;
    bool StoresFault =
        Target && llvm::any_of(Faults, [&](const BoundsFault &F) {
          return F.Where->writes() && F.Where->Source == Target;
        });
    if (!StoresFault || !isa<CompoundStmt>(Parents.getParent(S)) ||
        containsStmt(S, [&](const Stmt *Part) {
          return llvm::any_of(
              View.Kernel.all<Collective>(),
              [&](const Collective &C) { return C.Source == Part; });
        }))
      return false;
    if (Corrected.insert(S).second)
      Editor.surround(S, "if (" + Condition + ") ", "", Edits);
  }
  return true;
}

bool GuardFixer::addGuard() {
  SmallVector<std::string> Outside;
  SmallVector<std::string> Inside;
  const Stmt *Last = nullptr;
  for (const AxisGuard *G : Missing) {
    const VarDecl *Index = variableFor(View, G->Position);
    const auto *Declaration = llvm::find_if(Body->body(), [&](const Stmt *S) {
      return isa<DeclStmt>(S) &&
             llvm::is_contained(cast<DeclStmt>(S)->decls(), Index);
    });
    if (Declaration == Body->body_end())
      return false;
    std::optional<std::string> Limit =
        nameExtent(View, *G, Edits, AddedParameters);
    if (!Limit)
      return false;
    if (!Last || isBefore(Last, (*Declaration)->getBeginLoc()))
      Last = *Declaration;
    Outside.push_back((nameOf(Index) + " >= " + *Limit).str());
    Inside.push_back((nameOf(Index) + " < " + *Limit).str());
  }

  if (mayReturnAfter(Last))
    return Editor.insertLines(
        Last, Parents, /*After=*/true,
        "if (" + llvm::join(Outside, " || ") + ") return;", Edits);
  bool IsMoved = containsStmt(Body, [&](const Stmt *S) {
    return assignedBy(S) && llvm::any_of(Missing, [&](const AxisGuard *G) {
             return baseVariable(assignedBy(S)) ==
                    variableFor(View, G->Position);
           });
  });
  return !IsMoved &&
         !isBefore(Faults.front().Where->inKernel(), Last->getEndLoc()) &&
         wrapStores(llvm::join(Inside, " && "));
}

Fix GuardFixer::run() {
  if (!Body || !wouldBeSafe())
    return {};
  for (const BoundsFault &Fault : Faults) {
    for (const AxisGuard &G : Fault.Guards) {
      if (G.State == AxisGuard::OffByOne || G.State == AxisGuard::WrongExtent) {
        if (!correct(G))
          return {};
      } else if (G.Surplus.happens() &&
                 llvm::none_of(Missing, [&](const AxisGuard *Known) {
                   return Known->Position.Index == G.Position.Index;
                 })) {
        Missing.push_back(&G);
      }
    }
  }
  if (!Missing.empty() && !correctJunction() && !addGuard())
    return {};
  return Edits;
}

/// Joins insertions at one place, whose order would otherwise be open.
static Fix joinInsertions(const Fix &Edits) {
  Fix Joined;
  for (const FixItHint &Edit : Edits) {
    auto *Same = llvm::find_if(Joined, [&](const FixItHint &Other) {
      return Other.RemoveRange.getAsRange() == Edit.RemoveRange.getAsRange();
    });
    if (Same == Joined.end())
      Joined.push_back(Edit);
    else
      Same->CodeToInsert += Edit.CodeToInsert;
  }
  return Joined;
}

Fix fixGuards(const KernelView &View, ArrayRef<BoundsFault> Faults) {
  return joinInsertions(GuardFixer(View, Faults).run());
}

} // namespace clang::cuda_launch
