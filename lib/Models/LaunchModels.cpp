//===- LaunchModels.cpp - Launches, and the attributes of kernels ---------===//

#include "Models/Models.h"
#include "Models/RuntimeCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr int64_t MaxLaunchAttributes = 8;

/// The argument that an array of pointers holds for \p Parameter.
static Value packedArgument(ModelContext &Context, const Value &Array,
                            const ParmVarDecl *Parameter) {
  QualType Entry = Context.AST.VoidPtrTy;
  Value Address = Context.load(
      Context.Values.advance(Array, Parameter->getFunctionScopeIndex() *
                                        sizeOf(Context.AST, Entry)),
      Entry, nullptr);
  return Context.load(Address, Parameter->getType(), nullptr);
}

static std::optional<Value> launch(ModelContext &Context, const Call &C) {
  Launch L;
  L.Site = cast<CallExpr>(C.Site);
  L.IsCooperative = isApi(C.Callee, Api::CooperativeLaunch);
  L.Grid = Context.Values.dimensionsOf(C.Arguments[1]);
  L.Block = Context.Values.dimensionsOf(C.Arguments[2]);
  L.SharedBytes = Context.numberArgument(C, 4);
  L.GridArgument = C.Expressions[1];
  L.BlockArgument = C.Expressions[2];
  if (!C.Expressions[4]->isDefaultArgument())
    L.SharedArgument = C.Expressions[4];
  Context.launch(L, C.Arguments[0], [&](const ParmVarDecl *Parameter) {
    return packedArgument(Context, C.Arguments[3], Parameter);
  });
  return success(Context);
}

static void readLaunchAttributes(const Slot &Config, Launch &L) {
  ModelContext &Context = Config.Context;
  Slot List = Config.field("attrs");
  QualType T = List.Type->getPointeeType();
  std::optional<Integer> Count =
      Config.field("numAttrs").number()->Value->value();
  L.HasUnknownAttributes = !Count || Count > MaxLaunchAttributes;
  for (int64_t Index = 0; Index < Count && Index < MaxLaunchAttributes;
       ++Index) {
    Slot Attribute = Slot{Context, List.value(), T}.element(Index, T);
    StringRef Id = enumeratorName(Attribute.field("id").value(),
                                  Attribute.field("id").Type);
    // A flag or a mode, of which zero is the default.
    Term Setting =
        Slot{Context, Attribute.field("val").Address, Context.AST.IntTy}
            .number()
            ->Value;
    if (isApi(Id, Api::ClusterSizeOfLaunch))
      L.Cluster = Context.Values.dimensionsOf(
          Attribute.field("val").field("clusterDim").value());
    else if (isApi(Id, Api::CooperationOfLaunch))
      L.IsCooperative = Setting->is(1);
    else if (isApi(Id, Api::SharedMemoryModeOfLaunch))
      L.MayOptInToSharedMemory = !Setting->is(0);
    else if (isApi(Id, Api::ClusterModeOfLaunch))
      L.MayOptInToLargeCluster = !Setting->is(0);
    else
      L.HasUnknownAttributes |= Id.empty();
  }
}

static std::optional<Value> launchConfigured(ModelContext &Context,
                                             const Call &C) {
  Slot Config = Slot::pointee(Context, C, 0);
  Launch L;
  L.Site = cast<CallExpr>(C.Site);
  L.Grid = Context.Values.dimensionsOf(Config.field("gridDim").value());
  L.Block = Context.Values.dimensionsOf(Config.field("blockDim").value());
  L.SharedBytes = Config.field("dynamicSmemBytes").number();
  readLaunchAttributes(Config, L);

  bool IsPacked = isApi(C.Callee, Api::PackedConfiguredLaunch);
  Context.launch(L, C.Arguments[1], [&](const ParmVarDecl *Parameter) {
    if (IsPacked)
      return packedArgument(Context, C.Arguments[2], Parameter);
    unsigned Index = Parameter->getFunctionScopeIndex() + 2;
    QualType T = Parameter->getType();
    if (Index >= C.Arguments.size() || T->isReferenceType())
      return Value();
    // The runtime's template converts each argument to its parameter's type.
    if (T->isRecordType() &&
        !Context.AST.hasSameUnqualifiedType(T, C.Expressions[Index]->getType()))
      return Value();
    return Context.convert(Context.argument(C, Index), T);
  });
  return success(Context);
}

/// A kernel's handle is kept as the kernel.
static std::optional<Value> getHandle(ModelContext &Context, const Call &C) {
  Context.store(C.Arguments[0], Context.AST.VoidPtrTy, C.Arguments[1], nullptr);
  return success(Context);
}

template <unsigned KernelIndex, unsigned AttributeIndex, unsigned AmountIndex>
static std::optional<Value> setAttribute(ModelContext &Context, const Call &C) {
  static constexpr std::pair<OptIn::Attribute, Api> Attributes[] = {
      {OptIn::SharedMemory, Api::SharedMemoryAttribute},
      {OptIn::NonPortableCluster, Api::NonPortableClusterAttribute},
      {OptIn::ClusterWidth, Api::ClusterWidthAttribute},
      {OptIn::ClusterHeight, Api::ClusterHeightAttribute},
      {OptIn::ClusterDepth, Api::ClusterDepthAttribute}};
  StringRef Name = enumeratorName(C.Arguments[AttributeIndex],
                                  C.Expressions[AttributeIndex]->getType());
  NumberRef Amount = Name.empty()
                         ? Context.Values.numberOf({}, Context.AST.IntTy)
                         : Context.numberArgument(C, AmountIndex);
  // Programs try it, and fall back on another kernel if it fails.
  NumberRef Status = Context.Values.numberOf({}, C.Site->getType());
  forEachAlternative(
      Context.Terms, C.Arguments[KernelIndex], [&](const Value &V, Term If) {
        const auto *Named = V.as<FunctionRef>();
        for (auto [What, Part] : Attributes)
          if (Name.empty() || isApi(Name, Part))
            Context.record(OptIn{What, Named ? Named->Function : nullptr,
                                 Amount, C.Site, Context.reached(If),
                                 Status->Value});
      });
  return Status;
}

void addLaunchModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OfRuntime);
  Add(Api::PlainLaunch, launch, 5);
  Add(Api::CooperativeLaunch, launch, 5);
  Add(Api::ConfiguredLaunch, launchConfigured, 2);
  Add(Api::PackedConfiguredLaunch, launchConfigured, 3);
  Add(Api::GetKernelHandle, getHandle, 2);
  Add(Api::SetKernelAttribute, setAttribute<0, 1, 2>, 3);
  Add(Api::SetAttributeWithKernelLast, setAttribute<2, 0, 1>, 3);
}

} // namespace clang::cuda_launch
