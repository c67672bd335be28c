//===- FileAnalysis.cpp - The parts of the analysis of one file -----------===//

#include "Query/FileAnalysis.h"
#include "Evaluator/EvaluatorContext.h"

namespace clang::cuda_launch {

/// The context of evaluations that look out for the names in \p Stated.
static std::unique_ptr<EvaluatorContext>
makeContext(Program &Units, SymbolPool &Symbols, const SizeBounds &Stated) {
  Symbols.Stated.expect(Stated);
  return std::make_unique<EvaluatorContext>(Units, Symbols);
}

FileAnalysis::FileAnalysis(Program &Units, ArrayRef<const Target *> Targets,
                           const SizeBounds &Stated)
    : Units(Units), Targets(Targets.begin(), Targets.end()),
      Evaluations(makeContext(Units, Symbols, Stated)),
      Launches(*Evaluations, Targets), OptIns(Units, Launches),
      Kernels(*Evaluations, Launches, Accounts), Solver(Accounts) {}

FileAnalysis::~FileAnalysis() = default;

KernelAttributes FileAnalysis::attributesOf(const FunctionDecl *Kernel) {
  return Evaluations->attributesOf(Kernel);
}

bool FileAnalysis::mayBeRegistered(const Object *Target) const {
  return Evaluations->MayBeRegistered.contains(Target);
}

Object *FileAnalysis::copyOf(const Object *Original) {
  return Evaluations->Values.keep(*Original);
}

ExpectedInputs &FileAnalysis::expectedInputsOf(const Launch &L,
                                               bool WithStated) {
  WithStated &= !Symbols.Stated.empty();
  if (!LatestInputs || !LatestInputs->appliesTo(L, WithStated))
    LatestInputs.emplace(Symbols, L, WithStated);
  return *LatestInputs;
}

} // namespace clang::cuda_launch
