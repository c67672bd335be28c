//===- CheckList.cpp - Which checks a configuration turns on --------------===//

#include "cuda-launch/Support/CheckList.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace clang::cuda_launch {

std::string withOurChecks(StringRef Configured) {
  const std::string EveryCheck = (CheckPrefix + "*").str();
  const StringRef Globs = Configured.rtrim(", \t\r\n");
  const StringRef Last = Globs.substr(Globs.find_last_of(",\n") + 1).trim();
  if (Globs.contains(CheckPrefix.drop_back()) || Last == "-*")
    return EveryCheck + "," + Globs.str();
  return Globs.str() + "," + EveryCheck;
}

} // namespace clang::cuda_launch
