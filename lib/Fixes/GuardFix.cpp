//===- GuardFix.cpp - Adds or corrects a kernel's guard -------------------===//

#include "Fixes/GuardFix.h"
#include "Fixes/ExtentName.h"
#include "Fixes/GuardProof.h"
#include "Source/Barriers.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

const VarDecl *variableFor(const KernelView &View, const Coordinate &Position) {
  for (const Definition &D : View.Kernel.all<Definition>())
    if (View.expand(D.Initial) == Position.Index)
      return D.Variable;
  return nullptr;
}

static std::string isTheCount(StringRef Name) {
  return ("'" + Name + "' is the number of items in every launch").str();
}

namespace {

/// Stretches of the kernel's text, which all its instantiations share.
class Region {
public:
  Region(const SourceManager &SM, ArrayRef<SourceRange> Parts) : SM(SM) {
    for (SourceRange Part : Parts)
      Ranges.push_back(SM.getExpansionRange(Part).getAsRange());
  }

  ArrayRef<SourceRange> ranges() const { return Ranges; }

  /// What has no place may be anywhere.
  bool operator()(const Stmt *S, const Path * = nullptr) const {
    return !S || llvm::any_of(Ranges, [&](SourceRange Range) {
      return SM.isPointWithin(SM.getExpansionLoc(S->getBeginLoc()),
                              Range.getBegin(), Range.getEnd());
    });
  }

private:
  const SourceManager &SM;
  SmallVector<SourceRange, 2> Ranges;
};

class GuardFixer {
public:
  GuardFixer(const KernelView &View, ArrayRef<BoundsFault> Faults,
             FixContext &Context)
      : View(View), Faults(Faults), Terms(View.File.terms()),
        SM(View.File.ast().getSourceManager()), Editor(Context.Editor),
        Kernel(View.Kernel.Root),
        Body(dyn_cast<CompoundStmt>(Kernel->getBody())),
        Parents(Context.Uses.parentsIn(Kernel)) {}

  bool run(FixProof &Proof);

private:
  Region after(const Stmt *S) const {
    return Region(SM,
                  SourceRange(Lexer::getLocForEndOfToken(
                                  SM.getExpansionRange(S->getEndLoc()).getEnd(),
                                  0, SM, Kernel->getLangOpts()),
                              Body->getEndLoc()));
  }
  bool holdsAllFaults(const Region &Part) const {
    return llvm::all_of(Faults, [&](const BoundsFault &Fault) {
      return Part(Fault.Where->inKernel()) ||
             llvm::none_of(Fault.Guards, [](const AxisGuard &G) {
               return G.Surplus.happens() && !isCorrectable(G);
             });
    });
  }
  static bool isCorrectable(const AxisGuard &G) {
    return G.State == AxisGuard::OffByOne || G.State == AxisGuard::WrongExtent;
  }
  void weighOtherBuilds(const Region &Part, FixProof &Proof) const;
  bool wouldBeSafe() const;
  std::optional<std::string>
  chooseName(const AxisGuard &G, QualType IndexType, FixProof &Proof,
             llvm::function_ref<Standing(const KernelView &, Term, FixProof &)>
                 Judge) const;
  bool correct(const AxisGuard &G, FixProof &Proof) const;
  bool correctJunction(const IfStmt *If, FixProof &Proof) const;
  std::optional<std::string> guardRegion(const Region &Part, bool AsExit,
                                         FixProof &Proof) const;
  const Stmt *lastIndexDeclaration() const;
  bool hidesNames(const Stmt *S, StringRef Text) const;
  bool addReturn(FixProof &Proof) const;
  bool wrapStores(FixProof &Proof) const;

  const KernelView &View;
  ArrayRef<BoundsFault> Faults;
  sym::TermContext &Terms;
  const SourceManager &SM;
  const SourceEditor &Editor;
  const FunctionDecl *Kernel;
  const CompoundStmt *Body;
  const ParentMap &Parents;
  /// The coordinates that have no test which could be corrected.
  SmallVector<const AxisGuard *> Missing;
};

} // namespace

void GuardFixer::weighOtherBuilds(const Region &Part, FixProof &Proof) const {
  auto Meets = [](StringRef Word) { return mayBeCollective(Word); };
  for (SourceRange Range : Part.ranges())
    if (Proof.context().Builds.mayHave(Body, Range, Meets))
      Proof.assume("no other build needs the surplus threads at a barrier");
}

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

/// The best name for the items of \p G. \p Judge is given its value in each
/// launch.
std::optional<std::string> GuardFixer::chooseName(
    const AxisGuard &G, QualType IndexType, FixProof &Proof,
    llvm::function_ref<Standing(const KernelView &, Term, FixProof &)> Judge)
    const {
  SmallVector<ExtentName, 0> Names = nameExtent(View, G, IndexType, Proof);
  std::optional<size_t> Best =
      Proof.tryEach(Names.size(), [&](size_t Which, FixProof &Trial) {
        const ExtentName &Name = Names[Which];
        llvm::append_range(Trial.edits(), Name.Declaration);
        if (!Name.Assumption.empty())
          Trial.assume(Name.Assumption);
        // A kernel that is told no count may count on padded buffers.
        if (!Name.Declaration.empty() &&
            !isAllocationInSight(View, *Faults.front().Where))
          Trial.assume("the buffers have no padding that is needed");
        return Trial.changeKernel(
            Kernel, isTheCount(Name.Text), [&](const KernelView &Other) {
              Term Limit = Name.ValueIn(Other.L);
              return Limit ? Judge(Other, Limit, Trial) : Standing::Open;
            });
      });
  return Best ? std::optional(Names[*Best].Text) : std::nullopt;
}

/// Judges what \p Test comes to in the launch of \p View, if it is tightened to
/// \p Limit, or else to a strict test of its own bound.
static Standing judgeTightening(const KernelView &View,
                                const BinaryOperator *Test, Term Limit,
                                FixProof &Proof) {
  sym::TermContext &Terms = View.File.terms();
  Standing Worst = Standing::Right;
  for (const Comparison &C : View.Kernel.all<Comparison>()) {
    if (C.Source->getOperatorLoc() != Test->getOperatorLoc())
      continue;
    bool IsLeft = varies(C.Left->Value);
    bool IsLess = Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE;
    Term Passes = IsLeft == IsLess ? C.Result : Terms.negate(C.Result);
    Term Core = Passes->op() == sym::Op::Not ? Passes->operand(0) : Passes;
    auto Skips = [=](const Stmt *, const Path *Reached) {
      return llvm::is_contained(conditionsOf(Reached), Passes);
    };
    // The threads that now fail the test must have nothing else to do.
    auto DependsOtherwise = [&](const Access *A) {
      return sym::mentions(A->Address.Offset->Value, Core) ||
             llvm::any_of(conditionsOf(A->Reached), [&](Term Condition) {
               return Condition != Passes && sym::mentions(Condition, Core);
             });
    };
    if (IsLeft == varies(C.Right->Value) ||
        llvm::any_of(View.accesses(), DependsOtherwise))
      return Standing::Wrong;
    Term Bound = (IsLeft ? C.Right : C.Left)->Value;
    Worst = std::max(Worst, judgeCut(View,
                                     {(IsLeft ? C.Left : C.Right)->Value,
                                      Limit ? Limit : Bound, Skips, &C},
                                     Proof));
  }
  return Worst;
}

bool GuardFixer::correct(const AxisGuard &G, FixProof &Proof) const {
  const BinaryOperator *Test = G.Test->Source;
  // A helper's comparison may serve other callers.
  if (!Parents.hasParent(Test))
    return false;
  bool IsLeft = varies(G.Test->Left->Value);
  const Expr *Index = IsLeft ? Test->getLHS() : Test->getRHS();
  const Expr *Bound = IsLeft ? Test->getRHS() : Test->getLHS();

  if (G.State == AxisGuard::OffByOne) {
    StringRef Old = Test->getOpcodeStr();
    return Proof.changeKernel(Kernel, isTheCount(spell(View.File.ast(), Bound)),
                              [&](const KernelView &Other) {
                                return judgeTightening(Other, Test, nullptr,
                                                       Proof);
                              }) &&
           Editor.replace(Test->getOperatorLoc(),
                          Old.size() == 2 ? Twine(Old.take_front()) : Old + "=",
                          Proof.edits());
  }

  if ((Test->getOpcode() == BO_LT || Test->getOpcode() == BO_GE) != IsLeft)
    return false;
  std::optional<std::string> Name =
      chooseName(G, Index->IgnoreParenImpCasts()->getType(), Proof,
                 [&](const KernelView &Other, Term Limit, FixProof &Trial) {
                   return judgeTightening(Other, Test, Limit, Trial);
                 });
  if (!Name)
    return false;
  Proof.assume("it is the guard and not the grid that has the wrong extent");
  return !hidesNames(Test, *Name) &&
         Editor.replace(Bound->getSourceRange(), *Name, Proof.edits());
}

/// Turns && into || or back, in an if that only compares coordinates with their
/// extents.
bool GuardFixer::correctJunction(const IfStmt *If, FixProof &Proof) const {
  if (!If || If->getElse())
    return false;
  bool Leaves = isa<ReturnStmt>(If->getThen()->IgnoreContainers());
  SmallVector<const BinaryOperator *> Junctions;
  llvm::SmallDenseSet<SourceLocation> Tests;
  bool AreAllBounds = true;
  walkStmts(If->getCond(), [&](const Stmt *Part) {
    const auto *Binary = dyn_cast<BinaryOperator>(Part);
    if (Binary && Binary->getOpcode() == (Leaves ? BO_LAnd : BO_LOr))
      Junctions.push_back(Binary);
    else if (Binary && Binary->getOpcode() == (Leaves ? BO_GE : BO_LT))
      return !Tests.insert(Binary->getOperatorLoc()).second;
    else
      AreAllBounds &= isa<ParenExpr>(Part);
    return AreAllBounds;
  });
  Region Part =
      Leaves ? after(If) : Region(SM, If->getThen()->getSourceRange());
  if (Junctions.empty() || !AreAllBounds || Tests.size() < Missing.size() ||
      If->getCond()->HasSideEffects(View.File.ast(),
                                    /*IncludePossibleEffects=*/false) ||
      !holdsAllFaults(Part))
    return false;

  weighOtherBuilds(Part, Proof);
  auto Judge = [&](const KernelView &Other) {
    Standing Worst = Standing::Right;
    for (const Comparison &C : Other.Kernel.all<Comparison>())
      if (Tests.contains(C.Source->getOperatorLoc()))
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
    std::optional<std::string> Name = chooseName(
        *G, Index->getType(), Proof,
        [&](const KernelView &Other, Term Limit, FixProof &Trial) {
          for (const Definition &D : Other.Kernel.all<Definition>())
            if (D.Variable->getLocation() == Index->getLocation())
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

/// Whether a name in \p Text stands for something else at \p S than it does in
/// the kernel's outermost block.
bool GuardFixer::hidesNames(const Stmt *S, StringRef Text) const {
  bool Hides = false;
  forEachRawToken(Text, [&](const Token &, StringRef Word) {
    Hides |= findLocal(Word, Kernel, S, Parents) !=
             findLocal(Word, Kernel, Body->body_back(), Parents);
  });
  return Hides;
}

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

/// Where threads must stay for a barrier, only stores can be skipped: what a
/// skipped load should give instead is the author's to say.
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
      guardRegion(Region(SM, Ranges), /*AsExit=*/false, Proof);
  return Condition && llvm::all_of(Stores, [&](const Stmt *S) {
           return !hidesNames(S, *Condition) &&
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
      if (isCorrectable(G)) {
        if (Corrected.insert(G.Test->Source).second && !correct(G, Proof))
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

} // namespace clang::cuda_launch
