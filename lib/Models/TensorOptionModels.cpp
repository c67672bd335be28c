//===- TensorOptionModels.cpp - TensorOptions, Device and TypeMeta --------===//

#include "Models/Models.h"
#include "Models/Sequences.h"
#include "Models/TensorOptions.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static TensorOptions optionsOfObject(ModelContext &Context, const Call &C) {
  TensorOptions Options;
  if (!C.ThisType.isNull())
    addOption(Context, objectOf(Context, C), Options);
  return Options;
}

static std::optional<Value> constructOptions(ModelContext &Context,
                                             const Call &C) {
  TensorOptions Options;
  addOptions(Context, C, Options);
  Context.store(C.This, C.ThisType, valueOf(Context, Options, C.ThisType),
                nullptr);
  return C.This;
}

/// As "options.dtype(kInt)" and "at::device(kCUDA)".
static std::optional<Value> set(ModelContext &Context, const Call &C) {
  if (torchNameOf(C.Site->getType()) != "TensorOptions" || C.Site->isGLValue())
    return std::nullopt;
  TensorOptions Options = optionsOfObject(Context, C);
  StringRef Name = nameOf(C.Callee);
  if (Name == "device_index")
    Options.Device = Context.Terms.constant(torch::CUDA);
  else if (Name == "dtype" && C.Arguments.empty())
    Options.ElementType = unknownEnumerator(Context);
  else if (Name != "requires_grad")
    addOptions(Context, C, Options);
  return valueOf(Context, Options, C.Site->getType());
}

/// Also a function that turns one of these classes into another.
static std::optional<Value> get(ModelContext &Context, const Call &C) {
  TensorOptions Options = optionsOfObject(Context, C);
  addOptions(Context, C, Options);
  return answerFrom(Context, C, Options);
}

static std::optional<Value> compareTypes(ModelContext &Context, const Call &C) {
  TensorOptions Sides[2];
  for (auto [Given, Side] : llvm::zip(C.operands(0), Sides))
    if (llvm::is_contained({"TypeMeta", "ScalarType"},
                           torchNameOf(Given.type())))
      addOption(Context, Given, Side);
  if (!Sides[0].ElementType || !Sides[1].ElementType)
    return std::nullopt;
  Term Same = Context.Terms.equal(Sides[0].ElementType, Sides[1].ElementType);
  return Context.Numbers.leaf(C.Callee->getOverloadedOperator() == OO_EqualEqual
                                  ? Same
                                  : Context.Terms.negate(Same));
}

void addTensorOptionModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("c10::{TensorOptions,Device}.(constructor)", constructOptions);
  Add("c10::TensorOptions.{device,device_index,dtype,layout,memory_format,"
      "pinned_memory,requires_grad}",
      set);
  Add("c10::{device,device_index,dtype,layout,memory_format,requires_grad}",
      set);

  Add("c10::TensorOptions.{device,dtype}", get);
  Add("c10::Device.{type,is_cuda,is_cpu}", get);
  Add("caffe2::TypeMeta.{toScalarType,itemsize}", get);
  Add("at::DeprecatedTypeProperties.{is_cuda,scalarType,typeMeta,options,"
      "(conversion)}",
      get);
  Add("c10::{typeMetaToScalarType,scalarTypeToTypeMeta,elementSize}", get, 1);
  // The dispatch macros call this.
  Add("detail::scalar_type", get, 1);
  Add("{c10,caffe2}::operator{==,!=}", compareTypes, 2);
}

} // namespace clang::cuda_launch
