//===- FateSolver.h - Follows the error through one function --------------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_FATESOLVER_H
#define CUDA_LAUNCH_ERRORFLOW_FATESOLVER_H

#include "ErrorFlow/ErrorEffects.h"

namespace clang::cuda_launch {

using VariableSet = llvm::SmallDenseSet<const VarDecl *>;

/// The fate of an error that is pending at each point of one function.
struct FateMap {
  /// After the implicit destructions of objects of each class, joined.
  llvm::DenseMap<const CXXRecordDecl *, ErrorFate> AfterDestroying;
  ErrorFate AtEntry;
  /// For the statements that can be reached.
  llvm::DenseMap<const Stmt *, ErrorFate> After;
};

/// A backward dataflow analysis of \p F. A branch on one of \p Trusted is taken
/// to go the way that reads the error. If there is a parallel \p Region, the
/// error cannot be seen outside it.
FateMap solveFates(const FunctionInfo &F, const CFG &Graph,
                   ErrorEffects &Effects, const VariableSet &Trusted = {},
                   const Stmt *Region = nullptr);

/// The variables that decide whether \p S runs, or that record how it did.
VariableSet findControls(const Stmt *S, const ParentMap &Parents);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_FATESOLVER_H
