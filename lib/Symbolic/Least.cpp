//===- Least.cpp - Finds the least inputs that have a witness -------------===//
//
// A larger bound on the inputs leaves every witness that a smaller one has, so
// the least bound can be found by halving.
//
//===----------------------------------------------------------------------===//

#include "Symbolic/Methods.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

/// More items than this fit no memory.
static constexpr Integer LargestInput = Integer(1) << 40;
/// How much further each try for a first witness goes than the one before.
static constexpr Integer Leap = 32;

namespace {

class Minimizer {
public:
  Minimizer(const Query &Q, const Network &Net, const Network::Box &Ranges,
            uint64_t &Work)
      : Q(Q), Net(Net), Ranges(Ranges), Work(Work) {}

  SolverResult run() {
    SmallVector<unsigned> Grown;
    for (auto [Index, T] : enumerate(Net.terms()))
      if (is_contained(Q.Grown, T))
        Grown.push_back(Index);
    if (Grown.empty())
      return searchFurthest(Q, Net, Ranges, Work);

    Integer Start = leastUnrefuted(Grown);
    Integer Low = Start;
    Integer High = Start;
    for (Integer Step = Leap; !tryBound(Grown, High); Step *= Leap) {
      if (High >= LargestInput)
        return {};
      Low = High + 1;
      High = Start + Step;
    }
    lower(Grown, Low, High);

    for (unsigned Input : Grown) {
      Integer Least = Ranges[Input].Min;
      Integer Chosen = Best.Example.evaluate(Net.terms()[Input]).Min;
      if (Least == Chosen || tryBound(Input, Least))
        lower(Input, Least, Least);
      else
        lower(Input, tryBound(Input, Chosen - 1) ? Least + 1 : Chosen, Chosen);
    }
    return Best;
  }

private:
  /// An input that has to be more than \p Bound gets its least value.
  bool cap(Network::Box &Box, ArrayRef<unsigned> Inputs, Integer Bound) {
    for (unsigned Input : Inputs)
      Box[Input].Max = std::clamp(Bound, Box[Input].Min, Box[Input].Max);
    Work += Net.terms().size();
    return Net.narrow(Box);
  }

  /// Ranges are far cheaper than a search, and often as good.
  Integer leastUnrefuted(ArrayRef<unsigned> Inputs) {
    Integer Low = 1;
    for (Integer High = LargestInput; Low < High;) {
      Integer Middle = (Low + High) / 2;
      if (Network::Box Capped = Ranges; cap(Capped, Inputs, Middle))
        High = Middle;
      else
        Low = Middle + 1;
    }
    return Low;
  }

  bool tryBound(ArrayRef<unsigned> Inputs, Integer Bound) {
    Network::Box Capped = Ranges;
    if (!cap(Capped, Inputs, Bound))
      return false;
    SolverResult Found = searchFurthest(Q, Net, Capped, Work);
    if (Found.isPossible())
      Best = Found;
    return Found.isPossible();
  }

  /// Keeps \p Inputs to the least bound from \p Low on that has a witness, as
  /// \p High does.
  void lower(ArrayRef<unsigned> Inputs, Integer Low, Integer High) {
    while (Low < High) {
      if (Integer Middle = (Low + High) / 2; tryBound(Inputs, Middle))
        High = Middle;
      else
        Low = Middle + 1;
    }
    cap(Ranges, Inputs, High);
  }

  const Query &Q;
  const Network &Net;
  Network::Box Ranges;
  uint64_t &Work;
  SolverResult Best;
};

} // namespace

SolverResult searchLeast(const Query &Q, const Network &Net,
                         const Network::Box &Ranges, uint64_t &Work) {
  return Minimizer(Q, Net, Ranges, Work).run();
}

} // namespace clang::cuda_launch::sym
