//===- Overflow.cpp - Indices that are computed in too few bits -----------===//

#include "Faults/Overflow.h"
#include "Assumptions/Assumptions.h"
#include "Faults/Truncation.h"
#include "Source/Syntax.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::SymbolKind;

static bool isNarrow(NumberRef N) {
  return N->Type.Width == 32 && (N->Kind == Number::Step::Operation ||
                                 N->Kind == Number::Step::Conversion);
}

/// Other steps, as in "(i * 2654435761u) & mask", may be meant to wrap.
static bool isLinear(NumberRef N) {
  return N->isTransparent() || N->is(Op::Add) || N->is(Op::Sub) ||
         N->is(Op::Mul);
}

/// Whether \p Step goes through a variable of 32 bits on its way into \p Root.
static bool isStoredNarrow(NumberRef Root, NumberRef Step) {
  return findStep(Root, [&](NumberRef N) {
    const auto *Variable = dyn_cast_or_null<ValueDecl>(N->Variable);
    return Variable &&
           sizeOf(Variable->getASTContext(), Variable->getType()) < 8 &&
           derivesFrom(N, Step);
  });
}

namespace {

class OverflowFinder {
public:
  OverflowFinder(const KernelView &View, Occurrence Threshold)
      : View(View), File(View.File), Terms(File.terms()), Threshold(Threshold) {
  }

  Overflow run() {
    for (const Access *A : View.accesses()) {
      if (Worst.isExpected())
        return Worst;
      if (!A->Address.Target->isShared())
        checkIndex(*A);
      checkAllocation(*A->Address.Target);
    }
    for (const LoopIncrement &Loop : View.Kernel.all<LoopIncrement>())
      checkIncrement(Loop);
    if (Worst.isImpossible() &&
        (!View.Kernel.doubtOnAccesses().empty() ||
         !llvm::all_of(View.accesses(),
                       [&](const Access *A) { return restFits(*A); }) ||
         !llvm::all_of(View.Kernel.all<Comparison>(),
                       [&](const Comparison &C) { return boundFits(C); })))
      Worst.doubt();
    return Worst;
  }

private:
  void checkIndex(const Access &A) {
    NumberRef Widened = nullptr;
    walkSteps(A.Address.Offset, [&](NumberRef N) {
      if (!isLinear(N) || !N->Value->has(SymbolKind::Index))
        return false;
      if (const auto *Variable = dyn_cast_or_null<VarDecl>(N->Variable);
          Variable && sizeOf(File.ast(), Variable->getType()) == 8)
        Widened = N;
      if (!isNarrow(N))
        return true;
      if (!Tested.insert(N).second)
        return false;
      WrappedStep Candidate(WrappedStep::Index, N);
      Candidate.Wanted = File.ideal().normalize(N->Exact);
      Candidate.Widened =
          Widened && derivesFrom(Widened, N) ? Widened : nullptr;
      Candidate.IsStoredNarrow = isStoredNarrow(A.Address.Offset, N);
      test(Candidate, A.Reached);
      return false;
    });
  }

  void checkIncrement(const LoopIncrement &Loop) {
    if (isNarrow(Loop.Next) && Loop.Next->Value->has(SymbolKind::Index) &&
        Loop.Next->Operands[1]->Value->range().Min >= 0)
      test(WrappedStep(WrappedStep::LoopIncrement, Loop.Next), Loop.Reached);
  }

  /// Whether the steps that checkIndex passes over are proved not to wrap. They
  /// may be meant to, so they draw no finding.
  bool restFits(const Access &A) {
    bool Fits = true;
    bool IsWhole = walkSteps(A.Address.Offset, [&](NumberRef N) {
      if (Fits && N->Exact != N->Value && N->Type.Width <= 32 &&
          Tested.insert(N).second)
        Fits = View.reaching(A)
                   .allowingOverflowInKernel()
                   .where(Terms.exceeds(N->Exact, N->Type.range().Max))
                   .isRefuted();
      return Fits;
    });
    return Fits && IsWhole;
  }

  /// Whether what a thread's position is compared with lost no bits on the
  /// host.
  bool boundFits(const Comparison &C) {
    bool IsLeft = C.Left->Value->has(SymbolKind::Index);
    NumberRef Bound = IsLeft ? C.Right : C.Left;
    return IsLeft == C.Right->Value->has(SymbolKind::Index) ||
           !Tested.insert(Bound).second ||
           findTruncation(File, View.L, Bound).isImpossible();
  }

  void checkAllocation(const Object &Target) {
    if (!Target.Size || !Tested.insert(Target.Size).second)
      return;
    Truncation Found = findTruncation(File, View.L, Target.Size);
    if (Found.isExpected()) {
      WrappedStep Size(WrappedStep::AllocationSize, Found.Step);
      Size.IsStoredNarrow = isStoredNarrow(Target.Size, Found.Step);
      Worst = Overflow{Found, Size};
    } else if (!Found.isImpossible()) {
      Worst.doubt();
    }
  }

  /// A 64-bit count in the grid, with a 64-bit index to receive the product,
  /// shows that the author expects more than 32 bits.
  bool expectsWideData(const WrappedStep &Candidate) const {
    return Candidate.Widened &&
           Candidate.Step->Kind == Number::Step::Operation &&
           llvm::any_of(Axes, [&](unsigned Axis) {
             return sym::mentions(Candidate.Wanted,
                                  File.device().blockIndex(Axis)) &&
                    View.Extents[Axis] && !View.Extents[Axis]->Cap &&
                    llvm::any_of(sizeInputsOf(View.L.Grid[Axis]->Value),
                                 isWide);
           });
  }

  static bool isWide(Term Input) { return Input->range().Max > UINT32_MAX; }

  /// A run whose buffers no GPU could hold does not happen. Where an allocation
  /// is out of sight, it holds at least what the thread at \p Reached touches.
  void keepToMemory(const Path *Reached, Scenario &Question) const {
    SmallVector<Term, 16> Passed = conditionsOf(Reached);
    for (const Access *A : View.accesses()) {
      NumberRef Bytes = A->Address.Target->Size;
      if (!Bytes && llvm::all_of(conditionsOf(A->Reached), [&](Term Condition) {
            return llvm::is_contained(Passed, Condition);
          }))
        Bytes = A->Address.Offset;
      if (Bytes && !Bytes->Value->has(SymbolKind::Opaque))
        Question.unknownUnless(Terms.negate(Terms.exceeds(
            File.ideal().normalize(Bytes->Value), assumed::LargestMemory)));
    }
  }

  void test(const WrappedStep &Candidate, const Path *Reached) {
    Term Fault =
        Terms.exceeds(Candidate.Wanted, Candidate.Step->Type.range().Max);
    if (Fault->is(0))
      return;
    Scenario Question(File, View.L);
    SmallVector<Term, 16> Behind = conditionsOf(Reached);
    llvm::append_range(Behind, geometryOf(View.L));
    Behind.push_back(Candidate.Wanted);
    bool IsWideData = expectsWideData(Candidate);
    for (Term Input : sizeInputsOf(Behind)) {
      if (!IsWideData)
        Question.unexpectedUnless(Question.evidenceFor(Input));
      else if (!isWide(Input))
        Question.unexpectedUnless(
            Terms.negate(Terms.exceeds(Input, assumed::LargestNarrowFactor)));
    }
    keepToMemory(Reached, Question);
    if (Threshold > Occurrence::Unexpected || Worst.happens())
      Question.ignoringUnexpected();
    ScenarioResult Found = Question.running()
                               .allowingOverflowInKernel()
                               .where(Reached)
                               .where(Fault)
                               .solve();
    if (Found.Occurs > Worst.Occurs)
      Worst = Overflow{Found, Candidate};
  }

  const KernelView &View;
  FileAnalysis &File;
  sym::TermContext &Terms;
  Occurrence Threshold;
  llvm::SmallPtrSet<NumberRef, 16> Tested;
  Overflow Worst{ScenarioResult::impossible()};
};

} // namespace

Overflow findOverflow(const KernelView &View, Occurrence Threshold) {
  return OverflowFinder(View, Threshold).run();
}

} // namespace clang::cuda_launch
