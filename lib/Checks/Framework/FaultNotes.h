//===- FaultNotes.h - Notes that say where a fault shows ------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_FAULTNOTES_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_FAULTNOTES_H

#include "llvm/ADT/StringRef.h"

namespace clang::cuda_launch::notes {

// A finding that is placed at its cause has one of these for each place where
// the fault shows. clang-tidy hands on nothing of a note but its text.

inline constexpr llvm::StringLiteral CallsFunctor = "the kernel calls it here";
inline constexpr llvm::StringLiteral LaunchesFunctor =
    "the kernel that runs it is launched here";
inline constexpr llvm::StringLiteral LosesError =
    "so nothing reads the error of this launch";
inline constexpr llvm::StringLiteral ReachesLaunch =
    "the call reaches this launch";
inline constexpr llvm::StringLiteral SameFault =
    "this launch has the same fault";

inline constexpr llvm::StringLiteral All[] = {
    CallsFunctor, LaunchesFunctor, LosesError, ReachesLaunch, SameFault};

} // namespace clang::cuda_launch::notes

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_FAULTNOTES_H
