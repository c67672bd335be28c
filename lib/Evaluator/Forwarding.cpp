//===- Forwarding.cpp - Calls that the source does not spell out ----------===//

#include "Evaluator/Forwarding.h"
#include "Source/Classes.h"
#include "Source/Overloads.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static SmallVector<const Expr *, 4> sourcesOf(ArrayRef<Operand> Operands) {
  SmallVector<const Expr *, 4> Sources;
  for (const Operand &Given : Operands)
    Sources.push_back(Given.Source);
  return Sources;
}

/// An array or a function decays to a pointer.
Value Forwarding::valueOf(const Operand &Given) {
  QualType T = Given.type();
  if (T->isNullPtrType())
    return Values.startOf(nullptr);
  return Given.Source->isGLValue() && !T->isArrayType() && !T->isFunctionType()
             ? Mem.load(Given.Held, T, nullptr)
             : Given.Held;
}

/// What \p Given refers to, if std::ref made it; or else itself.
Operand Forwarding::unwrapReference(const Operand &Given) {
  const auto *Wrapper = asStandard(Given.type(), "reference_wrapper");
  if (!Wrapper || !Given.Source->isGLValue())
    return Given;
  return {Mem.load(Given.Held, ast().VoidPtrTy, nullptr),
          standIn(ast(), typeArgument(Wrapper, 0), VK_LValue, Given.Source)};
}

Value Forwarding::convertScalar(const Operand &Given, QualType To) {
  QualType From = Given.type();
  Value V = valueOf(Given);
  if (!From->isRecordType()) {
    if (!To->isPointerType())
      return Math.convert(V, To);
    if (!From->isPointerType() || !To->getPointeeCXXRecordDecl())
      return V;
    if (std::optional<int64_t> Offset =
            offsetOfBase(From->getPointeeType(), To->getPointeeType()))
      return Values.advance(V, *Offset);
  }
  Mem.expose(V, Exposure::Lasting);
  return Values.arbitrary(To);
}

/// What a call gives to a parameter of that type.
Value Forwarding::pass(const Operand &Wrapped, QualType Parameter,
                       const Expr *Site) {
  QualType T = Parameter.getNonReferenceType();
  Operand Given =
      asStandard(T, "reference_wrapper") ? Wrapped : unwrapReference(Wrapped);
  bool IsReference = Parameter->isReferenceType();
  if (IsReference && Given.Source->isGLValue())
    if (std::optional<int64_t> Offset = offsetOfBase(Given.type(), T))
      return Values.advance(Given.Held, *Offset);
  if (!IsReference && !T->isRecordType())
    return convertScalar(Given, T);

  Pointer Copy = Mem.temporary(T, {});
  construct(T, Copy, Given, Site);
  if (!IsReference)
    return Mem.load(Copy, T, nullptr);
  Lives.addTemporary(T, Copy, Site);
  return Copy;
}

/// \p C has all but its arguments.
void Forwarding::call(Call C, ArrayRef<Operand> Arguments) {
  Lives.inFullExpression([&] {
    for (auto [Index, Parameter] : llvm::enumerate(C.Callee->parameters())) {
      QualType T = Parameter->getType();
      bool IsGiven = Index < Arguments.size();
      if (IsGiven) {
        C.Arguments.push_back(pass(Arguments[Index], T, C.Site));
      } else if (Parameter->hasInit()) {
        llvm::SaveAndRestore Own(Run.frame().In,
                                 &Run.context().Units.unitOf(Parameter));
        C.Arguments.push_back(Code.evaluate(Parameter->getDefaultArg()));
      } else {
        C.Arguments.push_back(Values.arbitrary(T));
      }
      C.Expressions.push_back(
          standIn(ast(), T.getNonReferenceType(), Expr::getValueKindForType(T),
                  IsGiven ? Arguments[Index].Source : C.Site));
    }
    if (Run.isLive())
      Code.invoke(C);
  });
}

/// For a call whose callee could not be told. A library's constructor may stand
/// for all those of its class, since a model goes by the arguments.
void Forwarding::callUnseen(Call C, ArrayRef<Operand> Arguments) {
  for (const Operand &Given : Arguments) {
    C.Arguments.push_back(Given.Held);
    C.Expressions.push_back(Given.Source);
  }
  if (!C.Callee || !Code.applyModel(C))
    Unseen.call(C);
}

void Forwarding::initializeByDefault(QualType T, const Value &Address,
                                     const Expr *Site) {
  QualType Element(T->getBaseElementTypeUnsafe(), 0);
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class || Class->hasTrivialDefaultConstructor())
    return;
  int64_t Size = sizeOf(ast(), Element);
  std::optional<int64_t> Few =
      followedElements(Numbers.constant(sizeOf(ast(), T) / Size));
  if (!Few)
    return Unseen.construct(T, Address);
  for (int64_t Index = 0; Index < *Few; ++Index)
    constructClass(Element, Values.advance(Address, Index * Size), {}, Site);
}

/// What an implicit default constructor does. Clang gives it a body only if
/// code that was parsed calls it.
void Forwarding::initializeParts(const CXXRecordDecl *Class,
                                 const Value &Address, const Expr *Site) {
  llvm::SaveAndRestore This(Run.frame().This, Address);
  llvm::SaveAndRestore Own(Run.frame().In, &Run.context().Units.unitOf(Class));
  for (const ClassPart &Part : partsOf(Class)) {
    Value At = Values.advance(Address, Part.Offset);
    if (!Part.Field || !Part.Field->hasInClassInitializer())
      initializeByDefault(Part.Type, At, Site);
    else if (const Expr *Init = Part.Field->getInClassInitializer())
      Vars.initialize(At, Part.Type, Init);
    else
      Mem.forget(At, sizeOf(ast(), Part.Type));
  }
  Types.set(Class, Address);
}

/// Null if \p Class is the project's.
static const FunctionDecl *anyLibraryConstructor(const CXXRecordDecl *Class) {
  return isFromLibrary(Class) && !Class->ctors().empty() ? *Class->ctor_begin()
                                                         : nullptr;
}

void Forwarding::constructClass(QualType T, const Value &Address,
                                ArrayRef<Operand> Arguments, const Expr *Site) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Run.step())
    return;
  llvm::SaveAndRestore Deeper = Run.nest();
  if (const auto *P = Address.as<Pointer>();
      P && P->Target && Class->isPolymorphic())
    Run.states().markHostBuilt(Run.facts(), P->Target, Terms.truth(true), Site);

  Call C;
  C.Site = Site;
  C.Callee = selectConstructor(Class, sourcesOf(Arguments));
  C.This = Address;
  C.ThisType = T;
  bool IsImplicit = C.Callee ? C.Callee->isDefaulted() && !C.Callee->hasBody()
                             : Class->needsImplicitDefaultConstructor();
  if (Arguments.empty() && IsImplicit && !isFromLibrary(Class) &&
      !Class->isUnion() && Class->getNumVBases() == 0)
    return initializeParts(Class, Address, Site);
  if (C.Callee)
    return call(C, Arguments);
  C.Callee = anyLibraryConstructor(Class);
  callUnseen(C, Arguments);
}

void Forwarding::construct(QualType T, const Value &Address,
                           ArrayRef<Operand> Arguments, const Expr *Site) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (Arguments.empty()) {
    if (!Class ||
        (!Class->hasUserProvidedDefaultConstructor() && !Class->isEmpty()))
      Mem.forget(Address, sizeOf(ast(), T), Fill::Zero);
    return initializeByDefault(T, Address, Site);
  }
  if (!Class)
    return Mem.store(Address, T,
                     convertScalar(unwrapReference(Arguments.front()), T),
                     nullptr);

  // A prvalue is the object itself.
  const Operand &First = Arguments.front();
  if (Arguments.size() > 1 || !isSameType(First.type(), T) ||
      (First.Source->isGLValue() &&
       !T.isTriviallyCopyableType(Class->getASTContext())))
    constructClass(T, Address, Arguments, Site);
  else if (!Class->isEmpty())
    Mem.store(Address, T, valueOf(First), nullptr);
}

void Forwarding::constructElements(QualType T, const Value &Address,
                                   NumberRef Count, ArrayRef<Operand> Arguments,
                                   const Expr *Site) {
  std::optional<int64_t> Few = followedElements(Count);
  for (int64_t Index = 0; Index < Few; ++Index)
    construct(T, Values.advance(Address, Index * sizeOf(ast(), T)), Arguments,
              Site);
  if (Few)
    return;
  for (const Operand &Given : Arguments)
    Mem.exposePointees(Given.Held, sizeOf(ast(), Given.type()), Exposure::Once);
  Unseen.construct(T, Address);
}

/// Gives \p C, a call of a method, its \p Object or a pointer to that.
bool Forwarding::bindObject(Call &C, const Operand &Wrapped) {
  const auto *Method = cast<CXXMethodDecl>(C.Callee);
  Operand Object = unwrapReference(Wrapped);
  bool IsPointer = Object.type()->isPointerType();
  C.ThisType = Method->getFunctionObjectParameterType();
  std::optional<int64_t> Offset = offsetOfBase(
      IsPointer ? Object.type()->getPointeeType() : Object.type(), C.ThisType);
  if (!Offset || !(IsPointer || Object.Source->isGLValue()))
    return false;
  C.This = Values.advance(IsPointer ? valueOf(Object) : Object.Held, *Offset);
  return !Method->isVirtual() || Types.dispatch(C);
}

void Forwarding::invoke(const Operand &Wrapped, ArrayRef<Operand> Arguments,
                        const Expr *Site) {
  Operand Callable = unwrapReference(Wrapped);
  Call C;
  C.Site = Site;
  ArrayRef<Operand> Rest = Arguments;
  if (const CXXRecordDecl *Class = Callable.type()->getAsCXXRecordDecl()) {
    C.Callee = selectCallOperator(Class, sourcesOf(Arguments));
    if (C.Callee && !bindObject(C, Callable))
      C.Callee = nullptr;
  } else if (Value Function = valueOf(Callable); Function.as<FunctionRef>()) {
    C.Callee = Function.as<FunctionRef>()->Function;
    if (const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
        Method && Method->isInstance() &&
        (Rest.empty() ||
         !bindObject(C, std::exchange(Rest, Rest.drop_front()).front())))
      C.Callee = nullptr;
  }
  if (C.Callee && !isApi(C.Callee, Api::Launch))
    return call(C, Rest);

  Call Unknown;
  Unknown.Site = Site;
  SmallVector<Operand, 4> All = {Callable};
  llvm::append_range(All, Arguments);
  callUnseen(Unknown, All);
}

/// The thread runs to its end at once, which is one of the ways that a run can
/// go, unless it waits for another.
void Forwarding::runThread(const Operand &Callable, ArrayRef<Operand> Arguments,
                           const Expr *Site) {
  Lives.inFullExpression([&] {
    SmallVector<Operand, 4> Copies = {Callable};
    llvm::append_range(Copies, Arguments);
    for (Operand &Given : Copies) {
      QualType T = Given.type().getUnqualifiedType();
      if (T->isRecordType()) {
        Pointer Copy = Mem.temporary(T, {});
        construct(T, Copy, Given, Site);
        Lives.addTemporary(T, Copy, Site);
        Given = {Copy, standIn(ast(), T, VK_XValue, Given.Source)};
      }
      Mem.escape(valueOf(Given));
    }

    const Facts Before = Run.facts();
    llvm::SaveAndRestore InThread(Run.frame().IsInThread, true);
    unsigned Waits = Mem.timesOthersRan();
    // Each thread has its own current device.
    Mem.noteChangeOfDevice();
    invoke(Copies.front(), ArrayRef(Copies).drop_front(), Site);
    Mem.noteChangeOfDevice();
    if (Mem.timesOthersRan() != Waits) {
      Run.facts().Freed = Before.Freed;
      Mem.forgetEscaped();
    }
  });
}

} // namespace clang::cuda_launch
