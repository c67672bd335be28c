//===- RunSummary.h - What goes to standard error in every format ---------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_RUNSUMMARY_H
#define CUDA_LAUNCH_DRIVER_FORMATS_RUNSUMMARY_H

#include "Driver/Report/Report.h"

namespace clang::cuda_launch {

enum class Severity { Warning, Error };

/// Each file that was not analysed, with its cause, its line and its cure.
void printFailures(const Report &Results, Severity Level);

/// One note for each reason why launches were not looked at.
void printUnseenLaunches(const Report &Results);

/// Counts of files, launches and findings by check.
void writeSummary(llvm::raw_ostream &OS, const Report &Results);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_RUNSUMMARY_H
