//===- Evaluate.cpp - Runs host and device code on symbols ----------------===//

#include "Evaluator/Evaluate.h"
#include "Evaluator/ExprEvaluator.h"
#include "Evaluator/ModelHost.h"
#include "Evaluator/StmtEvaluator.h"
#include "Models/TensorTable.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr uint64_t LauncherWork = 1'000'000;
static constexpr uint64_t KernelWork = 40'000;
/// How often a launcher is evaluated to learn the axes of its tensors.
static constexpr unsigned MaxPasses = 5;

namespace {

/// The parts of one evaluation, from the bottom up.
struct Evaluator final : Interpreter {
  explicit Evaluator(Execution &Run) : Run(Run) {}

  Value evaluate(const Expr *E) override { return Expressions.evaluate(E); }
  Term condition(const Expr *E) override {
    return Run.context().Values.isTrue(evaluate(E));
  }
  void execute(const Stmt *S) override { Statements.execute(S); }
  void construct(const CXXConstructExpr *E, const Value &Address) override {
    Calls.construct(E, Address);
  }
  Value invoke(const Call &C) override { return Calls.invoke(C); }
  std::optional<Value> applyModel(const Call &C) override {
    return ModelHost(Run, Mem, Math, Launches, Unseen, Lives, Forwarded,
                     Statics, Tensors)
        .call(C);
  }

  Execution &Run;
  TensorTable Tensors;
  Memory Mem{Run};
  Arithmetic Math{Run};
  Globals GlobalVars{Run, *this, Mem};
  LaunchBuilder Launches{Run, Mem};
  UnseenAccessors Accessors{Run};
  UnseenCode Unseen{Run, *this, Mem, Accessors};
  DisabledAssertions Assertions{Run, Mem};

  DynamicTypes Types{Run, Mem};
  Lifetimes Lives{Run, *this, Mem, Unseen, Types};
  Variables Vars{Run, *this, Mem, GlobalVars, Lives};
  Forwarding Forwarded{Run, *this, Mem, Math, Unseen, Types, Lives, Vars};
  StaticObjects Statics{Run, Mem, GlobalVars, Lives, Vars, Forwarded};
  CallEvaluator Calls{Run, *this, Mem, Vars, Launches, Unseen, Types, Lives};
  OperatorEvaluator Operators{Run, *this, Mem, Math, Vars};
  ExprEvaluator Expressions{Run,  *this, Mem,       Math,
                            Vars, Lives, Operators, Calls};
  LoopEvaluator Loops{Run, *this, Mem, Lives};
  StmtEvaluator Statements{Run,   *this,   Mem,        Vars, Unseen,
                           Lives, Statics, Assertions, Loops};
};

} // namespace

static uint64_t runLauncher(EvaluatorContext &Context,
                            const FunctionDecl *Launcher,
                            TensorOutlines &Outlines, Trace &Result) {
  Execution Run(Context, Launcher, /*Launched=*/nullptr, LauncherWork, Result);
  Evaluator Parts(Run);
  Parts.Tensors.Outlines = &Outlines;
  ValueFactory &Values = Context.Values;
  for (const ParmVarDecl *Parameter : Launcher->parameters()) {
    // How many arguments main has is not worth a mention in a witness.
    StringRef Name = Launcher->isMain() ? "" : nameOf(Parameter);
    Value Given = Values.arbitrary(Parameter->getType(), Fill::Input, Name);
    if (const auto *P = Given.as<Pointer>())
      const_cast<Object *>(P->Target)->Parameter = Parameter;
    Parts.Vars.bind(Parameter, Given, nullptr);
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Launcher);
      Method && Method->isInstance())
    Run.frame().This =
        Values.startOf(Values.create(Storage::Unknown, Fill::Input));
  if (Launcher->isMain())
    Parts.Statics.runBeforeMain();
  Parts.Calls.runBody();
  if (Launcher->isMain())
    Parts.Statics.runAfterMain();
  return Run.work();
}

uint64_t evaluateLauncher(EvaluatorContext &Context,
                          const FunctionDecl *Launcher, Trace &Result) {
  TensorOutlines Outlines;
  for (unsigned Pass = 1;; ++Pass) {
    uint64_t Work = runLauncher(Context, Launcher, Outlines, Result);
    if (Pass == MaxPasses || !Outlines.learnFrom(Result))
      return Work;
    Result = {};
  }
}

uint64_t evaluateKernel(EvaluatorContext &Context, const Launch &L,
                        Trace &Result) {
  const FunctionDecl *Kernel = L.Kernel->getDefinition();
  Execution Run(Context, Kernel, &L, KernelWork, Result);
  Evaluator Parts(Run);
  for (auto [Parameter, Argument] :
       llvm::zip(Kernel->parameters(), L.Arguments))
    Parts.Vars.bind(Parameter,
                    Argument.isUnknown()
                        ? Context.Values.arbitrary(Parameter->getType())
                        : Argument,
                    nullptr);
  Parts.Calls.runBody();
  return Run.work();
}

uint64_t writeScript(EvaluatorContext &Context, const Launch &L,
                     Trace &Result) {
  llvm::SaveAndRestore Scripting = Context.Values.followingData();
  return evaluateKernel(Context, L, Result);
}

} // namespace clang::cuda_launch
