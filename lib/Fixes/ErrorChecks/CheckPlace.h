//===- CheckPlace.h - Whether a check suits the place it would go ---------===//

#ifndef CUDA_LAUNCH_FIXES_ERRORCHECKS_CHECKPLACE_H
#define CUDA_LAUNCH_FIXES_ERRORCHECKS_CHECKPLACE_H

#include "Fixes/ErrorChecks/CheckIdioms.h"

namespace clang::cuda_launch {

/// Whether \p In hands a failure of the runtime back to its caller.
bool reportsThroughResult(FixContext &Context, const FunctionDecl *In);

/// A statement that a check is to go next to.
class CheckPlace {
public:
  CheckPlace(FixContext &Context, const Stmt *Next, const FunctionDecl *In);

  /// Returns false if \p Idiom must not go here, and else adds to \p Proof what
  /// it takes for granted.
  bool suits(const CheckIdiom &Idiom, FixProof &Proof) const;

  /// The same for a check of no project's, which does what \p Does says.
  bool suits(const Reaction &Does, FixProof &Proof) const;

  /// Whether an exception would end the program, in this function or a caller.
  bool cannotThrow() const;
  bool isOnBothSides() const;

  const Stmt *const Next;
  const FunctionDecl *const In;

private:
  bool isVisible(const CheckIdiom &Idiom) const;
  bool isInParallelRegion() const;
  llvm::SetVector<const FunctionInfo *> functionsAbove() const;
  bool mayThrow(bool ThrowsAlready, FixProof &Proof) const;
  bool mayLeave(ArrayRef<const Stmt *> Precedents, bool Unwinds,
                FixProof &Proof) const;

  FixContext &Context;
  const SourceManager &SM;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_ERRORCHECKS_CHECKPLACE_H
