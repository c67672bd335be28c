//===- LaunchIndex.h - The launches of a file, and the ways to them -------===//

#ifndef CUDA_LAUNCH_QUERY_LAUNCHINDEX_H
#define CUDA_LAUNCH_QUERY_LAUNCHINDEX_H

#include "Source/FunctionIndex.h"
#include "Trace/Trace.h"
#include <deque>

namespace clang::cuda_launch {

struct EvaluatorContext;

/// Evaluates each function that leads to a launch, with its parameters as
/// inputs.
class LaunchIndex {
public:
  explicit LaunchIndex(EvaluatorContext &Context);

  /// Each launch as its own function reaches it, and again as each caller in
  /// the file does.
  ArrayRef<const Launch *> all() const { return Launches; }
  /// The ways in which \p Site is reached.
  ArrayRef<const Launch *> at(const CallExpr *Site) const;
  /// The launch \p L as the callers of its root function reach it.
  SmallVector<const Launch *> throughCallers(const Launch &L) const;
  /// Whether the file has all the calls of the function where \p L starts, as
  /// far as it can tell, and throughCallers shows what each makes of \p L.
  bool isCoveredByCallers(const Launch &L) const;
  const std::deque<Trace> &launchers() const { return Launchers; }

private:
  const FunctionIndex &Index;
  std::deque<Trace> Launchers;
  llvm::DenseSet<const FunctionDecl *> Incomplete;
  std::vector<const Launch *> Launches;
  llvm::DenseMap<const CallExpr *, SmallVector<const Launch *, 2>> BySite;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_LAUNCHINDEX_H
