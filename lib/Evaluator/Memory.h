//===- Memory.h - Loads, stores, and what is forgotten --------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_MEMORY_H
#define CUDA_LAUNCH_EVALUATOR_MEMORY_H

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
  /// Records that a kernel uses that memory.
  void access(const Value &Address, int64_t Bytes, Access::Mode How,
              const Expr *Use);
  /// The argument's value, however it is passed.
  Value argument(const Call &C, unsigned Index);

  /// A new object on the stack that holds \p V.
  Pointer temporary(QualType T, const Value &V,
                    const VarDecl *Variable = nullptr);
  Pointer allocate(Storage Kind, NumberRef Bytes, const Expr *Allocation);
  /// From here on the host may have freed memory.
  void noteRelease();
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
  /// The same for the local variables that the local at \p Address points to,
  /// which a const on it does not protect.
  void forgetPointeesOf(const Value &Address, Exposure How);
  /// Records that a kernel hands on \p Target, or any memory if that is null.
  void recordEscape(const Object *Target);
  /// For when code out of sight runs: forgets all that it may have kept.
  void forgetEscaped();

  /// Code out of sight can name \p Global, so it has escaped on every path.
  void addOpenGlobal(const Object *Global) { OpenGlobals.insert(Global); }
  /// On any path so far. A global's object is made at its first mention, and
  /// then serves the paths that were evaluated before it too.
  bool mayHaveRunUnseenCode() const { return MayHaveRunUnseenCode; }

private:
  bool follows(const Object *Target) const;
  bool isConstant(const Object *Target) const;
  void accessLocal(Access Use);
  Value readAlternatives(const Value &From, QualType T, const Expr *Use);
  Value read(const Value &From, QualType T, const Expr *Use);
  Value readTable(const Pointer &From, QualType T);
  Value readUpload(const Pointer &From, QualType T);
  void exposeObject(const Object *Target, Exposure How, unsigned Depth);

  /// In a kernel, what the host uploaded and no path has written yet. It is not
  /// in the state, since other threads take the other paths at the same time.
  llvm::SmallDenseMap<const Object *, Aggregate> Uploads;
  llvm::SetVector<const Object *> OpenGlobals;
  bool MayHaveRunUnseenCode = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_MEMORY_H
