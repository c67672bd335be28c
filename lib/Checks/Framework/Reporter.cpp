//===- Reporter.cpp - Turns findings into diagnostics ---------------------===//

#include "Checks/Framework/Reporter.h"
#include "Source/Syntax.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

void Reporter::addProviso(Location Where, Proviso Needed) const {
  if (!Summary)
    return;
  FullSourceLoc Place(SM.getFileLoc(Units.locate(Where)), SM);
  Needed.Check = Name;
  Needed.File = SM.getFilename(Place);
  Needed.Offset = Place.getFileOffset();
  Needed.Line = Place.getLineNumber();
  Needed.Column = Place.getColumnNumber();
  Summary->Provisos.push_back(std::move(Needed));
}

/// clang-tidy drops what is spelled in a system header's macro, such as the one
/// that gives cudaLaunchKernel a stream for each thread.
static SourceLocation inProject(const SourceManager &SM, SourceLocation Loc) {
  while (Loc.isMacroID() && SM.isInSystemMacro(Loc))
    Loc = SM.getImmediateMacroCallerLoc(Loc);
  return Loc;
}

/// Adds the assumption that no other file uses what the fix changes. The
/// command looks into the other files, and takes it back if they bear it out.
/// Without the command, a function that no header declares is taken to be the
/// file's own.
void Reporter::weighOtherFiles(ProposedFix &Proposed,
                               FullSourceLoc Place) const {

  bool IsOtherwiseProved = Summary && Proposed.Assumptions.empty();
  FixProviso Needed;
  Needed.Check = Name;
  Needed.File = SM.getFilename(Place);
  Needed.Offset = Place.getFileOffset();
  llvm::SmallSetVector<StringRef, 2> Names;
  for (const FunctionDecl *F : Proposed.Unshared) {
    bool IsInHeader = !SM.isInMainFile(
        SM.getExpansionLoc(asWritten(F)->getFirstDecl()->getLocation()));
    if ((IsInHeader || IsOtherwiseProved) && Names.insert(nameOf(F)))
      Needed.Functions.push_back({nameOf(F).str(), IsInHeader});
  }
  if (Names.empty())
    return;
  Proposed.Assumptions.push_back("other files use '" +
                                 llvm::join(Names, "' and '") +
                                 "' only as this one does");
  if (IsOtherwiseProved)
    Summary->FixProvisos.push_back(std::move(Needed));
}

void Reporter::report(const Finding &Found,
                      std::optional<ProposedFix> Proposed) {
  FullSourceLoc Place(SM.getFileLoc(Units.locate(Found.Loc)), SM);
  if (!Reported.insert(Place).second || (Filter && !Filter(Found)))
    return;

  if (Proposed)
    weighOtherFiles(*Proposed, Place);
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
