//===- InMemoryFile.h - An open file whose content is in memory -----------===//

#ifndef CUDA_LAUNCH_DRIVER_FILES_INMEMORYFILE_H
#define CUDA_LAUNCH_DRIVER_FILES_INMEMORYFILE_H

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::cuda_launch {

/// Hands over its content once, which is how Clang reads a file.
class InMemoryFile : public llvm::vfs::File {
public:
  InMemoryFile(const llvm::vfs::Status &Status,
               llvm::ErrorOr<std::string> RealPath,
               std::unique_ptr<llvm::MemoryBuffer> Content)
      : Status(llvm::vfs::Status::copyWithNewSize(Status,
                                                  Content->getBufferSize())),
        RealPath(std::move(RealPath)), Content(std::move(Content)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return Status; }
  llvm::ErrorOr<std::string> getName() override { return RealPath; }
  std::error_code close() override { return {}; }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &, int64_t, bool, bool) override {
    if (!Content)
      return std::make_error_code(std::errc::bad_file_descriptor);
    return std::move(Content);
  }

private:
  llvm::vfs::Status Status;
  llvm::ErrorOr<std::string> RealPath;
  std::unique_ptr<llvm::MemoryBuffer> Content;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FILES_INMEMORYFILE_H
