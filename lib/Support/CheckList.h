//===- CheckList.h - Which checks a configuration turns on ----------------===//

#ifndef CUDA_LAUNCH_SUPPORT_CHECKLIST_H
#define CUDA_LAUNCH_SUPPORT_CHECKLIST_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang::cuda_launch {

inline constexpr llvm::StringLiteral CheckPrefix = "cuda-launch-";
inline constexpr llvm::StringLiteral EveryCheck = "cuda-launch-*";

/// The globs of a list such as "-*,bugprone-*".
llvm::SmallVector<llvm::StringRef> splitGlobs(llvm::StringRef List);

/// Turns the checks on unless \p Configured says something about them. A list
/// such as "-*,bugprone-*" was written for another tool, while one that ends in
/// "-*" marks a folder that no tool should look at.
std::string withOurChecks(llvm::StringRef Configured);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_CHECKLIST_H
