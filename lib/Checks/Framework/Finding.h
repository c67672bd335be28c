//===- Finding.h - What a check concludes about a launch ------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_FINDING_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_FINDING_H

#include "Checks/Framework/FaultNotes.h"
#include "Checks/Framework/LaunchReport.h"
#include "Fixes/Framework/ProposedFix.h"
#include "Program/Location.h"
#include "Trace/Number.h"
#include "llvm/ADT/Twine.h"
#include <functional>
#include <memory>

namespace clang::cuda_launch {

class FixProof;

struct Note {
  Location Loc;
  std::string Message;
};

struct Finding {
  Finding(Location Loc, const Twine &Message)
      : Loc(Loc), Message(Message.str()) {}

  Finding &note(Location At, const Twine &Text) {
    Notes.push_back({At, Text.str()});
    return *this;
  }

  Location Loc;
  std::string Message;
  SmallVector<Note, 0> Notes;
  /// Called only for a finding that is reported.
  std::function<std::optional<ProposedFix>(FixProof)> Propose;
  /// What to do by hand, for when there is no fix.
  std::optional<Note> Advice;
  /// What is written wrong, where several launches may share it: one place, or
  /// two that disagree. The others are then notes on the first.
  std::pair<Location, Location> Origin;
  /// A check, besides the usual causes, whose fault could explain this one.
  StringRef SymptomOf;
  /// The inputs that its witness chooses.
  SmallVector<Term, 0> Inputs;
  /// Whether callers could rule it out by what they pass, or by when they call.
  bool DependsOnCallers = false;
  /// Whether the launcher and its kernel disagree with each other, as a grid
  /// for 128 and a block of 64 do. It is then reported even if its callers are
  /// lucky.
  bool ContradictsItself = false;
  /// Whether callers are so unlikely to rule it out that it stands unless one
  /// of them could be tried.
  bool NeedsExcuse = false;
  /// Whether it is that a size has outgrown a limit, which the sizes that the
  /// project states are evidence for.
  bool IsPastCeiling = false;
  /// Whether files that were not seen could rule it out.
  bool NeedsOtherFiles = false;
  /// A kernel for which an opt-in in another file would rule it out, or null.
  const FunctionDecl *UnlessOptedIn = nullptr;
};

/// Whether a finding is to be shown. An empty filter lets all pass.
using ReportFilter = std::function<bool(const Finding &)>;

struct CheckResult {
  CheckResult(Finding Found)
      : Kind(Verdict::Faulty), Reason(Found.Message),
        Fault(std::make_shared<Finding>(std::move(Found))) {}

  static CheckResult safe(const Twine &Why) { return {Verdict::Safe, Why}; }
  static CheckResult unknown(const Twine &Why) {
    return {Verdict::Unknown, Why};
  }
  /// For a fault that only CudaStrict reports.
  static CheckResult unexpected() {
    return unknown("it is wrong only for inputs that nothing bounds");
  }

  Verdict Kind;
  std::string Reason;
  /// Null unless it is faulty.
  std::shared_ptr<const Finding> Fault;
  /// Whether it is unknown, though it was tried with some sizes.
  bool WasTried = false;

private:
  CheckResult(Verdict Kind, const Twine &Why) : Kind(Kind), Reason(Why.str()) {}
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_FINDING_H
