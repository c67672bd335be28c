//===- Verdicts.h - Lists each launch with the checks' verdicts -----------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_VERDICTS_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_VERDICTS_H

#include "Checks/Framework/LaunchReport.h"
#include "Checks/Framework/SessionMember.h"
#include "Query/FileAnalysis.h"

namespace clang::cuda_launch {

/// In source order. Ways to a launch that give its kernel the same values are
/// listed once.
std::vector<LaunchReport> listVerdicts(FileAnalysis &File,
                                       ArrayRef<SessionMember *> Checks);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_VERDICTS_H
