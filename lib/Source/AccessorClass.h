//===- AccessorClass.h - The layout of PyTorch's accessors ----------------===//

#ifndef CUDA_LAUNCH_SOURCE_ACCESSORCLASS_H
#define CUDA_LAUNCH_SOURCE_ACCESSORCLASS_H

#include "Source/Classes.h"

namespace clang::cuda_launch {

/// A packed accessor has its sizes and its strides in arrays, and any other has
/// pointers to them.
struct AccessorClass {
  static std::optional<AccessorClass> of(QualType T);

  bool isPacked() const { return Sizes.Type->isArrayType(); }
  QualType element() const { return Data.Type->getPointeeType(); }
  QualType index() const {
    return {Sizes.Type->getPointeeOrArrayElementType(), 0};
  }

  ClassPart Data = {};
  ClassPart Sizes = {};
  ClassPart Strides = {};
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_ACCESSORCLASS_H
