//===- Elimination.cpp - Fourier-Motzkin elimination ----------------------===//

#include "Symbolic/Elimination.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>
#include <optional>

using namespace llvm;

namespace clang::cuda_launch::sym {

static constexpr size_t MaxRows = 400;

/// Divides out the variables' common factor. As they are integers, the constant
/// can be rounded down.
static void reduce(Inequality &Row) {
  int64_t Factor = 0;
  for (int64_t Coefficient : drop_begin(Row))
    Factor = std::gcd(Factor, Coefficient);
  if (Factor > 1)
    for (int64_t &Entry : Row)
      Entry = divideFloorSigned(Entry, Factor);
}

/// The sum of multiples of the two that is without \p Variable. Nothing if it
/// overflows; doing without a row only loses proofs.
static std::optional<Inequality>
combine(const Inequality &Lower, const Inequality &Upper, size_t Variable) {
  Inequality Sum;
  for (auto [A, B] : zip_equal(Lower, Upper)) {
    int64_t Left = 0, Right = 0, Entry = 0;
    if (MulOverflow(A, -Upper[Variable], Left) ||
        MulOverflow(B, Lower[Variable], Right) ||
        AddOverflow(Left, Right, Entry) || Entry == INT64_MIN)
      return std::nullopt;
    Sum.push_back(Entry);
  }
  return Sum;
}

/// Of the rows that differ only in their constant, keeps the strictest.
static void dropWeaker(std::vector<Inequality> &Rows) {
  sort(Rows, [](const Inequality &A, const Inequality &B) {
    return std::lexicographical_compare(A.rbegin(), A.rend(), B.rbegin(),
                                        B.rend());
  });
  Rows.erase(unique(Rows,
                    [](const Inequality &A, const Inequality &B) {
                      return equal(drop_begin(A), drop_begin(B));
                    }),
             Rows.end());
}

/// The variable whose elimination makes the fewest rows; nothing if none is
/// left.
static std::optional<size_t> cheapestVariable(ArrayRef<Inequality> Rows) {
  std::optional<std::pair<int64_t, size_t>> Best;
  for (size_t Variable = 1; !Rows.empty() && Variable < Rows.front().size();
       ++Variable) {
    int64_t Lower = 0, Upper = 0;
    for (const Inequality &Row : Rows) {
      Lower += Row[Variable] > 0;
      Upper += Row[Variable] < 0;
    }
    const std::pair Growth(Lower * Upper - Lower - Upper, Variable);
    if (Lower + Upper > 0 && (!Best || Growth < *Best))
      Best = Growth;
  }
  return Best ? std::optional(Best->second) : std::nullopt;
}

static bool isFalse(const Inequality &Row) {
  return Row.front() < 0 &&
         all_of(drop_begin(Row), [](int64_t Entry) { return Entry == 0; });
}

bool areContradictory(std::vector<Inequality> Rows) {
  while (none_of(Rows, isFalse)) {
    for_each(Rows, reduce);
    dropWeaker(Rows);
    const std::optional<size_t> Variable = cheapestVariable(Rows);
    if (!Variable || Rows.size() > MaxRows)
      return false;

    std::vector<Inequality> Rest;
    for (const Inequality &Row : Rows) {
      if (Row[*Variable] == 0)
        Rest.push_back(Row);
      if (Row[*Variable] <= 0)
        continue;
      for (const Inequality &Other : Rows)
        if (Other[*Variable] < 0 && Rest.size() < 4 * MaxRows)
          if (std::optional<Inequality> Sum = combine(Row, Other, *Variable))
            Rest.push_back(std::move(*Sum));
    }
    Rows = std::move(Rest);
  }
  return true;
}

} // namespace clang::cuda_launch::sym
