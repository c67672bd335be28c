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

/// What a Scenario comes to. Unknown until something is shown.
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

/// Asks whether one launch can go a certain way. Only sensible runs count, as
/// Assumptions.h has them: the launch is reached, sizes are positive and
/// nothing overflows. For example:
///
///   Scenario(File, L).running().where(Terms.less(Count, Index)).solve()
class Scenario {
public:
  Scenario(FileAnalysis &File, const Launch &L);

  /// Part of what is asked: Impossible means that no run has all of these.
  Scenario &where(Term Condition);
  Scenario &where(const Path *InKernel);
  /// No help to a proof. If there are witnesses, but none with \p Condition,
  /// the
  /// result is Unknown.
  Scenario &unknownUnless(Term Condition);
  /// The same, but the result is then Unexpected, which only CudaStrict
  /// reports.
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
  /// A block that is an input has a usual size, as running() has it too.
  Scenario &withUsualBlock();
  /// The thread is one that the launch asks for, even if that is too many.
  Scenario &runningWithoutLimits();
  /// Like running(), but the thread is the first that is not started along \p
  /// Index.
  Scenario &runningBeyond(Term Index);

  /// On \p T. If \p OthersDiffer, another target would accept the launch, and
  /// an
  /// opaque branch such as "if (isAmpere())" may be what keeps it from \p T. It
  /// must then be reached whichever way those go.
  Scenario &on(const Target &T, bool OthersDiffer);
  /// Has a witness pass each test of \p Amount against something opaque, since
  /// "if (bytes <= available())" may be a test of the very limit in question.
  Scenario &testing(Term Amount);
  /// Code that rounds a size down on its way into the grid counts on a whole
  /// multiple, other than of the division \p Except, which is in question.
  Scenario &withWholeQuotients(NumberRef Except = nullptr);
  /// Otherwise a witness tends to be the last thread.
  Scenario &preferringFirstThread();
  Scenario &allowingEmptyInputs();
  /// For a proof. A witness could then rest on any other overflow.
  Scenario &allowingOverflow();
  Scenario &allowingOverflowInKernel();
  /// For a witness in which \p Amount is the first to overflow. See widenFrom.
  Scenario &widenedFrom(Term Amount);
  /// The sizes that the project states count as evidence. They only say how
  /// large an input gets, so this is for questions about limits.
  Scenario &expectingStatedSizes();
  /// Lets a witness choose the opaque \p Symbol.
  Scenario &choosing(Term Symbol);

  ScenarioResult solve();
  /// With the least \p Inputs for which it happens.
  ScenarioResult solveForLeast(ArrayRef<Term> Inputs);
  /// With the last thread and the last iteration for which it does.
  ScenarioResult solveForFurthest();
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
  void replace(Term Symbol, Term By);
  Term withKnownValues(Term T);
  void addLaunchBounds(Term Beyond);
  void keepToUsualBlock(Term Threads);
  bool isAlwaysRelevant(Term Condition) const;
  void addRelevantContext(SmallVectorImpl<Term> &Conditions);
  sym::TermSet symbolsOfQuestion(ArrayRef<Term> Conditions) const;
  sym::Query buildQuery();
  void keepToRealRuns(const sym::TermSet &Symbols);
  bool completeWitness(sym::Witness &Example) const;

  FileAnalysis &File;
  const Launch &L;
  sym::TermContext &Terms;

  // The conditions.
  SmallVector<Term, 16> Asked;
  /// These two matter only where they share a symbol with what is asked.
  SmallVector<Term, 16> Context;
  SmallVector<Term, 16> HostPath;
  SmallVector<Term> OfAnyWitness;
  SmallVector<Term> OfExpectedWitness;
  /// The target whose properties are known, or null.
  const Target *Device = nullptr;
  /// Other symbols of which more is known here than elsewhere.
  SmallVector<Term, 4> Replaced;
  sym::Substitution Known;
  /// The opaque ones among them that a witness chooses.
  SmallVector<Term, 1> Chosen;
  Term Widened = nullptr;
  bool ExpectsStatedSizes = false;

  // Which of the host's opaque conditions bear on the question.
  SmallVector<Term> Tested;
  bool DependsOnDevice = false;
  bool MustPassOpaqueBranches = false;

  /// The assumptions that this question does without.
  struct {
    bool EmptyInputs = false;
    bool Overflow = false;
    bool AnyBlock = false;
    bool AnyShape = false;
  } Allows;

  // What the witness is to be like.
  SmallVector<Term> Shown;
  bool PrefersFirstThread = false;
  bool IgnoresUnexpected = false;
  sym::Aim Goal = sym::Aim::Any;
  SmallVector<Term, 4> Grown;
};

/// Those symbols under \p Roots that stand for amounts, as opposed to flags and
/// modes, which are only ever compared with a constant.
sym::TermSet sizeSymbolsOf(ArrayRef<Term> Roots, sym::SymbolKind Kind);
inline sym::TermSet sizeInputsOf(ArrayRef<Term> Roots) {
  return sizeSymbolsOf(Roots, sym::SymbolKind::Input);
}

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_SCENARIO_H
