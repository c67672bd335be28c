//===- GroupModels.cpp - threadIdx, its kin, and cooperative groups -------===//

#include "Models/Models.h"
#include "Source/Barriers.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

using sym::Op;

namespace {

/// Ranks and sizes, as cooperative groups compute them for the calling thread.
class Geometry {
public:
  Geometry(ModelContext &Context, const Call &C)
      : Context(Context), Site(C.Site) {}

  Dimensions axesOf(Builtin Which) const {
    Dimensions Parts;
    for (unsigned Axis : Axes)
      Parts[Axis] = Context.builtin(Which, Axis, Site);
    return Parts;
  }

  NumberRef compute(Op Operation, NumberRef A, NumberRef B) const {
    static constexpr sym::IntegerType Wide = {64, /*IsSigned=*/false};
    return Context.Numbers.compute(Operation, A, B, Wide);
  }

  NumberRef threadsInBlock() const { return volume(Builtin::BlockDim); }
  NumberRef rankInBlock() const {
    return rank(Builtin::ThreadIdx, Builtin::BlockDim);
  }
  NumberRef blocksInGrid() const { return volume(Builtin::GridDim); }
  NumberRef rankOfBlock() const {
    return rank(Builtin::BlockIdx, Builtin::GridDim);
  }
  NumberRef threadsInGrid() const {
    NumberRef Blocks = blocksInGrid();
    return compute(Op::Mul, Blocks, threadsInBlock());
  }
  NumberRef rankInGrid() const {
    NumberRef Block = rankOfBlock();
    NumberRef Before = compute(Op::Mul, Block, threadsInBlock());
    return compute(Op::Add, Before, rankInBlock());
  }

private:
  NumberRef volume(Builtin Extent) const {
    Dimensions Size = axesOf(Extent);
    return compute(Op::Mul, compute(Op::Mul, Size[0], Size[1]), Size[2]);
  }

  NumberRef rank(Builtin Index, Builtin Extent) const {
    Dimensions Position = axesOf(Index);
    Dimensions Size = axesOf(Extent);
    // An axis of one adds nothing, and would only hide the index's form.
    NumberRef Sum = Context.Numbers.constant(0);
    for (unsigned Axis : llvm::reverse(Axes))
      if (Axis == 0 || !Size[Axis]->Value->is(1))
        Sum =
            compute(Op::Add, compute(Op::Mul, Sum, Size[Axis]), Position[Axis]);
    return Sum;
  }

  ModelContext &Context;
  const Expr *Site;
};

} // namespace

template <Builtin Which>
static std::optional<Value> readAxes(ModelContext &Context, const Call &C) {
  return Context.Values.dim3Of(Geometry(Context, C).axesOf(Which));
}

/// Clang makes threadIdx.x a call of __fetch_builtin_x(). The struct's other
/// methods convert it to a dim3 or a uint3.
template <Builtin Which>
static std::optional<Value> readBuiltin(ModelContext &Context, const Call &C) {
  if (StringRef Name = nameOf(C.Callee); Name.starts_with("__fetch_builtin_"))
    return Context.builtin(Which, Name.back() - 'x', C.Site);
  return readAxes<Which>(Context, C);
}

template <NumberRef (Geometry::*Amount)() const>
static std::optional<Value> measure(ModelContext &Context, const Call &C) {
  return Context.convert((Geometry(Context, C).*Amount)(), C.Site->getType());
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
/// was the block. A thread_block_tile<8> does not name its parent, so the
/// object is kept as this number.
static std::optional<Integer> parentSize(ModelContext &Context, QualType Tile,
                                         const Value &Address) {
  QualType Parent = asTile(Tile)->getTemplateArgs()[1].getAsType();
  if (Parent->isVoidType())
    return Context.Values
        .numberOf(Context.load(Address, Context.AST.IntTy, nullptr),
                  Context.AST.IntTy)
        ->Value->value();
  if (asTile(Parent) || nameOf(Parent->getAsTagDecl()) == "thread_block")
    return tileSize(Parent);
  return std::nullopt;
}

/// Makes a tile whose type hides its parent out of one whose type shows it:
///   thread_block_tile<8> tile = tiled_partition<8>(warp);
static std::optional<Value> convertTile(ModelContext &Context, const Call &C) {
  bool IsConstructor =
      isa<CXXConstructorDecl>(C.Callee) && C.Arguments.size() == 1;
  if (!IsConstructor && !isa<CXXConversionDecl>(C.Callee))
    return std::nullopt;
  QualType From = IsConstructor ? C.Expressions[0]->getType() : C.ThisType;
  if (!asTile(From) || !asTile(C.Site->getType()) ||
      sizeOf(Context.AST, C.Site->getType()) <
          sizeOf(Context.AST, Context.AST.IntTy))
    return std::nullopt;
  std::optional<Integer> Size =
      parentSize(Context, From, IsConstructor ? C.Arguments[0] : C.This);
  if (!Size)
    return std::nullopt;
  Aggregate Kept =
      Context.Values.write(Context.Values.filled(Fill::Opaque), 0,
                           Context.AST.IntTy, Context.Numbers.constant(*Size));
  if (IsConstructor)
    Context.store(C.This, C.ThisType, Kept, nullptr);
  return Kept;
}

static std::optional<Value> countTile(ModelContext &Context, const Call &C) {
  return Context.convert(Context.Numbers.constant(tileSize(C.ThisType)),
                         C.Site->getType());
}

static std::optional<Value> rankInTile(ModelContext &Context, const Call &C) {
  Geometry Thread(Context, C);
  NumberRef Tile = Context.Numbers.constant(tileSize(C.ThisType));
  return Context.convert(Thread.compute(Op::Rem, Thread.rankInBlock(), Tile),
                         C.Site->getType());
}

static std::optional<Value> countTiles(ModelContext &Context, const Call &C) {
  std::optional<Integer> Parent = parentSize(Context, C.ThisType, C.This);
  if (!Parent)
    return std::nullopt;
  NumberFactory &Numbers = Context.Numbers;
  NumberRef Threads = *Parent ? Numbers.constant(*Parent)
                              : Geometry(Context, C).threadsInBlock();
  return Context.convert(
      Numbers.ceiling(Threads, Numbers.constant(tileSize(C.ThisType)), nullptr),
      C.Site->getType());
}

static std::optional<Value> rankOfTile(ModelContext &Context, const Call &C) {
  std::optional<Integer> Parent = parentSize(Context, C.ThisType, C.This);
  if (!Parent)
    return std::nullopt;
  Geometry Thread(Context, C);
  NumberRef Rank = Thread.rankInBlock();
  if (*Parent)
    Rank = Thread.compute(Op::Rem, Rank, Context.Numbers.constant(*Parent));
  NumberRef Tile = Context.Numbers.constant(tileSize(C.ThisType));
  return Context.convert(Thread.compute(Op::Div, Rank, Tile),
                         C.Site->getType());
}

/// For a method of a tile, which a static call has no object for.
template <Model Apply>
static std::optional<Value> onTile(ModelContext &Context, const Call &C) {
  return asTile(C.ThisType) ? Apply(Context, C) : std::nullopt;
}

/// Any other function of a library that works as a group of threads.
static std::optional<Value> useGroup(ModelContext &Context, const Call &C) {
  if (!isFromGroupLibrary(C.Callee))
    return std::nullopt;
  // Naming a group, as this_thread_block() does, is not yet using it.
  if (isApi(C.Callee, Api::NameGroup) ||
      isa<CXXConstructorDecl, CXXConversionDecl>(C.Callee))
    return Context.Values.arbitrary(C.Site->getType());
  if (!isApi(C.Callee, Api::GroupBarrier)) {
    Context.note(KernelTrait::HidesIndices);
    Context.note(KernelTrait::HidesFeatures);
  }
  return std::nullopt;
}

static std::optional<Value> meet(ModelContext &Context, const Call &C) {
  if (isCollective(C.Callee))
    Context.meet(C);
  return std::nullopt;
}

/// As a method of the group, or as a function that is given it.
static std::optional<Value> syncGrid(ModelContext &Context, const Call &C) {
  QualType Group = C.Expressions.empty()
                       ? C.ThisType
                       : C.Expressions[0]->IgnoreImpCasts()->getType();
  StringRef Name = Group.isNull() ? "" : nameOf(Group->getAsTagDecl());
  // A thread_group may be any kind of group.
  if (Name == "grid_group" || Name == "thread_group")
    Context.record(GridBarrier{
        C.Site,
        Context.reached(Name == "grid_group" ? Context.Terms.truth(true)
                                             : Context.Terms.opaque({0, 1}))});
  return std::nullopt;
}

void addGroupModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnDevice);
  Add("__cuda_builtin_threadIdx_t.*", readBuiltin<Builtin::ThreadIdx>);
  Add("__cuda_builtin_blockIdx_t.*", readBuiltin<Builtin::BlockIdx>);
  Add("__cuda_builtin_blockDim_t.*", readBuiltin<Builtin::BlockDim>);
  Add("__cuda_builtin_gridDim_t.*", readBuiltin<Builtin::GridDim>);

  Add("*::thread_block.thread_index", readAxes<Builtin::ThreadIdx>);
  Add("*::thread_block.group_index", readAxes<Builtin::BlockIdx>);
  Add("*::thread_block.{group_dim,dim_threads}", readAxes<Builtin::BlockDim>);
  Add("*::thread_block.thread_rank", measure<&Geometry::rankInBlock>);
  Add("*::thread_block.{size,num_threads}", measure<&Geometry::threadsInBlock>);

  Add("*::grid_group.block_rank", measure<&Geometry::rankOfBlock>);
  Add("*::grid_group.num_blocks", measure<&Geometry::blocksInGrid>);
  Add("*::grid_group.thread_rank", measure<&Geometry::rankInGrid>);
  Add("*::grid_group.{size,num_threads}", measure<&Geometry::threadsInGrid>);
  Add("*::{grid,thread}_group.sync", syncGrid);
  Add("cooperative_groups{,::*}::sync", syncGrid);

  Add("*::thread_block_tile.thread_rank", onTile<rankInTile>);
  Add("*::thread_block_tile.{size,num_threads}", onTile<countTile>);
  Add("*::thread_block_tile.meta_group_rank", onTile<rankOfTile>);
  Add("*::thread_block_tile.meta_group_size", onTile<countTiles>);
  Add("*::thread_block_tile.{(constructor),(conversion)}", convertTile);

  // Source/Barriers.h decides which functions these two are for.
  for (StringRef Anything : {"*::*", "*.*"}) {
    Add(Anything, useGroup);
    Add(Anything, meet);
  }
}

} // namespace clang::cuda_launch
