//===- ArchDependence.cpp - Code that __CUDA_ARCH__ changes ---------------===//

#include "Source/ArchDependence.h"
#include "Arch/TargetList.h"
#include "Source/ArchTests.h"
#include "Source/LostCode.h"
#include "Source/Syntax.h"
#include "Support/Directives.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cuda_launch {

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
  if (OptionalFileEntryRef Main = SM.getFileEntryRefForID(SM.getMainFileID()))
    Files.insert(*Main);
  for (unsigned Index = 0; Index < SM.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
    // One that nothing includes is there only because a message points into it.
    if (Entry.isFile() && Entry.getFile().getIncludeLoc().isValid() &&
        !isSystem(Entry.getFile().getFileCharacteristic()))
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
  Directives(FileEntryRef File, StringRef Text)
      : File(File), Text(Text), All(listDirectives(Text)) {}

  unsigned offsetOf(const Directive &D) const {
    return D.Hash.data() - Text.data();
  }

  FileEntryRef File;
  StringRef Text;
  std::vector<Directive> All;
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
  for (const Directive &D : File.All) {
    if (D.opensConditional()) {
      Open.push_back({File.offsetOf(D), Depends(D.Words)});
    } else if (D.continuesConditional() && !Open.empty()) {
      Open.back().second |= Depends(D.Words);
    } else if (D.closesConditional() && !Open.empty()) {
      if (auto [Begin, IsDependent] = Open.pop_back_val(); IsDependent)
        Found.push_back({Begin, File.offsetOf(D)});
    }
  }

  size_t Before = Macros.size();
  for (const Directive &D : File.All) {
    if (D.definedMacro().empty())
      continue;
    ArrayRef<StringRef> Body = ArrayRef(D.Words).drop_front();
    bool IsInRegion = llvm::any_of(Found, [&](Region R) {
      return R.first < File.offsetOf(D) && File.offsetOf(D) < R.second;
    });
    if (!IsInRegion && !Depends(Body))
      continue;
    Macros.insert(D.definedMacro());
    if (!llvm::all_of(Body, isQualifier))
      MacrosInCode.insert(D.definedMacro());
  }
  return Macros.size() > Before;
}

/// Adds those of nvcc's macros for a device pass that \p Text names.
static void addArchMacrosIn(StringRef Text, llvm::StringSet<> &Macros) {
  while (!(Text = Text.substr(Text.find("__CUDA_ARCH_"))).empty()) {
    StringRef Word =
        Text.take_while([](char C) { return isAsciiIdentifierContinue(C); });
    if (Word == "__CUDA_ARCH__" || isMacroOfVariant(Word))
      Macros.insert(Word);
    Text = Text.drop_front(Word.size());
  }
}

void ArchDependence::scanProject() {
  if (std::exchange(IsScanned, true))
    return;

  for (FileEntryRef File : projectFiles(PP))
    if (auto Buffer = AST.getSourceManager().getMemoryBufferForFileOrNone(File))
      Texts.push_back({File, Buffer->getBuffer()});
  for (StringRef Text : llvm::make_second_range(Texts))
    addArchMacrosIn(Text, Macros);
  if (Macros.empty())
    return;

  MacrosInCode = Macros;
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
  auto Visit = [&](StringRef Word, const llvm::StringSet<> &Dependent) {
    if (First.isInvalid() && Dependent.contains(Word))
      First = Written.getBegin().getLocWithOffset(
          static_cast<int>(Word.data() - Text.data()));
  };
  scanDirectives(
      Text,
      [&](const Directive &D) {
        for (StringRef Word : D.Words)
          Visit(Word, Macros);
      },
      [&](const Token &, StringRef Word) { Visit(Word, MacrosInCode); });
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

bool ArchDependence::reaches(const FunctionDecl *Kernel) {
  // Only a device pass may be able to compile it.
  if (llvm::any_of(Kernel->redecls(), isLost))
    return true;
  scanProject();
  auto [Entry, IsNew] = Reaches.try_emplace(Kernel->getCanonicalDecl(), false);
  if (!IsNew || Macros.empty())
    return Entry->second;
  bool Depends = llvm::any_of(Kernel->attrs(), [&](const Attr *A) {
    const auto *Bounds = dyn_cast<CUDALaunchBoundsAttr>(A);
    return isInRegion(A->getLocation()) ||
           firstInText(A->getRange()).isValid() ||
           (Bounds && affects(Bounds->getMaxThreads()));
  });
  return Entry->second =
             Depends || llvm::any_of(calleesOf(Kernel), [&](const Decl *F) {
               return firstIn(F).isValid();
             });
}

SmallVector<StringRef, 0> ArchDependence::texts() {
  scanProject();
  return llvm::to_vector<0>(llvm::make_second_range(Texts));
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
