//===- Classes.h - What objects of a class are made of --------------------===//

#ifndef CUDA_LAUNCH_SOURCE_CLASSES_H
#define CUDA_LAUNCH_SOURCE_CLASSES_H

#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include <optional>

namespace clang::cuda_launch {

/// Whether the two differ at most in their qualifiers.
inline bool isSameType(QualType A, QualType B) {
  return A->getCanonicalTypeUnqualified() == B->getCanonicalTypeUnqualified();
}

/// A base or a member.
struct ClassPart {
  QualType Type;
  int64_t Offset;
  /// Null for a base.
  const FieldDecl *Field;
};

/// In the order of their construction. Virtual bases have no fixed place, and
/// are left out, as are bit-fields.
SmallVector<ClassPart> partsOf(const CXXRecordDecl *Class);

/// Calls \p Visit on \p Class, and on each of its bases that is not virtual,
/// with its offset.
void forEachBase(
    const CXXRecordDecl *Class,
    llvm::function_ref<void(const CXXRecordDecl *, int64_t)> Visit);

/// Where an object of type \p Derived has its \p Base, which may be that type
/// itself. Nothing unless there is one such place.
std::optional<int64_t> offsetOfBase(QualType Derived, QualType Base);

/// The project's classes that an object of type \p T is or owns: as a base, as
/// a member, or inside a library's template such as std::vector.
SmallVector<const CXXRecordDecl *> projectClassesIn(QualType T);

/// The project's destructors that destroying an object of type \p T may call
/// first. Each calls those of its own bases and members.
SmallVector<const CXXDestructorDecl *> destructorsRunBy(QualType T);

/// Null unless \p T, which may be null, is an instance of that template of the
/// standard library.
const ClassTemplateSpecializationDecl *asStandard(QualType T, StringRef Name);

/// The template argument at \p Index; null if that is no type.
QualType typeArgument(const ClassTemplateSpecializationDecl *Instance,
                      unsigned Index);

/// The pointer type that an iterator of a vector is kept as; null if \p T is
/// another type. libc++'s iterators are not modelled.
QualType pointerOfIterator(QualType T);

/// Whether `new T` may give other memory than that of the host's heap.
bool hasOwnAllocator(ASTContext &AST, QualType T);

/// The operator delete that the class \p T declares or inherits, if it has just
/// one; or null.
const FunctionDecl *ownDeallocatorOf(QualType T);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_CLASSES_H
