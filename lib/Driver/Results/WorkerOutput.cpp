//===- WorkerOutput.cpp - What a worker made, and from which files --------===//

#include "Driver/Results/WorkerOutput.h"
#include "Support/Encoding.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace clang::cuda_launch {

// The layout is payload, dependencies, checksum, size of the payload. The
// payload comes first so that a precompiled header is aligned when it is
// mapped.

static std::string checksumOf(StringRef Payload, StringRef Dependencies) {
  return digest(digest(Payload) + digest(Dependencies));
}

void WorkerOutput::write(raw_ostream &OS, StringRef Payload,
                         StringRef Dependencies) {
  OS << Payload << Dependencies << checksumOf(Payload, Dependencies);
  support::endian::write<uint64_t>(OS, Payload.size(), endianness::little);
}

WorkerOutput WorkerOutput::of(StringRef Payload, StringRef Dependencies) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  write(OS, Payload, Dependencies);
  return *read(MemoryBuffer::getMemBufferCopy(Bytes));
}

std::optional<WorkerOutput>
WorkerOutput::read(std::unique_ptr<MemoryBuffer> Bytes) {
  const size_t ChecksumSize = digest("").size();
  const size_t TrailerSize = ChecksumSize + sizeof(uint64_t);
  if (!Bytes || Bytes->getBufferSize() < TrailerSize)
    return std::nullopt;
  const StringRef Body = Bytes->getBuffer().drop_back(TrailerSize);
  const StringRef Trailer = Bytes->getBuffer().take_back(TrailerSize);
  const uint64_t PayloadSize =
      support::endian::read64le(Trailer.data() + ChecksumSize);

  WorkerOutput Result;
  Result.Payload = Body.take_front(PayloadSize);
  Result.Dependencies = Body.substr(PayloadSize);
  Result.Checksum = Trailer.take_front(ChecksumSize);
  if (Result.Checksum != checksumOf(Result.Payload, Result.Dependencies))
    return std::nullopt;
  Result.Bytes = std::move(Bytes);
  return Result;
}

} // namespace clang::cuda_launch
