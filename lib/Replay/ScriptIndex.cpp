//===- ScriptIndex.cpp - A script, ready to be run ------------------------===//

#include "Replay/ScriptIndex.h"
#include <numeric>

namespace clang::cuda_launch {

ScriptIndex::ScriptIndex(const Trace &Written, const DeviceSymbols &Device,
                         unsigned FirstSymbol, unsigned FirstObject)
    : Written(Written), Device(Device), FirstSymbol(FirstSymbol),
      FirstObject(FirstObject) {
  SmallVector<LoopSteps, 4> Open;
  for (const ScriptStep *Step : Written.all<const ScriptStep *>()) {
    auto Position = static_cast<unsigned>(Steps.size());
    if (const auto *Made = Step->as<Transfer>()) {
      add(*Made, Open);
    } else if (const auto *Held = Step->as<Meeting>()) {
      add(*Held, Open);
    } else if (const auto *Start = Step->as<LoopStart>()) {
      Definitions[Start->Inside->Condition] = Position;
      Open.push_back({Position});
    } else if (const auto *Value = Step->as<Carried>()) {
      define(Value->Symbol, Open);
      Definitions[Value->Symbol] = Open.back().Start;
      Open.back().Values.push_back(Value);
      Terms.insert(Value->First);
      Terms.insert(Value->Next);
    } else if (const auto *End = Step->as<LoopEnd>()) {
      use(End->Continues);
      LoopSteps Loop = Open.pop_back_val();
      Loop.End = Position;
      Loop.Waits = onlyPolls(Loop);
      HasUnknownMeetings |= Loop.Waits;
      Loops.try_emplace(Loop.Start, std::move(Loop));
    } else if (const auto *Stop = Step->as<Halt>()) {
      use(Stop->Reached);
    } else if (Step->as<Escape>()) {
      for (LoopSteps &Loop : Open)
        Loop.WritesSharedMemory = true;
    }
    Steps.push_back(Step);
  }
}

void ScriptIndex::use(const Path *Reached) {
  for (; Reached && Paths.insert(Reached).second; Reached = Reached->Previous)
    Terms.insert(Reached->Condition);
}

void ScriptIndex::define(Term Symbol, MutableArrayRef<LoopSteps> Open) {
  Definitions[Symbol] = Steps.size();
  for (LoopSteps &Loop : Open)
    Loop.Defined.push_back(Symbol);
}

void ScriptIndex::add(const Transfer &Made, MutableArrayRef<LoopSteps> Open) {
  use(Made.Reached);
  Terms.insert(Made.Address.Offset->Value);
  if (Made.Moved && Made.writes())
    Terms.insert(Made.Moved);
  else if (Made.Moved)
    define(Made.Moved, Open);
  const Object *Target = Made.Address.Target;
  if (Made.writes())
    Stored.insert(Target);
  if (!Target->isShared() && !(isUntraced(Target) && Made.writes()))
    return;
  Grains[Target] = std::gcd(Grains.lookup(Target), Made.Bytes & -Made.Bytes);
  for (LoopSteps &Loop : Open) {
    Loop.UsesSharedMemory = true;
    Loop.WritesSharedMemory |= Made.writes();
  }
}

void ScriptIndex::add(const Meeting &Held, MutableArrayRef<LoopSteps> Open) {
  use(Held.Reached);
  for (Term Used : {Held.Mask, Held.Given, Held.From})
    if (Used)
      Terms.insert(Used);
  if (Held.Result)
    define(Held.Result, Open);
  HasUnknownMeetings |= Held.What == Meeting::Unknown;
  for (LoopSteps &Loop : Open)
    Loop.Meets = true;
}

/// Whether what ends \p Loop is an atomic operation or a volatile read, and not
/// a counter of its own.
bool ScriptIndex::onlyPolls(const LoopSteps &Loop) const {
  bool Polls = llvm::any_of(
      ArrayRef(Steps).drop_front(Loop.Start), [](const ScriptStep *Step) {
        const auto *Made = Step->as<Transfer>();
        return Made && (Made->How == Access::Atomic ||
                        (Made->How == Access::Read && Made->isVolatile()));
      });
  bool Counts = llvm::any_of(Loop.Values, [](const Carried *Value) {
    return Value->Next->op() != sym::Op::Select &&
           Value->Next->op() != sym::Op::Symbol &&
           sym::mentions(Value->Next, Value->Symbol);
  });
  bool HasBarrier = llvm::any_of(
      ArrayRef(Steps).drop_front(Loop.Start), [](const ScriptStep *Step) {
        return Step->as<Meeting>() &&
               Step->as<Meeting>()->What == Meeting::BlockBarrier;
      });
  return Polls && !Counts && !HasBarrier;
}

std::optional<unsigned> ScriptIndex::definitionOf(Term Symbol) const {
  auto Found = Definitions.find(Symbol);
  return Found == Definitions.end() ? std::nullopt
                                    : std::optional(Found->second);
}

sym::TermSet ScriptIndex::placingSymbols() const {
  SmallVector<Term> Offsets;
  llvm::DenseMap<Term, const Carried *> Values;
  for (const ScriptStep *Step : Steps) {
    if (const auto *Value = Step->as<Carried>())
      Values[Value->Symbol] = Value;
    else if (const auto *Made = Step->as<Transfer>();
             Made && Made->Address.Target->isShared())
      Offsets.push_back(Made->Address.Offset->Value);
  }
  sym::TermSet Symbols = sym::symbolsOf(Offsets);
  for (size_t Next = 0; Next < Symbols.size(); ++Next)
    if (const Carried *Value = Values.lookup(Symbols[Next]))
      Symbols.set_union(sym::symbolsOf({Value->First, Value->Next}));
  return Symbols;
}

bool ScriptIndex::isUniform(const Path *Reached) const {
  llvm::SetVector<Term> Deciding;
  auto AddPath = [&](const Path *P) {
    for (; P; P = P->Previous)
      Deciding.insert(P->Condition);
  };
  AddPath(Reached);
  for (size_t Next = 0; Next < Deciding.size(); ++Next) {
    Term T = Deciding[Next];
    if (std::optional<unsigned> Position = definitionOf(T)) {
      // Memory and other threads may give each thread a value of its own.
      if (!Steps[*Position]->as<LoopStart>())
        return false;
      const LoopSteps &Loop = loopAt(*Position);
      AddPath(Steps[Loop.End]->as<LoopEnd>()->Continues);
      for (const Carried *Value : Loop.Values) {
        if (Value->Symbol != T)
          continue;
        Deciding.insert(Value->First);
        Deciding.insert(Value->Next);
      }
    } else if (T->op() != sym::Op::Symbol) {
      Deciding.insert(T->operands().begin(), T->operands().end());
    } else if (T == Device.lane() ||
               llvm::any_of(Axes,
                            [&](unsigned Axis) {
                              return T == Device.threadIndex(Axis);
                            }) ||
               (T->isSymbol(sym::SymbolKind::Opaque) && !isFromHost(T))) {
      return false;
    }
  }
  return true;
}

} // namespace clang::cuda_launch
