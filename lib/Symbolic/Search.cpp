//===- Search.cpp - Looks for a witness among likely values ---------------===//

#include "Symbolic/Methods.h"
#include "llvm/ADT/bit.h"
#include <numeric>
#include <optional>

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
  /// As Modest for most inputs, and the highest values for the indices and the
  /// inputs that are to grow.
  Furthest,
};

class Search {
public:
  Search(const Query &Q, const Network &Net, Style Kind)
      : Q(Q), Net(Net), Kind(Kind),
        StepLimit(Kind == Style::Natural ? MaxSteps : MaxModestSteps) {
    for (auto [Index, T] : enumerate(Net.terms())) {
      if (T->isSymbol(SymbolKind::Input))
        Inputs.push_back(Index);
      else if (T->op() == Op::Symbol && !T->isSymbol(SymbolKind::Opaque))
        Indices.push_back(Index);
      else if (T->isConstant() && *T->value() > 1 && *T->value() < INT32_MAX)
        Landmarks.push_back(*T->value());
    }
    sort(Landmarks, std::greater<>());
    sort(Inputs, [&](unsigned A, unsigned B) {
      return std::pair(!grows(A), A) < std::pair(!grows(B), B);
    });
  }

  SolverResult run(const Network::Box &Ranges) {
    if (chooseInput(Ranges, 0))
      return {SolverResult::Possible, Example};
    return {IsExhaustive ? SolverResult::Impossible : SolverResult::Unknown,
            {}};
  }

  unsigned steps() const { return Steps; }

private:
  bool grows(unsigned Input) const {
    return is_contained(Q.Grown, Net.terms()[Input]);
  }

  /// The first value from \p Start on that leaves the remainders which the
  /// query demands of \p Input, and the distance to the next. Z3 would find
  /// some too, but slowly, and huge.
  std::pair<Integer, Integer> firstCongruent(const Network::Box &Ranges,
                                             unsigned Input,
                                             Integer Start) const {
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
    return {Start, Period};
  }

  /// The highest value, and then some that are more likely to pass a test.
  void offerHighest(const Network::Box &Ranges, unsigned Input,
                    function_ref<void(Integer)> Offer) const {
    Range Allowed = Ranges[Input];
    auto [Above, Period] = firstCongruent(Ranges, Input, Allowed.Max + 1);
    Offer(Above - Period);
    if (Allowed.Max > 0 && Allowed.Max <= INT64_MAX)
      Offer(bit_floor(static_cast<uint64_t>(Allowed.Max)));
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
    if (grows(Inputs[Rank]))
      offerHighest(Ranges, Inputs[Rank], Offer);
    if (Allowed.Max - Allowed.Min < Integer(MaxCandidates)) {
      for (Integer Value = Allowed.Min; Value <= Allowed.Max; ++Value)
        Offer(Value);
      return Values;
    }

    IsExhaustive = false;
    Integer Natural =
        NaturalSizes[std::min<size_t>(Rank, std::size(NaturalSizes) - 1)];
    if (Kind != Style::Natural)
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
    auto [First, Period] =
        firstCongruent(Ranges, Inputs[Rank], std::max(Natural, Allowed.Min));
    for (Integer Value : {First, First + Period})
      if (Period > 1 && Allowed.contains(Value) && !is_contained(Values, Value))
        Values.push_back(Value);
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

  /// Nothing if all have their values.
  std::optional<unsigned> nextIndex(const Network::Box &Ranges) const {
    auto Choices = [&](unsigned Index) {
      return Ranges[Index].Max - Ranges[Index].Min;
    };
    // Where a sum has to meet a narrow range, its weightiest part has the
    // fewest choices, and settles the others.
    std::optional<unsigned> Next;
    for (unsigned Index : Indices)
      if (Choices(Index) > 0 && (!Next || (Kind == Style::Furthest &&
                                           Choices(Index) < Choices(*Next))))
        Next = Index;
    return Next;
  }

  bool bisect(const Network::Box &Ranges) {
    std::optional<unsigned> Open = nextIndex(Ranges);
    if (!Open)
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
    bool PrefersHigh = Q.Goal == Aim::Furthest ||
                       (Kind != Style::Modest &&
                        Net.terms()[*Open]->isSymbol(SymbolKind::Index));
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
  const Style Kind;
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

static SolverResult searchIn(Style Kind, const Query &Q, const Network &Net,
                             const Network::Box &Ranges, uint64_t &Work) {
  Search Searcher(Q, Net, Kind);
  SolverResult Result = Searcher.run(Ranges);
  Work += Searcher.steps() * Net.terms().size();
  return Result;
}

SolverResult search(const Query &Q, const Network &Net,
                    const Network::Box &Ranges, uint64_t &Work) {
  SolverResult Result = searchIn(Style::Natural, Q, Net, Ranges, Work);
  return Result.Kind == SolverResult::Unknown
             ? searchIn(Style::Modest, Q, Net, Ranges, Work)
             : Result;
}

SolverResult searchFurthest(const Query &Q, const Network &Net,
                            const Network::Box &Ranges, uint64_t &Work) {
  return searchIn(Style::Furthest, Q, Net, Ranges, Work);
}

} // namespace clang::cuda_launch::sym
