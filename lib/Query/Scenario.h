//===- Scenario.h - Asks whether a launch can go a certain way ------------===//

#ifndef CUDA_LAUNCH_QUERY_SCENARIO_H
#define CUDA_LAUNCH_QUERY_SCENARIO_H

#include "Query/FileAnalysis.h"

namespace clang::cuda_launch {

/// In rising order of concern.
enum class Occurrence {
  Impossible,
  Unknown,
  /// It happens, but only for inputs that the code gives no sign of expecting.
  Unexpected,
  Expected,
};

/// Unknown until something is shown.
struct ScenarioResult {
  Occurrence Occurs = Occurrence::Unknown;
  /// If it happens.
  sym::Witness Example;

  static ScenarioResult impossible() { return {Occurrence::Impossible, {}}; }
  /// Withdraws a proof.
  void doubt() { Occurs = std::max(Occurs, Occurrence::Unknown); }

  bool isImpossible() const { return Occurs == Occurrence::Impossible; }
  bool happens() const { return Occurs >= Occurrence::Unexpected; }
  bool isExpected() const { return Occurs == Occurrence::Expected; }
};

/// A question about one launch. Every run that it considers is a sensible one:
/// the launch is reached, sizes are positive and nothing overflows.
class Scenario {
public:
  Scenario(FileAnalysis &File, const Launch &L);

  /// Part of what is asked.
  Scenario &where(Term Condition);
  Scenario &where(const Path *InKernel);
  /// Not part of what is asked, but a witness without it proves nothing.
  Scenario &unknownUnless(Term Condition);
  /// A witness without it is Unexpected.
  Scenario &unexpectedUnless(Term Condition);
  /// Spends nothing on a witness that could only be Unexpected.
  Scenario &ignoringUnexpected();
  /// Has the witness give a value to \p T.
  Scenario &show(Term T);
  /// Keeps the inputs that \p Earlier chose.
  Scenario &withInputsOf(const sym::Witness &Earlier);

  /// The launch is accepted, and the thread is one that it starts.
  Scenario &running();
  /// The same, and a block that is an input may have an unusual size.
  Scenario &runningWithAnyBlock();
  /// Like running(), but the thread is the first that is not started along \p
  /// Index.
  Scenario &runningBeyond(Term Index);

  /// On \p T. The code may choose its launches by the device, in ways that are
  /// out of sight; so if other targets would do better, the launch must be
  /// reached whatever is opaque.
  Scenario &on(const Target &T, bool OthersDiffer);
  /// A test of \p Amount against something opaque may be a test of the limit.
  Scenario &testing(Term Amount);
  /// Code that rounds a size down on its way into the grid counts on a whole
  /// multiple, other than of the division \p Except, which is in question.
  Scenario &withWholeQuotients(NumberRef Except = nullptr);
  /// Otherwise a witness tends to be the last thread.
  Scenario &preferringFirstThread();
  Scenario &allowingEmptyInputs();
  Scenario &allowingOverflow();
  Scenario &allowingOverflowInKernel();

  ScenarioResult solve();
  /// Whether the quick proofs show it to be impossible.
  bool isRefuted() {
    return ignoringUnexpected()
        .unexpectedUnless(Terms.truth(false))
        .solve()
        .isImpossible();
  }

  /// The condition under which the code evidently expects the value of \p T:
  /// it comes from constants, or from inputs that are kept within a range.
  Term evidenceFor(Term T);
  /// The same for its leaving a remainder. Nobody promises that a size which
  /// the program reads for itself will divide.
  Term evidenceForRemainder(Term T);

private:
  void addLaunchBounds(Term Beyond);
  void insistOnUsualBlock(Term Threads);
  bool isAlwaysRelevant(Term Condition) const;
  sym::Query buildQuery();

  FileAnalysis &File;
  const Launch &L;
  sym::TermContext &Terms;
  SmallVector<Term, 16> Required;
  /// These matter only where they share a symbol with what is asked.
  SmallVector<Term, 16> Context;
  SmallVector<Term, 16> HostPath;
  SmallVector<Term> Insisted;
  SmallVector<Term> Expected;
  SmallVector<Term> Shown;
  SmallVector<Term> Tested;
  /// Symbols of which more is known here than elsewhere.
  sym::Substitution Known;
  bool DependsOnDevice = false;
  bool MustPassOpaqueBranches = false;
  bool MayBeEmpty = false;
  bool MayOverflow = false;
  bool PrefersFirstThread = false;
  bool MayHaveAnyBlock = false;
  bool IgnoresUnexpected = false;
};

/// The inputs under \p Roots that stand for amounts, as opposed to flags and
/// modes, which are only ever compared with a constant.
sym::TermSet sizeInputsOf(ArrayRef<Term> Roots);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_SCENARIO_H
