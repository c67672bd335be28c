//===- ErrorFlow.h - What becomes of a rejected launch's error ------------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_ERRORFLOW_H
#define CUDA_LAUNCH_ERRORFLOW_ERRORFLOW_H

#include "ErrorFlow/ErrorEffects.h"

namespace clang::cuda_launch {

struct LaunchErrorReport {
  /// Within the function that holds the launch.
  ErrorFate Local;
  /// Whether there is a path on which nothing reads the error.
  bool IsUnchecked = false;
  /// If so and the launcher has callers, one that does not read it either.
  const Expr *CarelessCall = nullptr;
  /// If it is lost after that call, how.
  ErrorFate InCaller;
  /// If not, a call or a reference that leaves it open.
  const Stmt *Doubt = nullptr;
  /// Whether a read on the way is only presumed.
  bool IsPresumed = false;
  /// Why callers that were not followed may read it; empty if none may.
  StringRef UnseenCallers;
  /// Whether it is unchecked whatever callers out of sight do.
  bool IsLost = false;
  /// Whether a caller in another unit reads it.
  bool IsReadElsewhere = false;
  /// Whether a function in the source of another unit leaves it unread.
  bool ReachesOtherSource = false;
  /// What was looked through for callers in other files.
  SmallVector<const OtherUsers *, 0> Searched;
};

/// Follows the error of a launch through its function, and then through the
/// callers. The fate at a function's entry is its summary for its callers.
class ErrorFlow final : FunctionFates {
public:
  ErrorFlow(Program &Units, ErrorPolicy Policy);
  ~ErrorFlow();

  LaunchErrorReport follow(const CallExpr *Launch, const FunctionInfo &In);

  /// For an error that is pending when \p F is called.
  ErrorFate fateOnEntering(const FunctionInfo &F);

private:
  struct Solution;

  bool canGoDeeper() const override;
  ErrorFate atEntry(const FunctionInfo &F) override;
  ErrorFate beforeCapture(const Stmt *Begin, const FunctionInfo &In) override;

  const Solution &solutionFor(const FunctionInfo &F);
  ErrorFate fateInRegion(const Expr *Call, const FunctionInfo &In,
                         const Stmt *Region);
  ErrorFate fateSoFar(const Expr *Call, const FunctionInfo &In);
  ErrorFate fateAfter(const Expr *Call, const FunctionInfo &In);
  ErrorFate withOtherFiles(llvm::function_ref<ErrorFate()> Solve);
  void lookInto(const FunctionDecl *Callee);
  LaunchErrorReport followCall(const Expr *Call, const FunctionInfo &In);
  bool mayBeReadAtExit(const FunctionInfo &F);
  LaunchErrorReport followCallers(const FunctionInfo &Launcher);

  Program &Units;
  ErrorPolicy Policy;
  ResultUse Uses;
  ErrorEffects Effects;
  llvm::DenseMap<const FunctionInfo *, std::unique_ptr<Solution>> Solutions;
  llvm::DenseMap<const FunctionInfo *, LaunchErrorReport> InCallers;
  /// The same flow with PredatesCapture, made on first use.
  std::unique_ptr<ErrorFlow> BeforeCapture;
  unsigned Depth = 0;
  /// The functions of other files that the flow has come to.
  SmallVector<const FunctionDecl *> Entered;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_ERRORFLOW_H
