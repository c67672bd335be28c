//===- Suppliers.h - The code out of sight that a launch depends on -------===//

#ifndef CUDA_LAUNCH_QUERY_SUPPLIERS_H
#define CUDA_LAUNCH_QUERY_SUPPLIERS_H

#include "Program/Program.h"
#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Parses the files that hold what the home unit's launches in \p Launcher are
/// missing: the functions that gave or may have changed their values, and the
/// code that sets the globals that they read. Returns whether evaluating it
/// again may show more.
bool loadSuppliers(Program &Units, const SymbolPool &Symbols,
                   const Trace &Launcher);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_SUPPLIERS_H
