//===- SourceEditor.cpp - Text and edits for fixes ------------------------===//

#include "Fixes/Framework/SourceEditor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cuda_launch {

std::optional<CharSourceRange> SourceEditor::rangeOf(SourceRange Tokens) const {
  if (Tokens.isInvalid())
    return std::nullopt;
  CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), SM, AST.getLangOpts());
  if (Range.isInvalid() || SM.isInSystemHeader(Range.getBegin()) ||
      !SM.getFileEntryRefForID(SM.getFileID(Range.getBegin())))
    return std::nullopt;
  return Range;
}

std::optional<StringRef> SourceEditor::textOf(const Stmt *S) const {
  std::optional<CharSourceRange> Range =
      S && Code.holds(S) ? rangeOf(S->getSourceRange()) : std::nullopt;
  if (!Range)
    return std::nullopt;
  return Lexer::getSourceText(*Range, SM, AST.getLangOpts());
}

std::optional<std::string> SourceEditor::operandText(const Expr *E) const {
  std::optional<StringRef> Text = textOf(E);
  if (!Text)
    return std::nullopt;
  const Expr *Written = E->IgnoreImplicit();
  const auto *Binary = dyn_cast<BinaryOperator>(Written);
  bool IsLoose =
      isa<AbstractConditionalOperator, CXXOperatorCallExpr>(Written) ||
      (Binary && !Binary->isMultiplicativeOp());
  return IsLoose ? ("(" + *Text + ")").str() : Text->str();
}

void SourceEditor::insert(SourceLocation At, const Twine &Text,
                          Fix &Edits) const {
  Edits.push_back(
      FixItHint::CreateInsertion(Checked.locateFrom(Code, At), Text.str()));
}

bool SourceEditor::replace(SourceRange Tokens, const Twine &Text,
                           Fix &Edits) const {
  std::optional<CharSourceRange> Range = rangeOf(Tokens);
  if (Range)
    Edits.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(
            Checked.locateFrom(Code, Range->getBegin()),
            Checked.locateFrom(Code, Range->getEnd())),
        Text.str()));
  return Range.has_value();
}

bool SourceEditor::surround(const Stmt *S, const Twine &Before,
                            const Twine &After, Fix &Edits) const {
  std::optional<CharSourceRange> Range = rangeOf(S->getSourceRange());
  if (!Range)
    return false;
  for (const auto &[Loc, Text] : {std::pair(Range->getBegin(), Before.str()),
                                  std::pair(Range->getEnd(), After.str())})
    if (!Text.empty())
      insert(Loc, Text, Edits);
  return true;
}

bool SourceEditor::convert(const Expr *E, StringRef To, Fix &Edits) const {
  return AST.getLangOpts().CPlusPlus
             ? surround(E, "static_cast<" + To + ">(", ")", Edits)
             : surround(E, "(" + To + ")(", ")", Edits);
}

bool SourceEditor::swap(const Expr *A, const Expr *B, Fix &Edits) const {
  std::optional<StringRef> First = textOf(A);
  std::optional<StringRef> Second = textOf(B);
  return First && Second && *First != *Second &&
         replace(A->getSourceRange(), *Second, Edits) &&
         replace(B->getSourceRange(), *First, Edits);
}

StringRef SourceEditor::restOfLine(SourceLocation Loc) const {
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  return SM.getBufferData(File).drop_front(Offset).take_until(
      isVerticalWhitespace);
}

StringRef SourceEditor::newline(SourceLocation Loc) const {
  return SM.getBufferData(SM.getFileID(Loc)).detectEOL() == "\r\n" ? "\r\n"
                                                                   : "\n";
}

std::string SourceEditor::indentStep(SourceLocation Loc) const {
  // The least that a line after an opening brace is indented beyond it.
  static constexpr size_t Reach = 4000;
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  SmallVector<StringRef, 128> Lines;
  SM.getBufferData(File)
      .substr(Offset - std::min<size_t>(Offset, Reach), 2 * Reach)
      .split(Lines, '\n');
  StringRef Step;
  for (auto [Line, Next] : llvm::zip(Lines, llvm::drop_begin(Lines))) {
    StringRef Deeper = Next.take_while(isHorizontalWhitespace);
    if (Line.rtrim().ends_with("{") && !Next.trim().empty() &&
        Deeper.consume_front(Line.take_while(isHorizontalWhitespace)) &&
        !Deeper.empty() && (Step.empty() || Deeper.size() < Step.size()))
      Step = Deeper;
  }
  return Step.empty() ? "  " : Step.str();
}

std::optional<CharSourceRange>
SourceEditor::statementRange(const Stmt *S) const {
  std::optional<CharSourceRange> Range = rangeOf(S->getSourceRange());
  if (!Range)
    return std::nullopt;
  auto [File, Offset] = SM.getDecomposedLoc(Range->getEnd());
  StringRef Rest = SM.getBufferData(File).drop_front(Offset);
  StringRef Next = Rest.ltrim();
  if (Next.starts_with(";") && !isa<DeclStmt>(S))
    Range->setEnd(Range->getEnd().getLocWithOffset(
        static_cast<int>(Rest.size() - Next.size() + 1)));
  else if (!isa<DeclStmt>(S) &&
           (isa<Expr, DoStmt>(S) || SM.isMacroArgExpansion(S->getEndLoc())))
    return std::nullopt;
  return Range;
}

/// Whether \p S is a statement of its own, and not part of a loop's header.
static bool standsAlone(const Stmt *S, const Stmt *Parent) {
  if (isa<CompoundStmt, SwitchCase, LabelStmt>(Parent))
    return true;
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return S == If->getThen() || S == If->getElse();
  if (const auto *Do = dyn_cast<DoStmt>(Parent))
    return S == Do->getBody();
  return isa<ForStmt, WhileStmt, CXXForRangeStmt>(Parent) &&
         S == llvm::to_vector(Parent->children()).back();
}

const Stmt *SourceEditor::editableStatement(const Stmt *S,
                                            const ParentMap &Parents) const {
  for (const Stmt *Parent = Parents.getParent(S);
       Parent && !isa<LambdaExpr>(Parent);
       S = Parent, Parent = Parents.getParent(S)) {
    // In "#define RUN(k) if (ready) k", nothing can be added next to k.
    bool IsInMacro =
        Parent->getBeginLoc().isMacroID() &&
        SM.getFileLoc(Parent->getBeginLoc()) == SM.getFileLoc(S->getBeginLoc());
    if (standsAlone(S, Parent) && !IsInMacro && statementRange(S))
      return S;
  }
  return nullptr;
}

bool SourceEditor::ownsItsLines(CharSourceRange Statement) const {
  SourceLocation Begin = Statement.getBegin();
  StringRef Rest = restOfLine(Statement.getEnd()).trim();
  return SM.getSpellingColumnNumber(Begin) ==
             Lexer::getIndentationForLine(Begin, SM).size() + 1 &&
         (Rest.empty() || Rest.starts_with("//"));
}

bool SourceEditor::enclose(const Stmt *S, const ParentMap &Parents,
                           StringRef Condition, ArrayRef<std::string> Lines,
                           Fix &Edits) const {
  std::optional<CharSourceRange> Range = statementRange(S);
  if (!Range)
    return false;
  SourceLocation Begin = Range->getBegin();
  bool OwnsLines = ownsItsLines(*Range);
  std::string Step = OwnsLines ? indentStep(Begin) : "";
  SmallVector<std::string> Rest;
  for (const std::string &Line : Lines)
    Rest.push_back(Step + Line);
  Rest.push_back("}");
  if (!insertLines(S, Parents, /*After=*/true, Rest, Edits))
    return false;

  std::string Break =
      OwnsLines
          ? (newline(Begin) + Lexer::getIndentationForLine(Begin, SM) + Step)
                .str()
          : " ";
  insert(Begin, "if (" + Condition + ") {" + Break, Edits);
  StringRef Text = Lexer::getSourceText(*Range, SM, AST.getLangOpts());
  for (auto [Offset, Character] : llvm::enumerate(Text))
    if (Character == '\n' && OwnsLines)
      insert(Begin.getLocWithOffset(static_cast<int>(Offset) + 1), Step, Edits);
  return true;
}

bool SourceEditor::insertLines(const Stmt *S, const ParentMap &Parents,
                               bool After, ArrayRef<std::string> Lines,
                               Fix &Edits) const {
  std::optional<CharSourceRange> Range = statementRange(S);
  if (!Range)
    return false;
  SourceLocation Begin = Range->getBegin();
  SourceLocation End = Range->getEnd();
  StringRef Indent = Lexer::getIndentationForLine(Begin, SM);
  std::string Break = (newline(Begin) + Indent).str();
  bool OwnsLine = ownsItsLines(*Range);
  if (OwnsLine)
    End = End.getLocWithOffset(static_cast<int>(restOfLine(End).size()));

  std::string Added;
  for (StringRef Line : Lines) {
    std::string Separator = OwnsLine ? Break : " ";
    std::string Text = (OwnsLine ? Line : Line.ltrim()).str();
    Added += After ? Separator + Text : Text + Separator;
  }
  std::string Opening = After ? "" : Added;
  std::string Closing = After ? Added : "";

  const Stmt *Parent = Parents.getParent(S);
  if (!isa<CompoundStmt, SwitchCase, LabelStmt>(Parent)) {
    // The opening brace goes after "if (...)", unless a comment or a directive
    // ends that line.
    auto [File, Offset] = SM.getDecomposedLoc(Begin);
    StringRef Before = SM.getBufferData(File).take_front(Offset).rtrim();
    StringRef Header = Before.rsplit('\n').second;
    if (OwnsLine && !Header.contains("//") &&
        !Header.ltrim().starts_with("#")) {
      insert(SM.getComposedLoc(File, Before.size()), " {", Edits);
      SourceLocation Keyword = SM.getFileLoc(Parent->getBeginLoc());
      Closing +=
          (newline(Begin) + Lexer::getIndentationForLine(Keyword, SM) + "}")
              .str();
    } else {
      Opening = "{ " + Opening;
      Closing += OwnsLine ? Break + "}" : " }";
    }
  }
  if (!Opening.empty())
    insert(Begin, Opening, Edits);
  if (!Closing.empty())
    insert(End, Closing, Edits);
  return true;
}

} // namespace clang::cuda_launch
