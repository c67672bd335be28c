//===- Cache.cpp - Keeps results from one run to the next -----------------===//

#include "Driver/Run/Cache.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace clang::cuda_launch {

static int describeLibrary(dl_phdr_info *Library, size_t, void *Stream) {
  if (fs::file_status Status; !fs::status(Library->dlpi_name, Status))
    *static_cast<raw_ostream *>(Stream)
        << Library->dlpi_name << ' ' << Status.getSize() << ' '
        << sys::toTimeT(Status.getLastModificationTime()) << '\n';
  return 0;
}

/// All that can change a result, apart from a file's command and dependencies.
static std::optional<std::string> describeProgram() {
  const auto Program = MemoryBuffer::getFile("/proc/self/exe", /*IsText=*/false,
                                             /*RequiresNullTerminator=*/false);
  if (!Program)
    return std::nullopt;
  std::string Description = digest((*Program)->getBuffer());
  raw_string_ostream OS(Description);
  // The libraries are too large to hash on every run.
  dl_iterate_phdr(describeLibrary, static_cast<raw_ostream *>(&OS));
  for (const char *Name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "NVCC_PREPEND_FLAGS",
        "NVCC_APPEND_FLAGS", "NVCC_CCBIN"})
    OS << sys::Process::GetEnv(Name).value_or("") << '\n';
  return digest(Description);
}

Cache::Cache(std::string Path, uint64_t MaxBytes) : MaxBytes(MaxBytes) {
  if (Path.empty())
    return;
  std::optional<std::string> Program = describeProgram();
  if (!Program)
    return;
  Identity = std::move(*Program);
  Folder = std::move(Path);
  Writable = !fs::create_directories(Folder) && fs::is_directory(Folder) &&
             fs::can_write(Folder);
}

Cache::~Cache() {
  if (!HasGrown)
    return;
  // The trees that workers have stored are then the oldest, and go first.
  for (const std::string &Path : Used)
    utimensat(AT_FDCWD, Path.c_str(), /*times=*/nullptr, /*flags=*/0);
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = MaxBytes;
  pruneCache(Folder, Policy);
}

std::string Cache::key(ArrayRef<std::string> Parts) const {
  std::string Description = Identity;
  for (const std::string &Part : Parts)
    Description.append(Part).push_back('\0');
  return digest(Description);
}

std::string Cache::pathOf(StringRef Key) const {
  // pruneCache evicts only files named like this, which includes the temporary
  // ones that a killed run leaves behind.
  return (Folder + "/llvmcache-" + Key).str();
}

std::optional<WorkerOutput> Cache::load(StringRef Key) {
  if (Folder.empty() || !fs::is_regular_file(pathOf(Key)))
    return std::nullopt;
  Used.push_back(pathOf(Key));
  auto Bytes = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  return Bytes ? WorkerOutput::read(std::move(*Bytes)) : std::nullopt;
}

void Cache::store(StringRef Key, const WorkerOutput &Entry) {
  if (!Writable)
    return;
  consumeError(saveFile(pathOf(Key), Entry.bytes()));
  Used.push_back(pathOf(Key));
  HasGrown = true;
}

} // namespace clang::cuda_launch
