//===- WitnessedFinding.h - A finding with the run that shows it ----------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_WITNESSEDFINDING_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_WITNESSEDFINDING_H

#include "Checks/Framework/Finding.h"
#include "Faults/EmptyAxis.h"

namespace clang::cuda_launch {

/// A finding about \p L with a witness, which callers may be able to rule out.
class WitnessedFinding : public Finding {
public:
  /// At the launch.
  WitnessedFinding(const Launch &L, const sym::Witness &Example,
                   const Twine &Message);
  /// Somewhere else, such as in the kernel.
  WitnessedFinding(const Launch &L, const sym::Witness &Example, Location Loc,
                   const Twine &Message);

  /// "with n = 1000 the launch starts 4 blocks of 256 threads", then
  /// \p Consequence. The inputs are those of the launch and of \p Also.
  WitnessedFinding &noteLaunch(const Twine &Consequence = "",
                               ArrayRef<Term> Also = {});
  /// "with n = 1000", if \p Amounts depend on inputs.
  WitnessedFinding &noteInputs(ArrayRef<Term> Amounts);
  /// Leads to the variables that \p Amounts were computed from.
  WitnessedFinding &noteOrigins(ArrayRef<NumberRef> Amounts);
  /// Which element \p A reaches, and how many its allocation holds.
  WitnessedFinding &noteOverrun(const Access &A);
  /// Leads to the call that gave the launcher its values.
  WitnessedFinding &noteCaller();

private:
  std::string inputsOf(ArrayRef<Term> Amounts) const;

  const Launch &L;
  const sym::Witness &Example;
};

/// The finding that an axis of \p Size is zero or negative. \p What is "grid"
/// or "block".
Finding describeEmpty(const Launch &L, const EmptyAxis &Empty, StringRef What,
                      const Dimensions &Size);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_WITNESSEDFINDING_H
