//===- MeetingModels.cpp - Barriers and collectives, for a script ---------===//

#include "Models/Models.h"
#include "Models/RuntimeCalls.h"
#include "Source/Syntax.h"
#include "Trace/Script.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

using sym::Op;

static Meeting meetingAt(ModelContext &Context, const Call &C,
                         Meeting::Kind What) {
  return {What, C.Site, Context.reached(Context.Terms.truth(true)),
          Context.stack()};
}

/// Records \p Held, to which each thread brings \p Given, and gives the \p T
/// that it gets back.
static Value exchangeAt(ModelContext &Context, Meeting Held, const Value &Given,
                        QualType T) {
  Value Result;
  if (!T->isVoidType()) {
    Held.Given = Context.Values.termOf(Given);
    std::tie(Held.Result, Result) = Context.Values.placeholder(T);
  }
  Context.record(Context.Values.keep(ScriptStep{Held}));
  return Result;
}

namespace {

/// The lanes that a collective is among.
struct LaneGroup {
  /// Null for whichever are there.
  Term Mask;
  /// Null unless it is a tile.
  Term Width;
  /// The position of the first argument after the mask or the group.
  unsigned Rest;
};

} // namespace

/// How many threads \p Group has if it is a tile within a warp; else 0.
static Integer warpTileSize(QualType Group) {
  const auto *Tile = asSpecialization(Group);
  if (nameOf(Tile) != "thread_block_tile")
    return 0;
  Integer Size = toInteger(Tile->getTemplateArgs()[0].getAsIntegral());
  return Size <= WarpSize ? Size : 0;
}

/// The type of the cooperative group that \p C is a method of, or is given.
static QualType groupOf(const Call &C) {
  if (!C.ThisType.isNull() || C.Expressions.empty())
    return C.ThisType;
  return C.Expressions.front()->IgnoreImpCasts()->getType();
}

static std::optional<LaneGroup> lanesOf(ModelContext &Context, const Call &C) {
  sym::TermContext &Terms = Context.Terms;
  if (!isInNamespace(C.Callee, "cooperative_groups")) {
    if (!nameOf(C.Callee).contains("sync"))
      return LaneGroup{nullptr, nullptr, 0};
    return LaneGroup{Context.numberArgument(C, 0)->Value, nullptr, 1};
  }
  Integer Size = warpTileSize(groupOf(C));
  if (Size == 0)
    return std::nullopt;
  Term Width = Terms.constant(Size);
  Term Lane = Context.Symbols.Device.lane();
  Term First = Terms.sub(Lane, Terms.rem(Lane, Width));
  return LaneGroup{Terms.mul(Terms.constant((Integer(1) << Size) - 1),
                             Terms.make(Op::PowerOfTwo, First)),
                   Width, C.ThisType.isNull()};
}

template <Meeting::Kind What>
static std::optional<Value> meetInWarp(ModelContext &Context, const Call &C) {
  std::optional<LaneGroup> Lanes = lanesOf(Context, C);
  if (!Lanes)
    return std::nullopt;
  Meeting Held = meetingAt(Context, C, What);
  Held.Mask = Lanes->Mask;
  return exchangeAt(Context, Held, Context.argument(C, Lanes->Rest),
                    C.Site->getType());
}

/// A lane whose source would lie outside its segment reads its own value.
static Term sourceLane(sym::TermContext &Terms, StringRef Name, Term Lane,
                       Term Amount, Term Width) {
  Term Place = Terms.rem(Lane, Width);
  Term First = Terms.sub(Lane, Place);
  Amount = Terms.make(Op::FloorRem, {Amount, Terms.constant(WarpSize)});
  if (Name.contains("_up"))
    return Terms.select(Terms.less(Place, Amount), Lane,
                        Terms.sub(Lane, Amount));
  if (!Name.contains("_down") && !Name.contains("_xor"))
    return Terms.add(First, Terms.rem(Amount, Width));
  Term Other =
      Terms.make(Name.contains("_xor") ? Op::BitXor : Op::Add, {Lane, Amount});
  return Terms.select(Terms.less(Other, Terms.add(First, Width)), Other, Lane);
}

static std::optional<Value> shuffle(ModelContext &Context, const Call &C) {
  std::optional<LaneGroup> Lanes = lanesOf(Context, C);
  if (!Lanes)
    return std::nullopt;
  Meeting Held = meetingAt(Context, C, Meeting::Shuffle);
  Held.Mask = Lanes->Mask;
  Term Amount = Context.numberArgument(C, Lanes->Rest + 1)->Value;
  Held.From = sourceLane(
      Context.Terms, nameOf(C.Callee), Context.Symbols.Device.lane(), Amount,
      Lanes->Width ? Lanes->Width
                   : Context.numberArgument(C, Lanes->Rest + 2)->Value);
  return exchangeAt(Context, Held, Context.argument(C, Lanes->Rest),
                    C.Site->getType());
}

static std::optional<Value> meetInBlock(ModelContext &Context, const Call &C) {
  return exchangeAt(Context, meetingAt(Context, C, Meeting::BlockBarrier),
                    Context.argument(C, 0), C.Site->getType());
}

static std::optional<Value> syncGroup(ModelContext &Context, const Call &C) {
  QualType Group = groupOf(C);
  StringRef Name = Group.isNull() ? "" : nameOf(Group->getAsTagDecl());
  // The other blocks of a cluster may have written to this one's memory.
  if (Name == "cluster_group")
    Context.record(Context.Values.keep(ScriptStep{
        Escape{nullptr, Context.reached(Context.Terms.truth(true))}}));
  if (llvm::is_contained({"thread_block", "grid_group", "cluster_group"}, Name))
    return meetInBlock(Context, C);
  return meetInWarp<Meeting::WarpBarrier>(Context, C);
}

/// The argument of \p Class for the parameter whose letters are \p Wanted. CUB
/// has spelled them both as BLOCK_DIM_X and as BlockDimX.
static const TemplateArgument *
argumentNamed(const ClassTemplateSpecializationDecl *Class, StringRef Wanted) {
  for (auto [Parameter, Argument] :
       llvm::zip(*Class->getSpecializedTemplate()->getTemplateParameters(),
                 Class->getTemplateArgs().asArray())) {
    std::string Letters = nameOf(Parameter).lower();
    llvm::erase(Letters, '_');
    if (Letters == Wanted && Argument.getKind() == TemplateArgument::Integral)
      return &Argument;
  }
  return nullptr;
}

/// A collective of CUB is kept as the address of its storage.
static std::optional<Value> bindStorage(ModelContext &Context, const Call &C) {
  Context.store(C.This, Context.AST.VoidPtrTy,
                C.Arguments.empty() ? Value() : C.Arguments.front(), nullptr);
  return C.This;
}

/// Nothing if \p C neither uses its storage nor waits.
static std::optional<BlockAlgorithm> algorithmOf(ModelContext &Context,
                                                 const Call &C) {
  const auto *Class = asSpecialization(C.ThisType);
  BlockAlgorithm Declared = {};
  Declared.HasBarrier = true;
  if (llvm::is_contained({"BlockLoad", "BlockStore"}, nameOf(Class))) {
    const TemplateArgument *Choice = argumentNamed(Class, "algorithm");
    StringRef Name = Choice ? enumeratorName(Context.Numbers.constant(toInteger(
                                                 Choice->getAsIntegral())),
                                             Choice->getIntegralType())
                            : "";
    if (!Name.contains("TRANSPOSE"))
      return std::nullopt;
    Declared.HasBarrier = !Name.contains("WARP");
  }
  for (unsigned Axis : Axes) {
    const TemplateArgument *Size =
        argumentNamed(Class, ("blockdim" + axisName(Axis)).str());
    Declared.Block[Axis] = Size ? Size->getAsIntegral().getExtValue() : 1;
  }
  Value Storage = Context.load(C.This, Context.AST.VoidPtrTy, nullptr);
  if (const auto *P = Storage.as<Pointer>();
      P && P->Target && P->Target->isShared())
    Declared.Storage = *P;
  Declared.TakesCount =
      llvm::any_of(C.Callee->parameters(), [](const ParmVarDecl *Parameter) {
        return nameOf(Parameter) == "num_valid";
      });
  return Declared;
}

static std::optional<Value> runAlgorithm(ModelContext &Context, const Call &C) {
  if (!asSpecialization(C.ThisType) ||
      !argumentNamed(asSpecialization(C.ThisType), "blockdimx"))
    return std::nullopt;
  if (std::optional<BlockAlgorithm> Declared = algorithmOf(Context, C)) {
    Meeting Held = meetingAt(Context, C, Meeting::Algorithm);
    Held.Declared = Context.Values.keep(*Declared);
    Context.record(Context.Values.keep(ScriptStep{Held}));
  }
  Call OnArguments = C;
  OnArguments.This = {};
  OnArguments.ThisType = {};
  return Context.callUnseen(OnArguments);
}

/// This leaves the result to other models.
template <Meeting::Kind What>
static std::optional<Value> mayMeet(ModelContext &Context, const Call &C) {
  Context.record(Context.Values.keep(ScriptStep{meetingAt(Context, C, What)}));
  return std::nullopt;
}

/// Which lane reads which element is not specified, but one reads the first.
static std::optional<Value> loadMatrix(ModelContext &Context, const Call &C) {
  Context.access(
      C.Arguments[1],
      sizeOf(Context.AST, C.Expressions[1]->getType()->getPointeeType()),
      Access::Read, C.Expressions[1]);
  Context.forget(C.Arguments[0],
                 sizeOf(Context.AST, C.Expressions[0]->getType()),
                 Fill::Opaque);
  return Value();
}

void addMeetingModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::InScript);
  Add(Api::BlockBarrier, meetInBlock);
  Add(Api::WarpBarrier, meetInWarp<Meeting::WarpBarrier>, 1);
  Add(Api::WarpShuffle, shuffle, 3);
  Add(Api::WarpBallot, meetInWarp<Meeting::Ballot>, 1);
  for (Api Part : {Api::WarpVote, Api::WarpReduce})
    Add(Part, meetInWarp<Meeting::Reduction>, 1);
  Add(Api::MayOrderThreads, mayMeet<Meeting::Unknown>);
  Add("cuda::{,*::}atomic{,_ref}.*", mayMeet<Meeting::Unknown>);

  Add("nvcuda::wmma::*_sync", mayMeet<Meeting::Matrix>);
  Add("nvcuda::wmma::load_matrix_sync", loadMatrix, 2);

  Add("cooperative_groups{,::*}::sync", syncGroup, 1);
  Add("cooperative_groups::*.sync", syncGroup);
  Add("cooperative_groups::*.shfl{,_up,_down,_xor}", shuffle, 2);
  Add("cooperative_groups::*.{any,all}", meetInWarp<Meeting::Reduction>, 1);
  Add("cooperative_groups{,::*}::reduce", meetInWarp<Meeting::Reduction>, 3);

  Add("cub::Block{Reduce,Scan,RadixSort,Load,Store}.(constructor)",
      bindStorage);
  Add("cub::Block{Reduce,Scan,RadixSort,Load,Store}.[A-Z]*", runAlgorithm);
}

} // namespace clang::cuda_launch
