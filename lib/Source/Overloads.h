//===- Overloads.h - Which function some arguments select -----------------===//

#ifndef CUDA_LAUNCH_SOURCE_OVERLOADS_H
#define CUDA_LAUNCH_SOURCE_OVERLOADS_H

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

namespace clang::cuda_launch {

// The bodies of libraries are not parsed, so Clang has not resolved the calls
// that they make. These functions do so where the choice is plain, and give
// null otherwise.

const CXXConstructorDecl *selectConstructor(const CXXRecordDecl *Class,
                                            ArrayRef<const Expr *> Arguments);

const CXXMethodDecl *selectCallOperator(const CXXRecordDecl *Class,
                                        ArrayRef<const Expr *> Arguments);

/// An expression for an operand or a call that the source does not spell out.
/// It is shown as \p Where.
const Expr *standIn(const ASTContext &AST, QualType T, ExprValueKind Kind,
                    const Expr *Where);
const Expr *standIn(const ASTContext &AST, QualType T, SourceLocation Where);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_OVERLOADS_H
