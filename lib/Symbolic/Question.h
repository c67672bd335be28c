//===- Question.h - What the solver is asked, and answers -----------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_QUESTION_H
#define CUDA_LAUNCH_SYMBOLIC_QUESTION_H

#include "Symbolic/Term.h"
#include "llvm/ADT/MapVector.h"
#include <vector>

namespace clang::cuda_launch::sym {

/// The terms under \p Roots, operands first, not looking into opaque symbols.
std::vector<Term> inEvaluationOrder(llvm::ArrayRef<Term> Roots);

/// Values for the symbols that are not opaque.
class Witness {
public:
  void set(Term Symbol, Integer Value) { Values[Symbol] = Value; }
  /// Plain arithmetic at C's widths. A symbol without a value may be anything
  /// in its range.
  Range evaluate(Term Root) const;
  std::optional<Integer> valueOf(Term Root) const;
  /// Whether all \p Conditions are true, whatever the opaque symbols are.
  bool satisfies(llvm::ArrayRef<Term> Conditions) const;
  /// The same, given the terms under them with operands first.
  bool satisfies(llvm::ArrayRef<Term> Conditions,
                 llvm::ArrayRef<Term> InOrder) const;

  auto begin() const { return Values.begin(); }
  auto end() const { return Values.end(); }

private:
  llvm::MapVector<Term, Integer> Values;
};

/// Which witness is wanted, if there are several.
enum class Aim {
  Any,
  /// The last thread and the last iteration.
  Furthest,
  /// The least values of Query::Grown: first the largest among them is made as
  /// small as it can be, and then each by itself.
  Least,
};

struct Query {
  /// These must all hold.
  llvm::SmallVector<Term, 16> Conditions;
  /// The witness also gives values to the symbols of these.
  llvm::SmallVector<Term, 8> Shown;
  /// By default only inputs count that make nothing overflow at 32 or 64 bits.
  bool MayOverflow = false;
  /// Without this only the quick proofs are tried, and nothing is Possible.
  bool WantsWitness = true;
  Aim Goal = Aim::Any;
  /// For Aim::Least: the inputs that the conditions need to be large.
  llvm::SmallVector<Term, 4> Grown;

  bool operator<(const Query &Other) const {
    return std::tie(Conditions, Shown, MayOverflow, WantsWitness, Goal, Grown) <
           std::tie(Other.Conditions, Other.Shown, Other.MayOverflow,
                    Other.WantsWitness, Other.Goal, Other.Grown);
  }
};

struct SolverResult {
  enum Satisfiability { Unknown, Impossible, Possible };

  Satisfiability Kind = Unknown;
  /// If Possible. It has been replayed with plain arithmetic.
  Witness Example;

  bool isPossible() const { return Kind == Possible; }
  bool isImpossible() const { return Kind == Impossible; }
};

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_QUESTION_H
