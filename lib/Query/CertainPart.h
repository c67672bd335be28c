//===- CertainPart.h - What holds whatever the opaque values are ----------===//

#ifndef CUDA_LAUNCH_QUERY_CERTAINPART_H
#define CUDA_LAUNCH_QUERY_CERTAINPART_H

#include "Symbolic/Term.h"

namespace clang::cuda_launch {

/// \p Condition without the alternatives that rest on opaque values alone. No
/// witness can count on those, and a search that knows so need not try them.
sym::Term certainPartOf(sym::TermContext &Terms, sym::Term Condition);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_CERTAINPART_H
