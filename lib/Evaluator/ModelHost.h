//===- ModelHost.h - Lets the models act on an evaluation -----------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_MODELHOST_H
#define CUDA_LAUNCH_EVALUATOR_MODELHOST_H

#include "Evaluator/Arithmetic.h"
#include "Evaluator/LaunchBuilder.h"
#include "Evaluator/StaticObjects.h"
#include "Evaluator/UnseenCode.h"

namespace clang::cuda_launch {

/// The evaluator's side of ModelContext, for one call.
class ModelHost final : public ModelContext {
public:
  ModelHost(Execution &Run, Memory &Mem, Arithmetic &Math,
            LaunchBuilder &Launches, UnseenCode &Unseen, Lifetimes &Lives,
            Forwarding &Forwarded, StaticObjects &Statics, TensorTable &Tensors)
      : ModelContext(Run.ast(), Run.context().Symbols, Run.context().Values),
        Run(Run), Mem(Mem), Math(Math), Launches(Launches), Unseen(Unseen),
        Lives(Lives), Forwarded(Forwarded), Statics(Statics), Tensors(Tensors) {
  }

  /// Nothing if no model applies to \p C.
  std::optional<Value> call(const Call &C) {
    return Run.context().Models.apply(*this, C);
  }

private:
  bool isOnDevice() const override { return Run.isOnDevice(); }
  const CallSite *stack() const override { return Run.stack(); }
  const Path *reached(Term Also) override { return Run.reachedIf(Also); }

  Value argument(const Call &C, unsigned Index) override {
    return Mem.argument(C, Index);
  }
  Value convert(const Value &V, QualType To) override {
    return Math.convert(V, To);
  }
  NumberRef builtin(Builtin Which, unsigned Axis, const Expr *Source) override;
  KernelAttributes attributesOf(const FunctionDecl *Kernel) override {
    return Run.context().attributesOf(Kernel);
  }
  bool hasBody(const FunctionDecl *F) override {
    return Run.context().Units.hasBody(F);
  }
  TensorTable &tensors() override { return Tensors; }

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
  void escape(const Value &V) override { Mem.escape(V); }
  void loseContents(const Value &Address) override {
    Mem.exposePointees(Address, ValueFactory::Unlimited, Exposure::Once);
  }
  void release(const Value &Address, const Expr *Call) override {
    Mem.release(Address, Call);
  }
  void resetDevice(const Expr *Call) override { Mem.resetDevice(Call); }
  void noteChangeOfDevice() override { Mem.noteChangeOfDevice(); }
  void noteRelease() override { Mem.noteRelease(); }
  void doubtReleases() override { Mem.doubtReleases(); }
  void noteRegistration(const Object *Target) override {
    Mem.noteRegistration(Target);
  }
  bool mayBeRegistered(const Object *Target) const override {
    return Run.context().MayBeRegistered.contains(Target);
  }
  void noteCopy(const Object *To, const Object *From,
                const Expr *Copy) override;

  void onlyIf(Term Condition, llvm::function_ref<void()> Then) override {
    Run.onlyIf(Condition, Then);
  }
  void require(Term Condition) override;
  Value forEachChoice(const Value &V,
                      llvm::function_ref<Value(const Value &)> Body) override {
    return Run.forEachChoice(V, Body);
  }
  void forEachTarget(const Value &Address,
                     llvm::function_ref<void(const Value &)> Body) override {
    Run.forEachTarget(Address, Body);
  }

  Operand operand(const Value &Held, QualType T, ExprValueKind Kind,
                  const Expr *Site) override;
  void construct(QualType T, const Value &Address, ArrayRef<Operand> Arguments,
                 const Expr *Site) override {
    Forwarded.construct(T, Address, Arguments, Site);
  }
  void constructElements(QualType T, const Value &Address, NumberRef Count,
                         ArrayRef<Operand> Arguments,
                         const Expr *Site) override {
    Forwarded.constructElements(T, Address, Count, Arguments, Site);
  }
  void destroyElements(QualType T, const Value &Address, NumberRef Count,
                       const Expr *Site) override {
    Lives.destroyElements(T, Address, Count, Site);
  }
  void deleteObject(QualType T, const Value &Address,
                    const Expr *Site) override;
  void invoke(const Operand &Callable, ArrayRef<Operand> Arguments,
              const Expr *Site) override {
    Forwarded.invoke(Callable, Arguments, Site);
  }
  void runThread(const Operand &Callable, ArrayRef<Operand> Arguments,
                 const Expr *Site) override {
    Forwarded.runThread(Callable, Arguments, Site);
  }
  void waitForOtherThreads() override;
  void addExitHandler(const Operand &Handler, const Expr *Site) override {
    Statics.addExitHandler(Handler, Site);
  }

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
  Lifetimes &Lives;
  Forwarding &Forwarded;
  StaticObjects &Statics;
  TensorTable &Tensors;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_MODELHOST_H
