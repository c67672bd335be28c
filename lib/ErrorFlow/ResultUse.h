//===- ResultUse.h - Whether anything looks at a value --------------------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_RESULTUSE_H
#define CUDA_LAUNCH_ERRORFLOW_RESULTUSE_H

#include "Source/FunctionIndex.h"
#include "clang/AST/ParentMap.h"
#include <memory>

namespace clang::cuda_launch {

/// Follows a value, such as an error code, through variables and calls.
class ResultUse {
public:
  /// Unless \p TrustsAssert, a test in `assert` is no use, because release
  /// builds drop it.
  explicit ResultUse(bool TrustsAssert) : TrustsAssert(TrustsAssert) {}

  /// Whether the value of \p E, which is in \p In, is tested, returned, stored
  /// where others can see it, or passed to code that uses it.
  bool isUsed(const Expr *E, const FunctionDecl *In) {
    return follow(E, In) != Dropped;
  }

  /// Whether all that \p In does with the value is to return it.
  bool isOnlyReturned(const Expr *E, const FunctionDecl *In) {
    return follow(E, In) == Returned;
  }

  /// Whether the error code \p E, though used, may fail to count: it is
  /// compared with one failure only, or the next round of a loop replaces it.
  bool mayBeOverlooked(const Expr *E, const FunctionDecl *In);

  const ParentMap &parentsIn(const FunctionDecl *F) {
    return bodyOf(F).Parents;
  }

  /// The places in \p F that name \p D, in source order.
  SmallVector<const DeclRefExpr *, 2> referencesIn(const FunctionDecl *F,
                                                   const Decl *D) {
    return bodyOf(F).References.lookup(D);
  }

private:
  /// In rising order of use.
  enum Fate { Dropped, Returned, Used };

  struct Body {
    explicit Body(const FunctionDecl *F);
    ParentMap Parents;
    /// In source order.
    llvm::DenseMap<const Decl *, SmallVector<const DeclRefExpr *, 2>>
        References;
  };

  Body &bodyOf(const FunctionDecl *F);
  Fate follow(const Expr *E, const FunctionDecl *In);
  Fate followStore(const Expr *Target, const Expr *Store,
                   const FunctionDecl *In);
  Fate followVariable(const VarDecl *Variable, const Stmt *SetBy,
                      const FunctionDecl *In);
  Fate followArgument(const CallExpr *Call, const Stmt *Argument,
                      const FunctionDecl *In);

  bool TrustsAssert;
  llvm::DenseMap<const FunctionDecl *, std::unique_ptr<Body>> Bodies;
  llvm::DenseMap<std::pair<const Decl *, const Stmt *>, Fate> Variables;
  unsigned Depth = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_RESULTUSE_H
