//===- FeatureModels.h - The code that early targets cannot run -----------===//

#ifndef CUDA_LAUNCH_MODELS_FEATUREMODELS_H
#define CUDA_LAUNCH_MODELS_FEATUREMODELS_H

#include "Arch/Target.h"
#include "clang/AST/Expr.h"

namespace clang::cuda_launch {

/// What a target needs to load or store the value of \p Use.
std::optional<Feature> featureOfAccess(const Expr *Use);

/// What a target needs for the operation \p E, which computes in type \p T.
std::optional<Feature> featureOfArithmetic(const Expr *E, QualType T);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_FEATUREMODELS_H
