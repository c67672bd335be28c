//===- DerivedEvents.h - What the plain events of a trace imply -----------===//

#ifndef CUDA_LAUNCH_QUERY_DERIVEDEVENTS_H
#define CUDA_LAUNCH_QUERY_DERIVEDEVENTS_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Replaces each Calculation, FunctionHandover and Branch of the finished trace
/// \p T by what the finders make of it.
void deriveEvents(Trace &T, SymbolPool &Symbols);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_DERIVEDEVENTS_H
