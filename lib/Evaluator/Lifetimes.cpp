//===- Lifetimes.cpp - Destroys objects when their time is up -------------===//

#include "Evaluator/Lifetimes.h"
#include "Source/Classes.h"
#include "Source/Overloads.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

void Lifetimes::addLocal(QualType T, const Value &Address, const Expr *Site,
                         const VarDecl *Variable) {
  if (T.isDestructedType() && Run.isLive())
    Run.frame().Locals.push_back(
        {T, Address, Site, Variable, Run.frame().Branches});
}

void Lifetimes::addTemporary(QualType T, const Value &Address,
                             const Expr *Site) {
  if (T.isDestructedType() && Run.isLive())
    Run.frame().Temporaries.push_back(
        {T, Address, Site, nullptr, Run.frame().Branches});
}

void Lifetimes::run(const Cleanup &Due) {
  // One that an arm of ?: or && made exists only in some runs.
  if (Due.Branches > Run.frame().Branches)
    Unseen.destroy(Due.Type, Due.Address);
  else
    destroy(Due.Type, Due.Address, Due.Site);
}

void Lifetimes::unwind(size_t Kept, const VarDecl *Returned) {
  for (size_t Index = Run.frame().Locals.size(); Index > Kept; --Index)
    if (Cleanup Due = Run.frame().Locals[Index - 1];
        !Returned || Due.Variable != Returned)
      run(Due);
}

void Lifetimes::abandonLocals(size_t Kept) {
  while (Run.frame().Locals.size() > Kept) {
    Cleanup Due = Run.frame().Locals.pop_back_val();
    Unseen.destroy(Due.Type, Due.Address);
  }
}

void Lifetimes::inScope(llvm::function_ref<void()> Body) {
  Frame &In = Run.frame();
  size_t Outer = In.Locals.size();
  Body();
  if (In.Locals.size() == Outer)
    return;
  unwind(Outer);

  // Only now is it known that a goto leaves the scope.
  for (size_t Index = 0; Index < In.Gotos.size(); ++Index) {
    size_t Alive = In.Gotos[Index].Locals;
    if (Alive <= Outer)
      continue;
    State Onward = std::exchange(Run.state(), In.Gotos[Index].Leaving);
    for (; Alive > Outer; --Alive)
      run(Cleanup(In.Locals[Alive - 1]));
    In.Gotos[Index].Leaving = std::exchange(Run.state(), Onward);
    In.Gotos[Index].Locals = Outer;
  }
  In.Locals.truncate(Outer);
}

void Lifetimes::inFullExpression(llvm::function_ref<void()> Body) {
  size_t Outer = Run.frame().Temporaries.size();
  Body();
  while (Run.frame().Temporaries.size() > Outer)
    run(Run.frame().Temporaries.pop_back_val());
}

void Lifetimes::destroyElements(QualType Element, const Value &Address,
                                NumberRef Count, const Expr *Site) {
  if (!Element.isDestructedType())
    return;
  std::optional<int64_t> Few = followedElements(Count);
  if (!Few)
    return Unseen.destroy(Element, Address);
  for (int64_t Index = *Few - 1; Index >= 0; --Index)
    destroy(Element, Values.advance(Address, Index * sizeOf(ast(), Element)),
            Site);
}

void Lifetimes::destroyParts(const CXXRecordDecl *Class, const Value &Address,
                             const Expr *Site) {
  if (Class->isUnion())
    return;
  for (SmallVector<ClassPart> Parts = partsOf(Class); !Parts.empty();) {
    ClassPart Part = Parts.pop_back_val();
    if (Part.Type.isDestructedType())
      destroy(Part.Type, Values.advance(Address, Part.Offset), Site);
  }
  for (const CXXBaseSpecifier &Base : Class->vbases())
    Unseen.destroy(Base.getType(), Address);
}

void Lifetimes::finishDestructor(const CXXDestructorDecl *Destructor,
                                 const Value &Address) {
  // The same in every evaluation, so that chains of calls can be compared.
  const Expr *&End = Run.context().DestructorEnds[Destructor];
  if (!End)
    End = standIn(ast(), Destructor->getFunctionObjectParameterType(),
                  Destructor->getEndLoc());
  destroyParts(Destructor->getParent(), Address, End);
}

void Lifetimes::destroy(QualType T, const Value &Address, const Expr *Site) {
  if (!T.isDestructedType() || !Run.step())
    return;
  llvm::SaveAndRestore Deeper = Run.nest();
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe()) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    return destroyElements(
        Array->getElementType(), Address,
        Sized ? Numbers.constant(Sized->getSExtSize()) : nullptr, Site);
  }
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class)
    return;

  Call C;
  C.Site = Site;
  C.Callee = Class->getDestructor();
  C.This = Address;
  C.ThisType = T;
  if (C.Callee && C.Callee->isUserProvided())
    Code.invoke(C);
  else if (!C.Callee || !isFromLibrary(Class) || !Code.applyModel(C))
    destroyParts(Class, Address, Site);
}

Value Lifetimes::destroyDerived(QualType T, const Value &Address,
                                const Expr *Site) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  Call C;
  C.Site = Site;
  C.Callee = Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  C.This = Address;
  C.ThisType = T;
  if (C.Callee && cast<CXXMethodDecl>(C.Callee)->isVirtual() &&
      !Types.dispatch(C) && !Class->isEffectivelyFinal()) {
    Unseen.destroy(T, Address);
    return {};
  }
  destroy(C.ThisType, C.This, Site);
  return C.This;
}

void Lifetimes::deleteObject(QualType T, const Value &Address, const Expr *Site,
                             const FunctionDecl *Deallocator) {
  Run.forEachTarget(Address, [&](const Value &Chosen) {
    Value Whole = Chosen;
    if (const ArrayType *Array = T->getAsArrayTypeUnsafe()) {
      QualType Element = Array->getElementType();
      const auto *P = Chosen.as<Pointer>();
      destroyElements(
          Element, Chosen,
          P && P->Target->Size
              ? Numbers.compute(sym::Op::Div, P->Target->Size,
                                Numbers.constant(sizeOf(ast(), Element)))
              : nullptr,
          Site);
    } else {
      Whole = destroyDerived(T, Chosen, Site);
    }

    // The project's own operator delete may free managed memory.
    if (!Deallocator || isFromLibrary(Deallocator->getMostRecentDecl())) {
      Run.trace().HidesAccesses |= Run.isInKernel();
      if (const auto *P = Whole.as<Pointer>(); !P || !P->Target->isOnHost())
        Mem.noteRelease();
      return;
    }
    Call C;
    C.Site = Site;
    C.Callee = Deallocator;
    for (const ParmVarDecl *Parameter : Deallocator->parameters()) {
      QualType Given = Parameter->getType();
      C.Arguments.push_back(C.Arguments.empty() ? Whole
                                                : Values.arbitrary(Given));
      C.Expressions.push_back(standIn(ast(), Given, VK_PRValue, Site));
    }
    Code.invoke(C);
  });
}

} // namespace clang::cuda_launch
