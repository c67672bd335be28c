//===- Reaction.cpp - What code does about a failure ----------------------===//

#include "Fixes/ErrorChecks/Reaction.h"
#include "Faults/UncheckedLaunch.h"
#include "Source/Syntax.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxDepth = 4;

static void addCall(const FunctionDecl *Callee, unsigned Depth,
                    Reaction &Found);

/// Adds what \p Code does that outlasts the function it is in.
static void addEffects(const Stmt *Code, unsigned Depth, Reaction &Found,
                       const Stmt *Except = nullptr) {
  walkStmts(Code, [&](const Stmt *S) {
    if (S == Except)
      return false;
    Found.Throws |= isa<CXXThrowExpr>(S);
    if (const auto *Call = dyn_cast<CallExpr>(S))
      addCall(Call->getDirectCallee(), Depth, Found);
    // In LOG(FATAL) << "...", it is the destructor of a temporary that aborts.
    if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S))
      addCall(Temporary->getTemporary()->getDestructor(), Depth, Found);
    return true;
  });
}

static void addCall(const FunctionDecl *Callee, unsigned Depth,
                    Reaction &Found) {
  if (!Callee || Depth == MaxDepth) {
    Found.Throws = true;
    return;
  }
  StringRef Name = nameOf(Callee);
  const auto *Type = Callee->getType()->getAs<FunctionProtoType>();
  bool MayThrow = !Callee->isExternC() && !Callee->getBuiltinID() && Type &&
                  !isa<CXXDestructorDecl>(Callee) &&
                  !isNoexceptExceptionSpec(Type->getExceptionSpecType());
  if (isRuntimeFunction(Callee)) {
    Found.Synchronizes |= isApi(Name, Api::Synchronize);
    Found.FetchesLastError |= isApi(Name, Api::LastError);
  } else if (Callee->hasBody() && !isFromLibrary(Callee)) {
    addEffects(Callee->getBody(), Depth + 1, Found);
  } else if (neverReturns(Callee)) {
    (MayThrow && !isApi(Name, Api::Trap) ? Found.Throws : Found.Aborts) = true;
  } else if (!isInNamespace(Callee, "std") && !isDeviceOnly(Callee)) {
    Found.Throws |= MayThrow;
  }
}

Reaction reactionOfCalling(const FunctionDecl *Callee) {
  Reaction Found;
  addCall(Callee, /*Depth=*/0, Found);
  return Found;
}

Reaction reactionOf(const Stmt *Check, const Stmt *Argument) {
  Reaction Found;
  addEffects(Check, /*Depth=*/0, Found, Argument);
  llvm::SmallDenseSet<const Decl *> Own;
  walkStmts(Check, [&](const Stmt *S) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      Own.insert(Declarations->decl_begin(), Declarations->decl_end());
    const VarDecl *Named =
        isa<DeclRefExpr>(S) ? baseVariable(cast<Expr>(S)) : nullptr;
    Found.NamesLocals |=
        isa<CXXThisExpr>(S) ||
        (Named && Named->isLocalVarDeclOrParm() && !Own.contains(Named));
    Found.Leaves |= isa<ReturnStmt, GotoStmt>(S);
    return !isa<LambdaExpr>(S) && S != Argument;
  });
  walkStmts(Check, [&](const Stmt *S) {
    Found.Jumps |= isa<BreakStmt, ContinueStmt>(S);
    return !isa<LambdaExpr, DoStmt, WhileStmt, ForStmt, SwitchStmt>(S);
  });
  return Found;
}

/// Whether \p E is other than zero if each status in it is a failure.
static std::optional<bool> holdsOnFailure(const Expr *E,
                                          const ASTContext &AST) {
  E = E->IgnoreParenCasts();
  if (bool Constant = false; E->EvaluateAsBooleanCondition(Constant, AST))
    return Constant;
  if (isCudaError(E->getType()))
    return true;
  if (const auto *Not = dyn_cast<UnaryOperator>(E);
      Not && Not->getOpcode() == UO_LNot)
    if (std::optional<bool> Inner = holdsOnFailure(Not->getSubExpr(), AST))
      return !*Inner;
  const auto *Test = dyn_cast<BinaryOperator>(E);
  if (!Test || !Test->isEqualityOp())
    return std::nullopt;
  std::optional<bool> Left = holdsOnFailure(Test->getLHS(), AST);
  std::optional<bool> Right = holdsOnFailure(Test->getRHS(), AST);
  // Two failures may or may not be the same.
  if (!Left || !Right || (*Left && *Right))
    return std::nullopt;
  return (*Left == *Right) == (Test->getOpcode() == BO_EQ);
}

bool letsFailurePass(const Stmt *Check, const ASTContext &AST) {
  auto Passes = [&](const Stmt *S) { return !S || letsFailurePass(S, AST); };
  if (const auto *If = dyn_cast<IfStmt>(Check)) {
    std::optional<bool> Holds = holdsOnFailure(If->getCond(), AST);
    return Holds && Passes(*Holds ? If->getThen() : If->getElse());
  }
  if (const auto *Once = dyn_cast<DoStmt>(Check))
    return Passes(Once->getBody());
  return isa<DeclStmt, NullStmt>(Check) ||
         (isa<CompoundStmt>(Check) && llvm::all_of(Check->children(), Passes));
}

const FunctionDecl *findFunction(FileAnalysis &File, StringRef Name) {
  ASTContext &AST = File.ast();
  for (const NamedDecl *D :
       AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name)))
    if (const FunctionDecl *F = D->getUnderlyingDecl()->getAsFunction())
      return F;
  for (const FunctionInfo &Info : File.index().functions())
    if (nameOf(Info.Definition) == Name && !isa<CXXMethodDecl>(Info.Definition))
      return Info.Definition;
  return nullptr;
}

static void addTokens(const MacroInfo &Macro, FileAnalysis &File,
                      unsigned Depth, Reaction &Found) {
  ArrayRef<Token> Tokens = Macro.tokens();
  for (auto [Position, Tok] : llvm::enumerate(Tokens)) {
    bool StartsStatement =
        Position == 0 ||
        Tokens[Position - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                     tok::l_paren, tok::r_paren);
    auto IsBefore = [&, Next = Position + 1](tok::TokenKind Kind) {
      return Next < Tokens.size() && Tokens[Next].is(Kind);
    };
    Found.Tests += Tok.is(tok::kw_if);
    Found.Throws |= Tok.is(tok::kw_throw);
    Found.Leaves |= Tok.isOneOf(tok::kw_return, tok::kw_goto);
    Found.Jumps |= Tok.isOneOf(tok::kw_break, tok::kw_continue);
    Found.NamesLocals |=
        Tok.is(tok::kw_this) || (StartsStatement && IsBefore(tok::equal));
    const IdentifierInfo *Word = Tok.getIdentifierInfo();
    if (Tok.isNot(tok::identifier) || Macro.getParameterNum(Word) >= 0)
      continue;
    const MacroInfo *Inner = File.preprocessor().getMacroInfo(Word);
    if (Inner && Inner != &Macro && Depth < MaxDepth)
      addTokens(*Inner, File, Depth + 1, Found);
    else if (IsBefore(tok::l_paren))
      addCall(findFunction(File, Word->getName()), /*Depth=*/0, Found);
  }
}

Reaction reactionOf(const MacroInfo &Macro, FileAnalysis &File) {
  Reaction Found;
  addTokens(Macro, File, /*Depth=*/0, Found);
  return Found;
}

} // namespace clang::cuda_launch
