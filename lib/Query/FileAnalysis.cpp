//===- FileAnalysis.cpp - The parts of the analysis of one file -----------===//

#include "Query/FileAnalysis.h"
#include "Evaluator/EvaluatorContext.h"

namespace clang::cuda_launch {

FileAnalysis::FileAnalysis(Program &Units, ArrayRef<const Target *> Targets)
    : Units(Units), Targets(Targets.begin(), Targets.end()),
      Evaluations(std::make_unique<EvaluatorContext>(Units, Symbols)),
      Launches(*Evaluations, Targets),
      Kernels(*Evaluations, Launches, Accounts), Solver(Accounts) {}

FileAnalysis::~FileAnalysis() = default;

bool FileAnalysis::mayBeRegistered(const Object *Target) const {
  return Evaluations->MayBeRegistered.contains(Target);
}

Object *FileAnalysis::copyOf(const Object *Original) {
  return Evaluations->Values.keep(*Original);
}

ExpectedInputs &FileAnalysis::expectedInputsOf(const Launch &L) {
  if (!LatestInputs || !LatestInputs->appliesTo(L))
    LatestInputs.emplace(Symbols, L);
  return *LatestInputs;
}

} // namespace clang::cuda_launch
