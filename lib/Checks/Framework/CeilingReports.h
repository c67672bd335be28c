//===- CeilingReports.h - The ceilings that --ceilings lists --------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_CEILINGREPORTS_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_CEILINGREPORTS_H

#include "Checks/Framework/LaunchReport.h"
#include "Checks/Framework/SessionMember.h"
#include "Faults/CeilingIndex.h"

namespace clang::cuda_launch {

/// The lowest ceiling of each launcher, among those that \p Checks speak of.
std::vector<CeilingReport> listCeilings(FileAnalysis &File,
                                        const CeilingIndex &Ceilings,
                                        ArrayRef<SessionMember *> Checks);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_CEILINGREPORTS_H
