//===- ArchDependence.h - Code that __CUDA_ARCH__ changes -----------------===//

#ifndef CUDA_LAUNCH_SOURCE_ARCHDEPENDENCE_H
#define CUDA_LAUNCH_SOURCE_ARCHDEPENDENCE_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::cuda_launch {

/// A file is parsed once, for one side and one target, so code that depends on
/// __CUDA_ARCH__ may not be the code that runs. This finds such code from the
/// text, because a precompiled header hides what the preprocessor did.
class ArchDependence {
public:
  ArchDependence(ASTContext &AST, Preprocessor &PP) : AST(AST), PP(PP) {}

  /// Whether this parse is the one that code on that side is compiled from.
  bool isParsedFor(bool Device) const;

  /// Where \p D first depends on __CUDA_ARCH__, through a directive, a macro or
  /// a constant; invalid if it does not. Of a function only the body counts.
  SourceLocation firstIn(const Decl *D);
  bool affects(const Expr *E);
  /// Whether \p Kernel, its attributes or what it calls depend on it.
  bool reaches(const FunctionDecl *Kernel);

  /// Of the unit's files, other than system headers.
  SmallVector<StringRef, 0> texts();

  /// Whether the project may have its own \p Function for some targets.
  bool mayDefine(StringRef Function);

private:
  struct Directives;
  /// From an #if to its #endif, as offsets.
  using Region = std::pair<unsigned, unsigned>;

  void scanProject();
  bool propagate(const Directives &File);
  bool isInRegion(SourceLocation Loc) const;
  SourceLocation firstInText(SourceRange Range) const;
  SourceLocation firstReference(const Stmt *Code, const Decl *Within);

  ASTContext &AST;
  Preprocessor &PP;
  bool IsScanned = false;
  /// Macros whose being defined, or whose body, depends on it.
  llvm::StringSet<> Macros;
  /// Those that stand for more than a qualifier, and so change what code does.
  llvm::StringSet<> MacrosInCode;
  llvm::DenseMap<const FileEntry *, SmallVector<Region, 0>> Regions;
  llvm::StringMap<bool> MayDefine;
  llvm::DenseMap<const Decl *, bool> Reaches;
  SmallVector<std::pair<FileEntryRef, StringRef>, 0> Texts;
  llvm::DenseMap<const Decl *, SourceLocation> Known;
  unsigned Depth = 0;
};

/// The target that Clang falls back on, which is nobody's choice.
inline constexpr unsigned ClangsDefaultVersion = 52;

/// The compute capability of a device pass; 0 for a host pass or the default.
unsigned chosenDeviceVersion(const ASTContext &AST);

/// The headers and the main file, other than system headers.
SmallVector<FileEntryRef> projectFiles(Preprocessor &PP);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_ARCHDEPENDENCE_H
