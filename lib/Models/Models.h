//===- Models.h - What library functions do -------------------------------===//

#ifndef CUDA_LAUNCH_MODELS_MODELS_H
#define CUDA_LAUNCH_MODELS_MODELS_H

#include "Evaluator/Evaluator.h"

namespace clang::cuda_launch {

/// Stands in for a function of a library. Gives nothing if it does not apply to
/// this call after all.
using Model = std::optional<Value> (*)(Evaluator &, const Call &);

std::optional<Value> callRuntimeModel(Evaluator &Eval, const Call &C);
std::optional<Value> callDeviceModel(Evaluator &Eval, const Call &C);
std::optional<Value> callContainerModel(Evaluator &Eval, const Call &C);
std::optional<Value> callStandardModel(Evaluator &Eval, const Call &C);

inline std::optional<Value> callModel(Evaluator &Eval, const Call &C) {
  for (Model Family : {callRuntimeModel, callDeviceModel, callContainerModel,
                       callStandardModel})
    if (std::optional<Value> Result = Family(Eval, C))
      return Result;
  return std::nullopt;
}

/// The name of the enumerator of \p T that \p V is; empty if that is not known.
StringRef enumeratorName(const Value &V, QualType T);

Dimensions dimensionsOf(Evaluator &Eval, const Value &Dim3);
Value dim3Of(Evaluator &Eval, const Dimensions &Parts);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_MODELS_H
