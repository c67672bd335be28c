//===- GuardCorrection.cpp - Corrects a test that is off ------------------===//

#include "Fixes/Guards/GuardCorrection.h"
#include "Fixes/Framework/LocalNames.h"
#include "Fixes/Guards/ExtentName.h"
#include "Fixes/Guards/GuardProof.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// Turns "i <= n" into "i < n", and "i > n" into "i >= n".
static bool excludeBound(const KernelView &View, const BinaryOperator *Test,
                         const Expr *Bound, FixProof &Proof) {
  auto Judge = [&](const KernelView &Other) {
    return judgeTightening(Other, Test, /*Limit=*/nullptr, Proof);
  };
  StringRef Old = Test->getOpcodeStr();
  return Proof.changeKernel(
             View.Kernel.Root,
             isTheCount(spell(View.Kernel.Root->getASTContext(), Bound)),
             Judge) &&
         Proof.editorOf(Test).replace(Test->getOperatorLoc(),
                                      Old.size() == 2 ? Twine(Old.take_front())
                                                      : Old + "=",
                                      Proof.edits());
}

bool correctTest(const KernelView &View, const Access &Faulty,
                 const AxisGuard &G, FixProof &Proof) {
  const FunctionDecl *Kernel = View.Kernel.Root;
  const ParentMap &Parents = Proof.context().Uses.parentsIn(Kernel);
  const BinaryOperator *Test = G.Test->Source;
  // A helper's comparison may serve other callers.
  if (!Parents.hasParent(Test))
    return false;
  bool IsLeft = varies(G.Test->Left->Value);
  const Expr *Index = IsLeft ? Test->getLHS() : Test->getRHS();
  const Expr *Bound = IsLeft ? Test->getRHS() : Test->getLHS();
  if (G.State == AxisGuard::OffByOne)
    return excludeBound(View, Test, Bound, Proof);

  // In "x <= height" the right extent alone would not be enough.
  if ((Test->getOpcode() == BO_LT || Test->getOpcode() == BO_GE) != IsLeft)
    return false;
  auto Judge = [&](const KernelView &Other, Term Limit, FixProof &Trial) {
    return judgeTightening(Other, Test, Limit, Trial);
  };
  std::optional<std::string> Name = chooseExtentName(
      View, Faulty, G, Index->IgnoreParenImpCasts()->getType(), Proof, Judge);
  if (!Name)
    return false;
  Proof.assume("it is the guard and not the grid that has the wrong extent");
  return !hidesNames(*Name, Kernel, Test, Parents) &&
         Proof.editorOf(Test).replace(Bound->getSourceRange(), *Name,
                                      Proof.edits());
}

} // namespace clang::cuda_launch
