//===- FixMode.cpp - Which of a finding's fixes to take -------------------===//

#include "Driver/Fix/FixMode.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

ArrayRef<Edit> chooseFix(const StoredFinding &Found, FixMode Mode) {
  if (!Found.Warning.Fix.empty() || Mode != FixMode::WarningsAndNotes)
    return Found.Warning.Fix;
  const auto HasFix = [](const Message &Note) { return !Note.Fix.empty(); };
  if (count_if(Found.Notes, HasFix) != 1)
    return {};
  return find_if(Found.Notes, HasFix)->Fix;
}

} // namespace clang::cuda_launch
