//===- Retries.h - Finds the guessed command that parses ------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_RETRIES_H
#define CUDA_LAUNCH_DRIVER_RUN_RETRIES_H

#include "Compilation/Project.h"
#include "Driver/Results/FileJob.h"
#include "Driver/Run/ProjectTree.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace clang::cuda_launch {

class Retries {
public:
  Retries(Project &Loaded, Analyser Analyse)
      : Loaded(Loaded), Analyse(Analyse) {}

  /// Analyses \p Jobs, and those with errors again with their other guesses.
  /// The first command that parses replaces the job's and the project's.
  void run(llvm::ArrayRef<FileJob *> Jobs);

  /// Tells the user which flags turned out to be needed.
  std::vector<std::string> remarks() const;

private:
  const Retry *retryFor(const FileJob &Job, size_t Round) const;
  void adopt(FileJob &Job, FileJob Better, const Retry &Taken);

  Project &Loaded;
  Analyser Analyse;
  /// The files that each difference has helped.
  std::map<std::string, std::set<std::string>> Helped;
};

/// Adds to the cure of each failure how to get a library that is missing, and
/// what was guessed.
void explainFailures(llvm::MutableArrayRef<FileJob> Jobs, const Project &Loaded,
                     ProjectTrees &Trees);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_RETRIES_H
