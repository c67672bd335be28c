//===- Unit.h - One translation unit of a program -------------------------===//

#ifndef CUDA_LAUNCH_PROGRAM_UNIT_H
#define CUDA_LAUNCH_PROGRAM_UNIT_H

#include "Program/UnitSource.h"
#include "Source/ArchDependence.h"
#include "Source/FunctionIndex.h"
#include "llvm/ADT/StringMap.h"
#include <memory>
#include <optional>
#include <string>

namespace clang {
class MangleContext;
} // namespace clang

namespace clang::cuda_launch {

/// Whether no other unit may define \p D too, as one may an inline function, a
/// static one or an instance of a template.
bool isSoleDefinition(const NamedDecl *D);

/// One pass over one file, and what is looked up in it.
class Unit {
public:
  /// \p File is the real path of the source.
  Unit(ASTContext &AST, Preprocessor &PP, std::string File);
  Unit(ParsedFile &Parsed, std::string File);
  ~Unit();

  ASTContext &ast() const { return AST; }
  Preprocessor &preprocessor() const { return PP; }
  StringRef file() const { return File; }
  const FunctionIndex &index();
  ArchDependence &arch() { return Arch; }

  /// Whether \p Node, a statement or a declaration, is part of this tree.
  bool holds(const void *Node) const;
  /// The real path of the file that \p Loc is expanded in; empty if none.
  std::string fileAt(SourceLocation Loc) const;
  /// Whether \p D is written in the source itself, and not in a header.
  bool isInSource(const Decl *D) const {
    return fileAt(D->getLocation()) == File;
  }

  /// As ownDefinitionOf, after instantiating a kernel that was held back.
  const NamedDecl *definitionOf(const NamedDecl *D);

  /// The name by which the linker knows this unit's function or variable \p D.
  StringRef linkerName(const NamedDecl *D);
  /// The project's functions and variables of that name, as instantiated.
  SmallVector<const NamedDecl *, 1> declarationsNamed(StringRef Name) {
    return names().lookup(Name);
  }
  /// This unit's declaration of what \p D is in \p Other; or null.
  const NamedDecl *counterpartOf(const NamedDecl *D, Unit &Other);
  /// Whether both define one name, such as main, so that no program has both.
  bool excludes(Unit &Other);

private:
  using NameTable = llvm::StringMap<SmallVector<const NamedDecl *, 1>>;

  const NameTable &names();
  void addNames(const Decl *D);

  ASTContext &AST;
  Preprocessor &PP;
  /// Null if the tree is complete, and someone else's.
  ParsedFile *Parsed = nullptr;
  std::string File;
  std::optional<FunctionIndex> Index;
  ArchDependence Arch;
  mutable llvm::DenseMap<FileID, std::string> RealPaths;
  /// The project's functions and variables. Few of them need to be mangled.
  std::optional<NameTable> Names;
  std::unique_ptr<MangleContext> Mangler;
  llvm::BumpPtrAllocator Strings;
  llvm::DenseMap<const Decl *, StringRef> LinkerNames;
};

/// The declaration of \p D, a function or a variable, that defines it in its
/// own unit; or null.
const NamedDecl *ownDefinitionOf(const NamedDecl *D);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_PROGRAM_UNIT_H
