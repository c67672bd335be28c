//===- Phrases.h - How messages name values and buffers -------------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_PHRASES_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_PHRASES_H

#include "Symbolic/Solver.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// The number, or the expression if the witness leaves it open.
std::string valueIn(const sym::Witness &Example, Term T);

/// "256", or "16 x 16".
std::string shapeIn(const sym::Witness &Example, const Dimensions &Size);

/// The buffer by the name that the kernel uses for it, in quotes.
std::string bufferName(const Launch &L, const Access &A);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_PHRASES_H
