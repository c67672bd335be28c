//===- Workspace.h - What all evaluations of one file share ---------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_WORKSPACE_H
#define CUDA_LAUNCH_EVALUATOR_WORKSPACE_H

#include "Evaluator/Memory.h"
#include "Query/FileAnalysis.h"
#include "Source/ArchDependence.h"

namespace clang::cuda_launch {

struct Workspace {
  Workspace(FileAnalysis &File, Preprocessor &PP)
      : File(File), AST(File.ast()), Terms(File.terms()), Numbers(Terms),
        Heap(AST, Terms, Numbers), Arch(AST, PP) {}

  FileAnalysis &File;
  ASTContext &AST;
  sym::TermContext &Terms;
  NumberFactory Numbers;
  Memory Heap;
  ArchDependence Arch;

  std::deque<Launch> Launches;
  /// The values of constants, which are the same in every evaluation.
  llvm::DenseMap<const VarDecl *, Object *> Constants;
  /// Inputs that the program reads for itself, which no caller can constrain.
  llvm::DenseSet<Term> RunTimeInputs;
  /// The block sizes that the occupancy calculator suggests, given no limit.
  llvm::DenseSet<Term> SuggestedBlocks;
  /// By their handles.
  llvm::DenseMap<Term, Object *> Surfaces;
  unsigned Evaluations = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_WORKSPACE_H
