//===- TensorTable.h - The tensors that a launcher meets ------------------===//

#ifndef CUDA_LAUNCH_MODELS_TENSORTABLE_H
#define CUDA_LAUNCH_MODELS_TENSORTABLE_H

#include "Models/Tensor.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <map>

namespace clang::cuda_launch {

/// The outlines of a launcher's tensors, from one evaluation to the next.
class TensorOutlines {
public:
  /// For the next tensor of that name in this evaluation.
  TensorOutline &next(StringRef Name);
  /// Ends the evaluation that gave \p Launcher. Returns whether another one
  /// would know more.
  bool learnFrom(const Trace &Launcher);

private:
  std::map<std::pair<std::string, unsigned>, TensorOutline> Outlines;
  llvm::StringMap<unsigned> Met;
};

/// Owns the descriptions of one evaluation's tensors. Values cannot hold them,
/// so each goes with an object that stands for it in memory.
class TensorTable {
public:
  TensorOutlines *Outlines = nullptr;

  std::deque<Tensor> Tensors;
  std::deque<TensorStorage> Storages;
  llvm::DenseMap<const Object *, const Tensor *> Descriptions;
  /// What the source calls the tensors that were made out of sight.
  llvm::DenseMap<const Object *, std::string> Names;
  /// The handles in the caller's lists, at offsets that are not constants.
  llvm::DenseMap<std::pair<const Object *, Term>, Value> ListedHandles;
  /// What the arrays behind sizes() and strides() hold.
  llvm::DenseMap<const Object *, Shape> Lists;
  /// The extents that have no place in their shape, by a term that stands for
  /// the shape, and by the axis.
  llvm::DenseMap<std::pair<Term, Term>, NumberRef> LooseExtents;
  /// The bytes of the element types that are not known.
  llvm::DenseMap<Term, Term> ElementBytes;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_TENSORTABLE_H
