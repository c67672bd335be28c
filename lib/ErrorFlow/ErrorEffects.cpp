//===- ErrorEffects.cpp - What one step does to a pending error -----------===//

#include "ErrorFlow/ErrorEffects.h"
#include "ErrorFlow/LibraryErrors.h"
#include "Source/Classes.h"
#include "Source/LibraryCalls.h"
#include "Source/Overloads.h"
#include "Source/Syntax.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cuda_launch {

const HiddenReaders &ErrorEffects::readersIn(Unit &In) {
  return Readers.try_emplace(&In, In.index()).first->second;
}

ErrorFate ErrorEffects::ofTaking(const CallExpr *Call, const FunctionInfo &In) {
  if (!Uses.isUsed(Call, In.Definition))
    return ErrorFate::endsAt(&ErrorFate::Cleared, Call);
  auto MayDropIt = [&](const FunctionInfo::Caller &C) {
    return isa<LambdaExpr>(C.Call) ||
           !Uses.isUsed(C.Call, C.Function->Definition) ||
           (Uses.isOnlyReturned(C.Call, C.Function->Definition) &&
            !C.Function->Callers.empty());
  };
  bool MayBeDropped =
      Uses.isOnlyReturned(Call, In.Definition)
          ? In.MayHaveUnseenCallers || llvm::any_of(In.Callers, MayDropIt)
          : Uses.mayBeOverlooked(Call, In.Definition);
  return MayBeDropped ? ErrorFate::presumedRead(Call)
                      : ErrorFate::endsAt(&ErrorFate::Read, Call);
}

ErrorFate ErrorEffects::ofRuntimeCall(const CallExpr *Call,
                                      const FunctionInfo &In) {
  StringRef Name = nameOf(Call->getDirectCallee());
  auto IsUsed = [&] { return Uses.isUsed(Call, In.Definition); };
  if (isApi(Name, Api::TakeLastError))
    return ofTaking(Call, In);
  if (isApi(Name, Api::PeekAtLastError))
    return IsUsed() ? ErrorFate::endsAt(&ErrorFate::Read, Call)
                    : ErrorFate::passesOn();
  if (Policy.Scope == ErrorScope::Immediate)
    return ErrorFate::endsAt(&ErrorFate::Overtaken, Call);
  // A rejected launch invalidates the capture that it was part of, though it
  // may have been on another stream.
  if (isApi(Name, Api::EndCapture) && !Policy.PredatesCapture && IsUsed())
    return ErrorFate::presumedRead(Call);
  if (isApi(Name, Api::BeginCapture) && !Policy.PredatesCapture)
    return Callees.beforeCapture(Call, In);
  ErrorFate Fate = ErrorFate::passesOn();
  if (isApi(Name, Api::Synchronize) && IsUsed())
    Fate.Synchronized = Call;
  return Fate;
}

/// For a \p Call that may run any of \p Candidates, or none. A null one is not
/// known.
ErrorFate
ErrorEffects::ofPerhapsCalling(ArrayRef<const FunctionDecl *> Candidates,
                               const Stmt *Call) {
  ErrorFate Fate = ErrorFate::passesOn();
  for (const FunctionDecl *Callee : Candidates) {
    ErrorFate Own = ofCalling(Callee, Call);
    if (Own.Read || Own.Unseen)
      return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
    Fate.Pending = Fate.Pending ? Fate.Pending : Own.Pending;
  }
  return Fate;
}

ErrorFate ErrorEffects::ofExit(Unit &In, const Stmt *Exit) {
  return ofPerhapsCalling(In.index().exitFunctions(), Exit);
}

static const CXXRecordDecl *classOfElements(QualType T) {
  return T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
}

const CXXRecordDecl *classDestroyedBy(const CFGElement &Element) {
  if (auto Base = Element.getAs<CFGBaseDtor>())
    return classOfElements(Base->getBaseSpecifier()->getType());
  if (auto Member = Element.getAs<CFGMemberDtor>())
    return classOfElements(Member->getFieldDecl()->getType());
  if (auto Temporary = Element.getAs<CFGTemporaryDtor>())
    return classOfElements(Temporary->getBindTemporaryExpr()->getType());
  if (auto Deleted = Element.getAs<CFGDeleteDtor>())
    return Deleted->getCXXRecordDecl();
  auto Local = Element.getAs<CFGAutomaticObjDtor>();
  const CXXDestructorDecl *Destructor =
      Local ? Local->getDestructorDecl(Local->getVarDecl()->getASTContext())
            : nullptr;
  return Destructor ? Destructor->getParent() : nullptr;
}

/// For an object that is of just that class.
ErrorFate ErrorEffects::ofDestroying(const CXXRecordDecl *Class,
                                     const Stmt *Call) {
  ErrorFate Fate = ErrorFate::passesOn();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return Fate;
  if (const CXXDestructorDecl *Destructor = Class->getDestructor();
      Destructor && (Destructor->isUserProvided() || isFromLibrary(Class)))
    return ofCalling(Destructor, Call);
  for (const ClassPart &Part : partsOf(Class))
    Fate = ofDestroying(classOfElements(Part.Type), Call).followedBy(Fate);
  for (const CXXBaseSpecifier &Base : Class->vbases())
    Fate = Fate.followedBy(ofDestroying(classOfElements(Base.getType()), Call));
  return Fate;
}

/// For a library's \p Call that constructs an object.
ErrorFate ErrorEffects::ofConstructing(QualType T,
                                       ArrayRef<const Expr *> Arguments,
                                       const Stmt *Call) {
  const CXXRecordDecl *Class = classOfElements(T);
  if (!Class || isFromLibrary(Class))
    return ErrorFate::passesOn();
  if (const FunctionDecl *Chosen = selectConstructor(Class, Arguments);
      Chosen && (Chosen->hasBody() || !Chosen->isDefaulted()))
    return ofCalling(Chosen, Call);
  SmallVector<const FunctionDecl *> Candidates;
  for (const CXXRecordDecl *Part : projectClassesIn(T))
    llvm::append_range(Candidates, Part->ctors());
  return ofPerhapsCalling(Candidates, Call);
}

ErrorFate ErrorEffects::ofLibrary(const FunctionDecl *Callee,
                                  const Stmt *Call) {
  LibraryEffect Effect = effectOfLibrary(Callee, Call);
  if (Effect == LibraryEffect::ClearsIt)
    return ErrorFate::endsAt(&ErrorFate::Cleared, Call);
  if (Effect != LibraryEffect::LeavesIt ||
      readersIn(Units.unitOf(Callee)).mayBeRunBy(Callee))
    return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
  if (std::optional<Emplacement> Made = emplacementBy(Callee))
    return ofConstructing(
        Made->Type, argumentsOf(Call).drop_front(Made->FirstArgument), Call);

  SmallVector<const FunctionDecl *> Destructors;
  if (isa<CXXDestructorDecl>(Callee) || mayDestroyElements(Callee))
    llvm::append_range(
        Destructors,
        destructorsRunBy(
            cast<CXXMethodDecl>(Callee)->getFunctionObjectParameterType()));
  return ofPerhapsCalling(Destructors, Call);
}

ErrorFate ErrorEffects::ofCalling(const FunctionDecl *Callee,
                                  const Stmt *Call) {
  if (!Callee)
    return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
  if (!Policy.CheckFunctions.empty() &&
      (Policy.CheckFunctions.contains(nameOf(Callee)) ||
       Policy.CheckFunctions.contains(Callee->getQualifiedNameAsString())))
    return ErrorFate::endsAt(&ErrorFate::Read, Call);
  if (neverReturns(Callee))
    return {};
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(Callee);
  if (Destructor && Destructor->isVirtual() &&
      readersIn(Units.unitOf(Callee)).mayBe(Destructor->getParent()))
    return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
  if (Callee->isTrivial())
    return ErrorFate::passesOn();
  if (isFromLibrary(Callee))
    return ofLibrary(Callee, Call);
  if (Destructor && !Destructor->isUserProvided())
    return ofDestroying(Destructor->getParent(), Call);
  if (Callee->isDefaulted() && !Callee->hasBody())
    return ErrorFate::passesOn();

  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  bool IsVirtual =
      Method && Method->isVirtual() && !isa<CXXDestructorDecl>(Method);
  if (IsVirtual)
    return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
  if (!Callee->hasBody() && Units.seesOtherFiles() &&
      !Sought.contains(Callee->getCanonicalDecl())) {
    ErrorFate Fate = ErrorFate::passesOn();
    Fate.Pending = Callee;
    return Fate;
  }
  const FunctionInfo *Info =
      Units.infoOf(Units.countParsed() < MaxFilesForErrors
                       ? Units.definitionOf(Callee)
                       : Units.loadedDefinitionOf(Callee));
  if (!Info || !Callees.canGoDeeper())
    return ErrorFate::endsAt(&ErrorFate::Unseen, Call);
  ErrorFate Fate = Callees.atEntry(*Info);
  // What another file tests before it reads the error, such as whether a GPU is
  // in use, may well follow from there having been a launch.
  if (Fate.Read && !Fate.isSettled() && !Units.isAtHome(Info->Definition))
    return ErrorFate::presumedRead(Call);
  return Fate;
}

/// For a virtual or an indirect call. Nothing unless it is known what may be
/// called, and none of those reads the error.
std::optional<ErrorFate> ErrorEffects::ofPossibleCallees(const CallExpr *Call) {
  // A lambda may be behind any pointer to a function.
  if (!Callees.canGoDeeper() ||
      (!Call->getDirectCallee() &&
       readersIn(Units.unitOf(Call)).includesLambda()))
    return std::nullopt;
  std::optional<ErrorFate> Joined;
  for (const FunctionInfo *Callee :
       Units.unitOf(Call).index().possibleCallees(Call)) {
    ErrorFate Own = Callees.atEntry(*Callee);
    if (Own.isSettled())
      return std::nullopt;
    if (Joined)
      Joined->join(Own);
    else
      Joined = Own;
  }
  return Joined;
}

static bool isFailureStatus(const Expr *Status, const ASTContext &AST) {
  std::optional<llvm::APSInt> Known =
      Status ? Status->getIntegerConstantExpr(AST) : std::nullopt;
  return Known && !Known->isZero();
}

/// Whether \p Call is an exit() that a launcher or main ends with, and can
/// report success. Any other is taken to follow a failure.
static bool isPlannedExit(const CallExpr *Call, const FunctionInfo &In,
                          const ASTContext &AST) {
  const auto *Body = dyn_cast<CompoundStmt>(In.Definition->getBody());
  if (nameOf(Call->getDirectCallee()) != "exit" || Call->getNumArgs() != 1 ||
      !Body || isFailureStatus(Call->getArg(0), AST))
    return false;
  if (!In.Definition->isMain())
    return In.LeadsToLaunch && Body->body_back() == Call;
  bool IsAfter = false;
  return !containsStmt(Body, [&](const Stmt *S) {
    const auto *Other = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Other ? Other->getDirectCallee() : nullptr;
    IsAfter |= S == Call;
    return IsAfter && Other &&
           (!Callee || !isFromLibrary(Callee) || isRuntimeFunction(Callee));
  });
}

/// As "void check(cudaError_t status = cudaPeekAtLastError())" does. The
/// control-flow graph leaves default arguments out.
static bool fetchesErrorByDefault(const Expr *Argument) {
  const auto *Default = dyn_cast<CXXDefaultArgExpr>(Argument);
  return Default && containsStmt(Default->getExpr(), [](const Stmt *S) {
           const auto *Call = dyn_cast<CallExpr>(S);
           return Call && isApi(Call->getDirectCallee(), Api::LastError);
         });
}

ErrorFate ErrorEffects::ofCall(const CallExpr *Call, const FunctionInfo &In) {
  if (llvm::any_of(Call->arguments(), fetchesErrorByDefault))
    return ErrorFate::presumedRead(Call);
  if (isa<CXXPseudoDestructorExpr>(Call->getCallee()))
    return ErrorFate::passesOn();
  if (isa<CUDAKernelCallExpr>(Call))
    return Policy.Scope == ErrorScope::Immediate
               ? ErrorFate::endsAt(&ErrorFate::Overtaken, Call)
               : ErrorFate::passesOn();
  if (isPlannedExit(Call, In, In.Definition->getASTContext()))
    return ofExit(Units.unitOf(In.Definition), Call)
        .followedBy(ErrorFate::endsAt(&ErrorFate::Exited, Call));
  if (isRuntimeFunction(Call->getDirectCallee()))
    return ofRuntimeCall(Call, In);
  if (const FunctionDecl *Callee = Call->getDirectCallee();
      Callee && isFromLibrary(Callee) &&
      effectOfLibrary(Callee, Call) == LibraryEffect::ReturnsIt)
    return ofTaking(Call, In);
  ErrorFate Fate = ofCalling(Call->getDirectCallee(), Call);
  return Fate.Unseen == Call ? ofPossibleCallees(Call).value_or(Fate) : Fate;
}

ErrorFate ErrorEffects::of(const CFGElement &Element, const FunctionInfo &In) {
  ASTContext &AST = In.Definition->getASTContext();
  if (const CXXRecordDecl *Class = classDestroyedBy(Element)) {
    // Only delete may be given an object of a derived class.
    const Stmt *Body = In.Definition->getBody();
    return Element.getAs<CFGDeleteDtor>() && Class->getDestructor()
               ? ofCalling(Class->getDestructor(), Body)
               : ofDestroying(Class, Body);
  }
  auto Statement = Element.getAs<CFGStmt>();
  const Stmt *S = Statement ? Statement->getStmt() : nullptr;
  const auto *Return = dyn_cast_or_null<ReturnStmt>(S);
  if (isa_and_nonnull<CXXThrowExpr>(S) ||
      (Return && In.Definition->isMain() &&
       isFailureStatus(Return->getRetValue(), AST)))
    return {};
  if (const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(S))
    return ofCalling(Construct->getConstructor(), S);
  if (const auto *Call = dyn_cast_or_null<CallExpr>(S))
    return ofCall(Call, In);
  return ErrorFate::passesOn();
}

bool ErrorEffects::coversRest(const CFGElement &Element) const {
  auto Statement = Element.getAs<CFGStmt>();
  const auto *Call =
      dyn_cast_or_null<CallExpr>(Statement ? Statement->getStmt() : nullptr);
  return Call && !Policy.PredatesCapture &&
         isApi(Call->getDirectCallee(), Api::BeginCapture);
}

} // namespace clang::cuda_launch
