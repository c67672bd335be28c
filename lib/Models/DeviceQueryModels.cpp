//===- DeviceQueryModels.cpp - What the runtime says of the device --------===//

#include "Models/Models.h"
#include "Models/RuntimeCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// What the device reports in the field or the attribute \p Name; or null.
static Term property(ModelContext &Context, StringRef Name) {
  const DeviceSymbols &Device = Context.Symbols.Device;
  const Target &Any = mostPermissiveTarget();
  if (isApi(Name, Api::Multiprocessors))
    return Device.multiprocessors();

  const std::pair<Api, Integer> Constants[] = {
      {Api::WarpSize, WarpSize},
      {Api::MaxGridY, Any.MaxGrid[1]},
      {Api::MaxBlockZ, Any.MaxBlock[2]}};
  for (auto [Part, Amount] : Constants)
    if (isApi(Name, Part))
      return Context.Terms.constant(Amount);

  static constexpr std::pair<Api, DeviceProperty> ByTarget[] = {
      {Api::MajorVersion, DeviceProperty::Major},
      {Api::MinorVersion, DeviceProperty::Minor},
      {Api::MaxThreadsPerBlock, DeviceProperty::ThreadsPerBlock},
      {Api::MaxThreadsPerMultiprocessor,
       DeviceProperty::ThreadsPerMultiprocessor},
      {Api::MaxSharedMemory, DeviceProperty::SharedMemory},
      {Api::MaxSharedMemoryOptIn, DeviceProperty::SharedMemoryOptIn},
      {Api::MaxBlockX, DeviceProperty::ThreadsPerBlock},
      {Api::MaxBlockY, DeviceProperty::ThreadsPerBlock},
      {Api::MaxGridX, DeviceProperty::GridX},
      {Api::MaxGridZ, DeviceProperty::GridZ}};
  for (auto [Part, Property] : ByTarget)
    if (isApi(Name, Part))
      return Device.property(Property);
  return nullptr;
}

/// Fills an array such as maxGridSize with what \p Attributes report.
static void setAxes(const Slot &Array, std::array<Api, 3> Attributes) {
  for (unsigned Axis : Axes)
    Array.element(Axis, Array.Context.AST.IntTy)
        .set(property(Array.Context, namesOf(Attributes[Axis]).front()));
}

static void setProperties(const Slot &Device) {
  ModelContext &Context = Device.Context;
  Context.forget(Device.Address, sizeOf(Context.AST, Device.Type),
                 Fill::Opaque);
  for (const FieldDecl *Field : Device.Type->getAsRecordDecl()->fields()) {
    StringRef Name = nameOf(Field);
    if (Term Known = property(Context, Name))
      Device.field(Name).set(Known);
    else if (isApi(Name, Api::MaxBlock))
      setAxes(Device.field(Name),
              {Api::MaxBlockX, Api::MaxBlockY, Api::MaxBlockZ});
    else if (isApi(Name, Api::MaxGrid))
      setAxes(Device.field(Name),
              {Api::MaxGridX, Api::MaxGridY, Api::MaxGridZ});
  }
}

static std::optional<Value> getProperties(ModelContext &Context,
                                          const Call &C) {
  setProperties(Slot::pointee(Context, C, 0));
  return success(Context);
}

/// As PyTorch does, from a table of its own.
static std::optional<Value> lookUpProperties(ModelContext &Context,
                                             const Call &C) {
  QualType T = C.Site->getType()->getPointeeType();
  if (T.isNull() || !T->isRecordType() || T->isIncompleteType())
    return std::nullopt;
  Pointer Kept = Context.allocate(Storage::HostHeap, nullptr, C.Site);
  setProperties({Context, Kept, T});
  return Kept;
}

static std::optional<Value> getAttribute(ModelContext &Context, const Call &C) {
  Term Known = property(
      Context, enumeratorName(C.Arguments[1], C.Expressions[1]->getType()));
  if (!Known)
    return std::nullopt;
  Slot::pointee(Context, C, 0).set(Known);
  return success(Context);
}

static std::optional<Value> suggestBlockSize(ModelContext &Context,
                                             const Call &C) {
  sym::TermContext &Terms = Context.Terms;
  const auto *Kernel = C.Arguments[2].as<FunctionRef>();
  NumberRef Bound =
      Kernel ? Context.attributesOf(Kernel->Function).MaxThreads : nullptr;
  Term Limit = Context.numberArgument(C, C.Arguments.size() - 1)->Value;
  Integer Most = mostPermissiveTarget().MaxThreadsPerBlock;
  for (Term Cap : {Limit, Bound ? Bound->Value : Limit})
    if (Cap->value() > 0)
      Most = std::min(Most, *Cap->value());

  bool IsBoundKnown = Kernel && (!Bound || Bound->Value->isConstant());
  // The input is named for the variable in "&block".
  std::string Name = spell(Context.AST, C.Expressions[1]->IgnoreParenCasts());
  if (isa<UnaryOperator>(C.Expressions[1]))
    Name.erase(0, 1);
  Term Size = Terms.symbol(IsBoundKnown ? sym::SymbolKind::Input
                                        : sym::SymbolKind::Opaque,
                           Name, {std::min<Integer>(WarpSize, Most), Most});
  Slot::pointee(Context, C, 1).set(Size);
  if (Limit->is(0))
    Context.Symbols.SuggestedBlocks.insert(Size);
  // As many blocks as fill the device.
  Slot::pointee(Context, C, 0)
      .set(Terms.mul(
          Context.Symbols.Device.multiprocessors(),
          Terms.div(Terms.constant(
                        mostPermissiveTarget().MaxThreadsPerMultiprocessor),
                    Size)));
  return success(Context);
}

/// The result depends on the block and the shared memory, so "if (blocks == 0)
/// return;" may be what keeps them within their limits.
static std::optional<Value> countActiveBlocks(ModelContext &Context,
                                              const Call &C) {

  Term Sizes[] = {Context.numberArgument(C, 2)->Value,
                  Context.numberArgument(C, 3)->Value};
  Term Answer = Context.Terms.opaque({0, MaxResidentBlocks}, Sizes);
  const auto *Kernel = C.Arguments[1].as<FunctionRef>();
  Context.record(OccupancyQuery{Kernel ? Kernel->Function : nullptr, Sizes[0],
                                Sizes[1], Answer, C.Site});
  Slot::pointee(Context, C, 0).set(Answer);
  return success(Context);
}

void addDeviceQueryModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OfRuntime);
  Add(Api::GetDeviceProperties, getProperties, 1);
  Add(Api::GetDeviceAttribute, getAttribute, 2);
  Add(Api::SuggestBlockSize, suggestBlockSize, 5);
  Add(Api::CountActiveBlocks, countActiveBlocks, 4);
  Models.adderFor(ModelRegistry::Calls::OnHost)(
      "at::cuda::get{,Current}DeviceProperties", lookUpProperties);
}

} // namespace clang::cuda_launch
