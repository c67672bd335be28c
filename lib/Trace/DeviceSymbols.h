//===- DeviceSymbols.h - Symbols for a thread and for the GPU -------------===//

#ifndef CUDA_LAUNCH_TRACE_DEVICESYMBOLS_H
#define CUDA_LAUNCH_TRACE_DEVICESYMBOLS_H

#include "Arch/Target.h"
#include "Trace/Number.h"

namespace clang::cuda_launch {

/// What the runtime reports about the device. Each is opaque until a target is
/// put in its place.
enum class DeviceProperty {
  Major,
  Minor,
  ThreadsPerBlock,
  ThreadsPerMultiprocessor,
  SharedMemory,
  SharedMemoryOptIn,
  GridX,
  GridZ,
};

/// The symbols that all launches and kernels have in common.
class DeviceSymbols {
public:
  explicit DeviceSymbols(sym::TermContext &Terms);

  /// The ranges of a thread's position ignore the launch, so that a guard is
  /// still there when no thread fails it.
  Term threadIndex(unsigned Axis) const { return ThreadIndex[Axis]; }
  Term blockIndex(unsigned Axis) const { return BlockIndex[Axis]; }

  /// A script has these too, so that it can be run for blocks of any size.
  Term blockSize(unsigned Axis) const { return BlockSize[Axis]; }
  Term lane() const { return Lane; }

  Term property(DeviceProperty Property) const {
    return Properties[static_cast<unsigned>(Property)];
  }
  bool isProperty(Term T) const { return llvm::is_contained(Properties, T); }
  llvm::ArrayRef<Term> properties() const { return Properties; }
  /// \p Amount with the properties that \p T has.
  Term on(const Target &T, Term Amount) const;
  /// Differs between the devices of one target, so a witness chooses it.
  Term multiprocessors() const { return Multiprocessors; }

private:
  sym::Substitution propertiesOf(const Target &T) const;

  sym::TermContext &Terms;
  std::array<Term, 3> ThreadIndex;
  std::array<Term, 3> BlockIndex;
  llvm::SmallVector<Term> Properties;
  Term Multiprocessors;
  std::array<Term, 3> BlockSize;
  Term Lane;
  /// The same conditions are asked about on each target, again and again.
  mutable llvm::DenseMap<const Target *, sym::Substitution> ByTarget;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_DEVICESYMBOLS_H
