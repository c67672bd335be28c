//===- Artifact.h - A worker's product, with what it depends on -----------===//

#ifndef CUDA_LAUNCH_DRIVER_ARTIFACT_H
#define CUDA_LAUNCH_DRIVER_ARTIFACT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace clang::cuda_launch {

/// A file's result or a precompiled header, with the log of its inputs and a
/// checksum. A worker writes these bytes, and the cache stores them unchanged.
/// Copies share the bytes.
class Artifact {
public:
  static void write(llvm::raw_ostream &OS, llvm::StringRef Payload,
                    llvm::StringRef Inputs);

  /// Nothing if \p Bytes are damaged or cut short.
  static std::optional<Artifact>
  read(std::unique_ptr<llvm::MemoryBuffer> Bytes);

  static Artifact empty();

  llvm::StringRef bytes() const { return Bytes->getBuffer(); }
  llvm::StringRef payload() const { return Payload; }
  llvm::StringRef inputs() const { return Inputs; }
  /// Differs between artifacts that differ.
  llvm::StringRef checksum() const { return Checksum; }

private:
  Artifact() = default;

  std::shared_ptr<llvm::MemoryBuffer> Bytes;
  llvm::StringRef Payload;
  llvm::StringRef Inputs;
  llvm::StringRef Checksum;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_ARTIFACT_H
