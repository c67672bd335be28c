//===- Damage.cpp - The declarations that errors have touched -------------===//

#include "Driver/Frontend/Damage.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

Decl *writtenFormOf(Decl *D) {
  Decl *Pattern = nullptr;
  if (auto *F = dyn_cast<FunctionDecl>(D))
    Pattern = F->getTemplateInstantiationPattern();
  else if (auto *Class = dyn_cast<CXXRecordDecl>(D))
    Pattern = Class->getTemplateInstantiationPattern();
  else if (auto *Variable = dyn_cast<VarDecl>(D))
    Pattern = Variable->getTemplateInstantiationPattern();
  return Pattern ? Pattern : D;
}

static bool isRemnantOfError(const Stmt *S) {
  const auto *Declarations = dyn_cast<DeclStmt>(S);
  return isa<RecoveryExpr>(S) ||
         (Declarations &&
          llvm::any_of(Declarations->decls(),
                       [](const Decl *D) { return D->isInvalidDecl(); }));
}

static bool showsError(const Decl *D) {
  if (D->isInvalidDecl())
    return true;
  if (D->isFromASTFile())
    return false;
  const auto *Variable = dyn_cast<VarDecl>(D);
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (F && F->doesThisDeclarationHaveABody())
    return containsStmt(F->getBody(), isRemnantOfError);
  return Variable && containsStmt(Variable->getInit(), isRemnantOfError);
}

Damage::Damage(ArrayRef<Decl *> Scope, const ErrorLog &Log,
               const SourceManager &SM)
    : SM(SM) {
  for (Decl *D : Scope)
    collect(D);
  for (const ParseError &Error : Log.errors())
    blame(Error);
  if (Unbounded)
    return;
  spread(Log);
  for (Decl *D : All)
    if (!Touched.contains(D) && showsError(D))
      touch(D, Log.errors().front());
  spread(Log);
}

void Damage::collect(Decl *D) {
  const auto CollectAll = [this](auto Decls) {
    for (Decl *Part : Decls)
      collect(Part);
  };
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    return CollectAll(cast<DeclContext>(D)->decls());
  if (auto *Friend = dyn_cast<FriendDecl>(D)) {
    if (Decl *Named = Friend->getFriendDecl(); Named && Named->getAsFunction())
      collect(Named);
    return;
  }
  if (auto *Template = dyn_cast<RedeclarableTemplateDecl>(D)) {
    collect(Template->getTemplatedDecl());
    if (!Template->isCanonicalDecl())
      return;
    if (auto *OfFunction = dyn_cast<FunctionTemplateDecl>(D))
      CollectAll(OfFunction->specializations());
    else if (auto *OfClass = dyn_cast<ClassTemplateDecl>(D))
      CollectAll(OfClass->specializations());
    return;
  }
  // Of a function's own declarations only classes can be used from outside.
  if (D->getLexicalDeclContext()->isFunctionOrMethod() && !isa<RecordDecl>(D))
    return;
  All.push_back(D);
  addExtent(D);
  if (isa<FunctionDecl, RecordDecl>(D))
    CollectAll(cast<DeclContext>(D)->decls());
}

void Damage::addExtent(Decl *D) {
  const DeclContext *Around = D->getLexicalDeclContext();
  const bool IsFunction = isa<FunctionDecl>(D);
  if (D->isImplicit() || writtenFormOf(D) != D ||
      D->getParentFunctionOrMethod(/*LexicalParent=*/true) ||
      (Around->isRecord() && !IsFunction))
    return;
  const CharSourceRange Range = SM.getExpansionRange(D->getSourceRange());
  if (Range.isInvalid())
    return;
  const auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
  auto End = SM.getDecomposedLoc(Range.getEnd());
  // Clang may have dropped the initialiser.
  if (const auto *Variable = dyn_cast<VarDecl>(D);
      Variable && !Variable->hasInit())
    End.second +=
        SM.getBufferData(End.first).substr(End.second).split(';').first.size();
  if (End.first == File)
    (IsFunction ? Functions : Others).emplace(End, Extent{Begin, D});
}

Decl *Damage::writtenAt(SourceLocation Place) const {
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Place);
  for (const Extents *Kind : {&Functions, &Others})
    if (const auto Next = Kind->lower_bound({File, Offset});
        Next != Kind->end() && Next->first.first == File &&
        Next->second.Begin <= Offset)
      return Next->second.Written;
  return nullptr;
}

void Damage::blame(const ParseError &Error) {
  for (Decl *D : Error.Spoiled)
    touch(D, Error);
  Decl *Written = Error.Place.isValid() ? writtenAt(Error.Place) : nullptr;
  const bool IsPlaced =
      Error.Place.isInvalid() ||
      (Written && (Error.Gravity < ParseError::Syntax || Written->hasBody()));
  if (!Unbounded && (!IsPlaced || Error.Gravity == ParseError::Fatal))
    Unbounded = &Error;
  if (Written)
    touchAt(Written, Error.Place, Error);
}

void Damage::touch(Decl *D, const ParseError &Error) {
  const ParseError *&Gravest = Touched[D];
  if (!Gravest || Gravest->Gravity < Error.Gravity)
    Gravest = &Error;
  const auto *Named = dyn_cast<NamedDecl>(D);
  if (!Named || writtenFormOf(D) != D || isFromLibrary(D) ||
      D->getParentFunctionOrMethod())
    return;
  // A member's name alone says little, and may stand in any function.
  if (!isa<FunctionDecl>(D) ? !D->getDeclContext()->isRecord()
                            : D->isInvalidDecl() || !containsItsErrors(D))
    Names.try_emplace(Named->getIdentifier(), &Error);
}

void Damage::touchAt(Decl *D, SourceLocation Place, const ParseError &Error) {
  touch(D, Error);
  // One use of a macro may declare much, which then all ends at one place.
  if (!D->getEndLoc().isMacroID())
    return;
  const SourceLocation Use = SM.getExpansionLoc(Place);
  for (Decl *Other : All)
    if (Other->getLocation().isMacroID() &&
        SM.getExpansionLoc(Other->getLocation()) == Use)
      touch(Other, Error);
}

/// Passes the damage on to instances, members and the users of names.
void Damage::spread(const ErrorLog &Log) {
  for (size_t Before = 0; Before < Touched.size();) {
    Before = Touched.size();
    for (Decl *D : All)
      for (Decl *Source : {writtenFormOf(D), cast<Decl>(D->getDeclContext())})
        if (const ParseError *Error = Touched.lookup(Source))
          touch(D, *Error);
    for (const auto [Name, Place, Kind] : Log.tokensAfterFirstError())
      if (const ParseError *Error = Name ? Names.lookup(Name) : nullptr)
        if (Decl *User = writtenAt(Place); User && !Touched.contains(User))
          touchAt(User, Place, *Error);
  }
}

} // namespace clang::cuda_launch
