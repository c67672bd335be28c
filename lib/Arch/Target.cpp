//===- Target.cpp - What each GPU architecture allows ---------------------===//

#include "Arch/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

using namespace llvm;

namespace clang::cuda_launch {

static constexpr int64_t KiB = 1024;
static constexpr std::array<int64_t, 3> TeslaBlock = {512, 512, 64};
static constexpr std::array<int64_t, 3> Block = {1024, 1024, 64};
static constexpr std::array<int64_t, 3> TeslaGrid = {65535, 65535, 1};
static constexpr std::array<int64_t, 3> FermiGrid = {65535, 65535, 65535};
static constexpr std::array<int64_t, 3> Grid = {INT32_MAX, 65535, 65535};

static constexpr Target Targets[] = {
    {10, 512, 768, TeslaBlock, TeslaGrid, 16 * KiB, 16 * KiB, 256},
    {11, 512, 768, TeslaBlock, TeslaGrid, 16 * KiB, 16 * KiB, 256},
    {12, 512, 1024, TeslaBlock, TeslaGrid, 16 * KiB, 16 * KiB, 256},
    {13, 512, 1024, TeslaBlock, TeslaGrid, 16 * KiB, 16 * KiB, 256},
    {20, 1024, 1536, Block, FermiGrid, 48 * KiB, 48 * KiB, 4096},
    {21, 1024, 1536, Block, FermiGrid, 48 * KiB, 48 * KiB, 4096},
    {30, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {32, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {35, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {37, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {50, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {52, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {53, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {60, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {61, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {62, 1024, 2048, Block, Grid, 48 * KiB, 48 * KiB, 4096},
    {70, 1024, 2048, Block, Grid, 48 * KiB, 96 * KiB, 32764},
    {72, 1024, 2048, Block, Grid, 48 * KiB, 96 * KiB, 32764},
    {75, 1024, 1024, Block, Grid, 48 * KiB, 64 * KiB, 32764},
    {80, 1024, 2048, Block, Grid, 48 * KiB, 163 * KiB, 32764},
    {86, 1024, 1536, Block, Grid, 48 * KiB, 99 * KiB, 32764},
    {87, 1024, 1536, Block, Grid, 48 * KiB, 163 * KiB, 32764},
    {88, 1024, 1536, Block, Grid, 48 * KiB, 99 * KiB, 32764},
    {89, 1024, 1536, Block, Grid, 48 * KiB, 99 * KiB, 32764},
    {90, 1024, 2048, Block, Grid, 48 * KiB, 227 * KiB, 32764},
    {100, 1024, 2048, Block, Grid, 48 * KiB, 227 * KiB, 32764},
    // What CUDA 12 calls the target that CUDA 13 calls sm_110.
    {101, 1024, 1536, Block, Grid, 48 * KiB, 227 * KiB, 32764},
    {103, 1024, 2048, Block, Grid, 48 * KiB, 227 * KiB, 32764},
    {107, 1024, 1024, Block, Grid, 48 * KiB, 227 * KiB, 32764},
    {110, 1024, 1536, Block, Grid, 48 * KiB, 227 * KiB, 32764},
    {120, 1024, 1536, Block, Grid, 48 * KiB, 99 * KiB, 32764},
    {121, 1024, 1536, Block, Grid, 48 * KiB, 99 * KiB, 32764},
};

/// The version of the target that stands for all the others.
static constexpr unsigned AnyVersion = ~0U;

namespace {
struct FeatureInfo {
  unsigned Since;
  StringLiteral Description;
};
} // namespace

static FeatureInfo infoFor(Feature Wanted) {
  switch (Wanted) {
  case Feature::GlobalAtomics:
    return {11, "an atomic operation"};
  case Feature::SharedAtomics:
    return {12, "an atomic operation on shared memory"};
  case Feature::WarpVote:
    return {12, "a warp vote"};
  case Feature::DoublePrecision:
    return {13, "'double' arithmetic"};
  case Feature::FloatAtomicAdd:
    return {20, "'atomicAdd' on 'float'"};
  case Feature::DevicePrintf:
    return {20, "'printf' in device code"};
  case Feature::DeviceHeap:
    return {20, "'malloc' in device code"};
  case Feature::WarpShuffle:
    return {30, "a warp shuffle"};
  case Feature::ReadOnlyLoad:
    return {32, "'__ldg'"};
  case Feature::DeviceLaunch:
    return {35, "a device-side launch"};
  case Feature::HalfArithmetic:
    return {53, "half-precision arithmetic"};
  case Feature::DoubleAtomicAdd:
    return {60, "'atomicAdd' on 'double'"};
  case Feature::ScopedAtomics:
    return {60, "an atomic operation with a scope"};
  case Feature::CooperativeLaunch:
    return {60, "a cooperative launch"};
  case Feature::DotProduct:
    return {61, "an integer dot product"};
  case Feature::HalfAtomicAdd:
    return {70, "'atomicAdd' on '__half'"};
  case Feature::WarpMatch:
    return {70, "a warp match"};
  case Feature::Nanosleep:
    return {70, "'__nanosleep'"};
  case Feature::WarpReduce:
    return {80, "a warp reduction intrinsic"};
  case Feature::VectorAtomicAdd:
    return {90, "'atomicAdd' on a vector of 'float'"};
  case Feature::Clusters:
    return {90, "a thread block cluster"};
  }
  llvm_unreachable("unknown feature");
}

std::string Target::name() const {
  return Version == AnyVersion ? "any target" : "sm_" + std::to_string(Version);
}

std::string Target::spelling() const {
  switch (Kind) {
  case Variant::Portable:
    return name();
  case Variant::Family:
    return name() + "f";
  case Variant::Chip:
    return name() + "a";
  }
  llvm_unreachable("unknown variant");
}

bool Target::has(Feature Wanted) const {
  return Version >= infoFor(Wanted).Since;
}

int64_t Target::maxMultiprocessors() const {
  // Those of the largest whole chip up to that version.
  static constexpr std::pair<unsigned, int64_t> Largest[] = {
      {62, 60}, {75, 84}, {80, 128}, {88, 84}, {90, 144}, {AnyVersion, 192}};
  return find_if(Largest, [&](auto Row) { return Version <= Row.first; })
      ->second;
}

int64_t Target::maxBlocksPerMultiprocessor() const {
  return is_contained({75U, 86U, 87U, 88U}, Version) ? 16
         : Version == 89                             ? 24
                                                     : 32;
}

int64_t Target::sharedMemoryPerMultiprocessor() const {
  // Early chips have up to this, which one block cannot opt in to. Later ones
  // keep a little back from each block.
  static constexpr int64_t BeforeOptIns = 112 * KiB;
  return Version < 70 ? BeforeOptIns : MaxSharedMemoryOptIn + KiB;
}

bool Target::runsWarpsInLockstep() const { return Version < 70; }

int64_t chargedRegisters(int64_t Threads, int64_t Registers) {
  static constexpr int64_t RegisterStep = 8;
  static constexpr int64_t WarpStep = 4;
  return static_cast<int64_t>(alignTo(Threads, WarpStep * WarpSize) *
                              alignTo(Registers, RegisterStep));
}

ArrayRef<Target> allTargets() { return Targets; }

const Target *findTarget(unsigned Version) {
  const Target *Found =
      find_if(Targets, [&](const Target &T) { return T.Version == Version; });
  return Found == std::end(Targets) ? nullptr : Found;
}

static SmallVector<Target, 0> allTargetsAs(Variant Kind) {
  auto All = to_vector_of<Target, 0>(Targets);
  for (Target &T : All)
    T.Kind = Kind;
  return All;
}

const Target &variantOf(const Target &Base, Variant Kind) {
  static constexpr unsigned FirstForChip = 90;
  static constexpr unsigned FirstForFamily = 100;
  static const auto ForChips = allTargetsAs(Variant::Chip);
  static const auto ForFamilies = allTargetsAs(Variant::Family);
  const Target *Row = findTarget(Base.Version);
  if (Kind == Variant::Chip && Base.Version >= FirstForChip)
    return ForChips[Row - Targets];
  if (Kind == Variant::Family && Base.Version >= FirstForFamily)
    return ForFamilies[Row - Targets];
  return *Row;
}

bool comesBefore(const Target *A, const Target *B) {
  return std::pair(A->Version, A->Kind) < std::pair(B->Version, B->Kind);
}

const Target &oldestTargetInUse() { return *findTarget(50); }

const Target &mostPermissiveTarget() {
  static const Target Any = [] {
    Target Most = oldestTargetInUse();
    Most.Version = AnyVersion;
    Most.Kind = Variant::Chip;
    // The other limits have not changed since sm_50.
    for (const Target &T : Targets)
      for (int64_t Target::*Limit :
           {&Target::MaxSharedMemoryOptIn, &Target::MaxParameterBytes})
        Most.*Limit = std::max(Most.*Limit, T.*Limit);
    return Most;
  }();
  return Any;
}

const Target &firstTargetWith(Feature Wanted) {
  return *findTarget(infoFor(Wanted).Since);
}

StringRef describe(Feature Wanted) { return infoFor(Wanted).Description; }

} // namespace clang::cuda_launch
