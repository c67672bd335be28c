//===- BaselineFuzzer.cpp - Fuzzes the reading of baselines ---------------===//

#include "Driver/Report/Baseline.h"
#include "llvm/Support/ErrorHandling.h"

using namespace clang::cuda_launch;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  Expected<Baseline> Parsed = Baseline::parse(StringRef(Data, Size));
  if (!Parsed) {
    if (StringRef(toString(Parsed.takeError())).contains('\n'))
      report_fatal_error("an error takes more than one line");
    return 0;
  }
  const std::string Text = Parsed->str();
  if (cantFail(Baseline::parse(Text)).str() != Text)
    report_fatal_error("a baseline does not survive being printed and read");
  return 0;
}
