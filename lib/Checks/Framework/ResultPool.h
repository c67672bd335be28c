//===- ResultPool.h - Owns a check's results ------------------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_RESULTPOOL_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_RESULTPOOL_H

#include "Checks/Framework/Finding.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace clang::cuda_launch {

/// A file may have 100,000 ways to its launches, and few reasons for their
/// verdicts, so equal results are kept once.
class ResultPool {
public:
  const CheckResult &keep(CheckResult Result) {
    if (Result.Fault)
      return All.emplace_back(std::move(Result));
    const CheckResult *&Alike = ByReason[Result.Reason];
    if (!Alike || Alike->Kind != Result.Kind ||
        Alike->WasTried != Result.WasTried)
      Alike = &All.emplace_back(std::move(Result));
    return *Alike;
  }

private:
  std::deque<CheckResult> All;
  llvm::StringMap<const CheckResult *> ByReason;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_RESULTPOOL_H
