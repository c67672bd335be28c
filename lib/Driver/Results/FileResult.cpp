//===- FileResult.cpp - What a worker learns from one file ----------------===//

#include "Driver/Results/FileResult.h"

namespace clang::cuda_launch {

FileResult failedResult(std::string Cause, std::string Cure) {
  FileResult Result;
  Result.Failed.emplace().Cause = std::move(Cause);
  Result.Failed->Cure = std::move(Cure);
  return Result;
}

} // namespace clang::cuda_launch
