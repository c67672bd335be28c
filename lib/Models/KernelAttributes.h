//===- KernelAttributes.h - What a kernel's declaration demands -----------===//

#ifndef CUDA_LAUNCH_MODELS_KERNELATTRIBUTES_H
#define CUDA_LAUNCH_MODELS_KERNELATTRIBUTES_H

#include "Source/ArchDependence.h"
#include "Trace/SymbolPool.h"

namespace clang::cuda_launch {

/// A number that this parse does not show, as one that depends on
/// __CUDA_ARCH__, is opaque.
struct KernelAttributes {
  /// From __launch_bounds__; null where it sets no limit.
  NumberRef MaxThreads = nullptr;
  NumberRef MaxClusterBlocks = nullptr;
  /// From __block_size__.
  std::optional<Dimensions> Block;
  /// From __cluster_dims__ or __block_size__.
  std::optional<Dimensions> Cluster;
  /// As with __cluster_dims__(), which leaves the size to the launch.
  bool NeedsCluster = false;
  /// With a cluster in __block_size__, a launch's grid counts clusters.
  bool GridCountsClusters = false;
};

KernelAttributes readAttributes(const FunctionDecl *Kernel,
                                ArchDependence &Arch, SymbolPool &Symbols);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_KERNELATTRIBUTES_H
