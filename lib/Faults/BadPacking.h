//===- BadPacking.h - An array of arguments that misfits its kernel -------===//

#ifndef CUDA_LAUNCH_FAULTS_BADPACKING_H
#define CUDA_LAUNCH_FAULTS_BADPACKING_H

#include "Query/Scenario.h"

namespace clang::cuda_launch {

/// The runtime copies each parameter's bytes from where its entry points, and
/// converts nothing.
struct BadPacking : ScenarioResult {
  enum Kind {
    /// The array ends before this parameter.
    NoEntry,
    NullEntry,
    /// The entry is a buffer, and not the address of a pointer to it.
    DeviceEntry,
    /// It points to a value that is too small, or of another kind.
    WrongType,
  };

  Kind What = NoEntry;
  const ParmVarDecl *Parameter = nullptr;
  /// For WrongType.
  QualType Given = {};
  const VarDecl *Variable = nullptr;
};

/// Impossible if each entry is known to fit, or the arguments are not packed.
BadPacking findBadPacking(FileAnalysis &File, const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BADPACKING_H
