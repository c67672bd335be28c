//===- InputNames.h - What the inputs in memory are called ----------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_INPUTNAMES_H
#define CUDA_LAUNCH_EVALUATOR_INPUTNAMES_H

#include "Evaluator/Execution.h"

namespace clang::cuda_launch {

/// The \p T at \p Offset in \p Contents. If that is an input, it gets the name
/// by which the project's code asks for it at \p Use, which may be null.
Value readNamed(Execution &Run, Aggregate Contents, int64_t Offset, QualType T,
                const Expr *Use);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_INPUTNAMES_H
