//===- ParallelRegions.h - Code that OpenMP runs on other threads ---------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_PARALLELREGIONS_H
#define CUDA_LAUNCH_ERRORFLOW_PARALLELREGIONS_H

#include "clang/AST/Decl.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::cuda_launch {

/// The statements of one function that are under `#pragma omp parallel`. The
/// directives are read from the text, since the parse usually ignores them.
class ParallelRegions {
public:
  explicit ParallelRegions(const FunctionDecl *F);

  /// Whether there is just one, and all its threads run all of it.
  bool isPlain() const { return Count == 1 && !PicksThreads; }

  /// The region in which threads other than the function's own run \p S, or
  /// null.
  const Stmt *around(const Stmt *S, const ParentMap &Parents) const;

private:
  enum class Runs { OnAllThreads, OnOwnThread };

  const SourceManager &SM;
  /// By the first token of the statement that a directive is for.
  llvm::SmallDenseMap<SourceLocation, Runs> Directives;
  size_t Count = 0;
  bool PicksThreads = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_PARALLELREGIONS_H
