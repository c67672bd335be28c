//===- SymbolPool.h - The terms, numbers and symbols of one file ----------===//

#ifndef CUDA_LAUNCH_TRACE_SYMBOLPOOL_H
#define CUDA_LAUNCH_TRACE_SYMBOLPOOL_H

#include "Symbolic/Polynomial.h"
#include "Trace/DeviceSymbols.h"
#include "Trace/StatedSizes.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cuda_launch {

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
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_SYMBOLPOOL_H
