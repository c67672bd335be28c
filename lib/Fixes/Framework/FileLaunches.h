//===- FileLaunches.h - One file's launches, by what an edit changes ------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_FILELAUNCHES_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_FILELAUNCHES_H

#include "Fixes/Framework/ProgramText.h"
#include "Query/FileAnalysis.h"
#include <map>

namespace clang::cuda_launch {

/// Goes by the text, so it may be asked about the nodes of any unit.
class FileLaunches {
public:
  FileLaunches(FileAnalysis &File, ProgramText &Text);

  Unit &unit() const { return File.program().home(); }

  /// In all instantiations and passes. Those of no known kernel are under null.
  ArrayRef<const Launch *> of(const FunctionDecl *Kernel) const;
  /// Those of them whose sizes no target accepts.
  ArrayRef<const Launch *> rejectedOf(const FunctionDecl *Kernel) const;
  /// Those whose grid, block or shared memory \p E has a part in.
  ArrayRef<const Launch *> sizedBy(const Expr *E) const;

  FileAnalysis &File;

private:
  using Launches = SmallVector<const Launch *, 2>;

  ProgramText &Text;
  std::map<ProgramText::KernelKey, Launches> ByKernel;
  std::map<ProgramText::KernelKey, Launches> Rejected;
  std::map<TextPlace, Launches> BySize;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_FILELAUNCHES_H
