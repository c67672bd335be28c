//===- Widening.h - What code would do with enough bits -------------------===//

#ifndef CUDA_LAUNCH_QUERY_WIDENING_H
#define CUDA_LAUNCH_QUERY_WIDENING_H

#include "Symbolic/Term.h"

#include "Symbolic/Question.h"

namespace clang::cuda_launch {

/// Takes the 32-bit wraps out of \p Q, so that it asks what the code is meant
/// to do once \p Amount has outgrown its type. The wraps that come before \p
/// Amount stay, and so nothing has overflowed on the way there.
void widenFrom(sym::TermContext &Terms, sym::Term Amount, sym::Query &Q);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_WIDENING_H
