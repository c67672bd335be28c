//===- DeviceSymbols.cpp - Symbols for a thread and for the GPU -----------===//

#include "Trace/DeviceSymbols.h"
#include "llvm/ADT/Twine.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

DeviceSymbols::DeviceSymbols(sym::TermContext &Terms) : Terms(Terms) {
  // More than any launch has, so that a thread can be imagined beyond it, and a
  // guard for a long row does not fold away.
  const Target &Any = mostPermissiveTarget();
  for (unsigned Axis : Axes)
    BlockIndex[Axis] =
        Terms.symbol(SymbolKind::Index, ("blockIdx." + axisName(Axis)).str(),
                     {0, Any.MaxGrid[0]});
  for (unsigned Axis : Axes)
    ThreadIndex[Axis] =
        Terms.symbol(SymbolKind::Index, ("threadIdx." + axisName(Axis)).str(),
                     {0, INT16_MAX});

  std::pair<llvm::StringRef, sym::Range> InOrder[] = {
      {"major", {1, 99}},
      {"minor", {0, 9}},
      {"maxThreadsPerBlock", {512, 1024}},
      {"maxThreadsPerMultiProcessor", {768, 2048}},
      {"sharedMemPerBlock", {16384, 49152}},
      {"sharedMemPerBlockOptin", {16384, 1 << 20}},
      {"maxGridSize[0]", {65535, INT32_MAX}},
      {"maxGridSize[2]", {1, 65535}}};
  for (auto [Name, Values] : InOrder)
    Properties.push_back(Terms.symbol(SymbolKind::Opaque, Name, Values));
  Multiprocessors =
      Terms.symbol(SymbolKind::Input, "multiProcessorCount", {1, 1024});
  for (unsigned Axis : Axes)
    BlockSize[Axis] =
        Terms.symbol(SymbolKind::Index, ("blockDim." + axisName(Axis)).str(),
                     {1, Any.MaxBlock[Axis]});
  Lane = Terms.symbol(SymbolKind::Index, "lane", {0, WarpSize - 1});
}

sym::Substitution DeviceSymbols::propertiesOf(const Target &T) const {
  sym::Substitution Map;
  std::pair<DeviceProperty, int64_t> Values[] = {
      {DeviceProperty::Major, T.Version / 10},
      {DeviceProperty::Minor, T.Version % 10},
      {DeviceProperty::ThreadsPerBlock, T.MaxThreadsPerBlock},
      {DeviceProperty::ThreadsPerMultiprocessor, T.MaxThreadsPerMultiprocessor},
      {DeviceProperty::SharedMemory, T.MaxSharedMemory},
      {DeviceProperty::SharedMemoryOptIn, T.MaxSharedMemoryOptIn},
      {DeviceProperty::GridX, T.MaxGrid[0]},
      {DeviceProperty::GridZ, T.MaxGrid[2]}};
  for (auto [Property, Amount] : Values)
    Map[property(Property)] = Terms.constant(Amount);
  return Map;
}

Term DeviceSymbols::on(const Target &T, Term Amount) const {
  sym::Substitution &Known = ByTarget[&T];
  if (Known.empty())
    Known = propertiesOf(T);
  return Terms.substitute(Amount, Known, Properties);
}

} // namespace clang::cuda_launch
