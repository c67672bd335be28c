//===- SizeReads.h - Tells sizes and data by how they are read ------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_SIZEREADS_H
#define CUDA_LAUNCH_EVALUATOR_SIZEREADS_H

#include "Evaluator/Execution.h"

namespace clang::cuda_launch {

/// Takes note of what \p Loaded stands for, which the program has read from the
/// lvalue \p Source at \p Address. Returns the value to go on with.
Value noteRead(Execution &Run, const Expr *Source, const Value &Address,
               const Value &Loaded);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_SIZEREADS_H
