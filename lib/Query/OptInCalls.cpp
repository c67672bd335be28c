//===- OptInCalls.cpp - Where a file sets attributes of kernels -----------===//

#include "Query/OptInCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// Whether each caller of \p F has been evaluated with \p F inside it, so that
/// evaluating \p F by itself, with unknown arguments, adds nothing.
static bool isEvaluatedInCallers(Program &Units, const FunctionDecl *F) {
  const FunctionInfo *Info = Units.infoOf(F);
  return !Info->Callers.empty() && !Info->MayHaveUnseenCallers &&
         llvm::none_of(Info->Callers, [&](const FunctionInfo::Caller &C) {
           return isa<LambdaExpr>(C.Call) || C.Function == Info;
         });
}

/// As "static cudaError_t once = cudaFuncSetAttribute(...)" does, or a call of
/// a function that has such a line.
static bool optsInFromInitializer(const FunctionIndex &Index) {
  return llvm::any_of(Index.staticInitializers(), [&](const Expr *Init) {
    return containsStmt(Init, [&](const Stmt *S) {
      const auto *Call = dyn_cast<CallExpr>(S);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      const FunctionInfo *Info = Index.find(Callee);
      return Info ? Info->callsApi(Api::SetAnyAttribute) &&
                        !Info->MayHaveUnseenCallers
                  : (isRuntimeFunction(Callee) || isDriverFunction(Callee)) &&
                        isApi(Callee, Api::SetAnyAttribute);
    });
  });
}

OptInCalls::OptInCalls(Program &Units, const LaunchIndex &Launches)
    : HasUnseenOnes(optsInFromInitializer(Units.home().index())) {
  bool AreAllComplete = true;
  for (const Trace &Launcher : Launches.launchers()) {
    if (Launcher.isComplete())
      continue;
    AreAllComplete &= !Units.isAtHome(Launcher.Root);
    HasUnseenOnes |=
        Units.infoOf(Launcher.Root)->callsApi(Api::SetAnyAttribute);
  }
  for (const Trace &Launcher : Launches.launchers())
    if (Units.isAtHome(Launcher.Root) && !Launcher.all<OptIn>().empty() &&
        (!AreAllComplete || !isEvaluatedInCallers(Units, Launcher.Root)))
      Launchers.push_back(&Launcher);
}

} // namespace clang::cuda_launch
