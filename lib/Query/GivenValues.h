//===- GivenValues.h - Inputs that other code has worked out --------------===//

#ifndef CUDA_LAUNCH_QUERY_GIVENVALUES_H
#define CUDA_LAUNCH_QUERY_GIVENVALUES_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Whether \p Input is an axis of a dim3 that the launcher is handed.
bool isHandedInShape(const Launch &L, Term Input);

/// Whether one of \p Inputs is not free to be chosen for \p L: it is such an
/// axis, or it is what a global holds or code out of sight gives.
bool choosesGivenValue(const SymbolPool &Symbols, const Launch &L,
                       ArrayRef<Term> Inputs);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_GIVENVALUES_H
