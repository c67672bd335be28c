//===- HiddenReaders.h - Code that reads the error without a call ---------===//

#ifndef CUDA_LAUNCH_ERRORFLOW_HIDDENREADERS_H
#define CUDA_LAUNCH_ERRORFLOW_HIDDENREADERS_H

#include "Source/FunctionIndex.h"

namespace clang::cuda_launch {

/// The classes with a destructor or a call operator that may read the error,
/// which can run without a call in sight.
class HiddenReaders {
public:
  explicit HiddenReaders(const FunctionIndex &Index);

  /// Whether an object of \p Class, which may be null, may be one.
  bool mayBe(const CXXRecordDecl *Class) const;
  /// As std::for_each runs a lambda, and a unique_ptr a destructor.
  bool mayBeRunBy(const FunctionDecl *Library) const;
  bool includesLambda() const {
    return llvm::any_of(Classes, std::mem_fn(&CXXRecordDecl::isLambda));
  }

private:
  bool mayBeIn(QualType T) const;

  SmallVector<const CXXRecordDecl *> Classes;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_ERRORFLOW_HIDDENREADERS_H
