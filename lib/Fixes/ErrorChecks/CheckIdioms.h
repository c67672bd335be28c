//===- CheckIdioms.h - The ways in which a project checks errors ----------===//

#ifndef CUDA_LAUNCH_FIXES_ERRORCHECKS_CHECKIDIOMS_H
#define CUDA_LAUNCH_FIXES_ERRORCHECKS_CHECKIDIOMS_H

#include "Fixes/ErrorChecks/Reaction.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// A macro or a function that acts on an error, as one statement.
struct CheckIdiom {
  /// What a use puts in the places of these.
  static constexpr StringRef Status = "@status";
  static constexpr StringRef Message = "@message";

  CheckIdiom() = default;
  /// One that is used with parentheses, and so far has no arguments.
  CheckIdiom(StringRef Name, Reaction Does, SourceLocation Definition)
      : Name(Name), Arguments(std::in_place), Does(Does),
        Definition(Definition) {}

  std::string Name;
  /// Nothing for a macro without parentheses. One that takes no Status fetches
  /// the last error itself.
  std::optional<SmallVector<std::string, 2>> Arguments;
  Reaction Does;
  SourceLocation Definition;
  /// The statements that use it, and the functions that they are in.
  SmallVector<std::pair<const Stmt *, const FunctionDecl *>> Uses;
  /// How many of them are for the last error.
  unsigned LaunchUses = 0;

  bool takesStatus() const {
    return Arguments && llvm::is_contained(*Arguments, Status);
  }
  std::string statement(StringRef Call, StringRef Text) const;
};

/// Those that the file uses and that do not drop the error; or failing any,
/// those that its headers offer. PyTorch's count wherever they are defined.
std::vector<CheckIdiom> findCheckIdioms(FixContext &Context);

/// The one that an option names, which takes just a status.
CheckIdiom idiomNamed(StringRef Name, ArrayRef<CheckIdiom> Known,
                      FileAnalysis &File);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_ERRORCHECKS_CHECKIDIOMS_H
