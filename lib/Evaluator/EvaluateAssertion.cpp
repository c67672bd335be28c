//===- EvaluateAssertion.cpp - Assertions that NDEBUG removed -------------===//

#include "Evaluator/Evaluator.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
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

/// NDEBUG removes an assertion from the AST, but not from the author's
/// contract. A witness must then not depend on the variables that it names.
void Evaluator::honourDisabledAssertion(const Stmt *S, SourceLocation After) {
  if (!Now.IsLive || !isRemnant(S))
    return;
  const SourceManager &SM = AST.getSourceManager();
  CharSourceRange Written = SM.getExpansionRange(S->getSourceRange());
  if (isa<NullStmt>(S) && After.isValid())
    Written.setBegin(SM.getExpansionRange(After).getEnd());

  SmallVector<StringRef> Words;
  llvm::StringSet<> Names;
  bool Compares = false;
  forEachRawToken(Lexer::getSourceText(Written, SM, AST.getLangOpts()),
                  [&](const Token &Tok, StringRef Word) {
                    Words.push_back(Word);
                    Names.insert(Word);
                    Compares |= Tok.isOneOf(
                        tok::equalequal, tok::exclaimequal, tok::exclaim,
                        tok::less, tok::lessequal, tok::greater,
                        tok::greaterequal, tok::percent, tok::amp);
                    Compares |= Word.contains_insensitive("assert") ||
                                Word.contains_insensitive("check");
                  });
  if (!Compares)
    return;

  // In source order, so that terms are numbered alike on every run.
  SmallVector<const VarDecl *> Named;
  for (const auto &[D, Address] : Top->Variables)
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && Names.contains(nameOf(Variable)))
      Named.push_back(Variable);
  llvm::sort(Named, [](const VarDecl *A, const VarDecl *B) {
    return A->getLocation() < B->getLocation();
  });

  SmallVector<Term> Operands;
  auto AddNamedFields = [&](const Value &Address, QualType T) {
    if (const RecordDecl *Record = T->getAsRecordDecl())
      for (const FieldDecl *Field : Record->fields())
        if (Names.contains(nameOf(Field)) && !Field->isBitField())
          appendNumbers(advance(Address, offsetOf(Field)), Field, Operands);
  };
  for (const VarDecl *Variable : Named) {
    Value Address = Top->Variables.lookup(Variable);
    QualType T = Variable->getType().getNonReferenceType();
    if (T->isPointerType())
      AddNamedFields(load(Address, T, nullptr), T->getPointeeType());
    else if (T->isRecordType())
      AddNamedFields(Address, T);
    else if (integerType(AST, T) && saysOnlyPositive(Words, nameOf(Variable)))
      assume(Terms.exceeds(numberOf(load(Address, T, nullptr), T)->Value, 0));
    else
      appendNumbers(Address, Variable, Operands);
    for (const auto &[Key, Size] : Accessed)
      if (Size.number() && Size.number()->Value->name().starts_with(
                               (nameOf(Variable) + ".").str()))
        Operands.push_back(Size.number()->Value);
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Top->Function);
      Method && Method->isInstance() && !Method->getParent()->isLambda())
    AddNamedFields(Top->This, Method->getFunctionObjectParameterType());

  llvm::erase_if(Operands, [](Term T) { return T->isConstant(); });
  if (!Operands.empty())
    assumeUnknownOf(Operands);
}

/// Adds the integer that \p D is, or the first few if it is an array of them.
void Evaluator::appendNumbers(const Value &Address, const ValueDecl *D,
                              SmallVectorImpl<Term> &Operands) {
  static constexpr int64_t MaxElements = 8;
  QualType Whole = D->getType().getNonReferenceType();
  QualType T = AST.getBaseElementType(Whole);
  if (!integerType(AST, T))
    return;
  int64_t Size = sizeOf(AST, T);
  for (int64_t Index = 0;
       Index < std::min(MaxElements, sizeOf(AST, Whole) / Size); ++Index)
    Operands.push_back(
        numberOf(load(advance(Address, Index * Size), T, nullptr), T)->Value);
}

} // namespace clang::cuda_launch
