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

static NumberRef pitchFor(NumberFactory &Numbers, NumberRef Width) {
  NumberRef Alignment = Numbers.constant(assumed::PitchAlignment);
  return Numbers.compute(Op::Mul, Numbers.ceiling(Width, Alignment, nullptr),
                         Alignment);
}

static std::optional<Value> allocatePitched(ModelContext &Context,
                                            const Call &C) {
  NumberFactory &Numbers = Context.Numbers;
  NumberRef Pitch = pitchFor(Numbers, Context.numberArgument(C, 2));
  NumberRef Bytes =
      Numbers.compute(Op::Mul, Pitch, Context.numberArgument(C, 3));
  Context.store(C.Arguments[0], Context.AST.VoidPtrTy,
                Context.allocate(Storage::Device, Bytes, C.Site), nullptr);
  Slot::pointee(Context, C, 1).set(Pitch->Value);
  return success(Context);
}

/// A cudaExtent or a cudaPitchedPtr, whose fields are all as wide as a pointer.
static Aggregate structOf(ModelContext &Context, ArrayRef<Value> Fields) {
  Aggregate Result;
  int64_t Offset = 0;
  for (const Value &Field : Fields) {
    QualType T = Field.number() ? QualType(Context.AST.getSizeType())
                                : QualType(Context.AST.VoidPtrTy);
    Result = Context.Values.write(Result, Offset, T, Field);
    Offset += sizeOf(Context.AST, T);
  }
  return Result;
}

static std::optional<Value> makeVolumeStruct(ModelContext &Context,
                                             const Call &C) {
  return structOf(Context, C.Arguments);
}

static std::optional<Value> allocateVolume(ModelContext &Context,
                                           const Call &C) {
  Value Extent = Context.argument(C, 1);
  if (!Extent.as<Aggregate>())
    return std::nullopt;
  QualType SizeType = Context.AST.getSizeType();
  Dimensions Size;
  for (unsigned Axis : Axes)
    Size[Axis] = Context.Values.numberOf(
        Context.Values.read(*Extent.as<Aggregate>(),
                            Axis * sizeOf(Context.AST, SizeType), SizeType),
        SizeType);

  NumberFactory &Numbers = Context.Numbers;
  NumberRef Pitch = pitchFor(Numbers, Size[0]);
  NumberRef Bytes = Numbers.compute(
      Op::Mul, Numbers.compute(Op::Mul, Pitch, Size[1]), Size[2]);
  Pointer Start = Context.allocate(Storage::Device, Bytes, C.Site);
  Context.store(C.Arguments[0], C.Expressions[0]->getType()->getPointeeType(),
                structOf(Context, {Start, Pitch, Size[0], Size[1]}), nullptr);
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

/// Under unified addressing both sides use one pointer.
static std::optional<Value> mapMemory(ModelContext &Context, const Call &C) {
  const auto *P = C.Arguments[1].as<Pointer>();
  if (!P || !P->Target || P->Target->Kind != Storage::Unified)
    return std::nullopt;
  Context.store(C.Arguments[0], Context.AST.VoidPtrTy, *P, nullptr);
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

/// A graph allocates its memory anew each time, at the same addresses.
static std::optional<Value> runGraph(ModelContext &Context, const Call &) {
  Context.doubtReleases();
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
  Add(Api::AllocateVolume, allocateVolume, 2);
  Add(Api::RegisterHostMemory, registerMemory, 1);
  Add(Api::MapHostMemory, mapMemory, 2);
  Add(Api::Copy, copy, 3);
  Add(Api::ReleaseMemory, release);
  Add(Api::ResetDevice, resetDevice);
  Add(Api::RunGraph, runGraph);
  Add(Api::ChangeContext, changeDevice);
  Models.adderFor(ModelRegistry::Calls::Any)(Api::MakeVolumeStruct,
                                             makeVolumeStruct, 3);
}

} // namespace clang::cuda_launch
