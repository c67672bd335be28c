//===- Damage.h - The declarations that errors have touched ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_FRONTEND_DAMAGE_H
#define CUDA_LAUNCH_DRIVER_FRONTEND_DAMAGE_H

#include "Driver/Frontend/ErrorLog.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace clang::cuda_launch {

/// Clang drops what it cannot compile, and then without a word the code that
/// depends on that. This finds all the declarations that may lack something.
class Damage {
public:
  /// \p Scope has the project's top-level declarations.
  Damage(ArrayRef<Decl *> Scope, const ErrorLog &Log, const SourceManager &SM);

  /// An error whose reach is not known; or null.
  const ParseError *unbounded() const { return Unbounded; }
  /// Each with the gravest error that led to it.
  const llvm::MapVector<Decl *, const ParseError *> &touched() const {
    return Touched;
  }
  /// All those of the project, with members and the instances of templates.
  ArrayRef<Decl *> declarations() const { return All; }
  /// The outermost function around \p Place, or else the outermost class or
  /// other declaration; or null.
  Decl *writtenAt(SourceLocation Place) const;

private:
  struct Extent {
    unsigned Begin;
    Decl *Written;
  };
  /// By the file and the offset at which each ends.
  using Extents = std::map<std::pair<FileID, unsigned>, Extent>;

  void collect(Decl *D);
  void addExtent(Decl *D);
  void blame(const ParseError &Error);
  void touch(Decl *D, const ParseError &Error);
  void touchAt(Decl *D, SourceLocation Place, const ParseError &Error);
  void spread(const ErrorLog &Log);

  const SourceManager &SM;
  std::vector<Decl *> All;
  Extents Functions, Others;
  llvm::MapVector<Decl *, const ParseError *> Touched;
  /// The names that may have lost their meaning.
  llvm::DenseMap<const IdentifierInfo *, const ParseError *> Names;
  const ParseError *Unbounded = nullptr;
};

/// What \p D is instantiated from, or else \p D.
Decl *writtenFormOf(Decl *D);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRONTEND_DAMAGE_H
