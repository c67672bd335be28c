//===- FeatureModels.cpp - The code that early targets cannot run ---------===//

#include "Models/FeatureModels.h"
#include "Models/Models.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

std::optional<Feature> featureOfAccess(const Expr *Use) {
  if (isDouble(Use->getType()))
    return Feature::DoublePrecision;
  return std::nullopt;
}

std::optional<Feature> featureOfArithmetic(const Expr *E, QualType T) {
  // In "x * 0.5" only the literal is a double, and float does as well.
  auto IsDoubleVariable = [](const Stmt *S) {
    return isa<DeclRefExpr>(S) && isDouble(cast<Expr>(S)->getType());
  };
  if (isDouble(T) && containsStmt(E, IsDoubleVariable))
    return Feature::DoublePrecision;
  return std::nullopt;
}

static Feature featureOfAtomic(const Call &C) {
  QualType T = C.Site->getType();
  if (isApi(C.Callee, Api::ScopedAtomic))
    return Feature::ScopedAtomics;
  if (isApi(C.Callee, Api::AtomicAdd)) {
    if (isDouble(T))
      return Feature::DoubleAtomicAdd;
    if (T->isSpecificBuiltinType(BuiltinType::Float))
      return Feature::FloatAtomicAdd;
    if (isApi(T->getAsTagDecl(), Api::HalfType))
      return Feature::HalfAtomicAdd;
    if (isApi(T->getAsTagDecl(), Api::FloatVectorType))
      return Feature::VectorAtomicAdd;
  }
  const auto *P = C.Arguments.front().as<Pointer>();
  return P && P->Target && P->Target->isShared() ? Feature::SharedAtomics
                                                 : Feature::GlobalAtomics;
}

// These note a need, and leave the result to other models.

static std::optional<Value> needAtomics(ModelContext &Context, const Call &C) {
  if (C.Expressions.front()->getType()->isPointerType())
    Context.need(featureOfAtomic(C), C);
  return std::nullopt;
}

template <Feature Needed>
static std::optional<Value> need(ModelContext &Context, const Call &C) {
  Context.need(Needed, C);
  return std::nullopt;
}

void addFeatureModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnDevice);
  Add(Api::Atomic, needAtomics, 1);
  Add(Api::WarpShuffle, need<Feature::WarpShuffle>);
  Add(Api::WarpVote, need<Feature::WarpVote>);
  Add(Api::WarpMatch, need<Feature::WarpMatch>);
  Add(Api::WarpReduce, need<Feature::WarpReduce>);
  Add(Api::DotProduct, need<Feature::DotProduct>);
  Add(Api::HalfArithmetic, need<Feature::HalfArithmetic>);
  Add(Api::Nanosleep, need<Feature::Nanosleep>);
  Add(Api::ReadOnlyLoad, need<Feature::ReadOnlyLoad>);
  Add(Api::NameCluster, need<Feature::Clusters>);
  Add("*::printf", need<Feature::DevicePrintf>);
  Add("*::malloc", need<Feature::DeviceHeap>);
}

} // namespace clang::cuda_launch
