//===- StatedSizes.h - The sizes that a project says it expects -----------===//

#ifndef CUDA_LAUNCH_TRACE_STATEDSIZES_H
#define CUDA_LAUNCH_TRACE_STATEDSIZES_H

#include "Symbolic/Term.h"
#include "clang/Basic/LLVM.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>
#include <string>

namespace clang::cuda_launch {

/// The most that each name stands for.
using SizeBounds = std::map<std::string, int64_t, std::less<>>;

/// Reads the option CudaSizes: "tokens <= 1048576; x.size(1) <= 16384".
Expected<SizeBounds> parseSizeBounds(StringRef Text);

/// The terms that the evaluations have met under those names.
class StatedSizes {
public:
  /// Must come before any evaluation.
  void expect(const SizeBounds &More);
  bool empty() const { return Bounds.empty(); }
  bool has(StringRef Name) const { return Bounds.count(Name); }

  /// Takes note that the program calls \p Value by \p Name.
  void meet(StringRef Name, sym::Term Value);

  const llvm::MapVector<sym::Term, int64_t> &terms() const { return Terms; }
  const std::set<std::string> &namesMet() const { return Met; }
  /// Those of \p Inputs that are stated, by themselves or together as in
  /// "tokens = batch * length".
  sym::TermSet among(const sym::TermSet &Inputs) const;

  /// The inputs that stand in for stated sizes which code out of sight gives.
  sym::Substitution StandIns;
  bool isStandIn(sym::Term Input) const {
    return llvm::is_contained(llvm::make_second_range(StandIns), Input);
  }

private:
  SizeBounds Bounds;
  llvm::MapVector<sym::Term, int64_t> Terms;
  std::set<std::string> Met;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_STATEDSIZES_H
