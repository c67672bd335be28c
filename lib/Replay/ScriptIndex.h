//===- ScriptIndex.h - A script, ready to be run --------------------------===//

#ifndef CUDA_LAUNCH_REPLAY_SCRIPTINDEX_H
#define CUDA_LAUNCH_REPLAY_SCRIPTINDEX_H

#include "Trace/DeviceSymbols.h"
#include "Trace/Script.h"

namespace clang::cuda_launch {

/// The steps of a script in order, with its loops and its definitions.
class ScriptIndex {
public:
  struct LoopSteps {
    /// The positions of its LoopStart and its LoopEnd.
    unsigned Start;
    unsigned End = 0;
    SmallVector<const Carried *, 2> Values = {};
    /// The symbols that its steps define, also in inner loops.
    SmallVector<Term, 4> Defined = {};
    bool UsesSharedMemory = false;
    bool WritesSharedMemory = false;
    bool Meets = false;
    /// Whether it only polls memory until another thread changes that.
    bool Waits = false;
  };

  /// The symbols and the objects from \p FirstSymbol and \p FirstObject on were
  /// made while the script \p Written was.
  ScriptIndex(const Trace &Written, const DeviceSymbols &Device,
              unsigned FirstSymbol, unsigned FirstObject);

  const Trace &Written;
  const DeviceSymbols &Device;

  ArrayRef<const ScriptStep *> steps() const { return Steps; }
  const LoopSteps &loopAt(unsigned Start) const {
    return Loops.find(Start)->second;
  }
  /// The position of the step that gives \p Symbol its values, if one does.
  std::optional<unsigned> definitionOf(Term Symbol) const;

  /// Whether the opaque \p Symbol is a value of the host's.
  bool isFromHost(Term Symbol) const { return Symbol->id() < FirstSymbol; }
  /// Whether the kernel has lost track of where a pointer to \p Target leads,
  /// so that it may be to shared memory.
  bool isUntraced(const Object *Target) const {
    return Target->Kind == Storage::Unknown && Target->Serial >= FirstObject;
  }
  /// The bytes that all accesses to the shared \p Target are a multiple of.
  int64_t grainOf(const Object *Target) const { return Grains.lookup(Target); }
  bool writes(const Object *Target) const { return Stored.contains(Target); }
  bool hasUnknownMeetings() const { return HasUnknownMeetings; }

  /// All that its steps depend on.
  ArrayRef<Term> terms() const { return Terms.getArrayRef(); }
  /// The symbols that addresses in shared memory are computed from.
  sym::TermSet placingSymbols() const;
  /// Whether the threads of any block get to \p Reached together, or not at
  /// all.
  bool isUniform(const Path *Reached) const;

private:
  void add(const Transfer &Made, MutableArrayRef<LoopSteps> Open);
  void add(const Meeting &Held, MutableArrayRef<LoopSteps> Open);
  void define(Term Symbol, MutableArrayRef<LoopSteps> Open);
  void use(const Path *Reached);
  bool onlyPolls(const LoopSteps &Loop) const;

  const unsigned FirstSymbol;
  const unsigned FirstObject;
  std::vector<const ScriptStep *> Steps;
  llvm::DenseMap<unsigned, LoopSteps> Loops;
  llvm::DenseMap<Term, unsigned> Definitions;
  llvm::DenseMap<const Object *, int64_t> Grains;
  llvm::SetVector<Term> Terms;
  llvm::DenseSet<const Path *> Paths;
  llvm::DenseSet<const Object *> Stored;
  bool HasUnknownMeetings = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_SCRIPTINDEX_H
