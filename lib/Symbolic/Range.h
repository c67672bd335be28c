//===- Range.h - Integers, C's integer types and intervals ----------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_RANGE_H
#define CUDA_LAUNCH_SYMBOLIC_RANGE_H

#include <algorithm>
#include <optional>
#include <string>

namespace clang::cuda_launch::sym {

/// Holds a value of any C integer type, with room to overflow it.
using Integer = __int128;

std::string toString(Integer Value);

/// Rounds toward minus infinity.
Integer floorDiv(Integer Dividend, Integer Divisor);

/// The integers from Min to Max. Each operation gives a range that holds every
/// possible result, and the exact result if its operands are single values.
struct Range {
  /// Stands for any magnitude from here on.
  static constexpr Integer Infinity = Integer(1) << 100;

  Integer Min = -Infinity;
  Integer Max = Infinity;

  static constexpr Range point(Integer Value) { return {Value, Value}; }

  bool isEmpty() const { return Min > Max; }
  bool isBounded() const { return Min > -Infinity && Max < Infinity; }
  bool isPoint() const { return Min == Max && isBounded(); }
  bool is(Integer Value) const { return Min == Value && Max == Value; }
  bool contains(Integer Value) const { return Min <= Value && Value <= Max; }
  bool contains(Range Other) const {
    return Min <= Other.Min && Other.Max <= Max;
  }
  Range meet(Range Other) const {
    return {std::max(Min, Other.Min), std::min(Max, Other.Max)};
  }
  Range join(Range Other) const {
    return {std::min(Min, Other.Min), std::max(Max, Other.Max)};
  }
  bool operator==(Range Other) const {
    return Min == Other.Min && Max == Other.Max;
  }
};

struct IntegerType {
  unsigned Width = 32;
  bool IsSigned = true;

  Range range() const;
  /// Converts as C does, modulo 2 to the width.
  Integer wrap(Integer Value) const;
};

/// The operations on integers. None overflows: C's widths are applied by Wrap.
/// Truth values are 0 and 1.
enum class Op {
  Constant,
  Symbol,
  Add,
  Sub,
  Mul,
  /// As C's / and %.
  Div,
  Rem,
  /// Rounding down, as shifts and masks do.
  FloorDiv,
  FloorRem,
  Min,
  Max,
  BitAnd,
  BitOr,
  BitXor,
  PowerOfTwo,
  Wrap,
  Less,
  Equal,
  Not,
  And,
  Or,
  Select,
};

/// The range of \p Kind over as many of the operands as it takes. \p Type is
/// for Wrap. What is undefined, such as a division by zero, may be anything.
Range apply(Op Kind, Range A, Range B = {}, Range C = {},
            IntegerType Type = {});

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_RANGE_H
