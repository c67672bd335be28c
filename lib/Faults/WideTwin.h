//===- WideTwin.h - Products that the author has cast to 64 bits ----------===//

#ifndef CUDA_LAUNCH_FAULTS_WIDETWIN_H
#define CUDA_LAUNCH_FAULTS_WIDETWIN_H

#include "Faults/WrappedSteps.h"

namespace clang::cuda_launch {

struct WideTwin {
  /// The product, or the cast that comes too late for it.
  NumberRef Step;
  /// The condition that the product by itself is too large for the narrow step.
  Term NeedsItsBits;
};

/// The products in a kernel's addresses that have such a cast.
class WideProducts {
public:
  explicit WideProducts(const KernelView &View) : View(View) {}

  /// The one that \p Narrow has as well, in 32 bits.
  std::optional<WideTwin> findWideTwin(const WrappedStep &Narrow);

private:
  void collect();

  const KernelView &View;
  std::optional<SmallVector<std::pair<NumberRef, sym::Polynomial>, 0>> Products;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_WIDETWIN_H
