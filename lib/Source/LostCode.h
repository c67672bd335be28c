//===- LostCode.h - What a compile error leaves out -----------------------===//
//
// The marks are attributes, so that they survive precompiling.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_SOURCE_LOSTCODE_H
#define CUDA_LAUNCH_SOURCE_LOSTCODE_H

namespace clang {
class Decl;
} // namespace clang

namespace clang::cuda_launch {

/// Takes \p D out of the analysis. A function loses its body, and so is like
/// any other that is out of sight.
void markAsLost(Decl *D);
bool isLost(const Decl *D);

/// Notes that lost code may call, launch or change \p D.
void markAsUsedByLostCode(Decl *D);
bool isUsedByLostCode(const Decl *D);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_LOSTCODE_H
