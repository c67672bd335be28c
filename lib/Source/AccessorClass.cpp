//===- AccessorClass.cpp - The layout of PyTorch's accessors --------------===//

#include "Source/AccessorClass.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

std::optional<AccessorClass> AccessorClass::of(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !isFromLibrary(Class) ||
      !nameOf(Class).contains("TensorAccessor"))
    return std::nullopt;
  AccessorClass Found;
  forEachBase(Class, [&](const CXXRecordDecl *Base, int64_t Offset) {
    for (const FieldDecl *Field : Base->fields()) {
      ClassPart Part = {Field->getType(), Offset + offsetOf(Field), Field};
      if (nameOf(Field) == "data_")
        Found.Data = Part;
      else if (nameOf(Field) == "sizes_")
        Found.Sizes = Part;
      else if (nameOf(Field) == "strides_")
        Found.Strides = Part;
    }
  });
  if (!Found.Data.Field || !Found.Sizes.Field || !Found.Strides.Field)
    return std::nullopt;
  return Found;
}

} // namespace clang::cuda_launch
