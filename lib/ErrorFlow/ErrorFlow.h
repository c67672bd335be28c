//===- ErrorFlow.h - What becomes of a rejected launch's error ------------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_ERRORFLOW_H
#define CUDA_LAUNCH_ERRORFLOW_ERRORFLOW_H

#include "ErrorFlow/ParallelRegions.h"
#include "ErrorFlow/ResultUse.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cuda_launch {

/// How soon the error must be read.
enum class ErrorScope {
  /// Before the next launch or call of the runtime.
  Immediate,
  /// Before the launcher returns, or in every caller in the file.
  Function,
  /// The same, but callers out of sight are trusted.
  Caller,
};

struct ErrorPolicy {
  ErrorScope Scope = ErrorScope::Function;
  /// Functions that are taken to read the error, by plain or qualified name.
  llvm::StringSet<> CheckFunctions;
  bool TrustsAssert = true;
  /// Whether to go on past the project's functions that other files define, and
  /// list them, for those files to settle.
  bool PassesHelpers = false;
  /// Whether OpenMP's directives are in force.
  bool HasOpenMP = false;
  /// Whether the error is known to be from before any stream capture began.
  bool PredatesCapture = false;
};

/// What may happen to an error that is pending at some point, over all paths
/// that neither abort nor throw.
struct ErrorFate {
  /// The function returns with it unread.
  bool Escapes = false;
  /// One of the places where it is read.
  const Stmt *Read = nullptr;
  /// A cudaGetLastError() whose result nothing looks at, or a library's call
  /// that takes the error in the same way.
  const Stmt *Cleared = nullptr;
  /// The start of a host thread, or a parallel region, that ends with it
  /// unread. No other thread can see it.
  const Stmt *Stranded = nullptr;
  /// An exit() with which the program ends as planned.
  const Stmt *Exited = nullptr;
  /// With ErrorScope::Immediate, a launch or a call that comes first.
  const Stmt *Overtaken = nullptr;
  /// A synchronisation whose result is checked in vain.
  const Stmt *Synchronized = nullptr;
  /// A call that may read it for all that can be seen.
  const Stmt *Unseen = nullptr;
  /// A place where a run is taken to read it, without a proof.
  const Stmt *Presumed = nullptr;
  /// With PassesHelpers, the functions that were taken not to read it.
  SmallVector<const FunctionDecl *, 0> Helpers = {};

  bool isLost() const { return Cleared || Stranded || Exited || Overtaken; }
  bool isSettled() const { return !Escapes && !isLost(); }
  /// Adds the paths of \p Other. Returns whether that changed anything.
  bool join(const ErrorFate &Other);
};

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
  bool HasUnseenCallers = false;
  /// Whether it is unchecked whatever callers in other files do.
  bool IsLostInFile = false;
  /// The functions without a caller in the file that it escapes from.
  SmallVector<const FunctionDecl *, 1> Exits;
  /// With PassesHelpers, the functions that were taken not to read it.
  SmallVector<const FunctionDecl *, 0> Helpers;
};

/// A backward dataflow analysis on each function's CFG. The fate at a
/// function's entry is its summary for its callers.
class ErrorFlow {
public:
  ErrorFlow(ASTContext &AST, const FunctionIndex &Index, ErrorPolicy Policy);
  ~ErrorFlow();

  LaunchErrorReport follow(const CallExpr *Launch, const FunctionInfo &In);
  /// The same for an error that the function which \p Call calls leaves behind.
  LaunchErrorReport followCall(const Expr *Call, const FunctionInfo &In);
  /// For an error that is pending when \p F is called.
  ErrorFate fateOnEntering(const FunctionInfo &F);

private:
  struct Solution;
  using Variables = llvm::SmallDenseSet<const VarDecl *>;

  const Solution &solutionFor(const FunctionInfo &F);
  void solve(const FunctionInfo &F, const CFG &Graph, const Variables &Trusted,
             const Stmt *Region, Solution &Result);
  ErrorFate fateInRegion(const Expr *Call, const FunctionInfo &In,
                         const Stmt *Region);
  ErrorFate fateBeforeCapture(const Stmt *Begin, const FunctionInfo &In);
  ErrorFate effectOfTaking(const CallExpr *Call, const FunctionInfo &In);
  ErrorFate fateAfter(const Expr *Call, const FunctionInfo &In);
  ErrorFate effectOf(const CFGElement &Element, const FunctionInfo &In);
  ErrorFate effectOfRuntimeCall(const CallExpr *Call, const FunctionInfo &In);
  ErrorFate effectOfCalling(const FunctionDecl *Callee, const Stmt *Call);
  bool hasHiddenReader(const CXXRecordDecl *Class) const;
  bool mayRunHiddenReader(const FunctionDecl *Library) const;
  LaunchErrorReport followCallers(const FunctionInfo &Launcher);

  ASTContext &AST;
  const FunctionIndex &Index;
  ErrorPolicy Policy;
  ResultUse Uses;
  /// The classes with a destructor or a call operator that may read the error,
  /// which can run without a call in sight.
  SmallVector<const CXXRecordDecl *> HiddenReaders;
  llvm::DenseMap<const FunctionInfo *, std::unique_ptr<Solution>> Solutions;
  llvm::DenseMap<const FunctionInfo *, LaunchErrorReport> InCallers;
  /// The same flow with PredatesCapture, made on first use.
  std::unique_ptr<ErrorFlow> BeforeCapture;
  unsigned Depth = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_ERRORFLOW_H
