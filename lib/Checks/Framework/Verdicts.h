//===- Verdicts.h - Lists each launch with the checks' verdicts -----------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_VERDICTS_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_VERDICTS_H

#include "Checks/Framework/LaunchReport.h"
#include "Checks/Framework/SessionMember.h"
#include "Faults/CeilingIndex.h"
#include "Query/FileAnalysis.h"

namespace clang::cuda_launch {

/// In source order. Ways to a launch that give its kernel the same values are
/// listed once.
std::vector<LaunchReport> listVerdicts(FileAnalysis &File,
                                       ArrayRef<SessionMember *> Checks);

/// The lowest ceiling of each launcher, among those that \p Checks speak of.
std::vector<CeilingReport> listCeilings(FileAnalysis &File,
                                        const CeilingIndex &Ceilings,
                                        ArrayRef<SessionMember *> Checks);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_VERDICTS_H
