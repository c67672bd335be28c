//===- CeilingIndex.h - The ceilings of the launches of a file ------------===//

#ifndef CUDA_LAUNCH_FAULTS_CEILINGINDEX_H
#define CUDA_LAUNCH_FAULTS_CEILINGINDEX_H

#include "Faults/Ceiling.h"
#include <map>
#include <set>

namespace clang::cuda_launch {

/// Has each ceiling once: with the innermost function that shows it.
class CeilingIndex {
public:
  explicit CeilingIndex(FileAnalysis &File);

  /// The one that takes least memory comes first.
  ArrayRef<Ceiling> of(const Launch &L) const;

  /// Those that real data can reach through the callers, one for each cause.
  ArrayRef<const Ceiling *> reachableAt(const Launch &L);

private:
  void addCeilings(const Launch &L);
  bool mayCallersReach(const Ceiling &Found);

  FileAnalysis &File;
  std::map<const Launch *, std::vector<Ceiling>> ByLaunch;
  std::map<const Launch *, SmallVector<const Ceiling *, 0>> Reachable;
  /// What has a ceiling already: the launch and the step as they are written.
  using Key =
      std::tuple<SourceLocation, SourceLocation, Strain::Kind, unsigned>;
  std::set<Key> Known;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_CEILINGINDEX_H
