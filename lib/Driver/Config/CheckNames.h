//===- CheckNames.h - The checks that exist, and those that are on --------===//

#ifndef CUDA_LAUNCH_DRIVER_CONFIG_CHECKNAMES_H
#define CUDA_LAUNCH_DRIVER_CONFIG_CHECKNAMES_H

#include "clang-tidy/ClangTidyOptions.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The names of the checks that \p Options turn on, sorted.
std::vector<std::string> enabledChecks(const tidy::ClangTidyOptions &Options);
std::vector<std::string> allChecks();

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_CONFIG_CHECKNAMES_H
