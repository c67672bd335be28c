//===- ErrorFate.cpp - What can become of a launch's error ----------------===//

#include "ErrorFlow/ErrorFate.h"

namespace clang::cuda_launch {

bool addHelpers(SmallVectorImpl<const FunctionDecl *> &To,
                ArrayRef<const FunctionDecl *> More) {
  size_t Before = To.size();
  for (const FunctionDecl *Helper : More)
    if (To.size() <= MaxHelpers && !llvm::is_contained(To, Helper))
      To.push_back(Helper);
  return To.size() > Before;
}

bool ErrorFate::join(const ErrorFate &Other) {
  bool Changed = Other.Escapes && !std::exchange(Escapes, true);
  for (const Stmt *ErrorFate::*Event :
       {&ErrorFate::Read, &ErrorFate::Cleared, &ErrorFate::Stranded,
        &ErrorFate::Exited, &ErrorFate::Overtaken, &ErrorFate::Synchronized,
        &ErrorFate::Unseen, &ErrorFate::Presumed}) {
    if (!(this->*Event) && Other.*Event) {
      this->*Event = Other.*Event;
      Changed = true;
    }
  }
  return addHelpers(Helpers, Other.Helpers) || Changed;
}

ErrorFate ErrorFate::passesOn() { return {/*Escapes=*/true}; }

ErrorFate ErrorFate::endsAt(const Stmt *ErrorFate::*Event, const Stmt *Where) {
  ErrorFate Fate;
  Fate.*Event = Where;
  return Fate;
}

ErrorFate ErrorFate::presumedRead(const Stmt *Where) {
  ErrorFate Fate = endsAt(&ErrorFate::Read, Where);
  Fate.Presumed = Where;
  return Fate;
}

ErrorFate ErrorFate::followedBy(const ErrorFate &After) const {
  ErrorFate Fate = *this;
  if (std::exchange(Fate.Escapes, false))
    Fate.join(After);
  return Fate;
}

} // namespace clang::cuda_launch
