//===- NameUses.cpp - Where the project's text may name a declaration -----===//

#include "Source/NameUses.h"
#include "Source/ArchDependence.h"
#include "Source/Syntax.h"
#include "Support/Directives.h"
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
    SmallVector<FileOffset, 1> &Known = (*Uses.Meanings)[Uses.placeOf(Name)];
    if (Meaning)
      Known.push_back(Uses.placeOf(firstDeclarationOf(Meaning)));
    return true;
  }

  NameUses &Uses;
};

NameUses::FileOffset NameUses::placeOf(SourceLocation Loc) const {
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

  auto Add = [&](StringRef Word, StringRef Macro) {
    (*Known)[Word].push_back(
        {static_cast<unsigned>(Word.data() - Text.data()), Macro});
  };
  // Of directives, only a macro's body has code, and its parameters are its
  // own.
  auto VisitDirective = [&](const Directive &D) {
    if (D.definedMacro().empty())
      return;
    ArrayRef<StringRef> Head = ArrayRef(D.Words).take_front();
    if (D.operand().drop_front(Head.front().size()).starts_with("("))
      Head = ArrayRef(D.Words).take_until([](StringRef W) { return W == ")"; });
    for (StringRef Word : llvm::drop_begin(D.Words, Head.size()))
      if (!llvm::is_contained(Head, Word))
        Add(Word, D.definedMacro());
  };
  scanDirectives(Text, VisitDirective, [&](const Token &Tok, StringRef Word) {
    if (Tok.is(tok::raw_identifier))
      Add(Word, /*Macro=*/"");
  });
  return *Known;
}

ArrayRef<NameUses::Mention> NameUses::mentionsOf(StringRef Name,
                                                 FileEntryRef File) {
  const Words &All = wordsOf(File);
  auto Found = All.find(Name);
  if (Found == All.end())
    return {};
  return Found->second;
}

bool NameUses::isOnlyUsedAt(StringRef Macro,
                            const llvm::SmallDenseSet<FileOffset> &Known,
                            unsigned Depth) {
  static constexpr unsigned MaxDepth = 4;
  return Depth < MaxDepth &&
         llvm::all_of(
             Project,
             [&](FileEntryRef File) {
               return llvm::all_of(mentionsOf(Macro, File), [&](Mention Use) {
                 return Use.Macro.empty()
                            ? Known.contains({&File.getFileEntry(), Use.Offset})
                            : isOnlyUsedAt(Use.Macro, Known, Depth + 1);
               });
             });
}

bool NameUses::areAll(const NamedDecl *D, ArrayRef<SourceLocation> Known) {
  if (!Meanings) {
    Meanings.emplace();
    Explainer(*this).TraverseAST(AST);
    Project = projectFiles(PP);
  }
  const SourceManager &SM = AST.getSourceManager();
  SourceLocation First = firstDeclarationOf(D);
  FileID Home = SM.getFileID(SM.getExpansionLoc(First));
  if (!SM.getFileEntryRefForID(Home))
    return false;

  const auto *Function =
      dyn_cast_or_null<FunctionDecl>(D->getParentFunctionOrMethod());
  unsigned Begin = SM.getFileOffset(SM.getExpansionLoc(First));
  unsigned End =
      Function ? SM.getFileOffset(SM.getExpansionLoc(Function->getEndLoc()))
               : -1U;

  // A use that a macro makes is where the name of the outermost one is.
  llvm::SmallDenseSet<FileOffset> Accounted;
  for (SourceLocation Loc : Known)
    for (SourceLocation Form :
         {Loc, SM.getFileLoc(Loc), SM.getExpansionLoc(Loc)})
      Accounted.insert(placeOf(Form));
  auto MayNameIt = [&](FileOffset At) {
    auto Found = Meanings->find(At);
    return Found == Meanings->end() ||
           llvm::is_contained(Found->second, placeOf(First));
  };

  for (FileEntryRef File : Project) {
    bool IsHome = File == *SM.getFileEntryRefForID(Home);
    for (auto [Offset, Macro] : mentionsOf(nameOf(D), File)) {
      FileOffset At = {&File.getFileEntry(), Offset};
      bool IsInScope = IsHome ? Begin <= Offset && Offset <= End
                              : !Function && Home != SM.getMainFileID();
      if (MayNameIt(At) &&
          (Macro.empty() ? IsInScope && !Accounted.contains(At)
                         : !Function && !isOnlyUsedAt(Macro, Accounted, 0)))
        return false;
    }
  }
  return true;
}

} // namespace clang::cuda_launch
