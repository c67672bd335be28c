//===- ErrorFate.h - What can become of a launch's error ------------------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_ERRORFATE_H
#define CUDA_LAUNCH_ERRORFLOW_ERRORFATE_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

namespace clang::cuda_launch {

/// Once so many files are parsed, the error is followed into no more of them,
/// other than to the callers of the home unit.
inline constexpr size_t MaxFilesForErrors = 24;

/// How soon the error must be read.
enum class ErrorScope {
  /// Before the next launch or call of the runtime.
  Immediate,
  /// Before the launcher returns, or in every caller in sight.
  Function,
  /// The same, but callers out of sight are trusted.
  Caller,
};

struct ErrorPolicy {
  ErrorScope Scope = ErrorScope::Function;
  /// Functions that are taken to read the error, by plain or qualified name.
  llvm::StringSet<> CheckFunctions;
  bool TrustsAssert = true;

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
  /// The first function on the way that another file may define, and that is
  /// taken not to read it until that file has been parsed.
  const FunctionDecl *Pending = nullptr;

  /// The error is still pending afterwards.
  static ErrorFate passesOn();
  /// Every path ends with that one of the events above.
  static ErrorFate endsAt(const Stmt *ErrorFate::*Event, const Stmt *Where);
  static ErrorFate presumedRead(const Stmt *Where);

  /// The fate ahead of something with this effect, given the fate \p After it.
  ErrorFate followedBy(const ErrorFate &After) const;
  bool isLost() const { return Cleared || Stranded || Exited || Overtaken; }
  bool isSettled() const { return !Escapes && !isLost(); }
  /// Adds the paths of \p Other. Returns whether that changed anything.
  bool join(const ErrorFate &Other);
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_ERRORFATE_H
