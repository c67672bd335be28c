//===- FunctionIndex.cpp - The project's functions and their callers ------===//

#include "Source/FunctionIndex.h"
#include "Source/Classes.h"
#include "Source/LostCode.h"
#include "Source/Overloads.h"
#include "Source/Syntax.h"
#include "Support/Directives.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

/// A kernel's instantiations are changed together.
static const FunctionDecl *patternOf(const FunctionDecl *Kernel) {
  return asWritten(Kernel)->getCanonicalDecl();
}

FunctionIndex::FunctionIndex(ASTContext &AST) : AST(AST) {
  for (const Decl *D : AST.getTraversalScope())
    addDeclaration(D);
  // An editor's scope is the open file, so scanning finds more in its headers.
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (size_t Next = 0; Next < Functions.size(); ++Next) {
    FunctionInfo &Info = Functions[Next];
    if (const auto *Ctor = dyn_cast<CXXConstructorDecl>(Info.Definition))
      for (const CXXCtorInitializer *Initializer : Ctor->inits())
        scan(Initializer->getInit(), &Info);
    for (const ParmVarDecl *Parameter : Info.Definition->parameters())
      if (isDim3(Parameter->getType()))
        scan(Parameter->getInit(), &Info);
    scan(Info.Definition->getBody(), &Info);
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Info.Definition))
      for (const ClassPart &Part : partsOf(Destructor->getParent()))
        noteDestruction(Part.Type, Destructor->getEndLoc(), &Info);
  }
  finish();
}

void FunctionIndex::addDeclaration(const Decl *D) {
  if (!D || (!isa<TranslationUnitDecl>(D) && isFromLibrary(D)))
    return;
  if (isUsedByLostCode(D)) {
    Named.insert(D->getCanonicalDecl());
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      ChangedGlobals.insert(Variable->getCanonicalDecl());
    else
      Uses[cast<FunctionDecl>(D)->getCanonicalDecl()].HasOthers = true;
  }
  if (isLost(D) && !isa<FunctionDecl>(D))
    return;
  if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    addFunction(F);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
        Method && Method->isVirtual() && Method->isCanonicalDecl()) {
      Overriders[Method].push_back(Method);
      for (const CXXMethodDecl *Base : overriddenBy(Method))
        if (Overriders.contains(Base))
          Overriders[Base].push_back(Method);
    }
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    for (const FunctionDecl *Instance : Template->specializations())
      addDeclaration(Instance);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    for (const Decl *Instance : Template->specializations())
      if (Template->isCanonicalDecl())
        addDeclaration(Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    // A befriended class is declared elsewhere, and may be this one.
    addFunction(dyn_cast_or_null<FunctionDecl>(Friend->getFriendDecl()));
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    if (!Variable->isTemplated())
      addGlobal(Variable);
  } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    if (!Field->isTemplated())
      scan(Field->getInClassInitializer(), nullptr);
  } else if (const auto *Context = dyn_cast<DeclContext>(D)) {
    for (const Decl *Member : Context->decls())
      addDeclaration(Member);
  }
}

FunctionInfo *FunctionIndex::addFunction(const FunctionDecl *F) {
  F = F ? F->getDefinition() : nullptr;
  if (!F || F->isTemplated() || isFromLibrary(F) || !F->getBody() ||
      (isDeviceOnly(F) && !AST.getLangOpts().GPURelocatableDeviceCode))
    return nullptr;
  FunctionInfo *&Info = ByDefinition[F];
  if (!Info) {
    Info = &Functions.emplace_back();
    Info->Definition = F;
    Info->MayHaveUnseenCallers = isUsedByLostCode(F);
    HasMain |= F->isMain();
  }
  return Info;
}

void FunctionIndex::addGlobal(const VarDecl *Global) {
  QualType T = Global->getType();
  bool IsStaticObject =
      Global->hasInit() && !T->isReferenceType() &&
      !Global->hasAttr<CUDADeviceAttr>() &&
      (!Global->hasConstantInitialization() || T.isDestructedType());
  if (IsStaticObject)
    StaticObjects.push_back(Global);
  llvm::SaveAndRestore Inside(IsInStaticObject, IsStaticObject);
  noteVariable(Global, nullptr);
  scan(Global->getInit(), nullptr);
}

void FunctionIndex::noteThread(const ThreadStart &Start,
                               ArrayRef<const Expr *> Arguments,
                               const Expr *Call, FunctionInfo *In) {
  const Expr *Callable = Arguments[Start.Function];
  const FunctionDecl *Entry = nullptr;
  if (const DeclRefExpr *Name = functionNamedBy(Callable)) {
    Explained.insert(Name);
    Entry = cast<FunctionDecl>(Name->getDecl());
  } else if (const auto *Class = Callable->getType()->getAsCXXRecordDecl()) {
    Entry =
        selectCallOperator(Class, Arguments.drop_front(Start.FirstArgument));
  }
  if (!Entry)
    return;
  addCall(Entry, Call, In);
  if (FunctionInfo *Info = addFunction(Entry); Info && Start.IsCertain)
    Info->ThreadStart = Call;
}

void FunctionIndex::noteConstruction(QualType T,
                                     ArrayRef<const Expr *> Arguments,
                                     const Expr *Call, FunctionInfo *In) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || isFromLibrary(Class))
    return;
  const CXXConstructorDecl *Chosen = selectConstructor(Class, Arguments);
  if (Chosen && (Chosen->hasBody() || !Chosen->isDefaulted()))
    return addCall(Chosen, Call, In);
  if (Arguments.empty() && !Class->hasUserProvidedDefaultConstructor()) {
    for (const ClassPart &Part : partsOf(Class))
      if (!Part.Field || !Part.Field->hasInClassInitializer())
        noteConstruction(Part.Type, {}, Call, In);
    return;
  }
  if (!Chosen)
    forEachBase(Class, [&](const CXXRecordDecl *Base, int64_t) {
      for (const CXXConstructorDecl *Possible : Base->ctors())
        if (FunctionInfo *Info = addFunction(Possible))
          Info->MayHaveUnseenCallers = true;
    });
}

void FunctionIndex::noteDestruction(QualType T, SourceLocation Where,
                                    FunctionInfo *In) {
  for (const CXXDestructorDecl *Destructor : destructorsRunBy(T))
    addCall(Destructor, standIn(AST, T, Where), In);
}

void FunctionIndex::noteExitHandler(const Expr *Handler) {
  const FunctionDecl *Named = nullptr;
  if (const DeclRefExpr *Name = functionNamedBy(Handler))
    Named = cast<FunctionDecl>(Name->getDecl());
  else if (const auto *Conversion =
               dyn_cast<CXXMemberCallExpr>(Handler->IgnoreImplicit()))
    Named = Conversion->getRecordDecl()->getLambdaCallOperator();
  ExitFunctions.push_back(Named);
}

/// Notes the project's functions that the library's \p Callee calls in turn.
void FunctionIndex::noteLibraryCall(const FunctionDecl *Callee,
                                    const Expr *Call, FunctionInfo *In) {
  ArrayRef<const Expr *> Arguments = argumentsOf(Call);
  if (std::optional<ThreadStart> Start = threadStartedBy(Callee, Arguments))
    noteThread(*Start, Arguments, Call, In);
  else if (std::optional<Emplacement> Made = emplacementBy(Callee))
    noteConstruction(Made->Type, Arguments.drop_front(Made->FirstArgument),
                     Call, In);
  else if (registersExitHandler(Callee))
    noteExitHandler(Arguments.front());
  if (mayDestroyElements(Callee))
    for (const CXXDestructorDecl *Destructor : destructorsRunBy(
             cast<CXXMethodDecl>(Callee)->getFunctionObjectParameterType()))
      addCall(Destructor, Call, In);
}

void FunctionIndex::noteCall(const FunctionDecl *Callee, const Expr *Call,
                             FunctionInfo *In) {
  if (In && isRuntimeFunction(Callee))
    In->RuntimeCalls.push_back(cast<CallExpr>(Call));
  if (In && isDriverFunction(Callee))
    In->DriverCalls.push_back(cast<CallExpr>(Call));
  if (isFromLibrary(Callee))
    noteLibraryCall(Callee, Call, In);

  if (In && isa<CallExpr>(Call) && !Callee->hasBody() &&
      !isFromLibrary(Callee) && !Callee->isTrivial()) {
    In->UnseenCalls.push_back(cast<CallExpr>(Call));
    QualType Returned = Callee->getReturnType();
    const CXXRecordDecl *Pointee = Returned->getPointeeCXXRecordDecl();
    HasUnseenFactory |=
        Pointee ? Pointee->isCompleteDefinition() && Pointee->isPolymorphic()
                : Returned.isDestructedType() != QualType::DK_none;
  }
  addCall(Callee, Call, In);
}

void FunctionIndex::addCall(const FunctionDecl *Callee, const Expr *Call,
                            FunctionInfo *In) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
      In && Method && Method->isVirtual())
    VirtualCalls[Method->getCanonicalDecl()].push_back({In, Call});
  if (!isFromLibrary(Callee)) {
    Named.insert(Callee->getCanonicalDecl());
    FunctionUses &Own = Uses[Callee->getCanonicalDecl()];
    if (In)
      Own.Calls.push_back({In, Call});
    Own.HasOthers |= !In;
  }

  FunctionInfo *Info = addFunction(Callee);
  if (!Info)
    return;
  if (!In) {
    if (IsInStaticObject)
      StaticCalls.push_back({Info, Call});
    else
      Info->MayHaveUnseenCallers = true;
    return;
  }
  Info->Callers.push_back({In, Call});
  Info->Users.push_back(In);
}

void FunctionIndex::noteLambda(const LambdaExpr *Lambda, FunctionInfo *In) {
  SmallVector<const FunctionDecl *> Operators = {Lambda->getCallOperator()};
  if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
    llvm::append_range(Operators, Generic->specializations());
  for (const FunctionDecl *Operator : Operators) {
    if (FunctionInfo *Info = addFunction(Operator); Info && In) {
      Info->Users.push_back(In);
      Lambdas[Info] = {In, Lambda};
    }
  }
  for (const Expr *Capture : Lambda->capture_inits())
    scan(Capture, In);
}

void FunctionIndex::noteReference(const DeclRefExpr *Ref, FunctionInfo *In) {
  AsksForPageableAccess |= isApi(Ref->getDecl(), Api::AskForPageableAccess);
  if (const auto *Variable = dyn_cast<VarDecl>(Ref->getDecl());
      !Variable || Variable->hasGlobalStorage())
    Named.insert(Ref->getDecl()->getCanonicalDecl());
  if (Explained.erase(Ref))
    return;
  if (const auto *Variable = dyn_cast<VarDecl>(Ref->getDecl())) {
    if (Variable->hasGlobalStorage())
      ChangedGlobals.insert(Variable->getCanonicalDecl());
    return;
  }
  const auto *F = dyn_cast<FunctionDecl>(Ref->getDecl());
  if (F && F->hasAttr<CUDAGlobalAttr>()) {
    KernelMentions[patternOf(F)].push_back({Ref, In, nullptr});
    HandedOnKernels.insert(F->getCanonicalDecl());
    return;
  }
  if (F) {
    Pointees[F->getType().getCanonicalType().getTypePtr()].push_back(F);
    Uses[F->getCanonicalDecl()].HasOthers = true;
  }
  if (FunctionInfo *Info = addFunction(F)) {
    Info->MayHaveUnseenCallers = true;
    if (In)
      Info->Users.push_back(In);
  }
}

void FunctionIndex::noteVariable(const Decl *D, FunctionInfo *In) {
  if (D->isLocalExternDecl())
    LocalDeclarations.push_back(D);
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Variable || !Variable->hasInit())
    return;
  noteDestruction(Variable->getType(), Variable->getLocation(),
                  Variable->hasLocalStorage() ? In : nullptr);
  if (Variable->hasLocalStorage())
    return;
  llvm::append_range(ExitFunctions, destructorsRunBy(Variable->getType()));
  if (!Variable->hasConstantInitialization())
    Initializers.push_back(Variable->getInit());
}

/// The variable that \p Cast only reads, or a field of which it reads.
static const Expr *readOnlyOperand(const ImplicitCastExpr *Cast) {
  if (Cast->getCastKind() != CK_LValueToRValue &&
      !(Cast->getCastKind() == CK_NoOp && Cast->getType().isConstQualified()))
    return nullptr;
  const Expr *Operand = Cast->getSubExpr()->IgnoreParens();
  while (const auto *Member = dyn_cast<MemberExpr>(Operand))
    Operand = Member->getBase()->IgnoreParens();
  return dyn_cast<DeclRefExpr>(Operand);
}

void FunctionIndex::scan(const Stmt *Code, FunctionInfo *In) {
  walkStmts(Code, [&](const Stmt *S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      noteLambda(Lambda, In);
      return false;
    }
    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      if (In && isLaunch(Call))
        In->Launches.push_back(Call);
      if (const FunctionDecl *Callee = Call->getDirectCallee()) {
        const Expr *Name = Call->getCallee()->IgnoreParenImpCasts();
        Explained.insert(Name);
        const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(Call);
        if (!Chevrons)
          noteCall(Callee, Call, In);
        else if (const auto *Ref = dyn_cast<DeclRefExpr>(Name))
          KernelMentions[patternOf(Callee)].push_back({Ref, In, Chevrons});
      }
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
      if (isDim3(Construct->getType()))
        Dim3s.push_back(Construct);
      noteCall(Construct->getConstructor(), Construct, In);
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(S)) {
      noteDestruction(Temporary->getType(), Temporary->getExprLoc(), In);
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S)) {
      if (QualType T = Delete->getDestroyedType(); !T.isNull())
        noteDestruction(T, Delete->getExprLoc(), In);
    } else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S)) {
      if (const Expr *Read = readOnlyOperand(Cast))
        Explained.insert(Read);
    } else if (const auto *Ref = dyn_cast<DeclRefExpr>(S)) {
      noteReference(Ref, In);
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      AsksForPageableAccess |=
          isApi(Member->getMemberDecl(), Api::AskForPageableAccess);
      if (const auto *Static = dyn_cast<VarDecl>(Member->getMemberDecl())) {
        Named.insert(Static->getCanonicalDecl());
        ChangedGlobals.insert(Static->getCanonicalDecl());
      }

    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        noteVariable(D, In);
    } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
      for (const Stmt *Child : Block->body())
        if (const auto *E = dyn_cast<Expr>(Child))
          if (const auto *Comma = dyn_cast<BinaryOperator>(E->IgnoreImplicit());
              Comma && Comma->isCommaOp())
            Commas.push_back(Comma);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S)) {
      if (!isFromLibrary(Default->getParam()))
        scan(Default->getExpr(), In);
    }
    return !isa<UnaryExprOrTypeTraitExpr>(S);
  });
}

bool FunctionInfo::callsApi(Api Part) const {
  return llvm::any_of(
      llvm::concat<const CallExpr *const>(RuntimeCalls, DriverCalls),
      [&](const CallExpr *Call) {
        return isApi(Call->getDirectCallee(), Part);
      });
}

/// Sets \p Flag on \p Start, and on all the functions that lead to it.
static void markUsers(FunctionInfo &Start, bool FunctionInfo::*Flag) {
  for (SmallVector<FunctionInfo *> Pending = {&Start}; !Pending.empty();) {
    FunctionInfo *Info = Pending.pop_back_val();
    if (!std::exchange(Info->*Flag, true))
      llvm::append_range(Pending, Info->Users);
  }
}

/// The names that the main file calls between an #if and its #endif.
static llvm::StringSet<> conditionalCalls(const SourceManager &SM) {
  llvm::StringSet<> Names;
  int Depth = 0;
  std::array<StringRef, 2> Before;
  auto Visit = [&](StringRef Word) {
    if (Depth > 0 && Word == "(" &&
        llvm::is_contained({";", "{", "}", ":", ")", "else"}, Before[1]))
      Names.insert(Before[0]);
    Before = {Word, Before[0]};
  };
  scanDirectives(
      SM.getBufferData(SM.getMainFileID()),
      [&](const Directive &D) {
        Depth += D.opensConditional() - D.closesConditional();
        Before = {D.Name, D.Hash};
        llvm::for_each(D.Words, Visit);
      },
      [&](const Token &, StringRef Word) { Visit(Word); });
  return Names;
}

void FunctionIndex::finish() {
  for (auto [Info, Creation] : Lambdas)
    if (Info->Callers.empty())
      Info->Callers.push_back(Creation);

  auto AddCaller = [&](FunctionInfo &Callee, FunctionInfo::Caller From) {
    Callee.Callers.push_back(From);
    Callee.Users.push_back(ByDefinition.lookup(From.Function->Definition));
  };
  auto Main = llvm::find_if(Functions, [](const FunctionInfo &Info) {
    return Info.Definition->isMain();
  });
  for (auto [Callee, Call] : StaticCalls) {
    if (HasMain)
      AddCaller(*Callee, {&*Main, Call});
    else
      Callee->MayHaveUnseenCallers = true;
  }
  for (FunctionInfo &Info : Functions)
    for (const CXXMethodDecl *Base : overriddenBy(Info.Definition))
      for (FunctionInfo::Caller From : VirtualCalls.lookup(Base))
        AddCaller(Info, From);

  for (FunctionInfo &Info : Functions) {
    if (!Info.Launches.empty() || Info.callsApi(Api::SetAnyAttribute))
      markUsers(Info, &FunctionInfo::LeadsToLaunch);
    if (Info.callsApi(Api::LastError))
      markUsers(Info, &FunctionInfo::LeadsToLastError);
  }

  // Its callers may be in a branch that this build leaves out.
  auto Uncalled =
      llvm::make_filter_range(Functions, [](const FunctionInfo &Info) {
        return Info.LeadsToLaunch && Info.Callers.empty() &&
               !Info.Definition->isMain();
      });
  if (Uncalled.begin() == Uncalled.end())
    return;
  llvm::StringSet<> Names = conditionalCalls(AST.getSourceManager());
  for (FunctionInfo &Info : Uncalled)
    Info.MayHaveUnseenCallers |= Names.contains(nameOf(Info.Definition));
}

const FunctionInfo *FunctionIndex::find(const FunctionDecl *F) const {
  return F ? ByDefinition.lookup(F->getDefinition()) : nullptr;
}

const FunctionUses &FunctionIndex::usesOf(const FunctionDecl *F) const {
  static const FunctionUses None;
  auto Found = Uses.find(F->getCanonicalDecl());
  return Found == Uses.end() ? None : Found->second;
}

ArrayRef<KernelMention>
FunctionIndex::mentionsOf(const FunctionDecl *Kernel) const {
  auto Found = KernelMentions.find(patternOf(Kernel));
  if (Found == KernelMentions.end())
    return {};
  return Found->second;
}

bool FunctionIndex::seesAllCallers(const FunctionDecl *F) const {
  const FunctionInfo *Info = find(F);
  return Info && !Info->Callers.empty() && !Info->MayHaveUnseenCallers &&
         (HasMain || !F->isExternallyVisible() || F->isTemplateInstantiation());
}

SmallVector<const FunctionInfo *>
FunctionIndex::possibleCallees(const CallExpr *Call) const {
  SmallVector<const FunctionDecl *> Candidates;
  if (const FunctionDecl *Method = Call->getDirectCallee())
    llvm::append_range(Candidates,
                       Overriders.lookup(Method->getCanonicalDecl()));
  else if (QualType T = Call->getCallee()->getType();
           T->isFunctionPointerType())
    Candidates =
        Pointees.lookup(T->getPointeeType().getCanonicalType().getTypePtr());

  SmallVector<const FunctionInfo *> Callees;
  for (const FunctionDecl *Candidate : Candidates)
    if (!Candidate->isPureVirtual())
      Callees.push_back(find(Candidate));
  if (!HasMain || HasUnseenFactory || llvm::is_contained(Callees, nullptr))
    return {};
  return Callees;
}

} // namespace clang::cuda_launch
