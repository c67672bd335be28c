//===- DisabledAssertions.cpp - Assertions that NDEBUG removed ------------===//

#include "Evaluator/DisabledAssertions.h"
#include "Assumptions/Assumptions.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace clang::cuda_launch {

/// Whether \p S is all that is left of a macro that is switched off.
static bool isRemnant(const Stmt *S) {
  if (const auto *Null = dyn_cast<NullStmt>(S))
    return Null->hasLeadingEmptyMacro();
  if (!S->getBeginLoc().isMacroID() || !isa<Expr, DoStmt, CompoundStmt>(S))
    return false;
  bool DoesSomething = false;
  walkStmts(S, [&](const Stmt *Part) {
    DoesSomething |= isa<DeclRefExpr, MemberExpr, ReturnStmt, DeclStmt>(Part);
    return !DoesSomething && !isa<UnaryExprOrTypeTraitExpr>(Part);
  });
  return !DoesSomething;
}

/// Whether all that an assertion of \p Words says of \p Name is "Name > 0".
static bool saysOnlyPositive(ArrayRef<StringRef> Words, StringRef Name) {
  for (auto [Index, Word] : llvm::enumerate(Words)) {
    if (llvm::is_contained({"||", "or", "!", "not", "?"}, Word))
      return false;
    ArrayRef<StringRef> After = Words.drop_front(Index + 1);
    if (Word == Name &&
        !(Index > 0 && llvm::is_contained({"(", "&&"}, Words[Index - 1]) &&
          After.size() > 2 && After[0] == ">" && After[1] == "0" &&
          llvm::is_contained({")", "&&", ","}, After[2])))
      return false;
  }
  return true;
}

/// The tokens of \p S as it was written. Empty unless it may be an assertion.
static SmallVector<StringRef>
wordsOfAssertion(const ASTContext &AST, const Stmt *S, SourceLocation After) {
  const SourceManager &SM = AST.getSourceManager();
  CharSourceRange Written = SM.getExpansionRange(S->getSourceRange());
  if (isa<NullStmt>(S) && After.isValid())
    Written.setBegin(SM.getExpansionRange(After).getEnd());

  SmallVector<StringRef> Words;
  bool MayAssert = false;
  forEachRawToken(Lexer::getSourceText(Written, SM, AST.getLangOpts()),
                  [&](const Token &Tok, StringRef Word) {
                    Words.push_back(Word);
                    MayAssert |=
                        Tok.isOneOf(tok::equalequal, tok::exclaimequal,
                                    tok::exclaim, tok::less, tok::lessequal,
                                    tok::greater, tok::greaterequal,
                                    tok::percent, tok::amp) ||
                        assumed::namesAssertion(Word);
                  });
  if (!MayAssert)
    Words.clear();
  return Words;
}

/// In source order, so that terms are numbered alike on every run.
static SmallVector<const VarDecl *>
variablesNamed(const Frame &In, const llvm::StringSet<> &Names) {
  SmallVector<const VarDecl *> Named;
  for (const auto &[D, Address] : In.Variables)
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Names.contains(nameOf(Variable)))
      Named.push_back(Variable);
  llvm::sort(Named, [](const VarDecl *A, const VarDecl *B) {
    return A->getLocation() < B->getLocation();
  });
  return Named;
}

void DisabledAssertions::honour(const Stmt *S, SourceLocation After) {
  // A library asserts what its callers owe it, such as an index within bounds.
  if (isFromLibrary(Run.frame().Function))
    return;
  if (!Run.isLive() || !isRemnant(S))
    return;
  SmallVector<StringRef> Words = wordsOfAssertion(ast(), S, After);
  llvm::StringSet<> Names;
  Names.insert(Words.begin(), Words.end());

  SmallVector<Term> Operands;
  auto AddNamedFields = [&](const Value &Address, QualType T) {
    if (const RecordDecl *Record = T->getAsRecordDecl())
      for (const FieldDecl *Field : Record->fields())
        if (Names.contains(nameOf(Field)) && !Field->isBitField())
          appendNumbers(Values.advance(Address, offsetOf(Field)), Field,
                        Operands);
  };
  for (const VarDecl *Variable : variablesNamed(Run.frame(), Names)) {
    Value Address = Run.frame().Variables.lookup(Variable);
    QualType T = Variable->getType().getNonReferenceType();
    if (T->isPointerType())
      AddNamedFields(Mem.load(Address, T, nullptr), T->getPointeeType());
    else if (T->isRecordType())
      AddNamedFields(Address, T);
    else if (integerType(ast(), T) && saysOnlyPositive(Words, nameOf(Variable)))
      Run.assume(Terms.exceeds(
          Values.numberOf(Mem.load(Address, T, nullptr), T)->Value, 0));
    else
      appendNumbers(Address, Variable, Operands);
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Run.frame().Function);
      Method && Method->isInstance() && !Method->getParent()->isLambda())
    AddNamedFields(Run.frame().This, Method->getFunctionObjectParameterType());

  llvm::erase_if(Operands, [](Term T) { return T->isConstant(); });
  if (!Operands.empty())
    Run.assumeUnknownOf(Operands);
}

/// Adds the integer that \p D is, or the first few if it is an array of them.
void DisabledAssertions::appendNumbers(const Value &Address, const ValueDecl *D,
                                       SmallVectorImpl<Term> &Operands) {
  static constexpr int64_t MaxElements = 8;
  QualType Whole = D->getType().getNonReferenceType();
  QualType T = ast().getBaseElementType(Whole);
  if (!integerType(ast(), T))
    return;
  int64_t Size = sizeOf(ast(), T);
  for (int64_t Index = 0;
       Index < std::min(MaxElements, sizeOf(ast(), Whole) / Size); ++Index)
    Operands.push_back(
        Values
            .numberOf(
                Mem.load(Values.advance(Address, Index * Size), T, nullptr), T)
            ->Value);
}

} // namespace clang::cuda_launch
