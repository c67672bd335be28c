//===- WorkerOutput.h - What a worker made, and from which files ----------===//

#ifndef CUDA_LAUNCH_DRIVER_RESULTS_WORKEROUTPUT_H
#define CUDA_LAUNCH_DRIVER_RESULTS_WORKEROUTPUT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace clang::cuda_launch {

/// A file's result or a precompiled header, with its dependency log and a
/// checksum. A worker writes these bytes, and the cache stores them unchanged.
/// Copies share the bytes.
class WorkerOutput {
public:
  static void write(llvm::raw_ostream &OS, llvm::StringRef Payload,
                    llvm::StringRef Dependencies);

  /// Nothing if \p Bytes are damaged or cut short.
  static std::optional<WorkerOutput>
  read(std::unique_ptr<llvm::MemoryBuffer> Bytes);

  static WorkerOutput of(llvm::StringRef Payload, llvm::StringRef Dependencies);
  static WorkerOutput empty() { return of("", ""); }

  llvm::StringRef bytes() const { return Bytes->getBuffer(); }
  llvm::StringRef payload() const { return Payload; }
  llvm::StringRef dependencies() const { return Dependencies; }
  /// Differs between outputs that differ.
  llvm::StringRef checksum() const { return Checksum; }

private:
  WorkerOutput() = default;

  std::shared_ptr<llvm::MemoryBuffer> Bytes;
  llvm::StringRef Payload;
  llvm::StringRef Dependencies;
  llvm::StringRef Checksum;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RESULTS_WORKEROUTPUT_H
