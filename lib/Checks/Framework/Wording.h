//===- Wording.h - Phrases and notes that the checks share ----------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_WORDING_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_WORDING_H

#include "Checks/Framework/Finding.h"
#include "Faults/Limits.h"

namespace clang::cuda_launch {

/// "1 block", "4 blocks".
std::string count(Integer Amount, StringRef Noun);

/// The number, or the expression if the witness leaves it open.
std::string valueIn(const sym::Witness &Example, Term T);

/// "256", or "16 x 16".
std::string shapeIn(const sym::Witness &Example, const Dimensions &Size);

/// "on sm_90", or "on any target".
std::string on(const Target &T);

/// "'scale'", or "the kernel".
std::string kernelName(const Launch &L);

/// The buffer by the name that the kernel uses for it, in quotes.
std::string bufferName(const Launch &L, const Access &A);

/// Where \p A is in the lambda or the functor that the kernel was given, if it
/// is made through one; or null.
const Expr *placeInFunctor(const Launch &L, const Access &A);

/// Where the constants \p Amounts are written, as a cause that other launches
/// may share. Invalid if one is computed.
std::pair<SourceLocation, SourceLocation>
sharedOrigin(const ASTContext &AST, ArrayRef<NumberRef> Amounts);

/// "grid.y is 70000, over the limit of 65535 on sm_90". \p What is "grid" or
/// "block".
std::string axisTooLong(StringRef What, unsigned Axis, const Excess &Over);

/// The finding that \p Size, an axis of \p What, is zero or negative.
Finding describeEmpty(const Launch &L, const ScenarioResult &Empty,
                      StringRef What, unsigned Axis, NumberRef Size);

/// A finding about \p L with a witness, which callers may be able to rule out.
class WitnessedFinding : public Finding {
public:
  /// At the launch.
  WitnessedFinding(const Launch &L, const sym::Witness &Example,
                   const Twine &Message);
  /// Somewhere else, such as in the kernel.
  WitnessedFinding(const Launch &L, const sym::Witness &Example,
                   SourceLocation Loc, const Twine &Message);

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

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_WORDING_H
