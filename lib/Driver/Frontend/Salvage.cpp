//===- Salvage.cpp - Leaves out only the code that has errors -------------===//

#include "Driver/Frontend/Salvage.h"
#include "Driver/Frontend/Damage.h"
#include "Source/LostCode.h"
#include "Source/Syntax.h"
#include "Support/WrittenLaunches.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace clang::cuda_launch {

static constexpr size_t MaxNamesInMessage = 12;

static Decl *outermostFunctionAround(Decl *D) {
  while (DeclContext *Parent = D->getParentFunctionOrMethod())
    D = cast<Decl>(Parent);
  return D;
}

/// The word without which code is unlikely to use \p D; null if there is none.
static const IdentifierInfo *wordFor(const NamedDecl *D) {
  const auto *Class = dyn_cast<RecordDecl>(D->getDeclContext());
  return D->getIdentifier() || !Class ? D->getIdentifier()
                                      : Class->getIdentifier();
}

static bool leadsToLostCode(const FunctionDecl *F) {
  return llvm::any_of(calleesOf(F), isLost);
}

namespace {

/// Declarations whose loss is to be reported.
class LossList {
public:
  void add(const Decl *D, const ParseError &Error) {
    First = First ? std::min(First, &Error) : &Error;
    while (D->getDeclContext()->isRecord() &&
           isLost(cast<Decl>(D->getDeclContext())))
      D = cast<Decl>(D->getDeclContext());
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getDeclName())
      Names.insert("'" + Named->getQualifiedNameAsString() + "'");
  }

  std::optional<Failure> asFailure() const {
    if (!First)
      return std::nullopt;
    Failure Why = First->Why;
    Why.IsPartial = true;
    if (!Names.empty())
      Why.Cause +=
          "; this leaves out " +
          llvm::join(Names.getArrayRef().take_front(MaxNamesInMessage), ", ");
    if (Names.size() > MaxNamesInMessage)
      Why.Cause +=
          " and " + llvm::utostr(Names.size() - MaxNamesInMessage) + " more";
    return Why;
  }

private:
  const ParseError *First = nullptr;
  llvm::SetVector<std::string, SmallVector<std::string>, std::set<std::string>>
      Names;
};

class Salvager {
public:
  Salvager(const ASTContext &AST, const Damage &Found, const ErrorLog &Log)
      : IsDevicePass(AST.getLangOpts().CUDAIsDevice), Found(Found),
        Lost(Found.touched()) {
    llvm::DenseSet<const Decl *> Written;
    for (Decl *D : llvm::make_first_range(Lost))
      Written.insert(writtenFormOf(D));
    for (const auto [Name, Place, Kind] : Log.tokens()) {
      const bool IsChevron = Kind == tok::lesslessless;
      const Decl *In = Name || IsChevron ? Found.writtenAt(Place) : nullptr;
      if (!Written.contains(In))
        continue;
      Words[In].insert(Name);
      if (IsChevron || isLaunchFunction(Name->getName()))
        Launching.insert(In);
    }
  }

  Losses run() {
    for (Decl *D : llvm::make_first_range(Lost))
      markAsLost(D);
    loseKernels();

    LossList Certain, WithoutDevicePass;
    for (const auto &[D, Error] : Lost) {
      const Cost Weight = costOf(D, *Error);
      if (Weight == Cost::Failure)
        Certain.add(outermostFunctionAround(D), *Error);
      if (Weight != Cost::Nothing)
        WithoutDevicePass.add(outermostFunctionAround(D), *Error);
      // Its declaration is sound, and matches the one in the device pass.
      if (containsItsErrors(D) && writtenFormOf(D) != D)
        D->setInvalidDecl(false);
    }
    Losses Result = {Certain.asFailure(), WithoutDevicePass.asFailure(), {}};
    if (!markUses()) {
      Result.Certain = Lost.front().second->Why;
      return Result;
    }
    for (const Decl *D : Found.declarations())
      if (const auto *F = dyn_cast<FunctionDecl>(D);
          F && Result.WithoutDevicePass && !F->isTemplated() &&
          !isDeviceOnly(F) && leadsToLostCode(F))
        Result.Callers.push_back(spell(F));
    return Result;
  }

private:
  enum class Cost { Nothing, DevicePass, Failure };

  /// What a kernel does is judged as a whole.
  void loseKernels() {
    for (Decl *D : Found.declarations()) {
      if (!D->hasAttr<CUDAGlobalAttr>() || D->isTemplated() || isLost(D))
        continue;
      for (const FunctionDecl *Callee : calleesOf(cast<FunctionDecl>(D)))
        if (const auto *Error = Lost.lookup(const_cast<FunctionDecl *>(Callee)))
          Lost.insert({D, Error});
      if (Lost.contains(D))
        markAsLost(D);
    }
  }

  bool hasLaunch(Decl *D) const { return Launching.contains(writtenFormOf(D)); }

  Cost costOf(Decl *D, const ParseError &Error) const {
    if (isFromLibrary(D))
      return Cost::Nothing;
    if (Error.Gravity > ParseError::Semantic)
      return Cost::Failure;
    // The loss of a template shows in its instances, and that of a member or
    // an instance in the functions that use it.
    const auto *F = dyn_cast<FunctionDecl>(outermostFunctionAround(D));
    const bool IsInstance = writtenFormOf(D) != D;
    if (D->isTemplated() || (!F && D->getDeclContext()->isRecord()))
      return Cost::Nothing;
    if (!F)
      return IsInstance ? Cost::Nothing : Cost::Failure;
    if (F->isImplicit() || (IsInstance && !F->isUsed() &&
                            F->getPointOfInstantiation().isInvalid()))
      return Cost::Nothing;

    const bool IsForDevice =
        isDeviceOnly(F) || (F->hasAttr<CUDADeviceAttr>() && IsInstance);
    if (IsDevicePass)
      return IsForDevice || F->hasAttr<CUDADeviceAttr>() ? Cost::Failure
                                                         : Cost::Nothing;
    if (hasLaunch(outermostFunctionAround(D)))
      return Cost::Failure;
    if (IsForDevice)
      return Cost::DevicePass;
    return Error.Gravity == ParseError::Pedantic ? Cost::Nothing
                                                 : Cost::Failure;
  }

  /// Marks what lost host code names. False if some of it was precompiled, so
  /// that its words are not known.
  bool markUses() {
    llvm::DenseSet<const IdentifierInfo *> Used;
    for (Decl *D : llvm::make_first_range(Lost)) {
      const auto *F = dyn_cast<FunctionDecl>(outermostFunctionAround(D));
      if (D->isTemplated() || isFromLibrary(D) ||
          (F && isDeviceOnly(F) && !hasLaunch(D)))
        continue;
      if (writtenFormOf(D)->isFromASTFile())
        return false;
      Used.insert(nullptr);
      for (const IdentifierInfo *Name : Words.lookup(writtenFormOf(D)))
        Used.insert(Name);
    }
    for (Decl *D : Found.declarations())
      if (isa<FunctionDecl, VarDecl>(D) && !D->isTemplated() &&
          Used.contains(wordFor(cast<NamedDecl>(D))))
        markAsUsedByLostCode(D);
    return true;
  }

  bool IsDevicePass;
  const Damage &Found;
  llvm::MapVector<Decl *, const ParseError *> Lost;
  /// Of the written declarations.
  llvm::DenseMap<const Decl *, llvm::DenseSet<const IdentifierInfo *>> Words;
  llvm::DenseSet<const Decl *> Launching;
};

} // namespace

Losses salvage(ASTContext &AST, ArrayRef<Decl *> Scope, const ErrorLog &Log) {
  if (Log.errors().empty())
    return {};
  const Damage Found(Scope, Log, AST.getSourceManager());
  if (const ParseError *Error = Found.unbounded())
    return {Error->Gravity == ParseError::Fatal && !Error->Why.File.empty()
                ? Error->Why
                : Log.errors().front().Why,
            std::nullopt,
            {}};
  AST.getDiagnostics().Reset(/*soft=*/true);
  return Salvager(AST, Found, Log).run();
}

} // namespace clang::cuda_launch
