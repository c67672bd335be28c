//===- Polynomial.cpp - Terms as sums of products -------------------------===//

#include "Symbolic/Polynomial.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

static constexpr size_t MaxMonomials = 24;
static constexpr size_t MaxDegree = 8;
/// Keeps sums of products of coefficients within an Integer.
static constexpr Integer MaxCoefficient = Integer(1) << 56;

static bool isOlder(Term A, Term B) { return A->id() < B->id(); }

/// A monomial order, which division needs: by degree, then by factors.
static bool precedes(const Monomial &A, const Monomial &B) {
  if (A.Factors.size() != B.Factors.size())
    return A.Factors.size() > B.Factors.size();
  return std::lexicographical_compare(A.Factors.begin(), A.Factors.end(),
                                      B.Factors.begin(), B.Factors.end(),
                                      isOlder);
}

static bool isSmall(const Polynomial &P) {
  return P.monomials().size() <= MaxMonomials &&
         all_of(P.monomials(), [](const Monomial &M) {
           return M.Factors.size() <= MaxDegree &&
                  Range{-MaxCoefficient, MaxCoefficient}.contains(
                      M.Coefficient);
         });
}

static std::optional<Monomial> divide(Monomial Dividend,
                                      const Monomial &Divisor) {
  if (Dividend.Coefficient % Divisor.Coefficient != 0)
    return std::nullopt;
  Dividend.Coefficient /= Divisor.Coefficient;
  for (Term Factor : Divisor.Factors) {
    auto *Found = find(Dividend.Factors, Factor);
    if (Found == Dividend.Factors.end())
      return std::nullopt;
    Dividend.Factors.erase(Found);
  }
  return Dividend;
}

Polynomial::Polynomial(Monomial Only) {
  if (Only.Coefficient != 0)
    Monomials.push_back(std::move(Only));
}

Integer Polynomial::constantPart() const {
  return !isZero() && Monomials.back().Factors.empty()
             ? Monomials.back().Coefficient
             : 0;
}

std::optional<Integer> Polynomial::value() const {
  if (isZero() || Monomials.front().Factors.empty())
    return constantPart();
  return std::nullopt;
}

Polynomial Polynomial::operator+(const Polynomial &Other) const {
  Polynomial Sum = *this;
  for (const Monomial &M : Other.Monomials) {
    auto *Place = lower_bound(Sum.Monomials, M, precedes);
    if (Place == Sum.Monomials.end() || Place->Factors != M.Factors) {
      Sum.Monomials.insert(Place, M);
      continue;
    }
    Place->Coefficient += M.Coefficient;
    if (Place->Coefficient == 0)
      Sum.Monomials.erase(Place);
  }
  return Sum;
}

Polynomial Polynomial::operator-(const Polynomial &Other) const {
  Polynomial Negated = Other;
  for (Monomial &M : Negated.Monomials)
    M.Coefficient = -M.Coefficient;
  return *this + Negated;
}

Polynomial Polynomial::operator*(const Polynomial &Other) const {
  Polynomial Product;
  for (const Monomial &B : Other.Monomials) {
    // Multiplying each by the same monomial keeps them in order.
    Polynomial Part = *this;
    for (Monomial &A : Part.Monomials) {
      A.Coefficient *= B.Coefficient;
      append_range(A.Factors, B.Factors);
      sort(A.Factors, isOlder);
    }
    Product = Product + Part;
  }
  return Product;
}

Polynomial Polynomial::filter(function_ref<bool(const Monomial &)> Keep) const {
  Polynomial Kept;
  copy_if(Monomials, std::back_inserter(Kept.Monomials), Keep);
  return Kept;
}

Polynomial Polynomial::coefficientOf(Term Factor) const {
  Polynomial Result;
  for (const Monomial &M : Monomials)
    if (std::optional<Monomial> Rest = divide(M, {1, {Factor}}))
      Result.Monomials.push_back(*Rest);
  return Result;
}

std::optional<Polynomial>
Polynomial::dividedBy(const Polynomial &Divisor) const {
  if (Divisor.isZero() || !isSmall(Divisor))
    return std::nullopt;
  Polynomial Quotient;
  for (Polynomial Rest = *this; !Rest.isZero();) {
    std::optional<Monomial> Part =
        divide(Rest.Monomials.front(), Divisor.Monomials.front());
    if (!Part || !isSmall(Rest) || !isSmall(Quotient))
      return std::nullopt;
    Quotient = Quotient + Polynomial(*Part);
    Rest = Rest - Divisor * Polynomial(*Part);
  }
  return Quotient;
}

Term Polynomial::toTerm(TermContext &Terms) const {
  Term Sum = Terms.constant(0);
  for (const Monomial &M : Monomials) {
    Term Product = Terms.constant(1);
    for (Term Factor : M.Factors)
      Product = Terms.mul(Product, Factor);
    Sum = Terms.add(Sum, Terms.mul(Product, Terms.constant(M.Coefficient)));
  }
  return Sum;
}

Polynomial Expander::expand(Term Root) {
  if (auto Known = Expanded.find(Root); Known != Expanded.end())
    return Known->second;

  Polynomial Result;
  if (Root->isConstant()) {
    Result = Polynomial::constant(*Root->value());
  } else if (is_contained({Op::Add, Op::Sub, Op::Mul}, Root->op())) {
    Polynomial A = expand(Root->operand(0));
    Polynomial B = expand(Root->operand(1));
    Result = Root->op() == Op::Add   ? A + B
             : Root->op() == Op::Sub ? A - B
                                     : A * B;
  } else {
    Result = expandOther(Root);
  }
  if (!isSmall(Result))
    Result = Polynomial::factor(Root);
  Expanded[Root] = Result;
  return Result;
}

/// Takes whole multiples of the divisor out, as in (256 * b + t) / 32, which is
/// 8 * b + t / 32.
Polynomial IdealArithmetic::expandDivision(Term T, bool WantsRemainder) {
  Polynomial Dividend = expand(T->operand(0));
  Polynomial Divisor = expand(T->operand(1));
  Polynomial Multiples = Dividend.filter([&](const Monomial &M) {
    return !M.Factors.empty() && Polynomial(M).dividedBy(Divisor);
  });
  Polynomial Rest = Dividend - Multiples;
  if (any_of(Rest.monomials(),
             [](const Monomial &M) { return M.Coefficient < 0; })) {
    Rest = Dividend;
    Multiples = {};
  }

  Term Left = Rest.toTerm(Terms);
  Term Part = Terms.make(WantsRemainder ? Op::Rem : Op::Div,
                         {Left, Divisor.toTerm(Terms)});
  Polynomial Result = Part == Left         ? Rest
                      : Part->isConstant() ? expand(Part)
                                           : Polynomial::factor(Part);
  if (WantsRemainder || Multiples.isZero())
    return Result;
  return Result + Multiples.dividedBy(Divisor).value_or(Polynomial());
}

Polynomial IdealArithmetic::expandOther(Term T) {
  switch (T->op()) {
  case Op::Wrap:
    // A conversion to a narrower type than int is meant to cut.
    return T->type().Width >= 32 ? expand(T->operand(0))
                                 : Polynomial::factor(T);
  case Op::Div:
  case Op::FloorDiv:
    return expandDivision(T, /*WantsRemainder=*/false);
  case Op::Rem:
  case Op::FloorRem:
    return expandDivision(T, /*WantsRemainder=*/true);
  default:
    return Polynomial::factor(T);
  }
}

} // namespace clang::cuda_launch::sym
