//===- SourceEditor.h - Text and edits for fixes --------------------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_SOURCEEDITOR_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_SOURCEEDITOR_H

#include "Fixes/Framework/ProposedFix.h"
#include "Program/Program.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ParentMap.h"

namespace clang::cuda_launch {

/// Edits the text of one unit. Gives nothing for what lies in a macro's body, a
/// system header or another unit, so that a fix built from it stays out of
/// them.
class SourceEditor {
public:
  /// The edits are located in the home unit of \p Checked, which reports them.
  SourceEditor(const Unit &Code, Program &Checked)
      : Code(Code), Checked(Checked), AST(Code.ast()),
        SM(AST.getSourceManager()) {}

  std::optional<CharSourceRange> rangeOf(SourceRange Tokens) const;
  std::optional<StringRef> textOf(const Stmt *S) const;
  /// In parentheses, unless it binds as tightly as a product does.
  std::optional<std::string> operandText(const Expr *E) const;

  /// \p At is outside any macro.
  void insert(SourceLocation At, const Twine &Text, Fix &Edits) const;

  /// Each of these adds to \p Edits, and returns whether it could.
  bool replace(SourceRange Tokens, const Twine &Text, Fix &Edits) const;
  bool surround(const Stmt *S, const Twine &Before, const Twine &After,
                Fix &Edits) const;
  /// Converts \p E to the type \p To.
  bool convert(const Expr *E, StringRef To, Fix &Edits) const;
  bool swap(const Expr *A, const Expr *B, Fix &Edits) const;
  /// Puts \p Lines before or after \p S as statements of their own. If \p S is
  /// all there is to a branch or a loop, it gets braces.
  bool insertLines(const Stmt *S, const ParentMap &Parents, bool After,
                   ArrayRef<std::string> Lines, Fix &Edits) const;

  /// Puts \p S and then \p Lines under "if (Condition)".
  bool enclose(const Stmt *S, const ParentMap &Parents, StringRef Condition,
               ArrayRef<std::string> Lines, Fix &Edits) const;

  /// The innermost statement that holds \p S and that can be added to.
  const Stmt *editableStatement(const Stmt *S, const ParentMap &Parents) const;

  /// One level of indentation, as the lines around \p Loc have it.
  std::string indentStep(SourceLocation Loc) const;
  StringRef newline(SourceLocation Loc) const;

private:
  /// With its semicolon.
  std::optional<CharSourceRange> statementRange(const Stmt *S) const;
  StringRef restOfLine(SourceLocation Loc) const;
  bool ownsItsLines(CharSourceRange Statement) const;

  const Unit &Code;
  Program &Checked;
  const ASTContext &AST;
  const SourceManager &SM;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_SOURCEEDITOR_H
