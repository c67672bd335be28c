//===- NameUses.cpp - Where the project's text may name a declaration -----===//

#include "cuda-launch/Analysis/NameUses.h"
#include "ArchDependence.h"
#include "cuda-launch/Analysis/Syntax.h"
#include "cuda-launch/Support/Tokens.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

/// The same for a template and all its instantiations.
static SourceLocation firstDeclarationOf(const NamedDecl *D) {
  D = D->getUnderlyingDecl();
  if (const FunctionDecl *F = D->getAsFunction())
    D = asWritten(F);
  return D->getCanonicalDecl()->getLocation();
}

class NameUses::Explainer : public RecursiveASTVisitor<Explainer> {
public:
  explicit Explainer(NameUses &Uses) : Uses(Uses) {}

  bool TraverseDecl(Decl *D) {
    return !D || (!isa<TranslationUnitDecl>(D) && isFromLibrary(D)) ||
           RecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitNamedDecl(const NamedDecl *D) {
    return explain(D->getLocation(), nullptr);
  }
  bool VisitDeclRefExpr(const DeclRefExpr *E) {
    return explain(E->getLocation(), E->getDecl());
  }
  bool VisitMemberExpr(const MemberExpr *E) {
    return explain(E->getMemberLoc(), E->getMemberDecl());
  }
  bool VisitCXXDependentScopeMemberExpr(const CXXDependentScopeMemberExpr *E) {
    return explain(E->getMemberLoc(), nullptr);
  }
  bool VisitOverloadExpr(const OverloadExpr *E) {
    for (const NamedDecl *Candidate : E->decls())
      explain(E->getNameLoc(), Candidate);
    return true;
  }
  bool TraverseConstructorInitializer(CXXCtorInitializer *Initializer) {
    explain(Initializer->getMemberLocation(), nullptr);
    return RecursiveASTVisitor::TraverseConstructorInitializer(Initializer);
  }

private:
  bool explain(SourceLocation Name, const NamedDecl *Meaning) {
    SmallVector<Place, 1> &Known = (*Uses.Meanings)[Uses.placeOf(Name)];
    if (Meaning)
      Known.push_back(Uses.placeOf(firstDeclarationOf(Meaning)));
    return true;
  }

  NameUses &Uses;
};

NameUses::Place NameUses::placeOf(SourceLocation Loc) const {
  const SourceManager &SM = AST.getSourceManager();
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  return {SM.getFileEntryForID(File), Offset};
}

const NameUses::Words &NameUses::wordsOf(FileEntryRef File) {
  std::unique_ptr<Words> &Known = Files[&File.getFileEntry()];
  if (Known)
    return *Known;
  Known = std::make_unique<Words>();
  auto Buffer = AST.getSourceManager().getMemoryBufferForFileOrNone(File);
  StringRef Text = Buffer ? Buffer->getBuffer() : "";

  // Of directives, only a macro's body has code, and its parameters are its
  // own.
  SmallVector<StringRef> Head;
  bool IsInHead = false;
  forEachRawToken(Text, [&](const Token &Tok, StringRef Word) {
    if (Tok.isAtStartOfLine()) {
      Head.clear();
      IsInHead = Tok.is(tok::hash);
    }
    if (IsInHead && Head.size() >= 3 && Head[1] == "define")
      IsInHead = Head.size() == 3 ? Word == "(" && !Tok.hasLeadingSpace()
                                  : Word != ")";
    if (IsInHead)
      Head.push_back(Word);
    else if (Tok.is(tok::raw_identifier) && !llvm::is_contained(Head, Word))
      (*Known)[Word].push_back(Word.data() - Text.data());
  });
  return *Known;
}

bool NameUses::areAll(const NamedDecl *D, ArrayRef<SourceLocation> Known) {
  if (!Meanings) {
    Meanings.emplace();
    Explainer(*this).TraverseAST(AST);
  }
  const SourceManager &SM = AST.getSourceManager();
  SourceLocation First = firstDeclarationOf(D);
  FileID Home = SM.getFileID(SM.getExpansionLoc(First));
  if (!SM.getFileEntryRefForID(Home))
    return false;

  SmallVector<FileEntryRef> Scope = {*SM.getFileEntryRefForID(Home)};
  unsigned Begin = 0;
  unsigned End = -1U;
  if (const auto *Function =
          dyn_cast_or_null<FunctionDecl>(D->getParentFunctionOrMethod())) {
    Begin = SM.getFileOffset(SM.getExpansionLoc(First));
    End = SM.getFileOffset(SM.getExpansionLoc(Function->getEndLoc()));
  } else if (Home != SM.getMainFileID()) {
    Scope = projectFiles(PP);
  }

  llvm::SmallDenseSet<Place> Accounted;
  for (SourceLocation Loc : Known)
    Accounted.insert(placeOf(Loc));
  auto MayNameIt = [&](Place At) {
    auto Found = Meanings->find(At);
    return Found == Meanings->end() ||
           llvm::is_contained(Found->second, placeOf(First));
  };
  for (FileEntryRef File : Scope) {
    const Words &All = wordsOf(File);
    auto Found = All.find(nameOf(D));
    if (Found == All.end())
      continue;
    for (unsigned Offset : Found->second)
      if (Place At = {&File.getFileEntry(), Offset};
          Begin <= Offset && Offset <= End && !Accounted.contains(At) &&
          MayNameIt(At))
        return false;
  }
  return true;
}

} // namespace clang::cuda_launch
