//===- IntrinsicModels.cpp - Atomics, loads, stores and surfaces ----------===//

#include "Assumptions/Assumptions.h"
#include "Models/Models.h"
#include "Models/RuntimeCalls.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

using sym::Op;

static std::optional<Value> multiply24(ModelContext &Context, const Call &C) {
  NumberRef Left = Context.numberArgument(C, 0);
  return Context.Numbers.compute(Op::Mul, Left, Context.numberArgument(C, 1),
                                 integerType(Context.AST, C.Site->getType()),
                                 C.Site);
}

/// For an intrinsic whose first argument is the address.
template <Access::Mode How>
static std::optional<Value> useMemory(ModelContext &Context, const Call &C) {
  QualType Address = C.Expressions[0]->getType();
  if (!Address->isPointerType())
    return std::nullopt;
  if (How == Access::Read)
    return Context.load(C.Arguments[0], Address->getPointeeType(),
                        C.Expressions[0]);
  int64_t Bytes = sizeOf(Context.AST, Address->getPointeeType());
  if (isApi(C.Callee, Api::ReplaceAtomically)) {
    Context.access(C.Arguments[0], Bytes, How, C.Expressions[0]);
  } else {
    llvm::SaveAndRestore Written =
        Context.Values.derivedFrom(ArrayRef(C.Arguments).drop_front());
    Context.access(C.Arguments[0], Bytes, How, C.Expressions[0]);
  }
  if (How == Access::Atomic && !C.IsDiscarded)
    Context.note(KernelTrait::UsesAtomicResult);
  Context.forget(C.Arguments[0], Bytes, Fill::Opaque);
  return Context.Values.arbitrary(C.Site->getType());
}

/// A cuda::atomic_ref is kept as the address of its value.
static std::optional<Value> bindAtomicRef(ModelContext &Context,
                                          const Call &C) {
  if (C.Arguments.size() != 1 ||
      cast<CXXConstructorDecl>(C.Callee)->isCopyOrMoveConstructor())
    return std::nullopt;
  Context.store(C.This, Context.AST.VoidPtrTy, C.Arguments[0], nullptr);
  return C.This;
}

/// For a method of cuda::atomic, which is kept as its value, or of atomic_ref.
template <Access::Mode How>
static std::optional<Value> useAtomicObject(ModelContext &Context,
                                            const Call &C) {
  const auto *Class = asSpecialization(C.ThisType);
  // A derived class has template arguments of its own.
  if (!llvm::is_contained({"atomic", "atomic_ref"}, nameOf(Class)) ||
      !isInNamespace(Class, "cuda"))
    return std::nullopt;
  QualType T = Class->getTemplateArgs()[0].getAsType();
  Value Address = nameOf(Class) == "atomic_ref"
                      ? Context.load(C.This, Context.AST.VoidPtrTy, nullptr)
                      : C.This;
  Context.access(Address, sizeOf(Context.AST, T), How, C.Site);
  Context.forget(Address, sizeOf(Context.AST, T), Fill::Opaque);
  if (!C.IsDiscarded)
    Context.note(KernelTrait::UsesAtomicResult);
  return Context.Values.arbitrary(C.Site->getType());
}

/// It also writes what it found to its first argument.
static std::optional<Value> compareExchange(ModelContext &Context,
                                            const Call &C) {
  std::optional<Value> Result = useAtomicObject<Access::Atomic>(Context, C);
  if (Result)
    Context.store(C.Arguments[0], C.Expressions[0]->getType(), {},
                  C.Expressions[0]);
  return Result;
}

/// A write outside a surface traps, unless the call asks for another mode. Rows
/// and planes are laid out further apart than any surface is wide or high.
static std::optional<Value> writeSurface(ModelContext &Context, const Call &C) {
  static constexpr unsigned Handle = 1;
  static constexpr unsigned FirstCoordinate = 2;

  if (C.Arguments.size() <= FirstCoordinate + 1 ||
      !C.Expressions[Handle]->getType()->isIntegerType() ||
      !isApi(
          enumeratorName(C.Arguments.back(), C.Expressions.back()->getType()),
          Api::TrapOutsideSurface))
    return std::nullopt;

  NumberFactory &Numbers = Context.Numbers;
  NumberRef Offset = Numbers.constant(0);
  for (size_t Index = C.Arguments.size() - 1; Index-- > FirstCoordinate;)
    Offset = Numbers.compute(
        Op::Add,
        Numbers.compute(Op::Mul, Offset,
                        Numbers.constant(assumed::SurfaceSpacing)),
        Context.numberArgument(C, Index));
  const Object *Surface =
      Context.Values.surface(Context.numberArgument(C, Handle)->Value);
  if (NumberRef Written = C.Arguments.front().number())
    Context.record(Use{Written->Value});
  Context.access(Pointer{Surface, Offset},
                 sizeOf(Context.AST, C.Expressions.front()->getType()),
                 Access::Write, C.Expressions[Handle]);
  return Value();
}

/// Each of cuRAND's functions updates the state that it is given.
static std::optional<Value> useRandomState(ModelContext &Context,
                                           const Call &C) {
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    QualType Pointee = E->getType()->getPointeeType();
    if (Pointee.isNull())
      continue;
    if (isApi(Pointee->getAsTagDecl(), Api::RandomStateType))
      Context.store(Argument, Pointee, {}, E);
    else
      Context.note(KernelTrait::HidesAccesses);
  }
  return Context.Values.arbitrary(C.Site->getType());
}

void addIntrinsicModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnDevice);
  Add(Api::Multiply24, multiply24, 2);
  Add(Api::Load, useMemory<Access::Read>, 1);
  Add(Api::Store, useMemory<Access::Write>, 1);
  Add(Api::Atomic, useMemory<Access::Atomic>, 1);
  Add(Api::WriteSurface, writeSurface);
  Add(Api::Random, useRandomState, 1);

  Add("cuda::{,*::}atomic_ref.(constructor)", bindAtomicRef);
  Add("cuda::{,*::}atomic{,_ref}.{load,(conversion)}",
      useAtomicObject<Access::Read>);
  Add("cuda::{,*::}atomic{,_ref}.{store,exchange,fetch_*,operator*}",
      useAtomicObject<Access::Atomic>);
  Add("cuda::{,*::}atomic{,_ref}.compare_exchange*", compareExchange, 1);
}

} // namespace clang::cuda_launch
