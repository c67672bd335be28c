//===- MemoryModels.cpp - The CUDA runtime's memory -----------------------===//

#include "Assumptions/Assumptions.h"
#include "Models/Models.h"
#include "Models/RuntimeCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Op;

template <Storage Kind>
static std::optional<Value> allocate(ModelContext &Context, const Call &C) {
  Context.store(C.Arguments[0], Context.AST.VoidPtrTy,
                Context.allocate(Kind, Context.numberArgument(C, 1), C.Site),
                nullptr);
  return success(Context);
}

static std::optional<Value> allocatePitched(ModelContext &Context,
                                            const Call &C) {
  NumberFactory &Numbers = Context.Numbers;
  NumberRef Alignment = Numbers.constant(assumed::PitchAlignment);
  NumberRef Pitch = Numbers.compute(
      Op::Mul,
      Numbers.ceiling(Context.numberArgument(C, 2), Alignment, nullptr),
      Alignment);
  NumberRef Bytes =
      Numbers.compute(Op::Mul, Pitch, Context.numberArgument(C, 3));
  Context.store(C.Arguments[0], Context.AST.VoidPtrTy,
                Context.allocate(Storage::Device, Bytes, C.Site), nullptr);
  Slot::pointee(Context, C, 1).set(Pitch->Value);
  return success(Context);
}

static std::optional<Value> registerMemory(ModelContext &Context,
                                           const Call &C) {
  forEachAlternative(Context.Terms, C.Arguments[0], [&](const Value &V, Term) {
    if (const auto *P = V.as<Pointer>(); P && P->Target)
      Context.noteRegistration(P->Target);
  });
  return success(Context);
}

static std::optional<Value> copy(ModelContext &Context, const Call &C) {
  const auto *To = C.Arguments[0].as<Pointer>();
  const auto *From = C.Arguments[1].as<Pointer>();
  if (!To || !To->Target || !From || !From->Target || !From->Target->isOnHost())
    return std::nullopt;
  Context.noteCopy(To->Target, From->Target, C.Site);

  // Only one struct or pointer is followed, since it may describe other memory:
  //   cudaMemcpy(onDevice, &matrix, sizeof(matrix), cudaMemcpyHostToDevice);
  QualType T =
      C.Expressions[1]->IgnoreParenCasts()->getType()->getPointeeType();
  if (!To->Target->isOnDevice() || T.isNull() ||
      !(T->isRecordType() || T->isPointerType()) ||
      !Context.numberArgument(C, 2)->Value->is(sizeOf(Context.AST, T)))
    return std::nullopt;
  Context.store(*To, T, Context.load(*From, T, nullptr), nullptr);
  return success(Context);
}

static std::optional<Value> release(ModelContext &Context, const Call &C) {
  Context.release(isApi(C.Callee, Api::Free) ? Context.argument(C, 0) : Value(),
                  C.Site);
  return std::nullopt;
}

static std::optional<Value> resetDevice(ModelContext &Context, const Call &C) {
  Context.resetDevice(C.Site);
  return std::nullopt;
}

static std::optional<Value> changeDevice(ModelContext &Context, const Call &) {
  Context.noteChangeOfDevice();
  return std::nullopt;
}

void addMemoryModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OfRuntime);
  Add(Api::AllocateOnDevice, allocate<Storage::Device>, 2);
  Add(Api::AllocateForBothSides, allocate<Storage::Unified>, 2);
  Add(Api::AllocatePitched, allocatePitched, 4);
  Add(Api::RegisterHostMemory, registerMemory, 1);
  Add(Api::Copy, copy, 3);
  Add(Api::ReleaseMemory, release);
  Add(Api::ResetDevice, resetDevice);
  Add(Api::ChangeContext, changeDevice);
}

} // namespace clang::cuda_launch
