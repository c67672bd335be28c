//===- BrokenUnits.cpp - Whether the files that jobs lead to compile ------===//

#include "Driver/Run/BrokenUnits.h"
#include "Arch/TargetList.h"
#include "Driver/Run/ProjectUnits.h"

using namespace llvm;

namespace clang::cuda_launch {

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
    // The host pass has an empty name, which is that of no target.
    if (!Source.parse(Other.File, parseTarget(Other.Device),
                      KernelBodies::AtOnce))
      Broken.push_back(Other);
  }
  return Broken;
}

} // namespace clang::cuda_launch
