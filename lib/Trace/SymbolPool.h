//===- SymbolPool.h - The terms, numbers and symbols of one file ----------===//

#ifndef CUDA_LAUNCH_TRACE_SYMBOLPOOL_H
#define CUDA_LAUNCH_TRACE_SYMBOLPOOL_H

#include "Symbolic/Polynomial.h"
#include "Trace/DeviceSymbols.h"
#include "Trace/StatedSizes.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cuda_launch {

/// What a symbol says of a tensor that was made out of sight.
enum class TensorPart {
  /// The extent of one axis.
  Extent,
  /// The product of the extents that the code does not ask for, which is
  /// numel() if it asks for none; or an extent that may be any of the others.
  OtherExtents,
  Stride,
  /// Its rank, element type or device, or whether it is contiguous.
  Trait,
};

/// Owns what traces are written in. Terms of two pools do not mix.
struct SymbolPool {
  sym::TermContext Terms;
  sym::IdealArithmetic Ideal{Terms};
  NumberFactory Numbers{Terms};
  DeviceSymbols Device{Terms};

  /// Inputs that the program reads for itself, from its command line or a
  /// stream, so that no caller can constrain them.
  llvm::DenseSet<Term> RunTimeInputs;
  /// The block sizes that the occupancy calculator suggests, given no limit.
  llvm::DenseSet<Term> SuggestedBlocks;
  /// The opaque symbols that stand for what a kernel reads from memory.
  llvm::DenseSet<Term> Data;
  StatedSizes Stated;
  /// For a symbol that stands for what a function out of sight gives or leaves,
  /// or for what a global holds: that function or global.
  llvm::DenseMap<Term, const NamedDecl *> Suppliers;
  llvm::DenseMap<Term, TensorPart> TensorParts;

  bool is(Term Symbol, TensorPart Part) const {
    auto Found = TensorParts.find(Symbol);
    return Found != TensorParts.end() && Found->second == Part;
  }
  bool isExtent(Term Symbol) const {
    return is(Symbol, TensorPart::Extent) ||
           is(Symbol, TensorPart::OtherExtents);
  }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_SYMBOLPOOL_H
