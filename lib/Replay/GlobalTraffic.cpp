//===- GlobalTraffic.cpp - What a block loads and stores ------------------===//

#include "Replay/GlobalTraffic.h"

namespace clang::cuda_launch {

static int64_t hashOfElement(const Transfer &Made, const Lane &Offset) {
  return mixHash(Made.Address.Target->Serial, Offset.Number);
}

void GlobalTraffic::load(const Transfer &Made, const Column &Present) {
  if (!Made.Moved)
    return;
  const Column &Offsets = Block.Values.of(Made.Address.Offset->Value);
  // Two threads that read one element may get it before and after a write.
  const Object *Target = Made.Address.Target;
  bool IsObscure = Made.isVolatile() || Block.Script.isUntraced(Target) ||
                   (Block.Run.IsForProof && Block.Script.writes(Target));
  auto Load = [&](unsigned Thread, Presence There) -> Lane {
    const Lane &Offset = Offsets[Thread];
    int64_t Hash = hashOfElement(Made, Offset);
    Sources From = Block.Flow.load(static_cast<ElementKey>(Hash));
    if (Block.Run.TracesFlow && Offset.isKnown() && Block.Open.isUniform(There))
      Loads.push_back({{&Made, Thread}, Offset.Number, From});
    return {Hash, Block.Flow.join(From, Offset.From),
            IsObscure ? Knowledge::Obscure
                      : std::max(Knowledge::Data, Offset.How)};
  };

  Column Loaded;
  if (Offsets.isUniform() && Present.isUniform()) {
    Loaded = Load(0, presenceOf(Present[0]));
  } else {
    MutableArrayRef<Lane> Lanes = Loaded.spread(Block.Threads);
    Block.forEachThread(Present, [&](unsigned Thread, Presence There) {
      Lanes[Thread] = Load(Thread, There);
    });
  }
  Block.Values.define(Made.Moved, Loaded, Present);
}

void GlobalTraffic::blame(Hazard Cause, const Transfer &Output) {
  ReplayResult &Result = Block.Result;
  if (auto *Shuffled = std::get_if<AbsentLane>(&Cause)) {
    Shuffled->Output = &Output;
    Result.Meetings = Result.Meetings.value_or(*Shuffled);
  } else if (auto *Read = std::get_if<UnwrittenRead>(&Cause)) {
    Read->Output = &Output;
    Result.Shared = Result.Shared.value_or(*Read);
  } else {
    Result.Shared = Result.Shared.value_or(std::get<Race>(Cause));
  }
}

void GlobalTraffic::store(const Transfer &Made, const Column &Present) {
  if (!Made.Moved || (Block.Hazards.empty() && !Block.Run.TracesFlow))
    return;
  const Column &Offsets = Block.Values.of(Made.Address.Offset->Value);
  const Column &Given = Block.Values.of(Made.Moved);
  Block.forEachThread(Present, [&](unsigned Thread, Presence There) {
    const Lane &Offset = Offsets[Thread];
    Sources From = Block.Flow.join(Given[Thread].From, Offset.From);
    // A test of a thread's own data may be what keeps the value out.
    if (Taint Cause = Block.Flow.taintOf(From);
        Cause && Block.Open.isUniform(There) &&
        !Block.Script.isUntraced(Made.Address.Target))
      blame(Block.Hazards[Cause - 1], Made);
    if (Block.Run.TracesFlow)
      Stores.push_back({static_cast<ElementKey>(hashOfElement(Made, Offset)),
                        {{&Made, Thread},
                         Offset.isKnown() ? Offset.Number : -1,
                         Block.Flow.join(From, Present[Thread].From)}});
  });
}

DataFlow GlobalTraffic::traceFlow() const {
  // The lower bits are for the first outputs.
  static constexpr unsigned MaxOutputs = 62;
  static constexpr uint64_t IsExchanged = uint64_t(1) << MaxOutputs;
  static constexpr uint64_t IsStored = IsExchanged << 1;

  DataFlow Traced;
  std::vector<uint64_t> Marks(Block.Flow.size());
  for (Sources From : Block.Exchanged)
    Marks[From] |= IsExchanged;
  llvm::SmallDenseMap<ElementKey, unsigned> Bits;
  for (const auto &[Key, Store] : Stores) {
    Marks[Store.From] |= IsStored;
    if (Store.Offset >= 0 && Bits.size() < MaxOutputs &&
        Bits.try_emplace(Key, Bits.size()).second)
      Traced.Outputs.push_back({Key, Store.By, Store.Offset});
    if (auto Bit = Bits.find(Key); Bit != Bits.end())
      Marks[Store.From] |= uint64_t(1) << Bit->second;
  }

  // An element that is loaded twice is used if either value is.
  llvm::DenseMap<uint64_t, uint64_t> MarksOfElements;
  Block.Flow.traceBack(Marks, [&](Sources From, ElementKey Key) {
    MarksOfElements[Key] |= Marks[From];
    const Element *Load = llvm::partition_point(
        ArrayRef(Loads), [&](const Element &E) { return E.From < From; });
    if (Marks[From] & IsExchanged && Load != ArrayRef(Loads).end() &&
        Load->From == From)
      Traced.Contributions
          .try_emplace(Key, DataFlow::Contribution{Load->By, Load->Offset,
                                                   false, false, 0})
          .first->second.IsReceived |= (Marks[From] & IsStored) != 0;
  });
  for (auto &[Key, Given] : Traced.Contributions) {
    Given.IsUsed = MarksOfElements[Key] & IsStored;
    Given.Feeds = MarksOfElements[Key] & (IsExchanged - 1);
  }
  return Traced;
}

} // namespace clang::cuda_launch
