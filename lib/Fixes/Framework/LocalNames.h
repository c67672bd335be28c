//===- LocalNames.h - What a name means where an edit lands ---------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_LOCALNAMES_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_LOCALNAMES_H

#include "Fixes/Framework/FixContext.h"
#include "Fixes/Framework/SourceEditor.h"
#include "Trace/Number.h"
#include "clang/AST/Decl.h"
#include "clang/AST/ParentMap.h"
#include <optional>

namespace clang::cuda_launch {

/// The declaration in \p In that \p Name stands for at \p Site, or null.
const NamedDecl *findLocal(StringRef Name, const FunctionDecl *In,
                           const Stmt *Site, const ParentMap &Parents);

/// Text that gives the value \p N at \p Site in \p In, made of what keeps its
/// value and is not hidden there. \p Editor is that of their unit.
std::optional<std::string> textAt(FixContext &Context,
                                  const SourceEditor &Editor,
                                  const FunctionDecl *In, const Stmt *Site,
                                  NumberRef N);

/// Whether a name in \p Text stands for something else at \p Site than it does
/// in the outermost block of \p In.
bool hidesNames(StringRef Text, const FunctionDecl *In, const Stmt *Site,
                const ParentMap &Parents);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_LOCALNAMES_H
