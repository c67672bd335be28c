//===- EvaluatorContext.h - What all evaluations of a file share ----------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H
#define CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H

#include "Evaluator/State.h"
#include "Models/KernelAttributes.h"
#include "Models/Models.h"
#include "Program/Program.h"

namespace clang::cuda_launch {

/// Outlives the traces, which point into it.
struct EvaluatorContext {
  EvaluatorContext(Program &Units, SymbolPool &Symbols)
      : Units(Units), Symbols(Symbols), Values(Units.home().ast(), Symbols),
        States(Symbols.Terms, Values) {}

  /// Whether \p F, which may be null, leads to a launch of the home unit.
  bool leadsToLaunch(const FunctionDecl *F) const {
    const FunctionInfo *Info = Units.home().index().find(F);
    return (Info && Info->LeadsToLaunch) ||
           (F && OuterLaunchers.contains(F->getDefinition()));
  }

  /// A launch bound may be a costly constant expression, and each way asks.
  KernelAttributes attributesOf(const FunctionDecl *Kernel) {
    auto [Entry, IsNew] = Attributes.try_emplace(Kernel);
    if (IsNew)
      Entry->second =
          readAttributes(Kernel, Units.unitOf(Kernel).arch(), Symbols);
    return Entry->second;
  }

  Program &Units;
  SymbolPool &Symbols;
  ValueFactory Values;
  StateFactory States;
  ModelRegistry Models = allModels();
  std::deque<Launch> Launches;
  /// The functions that lead to a launch of the home unit through other units.
  llvm::DenseSet<const FunctionDecl *> OuterLaunchers;
  /// The values of constants, which are the same in every evaluation.
  llvm::DenseMap<const VarDecl *, const Object *> Constants;
  /// The facts that the initialiser of a constant or a global leaves, where it
  /// leaves any.
  llvm::DenseMap<const Object *, Facts> InitialFacts;
  /// The host memory that may be made reachable from the device, at any point
  /// of any launcher. See "code that is handed host memory" in Assumptions.h.
  llvm::DenseSet<const Object *> MayBeRegistered;
  /// For each destructor, what stands for its calls of those of the members.
  llvm::DenseMap<const FunctionDecl *, const Expr *> DestructorEnds;
  llvm::DenseMap<const FunctionDecl *, KernelAttributes> Attributes;
  unsigned Evaluations = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EVALUATORCONTEXT_H
