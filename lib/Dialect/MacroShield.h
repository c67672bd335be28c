//===- MacroShield.h - Keeps the user's macros out of the prelude ---------===//

#ifndef CUDA_LAUNCH_DIALECT_MACROSHIELD_H
#define CUDA_LAUNCH_DIALECT_MACROSHIELD_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// Clang's prelude and ours have names that nvcc's lacks, such as a parameter
/// `N`. So there the macros of the command line are defined, but not expanded.
void shieldPreludeFromMacros(Preprocessor &PP);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_MACROSHIELD_H
