//===- Evaluator.h - Runs host and device code on symbols -----------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EVALUATOR_H
#define CUDA_LAUNCH_EVALUATOR_EVALUATOR_H

#include "Evaluator/EvaluatorContext.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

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
};

/// An interpreter over the AST whose integers are terms. It takes both sides of
/// a branch and merges them, so its cost follows the size of the code and not
/// the number of paths. What it does not understand becomes opaque.
///
/// A glvalue evaluates to its address, and a prvalue to its value.
class Evaluator {
public:
  Evaluator(EvaluatorContext &Shared, Trace &Result)
      : Shared(Shared), AST(Shared.AST), Terms(Shared.Symbols.Terms),
        Numbers(Shared.Symbols.Numbers), Heap(Shared.Heap), Result(Result),
        Id(++Shared.Evaluations) {}

  /// Evaluates \p F with its parameters as inputs.
  void runLauncher(const FunctionDecl *F);
  void runKernel(const Launch &L);
  uint64_t steps() const { return Steps; }

  // What models work with.

  EvaluatorContext &Shared;
  ASTContext &AST;
  sym::TermContext &Terms;
  NumberFactory &Numbers;
  Memory &Heap;
  Trace &Result;

  /// Whether this is device code: a kernel, or a launcher on the device.
  bool isOnDevice() const { return IsOnDevice; }
  /// Whether a launch has given this kernel its values.
  bool isInKernel() const { return Config.has_value(); }

  const CallSite *stack() const { return Top->Site; }
  /// The conditions under which this point is reached.
  const Path *reached() const { return Now.Reached; }
  /// Whether \p E is a statement by itself, so that its value is dropped.
  bool isDiscarded(const Expr *E) const { return E == Discarded; }
  /// \p E, or the call in the root function that led to it.
  const Expr *inRoot(const Expr *E) const;
  void record(Event What);
  void recordLaunch(Launch L, const Value &Kernel,
                    llvm::function_ref<Value(const ParmVarDecl *)> Argument);

  NumberRef builtin(Builtin Which, unsigned Axis, const Expr *Source);
  /// \p V as an integer of type \p T; opaque if it is none.
  NumberRef numberOf(const Value &V, QualType T);
  /// The argument's value, however it is passed.
  Value argument(const Call &C, unsigned Index);
  NumberRef numberArgument(const Call &C, unsigned Index);
  /// Records that a kernel needs \p Needed, unless it may not on every target.
  void need(Feature Needed, const Expr *Source, StringRef Function = {});
  Value convert(const Value &V, QualType To, const Expr *Source = nullptr);

  Value advance(const Value &Address, NumberRef Bytes);
  Value advance(const Value &Address, int64_t Bytes);
  Value load(const Value &Address, QualType T, const Expr *Use);
  Value element(const Value &Base, NumberRef Index, QualType Element,
                bool Backwards = false);
  void store(const Value &Address, QualType T, const Value &V, const Expr *Use);
  /// Records that a kernel uses that memory, unless it is a variable of its
  /// own.
  void access(const Value &Address, int64_t Bytes, Access::Mode How,
              const Expr *Use);
  /// Replaces \p Bytes bytes at \p Address by unwritten ones.
  void forget(const Value &Address, int64_t Bytes = Memory::Unlimited,
              Fill With = Fill::Opaque);
  /// A new object that holds \p V.
  Pointer temporary(QualType T, const Value &V);
  Pointer allocate(Storage Kind, NumberRef Bytes, const Expr *Allocation);
  /// Notes that the host may free memory from here on.
  void mayRelease() { MayHaveReleased = true; }
  /// What a call does that is neither modelled nor in sight.
  Value callUnseen(const Call &C);

private:
  /// The states in which control left for one place.
  using Jumps = SmallVector<State, 2>;

  struct Frame {
    const FunctionDecl *Function = nullptr;
    const CallSite *Site = nullptr;
    Frame *Caller = nullptr;
    unsigned Depth = 0;
    /// The address of each variable, or what a reference is bound to.
    llvm::SmallDenseMap<const Decl *, Value, 8> Variables;
    Value This;
    SmallVector<std::pair<State, Value>, 1> Returns;
    SmallVector<std::pair<const LabelDecl *, State>, 0> Gotos;
    Jumps *Breaks = nullptr;
    Jumps *Continues = nullptr;
    unsigned Branches = 0;
    /// From here on the code depends on __CUDA_ARCH__.
    SourceLocation StopAt;
  };

  /// Enough to undo an attempt.
  struct Checkpoint {
    State Then;
    size_t Events;
    size_t Returns;
    size_t Gotos;
    StringRef WhyIncomplete;
  };

  struct Induction;

  // Evaluator.cpp
  /// Counts a step. Returns false if the code is dead or the budget is spent.
  bool step();
  /// Ends the current path because what follows cannot be evaluated.
  void giveUp(StringRef Why);
  Checkpoint checkpoint() const;
  void restore(const Checkpoint &Saved);
  /// Runs \p Attempt with at most \p Budget steps; undoes it if that was too
  /// few.
  bool within(uint64_t Budget, llvm::function_ref<void()> Attempt);
  Term decide(Term Condition) const;
  void assume(Term Condition);
  /// Notes that a run goes on only if something about \p Operands holds.
  void assumeUnknownOf(ArrayRef<Term> Operands);
  Value branch(Term Condition, llvm::function_ref<Value()> Then,
               llvm::function_ref<Value()> Else);
  void jump(Jumps *To);
  void land(const Jumps &From);

  // EvaluateMemory.cpp
  bool follows(const Object *Target) const;
  void accessLocal(Access Use);
  void forgetReachable(const Value &V, bool Escapes, unsigned Depth = 0);
  void forgetEscaped();
  void forgetUploads();
  Value readTable(const Pointer &From, QualType T);
  Value readUpload(const Pointer &From, QualType T);
  void declare(const VarDecl *Variable);
  void bind(const VarDecl *Variable, const Value &V, const Expr *Source);
  void initialize(const Value &Address, QualType T, const Expr *Init);
  Value addressOf(const ValueDecl *D);
  Value addressOfGlobal(const VarDecl *Variable);
  Object *createGlobal(const VarDecl *Variable);
  Object *createConstant(const VarDecl *Variable);
  Aggregate initialValue(const VarDecl *Variable);

  // EvaluateExpr.cpp
  Value evaluate(const Expr *E);
  Value dispatch(const Expr *E);
  Value evaluateOther(const Expr *E);
  Term condition(const Expr *E);
  Term isTrue(const Value &V);
  Value unknown(const Expr *E);
  Value evaluateCast(const CastExpr *E);
  Value castToBase(const CastExpr *E, const Value &Address);
  Value evaluateMember(const MemberExpr *E);
  Value evaluateList(QualType T, ArrayRef<Expr *> Inits, const Expr *Filler,
                     const FieldDecl *UnionField);
  Value evaluateLambda(const LambdaExpr *E);
  Value evaluateNew(const CXXNewExpr *E);

  // EvaluateOperator.cpp
  Value evaluateUnary(const UnaryOperator *E);
  Value evaluateBinary(const BinaryOperator *E);
  Value evaluateAssignment(const BinaryOperator *E);
  Value evaluateIncrement(const UnaryOperator *E);
  Value evaluateSubscript(const ArraySubscriptExpr *E);
  Value arithmetic(BinaryOperatorKind Kind, const Value &A, const Value &B,
                   QualType T, const Expr *E);
  Value integerArithmetic(BinaryOperatorKind Kind, NumberRef A, NumberRef B,
                          QualType T, const Expr *E);
  Value realArithmetic(BinaryOperatorKind Kind, Ratio A, Ratio B);
  Term compare(const BinaryOperator *E, const Value &A, const Value &B);

  // EvaluateCall.cpp
  Value evaluateCall(const CallExpr *E);
  Value evaluateChevrons(const CUDAKernelCallExpr *E);
  void construct(const CXXConstructExpr *E, const Value &Address);
  Value invoke(const Call &C);
  std::optional<Value> copyTrivially(const Call &C);
  bool mayEnter(const FunctionDecl *Definition);
  std::optional<Value> enter(const Call &C, const FunctionDecl *Definition);
  void bindCaptures(const CXXRecordDecl *Closure);
  void initializeMembers(const CXXConstructorDecl *Constructor);
  Value runBody();
  SourceLocation firstArchDependence(const Decl *D);

  // EvaluateUnseen.cpp
  void exposeToKernelCallee(const Call &C);
  const Unread *unreadStartOf(const Value &Address);
  void forgetPointeesOf(const Value &Address, bool Escapes);
  void noteDestructorOf(QualType T);
  void leaveScope(const CompoundStmt *Block);
  std::optional<Value> callAccessor(const Call &C);
  Value unseenResult(const Call &C, ArrayRef<Term> DependsOn);
  void executeAsm(const AsmStmt *S);

  // EvaluateAssertion.cpp

  void honourDisabledAssertion(const Stmt *S, SourceLocation After);
  void appendNumbers(const Value &Address, const ValueDecl *D,
                     SmallVectorImpl<Term> &Operands);

  // EvaluateStmt.cpp
  void execute(const Stmt *S);
  void executeBlock(const CompoundStmt *S);
  void executeIf(const IfStmt *S);
  void executeSwitch(const SwitchStmt *S);
  Term matches(const CaseStmt *Case, Term Subject);
  void executeTry(const CXXTryStmt *S);
  void executeLabel(const LabelStmt *S);
  void executeJump(const Stmt *S);

  // EvaluateLoop.cpp
  void executeLoop(const Stmt *S);
  struct Loop;
  Term testLoop(const Loop &L);
  void runIteration(const Loop &L, Jumps &Exits);
  std::optional<Induction> asInduction(const Loop &L, const Expr *Update);
  std::optional<Integer> tripCount(const Loop &L, ArrayRef<Induction> Counters);
  bool unroll(const Loop &L);
  void summarize(const Loop &L, ArrayRef<Induction> Counters);
  void enterAnyIteration(const Loop &L, ArrayRef<Induction> Counters);

  unsigned &visitsOf(const Launch &L);

  const unsigned Id;
  bool IsOnDevice = false;
  struct Configuration {
    Dimensions Grid;
    Dimensions Block;
    bool HasLinearGrid;
    Object *DynamicShared;
    /// Without what the kernel has changed so far.
    llvm::SmallDenseMap<const Object *, Aggregate> Uploads;
  };
  std::optional<Configuration> Config;

  State Now;
  Frame *Top = nullptr;
  const Expr *Discarded = nullptr;
  uint64_t Steps = 0;
  uint64_t StepLimit = 0;
  unsigned Nesting = 0;
  bool IsOverBudget = false;
  /// Giving up on a path does not make its branch an assertion.
  size_t AbandonedPaths = 0;

  llvm::DenseMap<const VarDecl *, Object *> Globals;
  /// Functions that have used up their budget once, and are not tried again.
  llvm::DenseSet<const FunctionDecl *> TooCostly;
  /// What code out of sight may change whenever it runs.
  llvm::SetVector<Object *> Escaped;
  /// The device memory that the host has written.
  llvm::SmallSetVector<Object *, 4> Uploaded;
  /// How often each site has been reached through each call in the root.
  llvm::DenseMap<std::pair<const Expr *, const Expr *>, unsigned> Visits;
  /// Whether code out of sight has run, and may have changed any global.
  bool HasRunUnseenCode = false;
  bool MayHaveReleased = false;
  /// Objects whose constructor was given numbers, so their size is no input.
  llvm::DenseSet<const Backing *> BuiltToSize;
  /// The results of accessors such as size(), by what they were called on.
  std::map<std::vector<const void *>, Value> Accessed;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EVALUATOR_H
