//===- Linear.cpp - Refutes queries by linear elimination -----------------===//

#include "Symbolic/Elimination.h"
#include "Symbolic/Methods.h"
#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

static constexpr size_t MaxFacts = 80;
static constexpr size_t MaxVariables = 24;
static constexpr unsigned MaxCases = 12;
/// Larger numbers overflow during elimination, which then gives up.
static constexpr Range SmallNumbers = {-(Integer(1) << 28), Integer(1) << 28};

namespace {

/// Polynomials that are each at least zero.
using Facts = SmallVector<Polynomial, 0>;
/// Holds if one of its cases does.
using Choice = SmallVector<Facts, 2>;

class LinearProver : Expander {
public:
  LinearProver(const Network &Net, const Network::Box &Ranges)
      : Net(Net), Ranges(Ranges) {}

  void assume(Term Condition) {
    Choice Cases;
    appendCases(Condition, Cases);
    if (Cases.size() == 1)
      append_range(Known, Cases.front());
    else
      Choices.push_back(std::move(Cases));
  }

  bool refute() {
    size_t Assumed = Choices.size();
    // Defining a factor may bring up more of them.
    while (!Undefined.empty())
      define(Undefined.pop_back_val());
    // What a factor stands for matters more often than a branch on the way.
    std::rotate(Choices.begin(), Choices.begin() + Assumed, Choices.end());
    return refute(Known, Choices);
  }

  uint64_t work() const { return Work; }

private:
  Range rangeOf(Term T) const { return Ranges[Net.indexOf(T)]; }
  static Polynomial number(Integer N) { return Polynomial::constant(N); }

  Polynomial expandOther(Term T) override {
    if (rangeOf(T).isPoint())
      return number(rangeOf(T).Min);
    if (T->op() == Op::Wrap &&
        T->type().range().contains(rangeOf(T->operand(0))))
      return expand(T->operand(0));
    if (T->op() == Op::Select && rangeOf(T->operand(0)).isPoint())
      return expand(T->operand(rangeOf(T->operand(0)).is(1) ? 1 : 2));
    // As a pitch in bytes is divided by the size of an element.
    if ((T->op() == Op::Div || T->op() == Op::FloorDiv) &&
        T->operand(1)->value().value_or(0) > 0)
      if (std::optional<Polynomial> Exact =
              expand(T->operand(0)).dividedBy(expand(T->operand(1))))
        return *Exact;
    Undefined.push_back(T);
    return Polynomial::factor(T);
  }

  /// What follows from \p Condition for certain; possibly nothing.
  Facts factsOf(Term Condition, bool Holds) {
    if (Condition->op() == Op::Not)
      return factsOf(Condition->operand(0), !Holds);
    if (Condition->op() != Op::Less && Condition->op() != Op::Equal)
      return {};
    Polynomial A = expand(Condition->operand(0));
    Polynomial B = expand(Condition->operand(1));
    if (Condition->op() == Op::Less)
      return {Holds ? B - A - number(1) : A - B};
    return Holds ? Facts{A - B, B - A} : Facts{};
  }

  void appendCases(Term Condition, Choice &Cases) {
    walk(Condition, [&](Term Case) {
      if (Case->op() == Op::Or)
        return true;
      if (rangeOf(Case).is(0))
        return false;
      SmallVector<Term> Conjuncts;
      appendConjuncts(Case, Conjuncts);
      Facts All;
      for (Term Conjunct : Conjuncts)
        append_range(All, factsOf(Conjunct, true));
      Cases.push_back(std::move(All));
      return false;
    });
  }

  Facts equating(const Polynomial &A, Term B, Facts Also = {}) {
    Polynomial Difference = A - expand(B);
    Also.append({Difference, Polynomial() - Difference});
    return Also;
  }

  /// Records what is known of a factor that is not a polynomial.
  void define(Term T) {
    Polynomial Self = Polynomial::factor(T);
    if (SmallNumbers.contains(rangeOf(T).Min))
      Known.push_back(Self - number(rangeOf(T).Min));
    if (SmallNumbers.contains(rangeOf(T).Max))
      Known.push_back(number(rangeOf(T).Max) - Self);

    switch (T->op()) {
    case Op::Div:
    case Op::FloorDiv:
    case Op::Rem:
    case Op::FloorRem:
      return defineDivision(T);
    case Op::Min:
    case Op::Max:
      for (Term Operand : T->operands())
        Known.push_back(T->op() == Op::Min ? expand(Operand) - Self
                                           : Self - expand(Operand));
      Choices.push_back(
          {equating(Self, T->operand(0)), equating(Self, T->operand(1))});
      return;
    case Op::Wrap:
      // An unsigned difference is exact unless it goes below zero.
      if (!T->type().IsSigned &&
          rangeOf(T->operand(0)).Max <= T->type().range().Max) {
        Polynomial Exact = expand(T->operand(0));
        Choices.push_back(
            {{number(-1) - Exact}, equating(Self, T->operand(0))});
      }
      return;
    case Op::Select:
      Choices.push_back(
          {equating(Self, T->operand(1), factsOf(T->operand(0), true)),
           equating(Self, T->operand(2), factsOf(T->operand(0), false))});
      return;
    default:
      return;
    }
  }

  void defineDivision(Term T) {
    if (rangeOf(T->operand(0)).Min < 0 || rangeOf(T->operand(1)).Min <= 0)
      return;
    Polynomial Dividend = expand(T->operand(0));
    Polynomial Divisor = expand(T->operand(1));
    Polynomial Rest = Polynomial::factor(T);
    if (T->op() == Op::Div || T->op() == Op::FloorDiv)
      Rest = Dividend - Rest * Divisor;
    Known.append({Rest, Divisor - Rest - number(1), Dividend - Rest});
  }

  /// From "y < h" follows "y * w <= (h - 1) * w": scales the linear facts about
  /// one factor of a product by the others.
  Facts withProducts(const Facts &Given) const {
    Facts All = Given;
    for (size_t Index = 0; Index < All.size(); ++Index) {
      Polynomial Fact = All[Index];
      for (const Monomial &M : Fact.monomials()) {
        if (M.Factors.size() < 2 || All.size() > MaxFacts)
          continue;
        for (Term Factor : M.Factors)
          appendScaled(Given, Factor, M, All);
      }
    }
    return All;
  }

  void appendScaled(const Facts &Given, Term Factor, const Monomial &Product,
                    Facts &All) const {
    Polynomial Scale = Polynomial({1, Product.Factors}).coefficientOf(Factor);
    auto MayBeNegative = [&](Term T) { return rangeOf(T).Min < 0; };
    auto IsIndex = [](Term T) {
      return T->has(SymbolKind::Index) || T->has(SymbolKind::Iteration);
    };
    if (!IsIndex(Factor) ||
        any_of(Scale.monomials().front().Factors, MayBeNegative))
      return;
    for (const Polynomial &Fact : Given) {
      // Only a bound on the side that the product is pushed to can refute it.
      Integer Slope = Fact.coefficientOf(Factor).value().value_or(0);
      bool Opposes = Product.Coefficient > 0 ? Slope < 0 : Slope > 0;
      if (Opposes && !is_contained(All, Fact * Scale))
        All.push_back(Fact * Scale);
    }
  }

  bool isContradictory(const Facts &Given) {
    Facts All = withProducts(Given);
    SmallVector<ArrayRef<Term>> Variables = {{}};
    for (const Polynomial &Fact : All)
      for (const Monomial &M : Fact.monomials())
        if (!is_contained(Variables, ArrayRef(M.Factors)))
          Variables.push_back(M.Factors);
    if (All.size() > MaxFacts || Variables.size() > MaxVariables)
      return false;
    Work += All.size() * Variables.size();

    std::vector<Inequality> Rows;
    for (const Polynomial &Fact : All) {
      if (Fact.value().value_or(0) < 0)
        return true;
      if (any_of(Fact.monomials(), [](const Monomial &M) {
            return !Range{-INT64_MAX, INT64_MAX}.contains(M.Coefficient);
          }))
        continue;
      Inequality Row(Variables.size());
      for (const Monomial &M : Fact.monomials())
        Row[find(Variables, ArrayRef(M.Factors)) - Variables.begin()] =
            static_cast<int64_t>(M.Coefficient);
      Rows.push_back(std::move(Row));
    }
    return areContradictory(std::move(Rows));
  }

  bool refute(const Facts &Given, ArrayRef<Choice> Open) {
    if (++Cases > MaxCases)
      return false;
    if (isContradictory(Given))
      return true;
    return !Open.empty() && all_of(Open.front(), [&](Facts Case) {
      append_range(Case, Given);
      return refute(Case, Open.drop_front());
    });
  }

  const Network &Net;
  const Network::Box &Ranges;
  Facts Known;
  SmallVector<Choice> Choices;
  SmallVector<Term> Undefined;
  unsigned Cases = 0;
  uint64_t Work = 0;
};

} // namespace

bool refuteLinearly(const Query &Q, const Network &Net,
                    const Network::Box &Ranges, uint64_t &Work) {
  auto Refutes = [&](ArrayRef<Term> Conditions) {
    LinearProver Prover(Net, Ranges);
    for (Term Condition : Conditions)
      Prover.assume(Condition);
    bool Refuted = Prover.refute();
    Work += Prover.work();
    return Refuted;
  };
  if (Refutes(Q.Conditions))
    return true;
  // Tests of the data rarely help, and can crowd out those of the position.
  SmallVector<Term> Known(Q.Conditions.begin(), Q.Conditions.end());
  erase_if(Known, [](Term T) { return T->has(SymbolKind::Opaque); });
  return Known.size() < Q.Conditions.size() && Refutes(Known);
}

} // namespace clang::cuda_launch::sym
