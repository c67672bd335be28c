//===- Memory.h - Loads, stores, and what is forgotten --------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_MEMORY_H
#define CUDA_LAUNCH_EVALUATOR_MEMORY_H

#include "Evaluator/ArrayElements.h"
#include "Evaluator/EvaluatorPart.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cuda_launch {

/// For how long code that is not followed can use what it is given.
enum class Exposure {
  /// Only now, as memcpy does.
  Once,
  /// Also whenever code out of sight runs later, since it may keep the pointer.
  Lasting,
};

/// Reads and writes through pointers. The contents of a function's own
/// variables and of the host's memory are followed; a kernel's use of any other
/// memory becomes an Access.
class Memory : EvaluatorPart {
public:
  explicit Memory(Execution &Run);

  /// \p Use is the expression that names the memory, or null for a use that the
  /// program does not spell out, which makes no event.
  Value load(const Value &Address, QualType T, const Expr *Use);
  void store(const Value &Address, QualType T, const Value &V, const Expr *Use);
  /// Records a use of that memory. In a script, what is written is the origin
  /// of the ValueFactory.
  void access(const Value &Address, int64_t Bytes, Access::Mode How,
              const Expr *Use) {
    transfer(Address, Bytes, How, Use,
             How == Access::Read ? nullptr : Values.origin());
  }
  /// The argument's value, however it is passed.
  Value argument(const Call &C, unsigned Index);

  /// See ArrayElements::repeat.
  void repeatWrites(const LoopPass &Pass) { Elements.repeat(Pass); }

  /// A new object on the stack that holds \p V.
  Pointer temporary(QualType T, const Value &V,
                    const VarDecl *Variable = nullptr);
  Pointer allocate(Storage Kind, NumberRef Bytes, const Expr *Allocation);
  /// The \p Call frees the memory at \p Address.
  void release(const Value &Address, const Expr *Call);
  /// The same for all that is known to be on the current device.
  void resetDevice(const Expr *Call);
  void noteChangeOfDevice() { FirstOnCurrentDevice = Values.objectsCreated(); }
  /// From here on the host may have freed memory.
  void noteRelease();
  /// What has been freed may be alive again.
  void doubtReleases();
  /// See EvaluatorContext::MayBeRegistered.
  void noteRegistration(const Object *Target);

  /// The device memory that the host has written, with its contents.
  SmallVector<std::pair<const Object *, Aggregate>, 0> uploads() const;
  /// For when a kernel may have changed them.
  void forgetUploads();

  /// Replaces \p Bytes bytes at \p Address by unwritten ones.
  void forget(const Value &Address, int64_t Bytes = ValueFactory::Unlimited,
              Fill With = Fill::Opaque);
  /// Forgets all that code which is not followed could change through \p V.
  void expose(const Value &V, Exposure How, unsigned Depth = 0);
  /// The same for code that is lent just the \p Bytes bytes at \p Address.
  void exposeBytes(const Value &Address, int64_t Bytes, Exposure How);
  /// The same for what those bytes point to, which a const on them does not
  /// protect.
  void exposePointees(const Value &Address, int64_t Bytes, Exposure How);
  /// \p V has been put where it is not followed. What it leads to stays as it
  /// is for now, but may change through any pointer of unknown origin.
  void escape(const Value &V, unsigned Depth = 0);
  /// The same for what those bytes hold.
  void escapeContents(const Value &Address, int64_t Bytes);
  /// For when a \p T is written at \p Address, which may lead to what escaped.
  void forgetAliases(const Value &Address, QualType T);
  /// Records that a kernel hands on \p Target, or any memory if that is null.
  void recordEscape(const Object *Target);
  /// For when code out of sight runs: forgets all that it may have kept.
  void forgetEscaped();
  /// Such code may also have another way to a caller's memory, and put a new
  /// buffer in the place of a null or a freed one.
  void doubtDeadPointers();

  /// Code out of sight can name \p Global, so it has escaped on every path.
  void addOpenGlobal(const Object *Global) { OpenGlobals.insert(Global); }
  /// On any path so far. A global's object is made at its first mention, and
  /// then serves the paths that were evaluated before it too.
  bool mayHaveRunUnseenCode() const { return TimesOthersRan > 0; }
  unsigned timesOthersRan() const { return TimesOthersRan; }

private:
  bool follows(const Object *Target) const;
  bool followsElements(const Object *Target) const;
  bool isConstant(const Object *Target) const;
  bool isBeyondThread(const Value &Address) const;
  void accessLocal(Access Use);
  void accessOnHost(const Value &Address, int64_t Bytes, Access::Mode How,
                    const Expr *Use);
  void transfer(const Value &Address, int64_t Bytes, Access::Mode How,
                const Expr *Use, Term Moved);
  Value readAlternatives(const Value &From, QualType T, const Expr *Use);
  Value read(const Value &From, QualType T, const Expr *Use);
  Value readTable(const Pointer &From, QualType T);
  Value readUpload(const Pointer &From, QualType T);
  Aggregate contentsAt(const Value &Address, int64_t Bytes);
  void exposeObject(const Object *Target, int64_t Offset, int64_t Size,
                    Exposure How, unsigned Depth);

  /// In a kernel, what the host uploaded and no path has written yet. It is not
  /// in the state, since other threads take the other paths at the same time.
  llvm::SmallDenseMap<const Object *, Aggregate> Uploads;
  ArrayElements Elements{Run};
  llvm::SetVector<const Object *> OpenGlobals;
  /// The objects from out of sight that a pointer has been stored in.
  llvm::SetVector<const Object *> Borrowed;
  unsigned TimesOthersRan = 0;
  /// Objects with a lower serial may be on another device, on some path.
  unsigned FirstOnCurrentDevice = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_MEMORY_H
