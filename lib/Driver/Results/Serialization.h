//===- Serialization.h - Results as bytes, for workers and the cache ------===//

#ifndef CUDA_LAUNCH_DRIVER_RESULTS_SERIALIZATION_H
#define CUDA_LAUNCH_DRIVER_RESULTS_SERIALIZATION_H

#include "Driver/Results/FileResult.h"
#include "llvm/ADT/StringRef.h"

namespace clang::cuda_launch {

// Only the release that wrote the bytes reads them, so the format has no
// version. Reading gives nothing if they are cut short or have a surplus.

std::string serialize(const FileResult &Result);
std::optional<FileResult> deserializeResult(llvm::StringRef Bytes);

std::string serialize(const std::vector<LaunchSite> &Sites);
std::optional<std::vector<LaunchSite>> deserializeSites(llvm::StringRef Bytes);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RESULTS_SERIALIZATION_H
