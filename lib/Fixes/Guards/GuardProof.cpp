//===- GuardProof.cpp - What a guard takes from a launch ------------------===//

#include "Fixes/Guards/GuardProof.h"
#include "Faults/Bounds.h"
#include "Faults/Overrun.h"
#include "Fixes/Framework/Mutation.h"
#include "Fixes/Framework/Phrases.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Polynomial;

namespace {

class CutJudge {
public:
  CutJudge(const KernelView &View, const Cut &Made, FixProof &Proof)
      : View(View), Made(Made), Proof(Proof), Terms(View.File.terms()),
        Position(View.expand(Made.Position)), Limit(View.expand(Made.Limit)) {}

  Standing run();

private:
  Scenario cutThread(const Path *Reached) const {
    Scenario Question(View.File, View.L);
    Question.running().where(Reached).where(
        Terms.atMost(Made.Limit, Made.Position));
    return Question;
  }
  bool loses(const Stmt *InKernel, const Path *Reached) const {
    return Made.Skips(InKernel, Reached) &&
           !cutThread(Reached).solve().isImpossible();
  }
  const AxisGuard *guardOfFault(const Access &A) const;
  bool leavesItsRow(const Access &A) const;
  bool isFault(const Access &A);
  bool isSizedByBuild(const Object &Target) const;
  bool storesBadData(const Access &Write) const;
  bool kernelMindsSurplus() const;

  const KernelView &View;
  const Cut &Made;
  FixProof &Proof;
  sym::TermContext &Terms;
  const Polynomial Position;
  const Polynomial Limit;
  BoundsReport Bounds;
  SmallVector<const Access *> BadReads;
};

} // namespace

/// How the check found \p A to be guarded, if it is a fault for just this
/// position and this limit; or null.
const AxisGuard *CutJudge::guardOfFault(const Access &A) const {
  for (const BoundsFault &Fault : Bounds.Faults)
    for (const AxisGuard &G : Fault.Guards)
      if (Fault.Where == &A &&
          ((G.Position.Index == Position && View.expand(G.Items) == Limit) ||
           (G.State == AxisGuard::OffByOne && Made.Test &&
            G.Test->Result == Made.Test->Result)))
        return &G;
  return nullptr;
}

/// Whether a position at the limit is where the next row starts, as x is in
/// p[y * width + x], or where the allocation ends.
bool CutJudge::leavesItsRow(const Access &A) const {
  Polynomial Offset = View.offsetOf(A);
  sym::TermSet Own = sym::symbolsOf(Made.Position, sym::SymbolKind::Index);
  if (Own.empty() || Position.coefficientOf(Own.front()).isZero())
    return false;
  std::optional<Polynomial> Stride =
      Offset.coefficientOf(Own.front())
          .dividedBy(Position.coefficientOf(Own.front()));
  if (!Stride || Stride->isZero())
    return false;
  Polynomial Rest = Offset - Position * *Stride;
  Polynomial Row = Limit * *Stride;
  if (llvm::any_of(Own, [&](Term Index) { return mentions(Rest, Index); }) ||
      llvm::any_of(Rest.monomials(),
                   [](const sym::Monomial &M) { return M.Coefficient < 0; }))
    return false;
  NumberRef Size = A.Address.Target->Size;
  return (Size && View.expand(Size) == Row) ||
         llvm::any_of(sym::symbolsOf(Rest.toTerm(Terms)), [&](Term Outer) {
           return varies(Outer) && Rest.coefficientOf(Outer) == Row;
         });
}

/// Whether \p A is wrong for every thread that is cut.
bool CutJudge::isFault(const Access &A) {
  const Object &Target = *A.Address.Target;
  if (leavesItsRow(A))
    return true;
  const AxisGuard *Known = guardOfFault(A);
  if (tellingSize(View, A) && !Target.Size->Value->has(sym::SymbolKind::Opaque))
    return cutThread(A.Reached)
               .where(Terms.less(A.Address.Offset->Value, Target.Size->Value))
               .solve()
               .isImpossible() ||
           (Known && !Known->Position.Stride);
  // Callers of run(a, n) owe it only n items. One in sight that pads the
  // buffer, and counts on that, is judged as a launch of its own.
  if (Known && Target.IsFromCaller)
    Proof.needEveryCaller(View.File, View.L);
  else if (Known && Target.Kind != Storage::Surface)
    Proof.assume(bufferName(View.L, A) + " has no padding that is needed");
  return Known;
}

/// Whether a macro that differs between builds sizes \p Target, and not the
/// grid.
bool CutJudge::isSizedByBuild(const Object &Target) const {
  ProgramText &Text = Proof.text();
  llvm::StringSet<> InSize, InGrid;
  Text.addVaryingMacros(Target.Allocation, InSize);
  Text.addVaryingMacros(Target.Size, InSize);
  for (NumberRef Blocks : View.L.Grid)
    Text.addVaryingMacros(Blocks, InGrid);
  return llvm::any_of(InSize.keys(),
                      [&](StringRef Macro) { return !InGrid.contains(Macro); });
}

/// Whether what \p Write stores comes from a read that is a fault, as in
/// "atomicAdd(sum, in[i])". A choice between values may put a good one there.
bool CutJudge::storesBadData(const Access &Write) const {
  const ParentMap &Parents = Proof.context().Uses.parentsIn(View.Kernel.Root);
  const Stmt *Whole = Write.inKernel();
  while (isa_and_nonnull<Expr>(Parents.getParent(Whole)))
    Whole = Parents.getParent(Whole);

  llvm::SetVector<const Stmt *> Sources;
  Sources.insert(Whole);
  bool IsBad = false;
  bool Chooses = false;
  for (size_t Next = 0; Next < Sources.size(); ++Next)
    walkStmts(Sources[Next], [&](const Stmt *S) {
      Chooses |= isa<AbstractConditionalOperator>(S);
      IsBad |= llvm::any_of(
          BadReads, [&](const Access *Read) { return Read->inKernel() == S; });
      const VarDecl *Local =
          isa<DeclRefExpr>(S) ? baseVariable(cast<Expr>(S)) : nullptr;
      if (Local && Local->isLocalVarDecl() && Local->hasInit() &&
          !isChanged(Local, View.Kernel.Root->getBody()))
        Sources.insert(Local->getInit());
      return true;
    });
  return IsBad && !Chooses;
}

/// A kernel that tests for the surplus threads and still lets them write has a
/// use for them.
bool CutJudge::kernelMindsSurplus() const {
  return llvm::any_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
    return (View.expand(C.Left) == Position && View.expand(C.Right) == Limit) ||
           (View.expand(C.Right) == Position && View.expand(C.Left) == Limit);
  });
}

Standing CutJudge::run() {
  if (cutThread(/*Reached=*/nullptr).solve().isImpossible())
    return Standing::Right;
  for (const Collective &Meeting : View.Kernel.all<Collective>())
    if (loses(Meeting.Source, Meeting.Reached))
      return Standing::Wrong;

  Bounds = checkBounds(View);
  bool HasFault = false;
  SmallVector<const Access *> GoodWrites;
  for (const Access *A : View.accesses()) {
    if (!loses(A->inKernel(), A->Reached))
      continue;
    bool IsFault = isFault(*A);
    HasFault |= IsFault;
    if (IsFault && isSizedByBuild(*A->Address.Target))
      Proof.assume(bufferName(View.L, *A) + " is no larger in other builds");
    if (IsFault && !A->writes())
      BadReads.push_back(A);
    else if (!IsFault && A->writes() && !storesBadData(*A))
      GoodWrites.push_back(A);
  }
  bool LosesUnseen =
      llvm::any_of(View.Kernel.all<Escape>(), [&](const Escape &E) {
        return loses(/*InKernel=*/nullptr, E.Reached);
      });

  if (!HasFault) {
    // A changed test may also choose a value, as in "i <= n ? a : b", and no
    // event shows that.
    if (GoodWrites.empty() && !LosesUnseen && !Made.Test)
      return Standing::Right;
    // A grid that is handed in says nothing for or against the limit.
    bool IsHandedIn = llvm::any_of(View.L.Grid, [](NumberRef Size) {
      return Size->origin()->Kind != Number::Step::Operation &&
             Size->origin()->Kind != Number::Step::Ceiling &&
             !Size->Value->isConstant();
    });
    return IsHandedIn ? Standing::Open : Standing::Wrong;
  }
  if (LosesUnseen)
    Proof.assume("the surplus threads are not needed in code out of sight");
  for (const Access *A : GoodWrites) {
    if (A->Address.Target->isShared() || kernelMindsSurplus())
      return Standing::Wrong;
    Proof.assume("nothing needs what the surplus threads write to " +
                 bufferName(View.L, *A));
  }
  return Standing::Right;
}

Standing judgeCut(const KernelView &View, const Cut &Made, FixProof &Proof) {
  return CutJudge(View, Made, Proof).run();
}

Standing judgeTightening(const KernelView &View, const BinaryOperator *Test,
                         Term Limit, FixProof &Proof) {
  sym::TermContext &Terms = View.File.terms();
  const TokenPlace Edited = Proof.text().placeOfOperator(Test);
  Standing Worst = Standing::Right;
  for (const Comparison &C : View.Kernel.all<Comparison>()) {
    if (Proof.text().placeOfOperator(C.Source) != Edited)
      continue;
    bool IsLeft = varies(C.Left->Value);
    bool IsLess = Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE;
    Term Passes = IsLeft == IsLess ? C.Result : Terms.negate(C.Result);
    Term Core = Passes->op() == sym::Op::Not ? Passes->operand(0) : Passes;
    auto Skips = [=](const Stmt *, const Path *Reached) {
      return llvm::is_contained(conditionsOf(Reached), Passes);
    };
    // The threads that now fail the test must not go on to an "else", or use
    // its result in an index.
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
    Cut Made{(IsLeft ? C.Left : C.Right)->Value, Limit ? Limit : Bound, Skips};
    Made.Test = &C;
    Worst = std::max(Worst, judgeCut(View, Made, Proof));
  }
  return Worst;
}

} // namespace clang::cuda_launch
