//===- GlobalUses.cpp - Who changes a global ------------------------------===//

#include "Program/GlobalUses.h"

namespace clang::cuda_launch {

/// Whether another file may change \p Global, and its index then \p Counts.
static bool
mayChangeElsewhere(Program &Units, const VarDecl *Global,
                   llvm::function_ref<bool(const FunctionIndex &)> Counts) {
  if (!Global->isExternallyVisible() || Units.countOtherUsers(Global) == 0)
    return false;
  const OtherUsers *Others = Units.knownUsersOf(Global);
  return !Others || !Others->WhyIncomplete.empty() ||
         llvm::any_of(Others->Declarations, [&](const NamedDecl *D) {
           const FunctionIndex &Index = Units.unitOf(D).index();
           return Index.mayChange(cast<VarDecl>(D)) && Counts(Index);
         });
}

bool isNeverChanged(Program &Units, const VarDecl *Global) {
  Unit &Own = Units.unitOf(Global);
  if (Own.index().mayChange(Global))
    return false;
  if (!Global->isExternallyVisible() || Global->isStaticLocal())
    return true;
  // A second declaration, as in a header, is there for other files. A library's
  // users may not be in the project.
  bool IsOffered = Global->getMostRecentDecl()->getPreviousDecl();
  if (!Units.seesOtherFiles() || Units.countOtherUsers(Global) == 0)
    return Own.index().hasMain() && (!IsOffered || Units.seesOtherFiles());
  return !mayChangeElsewhere(Units, Global,
                             [](const FunctionIndex &) { return true; });
}

bool mayChangeBeforeMain(Program &Units, const VarDecl *Global) {
  return mayChangeElsewhere(Units, Global, [](const FunctionIndex &Index) {
    return !Index.staticInitializers().empty();
  });
}

} // namespace clang::cuda_launch
