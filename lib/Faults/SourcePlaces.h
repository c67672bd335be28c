//===- SourcePlaces.h - Where an access or a number is written ------------===//

#ifndef CUDA_LAUNCH_FAULTS_SOURCEPLACES_H
#define CUDA_LAUNCH_FAULTS_SOURCEPLACES_H

#include "Program/Program.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// The pointer or the array by which the kernel names what \p A accesses; or
/// null.
const Expr *findBuffer(const Launch &L, const Access &A);

/// Where \p A is in the lambda or the functor that the kernel was given, if it
/// is made through one; or null.
const Expr *placeInFunctor(const Launch &L, const Access &A);

/// The expression in the project's own code that last gave \p N its value, as
/// the argument of a dim3 does; or null.
const Expr *writtenSource(const Program &Units, NumberRef N);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_SOURCEPLACES_H
