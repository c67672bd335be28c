//===- KernelView.h - How a kernel's indices relate to its launch ---------===//

#ifndef CUDA_LAUNCH_QUERY_KERNELVIEW_H
#define CUDA_LAUNCH_QUERY_KERNELVIEW_H

#include "Query/GridExtent.h"
#include "Query/Scenario.h"

namespace clang::cuda_launch {

/// Which of the launch's items a thread works on, along one axis.
struct Coordinate {
  /// Such as blockIdx.x * 256 + threadIdx.x.
  sym::Polynomial Index;
  /// The bytes from one item to the next, if that is a whole number.
  std::optional<sym::Polynomial> Stride;
};

/// A test of the form "Index < Bound" on the way to an access.
struct Guard {
  /// The part that differs between threads and iterations.
  sym::Polynomial Index;
  sym::Polynomial Bound;
  Term Condition;
  /// Where it is written, if that is a single comparison.
  const Comparison *Source;

  /// The side of Source that the index is compared with, or null.
  NumberRef limit() const;
};

/// A launch together with what its kernel does.
class KernelView {
public:
  KernelView(FileAnalysis &File, const Launch &L);

  FileAnalysis &File;
  const Launch &L;
  const Trace &Kernel;
  const GridExtents Extents;

  /// Without those that repeat an earlier one.
  ArrayRef<const Access *> accesses() const { return Accesses; }

  sym::Polynomial expand(Term T) const;
  sym::Polynomial expand(NumberRef N) const { return expand(N->Value); }
  sym::Polynomial offsetOf(const Access &A) const {
    return expand(A.Address.Offset);
  }

  /// The thread's coordinate in the access, if each block moves it by as many
  /// items as \p Of gives a block.
  std::optional<Coordinate> coordinateIn(const Access &A, unsigned Axis,
                                         const Extent &Of) const;

  /// The tests that differ between threads. With \p InAlternatives, also those
  /// that are joined to others by "or".
  SmallVector<Guard, 4> guardsOf(const Access &A, bool InAlternatives) const;

  /// Whether all inputs of \p T also go into the grid or the block. If not, the
  /// callers may keep the two in step in ways that cannot be seen.
  bool isTiedToLaunch(Term T) const;

  /// Whether the launcher itself decides how the threads are laid out: the
  /// block is a constant, and the grid a constant or computed from the items.
  bool isShapedByLauncher() const;

  /// A running thread that makes the access.
  Scenario reaching(const Access &A) const;

  /// Whether two threads can touch the same byte, one by each access. The
  /// second thread's symbols are stood in for by \p Other. It is of this
  /// launch, unless there is a \p SecondLaunch.
  Scenario colliding(const Access &First, const Access &Second,
                     sym::Substitution &Other,
                     const Launch *SecondLaunch = nullptr) const;

  /// Whether the outcome depends on how often a thread makes the write \p A.
  bool accumulates(const Access &A) const;
  /// Whether code that is not understood may use \p Target.
  bool isHandedOn(const Object *Target) const;

private:
  std::optional<Coordinate> coordinateIn(const sym::Polynomial &Offset,
                                         unsigned Axis, const Extent &Of,
                                         int64_t Bytes,
                                         const Path *Reached) const;
  std::optional<Coordinate> findUnflattened(const Access &A, unsigned Axis,
                                            const Extent &Of) const;
  bool staysBelow(const sym::Polynomial &Local, const sym::Polynomial &Limit,
                  const Path *Reached) const;

  SmallVector<const Access *, 16> Accesses;
  llvm::DenseMap<Term, const Comparison *> Comparisons;
  sym::TermSet LaunchInputs;
  /// A block of min(n, 256) threads is smaller only when it is the only one, so
  /// indices read as if it had 256.
  mutable sym::Substitution FullBlocks;
};

/// Whether \p T differs between threads or between iterations.
inline bool varies(Term T) {
  return T->has(sym::SymbolKind::Index) || T->has(sym::SymbolKind::Iteration);
}

bool mentions(const sym::Polynomial &P, Term Symbol);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_KERNELVIEW_H
