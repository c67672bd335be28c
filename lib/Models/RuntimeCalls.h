//===- RuntimeCalls.h - Reads and answers calls of the runtime ------------===//

#ifndef CUDA_LAUNCH_MODELS_RUNTIMECALLS_H
#define CUDA_LAUNCH_MODELS_RUNTIMECALLS_H

#include "Models/ModelContext.h"

namespace clang::cuda_launch {

/// cudaSuccess.
Value success(ModelContext &Context);

/// Writes a new handle to where the first argument of \p C points.
const Object *createHandle(ModelContext &Context, const Call &C, Storage Kind);

/// The name of the enumerator of \p T that \p V is; empty if that is not known.
StringRef enumeratorName(const Value &V, QualType T);

/// Something in the program's memory. Fields go by name, since the layout of
/// the runtime's structs differs between versions.
struct Slot {
  ModelContext &Context;
  Value Address;
  QualType Type;

  /// What the argument at \p Index of \p C points to.
  static Slot pointee(ModelContext &Context, const Call &C, unsigned Index) {
    return {Context, C.Arguments[Index],
            C.Expressions[Index]->getType()->getPointeeType()};
  }

  /// Nothing is known of a field that this version lacks.
  Slot field(StringRef Name) const;
  /// The same for a field that the runtime and the driver name differently.
  Slot field(StringRef InRuntime, StringRef InDriver) const;
  /// The element at \p Index of the array of \p Element that starts here.
  Slot element(int64_t Index, QualType Element) const;
  Value value() const { return Context.load(Address, Type, nullptr); }
  NumberRef number() const { return Context.Values.numberOf(value(), Type); }
  void set(Term To) const {
    Context.store(Address, Type, Context.Numbers.leaf(To), nullptr);
  }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_RUNTIMECALLS_H
