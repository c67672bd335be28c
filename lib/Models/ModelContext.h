//===- ModelContext.h - All that a model can see and do -------------------===//

#ifndef CUDA_LAUNCH_MODELS_MODELCONTEXT_H
#define CUDA_LAUNCH_MODELS_MODELCONTEXT_H

#include "Models/KernelAttributes.h"
#include "Trace/Trace.h"
#include "Trace/ValueFactory.h"

namespace clang::cuda_launch {

class TensorTable;

/// An expression that has been evaluated. A glvalue holds its address.
struct Operand {
  Value Held;
  const Expr *Source;

  QualType type() const { return Source->getType(); }
};

/// \p Count, which may be null, if so many elements are worth following one by
/// one.
inline std::optional<int64_t> followedElements(NumberRef Count) {
  static constexpr sym::Range Few = {0, 16};
  if (!Count || !Count->Value->isConstant() ||
      !Few.contains(Count->Value->range()))
    return std::nullopt;
  return static_cast<int64_t>(*Count->Value->value());
}

/// A call whose operands have been evaluated.
struct Call {
  const Expr *Site = nullptr;
  /// Null if it is not known.
  const FunctionDecl *Callee = nullptr;
  /// The address of the object, for a method or a constructor.
  Value This;
  QualType ThisType;
  /// An argument that is passed by reference is its address.
  SmallVector<Value, 4> Arguments;
  SmallVector<const Expr *, 4> Expressions;
  /// Whether the call is a statement by itself, so that its value is dropped.
  bool IsDiscarded = false;

  /// The arguments from the position \p First on.
  SmallVector<Operand, 4> operands(unsigned First) const {
    SmallVector<Operand, 4> Rest;
    for (size_t Index = First; Index < Arguments.size(); ++Index)
      Rest.push_back({Arguments[Index], Expressions[Index]});
    return Rest;
  }
};

/// Gives the value that a launch passes for a parameter of its kernel.
using ArgumentSource = llvm::function_ref<Value(const ParmVarDecl *)>;

/// What the trace of a kernel can say about it as a whole. Trace describes
/// each.
enum class KernelTrait {
  HidesIndices,
  HidesAccesses,
  HidesFeatures,
  UsesAtomicResult
};

/// A model's view of the evaluation at one call. It can compute, use memory and
/// say what happened. It cannot reach the evaluator's frames, paths or budgets.
class ModelContext {
public:
  ASTContext &AST;
  SymbolPool &Symbols;
  sym::TermContext &Terms;
  NumberFactory &Numbers;
  ValueFactory &Values;

  /// Whether this is device code: a kernel, or a launcher on the device.
  virtual bool isOnDevice() const = 0;
  /// The calls that lead to this one.
  virtual const CallSite *stack() const = 0;
  /// The conditions under which the call is reached, and \p Also holds.
  virtual const Path *reached(Term Also) = 0;

  // Values.

  /// The argument's value, however it is passed.
  virtual Value argument(const Call &C, unsigned Index) = 0;
  NumberRef numberArgument(const Call &C, unsigned Index) {
    return Values.numberOf(argument(C, Index),
                           Index < C.Expressions.size()
                               ? C.Expressions[Index]->getType()
                               : AST.LongTy);
  }
  virtual Value convert(const Value &V, QualType To) = 0;
  virtual NumberRef builtin(Builtin Which, unsigned Axis,
                            const Expr *Source) = 0;
  virtual KernelAttributes attributesOf(const FunctionDecl *Kernel) = 0;
  /// Whether the unit of \p F defines it.
  virtual bool hasBody(const FunctionDecl *F) = 0;
  virtual TensorTable &tensors() = 0;

  // Memory. Pass a \p Use where a kernel itself touches those bytes, and null
  // for the model's own bookkeeping.

  virtual Value load(const Value &Address, QualType T, const Expr *Use) = 0;
  virtual void store(const Value &Address, QualType T, const Value &V,
                     const Expr *Use) = 0;
  /// A use of memory that moves no value which could be followed.
  virtual void access(const Value &Address, int64_t Bytes, Access::Mode How,
                      const Expr *Use) = 0;
  /// Replaces \p Bytes bytes at \p Address by unwritten ones.
  virtual void forget(const Value &Address, int64_t Bytes, Fill With) = 0;
  /// A new object on the stack that holds \p V.
  virtual Pointer temporary(QualType T, const Value &V) = 0;
  virtual Pointer allocate(Storage Kind, NumberRef Bytes,
                           const Expr *Allocation) = 0;
  /// \p V has been put where it is not followed.
  virtual void escape(const Value &V) = 0;
  /// Forgets what the pointers in the object at \p Address lead to, for when it
  /// is copied or changed in a way that is not followed.
  virtual void loseContents(const Value &Address) = 0;
  /// The \p Call frees the memory at \p Address.
  virtual void release(const Value &Address, const Expr *Call) = 0;
  /// The \p Call frees all that has been allocated on the current device.
  virtual void resetDevice(const Expr *Call) = 0;
  virtual void noteChangeOfDevice() = 0;
  /// From here on the host may have freed memory.
  virtual void noteRelease() = 0;
  /// What has been freed may be alive again.
  virtual void doubtReleases() = 0;
  /// The host memory \p Target may be made reachable from the device.
  virtual void noteRegistration(const Object *Target) = 0;
  virtual bool mayBeRegistered(const Object *Target) const = 0;
  /// After the \p Copy, \p To holds an object that was built on the host just
  /// if \p From does.
  virtual void noteCopy(const Object *To, const Object *From,
                        const Expr *Copy) = 0;

  // Branches.

  virtual void onlyIf(Term Condition, llvm::function_ref<void()> Then) = 0;
  /// The call throws or aborts unless \p Condition holds.
  virtual void require(Term Condition) = 0;
  /// Runs \p Body for each pointer that \p V may be, and merges the results.
  virtual Value
  forEachChoice(const Value &V,
                llvm::function_ref<Value(const Value &)> Body) = 0;
  /// Runs \p Body for each pointer other than null that \p Address may be.
  virtual void forEachTarget(const Value &Address,
                             llvm::function_ref<void(const Value &)> Body) = 0;

  // The project's code that a library runs. \p Site is where notes point. A
  // \p Count may be null, for one that is not known.

  /// For one that the library makes itself.
  virtual Operand operand(const Value &Held, QualType T, ExprValueKind Kind,
                          const Expr *Site) = 0;
  virtual void construct(QualType T, const Value &Address,
                         ArrayRef<Operand> Arguments, const Expr *Site) = 0;
  virtual void constructElements(QualType T, const Value &Address,
                                 NumberRef Count, ArrayRef<Operand> Arguments,
                                 const Expr *Site) = 0;
  virtual void destroyElements(QualType T, const Value &Address,
                               NumberRef Count, const Expr *Site) = 0;
  /// \p T is an array type for `delete[]`.
  virtual void deleteObject(QualType T, const Value &Address,
                            const Expr *Site) = 0;
  virtual void invoke(const Operand &Callable, ArrayRef<Operand> Arguments,
                      const Expr *Site) = 0;
  virtual void runThread(const Operand &Callable, ArrayRef<Operand> Arguments,
                         const Expr *Site) = 0;
  /// The threads that started this one may go on before it does.
  virtual void waitForOtherThreads() = 0;
  virtual void addExitHandler(const Operand &Handler, const Expr *Site) = 0;

  // What happened.

  virtual void record(Event What) = 0;
  /// \p L has its site and its sizes; the rest is filled in. \p Argument is
  /// not used if the arguments are packed.
  virtual void launch(const Launch &L, const Value &Kernel,
                      ArgumentSource Argument) = 0;
  /// \p C needs every thread of a group.
  virtual void meet(const Call &C) = 0;
  /// \p C needs a target with that feature.
  virtual void need(Feature Needed, const Call &C) = 0;
  virtual void note(KernelTrait Trait) = 0;
  /// Does what \p C would do without a model: forgets all that it can reach.
  virtual Value callUnseen(const Call &C) = 0;

protected:
  ModelContext(ASTContext &AST, SymbolPool &Symbols, ValueFactory &Values)
      : AST(AST), Symbols(Symbols), Terms(Symbols.Terms),
        Numbers(Symbols.Numbers), Values(Values) {}
  ~ModelContext() = default;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_MODELCONTEXT_H
