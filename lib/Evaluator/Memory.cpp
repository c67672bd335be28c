//===- Memory.cpp - What objects hold -------------------------------------===//

#include "Evaluator/Memory.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// An object with more is forgotten, since each write copies its cells.
static constexpr size_t MaxCells = 192;

void forEachAlternative(sym::TermContext &Terms, const Value &V,
                        llvm::function_ref<void(const Value &, Term)> Visit) {
  const auto *Choice = V.as<Alternatives>();
  if (!Choice)
    return Visit(V, Terms.truth(true));
  for (auto [Arm, Taken] : {std::pair(Choice->Then, Choice->If),
                            std::pair(Choice->Else, Terms.negate(Choice->If))})
    forEachAlternative(Terms, *Arm, [&, If = Taken](const Value &Leaf, Term T) {
      if (Term Both = Terms.both(If, T); !Both->is(0))
        Visit(Leaf, Both);
    });
}

int64_t Memory::sizeOfValue(QualType T) const { return sizeOf(AST, T); }

Aggregate Memory::allocate(ArrayRef<Cell> Cells) {
  if (Cells.size() > MaxCells)
    return filled(Fill::Opaque);
  ArrayRef<Cell> Kept = Cells.copy(Allocator);
  return {Kept.begin(), Kept.end()};
}

Aggregate Memory::filled(Fill Kind) {
  Backing &From = Backings.emplace_back();
  From.Kind = Kind;
  return allocate(Cell{0, Unlimited, QualType(), Unread{&From, 0}});
}

Object *Memory::create(Storage Kind, Fill Initial, unsigned Owner) {
  Object *Target = keep(Object());
  Target->Kind = Kind;
  Target->Owner = Owner;
  Target->Serial = Created++;
  Target->Initial = filled(Initial);
  return Target;
}

Value Memory::arbitrary(QualType T, Fill Kind, StringRef Name) {
  sym::SymbolKind Symbol =
      Kind == Fill::Input ? sym::SymbolKind::Input : sym::SymbolKind::Opaque;
  if (Kind != Fill::Input)
    Name = sym::Anonymous;

  if (std::optional<sym::IntegerType> Type = integerType(AST, T))
    return Kind == Fill::Zero
               ? Zero
               : Numbers.leaf(Terms.symbol(Symbol, Name, Type->range()));
  if (T->isRecordType() || T->isArrayType())
    return filled(Kind);
  if ((!T->isPointerType() && !T->isReferenceType()) ||
      T->getPointeeType()->isFunctionType())
    return {};
  if (Kind == Fill::Zero)
    return startOf(nullptr);

  Object *Target = create(Storage::Unknown, Kind);
  Target->IsFromCaller = Kind == Fill::Input;
  if (T->isPointerType())
    Target->IsNonNull = Terms.symbol(Symbol, "", {0, 1});
  return startOf(Target);
}

/// Appends the part of \p From between \p Begin and \p End, moved by \p Shift.
/// A scalar that is cut is lost.
static void appendSlice(Aggregate From, int64_t Begin, int64_t End,
                        int64_t Shift, SmallVectorImpl<Cell> &Cells) {
  for (Cell C : From) {
    int64_t First = std::max(C.Offset, Begin);
    int64_t Size = std::min(C.end(), End) - First;
    if (Size <= 0)
      continue;
    if (const auto *Bytes = C.Content.as<Unread>())
      C.Content = Unread{Bytes->From, Bytes->Offset + First - C.Offset};
    else if (Size != C.Size)
      continue;
    Cells.push_back({First + Shift, Size, C.Type, C.Content});
  }
}

/// The same bytes as another type, where that is simple.
static Value reinterpret(const Value &V, std::optional<sym::IntegerType> Type,
                         NumberFactory &Numbers) {
  if (!V.number() || !Type)
    return V.number() || Type ? Value() : V;
  return Type->range().contains(V.number()->Value->range())
             ? V
             : Numbers.convert(V.number(), *Type, nullptr);
}

Value Memory::readUnread(Unread Bytes, QualType T, const Expr *Use) {
  Backing &From = *Bytes.From;
  if (From.Kind == Fill::Zero)
    return arbitrary(T, Fill::Zero);
  auto [Entry, IsNew] = From.Read.try_emplace(Bytes.Offset);
  if (IsNew)
    Entry->second = arbitrary(
        T, From.Kind, Use && From.Kind == Fill::Input ? spell(AST, Use) : "");
  return Entry->second;
}

Value Memory::read(Aggregate From, int64_t Offset, QualType T,
                   const Expr *Use) {
  int64_t Size = sizeOfValue(T);
  SmallVector<Cell, 4> Cells;
  appendSlice(From, Offset, Offset + Size, -Offset, Cells);
  if (T->isRecordType() || T->isArrayType())
    return allocate(Cells);
  if (Cells.size() != 1 || Cells.front().Size != Size)
    return arbitrary(T);

  Value Found = Cells.front().Content;
  if (const auto *Bytes = Found.as<Unread>())
    Found = readUnread(*Bytes, T, Use);
  Found = reinterpret(Found, integerType(AST, T), Numbers);
  return Found.isUnknown() ? arbitrary(T) : Found;
}

Aggregate Memory::write(Aggregate To, int64_t Offset, int64_t Size, QualType T,
                        const Value &V) {
  SmallVector<Cell, 8> Cells;
  appendSlice(To, 0, Offset, 0, Cells);
  if (const auto *Parts = V.as<Aggregate>())
    appendSlice(*Parts, 0, Size, Offset, Cells);
  else if (!V.isUnknown())
    Cells.push_back({Offset, Size, T, V});
  appendSlice(To, Offset + Size, Unlimited, 0, Cells);
  return allocate(Cells);
}

Aggregate Memory::contents(const State &S, const Object *Target) const {
  const Aggregate *const *Found = S.Contents.lookup(Target);
  return Found ? **Found : Target->Initial;
}

void Memory::update(State &S, const Object *Target, Aggregate Contents) {
  S.Contents = Stores.add(S.Contents, Target, keep(Contents));
  S.Changes = keep(
      State::Change{Target, S.Changes, S.Changes ? S.Changes->Length + 1 : 1});
}

const Path *Memory::extend(const Path *P, Term Condition) {
  SmallVector<Term, 4> Conjuncts;
  sym::appendConjuncts(Condition, Conjuncts);
  for (Term Conjunct : Conjuncts)
    P = keep(Path{Conjunct, P, P ? P->Length + 1 : 1});
  return P;
}

} // namespace clang::cuda_launch
