//===- DeviceModels.cpp - Built-in variables, intrinsics and groups -------===//

#include "Models/Models.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSwitch.h"

namespace clang::cuda_launch {

using sym::Op;

static constexpr sym::IntegerType Wide = {64, false};

static Dimensions allAxes(Evaluator &Eval, Builtin Which, const Call &C) {
  Dimensions Parts;
  for (unsigned Axis : Axes)
    Parts[Axis] = Eval.builtin(Which, Axis, C.Site);
  return Parts;
}

/// Clang implements threadIdx and the like as structs with accessors.
static std::optional<Value> readBuiltin(Evaluator &Eval, const Call &C) {
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  std::optional<Builtin> Which =
      llvm::StringSwitch<std::optional<Builtin>>(
          Method ? nameOf(Method->getParent()) : "")
          .Case("__cuda_builtin_threadIdx_t", Builtin::ThreadIdx)
          .Case("__cuda_builtin_blockIdx_t", Builtin::BlockIdx)
          .Case("__cuda_builtin_blockDim_t", Builtin::BlockDim)
          .Case("__cuda_builtin_gridDim_t", Builtin::GridDim)
          .Default(std::nullopt);
  if (!Which)
    return std::nullopt;
  if (StringRef Name = nameOf(Method); Name.starts_with("__fetch_builtin_"))
    return Eval.builtin(*Which, Name.back() - 'x', C.Site);
  return dim3Of(Eval, allAxes(Eval, *Which, C));
}

static const ClassTemplateSpecializationDecl *asTile(QualType T) {
  const auto *Tile = asSpecialization(T);
  return nameOf(Tile) == "thread_block_tile" ? Tile : nullptr;
}

/// How many threads a thread_block_tile has, or 0 for another type.
static Integer tileSize(QualType T) {
  return asTile(T) ? toInteger(asTile(T)->getTemplateArgs()[0].getAsIntegral())
                   : 0;
}

/// The size of the tile that the one at \p Address was split from, or 0 if that
/// was the block. A tile whose type does not say is kept as this number.
static std::optional<Integer> parentSize(Evaluator &Eval, QualType Tile,
                                         const Value &Address) {
  QualType Parent = asTile(Tile)->getTemplateArgs()[1].getAsType();
  if (Parent->isVoidType())
    return Eval
        .numberOf(Eval.load(Address, Eval.AST.IntTy, nullptr), Eval.AST.IntTy)
        ->Value->value();
  if (asTile(Parent) || nameOf(Parent->getAsTagDecl()) == "thread_block")
    return tileSize(Parent);
  return std::nullopt;
}

/// Makes a tile whose type hides its parent out of one whose type shows it.
static std::optional<Value> convertTile(Evaluator &Eval, const Call &C) {
  bool IsConstructor =
      isa<CXXConstructorDecl>(C.Callee) && C.Arguments.size() == 1;
  if (!IsConstructor && !isa<CXXConversionDecl>(C.Callee))
    return std::nullopt;
  QualType From = IsConstructor ? C.Expressions[0]->getType() : C.ThisType;
  if (!asTile(From) || !asTile(C.Site->getType()) ||
      sizeOf(Eval.AST, C.Site->getType()) < sizeOf(Eval.AST, Eval.AST.IntTy))
    return std::nullopt;
  std::optional<Integer> Size =
      parentSize(Eval, From, IsConstructor ? C.Arguments[0] : C.This);
  if (!Size)
    return std::nullopt;
  Aggregate Kept =
      Eval.Heap.write(Eval.Heap.filled(Fill::Opaque), 0, Eval.AST.IntTy,
                      Eval.Numbers.constant(*Size));
  if (IsConstructor)
    Eval.store(C.This, C.ThisType, Kept, nullptr);
  return Kept;
}

static std::optional<Value> queryGroup(Evaluator &Eval, const Call &C) {
  NumberFactory &Numbers = Eval.Numbers;
  auto Compute = [&](Op Operation, NumberRef A, NumberRef B) {
    return Numbers.compute(Operation, A, B, Wide);
  };
  auto Count = [&](Builtin Extent) {
    Dimensions Size = allAxes(Eval, Extent, C);
    return Compute(Op::Mul, Compute(Op::Mul, Size[0], Size[1]), Size[2]);
  };
  auto Rank = [&](Builtin Index, Builtin Extent) {
    Dimensions Position = allAxes(Eval, Index, C);
    Dimensions Size = allAxes(Eval, Extent, C);
    // An axis of one adds nothing, and would only hide the index's form.
    NumberRef Sum = Numbers.constant(0);
    for (unsigned Axis : llvm::reverse(Axes))
      if (Axis == 0 || !Size[Axis]->Value->is(1))
        Sum =
            Compute(Op::Add, Compute(Op::Mul, Sum, Size[Axis]), Position[Axis]);
    return Sum;
  };
  auto Threads = [&] { return Count(Builtin::BlockDim); };
  auto Thread = [&] { return Rank(Builtin::ThreadIdx, Builtin::BlockDim); };
  auto Block = [&] { return Rank(Builtin::BlockIdx, Builtin::GridDim); };

  StringRef Name = nameOf(C.Callee);
  bool IsRank = Name == "thread_rank";
  bool IsSize = Name == "size" || Name == "num_threads";
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  StringRef Group = Method ? nameOf(Method->getParent()) : "";
  NumberRef Result = nullptr;
  if (Integer Size = tileSize(C.ThisType)) {
    NumberRef Tile = Numbers.constant(Size);
    std::optional<Integer> Parent = parentSize(Eval, C.ThisType, C.This);
    if (IsRank || IsSize)
      Result = IsSize ? Tile : Compute(Op::Rem, Thread(), Tile);
    else if (Parent && Name == "meta_group_size")
      Result = Numbers.ceiling(*Parent ? Numbers.constant(*Parent) : Threads(),
                               Tile, nullptr);
    else if (Parent && Name == "meta_group_rank")
      Result = Compute(
          Op::Div,
          *Parent ? Compute(Op::Rem, Thread(), Numbers.constant(*Parent))
                  : Thread(),
          Tile);
  } else if (Group == "thread_block") {
    if (Name == "thread_index" || Name == "group_index")
      return dim3Of(Eval, allAxes(Eval,
                                  Name == "thread_index" ? Builtin::ThreadIdx
                                                         : Builtin::BlockIdx,
                                  C));
    if (Name == "group_dim" || Name == "dim_threads")
      return dim3Of(Eval, allAxes(Eval, Builtin::BlockDim, C));
    Result = IsRank ? Thread() : IsSize ? Threads() : nullptr;
  } else if (Group == "grid_group") {
    if (Name == "block_rank" || Name == "num_blocks") {
      Result = Name == "block_rank" ? Block() : Count(Builtin::GridDim);
    } else if (IsRank || IsSize) {
      Result = IsRank ? Block() : Count(Builtin::GridDim);
      Result = Compute(Op::Mul, Result, Threads());
      if (IsRank)
        Result = Compute(Op::Add, Result, Thread());
    }
  }
  if (!Result)
    return std::nullopt;
  return Eval.convert(Result, C.Site->getType());
}

/// Whether \p F belongs to a library whose functions work as a group, and read
/// the thread's position for themselves.
static bool isFromGroupLibrary(const FunctionDecl *F) {
  return isInNamespace(F, "cooperative_groups") || isInNamespace(F, "cub") ||
         isInNamespace(F, "nvcuda");
}

static std::optional<Feature> atomicFeature(const Call &C) {
  StringRef Name = nameOf(C.Callee);
  QualType T = C.Site->getType();
  StringRef Class = nameOf(T->getAsTagDecl());
  if (Name.ends_with("_block") || Name.ends_with("_system"))
    return Feature::ScopedAtomics;
  if (Name == "atomicAdd") {
    if (isDouble(T))
      return Feature::DoubleAtomicAdd;
    if (T->isSpecificBuiltinType(BuiltinType::Float))
      return Feature::FloatAtomicAdd;
    if (Class == "__half")
      return Feature::HalfAtomicAdd;
    if (Class == "float2" || Class == "float4")
      return Feature::VectorAtomicAdd;
  }
  const auto *P = C.Arguments.front().as<Pointer>();
  return P && P->Target && P->Target->isShared() ? Feature::SharedAtomics
                                                 : Feature::GlobalAtomics;
}

static bool isAtomic(const Call &C) {
  return nameOf(C.Callee).starts_with("atomic") && !C.Arguments.empty() &&
         C.Expressions.front()->getType()->isPointerType();
}

static std::optional<Feature> featureOf(const Call &C) {
  if (isAtomic(C))
    return atomicFeature(C);
  return llvm::StringSwitch<std::optional<Feature>>(nameOf(C.Callee))
      .StartsWith("__shfl", Feature::WarpShuffle)
      .StartsWith("__any", Feature::WarpVote)
      .StartsWith("__all", Feature::WarpVote)
      .StartsWith("__match_", Feature::WarpMatch)
      .StartsWith("__reduce_", Feature::WarpReduce)
      .StartsWith("__dp4a", Feature::DotProduct)
      .StartsWith("__dp2a", Feature::DotProduct)
      .StartsWith("__hfma", Feature::HalfArithmetic)
      .Case("__nanosleep", Feature::Nanosleep)
      .Case("__ldg", Feature::ReadOnlyLoad)
      .Case("printf", Feature::DevicePrintf)
      .Case("malloc", Feature::DeviceHeap)
      .Case("this_cluster", Feature::Clusters)
      .Default(std::nullopt);
}

static std::optional<Value> useMemory(Evaluator &Eval, const Call &C) {
  if (C.Arguments.empty() || !C.Expressions[0]->getType()->isPointerType())
    return std::nullopt;
  StringRef Name = nameOf(C.Callee);
  bool IsLoad = llvm::is_contained(
      {"__ldg", "__ldca", "__ldcg", "__ldcs", "__ldlu", "__ldcv"}, Name);
  bool IsStore =
      llvm::is_contained({"__stwb", "__stcg", "__stcs", "__stwt"}, Name);
  if (!IsLoad && !IsStore && !isAtomic(C))
    return std::nullopt;

  int64_t Bytes =
      sizeOf(Eval.AST, C.Expressions[0]->getType()->getPointeeType());
  Eval.access(C.Arguments[0], Bytes,
              IsLoad    ? Access::Read
              : IsStore ? Access::Write
                        : Access::Atomic,
              C.Expressions[0]);
  Eval.Result.UsesAtomicResult |= isAtomic(C) && !Eval.isDiscarded(C.Site);
  if (!IsLoad)
    Eval.forget(C.Arguments[0], Bytes);
  return Eval.Heap.arbitrary(C.Site->getType());
}

/// A cuda::atomic is its value, and a cuda::atomic_ref is kept as the address
/// of one.
static std::optional<Value> useAtomicObject(Evaluator &Eval, const Call &C) {
  const auto *Class = asSpecialization(C.ThisType);
  bool IsReference = nameOf(Class) == "atomic_ref";
  if ((!IsReference && nameOf(Class) != "atomic") ||
      !isInNamespace(Class, "cuda"))
    return std::nullopt;
  QualType Raw = Eval.AST.VoidPtrTy;
  if (isa<CXXConstructorDecl>(C.Callee)) {
    if (!IsReference || C.Arguments.size() != 1 ||
        cast<CXXConstructorDecl>(C.Callee)->isCopyOrMoveConstructor())
      return std::nullopt;
    Eval.store(C.This, Raw, C.Arguments[0], nullptr);
    return C.This;
  }

  StringRef Name = nameOf(C.Callee);
  bool Compares = Name.starts_with("compare_exchange");
  bool Loads = Name == "load" || isa<CXXConversionDecl>(C.Callee);
  if (!Loads && !Compares && !Name.starts_with("fetch_") && Name != "store" &&
      Name != "exchange" && !C.Callee->isOverloadedOperator())
    return std::nullopt;
  QualType T = Class->getTemplateArgs()[0].getAsType();
  Value Address = IsReference ? Eval.load(C.This, Raw, nullptr) : C.This;
  Eval.access(Address, sizeOf(Eval.AST, T),
              Loads ? Access::Read : Access::Atomic, C.Site);
  Eval.forget(Address, sizeOf(Eval.AST, T));
  if (Compares)
    Eval.store(C.Arguments[0], T, {}, C.Expressions[0]);
  Eval.Result.UsesAtomicResult |= !Eval.isDiscarded(C.Site);
  return Eval.Heap.arbitrary(C.Site->getType());
}

/// A write outside a surface traps, unless the call asks for another mode. Rows
/// and planes are laid out further apart than any surface is wide or high.
static std::optional<Value> writeSurface(Evaluator &Eval, const Call &C) {
  static constexpr unsigned Handle = 1;
  static constexpr unsigned FirstCoordinate = 2;
  static constexpr Integer Spacing = 1 << 24;
  if (C.Arguments.size() <= FirstCoordinate + 1 ||
      !C.Expressions[Handle]->getType()->isIntegerType() ||
      enumeratorName(C.Arguments.back(), C.Expressions.back()->getType()) !=
          "cudaBoundaryModeTrap")
    return std::nullopt;

  NumberFactory &Numbers = Eval.Numbers;
  NumberRef Offset = Numbers.constant(0);
  for (size_t Index = C.Arguments.size() - 1; Index-- > FirstCoordinate;)
    Offset = Numbers.compute(
        Op::Add, Numbers.compute(Op::Mul, Offset, Numbers.constant(Spacing)),
        Eval.numberArgument(C, Index));
  Object *&Surface =
      Eval.Shared.Surfaces[Eval.numberArgument(C, Handle)->Value];
  if (!Surface)
    Surface = Eval.Heap.create(Storage::Surface);
  if (NumberRef Written = C.Arguments.front().number())
    Eval.record(Use{Written->Value});
  Eval.access(Pointer{Surface, Offset},
              sizeOf(Eval.AST, C.Expressions.front()->getType()), Access::Write,
              C.Expressions[Handle]);
  return Value();
}

/// Each of cuRAND's functions updates the state that it is given.
static std::optional<Value> useRandomState(Evaluator &Eval, const Call &C) {
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    QualType Pointee = E->getType()->getPointeeType();
    if (Pointee.isNull())
      continue;
    if (nameOf(Pointee->getAsTagDecl()).starts_with("curandState"))
      Eval.store(Argument, Pointee, {}, E);
    else
      Eval.Result.HidesAccesses = true;
  }
  return Eval.Heap.arbitrary(C.Site->getType());
}

std::optional<Value> callDeviceModel(Evaluator &Eval, const Call &C) {
  if (!Eval.isOnDevice())
    return std::nullopt;
  if (std::optional<Value> Result = readBuiltin(Eval, C))
    return Result;
  if (std::optional<Feature> Needed = featureOf(C))
    Eval.need(*Needed, C.Site, nameOf(C.Callee));

  StringRef Name = nameOf(C.Callee);
  if (Name == "__mul24" || Name == "__umul24")
    return Eval.Numbers.compute(
        Op::Mul, Eval.numberArgument(C, 0), Eval.numberArgument(C, 1),
        integerType(Eval.AST, C.Site->getType()), C.Site);
  if (Name.starts_with("curand") && !C.Arguments.empty())
    return useRandomState(Eval, C);
  if (llvm::is_contained({"surf1Dwrite", "surf2Dwrite", "surf3Dwrite"}, Name))
    return writeSurface(Eval, C);
  if (std::optional<Value> Result = useAtomicObject(Eval, C))
    return Result;
  if (isFromGroupLibrary(C.Callee)) {
    for (Model Apply : {queryGroup, convertTile})
      if (std::optional<Value> Result = Apply(Eval, C))
        return Result;
    // Naming a group is not yet using it.
    if (Name.starts_with("this_") || Name == "tiled_partition" ||
        isa<CXXConstructorDecl, CXXConversionDecl>(C.Callee))
      return Eval.Heap.arbitrary(C.Site->getType());
    Eval.Result.HidesIndices |= Name != "sync";
    Eval.Result.HidesFeatures |= Name != "sync";
  }
  if (isFromGroupLibrary(C.Callee) || isCollectiveName(Name))
    Eval.record(Collective{Eval.inRoot(C.Site), Eval.reached()});
  return useMemory(Eval, C);
}

} // namespace clang::cuda_launch
