//===- LaunchModels.cpp - Launches, and the attributes of kernels ---------===//

#include "Models/Models.h"
#include "Models/RuntimeCalls.h"
#include "Source/DeclaredSharedMemory.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr int64_t MaxLaunchAttributes = 8;

/// Makes \p L, whose arguments are the array of addresses \p Array.
static Value launchPacked(ModelContext &Context, Launch &L, const Value &Kernel,
                          const Operand &Array) {
  L.PackedArray = Array.Held;
  L.PackedArgument = Array.Source;
  Context.launch(L, Kernel, /*Argument=*/nullptr);
  return success(Context);
}

static std::optional<Value> launch(ModelContext &Context, const Call &C) {
  Launch L;
  L.Site = cast<CallExpr>(C.Site);
  L.IsCooperative = isApi(C.Callee, Api::CooperativeLaunch);
  L.Grid = Context.Values.dimensionsOf(C.Arguments[1]);
  L.Block = Context.Values.dimensionsOf(C.Arguments[2]);
  L.SharedBytes = Context.numberArgument(C, 4);
  L.Stream = Context.argument(C, 5);
  L.GridArgument = C.Expressions[1];
  L.BlockArgument = C.Expressions[2];
  if (!C.Expressions[4]->isDefaultArgument())
    L.SharedArgument = C.Expressions[4];
  return launchPacked(Context, L, C.Arguments[0], C.operands(3).front());
}

static std::optional<Value> launchByDriver(ModelContext &Context,
                                           const Call &C) {
  enum Position { Kernel, Grid, Block = 4, SharedBytes = 7, Stream, Arguments };
  Launch L;
  L.Site = cast<CallExpr>(C.Site);
  L.IsCooperative = isApi(C.Callee, Api::CooperativeLaunch);
  for (unsigned Axis : Axes) {
    L.Grid[Axis] = Context.numberArgument(C, Grid + Axis);
    L.Block[Axis] = Context.numberArgument(C, Block + Axis);
  }
  L.SharedBytes = Context.numberArgument(C, SharedBytes);
  L.SharedArgument = C.Expressions[SharedBytes];
  L.Stream = C.Arguments[Stream];
  return launchPacked(Context, L, C.Arguments[Kernel],
                      C.operands(Arguments).front());
}

/// The runtime's structs have a dim3 where the driver's have three fields.
static Dimensions readDimensions(const Slot &Config, StringRef Name) {
  if (findField(Config.Type, Name))
    return Config.Context.Values.dimensionsOf(Config.field(Name).value());
  Dimensions Size;
  for (unsigned Axis : Axes)
    Size[Axis] = Config.field(Name.str() + axisName(Axis).upper()).number();
  return Size;
}

/// The launch that the struct \p Config of a launch or of a node describes.
static Launch readSizes(const Slot &Config, const Call &C) {
  Launch L;
  L.Site = cast<CallExpr>(C.Site);
  L.Grid = readDimensions(Config, "gridDim");
  L.Block = readDimensions(Config, "blockDim");
  L.SharedBytes = Config.field("dynamicSmemBytes", "sharedMemBytes").number();
  return L;
}

/// The struct is the last argument, and an update has its node before that.
static std::optional<Value> setKernelNode(ModelContext &Context,
                                          const Call &C) {
  size_t Last = C.Arguments.size() - 1;
  Slot Parameters = Slot::pointee(Context, C, Last);
  Launch L = readSizes(Parameters, C);
  L.IsGraphNode = true;
  if (isApi(C.Callee, Api::AddKernelNode))
    L.Node = createHandle(Context, C, Storage::Handle);
  else if (const auto *Node = C.Arguments[Last - 1].as<Pointer>();
           Node && Node->Target && Node->Target->Kind == Storage::Handle)
    L.Node = Node->Target;
  Value Kernel = Parameters.field("func").value();
  // The driver's struct may name its kernel in another field.
  if (!Kernel.as<FunctionRef>() && !Kernel.as<Alternatives>())
    Kernel = {};
  return launchPacked(
      Context, L, Kernel,
      {Parameters.field("kernelParams").value(), C.Expressions[Last]});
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
    Term Setting = Slot{Context, Attribute.field("val", "value").Address,
                        Context.AST.IntTy}
                       .number()
                       ->Value;
    if (isApi(Id, Api::ClusterSizeOfLaunch))
      L.Cluster = Context.Values.dimensionsOf(
          Attribute.field("val", "value").field("clusterDim").value());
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
  Launch L = readSizes(Config, C);
  L.Stream = Config.field("stream", "hStream").value();
  readLaunchAttributes(Config, L);
  if (isApi(C.Callee, Api::PackedConfiguredLaunch))
    return launchPacked(Context, L, C.Arguments[1], C.operands(2).front());

  Context.launch(L, C.Arguments[1], [&](const ParmVarDecl *Parameter) {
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

static std::optional<Value> getKernelAttribute(ModelContext &Context,
                                               const Call &C) {
  const auto *Kernel = C.Arguments[2].as<FunctionRef>();
  if (!Kernel || !Context.hasBody(Kernel->Function) ||
      !isApi(enumeratorName(C.Arguments[1], C.Expressions[1]->getType()),
             Api::StaticSharedAttribute))
    return std::nullopt;
  Slot::pointee(Context, C, 0)
      .set(Context.Terms.constant(declaredSharedBytes(Kernel->Function)));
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
  // Ahead of the runtime's cooperative launch, which has fewer arguments.
  Add(Api::DriverLaunch, launchByDriver, 10);
  Add(Api::AddKernelNode, setKernelNode, 5);
  Add(Api::UpdateKernelNode, setKernelNode, 2);
  Add(Api::GetKernelAttribute, getKernelAttribute, 3);
  Add(Api::PlainLaunch, launch, 5);
  Add(Api::CooperativeLaunch, launch, 5);
  Add(Api::ConfiguredLaunch, launchConfigured, 2);
  Add(Api::PackedConfiguredLaunch, launchConfigured, 3);
  Add(Api::GetKernelHandle, getHandle, 2);
  Add(Api::SetKernelAttribute, setAttribute<0, 1, 2>, 3);
  Add(Api::SetAttributeWithKernelLast, setAttribute<2, 0, 1>, 3);
}

} // namespace clang::cuda_launch
