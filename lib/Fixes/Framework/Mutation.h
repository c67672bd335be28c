//===- Mutation.h - Whether code changes a variable -----------------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_MUTATION_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_MUTATION_H

#include "clang/AST/Decl.h"

namespace clang::cuda_launch {

/// Whether \p Code may change \p Variable, or a field of it.
bool isChanged(const VarDecl *Variable, const Stmt *Code);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_MUTATION_H
