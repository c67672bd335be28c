//===- LaunchCases.h - A launch for each way that the host may size it ----===//

#ifndef CUDA_LAUNCH_QUERY_LAUNCHCASES_H
#define CUDA_LAUNCH_QUERY_LAUNCHCASES_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>

namespace clang::cuda_launch {

/// A launch as it is made if a test on the host goes one way.
struct LaunchCase {
  Launch L;
  /// The last step of the launch's path.
  Path Chosen;
};

/// A grid says what it is rounded up from only once the host has chosen how
/// many items a block takes, and whether to fold a long grid into a second
/// axis. These are the outcomes of such a choice that leave a grid which is
/// rounded up. There are none if the host has no choice.
llvm::SmallVector<std::shared_ptr<const LaunchCase>, 2>
casesOf(SymbolPool &Symbols, const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_LAUNCHCASES_H
