//===- ArchDependence.cpp - Code that __CUDA_ARCH__ changes ---------------===//

#include "Source/ArchDependence.h"
#include "Arch/TargetList.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cuda_launch {

static constexpr StringRef ArchMacro = "__CUDA_ARCH__";

static constexpr unsigned MaxDepth = 32;

unsigned chosenDeviceVersion(const ASTContext &AST) {
  const Target *Parsed = parseTarget(AST.getTargetInfo().getTargetOpts().CPU);
  return AST.getLangOpts().CUDAIsDevice && Parsed &&
                 Parsed->Version != ClangsDefaultVersion
             ? Parsed->Version
             : 0;
}

SmallVector<FileEntryRef> projectFiles(Preprocessor &PP) {
  llvm::SetVector<FileEntryRef, SmallVector<FileEntryRef>> Files;
  const SourceManager &SM = PP.getSourceManager();
  for (unsigned Index = 0; Index < SM.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
    if (Entry.isFile() && !isSystem(Entry.getFile().getFileCharacteristic()))
      if (OptionalFileEntryRef File =
              Entry.getFile().getContentCache().OrigEntry)
        Files.insert(*File);
  }
  // Only the reader of precompiled headers is such a source.
  if (auto *Reader = static_cast<ASTReader *>(PP.getExternalSource()))
    for (serialization::ModuleFile &Module : Reader->getModuleManager())
      Reader->visitInputFiles(Module, /*IncludeSystem=*/false,
                              /*Complain=*/false,
                              [&](const serialization::InputFile &Input, bool) {
                                if (OptionalFileEntryRef File = Input.getFile())
                                  Files.insert(*File);
                              });
  return Files.takeVector();
}

/// The preprocessor directives of a file, in skipped branches too.
struct ArchDependence::Directives {
  struct Line {
    unsigned Offset;
    /// What follows the #.
    SmallVector<StringRef, 4> Words;
  };

  Directives(FileEntryRef File, StringRef Text) : File(File) {
    bool IsInside = false;
    forEachRawToken(Text, [&](const Token &Tok, StringRef Word) {
      if (Tok.isAtStartOfLine()) {
        IsInside = Tok.is(tok::hash);
        if (IsInside)
          All.push_back({static_cast<unsigned>(Word.data() - Text.data()), {}});
      } else if (IsInside) {
        All.back().Words.push_back(Word);
      }
    });
    llvm::erase_if(All, [](const Line &D) { return D.Words.empty(); });
  }

  FileEntryRef File;
  SmallVector<Line, 0> All;
};

static bool isQualifier(StringRef Word) {
  return llvm::is_contained({"__restrict__", "__restrict", "__forceinline__",
                             "__host__", "__device__", "inline", "static"},
                            Word);
}

/// Returns whether more macros turned out to depend on the architecture.
bool ArchDependence::propagate(const Directives &File) {
  auto Depends = [&](ArrayRef<StringRef> Words) {
    return llvm::any_of(Words, [&](StringRef W) { return Macros.contains(W); });
  };
  SmallVector<Region, 0> &Found = Regions[&File.File.getFileEntry()];
  Found.clear();
  SmallVector<std::pair<unsigned, bool>> Open;
  for (const auto &[Offset, Words] : File.All) {
    if (Words[0].starts_with("if")) {
      Open.push_back({Offset, Depends(Words)});
    } else if (Words[0].starts_with("elif") && !Open.empty()) {
      Open.back().second |= Depends(Words);
    } else if (Words[0] == "endif" && !Open.empty()) {
      if (auto [Begin, IsDependent] = Open.pop_back_val(); IsDependent)
        Found.push_back({Begin, Offset});
    }
  }

  size_t Before = Macros.size();
  for (const Directives::Line &D : File.All) {
    if (D.Words[0] != "define" || D.Words.size() < 2)
      continue;
    ArrayRef<StringRef> Body = ArrayRef(D.Words).drop_front(2);
    bool IsInRegion = llvm::any_of(Found, [&](Region R) {
      return R.first < D.Offset && D.Offset < R.second;
    });
    if (!IsInRegion && !Depends(Body))
      continue;
    Macros.insert(D.Words[1]);
    if (!llvm::all_of(Body, isQualifier))
      MacrosInCode.insert(D.Words[1]);
  }
  return Macros.size() > Before;
}

void ArchDependence::scanProject() {
  if (std::exchange(IsScanned, true))
    return;

  for (FileEntryRef File : projectFiles(PP))
    if (auto Buffer = AST.getSourceManager().getMemoryBufferForFileOrNone(File))
      Texts.push_back({File, Buffer->getBuffer()});
  if (llvm::none_of(llvm::make_second_range(Texts),
                    [](StringRef Text) { return Text.contains(ArchMacro); }))
    return;

  Macros.insert(ArchMacro);
  MacrosInCode.insert(ArchMacro);
  SmallVector<Directives, 0> Files;
  for (auto [File, Text] : Texts)
    Files.emplace_back(File, Text);
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const Directives &File : Files)
      Changed |= propagate(File);
  }
}

bool ArchDependence::isParsedFor(bool Device) const {
  return Device ? chosenDeviceVersion(AST) != 0
                : !AST.getLangOpts().CUDAIsDevice;
}

bool ArchDependence::isInRegion(SourceLocation Loc) const {
  const SourceManager &SM = AST.getSourceManager();
  auto [File, At] = SM.getDecomposedExpansionLoc(Loc);
  auto Found = Regions.find(SM.getFileEntryForID(File));
  return Found != Regions.end() &&
         llvm::any_of(Found->second, [Offset = At](Region R) {
           return R.first < Offset && Offset < R.second;
         });
}

SourceLocation ArchDependence::firstInText(SourceRange Range) const {
  const SourceManager &SM = AST.getSourceManager();
  CharSourceRange Written = SM.getExpansionRange(Range);
  StringRef Text = Lexer::getSourceText(Written, SM, AST.getLangOpts());
  SourceLocation First;
  bool IsInDirective = false;
  forEachRawToken(Text, [&](const Token &Tok, StringRef Word) {
    if (Tok.isAtStartOfLine())
      IsInDirective = Tok.is(tok::hash);
    if (First.isInvalid() && Tok.is(tok::raw_identifier) &&
        (IsInDirective ? Macros : MacrosInCode).contains(Word))
      First = Written.getBegin().getLocWithOffset(
          static_cast<int>(Word.data() - Text.data()));
  });
  return First;
}

namespace {

/// Stops at the first use of a constant or a type for which Depends holds.
struct ReferenceFinder : RecursiveASTVisitor<ReferenceFinder> {
  explicit ReferenceFinder(llvm::function_ref<bool(const Decl *)> Depends)
      : Depends(Depends) {}

  bool VisitDeclRefExpr(const DeclRefExpr *Ref) {
    const ValueDecl *D = Ref->getDecl();
    const auto *F = dyn_cast<FunctionDecl>(D);
    bool IsConstant =
        F ? F->isConstexpr()
          : D->getType().isConstQualified() || isa<EnumConstantDecl>(D);
    return !IsConstant || visit(D, Ref->getBeginLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Loc) {
    return visit(Loc.getTypePtr()->getDecl(), Loc.getBeginLoc());
  }
  bool visit(const Decl *D, SourceLocation Loc) {
    if (Depends(D))
      Found = Loc;
    return Found.isInvalid();
  }

  llvm::function_ref<bool(const Decl *)> Depends;
  SourceLocation Found;
};

} // namespace

SourceLocation ArchDependence::firstReference(const Stmt *Code,
                                              const Decl *Within) {
  auto Depends = [&](const Decl *D) {
    const auto *Scope = dyn_cast_or_null<Decl>(D->getParentFunctionOrMethod());
    return !(Scope && Scope == Within) && !isFromLibrary(D) &&
           (isInRegion(D->getLocation()) || firstIn(D).isValid());
  };
  ReferenceFinder Finder(Depends);
  Finder.TraverseStmt(const_cast<Stmt *>(Code));
  return AST.getSourceManager().getExpansionLoc(Finder.Found);
}

SourceLocation ArchDependence::firstIn(const Decl *D) {
  scanProject();
  if (Macros.empty() || isFromLibrary(D))
    return {};
  if (Depth >= MaxDepth)
    return D->getLocation();
  if (auto [Entry, IsNew] = Known.try_emplace(D); !IsNew)
    return Entry->second;

  const Stmt *Code = D->getBody();
  SourceLocation First =
      firstInText(Code ? Code->getSourceRange() : D->getSourceRange());
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    Code = Variable->getAnyInitializer();
  else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D))
    Code = Enumerator->getInitExpr();

  const SourceManager &SM = AST.getSourceManager();
  ++Depth;
  SourceLocation Reference = firstReference(Code, D);
  --Depth;
  if (Reference.isValid() &&
      (First.isInvalid() || SM.isBeforeInTranslationUnit(Reference, First)))
    First = Reference;
  if (isInRegion(D->getLocation()))
    First = SM.getExpansionLoc(D->getLocation());
  Known[D] = First;
  return First;
}

bool ArchDependence::mayDefine(StringRef Function) {
  scanProject();
  auto [Entry, IsNew] = MayDefine.try_emplace(Function, false);
  if (IsNew)
    for (auto [File, Text] : Texts)
      for (auto [Begin, End] : Regions.lookup(&File.getFileEntry()))
        Entry->second |= Text.slice(Begin, End).contains(Function);
  return Entry->second;
}

bool ArchDependence::affects(const Expr *E) {
  scanProject();
  return !Macros.empty() && (isInRegion(E->getBeginLoc()) ||
                             firstInText(E->getSourceRange()).isValid() ||
                             firstReference(E, nullptr).isValid());
}

} // namespace clang::cuda_launch
