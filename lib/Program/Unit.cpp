//===- Unit.cpp - One translation unit of a program -----------------------===//

#include "Program/Unit.h"
#include "Source/HeldBackKernels.h"
#include "Source/Syntax.h"
#include "Support/Paths.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

const NamedDecl *ownDefinitionOf(const NamedDecl *D) {
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return F->getDefinition();
  const auto *Variable = cast<VarDecl>(D);
  if (const VarDecl *Definition = Variable->getDefinition())
    return Definition;
  return Variable->getActingDefinition();
}

bool isSoleDefinition(const NamedDecl *D) {
  ASTContext &AST = D->getASTContext();
  if (!D->isExternallyVisible() || D->hasAttr<WeakAttr>())
    return false;
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return !F->isInlined() && !F->isTemplateInstantiation();
  return AST.GetGVALinkageForVariable(cast<VarDecl>(D)) == GVA_StrongExternal;
}

Unit::Unit(ASTContext &AST, Preprocessor &PP, std::string File)
    : AST(AST), PP(PP), File(std::move(File)), Arch(AST, PP) {}

Unit::Unit(ParsedFile &Parsed, std::string File)
    : AST(Parsed.ast()), PP(Parsed.preprocessor()), Parsed(&Parsed),
      File(std::move(File)), Arch(AST, PP) {}

Unit::~Unit() = default;

const NamedDecl *Unit::definitionOf(const NamedDecl *D) {
  if (Parsed && isHeldBack(D))
    Parsed->instantiate(cast<FunctionDecl>(D));
  return ownDefinitionOf(D);
}

const FunctionIndex &Unit::index() {
  if (!Index)
    Index.emplace(AST);
  return *Index;
}

bool Unit::holds(const void *Node) const {
  return AST.getAllocator().identifyObject(Node).has_value();
}

std::string Unit::fileAt(SourceLocation Loc) const {
  const SourceManager &SM = AST.getSourceManager();
  FileID Holder = SM.getFileID(SM.getExpansionLoc(Loc));
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(Holder);
  if (!Entry)
    return "";
  std::string &Path = RealPaths[Holder];
  if (Path.empty())
    Path = canonicalPath(SM.getFileManager().getVirtualFileSystem(),
                         Entry->getName());
  return Path;
}

static GlobalDecl asGlobal(const NamedDecl *D) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    return {Constructor, Ctor_Complete};
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(D))
    return {Destructor, Dtor_Complete};
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (!F)
    return cast<VarDecl>(D);
  // The host would otherwise name the kernel's stub.
  return F->hasAttr<CUDAGlobalAttr>()
             ? GlobalDecl(F, KernelReferenceKind::Kernel)
             : GlobalDecl(F);
}

StringRef Unit::linkerName(const NamedDecl *D) {
  StringRef &Known = LinkerNames[D->getCanonicalDecl()];
  if (!Known.empty())
    return Known;
  if (!Mangler)
    Mangler.reset(ItaniumMangleContext::create(AST, AST.getDiagnostics()));
  SmallString<128> Name;
  llvm::raw_svector_ostream Out(Name);
  if (Mangler->shouldMangleDeclName(D))
    Mangler->mangleName(asGlobal(D), Out);
  else
    Name = nameOf(D);
  return Known = Name.str().copy(Strings);
}

/// What all units call \p D, short of its scope and its type.
static StringRef plainNameOf(const NamedDecl *D) {
  return nameOf(isa<CXXConstructorDecl, CXXDestructorDecl>(D)
                    ? cast<CXXMethodDecl>(D)->getParent()
                    : D);
}

void Unit::addNames(const Decl *D) {
  if (!D || (!isa<TranslationUnitDecl>(D) && isFromLibrary(D)))
    return;
  auto AddAll = [&](auto Decls) {
    for (const Decl *Member : Decls)
      addNames(Member);
  };
  if (isa<FunctionDecl, VarDecl>(D)) {
    const auto *Named = cast<NamedDecl>(D->getCanonicalDecl());
    auto &Alike = (*Names)[plainNameOf(Named)];
    if (!D->isTemplated() && !D->isInvalidDecl() &&
        !isa<CXXDeductionGuideDecl>(D) && !llvm::is_contained(Alike, Named))
      Alike.push_back(Named);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    AddAll(Template->specializations());
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    if (Template->isCanonicalDecl())
      AddAll(Template->specializations());
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    addNames(dyn_cast_or_null<FunctionDecl>(Friend->getFriendDecl()));
  } else if (const auto *Context = dyn_cast<DeclContext>(D)) {
    AddAll(Context->decls());
  }
}

const Unit::NameTable &Unit::names() {
  if (Names)
    return *Names;
  Names.emplace();
  for (const Decl *D : AST.getTraversalScope())
    addNames(D);
  for (const Decl *D : index().localDeclarations())
    addNames(D);
  return *Names;
}

const NamedDecl *Unit::counterpartOf(const NamedDecl *D, Unit &Other) {
  if (&Other == this)
    return D;
  auto Alike = names().find(plainNameOf(D));
  if (Alike == names().end())
    return nullptr;
  for (const NamedDecl *Own : Alike->second)
    if (isa<VarDecl>(Own) == isa<VarDecl>(D) &&
        linkerName(Own) == Other.linkerName(D))
      return Own;
  return nullptr;
}

bool Unit::excludes(Unit &Other) {
  auto SoleDefinitionOf = [](const NamedDecl *D) {
    const NamedDecl *Definition =
        isa_and_nonnull<FunctionDecl>(D) ? ownDefinitionOf(D) : nullptr;
    return Definition && isSoleDefinition(Definition) ? Definition : nullptr;
  };
  // What a header defines may be there for the device alone.
  return &Other != this && llvm::any_of(names(), [&](const auto &Entry) {
    return llvm::any_of(Entry.getValue(), [&](const NamedDecl *D) {
      const NamedDecl *Own = SoleDefinitionOf(D);
      return Own && SoleDefinitionOf(Other.counterpartOf(Own, *this)) &&
             isInSource(Own);
    });
  });
}

} // namespace clang::cuda_launch
