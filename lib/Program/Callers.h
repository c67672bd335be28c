//===- Callers.h - Who calls a function, in any unit ----------------------===//

#ifndef CUDA_LAUNCH_PROGRAM_CALLERS_H
#define CUDA_LAUNCH_PROGRAM_CALLERS_H

#include "Program/Program.h"

namespace clang::cuda_launch {

/// Whether other units can be linked with the definition \p F. Those that use
/// an inline function or a static one have a copy of their own.
bool isOfferedToOthers(Program &Units, const FunctionDecl *F);

/// Whether other units can name \p F.
bool isSharedWithOtherFiles(const FunctionDecl *F);

struct AllCallers {
  /// Those in the function's own unit come first.
  SmallVector<FunctionInfo::Caller, 2> Calls;
  /// Whether it is named other than in a call, so that anything may call it.
  bool HasIndirectOnes = false;
  /// Why other files may have more calls; empty if they have none.
  StringRef WhyIncomplete;
  /// Whether it is in a header, and other files may call their own copies.
  bool HasCopies = false;
  /// What was looked through for them.
  SmallVector<const OtherUsers *, 1> Searched;
};

/// Parses the files that may call \p F.
AllCallers callersOf(Program &Units, const FunctionInfo &F);

/// How many more files callersOf would parse.
size_t countUnparsedCallers(Program &Units, const FunctionDecl *F);

/// Whether another unit names \p Kernel other than to launch it, or may.
bool isHandedOnElsewhere(Program &Units, const FunctionDecl *Kernel);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_PROGRAM_CALLERS_H
