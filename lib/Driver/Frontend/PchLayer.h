//===- PchLayer.h - A precompiled run of includes -------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_PCHLAYER_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_PCHLAYER_H

#include "Driver/Results/WorkerOutput.h"
#include "llvm/ADT/StringSet.h"
#include <cstdint>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// Some of the includes that a file starts with, precompiled on top of the
/// layers before it. The first layer is the prelude: the forced includes.
struct PchLayer {
  /// Unique to this content on top of these layers.
  std::string Name;
  /// The `#include` directives.
  std::string Source;
  /// Its payload is a `PchPayload`, or empty if it did not compile.
  WorkerOutput Compiled;
};

/// Refers to bytes that it does not own.
struct PchPayload {
  /// Clang's precompiled header.
  llvm::StringRef Header;
  /// The IDs of the project's top-level declarations in it. They spare each
  /// file from loading the toolkit's thousands of declarations to find them.
  std::vector<uint64_t> ProjectDecls;
  /// The system headers that were included from the search path, a name to a
  /// line.
  llvm::StringRef SystemIncludes;
  /// The names that were tested for being macros, a name to a line.
  llvm::StringRef TestedMacros;
  /// The launches that the preprocessor removed, serialized.
  llvm::StringRef RemovedSites;

  static PchPayload read(llvm::StringRef Bytes);
  std::string str() const;
};

llvm::StringSet<> setOfLines(llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_PCHLAYER_H
