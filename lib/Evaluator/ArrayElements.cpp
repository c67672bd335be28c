//===- ArrayElements.cpp - Elements at an index that is a symbol ----------===//

#include "Evaluator/ArrayElements.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Polynomial;

static constexpr size_t MaxWrites = 24;
static constexpr int64_t MaxTableElements = 32;

/// The bytes that \p Size bytes at \p P may be, on the current path.
ArrayElements::Span ArrayElements::spanOf(Pointer P, int64_t Size) {
  sym::IdealArithmetic &Ideal = Run.context().Symbols.Ideal;
  sym::Substitution Bounded;
  for (Term Count :
       sym::symbolsOf(P.Offset->Value, sym::SymbolKind::Iteration)) {
    Integer Last = Count->range().Max;
    for (Term Test : conditionsOf(Run.reached())) {
      if (Test->op() != sym::Op::Less || !sym::mentions(Test, Count))
        continue;
      Polynomial Room =
          Ideal.expand(Test->operand(1)) - Ideal.expand(Test->operand(0));
      if (std::optional<Integer> Trips =
              (Room + Polynomial::factor(Count)).value())
        Last = std::clamp<Integer>(*Trips - 1, 0, Last);
    }
    Bounded[Count] = Terms.opaque({0, Last});
  }
  sym::Range Offsets = Terms.substitute(P.Offset->Value, Bounded)->range();

  Integer Limit = ValueFactory::Unlimited;
  if (const VarDecl *Variable = P.Target->Variable;
      Variable && Variable->getType()->isConstantArrayType())
    Limit = sizeOf(ast(), Variable->getType());
  else if (P.Target->Size)
    Limit = std::clamp<Integer>(P.Target->Size->Value->range().Max, 0, Limit);
  Integer Begin = std::clamp<Integer>(Offsets.Min, 0, Limit);
  return {static_cast<int64_t>(Begin),
          static_cast<int64_t>(std::clamp<Integer>(
              std::min(Offsets.Max, Limit) + Size, Begin, Limit))};
}

/// Null unless something is known of \p Part, and it has not been moved.
const ArrayElements::Knowledge *
ArrayElements::knowledgeOf(const Cell &Part) const {
  const auto *Bytes = Part.Content.as<Unread>();
  auto Found = Bytes && Bytes->Offset == Part.Offset ? Known.find(Bytes->From)
                                                     : Known.end();
  return Found == Known.end() ? nullptr : &Found->second;
}

/// Whether nothing else has been written over the bytes of \p Part since.
bool ArrayElements::isWhole(const Cell &Part) const {
  Span Where = knowledgeOf(Part)->Where;
  return Part.Offset == Where.Begin && Part.end() == Where.End;
}

void ArrayElements::install(const Object *Target, Knowledge What) {
  Span Where = What.Where;
  int64_t Size = Where.End - Where.Begin;
  Aggregate Fresh = Values.filled(Fill::Opaque);
  Known[Fresh.begin()->Content.as<Unread>()->From] = std::move(What);
  Run.update(Target, Values.write(Run.contents(Target), Where.Begin, Size, {},
                                  Values.slice(Fresh, Where.Begin, Size)));
}

std::optional<Integer> ArrayElements::distance(Term From, Term To) {
  sym::IdealArithmetic &Ideal = Run.context().Symbols.Ideal;
  return (Ideal.expand(To) - Ideal.expand(From)).value();
}

void ArrayElements::write(Pointer To, int64_t Size, QualType T,
                          const Value &V) {
  Span Where = spanOf(To, Size);
  Aggregate Old = Run.contents(To.Target);
  SmallVector<const Cell *, 2> Touched;
  for (const Cell &Part : Old)
    if (Part.Offset < Where.End && Where.Begin < Part.end() &&
        knowledgeOf(Part))
      Touched.push_back(&Part);

  Knowledge What;
  if (Touched.empty())
    What.Before = Old;
  // Another member of the same element leaves the earlier ones as they are.
  if (Touched.size() == 1 && isWhole(*Touched.front())) {
    const Cell &Part = *Touched.front();
    const Knowledge &Earlier = *knowledgeOf(Part);
    for (const Element &Other : Earlier.Writes)
      if (std::optional<Integer> Gap = distance(Other.Offset, To.Offset->Value);
          Gap && (*Gap >= Other.Size || -*Gap >= Size))
        What.Writes.push_back(Other);
    if (What.Writes.size() == Earlier.Writes.size())
      What.Before = Earlier.Before;
    Where = {std::min(Where.Begin, Part.Offset),
             std::max(Where.End, Part.end())};
  }

  if (const auto *Parts = V.as<Aggregate>()) {
    What.Writes.push_back({To.Offset->Value, Size, {}, {}});
    for (const Cell &Part : *Parts)
      if (!Part.Type.isNull() && Part.end() <= Size)
        What.Writes.push_back({Terms.add(To.Offset->Value, Part.Offset),
                               Part.Size, Part.Type, Part.Content});
  } else {
    What.Writes.push_back({To.Offset->Value, Size, T, V});
  }
  if (What.Writes.size() > MaxWrites)
    What = {};
  What.Where = Where;
  install(To.Target, std::move(What));
}

/// Nothing unless each iteration writes bytes of its own.
std::optional<ArrayElements::Series>
ArrayElements::seriesOf(const Knowledge &Written, const LoopPass &Pass) {
  sym::IdealArithmetic &Ideal = Run.context().Symbols.Ideal;
  Series Loop{Pass.Count, Pass.Goes, Pass.Trips, Pass.FirstNewObject, 0, {}};
  sym::Range Touched = {sym::Range::Infinity, 0};
  for (Element Each : Written.Writes) {
    Polynomial Offset = Ideal.expand(Each.Offset);
    Integer First = Offset.constantPart();
    std::optional<Integer> Stride = Offset.coefficientOf(Pass.Count).value();
    if (!Stride || *Stride <= 0 || (Loop.Stride && Loop.Stride != *Stride) ||
        Offset.monomials().size() != 1U + (First != 0))
      return std::nullopt;
    Loop.Stride = *Stride;
    Touched = {std::min(Touched.Min, First),
               std::max(Touched.Max, First + Each.Size)};
    Each.Offset = Terms.constant(First);
    Loop.Elements.push_back(Each);
  }
  if (Loop.Elements.empty() || Touched.Max - Touched.Min > Loop.Stride)
    return std::nullopt;
  return Loop;
}

void ArrayElements::repeat(const LoopPass &Pass) {
  const StateFactory &States = Run.states();
  for (const Object *Target : States.changedSince(Pass.Head, Pass.End)) {
    if (Target->Kind == Storage::Stack && !Pass.Head.Contents.contains(Target))
      continue;
    for (const Cell &Part : States.contents(Pass.End, Target)) {
      const Knowledge *Written = knowledgeOf(Part);
      if (!Written || !Written->Before || !isWhole(Part) ||
          !areIdentical(Values.slice(*Written->Before, Part.Offset, Part.Size),
                        Values.slice(States.contents(Pass.Head, Target),
                                     Part.Offset, Part.Size)))
        continue;
      Knowledge All;
      All.Where = Written->Where;
      All.Filled = seriesOf(*Written, Pass);
      if (All.Filled)
        install(Target, std::move(All));
    }
  }
}

/// A buffer that was made as \p Like was. The same for the same \p Index.
Pointer ArrayElements::another(const Object *Like, NumberRef Size, Term Index) {
  const Object *&Instance = Instances[{Like, Index}];
  if (!Instance) {
    Object *Made = Values.create(Like->Kind, Fill::Opaque, Like->Owner);
    Made->Size = Size;
    Made->Allocation = Like->Allocation;
    Made->AllocatedIn = Like->AllocatedIn;
    if (Run.context().MayBeRegistered.contains(Like))
      Run.context().MayBeRegistered.insert(Made);
    Instance = Made;
  }
  return Values.startOf(Instance);
}

/// What \p V, which one iteration of \p Loop wrote, is in the one at \p Index.
Value ArrayElements::inIteration(const Series &Loop, const Value &V,
                                 Term Index) {
  // A symbol from inside the loop stands for another value each time.
  auto At = [&](NumberRef N) -> NumberRef {
    if (llvm::any_of(sym::symbolsOf(N->Value), [&](Term Symbol) {
          return Symbol->id() > Loop.Count->id();
        }))
      return nullptr;
    sym::Substitution Chosen = {{Loop.Count, Index}};
    Term Instance = Terms.substitute(N->Value, Chosen);
    return Instance == N->Value ? N : Numbers.leaf(Instance, N->Source);
  };
  if (V.number())
    return At(V.number()) ? At(V.number()) : Value();
  const auto *P = V.as<Pointer>();
  NumberRef Offset = P ? At(P->Offset) : nullptr;
  if (!Offset)
    return {};
  const Object *Target = P->Target;
  if (!Target || Target->Serial < Loop.FirstNewObject)
    return Pointer{Target, Offset};
  if (!Target->Allocation || !Target->Size || !At(Target->Size))
    return {};
  return Values.advance(another(Target, At(Target->Size), Index), Offset);
}

/// The known elements among the \p Size bytes at \p Offset, which never reach
/// beyond \p End. Their own offsets are from there.
SmallVector<ArrayElements::Element, 2>
ArrayElements::elementsNear(const Knowledge &What, Term Offset, int64_t Size,
                            int64_t End) {
  SmallVector<Element, 2> Near;
  auto Add = [&](Element Found, Term At) {
    std::optional<Integer> Gap = distance(Offset, At);
    bool IsInside = Gap && *Gap >= 0 && *Gap + Found.Size <= Size &&
                    !Found.Content.isUnknown();
    if (IsInside)
      Near.push_back(
          {Terms.constant(*Gap), Found.Size, Found.Type, Found.Content});
    return IsInside;
  };
  for (const Element &Written : What.Writes)
    Add(Written, Written.Offset);
  if (!What.Filled)
    return Near;

  const Series &Loop = *What.Filled;
  Polynomial Wanted = Run.context().Symbols.Ideal.expand(Offset);
  for (const Element &Each : Loop.Elements) {
    // The first of these elements that is at the offset or after it.
    Integer First = *Each.Offset->value();
    Integer Gap =
        ((First - Wanted.constantPart()) % Loop.Stride + Loop.Stride) %
        Loop.Stride;
    std::optional<Polynomial> Steps =
        (Wanted + Polynomial::constant(Gap - First))
            .dividedBy(Polynomial::constant(Loop.Stride));
    if (!Steps)
      continue;
    Term Index = Steps->toTerm(Terms);
    sym::Substitution Chosen = {{Loop.Count, Index}};
    bool IsWritten = Index->range().Min >= 0 &&
                     (End - Size + Gap < First + Loop.Stride * Loop.Trips ||
                      (Loop.Goes->op() == sym::Op::Less &&
                       Run.decide(Terms.substitute(Loop.Goes, Chosen))->is(1)));
    if (IsWritten && Add(Each, Terms.add(Offset, Gap)))
      Near.back().Content = inIteration(Loop, Each.Content, Index);
  }
  return Near;
}

/// One of the pointers that were written one by one. Of many that are alike,
/// another of their kind.
Value ArrayElements::readPointers(Pointer From, QualType T, Span Within) {
  Term Offset = From.Offset->Value;
  Polynomial Moving = Run.context().Symbols.Ideal.expand(Offset).filter(
      [](const sym::Monomial &M) { return !M.Factors.empty(); });
  int64_t Size = sizeOf(ast(), T);
  Integer Stride = Moving.monomials().size() == 1
                       ? Moving.monomials().front().Coefficient
                       : Size;
  Aggregate Contents = Run.contents(From.Target);
  // A vector that has grown ends with the last of its elements.
  if (From.Target->Kind == Storage::HostContainer && !From.Target->Size &&
      Contents.begin() != Contents.end())
    Within.End = std::min(Within.End, std::prev(Contents.end())->Offset);
  if (Stride < Size || Within.End - Within.Begin > MaxTableElements * Stride)
    return {};

  SmallVector<const Cell *> Entries;
  for (Integer At = Within.Begin; At + Size <= Within.End; At += Stride) {
    const Cell *Entry = llvm::find_if(
        Contents, [&](const Cell &Part) { return Part.Offset == At; });
    if (Entry == Contents.end() || !Entry->Content.as<Pointer>() ||
        !Entry->Content.as<Pointer>()->Target)
      return {};
    Entries.push_back(Entry);
  }
  if (Entries.empty())
    return {};

  Value Chosen = Entries.back()->Content;
  for (const Cell *Entry : llvm::drop_begin(llvm::reverse(Entries)))
    Chosen = Values.merge(Terms.equal(Offset, Terms.constant(Entry->Offset)),
                          Entry->Content, Chosen);
  if (!Chosen.isUnknown() && !Offset->has(sym::SymbolKind::Opaque))
    return Chosen;
  const Object *Like = Entries.front()->Content.as<Pointer>()->Target;
  bool AreAlike = llvm::all_of(Entries, [&](const Cell *Entry) {
    Pointer P = *Entry->Content.as<Pointer>();
    return P.Offset->Value->is(0) && P.Target->isOnDevice() && P.Target->Size &&
           P.Target->Allocation == Like->Allocation &&
           P.Target->Size->Value == Like->Size->Value;
  });
  return AreAlike ? another(Like, Like->Size, Offset) : Value();
}

Value ArrayElements::read(Pointer From, QualType T) {
  Term Offset = From.Offset->Value;
  Aggregate Contents = Run.contents(From.Target);
  bool MayBeTable = !Offset->isConstant() && T->isPointerType();
  if (!MayBeTable && llvm::none_of(Contents, [&](const Cell &Part) {
        return knowledgeOf(Part);
      }))
    return {};

  int64_t Size = sizeOf(ast(), T);
  Span Within = spanOf(From, Size);
  const Cell *Part = llvm::find_if(Contents, [&](const Cell &C) {
    return C.Offset <= Within.Begin && Within.End <= C.end();
  });
  const Knowledge *What = Part == Contents.end() ? nullptr : knowledgeOf(*Part);
  if (!What)
    return MayBeTable ? readPointers(From, T, Within) : Value();

  Aggregate Found;
  for (const Element &Near : elementsNear(*What, Offset, Size, Within.End))
    Found = Values.write(Found, static_cast<int64_t>(*Near.Offset->value()),
                         Near.Size, Near.Type, Near.Content);
  return Found.begin() == Found.end() ? Value() : Values.read(Found, 0, T);
}

} // namespace clang::cuda_launch
