//===- EvaluatorContext.h - What all evaluations of a file share ----------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H
#define CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H

#include "Evaluator/State.h"
#include "Models/Models.h"
#include "Source/ArchDependence.h"
#include "Source/FunctionIndex.h"

namespace clang::cuda_launch {

/// Outlives the traces, which point into it.
struct EvaluatorContext {
  EvaluatorContext(ASTContext &AST, const FunctionIndex &Index,
                   ArchDependence &Arch, SymbolPool &Symbols)
      : AST(AST), Index(Index), Arch(Arch), Symbols(Symbols),
        Values(AST, Symbols), States(Symbols.Terms, Values) {}

  ASTContext &AST;
  const FunctionIndex &Index;
  ArchDependence &Arch;
  SymbolPool &Symbols;
  ValueFactory Values;
  StateFactory States;
  ModelRegistry Models = allModels();
  std::deque<Launch> Launches;
  /// The values of constants, which are the same in every evaluation.
  llvm::DenseMap<const VarDecl *, const Object *> Constants;
  /// The facts that the initialiser of a constant or a global leaves, where it
  /// leaves any.
  llvm::DenseMap<const Object *, Facts> InitialFacts;
  /// The host memory that may be made reachable from the device, at any point
  /// of any launcher. See "code that is handed host memory" in Assumptions.h.
  llvm::DenseSet<const Object *> MayBeRegistered;
  unsigned Evaluations = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H
