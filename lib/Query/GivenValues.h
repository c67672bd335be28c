//===- GivenValues.h - Inputs that other code has worked out --------------===//

#ifndef CUDA_LAUNCH_QUERY_GIVENVALUES_H
#define CUDA_LAUNCH_QUERY_GIVENVALUES_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Whether one of \p Inputs is not free to be chosen for \p L: it is an axis of
/// a dim3 that the launcher is handed, or it is what a global holds.
bool choosesGivenValue(const SymbolPool &Symbols, const Launch &L,
                       ArrayRef<Term> Inputs);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_GIVENVALUES_H
