//===- Polynomial.h - Terms as sums of products ---------------------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_POLYNOMIAL_H
#define CUDA_LAUNCH_SYMBOLIC_POLYNOMIAL_H

#include "Symbolic/Term.h"
#include "llvm/ADT/SmallVector.h"

namespace clang::cuda_launch::sym {

/// A coefficient times factors that are not sums or products themselves.
struct Monomial {
  Integer Coefficient = 0;
  /// Sorted by id.
  llvm::SmallVector<Term, 2> Factors;

  bool operator==(const Monomial &Other) const {
    return Coefficient == Other.Coefficient && Factors == Other.Factors;
  }
};

/// A sum in normal form: equal sums compare equal however they were written.
class Polynomial {
public:
  Polynomial() = default;
  explicit Polynomial(Monomial Only);
  static Polynomial constant(Integer Value) { return Polynomial({Value, {}}); }
  static Polynomial factor(Term T) { return Polynomial({1, {T}}); }

  llvm::ArrayRef<Monomial> monomials() const { return Monomials; }
  bool isZero() const { return Monomials.empty(); }
  std::optional<Integer> value() const;
  Integer constantPart() const;

  Polynomial operator+(const Polynomial &Other) const;
  Polynomial operator-(const Polynomial &Other) const;
  Polynomial operator*(const Polynomial &Other) const;
  bool operator==(const Polynomial &Other) const {
    return Monomials == Other.Monomials;
  }
  bool operator!=(const Polynomial &Other) const { return !(*this == Other); }

  /// The monomials for which \p Keep holds.
  Polynomial filter(llvm::function_ref<bool(const Monomial &)> Keep) const;
  /// What \p Factor is multiplied by.
  Polynomial coefficientOf(Term Factor) const;
  /// The quotient, if there is no remainder.
  std::optional<Polynomial> dividedBy(const Polynomial &Divisor) const;

  Term toTerm(TermContext &Terms) const;

private:
  llvm::SmallVector<Monomial, 2> Monomials;
};

/// Multiplies terms out. What is too large for that stays a single factor.
class Expander {
public:
  virtual ~Expander() = default;
  Polynomial expand(Term Root);

protected:
  /// Expands what is not a constant, a sum, a difference or a product.
  virtual Polynomial expandOther(Term T) = 0;

private:
  llvm::DenseMap<Term, Polynomial> Expanded;
};

/// Reads terms as their author meant them: nothing overflows and nothing that
/// is divided is negative. That suits recognising what code does; a fault or a
/// proof is then established on the real terms.
class IdealArithmetic : public Expander {
public:
  explicit IdealArithmetic(TermContext &Terms) : Terms(Terms) {}

  Term normalize(Term T) { return expand(T).toTerm(Terms); }
  bool areEqual(Term A, Term B) { return A == B || expand(A) == expand(B); }

private:
  Polynomial expandOther(Term T) override;
  Polynomial expandDivision(Term T, bool WantsRemainder);

  TermContext &Terms;
};

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_POLYNOMIAL_H
