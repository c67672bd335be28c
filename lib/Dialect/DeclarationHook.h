//===- DeclarationHook.h - Sees a declaration before Clang checks it ------===//

#ifndef CUDA_LAUNCH_DIALECT_DECLARATIONHOOK_H
#define CUDA_LAUNCH_DIALECT_DECLARATIONHOOK_H

#include "clang/Sema/ParsedAttr.h"

namespace clang::cuda_launch {

/// Clang applies attributes to a declaration before it compares that with the
/// earlier ones. So an attribute that is in force everywhere, as if by `#pragma
/// clang attribute`, can amend each function and variable in time.
class DeclarationHook {
public:
  /// Must come before any parse.
  static void registerAttribute();

  /// This must outlive the parse of \p S.
  void install(Sema &S);

private:
  AttributeFactory Factory;
  AttributePool Pool{Factory};
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DIALECT_DECLARATIONHOOK_H
