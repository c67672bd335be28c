//===- RuntimeModels.cpp - The CUDA runtime -------------------------------===//

#include "Models/KernelAttributes.h"
#include "Models/Models.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Op;

static constexpr int64_t AxisBytes = 4;
static constexpr int64_t MaxLaunchAttributes = 8;
static constexpr int64_t MaxThreadsPerMultiprocessor = 2048;
/// What cudaMallocPitch rounds rows up to on current devices.
static constexpr int64_t PitchAlignment = 512;

Dimensions dimensionsOf(Evaluator &Eval, const Value &Dim3) {
  Dimensions Parts;
  const auto *Fields = Dim3.as<Aggregate>();
  QualType T = Eval.AST.UnsignedIntTy;
  for (unsigned Axis : Axes)
    Parts[Axis] = Eval.numberOf(
        Fields ? Eval.Heap.read(*Fields, Axis * AxisBytes, T) : Value(), T);
  return Parts;
}

Value dim3Of(Evaluator &Eval, const Dimensions &Parts) {
  Aggregate Fields;
  for (unsigned Axis : Axes)
    Fields = Eval.Heap.write(Fields, Axis * AxisBytes, Eval.AST.UnsignedIntTy,
                             Parts[Axis]);
  return Fields;
}

/// A witness is a run in which the runtime's calls succeed.
static Value success(Evaluator &Eval) { return Eval.Numbers.constant(0); }

StringRef enumeratorName(const Value &V, QualType T) {
  if (const auto *Enum = dyn_cast_or_null<EnumDecl>(T->getAsTagDecl());
      Enum && V.number())
    for (const EnumConstantDecl *Enumerator : Enum->enumerators())
      if (V.number()->Value->is(toInteger(Enumerator->getInitVal())))
        return Enumerator->getName();
  return {};
}

namespace {
/// A struct of the runtime's, whose layout differs between versions.
struct Record {
  Evaluator &Eval;
  Value Address;
  QualType Type;

  Record operator[](StringRef Name) const {
    const FieldDecl *Field = findField(Type, Name);
    if (!Field)
      return {Eval, {}, Eval.AST.LongTy};
    return {Eval, Eval.advance(Address, offsetOf(Field)), Field->getType()};
  }
  Value value() const { return Eval.load(Address, Type, nullptr); }
  NumberRef number() const { return Eval.numberOf(value(), Type); }
};
} // namespace

static Record pointee(Evaluator &Eval, const Call &C, unsigned Index) {
  return {Eval, C.Arguments[Index],
          C.Expressions[Index]->getType()->getPointeeType()};
}

static void setOutput(Evaluator &Eval, const Record &Output, Term To) {
  Eval.store(Output.Address, Output.Type, Eval.Numbers.leaf(To), nullptr);
}

template <Storage Kind>
static std::optional<Value> allocate(Evaluator &Eval, const Call &C) {
  Eval.store(C.Arguments[0], Eval.AST.VoidPtrTy,
             Eval.allocate(Kind, Eval.numberArgument(C, 1), C.Site), nullptr);
  return success(Eval);
}

static std::optional<Value> allocatePitched(Evaluator &Eval, const Call &C) {
  NumberFactory &Numbers = Eval.Numbers;
  NumberRef Alignment = Numbers.constant(PitchAlignment);
  NumberRef Pitch = Numbers.compute(
      Op::Mul, Numbers.ceiling(Eval.numberArgument(C, 2), Alignment, nullptr),
      Alignment);
  NumberRef Bytes = Numbers.compute(Op::Mul, Pitch, Eval.numberArgument(C, 3));
  Eval.store(C.Arguments[0], Eval.AST.VoidPtrTy,
             Eval.allocate(Storage::Device, Bytes, C.Site), nullptr);
  setOutput(Eval, pointee(Eval, C, 1), Pitch->Value);
  return success(Eval);
}

static std::optional<Value> registerMemory(Evaluator &Eval, const Call &C) {
  forEachAlternative(Eval.Terms, C.Arguments[0], [](const Value &V, Term) {
    if (const auto *P = V.as<Pointer>(); P && P->Target)
      P->Target->MayBeRegistered = true;
  });
  return success(Eval);
}

static std::optional<Value> copy(Evaluator &Eval, const Call &C) {
  const auto *To = C.Arguments[0].as<Pointer>();
  const auto *From = C.Arguments[1].as<Pointer>();
  if (To && From && To->Target && From->Target && From->Target->isOnHost())
    To->Target->HostBuiltObject =
        From->Target->HostBuiltObject ? C.Site : nullptr;
  // A struct or a pointer, which may describe other memory.
  QualType T =
      C.Expressions[1]->IgnoreParenCasts()->getType()->getPointeeType();
  if (To && To->Target && To->Target->isOnDevice() && From && From->Target &&
      From->Target->isOnHost() && !T.isNull() &&
      (T->isRecordType() || T->isPointerType()) &&
      Eval.numberArgument(C, 2)->Value->is(sizeOf(Eval.AST, T)))
    Eval.store(*To, T, Eval.load(*From, T, nullptr), nullptr);
  else
    Eval.callUnseen(C);
  return success(Eval);
}

/// What the device reports, by the names of a field and of an attribute.
static Term property(Evaluator &Eval, StringRef Name) {
  using P = DeviceProperty;
  bool IsAttribute = Name.consume_front("cudaDevAttr");
  auto Is = [&](StringRef Field, StringRef Attribute) {
    return Name == (IsAttribute ? Attribute : Field);
  };
  if (Is("warpSize", "WarpSize"))
    return Eval.Terms.constant(32);
  if (Is("maxGridSize[1]", "MaxGridDimY"))
    return Eval.Terms.constant(mostPermissiveTarget().MaxGrid[1]);
  if (Is("maxThreadsDim[2]", "MaxBlockDimZ"))
    return Eval.Terms.constant(mostPermissiveTarget().MaxBlock[2]);
  if (Is("multiProcessorCount", "MultiProcessorCount"))
    return Eval.Shared.Symbols.Device.multiprocessors();
  static constexpr std::tuple<StringRef, StringRef, P> Properties[] = {
      {"major", "ComputeCapabilityMajor", P::Major},
      {"minor", "ComputeCapabilityMinor", P::Minor},
      {"maxThreadsPerBlock", "MaxThreadsPerBlock", P::ThreadsPerBlock},
      {"maxThreadsPerMultiProcessor", "MaxThreadsPerMultiProcessor",
       P::ThreadsPerMultiprocessor},
      {"sharedMemPerBlock", "MaxSharedMemoryPerBlock", P::SharedMemory},
      {"sharedMemPerBlockOptin", "MaxSharedMemoryPerBlockOptin",
       P::SharedMemoryOptIn},
      {"maxThreadsDim[0]", "MaxBlockDimX", P::ThreadsPerBlock},
      {"maxThreadsDim[1]", "MaxBlockDimY", P::ThreadsPerBlock},
      {"maxGridSize[0]", "MaxGridDimX", P::GridX},
      {"maxGridSize[2]", "MaxGridDimZ", P::GridZ}};
  for (auto [Field, Attribute, Property] : Properties)
    if (Is(Field, Attribute))
      return Eval.Shared.Symbols.Device.property(Property);
  return nullptr;
}

static std::optional<Value> getProperties(Evaluator &Eval, const Call &C) {
  Record Device = pointee(Eval, C, 0);
  Eval.forget(Device.Address, sizeOf(Eval.AST, Device.Type));
  for (const FieldDecl *Field : Device.Type->getAsRecordDecl()->fields())
    if (Term Known = property(Eval, nameOf(Field)))
      setOutput(Eval, Device[nameOf(Field)], Known);
  for (StringRef Limits : {"maxThreadsDim", "maxGridSize"})
    for (unsigned Axis : Axes)
      setOutput(Eval,
                {Eval, Eval.advance(Device[Limits].Address, Axis * AxisBytes),
                 Eval.AST.IntTy},
                property(Eval, (Limits + "[" + Twine(Axis) + "]").str()));
  return success(Eval);
}

static std::optional<Value> getAttribute(Evaluator &Eval, const Call &C) {
  Term Known = property(
      Eval, enumeratorName(C.Arguments[1], C.Expressions[1]->getType()));
  if (!Known)
    return std::nullopt;
  setOutput(Eval, pointee(Eval, C, 0), Known);
  return success(Eval);
}

static std::optional<Value> suggestBlockSize(Evaluator &Eval, const Call &C) {
  sym::TermContext &Terms = Eval.Terms;
  const auto *Kernel = C.Arguments[2].as<FunctionRef>();
  NumberRef Bound = Kernel ? readAttributes(Kernel->Function, Eval.Shared.Arch,
                                            Eval.Shared.Symbols)
                                 .MaxThreads
                           : nullptr;
  Term Limit = Eval.numberArgument(C, C.Arguments.size() - 1)->Value;
  Integer Most = mostPermissiveTarget().MaxThreadsPerBlock;
  for (Term Cap : {Limit, Bound ? Bound->Value : Limit})
    if (Cap->value() > 0)
      Most = std::min(Most, *Cap->value());

  bool IsBoundKnown = Kernel && (!Bound || Bound->Value->isConstant());
  Term Size = Terms.symbol(IsBoundKnown ? sym::SymbolKind::Input
                                        : sym::SymbolKind::Opaque,
                           spell(Eval.AST, C.Expressions[1]->IgnoreParenCasts())
                               .substr(isa<UnaryOperator>(C.Expressions[1])),
                           {std::min<Integer>(32, Most), Most});
  setOutput(Eval, pointee(Eval, C, 1), Size);
  if (Limit->is(0))
    Eval.Shared.Symbols.SuggestedBlocks.insert(Size);
  // As many blocks as fill the device.
  setOutput(
      Eval, pointee(Eval, C, 0),
      Terms.mul(Eval.Shared.Symbols.Device.multiprocessors(),
                Terms.div(Terms.constant(MaxThreadsPerMultiprocessor), Size)));
  return success(Eval);
}

/// A test of the result may be a test of the block and the shared memory.
static std::optional<Value> countActiveBlocks(Evaluator &Eval, const Call &C) {
  Term Sizes[] = {Eval.numberArgument(C, 2)->Value,
                  Eval.numberArgument(C, 3)->Value};
  setOutput(Eval, pointee(Eval, C, 0), Eval.Terms.opaque({0, 64}, Sizes));
  return success(Eval);
}

/// A kernel's handle is kept as the kernel.
static std::optional<Value> getHandle(Evaluator &Eval, const Call &C) {
  Eval.store(C.Arguments[0], Eval.AST.VoidPtrTy, C.Arguments[1], nullptr);
  return success(Eval);
}

template <unsigned KernelIndex, unsigned AttributeIndex, unsigned AmountIndex>
static std::optional<Value> setAttribute(Evaluator &Eval, const Call &C) {
  // How the runtime's and the driver's names end.
  static constexpr std::tuple<OptIn::Attribute, StringRef, StringRef> Names[] =
      {{OptIn::SharedMemory, "MaxDynamicSharedMemorySize",
        "MAX_DYNAMIC_SHARED_SIZE_BYTES"},
       {OptIn::NonPortableCluster, "NonPortableClusterSizeAllowed",
        "NON_PORTABLE_CLUSTER_SIZE_ALLOWED"},
       {OptIn::ClusterWidth, "ClusterWidth", "CLUSTER_WIDTH"},
       {OptIn::ClusterHeight, "ClusterHeight", "CLUSTER_HEIGHT"},
       {OptIn::ClusterDepth, "ClusterDepth", "CLUSTER_DEPTH"}};
  StringRef Name = enumeratorName(C.Arguments[AttributeIndex],
                                  C.Expressions[AttributeIndex]->getType());
  NumberRef Amount = Name.empty() ? Eval.numberOf({}, Eval.AST.IntTy)
                                  : Eval.numberArgument(C, AmountIndex);
  // Programs try it, and fall back on another kernel if it fails.
  NumberRef Status = Eval.numberOf({}, C.Site->getType());
  forEachAlternative(
      Eval.Terms, C.Arguments[KernelIndex], [&](const Value &V, Term If) {
        const auto *Named = V.as<FunctionRef>();
        for (auto [What, InRuntime, InDriver] : Names)
          if (Name.empty() || Name.ends_with(InRuntime) ||
              Name.ends_with(InDriver))
            Eval.record(OptIn{What, Named ? Named->Function : nullptr, Amount,
                              C.Site, Eval.Heap.extend(Eval.reached(), If),
                              Status->Value});
      });
  return Status;
}

/// The argument that an array of pointers holds for \p Parameter.
static Value packedArgument(Evaluator &Eval, const Value &Array,
                            const ParmVarDecl *Parameter) {
  QualType Slot = Eval.AST.VoidPtrTy;
  Value Address =
      Eval.load(Eval.advance(Array, Parameter->getFunctionScopeIndex() *
                                        sizeOf(Eval.AST, Slot)),
                Slot, nullptr);
  return Eval.load(Address, Parameter->getType(), nullptr);
}

static std::optional<Value> launch(Evaluator &Eval, const Call &C) {
  Launch L;
  L.Site = cast<CallExpr>(C.Site);
  L.IsCooperative = nameOf(C.Callee).contains("Cooperative");
  L.Grid = dimensionsOf(Eval, C.Arguments[1]);
  L.Block = dimensionsOf(Eval, C.Arguments[2]);
  L.SharedBytes = Eval.numberArgument(C, 4);
  L.GridArgument = C.Expressions[1];
  L.BlockArgument = C.Expressions[2];
  if (!C.Expressions[4]->isDefaultArgument())
    L.SharedArgument = C.Expressions[4];
  Eval.recordLaunch(L, C.Arguments[0], [&](const ParmVarDecl *Parameter) {
    return packedArgument(Eval, C.Arguments[3], Parameter);
  });
  return success(Eval);
}

static void readAttributes(const Record &Config, Launch &L) {
  Evaluator &Eval = Config.Eval;
  Record List = Config["attrs"];
  QualType T = List.Type->getPointeeType();
  std::optional<Integer> Count = Config["numAttrs"].number()->Value->value();
  L.HasUnknownAttributes = !Count || Count > MaxLaunchAttributes;
  for (int64_t Index = 0; Index < Count && Index < MaxLaunchAttributes;
       ++Index) {
    Record Attribute{
        Eval, Eval.advance(List.value(), Index * sizeOf(Eval.AST, T)), T};
    StringRef Id =
        enumeratorName(Attribute["id"].value(), Attribute["id"].Type);
    // A flag or a mode, of which zero is the default.
    Term Setting =
        Record{Eval, Attribute["val"].Address, Eval.AST.IntTy}.number()->Value;
    if (Id == "cudaLaunchAttributeClusterDimension")
      L.Cluster = dimensionsOf(Eval, Attribute["val"]["clusterDim"].value());
    else if (Id == "cudaLaunchAttributeCooperative")
      L.IsCooperative = Setting->is(1);
    else if (Id == "cudaLaunchAttributeSharedMemoryMode")
      L.MayOptInToSharedMemory = !Setting->is(0);
    else if (Id == "cudaLaunchAttributePortableClusterSizeMode")
      L.MayOptInToLargeCluster = !Setting->is(0);
    else
      L.HasUnknownAttributes |= Id.empty();
  }
}

static std::optional<Value> launchConfigured(Evaluator &Eval, const Call &C) {
  Record Config = pointee(Eval, C, 0);
  Launch L;
  L.Site = cast<CallExpr>(C.Site);
  L.Grid = dimensionsOf(Eval, Config["gridDim"].value());
  L.Block = dimensionsOf(Eval, Config["blockDim"].value());
  L.SharedBytes = Config["dynamicSmemBytes"].number();
  readAttributes(Config, L);

  bool IsPacked = nameOf(C.Callee).contains("ExC");
  Eval.recordLaunch(L, C.Arguments[1], [&](const ParmVarDecl *Parameter) {
    if (IsPacked)
      return packedArgument(Eval, C.Arguments[2], Parameter);
    unsigned Index = Parameter->getFunctionScopeIndex() + 2;
    QualType T = Parameter->getType();
    if (Index >= C.Arguments.size() || T->isReferenceType())
      return Value();
    // The runtime's template converts each argument to its parameter's type.
    if (T->isRecordType() &&
        !Eval.AST.hasSameUnqualifiedType(T, C.Expressions[Index]->getType()))
      return Value();
    return Eval.convert(Eval.argument(C, Index), T);
  });
  return success(Eval);
}

std::optional<Value> callRuntimeModel(Evaluator &Eval, const Call &C) {
  if (!isRuntimeFunction(C.Callee) && !isDriverFunction(C.Callee))
    return std::nullopt;
  StringRef Name = nameOf(C.Callee);
  for (StringRef Suffix : {"_ptsz", "_ptds", "_v2"})
    Name.consume_back(Suffix);
  if (Name.contains("Free") || Name == "cudaDeviceReset")
    Eval.mayRelease();
  if (Name == "cudaGetLastError" || Name == "cudaPeekAtLastError")
    return Eval.Heap.arbitrary(C.Site->getType());

  static constexpr std::tuple<StringRef, size_t, Model> Models[] = {
      {"cudaMalloc", 2, allocate<Storage::Device>},
      {"cudaMallocAsync", 2, allocate<Storage::Device>},
      {"cudaMallocFromPoolAsync", 2, allocate<Storage::Device>},
      {"cudaMallocManaged", 2, allocate<Storage::Unified>},
      {"cudaMallocHost", 2, allocate<Storage::Unified>},
      {"cudaHostAlloc", 2, allocate<Storage::Unified>},
      {"cudaMallocPitch", 4, allocatePitched},
      {"cudaHostRegister", 1, registerMemory},
      {"cuMemHostRegister", 1, registerMemory},
      {"cudaMemcpy", 3, copy},
      {"cudaMemcpyAsync", 3, copy},
      {"cudaGetDeviceProperties", 1, getProperties},
      {"cudaDeviceGetAttribute", 2, getAttribute},
      {"cudaOccupancyMaxPotentialBlockSize", 5, suggestBlockSize},
      {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", 4, countActiveBlocks},
      {"cudaGetFuncBySymbol", 2, getHandle},
      {"cudaGetKernel", 2, getHandle},
      {"cuKernelGetFunction", 2, getHandle},
      {"cudaFuncSetAttribute", 3, setAttribute<0, 1, 2>},
      {"cudaKernelSetAttributeForDevice", 3, setAttribute<0, 1, 2>},
      {"cuFuncSetAttribute", 3, setAttribute<0, 1, 2>},
      {"cuKernelSetAttribute", 3, setAttribute<2, 0, 1>},
      {"cudaLaunchKernel", 5, launch},
      {"cudaLaunchCooperativeKernel", 5, launch},
      {"cudaLaunchKernelEx", 2, launchConfigured},
      {"cudaLaunchKernelExC", 3, launchConfigured},
  };
  for (auto [Modelled, LeastArguments, Apply] : Models)
    if (Name == Modelled && C.Arguments.size() >= LeastArguments)
      if (std::optional<Value> Result = Apply(Eval, C))
        return Result;
  Eval.callUnseen(C);
  return success(Eval);
}

} // namespace clang::cuda_launch
