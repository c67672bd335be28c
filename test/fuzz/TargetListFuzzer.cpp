//===- TargetListFuzzer.cpp - Fuzzes the reading of target lists ----------===//

#include "Arch/TargetList.h"
#include "llvm/Support/ErrorHandling.h"

using namespace clang::cuda_launch;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::optional<TargetList> Targets =
      expectedToOptional(parseTargetList(StringRef(Data, Size)));
  if (!Targets)
    return 0;
  std::string Names;
  for (const Target *Parsed : *Targets)
    Names += Parsed->spelling() + ";";
  if (cantFail(parseTargetList(Names)) != *Targets)
    report_fatal_error("a list does not survive being printed and read");
  return 0;
}
