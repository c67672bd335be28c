//===- PchLayer.cpp - A precompiled run of includes -----------------------===//

#include "Driver/Frontend/PchLayer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace clang::cuda_launch {

// The header comes first, to stay aligned. Each other part is followed by its
// size, so they are read from the end.

PchPayload PchPayload::read(StringRef Bytes) {
  const auto Take = [&](size_t Size) {
    const StringRef Part = Bytes.take_back(Size);
    Bytes = Bytes.drop_back(Size);
    return Part;
  };
  const auto TakeNumber = [&] {
    return support::endian::read64le(Take(sizeof(uint64_t)).data());
  };
  PchPayload Result;
  Result.RemovedSites = Take(TakeNumber());
  Result.TestedMacros = Take(TakeNumber());
  Result.SystemIncludes = Take(TakeNumber());
  Result.ProjectDecls.resize(TakeNumber());
  for (uint64_t &Id : reverse(Result.ProjectDecls))
    Id = TakeNumber();
  Result.Header = Bytes;
  return Result;
}

std::string PchPayload::str() const {
  std::string Bytes = Header.str();
  raw_string_ostream OS(Bytes);
  support::endian::Writer Numbers(OS, endianness::little);
  Numbers.write(ArrayRef(ProjectDecls));
  Numbers.write<uint64_t>(ProjectDecls.size());
  for (const StringRef Lines : {SystemIncludes, TestedMacros, RemovedSites}) {
    OS << Lines;
    Numbers.write<uint64_t>(Lines.size());
  }
  return Bytes;
}

StringSet<> setOfLines(StringRef Text) {
  StringSet<> Lines;
  for (const StringRef Line : split(Text, '\n'))
    Lines.insert(Line);
  return Lines;
}

} // namespace clang::cuda_launch
