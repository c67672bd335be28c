//===- OtherBuilds.h - What the text would be under other macros ----------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_OTHERBUILDS_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_OTHERBUILDS_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// A parse shows one branch of each #if, and an edit lands in all builds.
class OtherBuilds {
public:
  OtherBuilds(ASTContext &AST, Preprocessor &PP);

  /// Whether each build that has the code at \p Where also has that at \p What.
  bool alwaysHas(SourceLocation What, SourceLocation Where) const;

  /// The text after the name, in each #define of \p Macro in the project.
  ArrayRef<StringRef> definitionsOf(StringRef Macro) const;

  /// Adds the macros in the text of \p Code that have several definitions.
  void addVaryingMacros(const Stmt *Code, llvm::StringSet<> &Macros) const;

  /// Whether the part \p Range of \p Body, with the macros and the functions
  /// that it names, differs between builds and has in one of them a word for
  /// which \p Matches holds.
  bool mayHave(const Stmt *Body, SourceRange Range,
               llvm::function_ref<bool(StringRef)> Matches) const;

private:
  /// From an #if, #elif or #else to the next, as offsets.
  using Branch = std::pair<unsigned, unsigned>;

  void scan(FileEntryRef File, StringRef Text);
  StringRef textOf(SourceRange Range) const;

  ASTContext &AST;
  llvm::DenseMap<const FileEntry *, SmallVector<Branch, 0>> Branches;
  llvm::StringMap<SmallVector<StringRef, 1>> Definitions;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_OTHERBUILDS_H
