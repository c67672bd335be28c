//===- Reaction.h - What code does about a failure ------------------------===//

#ifndef CUDA_LAUNCH_FIXES_ERRORCHECKS_REACTION_H
#define CUDA_LAUNCH_FIXES_ERRORCHECKS_REACTION_H

#include "Query/FileAnalysis.h"

namespace clang {
class MacroInfo;
} // namespace clang

namespace clang::cuda_launch {

/// What a check may do, itself or through the functions that it calls.
struct Reaction {
  bool Aborts = false;
  /// Also by way of a function out of sight.
  bool Throws = false;
  /// By a return or a goto.
  bool Leaves = false;
  /// By a break or a continue, which mean something else in another place.
  bool Jumps = false;
  bool Synchronizes = false;
  bool FetchesLastError = false;
  /// Whether it names a variable or a member of the function that it is in.
  bool NamesLocals = false;
  /// For a macro without a use to look at, how many `if`s it has in all.
  unsigned Tests = 0;

  bool stops() const { return Aborts || Throws || Leaves || Jumps; }
};

/// Without what \p Argument, which may be null, does in it.
Reaction reactionOf(const Stmt *Check, const Stmt *Argument = nullptr);
/// \p Callee is null if it is out of sight.
Reaction reactionOfCalling(const FunctionDecl *Callee);
/// For a macro of which the file has no use to look at.
Reaction reactionOf(const MacroInfo &Macro, FileAnalysis &File);

/// Whether the tests in \p Check plainly send a failure past all that it does.
bool letsFailurePass(const Stmt *Check, const ASTContext &AST);

/// The global function or one of the project's functions by that name, or null.
const FunctionDecl *findFunction(FileAnalysis &File, StringRef Name);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_ERRORCHECKS_REACTION_H
