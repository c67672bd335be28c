//===- Program.h - The units that one file is analysed with ---------------===//

#ifndef CUDA_LAUNCH_PROGRAM_PROGRAM_H
#define CUDA_LAUNCH_PROGRAM_PROGRAM_H

#include "Program/Location.h"
#include "Program/Unit.h"
#include "Program/UnitSource.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <memory>

namespace clang::cuda_launch {

/// The other units that use a function or a variable.
struct OtherUsers {
  /// Each one's own declaration of it.
  SmallVector<const NamedDecl *, 2> Declarations;
  /// Why there may be more; empty if there are none.
  StringRef WhyIncomplete;
  /// The files that may use it, and do not compile.
  SmallVector<std::string, 0> Broken;
};

/// The file that is being checked, which is the home unit, and the other units
/// that it leads to. Those are parsed when a question needs them, and dropped
/// at once if they have no part in the answer.
class Program {
public:
  /// Without a \p Source, the home unit is all that can be seen.
  Program(ASTContext &AST, Preprocessor &PP, UnitSource *Source = nullptr);
  /// With the real path \p File of a unit that \p Source has parsed as its
  /// home.
  Program(ParsedFile &Home, std::string File, UnitSource &Source);
  ~Program();

  Unit &home() const { return *Units.front().Code; }
  bool seesOtherFiles() const { return Source; }
  /// Null unless it sees other files.
  UnitSource *source() const { return Source; }
  /// How many units are in memory, the home unit included.
  size_t size() const { return Units.size(); }
  /// How many others have been parsed, whether or not they were kept.
  size_t countParsed() const { return IsBroken.size(); }

  /// The home unit, unless another has the statement or declaration \p Node.
  Unit &unitHolding(const void *Node) const;
  Unit &unitOf(const Decl *D) const;
  Unit &unitOf(const Stmt *S) const { return unitHolding(S); }
  bool isAtHome(const Decl *D) const { return &unitOf(D) == &home(); }
  bool isAtHome(const Stmt *S) const { return &unitOf(S) == &home(); }
  /// \p Where in the home unit's source manager, which comes to know the file.
  SourceLocation locate(Location Where);
  /// The same, outside any macro.
  SourceLocation fileLocOf(Location Where);
  /// The same as locate, for a unit of any program.
  SourceLocation locateFrom(const Unit &In, SourceLocation Where);

  /// The entry for \p F, which may be null, in the index of its own unit.
  const FunctionInfo *infoOf(const FunctionDecl *F) const {
    return F ? unitOf(F).index().find(F) : nullptr;
  }
  /// Whether \p A and \p B, in any units, declare one function or variable.
  bool areSame(const NamedDecl *A, const NamedDecl *B) const;

  /// The definition of the function or variable \p D; null if there is none, or
  /// if several could be linked with it.
  template <typename T> const T *definitionOf(const T *D) {
    return cast_or_null<T>(findDefinition(D));
  }
  /// The same, but null if that would take another unit than those in memory.
  template <typename T> const T *loadedDefinitionOf(const T *D) {
    return isDefinedInMemory(D) ? definitionOf(D) : nullptr;
  }
  /// Whether the unit of \p F has its body, if need be by instantiating it.
  bool hasBody(const FunctionDecl *F) const {
    return unitOf(F).definitionOf(F) && F->hasBody();
  }
  /// Why definitionOf gave null.
  StringRef whyUndefined(const NamedDecl *D) const;
  /// The files that definitionOf would parse first; none if it has been asked.
  std::vector<std::string> likelyDefinersOf(const NamedDecl *D);

  /// How many other files may use the definition \p D, going by their text.
  size_t countOtherUsers(const NamedDecl *D);
  /// How many of them have not been parsed.
  size_t countUnparsedUsers(const NamedDecl *D);
  /// Parses those files.
  const OtherUsers &otherUsersOf(const NamedDecl *D);
  /// Null until otherUsersOf has been asked.
  const OtherUsers *knownUsersOf(const NamedDecl *D) const;
  /// Has the run name the broken files among \p Users.
  void reportAsNeeded(const OtherUsers &Users);

  /// \p Kernel as the pass for \p Device defines it, or has held it back. Null
  /// if that pass does not compile, or lacks the kernel.
  const FunctionDecl *onDevice(const FunctionDecl *Kernel,
                               const Target *Device);
  /// The registers that a thread of \p Kernel uses on \p Device. Nothing unless
  /// the command was told to ask the compiler.
  std::optional<unsigned> registersOf(const FunctionDecl *Kernel,
                                      const Target &Device);

private:
  struct LoadedUnit {
    /// Null for the home unit.
    std::unique_ptr<ParsedFile> Parsed;
    std::unique_ptr<Unit> Code;
    /// Null for a host pass.
    const Target *Device = nullptr;
  };
  struct Resolution {
    const NamedDecl *Definition = nullptr;
    StringRef WhyNone;
  };
  enum class Search { Found, Absent, Broken, OverBudget };

  const Target *deviceOf(const Unit &U) const;
  WrittenName writtenNameOf(const NamedDecl *D) const;
  bool mayBeElsewhere(const NamedDecl *D) const;
  Search search(StringRef File, const Target *Device,
                llvm::function_ref<bool(Unit &)> IsNeeded);
  bool mayBeLinked(Unit &A, Unit &B);
  bool isDefinedInMemory(const NamedDecl *D);
  const NamedDecl *findDefinition(const NamedDecl *D);
  Resolution resolve(const NamedDecl *D);
  const std::vector<std::string> &likelyUsersOf(const NamedDecl *D);

  UnitSource *Source;
  std::vector<LoadedUnit> Units;
  /// Asking a unit for a node means searching all its memory.
  mutable llvm::DenseMap<const void *, Unit *> Holders;
  /// Has an entry for each unit that was parsed.
  std::map<std::pair<std::string, const Target *>, bool> IsBroken;
  std::map<std::pair<std::string, std::string>, bool> Linkable;
  llvm::DenseMap<const Decl *, Resolution> Definitions;
  /// How many units were in memory when none of them defined it.
  llvm::DenseMap<const Decl *, size_t> AbsentAt;
  std::map<const Decl *, std::vector<std::string>> LikelyUsers;
  std::map<const Decl *, OtherUsers> Users;
  /// The files that otherUsersOf has looked in, and all that they define.
  llvm::StringSet<> SearchedUsers;
  size_t FunctionsOfUsers = 0;
  llvm::StringMap<FileID> LocatedFiles;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_PROGRAM_PROGRAM_H
