//===- Search.cpp - Looks for a witness among likely values ---------------===//

#include "Symbolic/Methods.h"
#include <numeric>

using namespace llvm;

namespace clang::cuda_launch::sym {

static constexpr unsigned MaxSteps = 600;
static constexpr unsigned MaxModestSteps = 200;
/// For each choice of the inputs, so that one cannot use up all the steps.
static constexpr unsigned MaxBisections = 150;
/// Replays fail because of opaque symbols, which other values seldom mend.
static constexpr unsigned MaxFailedReplays = 8;
static constexpr size_t MaxCandidates = 10;
static constexpr Range SievedDivisors = {2, 4096};

/// Sizes that a reader finds natural, that no usual block divides, and that
/// differ, so that the witness tells the inputs apart.
static constexpr int NaturalSizes[] = {1000, 300, 70, 10, 6, 3};

namespace {

enum class Style {
  /// Natural sizes and the last thread, which make the most telling witness.
  Natural,
  /// Ones and the first thread, which most often suit many inputs at once, or
  /// any value of an opaque symbol.
  Modest,
};

class Search {
public:
  Search(const Query &Q, const Network &Net, Style Kind)
      : Q(Q), Net(Net), IsModest(Kind == Style::Modest),
        StepLimit(IsModest ? MaxModestSteps : MaxSteps) {
    for (auto [Index, T] : enumerate(Net.terms())) {
      if (T->isSymbol(SymbolKind::Input))
        Inputs.push_back(Index);
      else if (T->op() == Op::Symbol && !T->isSymbol(SymbolKind::Opaque))
        Indices.push_back(Index);
      else if (T->isConstant() && *T->value() > 1 && *T->value() < INT32_MAX)
        Landmarks.push_back(*T->value());
    }
    sort(Landmarks, std::greater<>());
  }

  SolverResult run(const Network::Box &Ranges) {
    if (chooseInput(Ranges, 0))
      return {SolverResult::Possible, Example};
    return {IsExhaustive ? SolverResult::Impossible : SolverResult::Unknown,
            {}};
  }

  unsigned steps() const { return Steps; }

private:
  /// Adds the first values from \p Start on that leave the remainders which the
  /// query demands of \p Input. Z3 would find some too, but slowly, and huge.
  void appendCongruent(const Network::Box &Ranges, unsigned Input,
                       Integer Start, SmallVectorImpl<Integer> &Values) const {
    Integer Period = 1;
    for (auto [T, Rest] : zip_equal(Net.terms(), Ranges)) {
      if ((T->op() != Op::Rem && T->op() != Op::FloorRem) || !Rest.isPoint())
        continue;
      Term Dividend = withoutWraps(T->operand(0));
      Range Divisor = Ranges[Net.indexOf(T->operand(1))];
      if (Dividend != Net.terms()[Input] || !Divisor.isPoint() ||
          !SievedDivisors.contains(Divisor) || Period > INT32_MAX)
        continue;
      Integer Cycle = std::lcm(static_cast<int64_t>(Period),
                               static_cast<int64_t>(Divisor.Min));
      Integer End = Start + Cycle;
      while (Start < End && Start % Divisor.Min != Rest.Min)
        Start += Period;
      Period = Cycle;
    }
    for (Integer Value : {Start, Start + Period})
      if (Period > 1 && Ranges[Input].contains(Value) &&
          !is_contained(Values, Value))
        Values.push_back(Value);
  }

  SmallVector<Integer, 16> candidates(const Network::Box &Ranges,
                                      unsigned Rank) {
    Range Allowed = Ranges[Inputs[Rank]];
    SmallVector<Integer, 16> Values;
    auto Offer = [&](Integer Value) {
      if (Allowed.contains(Value) && Values.size() < MaxCandidates &&
          !is_contained(Values, Value))
        Values.push_back(Value);
    };
    if (Allowed.Max - Allowed.Min < Integer(MaxCandidates)) {
      for (Integer Value = Allowed.Min; Value <= Allowed.Max; ++Value)
        Offer(Value);
      return Values;
    }

    IsExhaustive = false;
    Integer Natural =
        NaturalSizes[std::min<size_t>(Rank, std::size(NaturalSizes) - 1)];
    if (IsModest)
      Offer(std::clamp<Integer>(1, Allowed.Min, Allowed.Max));
    Offer(Natural);
    Offer(Natural + 1);
    Offer(std::clamp<Integer>(1, Allowed.Min, Allowed.Max));
    if (Rank == 0)
      Offer(Natural * Natural);
    if (Allowed.Max < INT32_MAX / 2)
      Offer(Allowed.Max);
    for (Integer Landmark : Landmarks) {
      Offer(Landmark);
      Offer(3 * Landmark);
    }
    Offer(Allowed.Min + 1);
    Offer(2 * Allowed.Min);
    Offer(0);
    appendCongruent(Ranges, Inputs[Rank], std::max(Natural, Allowed.Min),
                    Values);
    return Values;
  }

  /// Narrows \p Ranges after one symbol is restricted, if the budget allows.
  bool confine(Network::Box &Ranges, unsigned Symbol, Range Values) {
    if (Steps >= StepLimit || FailedReplays >= MaxFailedReplays) {
      IsExhaustive = false;
      return false;
    }
    ++Steps;
    Ranges[Symbol] = Values;
    return Net.narrowFrom(Ranges, Symbol);
  }

  bool chooseInput(const Network::Box &Ranges, unsigned Next) {
    while (Next < Inputs.size() && Ranges[Inputs[Next]].isPoint())
      ++Next;
    if (Next == Inputs.size()) {
      BisectionLimit = Inputs.empty() ? StepLimit : Steps + MaxBisections;
      return bisect(Ranges);
    }
    for (Integer Value : candidates(Ranges, Next)) {
      Network::Box Chosen = Ranges;
      if (confine(Chosen, Inputs[Next], Range::point(Value)) &&
          chooseInput(Chosen, Next + 1))
        return true;
    }
    return false;
  }

  bool bisect(const Network::Box &Ranges) {
    const auto *Open = find_if(
        Indices, [&](unsigned Index) { return !Ranges[Index].isPoint(); });
    if (Open == Indices.end())
      return replay(Ranges);
    if (Steps >= BisectionLimit) {
      IsExhaustive = false;
      return false;
    }

    // The preferred end by itself often does, and saves the halving.
    auto [Min, Max] = Ranges[*Open];
    Integer Middle = floorDiv(Min + Max, 2);
    Range HighFirst[] = {{Max, Max}, {Middle + 1, Max - 1}, {Min, Middle}};
    Range LowFirst[] = {{Min, Min}, {Min + 1, Middle}, {Middle + 1, Max}};
    bool PrefersHigh =
        !IsModest && Net.terms()[*Open]->isSymbol(SymbolKind::Index);
    return any_of(PrefersHigh ? HighFirst : LowFirst, [&](Range Part) {
      Network::Box Chosen = Ranges;
      return !Part.isEmpty() && confine(Chosen, *Open, Part) && bisect(Chosen);
    });
  }

  bool replay(const Network::Box &Ranges) {
    for (unsigned Symbol : concat<unsigned>(Inputs, Indices))
      Example.set(Net.terms()[Symbol], Ranges[Symbol].Min);
    if (Example.satisfies(Q.Conditions, Net.terms()))
      return true;
    IsExhaustive = false;
    ++FailedReplays;
    return false;
  }

  const Query &Q;
  const Network &Net;
  const bool IsModest;
  const unsigned StepLimit;
  SmallVector<unsigned> Inputs;
  SmallVector<unsigned> Indices;
  /// The query's constants, near which its behaviour changes.
  SmallVector<Integer> Landmarks;
  Witness Example;
  unsigned Steps = 0;
  unsigned BisectionLimit = 0;
  unsigned FailedReplays = 0;
  bool IsExhaustive = true;
};

} // namespace

SolverResult search(const Query &Q, const Network &Net,
                    const Network::Box &Ranges, uint64_t &Work) {
  for (Style Kind : {Style::Natural, Style::Modest}) {
    Search Searcher(Q, Net, Kind);
    SolverResult Result = Searcher.run(Ranges);
    Work += Searcher.steps() * Net.terms().size();
    if (Result.Kind != SolverResult::Unknown)
      return Result;
  }
  return {};
}

} // namespace clang::cuda_launch::sym
