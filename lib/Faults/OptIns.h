//===- OptIns.h - The attributes that a kernel has been given -------------===//

#ifndef CUDA_LAUNCH_FAULTS_OPTINS_H
#define CUDA_LAUNCH_FAULTS_OPTINS_H

#include "Query/FileAnalysis.h"

namespace clang::cuda_launch {

/// What the file's calls have made of one attribute by the time of a launch.
struct Grant {
  struct Step {
    const OptIn *Call;
    /// Whether every run has made the call on its way to the launch.
    bool IsCertain;
  };
  /// A call comes after those that it would override.
  SmallVector<Step, 2> Steps;
  /// Whether calls that were not followed may have set it too.
  bool HasUnseenSteps = false;
  /// A call that is made only once the launch has been; or null.
  const OptIn *TooLate = nullptr;
  /// A call for another kernel, by preference another instantiation; or null.
  const OptIn *ForAnother = nullptr;

  struct Setting {
    Integer Amount;
    /// Null for the default.
    const OptIn *Call;
  };
  /// The values that the attribute may have, least first. A call that asks for
  /// more than \p Most fails, and changes nothing. Empty if one is not known.
  SmallVector<Setting, 2> settings(Integer Default,
                                   Integer Most = sym::Range::Infinity) const;
};

Grant grantFor(FileAnalysis &File, const Launch &L, OptIn::Attribute What);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_OPTINS_H
