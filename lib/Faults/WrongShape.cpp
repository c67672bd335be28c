//===- WrongShape.cpp - A block that the kernel is not right for ----------===//

#include "Faults/WrongShape.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

SmallVector<BlockShape, 2> referenceBlocksFor(const Launch &L,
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
    if (Size > WarpSize && Size <= MaxThreads && Size % WarpSize == 0)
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
  Run.IgnoresBounds = true;
  std::optional<ReplayResult> Result = View.File.kernels().replay(Script, Run);
  if (!Result || !Result->IsWhole || Result->Shared || Result->Meetings)
    return std::nullopt;
  return std::move(Result->Flow);
}

static SmallVector<DataFlow::Contribution, 0> lostIn(const DataFlow &Flow) {
  SmallVector<DataFlow::Contribution, 0> Lost;
  for (const auto &[Key, Given] : Flow.Contributions)
    if (!Given.IsUsed)
      Lost.push_back(Given);
  return Lost;
}

static std::optional<LostData> findLostData(const DataFlow &Own,
                                            BlockShape Block,
                                            const DataFlow &Other,
                                            BlockShape Right) {
  SmallVector<DataFlow::Contribution, 0> Lost = lostIn(Own);
  if (Lost.empty() || Other.Contributions.empty() || !lostIn(Other).empty())
    return std::nullopt;
  // A smaller block may lose nothing only because it loads less.
  if (Right.threads() < Block.threads() &&
      llvm::any_of(Own.Contributions, [&](const auto &Entry) {
        return Entry.second.IsUsed !=
               (Entry.second.Load.Thread < Right.threads());
      }))
    return std::nullopt;
  return LostData{
      *llvm::min_element(Lost,
                         [](const auto &A, const auto &B) {
                           return std::pair(A.Load.Thread, A.Offset) <
                                  std::pair(B.Load.Thread, B.Offset);
                         }),
      Lost.size(), Right};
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

/// Two larger blocks that agree on a result show that it is not meant to depend
/// on the block.
static std::optional<AlteredResult>
findAlteredResult(const KernelView &View, const ScriptIndex &Script,
                  const BlockRun &Run, const DataFlow &Own,
                  const DataFlow &Other, BlockShape Right) {
  BlockShape Larger = Right;
  Larger.Size[0] *= 2;
  if (Right.threads() != Right.Size[0] || !shareContributions(Own, Other) ||
      Larger.threads() > mostPermissiveTarget().MaxThreadsPerBlock)
    return std::nullopt;
  const auto *Altered = llvm::find_if(Own.Outputs, [&](const auto &Made) {
    auto Theirs = ingredientsOf(Other, Made.Element);
    return Theirs && Theirs != ingredientsOf(Own, Made.Element);
  });
  if (Altered == Own.Outputs.end())
    return std::nullopt;
  std::optional<DataFlow> Third = flowUnder(View, Script, Run, Larger);
  if (!Third || !shareContributions(Own, *Third) ||
      llvm::any_of(Other.Outputs, [&](const auto &Made) {
        return ingredientsOf(Other, Made.Element) !=
               ingredientsOf(*Third, Made.Element);
      }))
    return std::nullopt;
  return AlteredResult{*Altered, Right};
}

std::optional<ShapeFault> findWrongShape(const KernelView &View,
                                         const ScriptIndex &Script,
                                         const BlockRun &Run,
                                         const ReplayResult &Result) {
  if (Result.Misdeclared)
    return MisdeclaredBlock{Result.Misdeclared};
  unsigned Row = Run.Block.Size[0];
  if (Result.AcrossWarp && Row % WarpSize != 0 && Row < Run.Block.threads())
    if (const Expr *Computed = findLaneOfRow(Script))
      return LaneFromRow{Computed, Result.AcrossWarp};

  const auto *Unwritten =
      Result.Shared ? std::get_if<UnwrittenRead>(&*Result.Shared) : nullptr;
  if (!Unwritten && (Result.Shared || Result.Flow.Contributions.empty()))
    return std::nullopt;
  for (BlockShape Right : referenceBlocksFor(View.L, Run.Block)) {
    std::optional<DataFlow> Other = flowUnder(View, Script, Run, Right);
    if (!Other)
      continue;
    if (Unwritten)
      return MissingWriter{*Unwritten, Right};
    if (std::optional<LostData> Lost =
            findLostData(Result.Flow, Run.Block, *Other, Right))
      return Lost;
    if (std::optional<AlteredResult> Altered =
            findAlteredResult(View, Script, Run, Result.Flow, *Other, Right))
      return Altered;
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
