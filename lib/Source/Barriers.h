//===- Barriers.h - Recognises code that needs a whole group --------------===//

#ifndef CUDA_LAUNCH_SOURCE_BARRIERS_H
#define CUDA_LAUNCH_SOURCE_BARRIERS_H

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"

namespace clang::cuda_launch {

/// Whether \p F belongs to a library whose functions work as a group of
/// threads, and read the thread's position for themselves.
bool isFromGroupLibrary(const FunctionDecl *F);

/// Whether all threads of a block or a warp must call the library function \p
/// F.
bool isCollective(const FunctionDecl *F);

/// The same for inline PTX.
bool mayBeCollective(const AsmStmt *S, const ASTContext &AST);

/// The same for a word of code that this parse leaves out.
bool mayBeCollective(StringRef Word);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_BARRIERS_H
