//===- CudaSources.h - Which files of a folder hold CUDA ------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_CUDASOURCES_H
#define CUDA_LAUNCH_COMPILATION_CUDASOURCES_H

#include "Compilation/Fragments.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// A file or folder that may hold launches, but cannot be analysed.
struct SkippedPath {
  std::string Path;
  std::string Cause;
  std::string Cure;
};

/// Those of \p Files that are named as CUDA sources, or else as CUDA headers.
std::vector<std::string> namedAsCuda(llvm::ArrayRef<std::string> Files);

/// Whether \p File is named as a CUDA source, or is a source or a header with a
/// launch. One that may have launches but cannot be analysed joins \p Skipped.
bool needsAnalysis(const std::string &File, std::vector<SkippedPath> &Skipped);

struct CudaSources {
  /// To be analysed.
  std::vector<std::string> Sources;
  /// Those of them that may be just a part of another, where no database tells.
  Includers Fragments;
  /// Headers with launches that no source includes. They are tried alone.
  std::vector<std::string> LoneHeaders;
  /// Files with launches that others seem to include.
  std::vector<std::string> Included;
  std::vector<SkippedPath> Skipped;
};

/// Accounts for each file below \p Directory that is CUDA by its name or holds
/// a launch, other than those in \p Built, which a database compiles as CUDA.
CudaSources findCudaSources(llvm::StringRef Directory,
                            llvm::ArrayRef<std::string> Built);

/// Whether \p File is C or C++ that launches only through the driver API. Such
/// a file is no CUDA, and may not compile as that.
bool launchesOnlyByDriver(llvm::StringRef File);

/// Whether \p File is CUDA by its name, or has a launch as \p Files shows it.
bool isCudaFile(llvm::StringRef File, llvm::vfs::FileSystem &Files);

/// The same for a file on disk, which may also be a CUDA header by its name.
bool looksLikeCuda(llvm::StringRef File);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_CUDASOURCES_H
