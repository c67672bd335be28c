//===- WrongShape.cpp - A block that the kernel is not right for ----------===//

#include "Faults/WrongShape.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// The larger blocks that the kernel of \p L may have been written for: the
/// next power of two, and those that its template's arguments name.
static SmallVector<BlockShape, 2> largerBlocksFor(const Launch &L,
                                                  BlockShape Block) {
  const Integer MaxThreads = mostPermissiveTarget().MaxThreadsPerBlock;
  SmallVector<BlockShape, 2> Others;
  BlockShape Rounded = Block;
  for (unsigned &Size : Rounded.Size)
    Size = llvm::PowerOf2Ceil(Size);
  bool IsFlat = Block.threads() == Block.Size[0];
  if (IsFlat && Block.threads() > 1)
    Rounded.Size[0] = std::max<unsigned>(Rounded.Size[0], WarpSize);
  if (Rounded.Size != Block.Size && Rounded.threads() <= MaxThreads)
    Others.push_back(Rounded);

  const TemplateArgumentList *Arguments =
      L.Kernel->getTemplateSpecializationArgs();
  if (!Arguments || !IsFlat)
    return Others;
  SmallVector<Integer> Named;
  for (const TemplateArgument &Argument : Arguments->asArray())
    if (Argument.getKind() == TemplateArgument::Integral)
      Named.push_back(toInteger(Argument.getAsIntegral()));
  if (llvm::is_contained(Named, Block.threads()))
    return Others;
  for (Integer Size : Named)
    if (Size > Block.threads() && Size <= MaxThreads && Size % WarpSize == 0)
      Others.push_back({{static_cast<unsigned>(Size), 1, 1}});
  return Others;
}

/// Where the kernel works out "threadIdx.x % 32", or null.
static const Expr *findLaneOfRow(const ScriptIndex &Script) {
  for (const Calculation &Step : Script.Written.all<Calculation>()) {
    NumberRef N = Step.Result;
    if (!N->is(sym::Op::Rem) && !N->is(sym::Op::BitAnd))
      continue;
    if (N->Operands[0]->Value == Script.Device.threadIndex(0) &&
        N->Operands[1]->Value->is(WarpSize - N->is(sym::Op::BitAnd)))
      return N->Source;
  }
  return nullptr;
}

/// Nothing unless the run of \p Block shows no fault, and all that it does.
static std::optional<DataFlow> flowUnder(const KernelView &View,
                                         const ScriptIndex &Script,
                                         BlockRun Run, BlockShape Block) {
  Run.Block = Block;
  Run.IsTrial = true;
  std::optional<ReplayResult> Result = View.File.kernels().replay(Script, Run);
  if (!Result || !Result->IsWhole || Result->Shared || Result->Meetings)
    return std::nullopt;
  return std::move(Result->Flow);
}

/// A bit for each output of \p Flow that \p Other has too.
static uint64_t commonOutputs(const DataFlow &Flow, const DataFlow &Other) {
  uint64_t Common = 0;
  for (auto [Bit, Made] : llvm::enumerate(Flow.Outputs))
    if (llvm::is_contained(
            llvm::map_range(Other.Outputs,
                            std::mem_fn(&DataFlow::Output::Element)),
            Made.Element))
      Common |= uint64_t(1) << Bit;
  return Common;
}

static SmallVector<DataFlow::Contribution, 0> lostIn(const DataFlow &Flow) {
  SmallVector<DataFlow::Contribution, 0> Lost;
  for (const auto &[Key, Given] : Flow.Contributions)
    if (!Given.IsUsed)
      Lost.push_back(Given);
  return Lost;
}

/// Whether \p Larger puts something that \p Own loses into a result that both
/// have. Otherwise it is only spare, as the rest of a table is.
static bool missesInResult(const DataFlow &Own, const DataFlow &Larger) {
  uint64_t Common = commonOutputs(Larger, Own);
  return llvm::any_of(Own.Contributions, [&](const auto &Entry) {
    auto Theirs = Larger.Contributions.find(Entry.first);
    return !Entry.second.IsUsed && Theirs != Larger.Contributions.end() &&
           Theirs->second.Feeds & Common;
  });
}

static bool losesNothing(const DataFlow &Flow) {
  return !Flow.Contributions.empty() &&
         llvm::all_of(Flow.Contributions, [](const auto &Entry) {
           return Entry.second.IsReceived;
         });
}

static std::optional<LostData>
findLostData(const DataFlow &Own, const DataFlow &Other, BlockShape Right) {
  SmallVector<DataFlow::Contribution, 0> Lost = lostIn(Own);
  if (Lost.empty() || !losesNothing(Other))
    return std::nullopt;
  return LostData{
      *llvm::min_element(Lost,
                         [](const auto &A, const auto &B) {
                           return std::pair(A.Load.Thread, A.Offset) <
                                  std::pair(B.Load.Thread, B.Offset);
                         }),
      Lost.size(), Right};
}

/// The block whose threads are all that one result of \p Flow is made from,
/// while all the data of the other threads is lost.
static std::optional<BlockShape> findServedBlock(const DataFlow &Flow) {
  // Where each thread has a result of its own, the others are past the data.
  if (Flow.Outputs.size() >= WarpSize)
    return std::nullopt;
  unsigned Served = 0;
  unsigned FirstLost = UINT_MAX;
  uint64_t Common = UINT64_MAX;
  for (const auto &[Key, Given] : Flow.Contributions) {
    if (Given.IsUsed) {
      Served = std::max(Served, Given.Load.Thread + 1);
      Common &= Given.Feeds;
    } else {
      FirstLost = std::min(FirstLost, Given.Load.Thread);
    }
  }
  if (Served != FirstLost || Served % WarpSize != 0 || Served == 0 || !Common)
    return std::nullopt;
  return BlockShape{{Served, 1, 1}};
}

/// The elements that the output \p Element is made from. Nothing if it is not
/// among the outputs.
static std::optional<SmallVector<ElementKey, 0>>
ingredientsOf(const DataFlow &Flow, ElementKey Element) {
  const auto *Found = llvm::find_if(
      Flow.Outputs, [&](const auto &Made) { return Made.Element == Element; });
  if (Found == Flow.Outputs.end())
    return std::nullopt;
  SmallVector<ElementKey, 0> Keys;
  for (const auto &[Key, Given] : Flow.Contributions)
    if (Given.Feeds >> (Found - Flow.Outputs.begin()) & 1)
      Keys.push_back(Key);
  return Keys;
}

static bool shareContributions(const DataFlow &A, const DataFlow &B) {
  return !A.Contributions.empty() &&
         llvm::equal(llvm::make_first_range(A.Contributions),
                     llvm::make_first_range(B.Contributions));
}

static std::optional<AlteredResult> findAlteredResult(const DataFlow &Own,
                                                      const DataFlow &Other,
                                                      BlockShape Right) {
  if (!shareContributions(Own, Other))
    return std::nullopt;
  for (const DataFlow::Output &Made : Own.Outputs)
    if (auto Theirs = ingredientsOf(Other, Made.Element);
        Theirs && Theirs != ingredientsOf(Own, Made.Element))
      return AlteredResult{Made, Right};
  return std::nullopt;
}

/// Whether a block twice as large as \p Right makes the same of the data, so
/// that the result is not meant to depend on the block.
static bool isIndependentOfBlock(const KernelView &View,
                                 const ScriptIndex &Script, const BlockRun &Run,
                                 const DataFlow &Flow, BlockShape Right) {
  BlockShape Twice = {{2 * Right.Size[0], 1, 1}};
  if (Right.threads() != Right.Size[0] ||
      Twice.threads() > mostPermissiveTarget().MaxThreadsPerBlock)
    return false;
  std::optional<DataFlow> Other = flowUnder(View, Script, Run, Twice);
  return Other && shareContributions(Flow, *Other) &&
         !findAlteredResult(Flow, *Other, Twice);
}

/// For a kernel that works across a warp, under rows that are not whole warps.
static std::optional<ShapeFault> findMixedRows(const KernelView &View,
                                               const ScriptIndex &Script,
                                               const BlockRun &Run,
                                               const ReplayResult &Result) {
  if (const Expr *Computed = findLaneOfRow(Script))
    return LaneFromRow{Computed, Result.AcrossWarp};
  BlockShape Right = Run.Block;
  Right.Size[0] = WarpSize;
  if (Run.Block.Size[0] > WarpSize ||
      Right.threads() > mostPermissiveTarget().MaxThreadsPerBlock)
    return std::nullopt;
  std::optional<DataFlow> Other = flowUnder(View, Script, Run, Right);
  if (!Other || !losesNothing(*Other) ||
      Other->Outputs.size() != Result.Flow.Outputs.size())
    return std::nullopt;
  return findAlteredResult(Result.Flow, *Other, Right);
}

/// Whether \p Count is an argument of the launch, so that it is the caller who
/// says how many threads matter.
static bool isGiven(const BlockRun &Run, const Launch &L, unsigned Count) {
  auto IsCount = [&](const Value &V) {
    return V.number() && Run.Values.valueOf(V.number()->Value) == Count;
  };
  return llvm::any_of(L.Arguments, [&](const Value &Argument) {
    const auto *Fields = Argument.as<Aggregate>();
    return Fields
               ? llvm::any_of(*Fields,
                              [&](const Cell &C) { return IsCount(C.Content); })
               : IsCount(Argument);
  });
}

std::optional<ShapeFault> findWrongShape(const KernelView &View,
                                         const ScriptIndex &Script,
                                         const BlockRun &Run,
                                         const ReplayResult &Result) {
  if (Result.Misdeclared)
    return MisdeclaredBlock{Result.Misdeclared};
  unsigned Row = Run.Block.Size[0];
  if (Result.AcrossWarp && Row % WarpSize != 0 && Row < Run.Block.threads())
    if (std::optional<ShapeFault> Mixed =
            findMixedRows(View, Script, Run, Result))
      return Mixed;

  const auto *Unwritten =
      Result.Shared ? std::get_if<UnwrittenRead>(&*Result.Shared) : nullptr;
  if (!Unwritten && (Result.Shared || Result.Flow.Contributions.empty()))
    return std::nullopt;
  for (BlockShape Right : largerBlocksFor(View.L, Run.Block)) {
    std::optional<DataFlow> Other = flowUnder(View, Script, Run, Right);
    if (!Other)
      continue;
    if (Unwritten)
      return MissingWriter{*Unwritten, Right};
    if (std::optional<LostData> Lost = findLostData(Result.Flow, *Other, Right);
        Lost && missesInResult(Result.Flow, *Other))
      return Lost;
    if (std::optional<AlteredResult> Altered =
            findAlteredResult(Result.Flow, *Other, Right);
        Altered && isIndependentOfBlock(View, Script, Run, *Other, Right))
      return Altered;
  }
  if (std::optional<BlockShape> Served = findServedBlock(Result.Flow);
      Served && Row == Run.Block.threads() &&
      !isGiven(Run, View.L, Served->threads()))
    if (std::optional<DataFlow> Other = flowUnder(View, Script, Run, *Served))
      return findLostData(Result.Flow, *Other, *Served);
  return std::nullopt;
}

} // namespace clang::cuda_launch
