//===- Number.h - An integer, and how the program computed it -------------===//

#ifndef CUDA_LAUNCH_TRACE_NUMBER_H
#define CUDA_LAUNCH_TRACE_NUMBER_H

#include "Symbolic/Term.h"
#include <array>

namespace clang {
class Expr;
class NamedDecl;
} // namespace clang

namespace clang::cuda_launch {

using sym::Integer;
using sym::Term;

/// The variables that CUDA gives a thread.
enum class Builtin { ThreadIdx, BlockIdx, BlockDim, GridDim };

inline constexpr std::array<unsigned, 3> Axes = {0, 1, 2};
inline llvm::StringRef axisName(unsigned Axis) {
  return llvm::StringRef("xyz").substr(Axis, 1);
}

struct Number;
using NumberRef = const Number *;

/// A term is simplified as it is made: 1000 rounded up to blocks of 256 is just
/// 4. A Number keeps the steps, which tell what the author meant and where a
/// note should point.
struct Number {
  enum class Step {
    /// A literal, an input or something opaque.
    Leaf,
    /// One axis of a Builtin.
    Builtin,
    /// The operand, as it was given to a variable.
    Variable,
    Conversion,
    Operation,
    /// The floating-point ceiling of the operands' quotient.
    Ceiling,
    /// The last operand of a comma operator.
    Comma,

  };

  Term Value = nullptr;
  /// The value before it was made to fit Type.
  Term Exact = nullptr;
  Step Kind = Step::Leaf;
  sym::Op Operation = sym::Op::Constant;
  sym::IntegerType Type = {64, true};
  /// For Op::Select these are the two arms.
  std::array<NumberRef, 2> Operands = {};
  /// Null for a step that no expression stands for.
  const Expr *Source = nullptr;
  const NamedDecl *Variable = nullptr;
  /// For a Comma, the left operand if it is known.
  NumberRef Discarded = nullptr;
  Builtin Which = Builtin::ThreadIdx;
  unsigned Axis = 0;

  bool is(sym::Op Wanted) const {
    return Kind == Step::Operation && Operation == Wanted;
  }
  /// Whether this step only hands its operand on.
  bool isTransparent() const {
    return Kind == Step::Variable || Kind == Step::Conversion ||
           Kind == Step::Comma;
  }
  /// The first step that is not transparent.
  NumberRef origin() const;
  /// The first step that is not a conversion.
  NumberRef withoutConversions() const;
};

/// The three axes of a dim3.
using Dimensions = std::array<NumberRef, 3>;

/// Calls \p Visit once on each of the latest steps that led to \p Root. Its
/// result says whether to go on to that step's operands. Returns false if there
/// were too many steps to visit.
bool walkSteps(NumberRef Root, llvm::function_ref<bool(NumberRef)> Visit);

/// The first such step for which \p Matches holds, or null.
NumberRef findStep(NumberRef Root, llvm::function_ref<bool(NumberRef)> Matches);

/// Whether \p N was computed from \p Step.
bool derivesFrom(NumberRef N, NumberRef Step);

/// Owns numbers, and computes them by C's rules.
class NumberFactory {
public:
  explicit NumberFactory(sym::TermContext &Terms) : Terms(Terms) {}

  NumberRef leaf(Term Value, const Expr *Source = nullptr);
  NumberRef constant(Integer Value, const Expr *Source = nullptr) {
    return leaf(Terms.constant(Value), Source);
  }
  NumberRef builtin(Builtin Which, unsigned Axis, Term Value,
                    const Expr *Source);
  NumberRef variable(const NamedDecl *Variable, NumberRef N,
                     const Expr *Source);
  NumberRef comma(NumberRef Discarded, NumberRef Last, const Expr *Source);
  NumberRef convert(NumberRef N, sym::IntegerType Type, const Expr *Source);
  /// Without a \p Type the result is exact.
  NumberRef compute(sym::Op Operation, NumberRef A, NumberRef B,
                    std::optional<sym::IntegerType> Type = std::nullopt,
                    const Expr *Source = nullptr);
  NumberRef select(Term If, NumberRef Then, NumberRef Else);

  NumberRef ceiling(NumberRef Dividend, NumberRef Divisor, const Expr *Source);
  /// \p Root as it would be if each step for which \p Replace gives a number
  /// had that value.
  NumberRef recompute(NumberRef Root,
                      llvm::function_ref<NumberRef(NumberRef)> Replace);

private:
  Number &make(Number::Step Kind, Term Value, const Expr *Source,
               NumberRef A = nullptr, NumberRef B = nullptr);

  sym::TermContext &Terms;
  llvm::BumpPtrAllocator Allocator;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_NUMBER_H
