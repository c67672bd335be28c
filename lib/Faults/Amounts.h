//===- Amounts.h - Questions about one size of a launch -------------------===//

#ifndef CUDA_LAUNCH_FAULTS_AMOUNTS_H
#define CUDA_LAUNCH_FAULTS_AMOUNTS_H

#include "Query/Scenario.h"

namespace clang::cuda_launch {

/// The value that was converted to give the unsigned \p Size, with its sign.
Term signedValueOf(NumberRef Size);

/// Solves \p Base for \p Fault, which is expected if there is evidence for
/// \p Amount, or if the launch never runs without it.
ScenarioResult solveForAmount(sym::TermContext &Terms, Scenario Base,
                              Term Fault, Term Amount);

/// Whether \p N was computed from \p Amount, or from another reading of the
/// same input, as by a second call of size(0).
bool dependsOn(NumberRef N, NumberRef Amount);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_AMOUNTS_H
