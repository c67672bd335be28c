//===- Finding.h - What a check concludes about a launch ------------------===//

#ifndef CUDA_LAUNCH_LIB_CHECKS_FINDING_H
#define CUDA_LAUNCH_LIB_CHECKS_FINDING_H

#include "cuda-launch/Checks/LaunchReport.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/Twine.h"
#include <memory>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace clang::cuda_launch {

/// The edits of one fix. Empty if there is none.
using Fix = SmallVector<FixItHint, 2>;

struct Note {
  SourceLocation Loc;
  std::string Message;
  /// A remedy that is a choice, and so is applied only by -fix-notes.
  Fix Choice = {};
};

struct Finding {
  Finding(SourceLocation Loc, const Twine &Message)
      : Loc(Loc), Message(Message.str()) {}

  Finding &note(SourceLocation At, const Twine &Text, Fix Choice = {}) {
    Notes.push_back({At, Text.str(), std::move(Choice)});
    return *this;
  }
  bool hasFix() const {
    return !Remedy.empty() ||
           llvm::any_of(Notes, [](const Note &N) { return !N.Choice.empty(); });
  }

  SourceLocation Loc;
  std::string Message;
  SmallVector<Note, 0> Notes;
  Fix Remedy;
  /// The two places that disagree, where several launches may share both.
  /// Only the first of these is then reported.
  std::pair<SourceLocation, SourceLocation> Cause;
  /// A check, besides the usual causes, whose fault could explain this one.
  StringRef SymptomOf;
  /// Whether callers could rule it out by what they pass, or by when they call.
  bool DependsOnCallers = false;
  /// A kernel for which an opt-in in another file would rule it out, or null.
  const FunctionDecl *UnlessOptedIn = nullptr;
};

struct Judgement {
  Judgement(Finding Found)
      : Outcome(Verdict::Faulty), Reason(Found.Message),
        Fault(std::make_shared<Finding>(std::move(Found))) {}

  static Judgement safe(const Twine &Why) { return {Verdict::Safe, Why}; }
  static Judgement unknown(const Twine &Why) { return {Verdict::Unknown, Why}; }

  Verdict Outcome;
  std::string Reason;
  /// Null unless it is faulty.
  std::shared_ptr<const Finding> Fault;

private:
  Judgement(Verdict Outcome, const Twine &Why)
      : Outcome(Outcome), Reason(Why.str()) {}
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_CHECKS_FINDING_H
