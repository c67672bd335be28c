//===- ProgramText.h - The text behind the nodes of any unit --------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_PROGRAMTEXT_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_PROGRAMTEXT_H

#include "Fixes/Framework/OtherBuilds.h"
#include "Fixes/Framework/SourceEditor.h"
#include "Program/Program.h"
#include "Source/NameUses.h"
#include "Trace/Number.h"
#include "clang/Basic/SourceManager.h"
#include <map>

namespace clang::cuda_launch {

/// A real path and an offset. Unlike a SourceLocation, it is the same in all
/// the units that read the file.
using TextPlace = std::pair<StringRef, unsigned>;
/// Where a token is spelled, and where a macro puts it.
using TokenPlace = std::pair<TextPlace, TextPlace>;

/// What fixes look up in the text of one unit.
class UnitText {
public:
  /// Edits are given in the terms of the home unit of \p Checked.
  UnitText(Unit &Code, Program &Checked);

  const OtherBuilds &builds();
  /// Where the token at \p Loc is spelled.
  TextPlace placeOf(SourceLocation Loc);
  TokenPlace tokenAt(SourceLocation Loc) {
    return {placeOf(Loc), placeOf(SM.getFileLoc(Loc))};
  }

  Unit &Code;
  const SourceManager &SM;
  const SourceEditor Editor;
  NameUses Names;

private:
  std::optional<OtherBuilds> Builds;
  std::map<FileID, std::string> Paths;
};

/// An edit changes a piece of text, which instantiations, device passes and the
/// files that include a header all share. This leads from their nodes to it.
class ProgramText {
public:
  explicit ProgramText(Program &Checked) : Checked(Checked) {}

  /// Nodes may from now on come from \p Other too.
  void add(Program &Other) { Others.push_back(&Other); }

  UnitText &of(Unit &Code);
  UnitText &of(const Stmt *S) { return of(unitHolding(S)); }
  UnitText &of(const Decl *D) { return of(unitHolding(D)); }

  TokenPlace placeOfName(const Decl *D) {
    return of(D).tokenAt(D->getLocation());
  }
  TokenPlace placeOfOperator(const BinaryOperator *E) {
    return of(E).tokenAt(E->getOperatorLoc());
  }
  TextPlace beginOf(const Stmt *S) { return of(S).placeOf(S->getBeginLoc()); }
  /// Whether \p A, which may be null, is the same piece of text as \p B: in
  /// another unit, another instantiation, or another use of a macro.
  bool isWrittenAs(const Stmt *A, const Stmt *B);

  using KernelKey = std::pair<TokenPlace, StringRef>;
  /// The same for all kernels with one written definition. \p Kernel may be
  /// null.
  KernelKey keyOf(const FunctionDecl *Kernel);

  /// Adds the macros in the text of \p Code, which may be null, that have
  /// several definitions.
  void addVaryingMacros(const Stmt *Code, llvm::StringSet<> &Macros);
  /// The same for all that \p N was computed from.
  void addVaryingMacros(NumberRef N, llvm::StringSet<> &Macros);
  /// Whether one of \p Numbers comes through such a macro, so that the names
  /// behind it may be other ones in another build.
  bool mayDiffer(ArrayRef<NumberRef> Numbers);

private:
  Unit &unitHolding(const void *Node) const;

  Program &Checked;
  SmallVector<Program *, 0> Others;
  std::map<const Unit *, UnitText> Texts;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_PROGRAMTEXT_H
