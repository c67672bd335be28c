//===- Target.h - What each GPU architecture allows -----------------------===//

#ifndef CUDA_LAUNCH_ARCH_TARGET_H
#define CUDA_LAUNCH_ARCH_TARGET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <string>

namespace clang::cuda_launch {

/// Something that early targets lack.
enum class Feature {
  GlobalAtomics,
  SharedAtomics,
  WarpVote,
  DoublePrecision,
  FloatAtomicAdd,
  DevicePrintf,
  DeviceHeap,
  WarpShuffle,
  ReadOnlyLoad,
  DeviceLaunch,
  HalfArithmetic,
  DoubleAtomicAdd,
  ScopedAtomics,
  CooperativeLaunch,
  DotProduct,
  HalfAtomicAdd,
  WarpMatch,
  Nanosleep,
  WarpReduce,
  VectorAtomicAdd,
  Clusters,
};

/// Which chips a target's code is for: also later ones, those of one family as
/// with sm_100f, or a single one as with sm_90a.
enum class Variant { Portable, Family, Chip };

struct Target {
  /// The compute capability without its point: 86 for sm_86.
  unsigned Version;
  int64_t MaxThreadsPerBlock;
  int64_t MaxThreadsPerMultiprocessor;
  std::array<int64_t, 3> MaxBlock;
  std::array<int64_t, 3> MaxGrid;
  /// Static plus dynamic bytes for a block, without and with opting in.
  int64_t MaxSharedMemory;
  int64_t MaxSharedMemoryOptIn;
  int64_t MaxParameterBytes;
  /// Code for one chip may have as much static shared memory as an opt-in
  /// allows.
  Variant Kind = Variant::Portable;

  /// For messages: "sm_90", whatever the variant.
  std::string name() const;
  /// As nvcc is given it: "sm_90a".
  std::string spelling() const;
  bool has(Feature Wanted) const;
  /// No GPU of this target has more.
  int64_t maxMultiprocessors() const;
  int64_t maxBlocksPerMultiprocessor() const;
  int64_t sharedMemoryPerMultiprocessor() const;
  /// Whether the lanes of a warp run each instruction together.
  bool runsWarpsInLockstep() const;
};

/// The threads of a warp, on every target.
inline constexpr int64_t WarpSize = 32;

/// No multiprocessor of any target holds more blocks at a time.
inline constexpr int64_t MaxResidentBlocks = 64;

/// The registers of a block, on every target in use, and the most of a thread.
inline constexpr int64_t RegistersPerBlock = 65536;
inline constexpr int64_t MaxRegistersPerThread = 255;

/// What a block of \p Threads is charged if each uses \p Registers.
int64_t chargedRegisters(int64_t Threads, int64_t Registers);

/// The most blocks in a cluster, by default and for a kernel that has opted in
/// to a size that is not portable.
inline constexpr int64_t MaxPortableClusterSize = 8;
inline constexpr int64_t MaxClusterSize = 16;

/// Every known target, oldest first.
llvm::ArrayRef<Target> allTargets();

/// The target with that compute capability, or null.
const Target *findTarget(unsigned Version);

/// That variant of \p Base; or the portable one, if it has no such variant.
const Target &variantOf(const Target &Base, Variant Kind);

/// Orders by version, and then from the portable variant to that for one chip.
bool comesBefore(const Target *A, const Target *B);

/// The oldest that a supported toolkit builds for: sm_50.
const Target &oldestTargetInUse();

/// The most that any target from sm_50 on allows, limit by limit. What this
/// rejects, they all reject. Its name is "any target".
const Target &mostPermissiveTarget();

/// The oldest target that has \p Wanted.
const Target &firstTargetWith(Feature Wanted);

/// A noun phrase for messages.
llvm::StringRef describe(Feature Wanted);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ARCH_TARGET_H
