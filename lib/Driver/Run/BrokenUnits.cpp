//===- BrokenUnits.cpp - Whether the files that jobs lead to compile ------===//

#include "Driver/Run/BrokenUnits.h"
#include "Arch/Target.h"
#include "Driver/Run/ProjectUnits.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Null for the empty name of the host pass.
static const Target *targetNamed(StringRef Name) {
  for (const Target &Device : allTargets())
    if (Device.name() == Name)
      return &Device;
  return nullptr;
}

std::vector<OtherUnit> findBrokenUnits(ArrayRef<OtherUnit> Units,
                                       const SourceBuffers &Text, Cache &Store,
                                       const RunOptions &Options) {
  const IntrusiveRefCntPtr<vfs::FileSystem> Files = Text.fileSystem();
  ProjectTrees Trees(Options.Project, Files, Options.Unlisted);
  LayerStore Layers(Files, Store, Options);
  std::vector<OtherUnit> Broken;
  for (const OtherUnit &Other : Units) {
    ProjectUnits View(*Other.User, Trees.around(Other.User->Command.Filename),
                      Layers);
    UnitSource &Source = View;
    if (!Source.parse(Other.File, targetNamed(Other.Device),
                      KernelBodies::AtOnce))
      Broken.push_back(Other);
  }
  return Broken;
}

} // namespace clang::cuda_launch
