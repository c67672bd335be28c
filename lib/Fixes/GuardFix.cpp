//===- GuardFix.cpp - Adds or corrects a kernel's guard -------------------===//

#include "Fixes/GuardFix.h"
#include "Faults/Overrun.h"
#include "Fixes/Framework/LocalNames.h"
#include "Fixes/Framework/Mutation.h"
#include "Fixes/Guards/ExtentName.h"
#include "Fixes/Guards/GuardCorrection.h"
#include "Fixes/Guards/GuardProof.h"
#include "Fixes/Guards/Region.h"
#include "Query/IndexShape.h"
#include "Source/Barriers.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

namespace {

class GuardFixer {
public:
  GuardFixer(const KernelView &View, ArrayRef<BoundsFault> Faults,
             FixContext &Context)
      : View(View), Faults(Faults), Terms(View.File.terms()),
        Text(Context.Text), Kernel(View.Kernel.Root), SM(Text.of(Kernel).SM),
        Editor(Text.of(Kernel).Editor),
        Body(dyn_cast<CompoundStmt>(Kernel->getBody())),
        Parents(Context.Uses.parentsIn(Kernel)) {}

  bool run(FixProof &Proof);

private:
  /// The rest of the kernel's body.
  Region after(const Stmt *S) const {
    return Region(Text, Kernel,
                  SourceRange(Lexer::getLocForEndOfToken(
                                  SM.getExpansionRange(S->getEndLoc()).getEnd(),
                                  0, SM, Kernel->getLangOpts()),
                              Body->getEndLoc()));
  }
  /// Whether \p Part has every access that needs a guard to be added.
  bool holdsAllFaults(const Region &Part) const {
    return llvm::all_of(Faults, [&](const BoundsFault &Fault) {
      return Part(Fault.Where->inKernel()) ||
             llvm::none_of(Fault.Guards, [](const AxisGuard &G) {
               return G.Surplus.happens() && !G.hasWrongTest();
             });
    });
  }

  void weighOtherBuilds(const Region &Part, FixProof &Proof) const;
  bool wouldBeSafe() const;

  bool correctJunction(const IfStmt *If, FixProof &Proof) const;
  std::optional<std::string> guardRegion(const Region &Part, bool AsExit,
                                         FixProof &Proof) const;
  const Stmt *lastIndexDeclaration() const;

  bool addReturn(FixProof &Proof) const;
  bool wrapStores(FixProof &Proof) const;

  const KernelView &View;
  ArrayRef<BoundsFault> Faults;
  sym::TermContext &Terms;
  ProgramText &Text;
  const FunctionDecl *Kernel;
  const SourceManager &SM;
  const SourceEditor &Editor;
  const CompoundStmt *Body;
  const ParentMap &Parents;
  /// The coordinates that have no test which could be corrected.
  SmallVector<const AxisGuard *> Missing;
};

} // namespace

void GuardFixer::weighOtherBuilds(const Region &Part, FixProof &Proof) const {
  auto Meets = [](StringRef Word) { return mayBeCollective(Word); };
  for (SourceRange Range : Part.ranges())
    if (Text.of(Kernel).builds().mayHave(Body, Range, Meets))
      Proof.assume("no other build needs the surplus threads at a barrier");
}

/// Whether keeping each coordinate within its items ends every fault. It does
/// not for "in[i + 1]", or for a float4 at the last float.
bool GuardFixer::wouldBeSafe() const {
  sym::TermSet Inside;
  for (const BoundsFault &Fault : Faults) {
    for (const AxisGuard &G : Fault.Guards) {
      std::optional<Integer> Stride =
          G.Position.Stride ? G.Position.Stride->value() : std::nullopt;
      if (Stride > 0 && Stride < Fault.Where->Bytes)
        return false;
      Inside.insert(Terms.less(G.Position.Index.toTerm(Terms), G.Items->Value));
    }
  }
  return llvm::all_of(Faults, [&](const BoundsFault &Fault) {
    return isAllocationInSight(View, *Fault.Where)
               ? !findOverrun(View, *Fault.Where, Inside.getArrayRef())
                      .happens()
               : Fault.culprit() != nullptr;
  });
}

/// Turns && into || or back, in an if that only compares coordinates with their
/// extents.
bool GuardFixer::correctJunction(const IfStmt *If, FixProof &Proof) const {
  if (!If || If->getElse())
    return false;
  bool Leaves = isa<ReturnStmt>(If->getThen()->IgnoreContainers());
  SmallVector<const BinaryOperator *> Junctions;
  llvm::SmallDenseSet<TokenPlace> Tests;
  bool AreAllBounds = true;
  walkStmts(If->getCond(), [&](const Stmt *Part) {
    const auto *Binary = dyn_cast<BinaryOperator>(Part);
    if (Binary && Binary->getOpcode() == (Leaves ? BO_LAnd : BO_LOr))
      Junctions.push_back(Binary);
    else if (Binary && Binary->getOpcode() == (Leaves ? BO_GE : BO_LT))
      return !Tests.insert(Text.placeOfOperator(Binary)).second;
    else
      AreAllBounds &= isa<ParenExpr>(Part);
    return AreAllBounds;
  });
  Region Part = Leaves ? after(If)
                       : Region(Text, Kernel, If->getThen()->getSourceRange());
  if (Junctions.empty() || !AreAllBounds || Tests.size() < Missing.size() ||
      If->getCond()->HasSideEffects(Kernel->getASTContext(),
                                    /*IncludePossibleEffects=*/false) ||
      !holdsAllFaults(Part))
    return false;

  weighOtherBuilds(Part, Proof);
  auto Judge = [&](const KernelView &Other) {
    Standing Worst = Standing::Right;
    for (const Comparison &C : Other.Kernel.all<Comparison>())
      if (Tests.contains(Text.placeOfOperator(C.Source)))
        Worst = std::max(
            Worst, varies(C.Right->Value)
                       ? Standing::Wrong
                       : judgeCut(Other, {C.Left->Value, C.Right->Value, Part},
                                  Proof));
    return Worst;
  };
  return Proof.changeKernel(Kernel, "each of these tests is of an extent",
                            Judge) &&
         llvm::all_of(Junctions, [&](const BinaryOperator *Junction) {
           SourceLocation At = Junction->getOperatorLoc();
           bool IsWord = isLetter(*SM.getCharacterData(At));
           return Editor.replace(
               At, Leaves ? (IsWord ? "or" : "||") : (IsWord ? "and" : "&&"),
               Proof.edits());
         });
}

/// The condition that keeps the surplus threads from \p Part: one for them to
/// leave by if \p AsExit, and else one for the others to enter by.
std::optional<std::string> GuardFixer::guardRegion(const Region &Part,
                                                   bool AsExit,
                                                   FixProof &Proof) const {
  if (!holdsAllFaults(Part))
    return std::nullopt;
  weighOtherBuilds(Part, Proof);
  SmallVector<std::string> Tests;
  for (const AxisGuard *G : Missing) {
    const VarDecl *Index = variableFor(View, G->Position);
    // In another branch of an #if, the name would be that of another variable.
    if (!llvm::all_of(Part.ranges(), [&](SourceRange Range) {
          return Text.of(Kernel).builds().alwaysHas(Index->getLocation(),
                                                    Range.getBegin());
        }))
      return std::nullopt;
    const TokenPlace Declared = Text.placeOfName(Index);
    std::optional<std::string> Name = chooseExtentName(
        View, *Faults.front().Where, *G, Index->getType(), Proof,
        [&](const KernelView &Other, Term Limit, FixProof &Trial) {
          for (const Definition &D : Other.Kernel.all<Definition>())
            if (Text.placeOfName(D.Variable) == Declared)
              return judgeCut(Other, {D.Initial->Value, Limit, Part}, Trial);
          return Standing::Right;
        });
    if (!Name)
      return std::nullopt;
    Tests.push_back((nameOf(Index) + (AsExit ? " >= " : " < ") + *Name).str());
  }
  return llvm::join(Tests, AsExit ? " || " : " && ");
}

/// The first statement of the kernel's body after which each missing coordinate
/// has a variable; or null.
const Stmt *GuardFixer::lastIndexDeclaration() const {
  SmallVector<const Decl *> Pending;
  for (const AxisGuard *G : Missing)
    Pending.push_back(variableFor(View, G->Position));
  for (const Stmt *S : Body->body()) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        llvm::erase(Pending, D);
    if (Pending.empty())
      return S;
  }
  return nullptr;
}

/// Adds "if (i >= n) return;".
bool GuardFixer::addReturn(FixProof &Proof) const {
  const Stmt *Last = lastIndexDeclaration();
  if (!Last)
    return false;
  for (const Stmt *S :
       llvm::make_range(Body->body_begin(), llvm::find(Body->body(), Last) + 1))
    for (const AxisGuard *G : Missing)
      if (isChanged(variableFor(View, G->Position), S))
        return false;

  std::optional<std::string> Condition =
      guardRegion(after(Last), /*AsExit=*/true, Proof);
  return Condition &&
         Editor.insertLines(Last, Parents, /*After=*/true,
                            "if (" + *Condition + ") return;", Proof.edits());
}

/// Puts "if (i < n)" ahead of each store, for threads that must stay for a
/// barrier. What a skipped load should give instead is the author's to say.
bool GuardFixer::wrapStores(FixProof &Proof) const {
  const Stmt *Last = lastIndexDeclaration();
  if (!Last || !holdsAllFaults(after(Last)) ||
      llvm::any_of(Missing, [&](const AxisGuard *G) {
        return isChanged(variableFor(View, G->Position), Body);
      }))
    return false;

  llvm::SmallSetVector<const Stmt *, 4> Stores;
  for (const BoundsFault &Fault : Faults) {
    const Stmt *S = Editor.editableStatement(Fault.Where->inKernel(), Parents);
    const Expr *Target = S ? assignedBy(S->IgnoreContainers()) : nullptr;
    bool StoresFault =
        Target && llvm::any_of(Faults, [&](const BoundsFault &F) {
          return F.Where->writes() && F.Where->Source == Target;
        });
    if (!StoresFault || !isa<CompoundStmt>(Parents.getParent(S)) ||
        containsStmt(S, [&](const Stmt *Part) {
          const VarDecl *Local =
              isa<DeclRefExpr>(Part) ? baseVariable(cast<Expr>(Part)) : nullptr;
          return Local && Local->hasLocalStorage() && isChanged(Local, S);
        }))
      return false;
    Stores.insert(S);
  }

  SmallVector<SourceRange> Ranges(
      llvm::map_range(Stores, std::mem_fn(&Stmt::getSourceRange)));
  std::optional<std::string> Condition =
      guardRegion(Region(Text, Kernel, Ranges), /*AsExit=*/false, Proof);
  return Condition && llvm::all_of(Stores, [&](const Stmt *S) {
           return !hidesNames(*Condition, Kernel, S, Parents) &&
                  Editor.surround(S, "if (" + *Condition + ") ", "",
                                  Proof.edits());
         });
}

bool GuardFixer::run(FixProof &Proof) {
  if (!Body || !wouldBeSafe())
    return false;
  llvm::SmallPtrSet<const Stmt *, 4> Corrected;
  for (const BoundsFault &Fault : Faults) {
    for (const AxisGuard &G : Fault.Guards) {
      if (G.hasWrongTest()) {
        if (Corrected.insert(G.Test->Source).second &&
            !correctTest(View, *Faults.front().Where, G, Proof))
          return false;
      } else if (G.Surplus.happens() &&
                 llvm::none_of(Missing, [&](const AxisGuard *Known) {
                   return Known->Position.Index == G.Position.Index;
                 })) {
        Missing.push_back(&G);
      }
    }
  }
  if (Missing.empty())
    return !Corrected.empty();

  if (Proof.tryEach(Body->size(), [&](size_t Which, FixProof &Trial) {
        return correctJunction(dyn_cast<IfStmt>(Body->body_begin()[Which]),
                               Trial);
      }))
    return true;
  return Proof
      .tryEach(2,
               [&](size_t Which, FixProof &Trial) {
                 return Which == 0 ? addReturn(Trial) : wrapStores(Trial);
               })
      .has_value();
}

bool fixGuards(const KernelView &View, ArrayRef<BoundsFault> Faults,
               FixProof &Proof) {
  return GuardFixer(View, Faults, Proof.context()).run(Proof);
}

std::optional<ProposedFix> proposeGuards(const KernelView &View,
                                         ArrayRef<BoundsFault> Faults,
                                         FixProof Proof) {
  if (Faults.empty() || !fixGuards(View, Faults, Proof))
    return std::nullopt;
  return Proof.conclude(Faults.front().Where->inKernel(),
                        "keep the surplus threads from this");
}

} // namespace clang::cuda_launch
