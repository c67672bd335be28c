//===- FileAnalysis.h - The parts of the analysis of one file -------------===//

#ifndef CUDA_LAUNCH_QUERY_FILEANALYSIS_H
#define CUDA_LAUNCH_QUERY_FILEANALYSIS_H

#include "Models/KernelAttributes.h"
#include "Program/Program.h"
#include "Query/BudgetedSolver.h"
#include "Query/ExpectedInputs.h"
#include "Query/KernelTraces.h"
#include "Query/OptInCalls.h"
#include "Trace/SymbolPool.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// Owns the parts that analyse one translation unit, and connects them. None of
/// them knows this class.
class FileAnalysis {
public:
  /// \p Targets are those that kernels are compiled for, if any are named.
  explicit FileAnalysis(Program &Units, ArrayRef<const Target *> Targets = {},
                        const SizeBounds &Stated = {});
  ~FileAnalysis();

  // The source.
  Program &program() const { return Units; }
  ArrayRef<const Target *> targets() const { return Targets; }
  /// These four are the home unit's.
  ASTContext &ast() const { return Units.home().ast(); }
  Preprocessor &preprocessor() const { return Units.home().preprocessor(); }
  const FunctionIndex &index() const { return Units.home().index(); }
  ArchDependence &arch() { return Units.home().arch(); }
  KernelAttributes attributesOf(const FunctionDecl *Kernel);

  // What facts are written in.
  SymbolPool &symbols() { return Symbols; }
  sym::TermContext &terms() { return Symbols.Terms; }
  sym::IdealArithmetic &ideal() { return Symbols.Ideal; }
  NumberFactory &numbers() { return Symbols.Numbers; }
  const DeviceSymbols &device() const { return Symbols.Device; }

  // The facts.
  const LaunchIndex &launches() const { return Launches; }
  const OptInCalls &optIns() const { return OptIns; }
  KernelTraces &kernels() { return Kernels; }
  /// Whether any launcher may make the host memory \p Target reachable.
  bool mayBeRegistered(const Object *Target) const;
  /// For asking what a kernel would do with an object that is like \p Original.
  Object *copyOf(const Object *Original);

  // What a Scenario works with.
  Budgets &budgets() { return Accounts; }
  BudgetedSolver &solver() { return Solver; }
  /// Valid until the next call.
  ExpectedInputs &expectedInputsOf(const Launch &L, bool WithStated);

private:
  Program &Units;
  TargetList Targets;
  SymbolPool Symbols;
  std::unique_ptr<EvaluatorContext> Evaluations;
  Budgets Accounts;
  LaunchIndex Launches;
  OptInCalls OptIns;
  KernelTraces Kernels;
  BudgetedSolver Solver;
  /// Questions about one launch come in a row.
  std::optional<ExpectedInputs> LatestInputs;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_FILEANALYSIS_H
