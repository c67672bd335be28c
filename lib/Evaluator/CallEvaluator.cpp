//===- CallEvaluator.cpp - Calls, constructors and <<< >>> ----------------===//

#include "Evaluator/CallEvaluator.h"
#include "Source/Overloads.h"
#include "Source/Syntax.h"
#include "clang/AST/RecordLayout.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxCallDepth = 20;
static constexpr unsigned MaxRecursion = 2;

/// A function that only computes gets less than one that leads to a launch.
static constexpr uint64_t HostHelperWork = 4'000;
static constexpr uint64_t DeviceHelperWork = 15'000;
static constexpr uint64_t CallTowardsLaunchWork = 60'000;

Value CallEvaluator::evaluateChevrons(const CUDAKernelCallExpr *E) {
  Value Kernel = Code.evaluate(E->getCallee());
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
  L.Grid = Values.dimensionsOf(Code.evaluate(Sizes[0]));
  L.Block = Values.dimensionsOf(Code.evaluate(Sizes[1]));
  L.SharedBytes = Values.numberOf(Code.evaluate(Sizes[2]), Sizes[2]->getType());
  for (const Expr *Stream : llvm::drop_begin(Sizes, 3))
    L.Stream = Code.evaluate(Stream);

  SmallVector<Value> Arguments;
  for (const Expr *Argument : E->arguments())
    Arguments.push_back(Code.evaluate(Argument));
  if (Run.isInKernel())
    for (const Value &Argument : Arguments)
      Mem.expose(Argument, Exposure::Once);
  Launches.launch(L, Kernel, [&](const ParmVarDecl *Parameter) {
    unsigned Index = Parameter->getFunctionScopeIndex();
    return Index < Arguments.size() ? Arguments[Index] : Value();
  });
  for (auto [Source, Argument] : llvm::zip(E->arguments(), Arguments))
    if (QualType T = Source->getType();
        Source->isPRValue() && T.isDestructedType())
      Lives.addTemporary(T, Mem.temporary(T, Argument), Source);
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

Value CallEvaluator::evaluateCall(const CallExpr *E) {
  if (const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(E))
    return evaluateChevrons(Chevrons);
  if (E->isUnevaluatedBuiltinCall(ast()))
    return Values.unknown(E);

  Call C;
  C.Site = E;
  C.Callee = E->getDirectCallee();
  C.IsDiscarded = E == Run.frame().Statement;
  const Expr *Object = objectOf(E);
  const auto *Member =
      dyn_cast<MemberExpr>(E->getCallee()->IgnoreParenImpCasts());
  if (Object) {
    C.This = Code.evaluate(Object);
  } else if (!C.Callee) {
    Value Callee = Code.evaluate(E->getCallee());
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
    C.Arguments.push_back(Code.evaluate(Argument));
  }
  if (!Run.isLive())
    return {};

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
  bool IsVirtual = Object && Method && Method->isVirtual() &&
                   !(Member && Member->hasQualifier());
  if (isa_and_nonnull<CXXDestructorDecl>(Method)) {
    QualType T = Method->getFunctionObjectParameterType();
    if (IsVirtual)
      Lives.destroyDerived(T, C.This, E);
    else
      Lives.destroy(T, C.This, E);
    return {};
  }
  return IsVirtual && Method->getDevirtualizedMethod(
                          Object, /*IsAppleKext=*/false) != Method
             ? invokeVirtual(C)
             : invoke(C);
}

Value CallEvaluator::invokeVirtual(const Call &C) {
  return Run.forEachChoice(C.This, [&](const Value &Object) {
    Call Chosen = C;
    Chosen.This = Object;
    if (!Types.dispatch(Chosen)) {
      Chosen.Callee = nullptr;
      if (const auto *P = Object.as<Pointer>(); P && P->Target)
        Run.record(VirtualCall{P->Target, C.Site, Run.reached()});
    }
    return invoke(Chosen);
  });
}

void CallEvaluator::constructOne(const CXXConstructExpr *E, QualType T,
                                 const Value &Address) {
  Call C;
  C.Site = E;
  C.Callee = E->getConstructor();
  C.This = Address;
  C.ThisType = T;
  for (const Expr *Argument : E->arguments()) {
    C.Expressions.push_back(Argument);
    C.Arguments.push_back(Code.evaluate(Argument));
  }
  if (!Run.isLive())
    return;
  const CXXRecordDecl *Class = E->getConstructor()->getParent();
  if (E->requiresZeroInitialization() && !Class->isEmpty())
    Mem.forget(Address, sizeOf(ast(), T), Fill::Zero);
  if (const auto *P = Address.as<Pointer>();
      P && P->Target && !Run.isOnDevice() && Class->isPolymorphic())
    Run.states().markHostBuilt(Run.facts(), P->Target, Terms.truth(true), E);
  invoke(C);
}

void CallEvaluator::constructElements(const CXXConstructExpr *E,
                                      const Value &Address, NumberRef Count) {
  if (E->getConstructor()->isTrivial())
    return;
  QualType T = ast().getBaseElementType(E->getType());
  std::optional<int64_t> Few = followedElements(Count);
  if (!Few)
    return Unseen.construct(T, Address);
  for (int64_t Index = 0; Index < *Few; ++Index)
    constructOne(E, T, Values.advance(Address, Index * sizeOf(ast(), T)));
}

void CallEvaluator::construct(const CXXConstructExpr *E, const Value &Address) {
  QualType T = E->getType();
  if (!T->isArrayType())
    return constructOne(E, T, Address);
  const ConstantArrayType *Array = ast().getAsConstantArrayType(T);
  constructElements(
      E, Address,
      Array ? Numbers.constant(ast().getConstantArrayElementCount(Array))
            : nullptr);
}

std::optional<Value> CallEvaluator::copyTrivially(const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  if (!Method || !Method->isTrivial())
    return std::nullopt;
  if (C.Arguments.size() == 1 && !Method->getParent()->isEmpty()) {
    QualType T = Method->getFunctionObjectParameterType();
    Mem.store(C.This, T, Mem.load(C.Arguments[0], T, C.Expressions[0]), C.Site);
  }
  return C.This;
}

/// All that a kernel calls bears on it. Most of what the host calls does not,
/// so another file is parsed only once a launch turns out to depend on it.
const FunctionDecl *CallEvaluator::definitionOf(const FunctionDecl *Callee) {
  Program &Units = Run.context().Units;
  return Run.isInKernel() ? Units.definitionOf(Callee)
                          : Units.loadedDefinitionOf(Callee);
}

bool CallEvaluator::mayEnter(const FunctionDecl *Definition) {
  // An editor skips a library's other bodies, and must reach the same verdicts.
  if (!Definition || !Definition->getBody() ||
      (isFromLibrary(Definition) && !Definition->isConstexpr()))
    return false;
  unsigned Active = 0;
  for (const Frame *F = &Run.frame(); F; F = F->Caller)
    Active += F->Function == Definition;
  return Run.frame().Depth < MaxCallDepth && Active < MaxRecursion &&
         !TooCostly.contains(Definition) &&
         Run.firstArchDependence(Definition).isInvalid();
}

Value CallEvaluator::invoke(const Call &C) {
  if (!C.Callee)
    return Unseen.call(C);
  if (neverReturns(C.Callee)) {
    Run.abort();
    return {};
  }
  // What a lambda converts to has an empty body.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
      Method && Method->isLambdaStaticInvoker()) {
    Call Direct = C;
    Direct.Callee = selectCallOperator(Method->getParent(), C.Expressions);
    return invoke(Direct);
  }
  if (std::optional<Value> Copied = copyTrivially(C))
    return *Copied;
  if (isFromLibrary(C.Callee))
    if (std::optional<Value> Modelled = Code.applyModel(C))
      return *Modelled;
  if (const FunctionDecl *Definition = definitionOf(C.Callee);
      mayEnter(Definition))
    if (std::optional<Value> Returned = enter(C, Definition))
      return *Returned;
  return Unseen.call(C);
}

void CallEvaluator::bindArguments(const Call &C) {
  const FunctionDecl *Definition = Run.frame().Function;
  Run.frame().This = C.This;
  for (auto [Parameter, Argument, Source] :
       llvm::zip(Definition->parameters(), C.Arguments, C.Expressions))
    Vars.bind(Parameter, Argument, Source);
  // va_arg is not followed.
  for (size_t Extra = Definition->getNumParams(); Extra < C.Arguments.size();
       ++Extra)
    Mem.expose(C.Arguments[Extra], Exposure::Once);
}

/// Nothing if the body takes more work than it may.
std::optional<Value> CallEvaluator::enter(const Call &C,
                                          const FunctionDecl *Definition) {
  uint64_t Budget = Run.context().leadsToLaunch(Definition)
                        ? CallTowardsLaunchWork
                    : Run.isOnDevice() ? DeviceHelperWork
                                       : HostHelperWork;
  uint64_t Start = Run.work();
  Value Returned;
  SmallVector<Value, 4> Parameters;
  bool IsDone = Run.within(Budget, [&] {
    Run.inFrame(Definition, C.Site, [&] {
      bindArguments(C);
      for (const ParmVarDecl *Parameter : Definition->parameters())
        Parameters.push_back(Run.frame().Variables.lookup(Parameter));
      Returned = runBody();
    });
  });
  if (IsDone) {
    // The caller destroys them.
    for (auto [Address, Source] : llvm::zip(Parameters, C.Expressions))
      if (Source->isPRValue())
        Lives.addTemporary(Source->getType(), Address, Source);
    return Returned.isUnknown() ? Values.unknown(C.Site) : Returned;
  }
  if (Run.work() - Start >= Budget)
    TooCostly.insert(Definition);
  return std::nullopt;
}

void CallEvaluator::bindCaptures(const CXXRecordDecl *Closure) {
  Value Self = std::exchange(Run.frame().This, Value());
  for (auto [Capture, Field] :
       llvm::zip(Closure->captures(), Closure->fields())) {
    Value Address = Values.advance(Self, offsetOf(Field));
    bool IsIndirect = Field->getType()->isReferenceType() ||
                      Capture.getCaptureKind() == LCK_This;
    if (IsIndirect)
      Address = Mem.load(Address, Field->getType(), nullptr);
    if (Capture.capturesThis())
      Run.frame().This = Address;
    else if (Capture.capturesVariable())
      Run.frame().Variables[Capture.getCapturedVar()] = Address;
  }
}

/// An inherited constructor hands its arguments on as they are.
void CallEvaluator::initializeInherited(const CXXInheritedCtorInitExpr *E,
                                        const Value &Address) {
  Call C;
  C.Site = E;
  C.Callee = E->getConstructor();
  C.This = Address;
  C.ThisType = E->getType();
  for (const ParmVarDecl *Parameter : Run.frame().Function->parameters()) {
    QualType T = Parameter->getType();
    Value Given = Run.frame().Variables.lookup(Parameter);
    C.Arguments.push_back(T->isReferenceType() ? Given
                                               : Mem.load(Given, T, nullptr));
    C.Expressions.push_back(standIn(ast(), T.getNonReferenceType(),
                                    Expr::getValueKindForType(T), E));
    // It is destroyed as the other constructor's.
    if (T.isDestructedType())
      Mem.forget(Given);
  }
  Lives.inFullExpression([&] { invoke(C); });
}

void CallEvaluator::initializePart(const CXXCtorInitializer *Initializer) {
  const Expr *Init = Initializer->getInit();
  int64_t Offset = 0;
  QualType T = Init->getType();
  if (Initializer->isAnyMemberInitializer()) {
    const ValueDecl *Member = Initializer->getMember();
    if (!Member)
      Member = Initializer->getIndirectMember();
    if (Initializer->getAnyMember()->isBitField())
      return;
    Offset = ast()
                 .toCharUnitsFromBits(int64_t(ast().getFieldOffset(Member)))
                 .getQuantity();
    T = Member->getType();
  } else if (Initializer->isBaseInitializer()) {
    if (Initializer->isBaseVirtual())
      return;
    Offset = ast()
                 .getASTRecordLayout(
                     cast<CXXMethodDecl>(Run.frame().Function)->getParent())
                 .getBaseClassOffset(
                     Initializer->getBaseClass()->getAsCXXRecordDecl())
                 .getQuantity();
  }
  Value Address = Values.advance(Run.frame().This, Offset);
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Init))
    initializeInherited(Inherited, Address);
  else
    Vars.initialize(Address, T, Init);
}

void CallEvaluator::initializeMembers(const CXXConstructorDecl *Constructor) {
  for (const CXXCtorInitializer *Initializer : Constructor->inits())
    if (!Initializer->isAnyMemberInitializer())
      initializePart(Initializer);
  Types.set(Constructor->getParent(), Run.frame().This);
  for (const CXXCtorInitializer *Initializer : Constructor->inits())
    if (Initializer->isAnyMemberInitializer())
      initializePart(Initializer);
}

Value CallEvaluator::runBody() {
  const FunctionDecl *F = Run.frame().Function;
  Run.frame().StopAt = Run.firstArchDependence(F);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
      Method && Method->getParent()->isLambda())
    bindCaptures(Method->getParent());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
    initializeMembers(Constructor);
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(F);
  if (Destructor)
    Types.set(Destructor->getParent(), Run.frame().This);
  Code.execute(F->getBody());
  if (!Run.frame().Gotos.empty()) {
    Run.trace().WhyIncomplete = "a goto is not followed";
    Run.trace().MayRepeat = true;
  }

  Value Returned;
  for (const auto &[Leaving, Given] : llvm::reverse(Run.frame().Returns)) {
    Term IsThisOne = Run.join(Leaving);
    Returned = Values.merge(IsThisOne, Given, Returned);
  }
  if (Destructor)
    Lives.finishDestructor(Destructor, Run.frame().This);
  return Returned;
}

} // namespace clang::cuda_launch
