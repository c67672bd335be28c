//===- ValueFactory.cpp - Makes objects, structs and pointers -------------===//

#include "Trace/ValueFactory.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// An object with more is forgotten, since each write copies its cells.
static constexpr size_t MaxCells = 192;

static constexpr unsigned MaxAlternatives = 8;

static constexpr int64_t AxisBytes = 4;

Term ValueFactory::supplied(Term Symbol) {
  if (Supplier)
    Suppliers[Symbol] = Supplier;
  return Symbol;
}

Value ValueFactory::arbitrary(QualType T, Fill Kind, StringRef Name) {
  sym::SymbolKind Symbol =
      Kind == Fill::Input ? sym::SymbolKind::Input : sym::SymbolKind::Opaque;
  if (Kind != Fill::Input)
    Name = sym::Anonymous;

  if (Origin && Kind == Fill::Opaque) {
    if (std::optional<sym::IntegerType> Type = integerType(AST, T))
      return Numbers.leaf(derivedSymbol(Type->range()));
    if (T->isRealFloatingType())
      return Datum{derivedSymbol({})};
  }
  if (std::optional<sym::IntegerType> Type = integerType(AST, T))
    return Kind == Fill::Zero ? Zero
                              : Numbers.leaf(supplied(
                                    Terms.symbol(Symbol, Name, Type->range())));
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

Value ValueFactory::unknown(const Expr *E) {
  return E->isGLValue() ? Value() : arbitrary(E->getType());
}

NumberRef ValueFactory::numberOf(const Value &V, QualType T) {
  if (V.number())
    return V.number();
  sym::IntegerType Type = integerType(AST, T).value_or(sym::IntegerType{64});
  return Numbers.leaf(Terms.opaque(Type.range()));
}

Term ValueFactory::isTrue(const Value &V) {
  if (V.number())
    return Terms.isNonZero(V.number()->Value);
  if (V.as<Datum>())
    return derive(AST.BoolTy, V).number()->Value;
  if (const auto *Choice = V.as<Alternatives>()) {
    Term Then = isTrue(*Choice->Then);
    return Terms.select(Choice->If, Then, isTrue(*Choice->Else));
  }
  if (const auto *P = V.as<Pointer>())
    return P->Target && P->Target->IsNonNull ? P->Target->IsNonNull
                                             : Terms.truth(P->Target);
  return V.as<FunctionRef>() ? Terms.truth(true) : Terms.opaque({0, 1});
}

/// How many pointers or functions \p V may be; too many if it is neither.
static unsigned countAlternatives(const Value &V) {
  if (const auto *Choice = V.as<Alternatives>())
    return countAlternatives(*Choice->Then) + countAlternatives(*Choice->Else);
  return V.as<Pointer>() || V.as<FunctionRef>() ? 1 : MaxAlternatives;
}

Value ValueFactory::merge(Term If, const Value &Then, const Value &Else) {
  if (If->isConstant() || areIdentical(Then, Else))
    return If->is(0) ? Else : Then;
  if (Then.number() && Else.number())
    return Numbers.select(If, Then.number(), Else.number());
  if (Then.as<Datum>() || Else.as<Datum>()) {
    Term First = termOf(Then);
    return Datum{Terms.select(If, First, termOf(Else))};
  }
  if (const auto *P = Then.as<Aggregate>(), *Q = Else.as<Aggregate>(); P && Q)
    return merge(If, *P, *Q);
  if (const auto *P = Then.as<Pointer>(), *Q = Else.as<Pointer>();
      P && Q && P->Target == Q->Target)
    return Pointer{P->Target, Numbers.select(If, P->Offset, Q->Offset)};
  if (countAlternatives(Then) + countAlternatives(Else) > MaxAlternatives)
    return {};
  return Alternatives{If, keep(Then), keep(Else)};
}

Object *ValueFactory::create(Storage Kind, Fill Initial, unsigned Owner) {
  Object *Target = keep(Object());
  Target->Kind = Kind;
  Target->Owner = Owner;
  Target->Supplier = Supplier;
  Target->Serial = Created++;
  Target->Initial = filled(Initial);
  return Target;
}

void ValueFactory::identify(const Object *Unknown, Storage Kind, NumberRef Size,
                            const Expr *Allocation) {
  assert(Unknown->Kind == Storage::Unknown && "an object is identified once");
  auto &Described = const_cast<Object &>(*Unknown);
  Described.Kind = Kind;
  Described.Size = Size;
  Described.Allocation = Allocation;
}

void ValueFactory::identifyElements(const Object *Unknown, NumberRef Size) {
  identify(Unknown, Storage::Unknown, Size, nullptr);
  const_cast<Object *>(Unknown)->IsTensor = true;
}

const Object *ValueFactory::surface(Term Handle) {
  const Object *&Surface = Surfaces[Handle];
  if (!Surface)
    Surface = create(Storage::Surface);
  return Surface;
}

bool ValueFactory::isFromStart(Pointer P) const {
  NumberRef Base = P.Offset;
  while (Base->is(sym::Op::Add))
    Base = Base->Operands[0];
  return Base == Zero;
}

Value ValueFactory::advance(const Value &Address, NumberRef Bytes) {
  if (const auto *Choice = Address.as<Alternatives>()) {
    Value Then = advance(*Choice->Then, Bytes);
    return merge(Choice->If, Then, advance(*Choice->Else, Bytes));
  }
  const auto *P = Address.as<Pointer>();
  if (!P)
    return {};
  return Pointer{P->Target, Numbers.compute(sym::Op::Add, P->Offset, Bytes)};
}

Value ValueFactory::advance(const Value &Address, int64_t Bytes) {
  return Bytes == 0 ? Address : advance(Address, Numbers.constant(Bytes));
}

Value ValueFactory::element(const Value &Base, NumberRef Index,
                            int64_t Stride) {
  // A size_t that has wrapped round steps backwards.
  if (Index->Value->range().Max > INT64_MAX)
    Index = Numbers.convert(Index, {64, /*IsSigned=*/true}, nullptr);
  return advance(
      Base, Numbers.compute(sym::Op::Mul, Index, Numbers.constant(Stride)));
}

Aggregate ValueFactory::allocate(ArrayRef<Cell> Cells) {
  if (Cells.size() > MaxCells)
    return filled(Fill::Opaque);
  ArrayRef<Cell> Kept = Cells.copy(Allocator);
  return {Kept.begin(), Kept.end()};
}

Aggregate ValueFactory::filled(Fill Kind) {
  Backing *From = keep(Backing{Kind, Supplier, Origin});
  return allocate(Cell{0, Unlimited, QualType(), Unread{From, 0}});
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

Aggregate ValueFactory::slice(Aggregate From, int64_t Offset, int64_t Size) {
  SmallVector<Cell, 4> Cells;
  appendSlice(From, Offset, Offset + Size, -Offset, Cells);
  return allocate(Cells);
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

Value ValueFactory::readUnread(Unread Bytes, QualType T, const Expr *Use) {
  Backing &From = *Bytes.From;
  if (From.Kind == Fill::Zero)
    return arbitrary(T, Fill::Zero);
  llvm::SaveAndRestore Supplied = suppliedBy(From.Supplier);
  llvm::SaveAndRestore Derived(Origin, From.Origin);
  const std::pair Place(&From, Bytes.Offset);
  if (auto Earlier = FirstReads.find(Place); Earlier != FirstReads.end())
    return Earlier->second;
  Value Read = arbitrary(
      T, From.Kind, Use && From.Kind == Fill::Input ? spell(AST, Use) : "");
  return FirstReads[Place] = Read;
}

Value ValueFactory::read(Aggregate From, int64_t Offset, QualType T,
                         const Expr *Use) {
  int64_t Size = sizeOf(AST, T);
  if (T->isRecordType() || T->isArrayType())
    return slice(From, Offset, Size);
  SmallVector<Cell, 4> Cells;
  appendSlice(From, Offset, Offset + Size, -Offset, Cells);
  if (Cells.size() != 1 || Cells.front().Size != Size)
    return arbitrary(T);

  Value Found = Cells.front().Content;
  if (const auto *Bytes = Found.as<Unread>())
    Found = readUnread(*Bytes, T, Use);
  Found = reinterpret(Found, integerType(AST, T), Numbers);
  return Found.isUnknown() ? arbitrary(T) : Found;
}

Aggregate ValueFactory::write(Aggregate To, int64_t Offset, QualType T,
                              const Value &V) {
  return write(To, Offset, sizeOf(AST, T), T, V);
}

Aggregate ValueFactory::write(Aggregate To, int64_t Offset, int64_t Size,
                              QualType T, const Value &V) {
  SmallVector<Cell, 8> Cells;
  appendSlice(To, 0, Offset, 0, Cells);
  if (const auto *Parts = V.as<Aggregate>())
    appendSlice(*Parts, 0, Size, Offset, Cells);
  else if (!V.isUnknown())
    Cells.push_back({Offset, Size, T, V});
  appendSlice(To, Offset + Size, Unlimited, 0, Cells);
  return allocate(Cells);
}

namespace {
/// A stretch of bytes in which neither of two aggregates starts or ends a cell.
struct Stretch {
  int64_t Offset;
  int64_t Size;
  /// The cell that holds it on each side, if one does.
  const Cell *Sides[2];

  /// Unknown for part of a scalar.
  Value content(unsigned Side) const {
    const Cell *C = Sides[Side];
    if (const Unread *Bytes = C ? C->Content.as<Unread>() : nullptr)
      return Unread{Bytes->From, Bytes->Offset + Offset - C->Offset};
    return C && C->Size == Size ? C->Content : Value();
  }
};
} // namespace

static SmallVector<Stretch, 8> align(Aggregate A, Aggregate B) {
  SmallVector<int64_t, 16> Edges;
  for (Aggregate Side : {A, B})
    for (const Cell &C : Side)
      Edges.append({C.Offset, C.end()});
  llvm::sort(Edges);
  Edges.erase(llvm::unique(Edges), Edges.end());

  auto CellAt = [](Aggregate In, int64_t Offset) -> const Cell * {
    const Cell *Found = llvm::partition_point(
        In, [&](const Cell &C) { return C.end() <= Offset; });
    return Found != In.end() && Found->Offset <= Offset ? Found : nullptr;
  };
  SmallVector<Stretch, 8> Stretches;
  for (size_t Index = 1; Index < Edges.size(); ++Index) {
    int64_t Offset = Edges[Index - 1];
    Stretches.push_back({Offset,
                         Edges[Index] - Offset,
                         {CellAt(A, Offset), CellAt(B, Offset)}});
  }
  return Stretches;
}

SmallVector<std::pair<int64_t, int64_t>>
ValueFactory::differences(Aggregate A, Aggregate B) {
  SmallVector<std::pair<int64_t, int64_t>> Different;
  for (const Stretch &S : align(A, B))
    if (!areIdentical(S.content(0), S.content(1)))
      Different.push_back({S.Offset, S.Size});
  return Different;
}

Aggregate ValueFactory::merge(Term If, Aggregate Then, Aggregate Else) {
  SmallVector<Cell, 8> Cells;
  for (const Stretch &S : align(Then, Else)) {
    Value Sides[] = {S.content(0), S.content(1)};
    QualType Type;
    for (const Cell *C : S.Sides)
      if (C && C->Size == S.Size && !C->Type.isNull())
        Type = C->Type;
    for (Value &Side : Sides)
      if (const auto *Bytes = Side.as<Unread>(); Bytes && !Type.isNull())
        Side = readUnread(*Bytes, Type, nullptr);

    Value Merged = merge(If, Sides[0], Sides[1]);
    if (Merged.isUnknown())
      Cells.push_back(
          {S.Offset, S.Size, {}, mergeUnread(If, Sides[0], Sides[1])});
    else
      Cells.push_back({S.Offset, S.Size, Type, Merged});
  }
  return allocate(Cells);
}

Dimensions ValueFactory::dimensionsOf(const Value &Dim3) {
  Dimensions Parts;
  const auto *Fields = Dim3.as<Aggregate>();
  QualType T = AST.UnsignedIntTy;
  for (unsigned Axis : Axes)
    Parts[Axis] =
        numberOf(Fields ? read(*Fields, Axis * AxisBytes, T) : Value(), T);
  return Parts;
}

Value ValueFactory::dim3Of(const Dimensions &Parts) {
  Aggregate Fields;
  for (unsigned Axis : Axes)
    Fields = write(Fields, Axis * AxisBytes, AST.UnsignedIntTy, Parts[Axis]);
  return Fields;
}

} // namespace clang::cuda_launch
