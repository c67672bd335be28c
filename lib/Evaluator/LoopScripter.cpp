//===- LoopScripter.cpp - Writes a loop into a script ---------------------===//

#include "Evaluator/LoopScripter.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// What changes through pointers and calls only shows once the body has run.
static constexpr unsigned MaxScriptPasses = 6;

/// Returns whether that was news. Bytes that are used in two ways lose their
/// type.
bool LoopScripter::add(Changing Bytes) {
  auto Overlaps = [&](const Changing &Known) {
    return Known.Target == Bytes.Target &&
           Known.Offset < Bytes.Offset + Bytes.Size &&
           Bytes.Offset < Known.Offset + Known.Size;
  };
  Changing Joined = Bytes;
  for (const Changing &Known : llvm::make_filter_range(Changes, Overlaps)) {
    bool Covers = Known.Offset <= Bytes.Offset &&
                  Bytes.Offset + Bytes.Size <= Known.Offset + Known.Size;
    if (Covers && (Known.Type.isNull() || Known.Size == Bytes.Size))
      return false;
    int64_t End =
        std::max(Joined.Offset + Joined.Size, Known.Offset + Known.Size);
    Joined.Offset = std::min(Joined.Offset, Known.Offset);
    Joined.Size = End - Joined.Offset;
    Joined.Type = {};
  }
  llvm::erase_if(Changes, Overlaps);
  Changes.push_back(Joined);
  return true;
}

/// Most loops change nothing but what their text assigns to, and then take one
/// pass.
void LoopScripter::addAssigned(const Loop &L) {
  for (const Expr *Target : L.Assigned) {
    if (!Target->getType()->isScalarType() ||
        !Run.frame().Variables.contains(baseVariable(Target)))
      continue;
    Value Address = Code.evaluate(Target);
    if (const auto *P = Address.as<Pointer>();
        P && P->Target && P->Target->Kind == Storage::Stack &&
        P->Offset->Value->isConstant())
      add({P->Target, static_cast<int64_t>(*P->Offset->Value->value()),
           sizeOf(ast(), Target->getType()), Target->getType()});
  }
}

Value LoopScripter::contentOf(const Changing &Bytes, const State &In) {
  Aggregate Whole = Run.states().contents(In, Bytes.Target);
  return Bytes.Type.isNull() ? Values.slice(Whole, Bytes.Offset, Bytes.Size)
                             : Values.read(Whole, Bytes.Offset, Bytes.Type);
}

/// Adds what the iteration that began at \p Head has changed. Returns whether
/// there was more of it.
bool LoopScripter::addChanges(const State &Head) {
  bool HasGrown = false;
  for (Changing &Bytes : Changes) {
    if (Bytes.Type.isNull() || !Bytes.Type->isPointerType())
      continue;
    Value Before = contentOf(Bytes, Head);
    Value After = contentOf(Bytes, Run.state());
    const auto *P = Before.as<Pointer>();
    const auto *Q = After.as<Pointer>();
    if (!P || !Q || P->Target != Q->Target) {
      Bytes.Type = {};
      HasGrown = true;
    }
  }
  for (const Object *Target : Run.states().changedSince(Head, Run.state())) {
    if (!Head.Contents.contains(Target))
      continue;
    Aggregate After = Run.contents(Target);
    for (auto [Offset, Size] : ValueFactory::differences(
             Run.states().contents(Head, Target), After)) {
      Aggregate Part = Values.slice(After, Offset, Size);
      HasGrown |=
          add({Target, Offset, Size,
               llvm::hasSingleElement(Part) ? Part.begin()->Type : QualType()});
    }
  }
  return HasGrown;
}

/// Puts a new symbol in the place of those bytes.
void LoopScripter::enter(Changing &Bytes) {
  Value First = contentOf(Bytes, Run.state());
  Bytes.First = Values.termOf(First);
  const auto *P = First.as<Pointer>();
  auto [Symbol, Current] = Values.placeholder(P ? ast().LongTy : Bytes.Type);
  if (P)
    Current = Pointer{P->Target, Current.number()};
  Bytes.Symbol = Symbol;
  Run.update(Bytes.Target,
             Values.write(Run.contents(Bytes.Target), Bytes.Offset, Bytes.Size,
                          Bytes.Type, Current));
}

void LoopScripter::write(const Loop &L,
                         llvm::function_ref<void(Jumps &)> Iterate) {
  addAssigned(L);
  if (!Run.isLive())
    return;
  const Execution::Checkpoint Entry = Run.checkpoint();
  for (unsigned Pass = 1; Pass <= MaxScriptPasses; ++Pass) {
    for (Changing &Bytes : Changes)
      enter(Bytes);
    Run.assume(Terms.opaque({0, 1}));
    const State Head = Run.state();
    Run.script(LoopStart{Head.Reached});
    Jumps Exits;
    Iterate(Exits);
    if (Run.isOverBudget())
      break;
    if (Run.isLive() && addChanges(Head)) {
      Run.restore(Entry);
      continue;
    }

    for (const Changing &Bytes : Changes)
      Run.trace().Events.emplace_back(Values.keep(
          ScriptStep{Carried{Bytes.Symbol, Bytes.First,
                             Values.termOf(contentOf(Bytes, Run.state()))}}));
    Run.trace().Events.emplace_back(Values.keep(
        ScriptStep{LoopEnd{Run.isLive() ? Run.reached() : nullptr}}));
    Run.leave();
    Run.land(Exits);
    return;
  }
  Run.restore(Entry);
  Run.giveUp(Run.isOverBudget()
                 ? "the budget for evaluating a function ran out"
                 : "what a loop changes could not be worked out");
}

} // namespace clang::cuda_launch
