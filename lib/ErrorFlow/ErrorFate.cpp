//===- ErrorFate.cpp - What can become of a launch's error ----------------===//

#include "ErrorFlow/ErrorFate.h"

namespace clang::cuda_launch {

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
  if (!Pending && Other.Pending) {
    Pending = Other.Pending;
    Changed = true;
  }
  return Changed;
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
