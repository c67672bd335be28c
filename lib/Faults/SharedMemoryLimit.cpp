//===- SharedMemoryLimit.cpp - What one launch's kernel may have ----------===//

#include "Faults/SharedMemoryLimit.h"
#include "Source/DeclaredSharedMemory.h"

namespace clang::cuda_launch {

SharedMemoryLimit::SharedMemoryLimit(FileAnalysis &File, const Launch &L,
                                     Integer Static)
    : File(File), L(L), Static(Static),
      Granted(grantFor(File, L, OptIn::SharedMemory)) {
  Granted.HasUnseenSteps |= L.MayOptInToSharedMemory || L.HasUnknownAttributes;
}

/// The limits on the dynamic bytes.
SmallVector<Grant::Setting, 2>
SharedMemoryLimit::settingsOn(const Target &T, Integer StaticBytes) const {
  Integer Most = T.MaxSharedMemoryOptIn - StaticBytes;
  bool NeedsNoOptIn =
      T.Kind == Variant::Chip && StaticBytes > T.MaxSharedMemory;
  return Granted.settings(NeedsNoOptIn ? Most : T.MaxSharedMemory - StaticBytes,
                          Most);
}

const OptIn *SharedMemoryLimit::optInOn(const Target &T) const {
  return settingsOn(T, Static).back().Call;
}

/// Whether the launch is under a test such as "if (status == cudaSuccess)" of
/// an opt-in, so that a run in which that fails does not come to it.
bool SharedMemoryLimit::testsOptInStatus() const {
  return llvm::any_of(conditionsOf(L.Reached), [&](Term Condition) {
    return !L.Host->Asserted.contains(Condition) &&
           llvm::any_of(Granted.Steps, [&](const Grant::Step &Made) {
             return Made.Call->Status &&
                    sym::mentions(Condition, Made.Call->Status);
           });
  });
}

Excess SharedMemoryLimit::findExcessOn(ArrayRef<const Target *> Targets) const {

  if (settingsOn(mostPermissiveTarget(), Static).empty())
    return {};
  Excess Over =
      findExcess(File, L, File.terms().add(L.SharedBytes->Value, Static),
                 Targets, [&](const Target &T) {
                   return Static + settingsOn(T, Static).back().Amount;
                 });
  return Over.happens() && testsOptInStatus() && !optInOn(*Over.On) ? Excess()
                                                                    : Over;
}

bool SharedMemoryLimit::surelyHolds(ArrayRef<const Target *> Targets) const {
  // An opt-in holds only for the device that was current. One that comes too
  // late may lower the limit for the next time round.
  bool MayChangeDevice =
      !Granted.Steps.empty() &&
      llvm::any_of(File.index().functions(), [](const FunctionInfo &F) {
        return F.callsApi(Api::SetDeviceOrItsFlags);
      });
  if (!L.Kernel || File.kernels().of(L).HidesIndices || MayChangeDevice ||
      Granted.TooLate)
    return false;
  Term Dynamic = L.SharedBytes->Value;
  Integer Most = declaredSharedBytes(L.Kernel);
  // As in "cudaFuncSetAttribute(k, ..., bytes); k<<<g, b, bytes>>>();".
  bool AsksForItself =
      !Granted.HasUnseenSteps && !Granted.Steps.empty() &&
      Granted.Steps.back().IsCertain &&
      File.ideal().areEqual(Granted.Steps.back().Call->Amount->Value, Dynamic);
  return findExcess(File, L, Dynamic, Targets,
                    [&](const Target &T) -> Integer {
                      if (AsksForItself)
                        return T.MaxSharedMemoryOptIn - Most;
                      auto Settings = settingsOn(T, Most);
                      return Settings.empty() ? std::min<Integer>(
                                                    0, T.MaxSharedMemory - Most)
                                              : Settings.front().Amount;
                    })
      .isImpossible();
}

} // namespace clang::cuda_launch
