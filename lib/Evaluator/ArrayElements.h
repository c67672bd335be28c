//===- ArrayElements.h - Elements at an index that is a symbol ------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_ARRAYELEMENTS_H
#define CUDA_LAUNCH_EVALUATOR_ARRAYELEMENTS_H

#include "Evaluator/EvaluatorPart.h"
#include <map>

namespace clang::cuda_launch {

/// What a loop did in the one iteration that was run for all.
struct LoopPass {
  const State &Head;
  const State &End;
  /// The number of the iteration, and the test that it passed.
  Term Count;
  Term Goes;
  /// The least number of iterations, as far as that is known.
  Integer Trips;
  /// Objects from this serial on are made anew in each iteration.
  unsigned FirstNewObject;
};

/// Follows the host's arrays where the index is not a constant, as in:
///
///   for (int i = 0; i < n; ++i) cudaMalloc(&parts[i], bytes);
///
/// Such a write replaces the bytes that it may touch by unread ones. What is
/// known goes with those, and so is merged and forgotten as they are.
class ArrayElements : EvaluatorPart {
public:
  explicit ArrayElements(Execution &Run) : EvaluatorPart(Run) {}

  /// \p V may be unknown.
  void write(Pointer To, int64_t Size, QualType T, const Value &V);
  /// Unknown if nothing is known.
  Value read(Pointer From, QualType T);
  /// After a loop: what \p Pass wrote to its element, each iteration did.
  void repeat(const LoopPass &Pass);
  bool knowsAnyOf(const Unread &Bytes) const { return Known.count(Bytes.From); }

private:
  /// Offsets from Begin up to End.
  struct Span {
    int64_t Begin = 0;
    int64_t End = 0;
  };
  struct Element {
    Term Offset;
    int64_t Size;
    QualType Type;
    Value Content;
  };
  /// The elements that a loop wrote, one in each iteration.
  struct Series {
    Term Count;
    Term Goes;
    Integer Trips;
    unsigned FirstNewObject;
    Integer Stride;
    /// Their offsets are those of the first iteration.
    SmallVector<Element, 2> Elements;
  };
  struct Knowledge {
    Span Where;
    /// The object's contents before the first of the writes; nothing if the
    /// list lacks one of them.
    std::optional<Aggregate> Before;
    SmallVector<Element, 2> Writes;
    std::optional<Series> Filled;
  };

  Span spanOf(Pointer P, int64_t Size);
  const Knowledge *knowledgeOf(const Cell &Part) const;
  void install(const Object *Target, Knowledge What);
  bool isWhole(const Cell &Part) const;
  std::optional<Integer> distance(Term From, Term To);
  std::optional<Series> seriesOf(const Knowledge &Written,
                                 const LoopPass &Pass);
  Value inIteration(const Series &Loop, const Value &V, Term Index);
  Pointer another(const Object *Like, NumberRef Size, Term Index);
  SmallVector<Element, 2> elementsNear(const Knowledge &What, Term Offset,
                                       int64_t Size, int64_t End);
  Value readPointers(Pointer From, QualType T, Span Within);

  std::map<const Backing *, Knowledge> Known;
  /// By the object that stands for all, and the index.
  llvm::DenseMap<std::pair<const Object *, Term>, const Object *> Instances;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_ARRAYELEMENTS_H
