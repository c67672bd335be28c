//===- NameUses.h - Where the project's text may name a declaration -------===//

#ifndef CUDA_LAUNCH_SOURCE_NAMEUSES_H
#define CUDA_LAUNCH_SOURCE_NAMEUSES_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// The evaluation sees only code that this build compiles and instantiates. The
/// text also has the other branches of each #if, unused macros and templates.
class NameUses {
public:
  NameUses(ASTContext &AST, Preprocessor &PP) : AST(AST), PP(PP) {}

  /// Whether \p Known are all the places that may name \p D, other than its
  /// declarations.
  bool areAll(const NamedDecl *D, ArrayRef<SourceLocation> Known);

private:
  /// A file may be included twice, or come from a precompiled header.
  using FileOffset = std::pair<const FileEntry *, unsigned>;
  struct Mention {
    unsigned Offset;
    /// The macro whose body it is in, or empty.
    StringRef Macro;
  };
  using Words = llvm::StringMap<SmallVector<Mention, 1>>;
  class Explainer;

  FileOffset placeOf(SourceLocation Loc) const;
  ArrayRef<Mention> mentionsOf(StringRef Name, FileEntryRef File);
  const Words &wordsOf(FileEntryRef File);
  bool isOnlyUsedAt(StringRef Macro,
                    const llvm::SmallDenseSet<FileOffset> &Known,
                    unsigned Depth);

  ASTContext &AST;
  Preprocessor &PP;
  SmallVector<FileEntryRef> Project;
  llvm::DenseMap<const FileEntry *, std::unique_ptr<Words>> Files;
  /// For each name in the AST, where what it stands for is first declared. That
  /// is nowhere for a declaration itself.
  std::optional<llvm::DenseMap<FileOffset, SmallVector<FileOffset, 1>>>
      Meanings;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_NAMEUSES_H
