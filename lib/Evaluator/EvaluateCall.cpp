//===- EvaluateCall.cpp - Calls whose bodies are in sight, and launches ---===//

#include "Evaluator/Evaluator.h"
#include "Models/Models.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxCallDepth = 20;
static constexpr unsigned MaxRecursion = 2;
/// A function that only computes gets less than one that leads to a launch.
static constexpr uint64_t HostHelperSteps = 4'000;
static constexpr uint64_t DeviceHelperSteps = 15'000;
static constexpr uint64_t LauncherSteps = 60'000;

Value Evaluator::argument(const Call &C, unsigned Index) {
  if (Index >= C.Arguments.size())
    return {};
  const Expr *E = C.Expressions[Index];
  if (!E->isGLValue() || E->getType()->isFunctionType() ||
      E->getType()->isArrayType())
    return C.Arguments[Index];
  return load(C.Arguments[Index], E->getType(), E);
}

NumberRef Evaluator::numberArgument(const Call &C, unsigned Index) {
  return numberOf(argument(C, Index), Index < C.Expressions.size()
                                          ? C.Expressions[Index]->getType()
                                          : AST.LongTy);
}

Value Evaluator::evaluateChevrons(const CUDAKernelCallExpr *E) {
  Value Kernel = evaluate(E->getCallee());
  // On the device the configuration starts with the kernel, and Clang leaves
  // the call to the runtime.
  SmallVector<const Expr *> Sizes;
  for (const Expr *Argument : E->getConfig()->arguments())
    if (!Sizes.empty() || isDim3(Argument->getType()))
      Sizes.push_back(Argument);
  if (Sizes.size() < 3)
    return {};

  Launch L;
  L.Site = E;
  L.GridArgument = Sizes[0];
  L.BlockArgument = Sizes[1];
  L.SharedArgument = Sizes[2]->isDefaultArgument() ? nullptr : Sizes[2];
  L.Grid = dimensionsOf(*this, evaluate(Sizes[0]));
  L.Block = dimensionsOf(*this, evaluate(Sizes[1]));
  L.SharedBytes = numberOf(evaluate(Sizes[2]), Sizes[2]->getType());
  for (const Expr *Rest : llvm::drop_begin(Sizes, 3))
    evaluate(Rest);

  SmallVector<Value> Arguments;
  for (const Expr *Argument : E->arguments())
    Arguments.push_back(evaluate(Argument));
  if (isInKernel())
    for (const Value &Argument : Arguments)
      forgetReachable(Argument, /*Escapes=*/false);
  recordLaunch(L, Kernel, [&](const ParmVarDecl *Parameter) {
    unsigned Index = Parameter->getFunctionScopeIndex();
    return Index < Arguments.size() ? Arguments[Index] : Value();
  });
  return {};
}

/// The object that a method is called on, or null.
static const Expr *objectOf(const CallExpr *E) {
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(E))
    return Member->getImplicitObjectArgument();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(E->getDirectCallee());
  if (isa<CXXOperatorCallExpr>(E) && Method &&
      !Method->isExplicitObjectMemberFunction())
    return E->getArg(0);
  return nullptr;
}

Value Evaluator::evaluateCall(const CallExpr *E) {
  if (const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(E))
    return evaluateChevrons(Chevrons);
  if (E->isUnevaluatedBuiltinCall(AST))
    return unknown(E);

  Call C;
  C.Site = E;
  C.Callee = E->getDirectCallee();
  const Expr *Object = objectOf(E);
  const auto *Member =
      dyn_cast<MemberExpr>(E->getCallee()->IgnoreParenImpCasts());
  if (Object) {
    C.This = evaluate(Object);
  } else if (!C.Callee) {
    Value Callee = evaluate(E->getCallee());
    if (const auto *Named = Callee.as<FunctionRef>())
      C.Callee = Named->Function;
  }
  if (const Expr *Base = Object   ? Object
                         : Member ? Member->getBase()
                                  : nullptr) {
    QualType T = Base->IgnoreParenImpCasts()->getType();
    C.ThisType = T->isPointerType() ? T->getPointeeType() : T;
  }
  for (const Expr *Argument : E->arguments()) {
    if (Argument == Object)
      continue;
    C.Expressions.push_back(Argument);
    C.Arguments.push_back(evaluate(Argument));
  }
  if (!Now.IsLive)
    return {};

  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
      Object && Method && Method->isVirtual() &&
      !(Member && Member->hasQualifier())) {
    C.Callee = Method->getDevirtualizedMethod(Object, /*IsAppleKext=*/false);
    if (const auto *P = C.This.as<Pointer>(); P && P->Target && !C.Callee)
      record(VirtualCall{P->Target, E, Now.Reached});
    // An overrider in a derived class expects another address.
    if (C.Callee != Method)
      C.Callee = nullptr;
  }
  return invoke(C);
}

void Evaluator::construct(const CXXConstructExpr *E, const Value &Address) {
  Call C;
  C.Site = E;
  C.Callee = E->getConstructor();
  C.This = Address;
  C.ThisType = E->getType();
  for (const Expr *Argument : E->arguments()) {
    C.Expressions.push_back(Argument);
    C.Arguments.push_back(evaluate(Argument));
  }
  noteDestructorOf(E->getType());
  // The constructors of an array's elements are not run.
  const CXXRecordDecl *Class = E->getConstructor()->getParent();
  bool IsArray = E->getType()->isArrayType();
  if (IsArray && !E->getConstructor()->isTrivial())
    Result.HidesAccesses |= !isFromLibrary(Class);
  if (!Now.IsLive || IsArray)
    return;
  if (E->requiresZeroInitialization() && !Class->isEmpty())
    forget(Address, sizeOf(AST, E->getType()), Fill::Zero);
  if (const auto *P = Address.as<Pointer>();
      P && P->Target && !IsOnDevice && Class->isPolymorphic())
    P->Target->HostBuiltObject = E;
  invoke(C);
}

std::optional<Value> Evaluator::copyTrivially(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method || !Method->isTrivial())
    return std::nullopt;
  if (C.Arguments.size() == 1 && !Method->getParent()->isEmpty()) {
    QualType T = Method->getFunctionObjectParameterType();
    store(C.This, T, load(C.Arguments[0], T, C.Expressions[0]), C.Site);
  }
  return C.This;
}

SourceLocation Evaluator::firstArchDependence(const Decl *D) {
  return Shared.Arch.isParsedFor(IsOnDevice) ? SourceLocation()
                                             : Shared.Arch.firstIn(D);
}

bool Evaluator::mayEnter(const FunctionDecl *Definition) {
  // An editor skips a library's other bodies, and must reach the same verdicts.
  if (!Definition || !Definition->getBody() ||
      (isFromLibrary(Definition) && !Definition->isConstexpr()))
    return false;
  unsigned Active = 0;
  for (const Frame *F = Top; F; F = F->Caller)
    Active += F->Function == Definition;
  return Top->Depth < MaxCallDepth && Active < MaxRecursion &&
         !TooCostly.contains(Definition) &&
         firstArchDependence(Definition).isInvalid();
}

Value Evaluator::invoke(const Call &C) {
  if (!C.Callee)
    return callUnseen(C);
  if (C.Callee->isNoReturn() || nameOf(C.Callee) == "__trap") {
    Now.IsLive = false;
    return {};
  }
  if (std::optional<Value> Copied = copyTrivially(C))
    return *Copied;
  if (isFromLibrary(C.Callee))
    if (std::optional<Value> Modelled = callModel(*this, C))
      return *Modelled;
  if (const FunctionDecl *Definition = C.Callee->getDefinition();
      mayEnter(Definition))
    if (std::optional<Value> Returned = enter(C, Definition))
      return *Returned;
  return callUnseen(C);
}

std::optional<Value> Evaluator::enter(const Call &C,
                                      const FunctionDecl *Definition) {
  const FunctionInfo *Info = Shared.Index.find(Definition);
  uint64_t Budget = Info && Info->LeadsToLaunch ? LauncherSteps
                    : IsOnDevice                ? DeviceHelperSteps
                                                : HostHelperSteps;
  uint64_t Start = Steps;
  Value Returned;
  bool IsDone = within(Budget, [&] {
    Frame Callee;
    Callee.Function = Definition;
    Callee.Site = Heap.keep(CallSite{C.Site, Definition, Top->Site});
    Callee.Caller = Top;
    Callee.Depth = Top->Depth + 1;
    Callee.Branches = Top->Branches;
    Callee.This = C.This;
    llvm::SaveAndRestore Entered(Top, &Callee);
    for (auto [Parameter, Argument, Source] :
         llvm::zip(Definition->parameters(), C.Arguments, C.Expressions))
      bind(Parameter, Argument, Source);
    // va_arg is not followed.
    for (size_t Extra = Definition->getNumParams(); Extra < C.Arguments.size();
         ++Extra)
      forgetReachable(C.Arguments[Extra], /*Escapes=*/false);

    Returned = runBody();
  });
  if (IsDone)
    return Returned.isUnknown() ? unknown(C.Site) : Returned;
  if (Steps - Start >= Budget)
    TooCostly.insert(Definition);
  return std::nullopt;
}

void Evaluator::bindCaptures(const CXXRecordDecl *Closure) {
  Value Self = std::exchange(Top->This, Value());
  for (auto [Capture, Field] :
       llvm::zip(Closure->captures(), Closure->fields())) {
    Value Address = advance(Self, offsetOf(Field));
    bool IsIndirect = Field->getType()->isReferenceType() ||
                      Capture.getCaptureKind() == LCK_This;
    if (IsIndirect)
      Address = load(Address, Field->getType(), nullptr);
    if (Capture.capturesThis())
      Top->This = Address;
    else if (Capture.capturesVariable())
      Top->Variables[Capture.getCapturedVar()] = Address;
  }
}

void Evaluator::initializeMembers(const CXXConstructorDecl *Constructor) {
  for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
    const Expr *Init = Initializer->getInit();
    int64_t Offset = 0;
    QualType T = Init->getType();
    if (Initializer->isAnyMemberInitializer()) {
      const ValueDecl *Member = Initializer->getMember();
      if (!Member)
        Member = Initializer->getIndirectMember();
      if (Initializer->getAnyMember()->isBitField())
        continue;
      Offset = AST.toCharUnitsFromBits(int64_t(AST.getFieldOffset(Member)))
                   .getQuantity();
      T = Member->getType();
    } else if (Initializer->isBaseInitializer()) {
      if (Initializer->isBaseVirtual())
        continue;
      Offset = AST.getASTRecordLayout(Constructor->getParent())
                   .getBaseClassOffset(
                       Initializer->getBaseClass()->getAsCXXRecordDecl())
                   .getQuantity();
    }
    initialize(advance(Top->This, Offset), T, Init);
  }
}

Value Evaluator::runBody() {
  const FunctionDecl *F = Top->Function;
  Top->StopAt = firstArchDependence(F);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
      Method && Method->getParent()->isLambda())
    bindCaptures(Method->getParent());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
    initializeMembers(Constructor);
  execute(F->getBody());
  if (!Top->Gotos.empty()) {
    Result.WhyIncomplete = "a goto is not followed";
    Result.MayRepeat = true;
  }

  Value Returned;
  for (const auto &[Leaving, Given] : llvm::reverse(Top->Returns)) {
    Term IsThisOne = Heap.join(Now, Leaving);
    Returned = Heap.merge(IsThisOne, Given, Returned);
  }
  return Returned;
}

} // namespace clang::cuda_launch
