//===- MergeCeilings.cpp - One list of the ceilings of all files ----------===//

#include "Driver/Join/MergeCeilings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <set>

namespace clang::cuda_launch {

void mergeCeilings(std::vector<CeilingReport> &Ceilings) {
  const auto Key = [](const CeilingReport &C) {
    return std::tie(C.Magnitude, C.File, C.Line, C.Column, C.Launcher, C.Kernel,
                    C.Reason);
  };
  llvm::sort(Ceilings, [&](const CeilingReport &A, const CeilingReport &B) {
    return Key(A) < Key(B);
  });
  std::set<std::tuple<std::string, unsigned, unsigned, std::string>> Seen;
  llvm::erase_if(Ceilings, [&](const CeilingReport &C) {
    const llvm::StringRef Template =
        llvm::StringRef(C.Launcher).split('<').first;
    return !Seen.emplace(C.File, C.Line, C.Column, Template).second;
  });
}

} // namespace clang::cuda_launch
