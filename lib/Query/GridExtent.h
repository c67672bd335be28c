//===- GridExtent.h - The amount that a grid was computed from ------------===//

#ifndef CUDA_LAUNCH_QUERY_GRIDEXTENT_H
#define CUDA_LAUNCH_QUERY_GRIDEXTENT_H

#include "Trace/SymbolPool.h"

namespace clang::cuda_launch {

/// A size that is some number of items divided among blocks.
struct Extent {
  NumberRef Items = nullptr;
  NumberRef PerBlock = nullptr;
  bool RoundsUp = false;
  /// The division.
  NumberRef Quotient = nullptr;
  /// A ceil() that was applied to a quotient already rounded down.
  NumberRef IdleCeiling = nullptr;
  /// The most that the size is then allowed to be, or null.
  NumberRef Cap = nullptr;
  /// Whether it is "n / d + 1", which is also how n + 1 items are rounded up.
  bool HasRoomForOneMore = false;
};

inline bool isDivision(NumberRef N) {
  return N->is(sym::Op::Div) || N->is(sym::Op::FloorDiv);
}

/// Recognises a division, rounded up in any of the usual ways or rounded down.
/// It goes by the steps and not by the value, which no longer tells n + 1 items
/// rounded up from n / 128 + 1.
std::optional<Extent> extentOf(SymbolPool &Symbols, NumberRef Size);

/// The constant, if \p Size is the lesser of that and \p Items; else null.
NumberRef capOf(NumberRef Size, Term Items);

/// Whether \p Divisor comes from a constant that is divided by a size, as the
/// rows that fit a block do in "1024 / columns". Callers cannot be expected to
/// know it.
bool isHowManyFit(NumberRef Divisor);

using GridExtents = std::array<std::optional<Extent>, 3>;
GridExtents extentsOf(SymbolPool &Symbols, const Dimensions &Size);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_GRIDEXTENT_H
