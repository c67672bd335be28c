//===- Execution.h - Where an evaluation is, and how it branches ----------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EXECUTION_H
#define CUDA_LAUNCH_EVALUATOR_EXECUTION_H

#include "Evaluator/EvaluatorContext.h"
#include "Trace/Script.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

/// The states in which control left for one place.
using Jumps = SmallVector<State, 2>;

/// Where a break or a continue leads.
struct JumpTarget {
  Jumps *Arriving = nullptr;
  /// How many of the frame's Locals are alive there.
  size_t Locals = 0;
};

/// A goto whose label has not been reached yet.
struct PendingGoto {
  const LabelDecl *Label;
  State Leaving;
  /// How many of the frame's Locals it has not destroyed.
  size_t Locals;
};

/// An object whose destructor has yet to run.
struct Cleanup {
  QualType Type;
  Value Address;
  /// The expression that made it.
  const Expr *Site;
  /// Null for a temporary.
  const VarDecl *Variable;
  /// Frame::Branches when it was made.
  unsigned Branches;
};

/// One call of a function.
struct Frame {
  const FunctionDecl *Function = nullptr;
  /// The unit whose code is being run.
  Unit *In = nullptr;
  /// Null for the function where evaluation started.
  const CallSite *Site = nullptr;
  const Frame *Caller = nullptr;
  unsigned Depth = 0;
  /// The address of each variable, or what a reference is bound to.
  llvm::SmallDenseMap<const Decl *, Value, 8> Variables;
  Value This;
  SmallVector<std::pair<State, Value>, 1> Returns;
  SmallVector<PendingGoto, 0> Gotos;
  JumpTarget Breaks;
  JumpTarget Continues;
  /// Of the open scopes and full expressions, earliest first.
  SmallVector<Cleanup, 0> Locals;
  SmallVector<Cleanup, 0> Temporaries;
  /// Whether what it is calling runs on a thread of its own.
  bool IsInThread = false;
  /// How many undecided branches this point is in, with those of the callers.
  unsigned Branches = 0;
  /// The expression that is being run as a statement.
  const Expr *Statement = nullptr;
  /// From here on the code depends on __CUDA_ARCH__.
  SourceLocation StopAt;
};

/// The control flow of one evaluation: its state, its frames, the trace that it
/// writes and the work that it may still do. It knows nothing of statements or
/// expressions.
class Execution {
public:
  /// \p Launched is the launch whose kernel \p Root is, or null for a launcher.
  Execution(EvaluatorContext &Context, const FunctionDecl *Root,
            const Launch *Launched, uint64_t Budget, Trace &Result);

  EvaluatorContext &context() const { return Context; }
  /// What the objects whose contents it follows have as their Owner.
  unsigned id() const { return Id; }
  /// Whether this is device code: a kernel, or a launcher on the device.
  bool isOnDevice() const { return IsOnDevice; }
  /// Whether a launch has given this kernel its values.
  bool isInKernel() const { return Launched; }
  const Launch *launched() const { return Launched; }
  /// Where \p D first differs from what this parse shows; invalid if nowhere.
  SourceLocation firstArchDependence(const Decl *D) const;

  // The state.

  State &state() { return Now; }
  Facts &facts() { return Now.Known; }
  StateFactory &states() const { return Context.States; }
  /// Whether any run comes here.
  bool isLive() const { return Now.IsLive; }
  const Path *reached() const { return Now.Reached; }
  const Path *reachedIf(Term Also) const {
    return states().extend(Now.Reached, Also);
  }
  Aggregate contents(const Object *Target) const {
    return states().contents(Now, Target);
  }
  void update(const Object *Target, Aggregate Contents) {
    states().update(Now, Target, Contents);
  }

  // The frames.

  Frame &frame() const { return *Top; }
  Unit &unit() const { return *Top->In; }
  ASTContext &ast() const { return unit().ast(); }
  const CallSite *stack() const { return Top->Site; }
  /// \p E, or the call in the root function that led to it.
  const Expr *inRoot(const Expr *E) const { return outermostCall(stack(), E); }
  /// Runs \p Body in a new frame, for the \p Call of \p Callee.
  void inFrame(const FunctionDecl *Callee, const Expr *Call,
               llvm::function_ref<void()> Body);

  // The trace.

  Trace &trace() const { return Result; }
  void record(const Event &What) {
    if (Now.IsLive)
      Result.Events.push_back(What);
  }
  bool writesScript() const { return Context.Values.followsData(); }
  /// Does nothing unless the trace is a script.
  template <typename Step> void script(const Step &What) {
    if (writesScript() && Now.IsLive)
      Result.Events.emplace_back(Context.Values.keep(ScriptStep{What}));
  }
  /// Records that a kernel needs \p Needed, unless it may not on every target.
  /// \p Function is the one that needs it, which a project may define itself.
  void need(Feature Needed, const Expr *Source, StringRef Function = {});

  // Branches.

  /// True or false if the path has already settled \p Condition; else itself.
  Term decide(Term Condition) const;
  void assume(Term Condition);
  /// Notes that a run goes on only if something about \p Operands holds.
  void assumeUnknownOf(ArrayRef<Term> Operands);
  /// Runs both sides, and merges their states and their values.
  Value branch(Term Condition, llvm::function_ref<Value()> Then,
               llvm::function_ref<Value()> Else);
  void onlyIf(Term Condition, llvm::function_ref<void()> Then);
  /// Runs \p Body for each pointer or function that \p V may be, in the runs in
  /// which it is that one.
  Value forEachChoice(const Value &V,
                      llvm::function_ref<Value(const Value &)> Body);
  /// The same, but only where \p Address is not null.
  void forEachTarget(const Value &Address,
                     llvm::function_ref<void(const Value &)> Body);
  /// The run aborts or throws.
  void endPath() { Now.IsLive = false; }
  /// The same, where a script has to show it.
  void abort();
  /// Ends the path because what follows cannot be evaluated.
  void giveUp(StringRef Why);
  /// The run goes on elsewhere, from a copy of the state that the caller has
  /// made.
  void leave();
  void jump(Jumps *To);
  void land(const Jumps &From);
  /// Returns the condition under which a run came from \p Other.
  Term join(const State &Other) { return states().join(Now, Other); }

  /// Runs \p Body. If no thread jumps out of it, a script goes on under the
  /// conditions that held before, where a join would leave them to be added up.
  void reconverge(llvm::function_ref<void()> Body);

  // Work, and undoing it.

  /// Pays for one statement or expression. Returns false if no run comes here,
  /// or the budget is spent.
  bool step() {
    if (Now.IsLive && (++Work > WorkLimit || Nesting > MaxNesting))
      IsOverBudget = true;
    if (IsOverBudget)
      giveUp("the budget for evaluating a function ran out");
    return Now.IsLive;
  }
  void charge(uint64_t More) { Work += More; }
  uint64_t work() const { return Work; }
  bool isOverBudget() const { return IsOverBudget; }
  /// Counts one more level of the evaluator's recursion while it lives.
  [[nodiscard]] llvm::SaveAndRestore<unsigned> nest() {
    return {Nesting, Nesting + 1};
  }

  struct Checkpoint {
    State Then;
    size_t Events;
    size_t Returns;
    size_t Gotos;
    size_t Temporaries;
    StringRef WhyIncomplete;
  };
  Checkpoint checkpoint() const;
  void restore(const Checkpoint &Saved);
  /// Runs \p Attempt with at most \p Budget work; undoes it if that was too
  /// little.
  bool within(uint64_t Budget, llvm::function_ref<void()> Attempt);

private:
  /// Keeps the evaluator's own recursion within a thread's stack.
  static constexpr unsigned MaxNesting = 500;

  struct BranchSide;
  bool isOnPath(Term Condition) const;
  size_t countJumps() const;
  BranchSide runSide(const State &Before, Term Taken,
                     llvm::function_ref<Value()> Side);
  void noteAssertion(BranchSide &Survivor, const Path *Before);

  EvaluatorContext &Context;
  sym::TermContext &Terms;
  const Launch *const Launched;
  const bool IsOnDevice;
  const unsigned Id;
  Trace &Result;

  State Now;
  Frame RootFrame;
  Frame *Top = &RootFrame;
  uint64_t Work = 0;
  uint64_t WorkLimit;
  unsigned Nesting = 0;
  bool IsOverBudget = false;
  /// Giving up on a path does not make its branch an assertion.
  size_t AbandonedPaths = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EXECUTION_H
