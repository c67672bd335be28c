//===- WrappedSteps.cpp - The steps that may not fit their types ----------===//

#include "Faults/WrappedSteps.h"
#include "Assumptions/Assumptions.h"
#include "Query/IndexShape.h"
#include "Source/Syntax.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::SymbolKind;

/// An unrolled loop can leave a long chain of sums.
static constexpr unsigned MaxChain = 48;

static bool followsThread(NumberRef N) {
  return N->Value->has(SymbolKind::Index);
}

/// Other steps, as in "(i * 2654435761u) & mask", may be meant to wrap.
static bool isLinear(NumberRef N) {
  return N->isTransparent() || N->is(Op::Add) || N->is(Op::Sub) ||
         N->is(Op::Mul);
}

/// Whether \p N is wrong once one of its operands has wrapped.
static bool needsItsOperands(NumberRef N) {
  return isLinear(N) || (!followsThread(N) &&
                         (N->is(Op::Div) || N->is(Op::Min) || N->is(Op::Max) ||
                          N->Kind == Number::Step::Ceiling));
}

/// Whether \p N only reads an int as another type.
static bool convertsInt(NumberRef N) {
  return N->Kind == Number::Step::Conversion && N->Type.Width >= 32 &&
         sym::IntegerType().range().contains(N->Exact->range());
}

bool WrappedStep::isStoredNarrow() const {
  return findStep(Whole, [&](NumberRef N) {
    const auto *Variable = dyn_cast_or_null<ValueDecl>(N->Variable);
    return Variable &&
           sizeOf(Variable->getASTContext(), Variable->getType()) < 8 &&
           derivesFrom(N, Step);
  });
}

const FunctionDecl *WrappedStep::calleeWithStep() const {
  for (const CallSite *Call = Use ? Use->Stack : nullptr; Call;
       Call = Call->Caller)
    if (Call->Callee &&
        containsStmt(Call->Callee->getBody(),
                     [&](const Stmt *S) { return S == Step->Source; }))
      return Call->Callee;
  return nullptr;
}

namespace {

class StepCollector {
public:
  explicit StepCollector(sym::TermContext &Terms) : Terms(Terms) {}

  /// Adds the steps behind \p Like.Whole, each as a copy of \p Like.
  void add(WrappedStep Like) {
    NumberRef Widened = nullptr;
    walkSteps(Like.Whole, [&](NumberRef N) {
      if (!needsItsOperands(N) || !isNewOn(N, Like.Reached))
        return false;
      if (const auto *Variable = dyn_cast_or_null<VarDecl>(N->Variable);
          Variable &&
          sizeOf(Variable->getASTContext(), Variable->getType()) == 8)
        Widened = N;
      if (canWrap(N, Like) && !Completed.contains(N)) {
        WrappedStep Found = Like;
        if (Found.What == WrappedStep::Index && !followsThread(N) &&
            !N->Value->has(SymbolKind::Opaque))
          Found.What = WrappedStep::Size;
        Found.Widened = Widened && derivesFrom(Widened, N) ? Widened : nullptr;
        addStep(Found, N);
      }
      return true;
    });
  }

  void addStep(WrappedStep Found, NumberRef Step) {
    Chain.clear();
    Found.Step = Step;
    Found.Wanted = combine(Step, Step, 0);
    // Where the whole is not known, its parts may still be.
    if (!Found.Wanted->has(SymbolKind::Opaque))
      for (NumberRef Part : llvm::make_first_range(Chain))
        Completed.insert(Part);
    Steps.push_back(Found);
  }

  std::vector<WrappedStep> Steps;

private:
  /// Whether \p Reached has runs in which \p N has not been met yet.
  bool isNewOn(NumberRef N, const Path *Reached) {
    auto [Entry, IsNew] = Seen.try_emplace(N, Reached);
    const Path *Earlier = Entry->second;
    const Path *Prefix = Reached;
    while (Prefix && Prefix != Earlier)
      Prefix = Prefix->Previous;
    if (Prefix == Earlier)
      return IsNew;
    Entry->second = Reached;
    return true;
  }

  static bool canWrap(NumberRef N, const WrappedStep &Like) {
    if (N->isTransparent() &&
        (N->Kind != Number::Step::Conversion || convertsInt(N)))
      return false;
    // All ones, as in "int none = ~0u", is not a size.
    if (!isLinear(N) || N->Value->is(-1))
      return false;
    return Like.IsUsedByThread ? N->Type.Width == assumed::OrdinaryIndexBits
                               : N->Type.Width < 64;
  }

  /// Whether \p N is one of the steps that \p Last completes.
  static bool isPartOf(NumberRef N, NumberRef Last) {
    if (N->isTransparent() &&
        (N->Kind != Number::Step::Conversion || convertsInt(N)))
      return true;
    // An unsigned difference may be meant to be negative.
    if (N->is(Op::Sub) && N->Type.Width == 32 && !N->Type.IsSigned)
      return true;
    if (!isLinear(N) || followsThread(N) != followsThread(Last) ||
        N->Type.Width < 32)
      return false;
    return followsThread(N) ||
           (N->Kind == Number::Step::Operation && N->Type.Width == 32);
  }

  Term exactly(NumberRef N, NumberRef Last, unsigned Depth) {
    if (Depth > MaxChain || !isPartOf(N, Last))
      return N->Value;
    if (Term Known = Chain.lookup(N))
      return Known;
    Term Exact = combine(N, Last, Depth);
    return Chain[N] = Exact;
  }

  Term combine(NumberRef N, NumberRef Last, unsigned Depth) {
    Term First = exactly(N->Operands[0], Last, Depth + 1);
    return N->isTransparent()
               ? First
               : Terms.make(N->Operation,
                            {First, exactly(N->Operands[1], Last, Depth + 1)});
  }

  sym::TermContext &Terms;
  /// The path on which each step was last met.
  llvm::DenseMap<NumberRef, const Path *> Seen;
  llvm::SmallPtrSet<NumberRef, 32> Completed;
  /// The parts of the step that is being added, with their exact values.
  llvm::DenseMap<NumberRef, Term> Chain;
};

} // namespace

static WrappedStep useOnHost(WrappedStep::Kind What, NumberRef Whole) {
  WrappedStep Made;
  Made.What = What;
  Made.Whole = Whole;
  return Made;
}

static WrappedStep useByThread(WrappedStep::Kind What, NumberRef Whole,
                               const Path *Reached,
                               const Access *Where = nullptr) {
  WrappedStep Made = useOnHost(What, Whole);
  Made.IsUsedByThread = true;
  Made.Reached = Reached;
  Made.Use = Where;
  return Made;
}

std::vector<WrappedStep> wrappedStepsOf(const KernelView &View) {
  StepCollector Found(View.File.terms());
  for (const Access *A : View.accesses()) {
    const Object &Target = *A->Address.Target;
    if (Target.isShared())
      continue;
    Found.add(
        useByThread(WrappedStep::Index, A->Address.Offset, A->Reached, A));
    if (Target.Size)
      Found.add(useOnHost(WrappedStep::AllocationSize, Target.Size));
  }
  for (const Comparison &C : View.Kernel.all<Comparison>())
    if (followsThread(C.Left) != followsThread(C.Right) &&
        isPosition(View.expand(followsThread(C.Left) ? C.Left : C.Right)))
      Found.add(useByThread(WrappedStep::Size,
                            followsThread(C.Left) ? C.Right : C.Left,
                            C.Reached));
  for (auto [Next, Reached] : View.Kernel.all<LoopIncrement>())
    if (Next->is(Op::Add) && Next->Type.Width == assumed::OrdinaryIndexBits &&
        followsThread(Next) && Next->Operands[1]->Value->range().Max > 0)
      Found.addStep(useByThread(WrappedStep::LoopIncrement, Next, Reached),
                    Next);
  return std::move(Found.Steps);
}

std::vector<WrappedStep> wrappedStepsOf(sym::TermContext &Terms,
                                        NumberRef Size) {
  StepCollector Found(Terms);
  Found.add(useOnHost(WrappedStep::Size, Size));
  return std::move(Found.Steps);
}

/// Whether \p L passes \p Table, or a copy of it.
static bool isGiven(const Launch &L, const Object *Table) {
  bool IsPointedTo = false;
  for (const Value &Argument : L.Arguments)
    forEachPointer(Argument,
                   [&](Pointer P) { IsPointedTo |= P.Target == Table; });
  return IsPointedTo ||
         (Table->Variable &&
          llvm::any_of(L.Site->arguments(), [&](const Expr *Argument) {
            return containsStmt(Argument, [&](const Stmt *S) {
              return isa<DeclRefExpr>(S) &&
                     cast<DeclRefExpr>(S)->getDecl() == Table->Variable;
            });
          }));
}

std::vector<WrappedStep> wrappedStepsOfTables(const KernelView &View) {
  StepCollector Found(View.File.terms());
  for (const TableEntry &Written : View.L.Host->all<TableEntry>()) {
    if (!isGiven(View.L, Written.Table))
      continue;
    WrappedStep Made = useOnHost(WrappedStep::Size, Written.Entry);
    Made.Reached = Written.Reached;
    Found.add(Made);
  }
  return std::move(Found.Steps);
}

sym::TermSet inputsBehind(const KernelView &View, const WrappedStep &Wrapped) {
  SmallVector<Term, 16> Behind = {Wrapped.Wanted};
  sym::TermSet Own = sym::symbolsOf(Wrapped.Wanted);
  SmallVector<Term, 16> OnTheWay = hostConditionsOf(View.L);
  llvm::append_range(OnTheWay, conditionsOf(Wrapped.Reached));
  for (Term Condition : OnTheWay)
    if (llvm::any_of(Own, [&](Term Symbol) {
          return !Symbol->isSymbol(SymbolKind::Input) &&
                 sym::mentions(Condition, Symbol);
        }))
      Behind.push_back(Condition);
  const DeviceSymbols &Device = View.File.device();
  for (unsigned Axis : Axes) {
    if (Own.contains(Device.blockIndex(Axis)))
      Behind.push_back(View.L.Grid[Axis]->Value);
    if (Own.contains(Device.threadIndex(Axis)))
      Behind.push_back(View.L.Block[Axis]->Value);
  }

  return sizeInputsOf(Behind);
}

/// What the kernel reads from memory on the way to \p Wrapped, and holds
/// against a bound.
static sym::TermSet testedData(const KernelView &View,
                               const WrappedStep &Wrapped) {
  sym::TermSet Tested;
  for (Term Symbol : sym::symbolsOf(Wrapped.Wanted, SymbolKind::Opaque)) {
    auto IsBound = [&](Term Condition) {
      bool IsNegated = Condition->op() == Op::Not;
      Term Test = IsNegated ? Condition->operand(0) : Condition;
      if (Test->op() != Op::Less)
        return false;
      Term Limit = Test->operand(!IsNegated);
      return sym::mentions(Test->operand(IsNegated), Symbol) &&
             !Limit->has(SymbolKind::Opaque) &&
             Limit->range().Min < assumed::LeastTypeBound;
    };
    if (View.File.symbols().Data.contains(Symbol) &&
        llvm::any_of(conditionsOf(Wrapped.Reached), IsBound))
      Tested.insert(Symbol);
  }
  return Tested;
}

static Scenario over(const KernelView &View, const WrappedStep &Wrapped,
                     Integer Limit) {
  Scenario Question(View.File, View.L);
  if (Wrapped.IsUsedByThread) {
    Question.running().where(Wrapped.Reached);
  } else {
    // The scenario has what the way there shares with the way to the launch.
    SmallVector<Term, 16> Shared = conditionsOf(View.L.Reached);
    for (Term Condition : conditionsOf(Wrapped.Reached))
      if (!llvm::is_contained(Shared, Condition))
        Question.where(Condition);
    Question.withUsualBlock();
  }
  return Question.where(View.File.terms().exceeds(Wrapped.Wanted, Limit));
}

Scenario passing(const KernelView &View, const WrappedStep &Wrapped,
                 Integer Limit) {
  Scenario Question = over(View, Wrapped, Limit);
  for (Term Symbol : testedData(View, Wrapped))
    Question.choosing(Symbol);
  return Question.expectingStatedSizes()
      .show(Wrapped.Wanted)
      .widenedFrom(Wrapped.Wanted);
}

Scenario everPassing(const KernelView &View, const WrappedStep &Wrapped) {
  Scenario Question = over(View, Wrapped, Wrapped.limit());
  return Wrapped.Wanted->has(SymbolKind::Index)
             ? Question.allowingOverflowInKernel()
             : Question.allowingOverflow();
}

} // namespace clang::cuda_launch
