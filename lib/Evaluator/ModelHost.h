//===- ModelHost.h - Lets the models act on an evaluation -----------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_MODELHOST_H
#define CUDA_LAUNCH_EVALUATOR_MODELHOST_H

#include "Evaluator/Arithmetic.h"
#include "Evaluator/LaunchBuilder.h"
#include "Evaluator/UnseenCode.h"

namespace clang::cuda_launch {

/// The evaluator's side of ModelContext, for one call.
class ModelHost final : public ModelContext {
public:
  ModelHost(Execution &Run, Memory &Mem, Arithmetic &Math,
            LaunchBuilder &Launches, UnseenCode &Unseen)
      : ModelContext(Run.ast(), Run.context().Symbols, Run.context().Values),
        Run(Run), Mem(Mem), Math(Math), Launches(Launches), Unseen(Unseen) {}

  /// Nothing if no model applies to \p C.
  std::optional<Value> call(const Call &C) {
    return Run.context().Models.apply(*this, C);
  }

private:
  bool isOnDevice() const override { return Run.isOnDevice(); }
  const Path *reached(Term Also) override { return Run.reachedIf(Also); }

  Value argument(const Call &C, unsigned Index) override {
    return Mem.argument(C, Index);
  }
  Value convert(const Value &V, QualType To) override {
    return Math.convert(V, To);
  }
  NumberRef builtin(Builtin Which, unsigned Axis, const Expr *Source) override;
  KernelAttributes attributesOf(const FunctionDecl *Kernel) override {
    return readAttributes(Kernel, Run.context().Units.unitOf(Kernel).arch(),
                          Symbols);
  }

  Value load(const Value &Address, QualType T, const Expr *Use) override {
    return Mem.load(Address, T, Use);
  }
  void store(const Value &Address, QualType T, const Value &V,
             const Expr *Use) override {
    Mem.store(Address, T, V, Use);
  }
  void access(const Value &Address, int64_t Bytes, Access::Mode How,
              const Expr *Use) override {
    Mem.access(Address, Bytes, How, Use);
  }
  void forget(const Value &Address, int64_t Bytes, Fill With) override {
    Mem.forget(Address, Bytes, With);
  }
  Pointer temporary(QualType T, const Value &V) override {
    return Mem.temporary(T, V);
  }
  Pointer allocate(Storage Kind, NumberRef Bytes,
                   const Expr *Allocation) override {
    return Mem.allocate(Kind, Bytes, Allocation);
  }
  void noteRelease() override { Mem.noteRelease(); }
  void noteRegistration(const Object *Target) override {
    Mem.noteRegistration(Target);
  }
  bool mayBeRegistered(const Object *Target) const override {
    return Run.context().MayBeRegistered.contains(Target);
  }
  void noteCopy(const Object *To, const Object *From,
                const Expr *Copy) override;

  void record(Event What) override { Run.record(What); }
  void launch(const Launch &L, const Value &Kernel,
              ArgumentSource Argument) override {
    Launches.launch(L, Kernel, Argument);
  }
  void meet(const Call &C) override {
    Run.record(Collective{Run.inRoot(C.Site), Run.reached()});
  }
  void need(Feature Needed, const Call &C) override;
  void note(KernelTrait Trait) override;
  Value callUnseen(const Call &C) override { return Unseen.call(C); }

  Execution &Run;
  Memory &Mem;
  Arithmetic &Math;
  LaunchBuilder &Launches;
  UnseenCode &Unseen;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_MODELHOST_H
