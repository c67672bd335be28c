//===- Reporter.cpp - Turns findings into diagnostics ---------------------===//

#include "Checks/Framework/Reporter.h"
#include "Source/Syntax.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

/// clang-tidy drops what is spelled in a system header's macro, such as the one
/// that gives cudaLaunchKernel a stream for each thread.
static SourceLocation inProject(const SourceManager &SM, SourceLocation Loc) {
  while (Loc.isMacroID() && SM.isInSystemMacro(Loc))
    Loc = SM.getImmediateMacroCallerLoc(Loc);
  return Loc;
}

void Reporter::report(const Finding &Found,
                      std::optional<ProposedFix> Proposed) {
  FullSourceLoc Place(SM.getFileLoc(Units.locate(Found.Loc)), SM);
  if (!Reported.insert(Place).second || (Filter && !Filter(Found)))
    return;

  bool IsProved = Proposed && Proposed->Assumptions.empty();
  Check.diag(inProject(SM, Units.locate(Found.Loc)), "%0")
      << Found.Message << (IsProved ? Proposed->Edits : Fix());

  auto Note = [&](SourceLocation Loc, StringRef Text, const Fix &Edits = {}) {
    Check.diag(inProject(SM, Loc), "%0", DiagnosticIDs::Note) << Text << Edits;
  };
  for (const auto &[Loc, Text] : Found.Notes)
    Note(Units.locate(Loc), Text);
  if (Proposed && !IsProved)
    Note(Proposed->Loc,
         Proposed->Action + ", assuming that " +
             llvm::join(Proposed->Assumptions, ", and that "),
         Proposed->Edits);
  else if (!Proposed && Found.Advice)
    Note(Units.locate(Found.Advice->Loc), Found.Advice->Message);
}

} // namespace clang::cuda_launch
