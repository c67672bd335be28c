//===- EvaluatorContext.h - What all evaluations of a file share ----------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H
#define CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H

#include "Evaluator/Memory.h"
#include "Source/ArchDependence.h"
#include "Source/FunctionIndex.h"
#include "Trace/SymbolPool.h"

namespace clang::cuda_launch {

/// Outlives the traces, which point into it.
struct EvaluatorContext {
  EvaluatorContext(ASTContext &AST, const FunctionIndex &Index,
                   ArchDependence &Arch, SymbolPool &Symbols)
      : AST(AST), Index(Index), Arch(Arch), Symbols(Symbols),
        Heap(AST, Symbols.Terms, Symbols.Numbers) {}

  ASTContext &AST;
  const FunctionIndex &Index;
  ArchDependence &Arch;
  SymbolPool &Symbols;
  Memory Heap;
  std::deque<Launch> Launches;
  /// The values of constants, which are the same in every evaluation.
  llvm::DenseMap<const VarDecl *, Object *> Constants;
  /// By their handles.
  llvm::DenseMap<Term, Object *> Surfaces;
  unsigned Evaluations = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H
