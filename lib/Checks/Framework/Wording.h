//===- Wording.h - Phrases that the checks share --------------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_WORDING_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_WORDING_H

#include "Faults/Doubt.h"
#include "Faults/Excess.h"
#include "Fixes/Framework/Phrases.h"
#include "Program/Program.h"

namespace clang::cuda_launch {

/// "1 block", "4 blocks".
std::string quantity(Integer Amount, StringRef Noun);

/// "on sm_90", or "on any target".
std::string on(const Target &T);

/// "'scale'", or "the kernel".
std::string kernelName(const Launch &L);

/// Where the constants \p Amounts are written, as a cause that other launches
/// may share. Invalid if one is computed.
std::pair<Location, Location> sharedOrigin(const Program &Units,
                                           ArrayRef<NumberRef> Amounts);

/// Where the local variable that holds \p Amount is given it, as a cause that
/// the launches of one function may share. Invalid if there is none.
std::pair<Location, Location> localOrigin(NumberRef Amount);

/// "grid.y is 70000, over the limit of 65535 on sm_90". \p What is "grid" or
/// "block".
std::string axisTooLong(StringRef What, const OverlongAxis &Over);

/// "'out[i]' has an index that is not known". Empty if there is no doubt.
std::string describeDoubt(const ASTContext &AST,
                          const std::optional<Doubt> &Why);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_WORDING_H
