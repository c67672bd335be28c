//===- OptIns.cpp - The attributes that a kernel has been given -----------===//

#include "cuda-launch/Analysis/OptIns.h"
#include "cuda-launch/Analysis/Syntax.h"

namespace clang::cuda_launch {

/// Whether each caller of \p F has been evaluated with \p F inside it, so that
/// what \p F does for any arguments adds nothing.
static bool isCoveredByCallers(FileAnalysis &File, const FunctionDecl *F) {
  const FunctionInfo *Info = File.index().find(F);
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
      return Info ? Info->callsRuntime("SetAttribute") &&
                        !Info->MayHaveUnseenCallers
                  : isRuntimeFunction(Callee) &&
                        nameOf(Callee).contains("SetAttribute");
    });
  });
}

SmallVector<const OptIn *> optInsOf(FileAnalysis &File) {
  bool AreAllComplete =
      llvm::all_of(File.launchers(), std::mem_fn(&Trace::isComplete));
  SmallVector<const OptIn *> Calls;
  for (const Trace &Launcher : File.launchers())
    if (!AreAllComplete || !isCoveredByCallers(File, Launcher.Root))
      llvm::append_range(Calls,
                         llvm::make_pointer_range(Launcher.all<OptIn>()));
  return Calls;
}

Grant grantFor(FileAnalysis &File, const FunctionDecl *Kernel,
               OptIn::Attribute What) {
  Grant Result;
  Result.IsUnknown =
      !Kernel || optsInFromInitializer(File.index()) ||
      llvm::any_of(File.launchers(), [&](const Trace &T) {
        return !T.isComplete() &&
               File.index().find(T.Root)->callsRuntime("SetAttribute");
      });
  if (Result.IsUnknown)
    return Result;
  for (const OptIn *Call : optInsOf(File)) {
    if (Call->What != What)
      continue;
    if (Call->Kernel && !declaresSameEntity(Call->Kernel, Kernel)) {
      if (!Result.ForAnother ||
          Call->Kernel->getDeclName() == Kernel->getDeclName())
        Result.ForAnother = Call;
    } else if (!Call->Kernel || !Call->Amount->Value->isConstant()) {
      Result.IsUnknown = true;
    } else if (!Result.Largest || Call->Amount->Value->value() >
                                      Result.Largest->Amount->Value->value()) {
      Result.Largest = Call;
    }
  }
  return Result;
}

} // namespace clang::cuda_launch
