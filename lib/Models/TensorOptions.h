//===- TensorOptions.h - Devices, element types and options ---------------===//

#ifndef CUDA_LAUNCH_MODELS_TENSOROPTIONS_H
#define CUDA_LAUNCH_MODELS_TENSOROPTIONS_H

#include "Models/ModelContext.h"
#include "Models/Tensor.h"

namespace clang::cuda_launch {

/// The values of PyTorch's enumerators. Its files hold them, so they stay.
namespace torch {
inline constexpr Integer CPU = 0;
inline constexpr Integer CUDA = 1;
inline constexpr Integer ContiguousFormat = 0;
inline constexpr Integer PreserveFormat = 1;
/// No device, element type or format has a higher one.
inline constexpr Integer MaxEnumerator = 63;
} // namespace torch

/// The name of \p T if it is one of PyTorch's classes or enumerations.
StringRef torchNameOf(QualType T);

Term unknownEnumerator(ModelContext &Context);

/// Sets what \p Given says, if it is a device, an element type, a format, a set
/// of options or an optional one of those. An optional bool is pin_memory.
void addOption(ModelContext &Context, const Operand &Given,
               TensorOptions &Options);
/// The same for all the arguments of \p C.
void addOptions(ModelContext &Context, const Call &C, TensorOptions &Options);

/// As much of \p Options as an object or an enumerator of type \p T holds.
Value valueOf(ModelContext &Context, const TensorOptions &Options, QualType T);

/// Opaque unless the path says which \p ElementType it is.
Term bytesOfElement(ModelContext &Context, Term ElementType);

/// Answers a method such as is_cuda() or dtype(), which tensors, options and
/// devices have in common.
std::optional<Value> answerFrom(ModelContext &Context, const Call &C,
                                const TensorOptions &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_TENSOROPTIONS_H
