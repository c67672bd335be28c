//===- Sequences.h - Classes that are kept as a pointer and a count -------===//

#ifndef CUDA_LAUNCH_MODELS_SEQUENCES_H
#define CUDA_LAUNCH_MODELS_SEQUENCES_H

#include "Models/ModelContext.h"

namespace clang::cuda_launch {

/// The address of \p Given, or of a copy of it if it is a prvalue.
Value addressOf(ModelContext &Context, const Operand &Given);

/// The object that \p C is a method of.
Operand objectOf(ModelContext &Context, const Call &C);

/// What a vector, an initializer_list, a span or PyTorch's ArrayRef holds.
struct Sequence {
  static std::optional<Sequence> of(ModelContext &Context,
                                    const Operand &Given);
  /// A new array on the host, which starts with \p Known.
  static Sequence allocate(ModelContext &Context, QualType Element,
                           NumberRef Count, ArrayRef<NumberRef> Known,
                           const Expr *Allocation);

  /// As any of those classes.
  Value value(ModelContext &Context) const;
  NumberRef bytes(ModelContext &Context) const;
  /// Nothing unless there are a few of them.
  std::optional<SmallVector<NumberRef, 4>> numbers(ModelContext &Context) const;

  QualType Element;
  Value Start;
  NumberRef Count;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_SEQUENCES_H
