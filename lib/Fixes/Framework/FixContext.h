//===- FixContext.h - What the fixes of one file look up ------------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_FIXCONTEXT_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_FIXCONTEXT_H

#include "ErrorFlow/ResultUse.h"
#include "Fixes/Framework/OtherBuilds.h"
#include "Fixes/Framework/SourceEditor.h"
#include "Query/FileAnalysis.h"
#include "Source/NameUses.h"

namespace clang::cuda_launch {

/// What the proofs of one file look up.
struct FixContext {
  explicit FixContext(FileAnalysis &File);

  /// In all instantiations.
  ArrayRef<const Launch *> launchesOf(const FunctionDecl *Kernel) const;
  /// Those of them whose sizes no target accepts.
  ArrayRef<const Launch *> rejectedLaunchesOf(const FunctionDecl *Kernel) const;
  /// Those whose grid, block or shared memory \p E has a part in.
  ArrayRef<const Launch *> launchesSizedBy(const Expr *E) const;

  FileAnalysis &File;
  SourceEditor Editor;
  NameUses Names;
  OtherBuilds Builds;
  ResultUse Uses{/*TrustsAssert=*/false};

private:
  llvm::DenseMap<const Decl *, SmallVector<const Launch *, 2>> ByKernel;
  llvm::DenseMap<const Decl *, SmallVector<const Launch *, 2>> Rejected;
  llvm::DenseMap<SourceLocation, SmallVector<const Launch *, 2>> BySize;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_FIXCONTEXT_H
