//===- UnseenAccessors.h - Methods like size() that are out of sight ------===//

#ifndef CUDA_LAUNCH_EVALUATOR_UNSEENACCESSORS_H
#define CUDA_LAUNCH_EVALUATOR_UNSEENACCESSORS_H

#include "Evaluator/EvaluatorPart.h"
#include <map>

namespace clang::cuda_launch {

/// A constant method such as size() gives the same each time, while its object
/// stays as it is.
class UnseenAccessors : EvaluatorPart {
public:
  explicit UnseenAccessors(Execution &Run) : EvaluatorPart(Run) {}

  /// Nothing if \p C is no accessor. The same call on the same object gives the
  /// same value.
  std::optional<Value> call(const Call &C);

private:
  const Unread *unreadStartOf(const Value &Address);

  /// By the accessor, the bytes that it was called on, and its arguments.
  std::map<std::vector<const void *>, Value> Results;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_UNSEENACCESSORS_H
