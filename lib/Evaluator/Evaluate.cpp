//===- Evaluate.cpp - Runs host and device code on symbols ----------------===//

#include "Evaluator/Evaluate.h"
#include "Evaluator/ExprEvaluator.h"
#include "Evaluator/StmtEvaluator.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr uint64_t LauncherWork = 1'000'000;
static constexpr uint64_t KernelWork = 40'000;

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

  Execution &Run;
  Memory Mem{Run};
  Arithmetic Math{Run};
  Globals GlobalVars{Run, *this, Mem};
  Variables Vars{Run, *this, Mem, GlobalVars};
  LaunchBuilder Launches{Run, Mem};
  UnseenAccessors Accessors{Run};
  UnseenCode Unseen{Run, *this, Mem, Accessors};
  DisabledAssertions Assertions{Run, Mem};

  CallEvaluator Calls{Run, *this, Mem, Vars, Launches, Unseen, Math};
  OperatorEvaluator Operators{Run, *this, Mem, Math};
  ExprEvaluator Expressions{Run,  *this,  Mem,       Math,
                            Vars, Unseen, Operators, Calls};
  LoopEvaluator Loops{Run, *this, Mem};
  StmtEvaluator Statements{Run, *this, Mem, Vars, Unseen, Assertions, Loops};
};

} // namespace

uint64_t evaluateLauncher(EvaluatorContext &Context,
                          const FunctionDecl *Launcher, Trace &Result) {
  Execution Run(Context, Launcher, /*Launched=*/nullptr, LauncherWork, Result);
  Evaluator Parts(Run);
  ValueFactory &Values = Context.Values;
  for (const ParmVarDecl *Parameter : Launcher->parameters()) {
    // How many arguments main has is not worth a mention in a witness.
    StringRef Name = Launcher->isMain() ? "" : nameOf(Parameter);
    Parts.Vars.bind(Parameter,
                    Values.arbitrary(Parameter->getType(), Fill::Input, Name),
                    nullptr);
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Launcher);
      Method && Method->isInstance())
    Run.frame().This =
        Values.startOf(Values.create(Storage::Unknown, Fill::Input));
  Parts.Calls.runBody();
  return Run.work();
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

} // namespace clang::cuda_launch
