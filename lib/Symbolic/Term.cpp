//===- Term.cpp - Making and walking terms --------------------------------===//

#include "Symbolic/Term.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

/// The first symbols, which are a thread's indices and the device's properties,
/// have a bit to themselves.
static constexpr unsigned OwnFilterBits = 14;

static uint64_t filterBit(unsigned Id) {
  return uint64_t(1) << (Id < OwnFilterBits
                             ? Id
                             : OwnFilterBits + Id % (64 - OwnFilterBits));
}

bool TermContext::EntryInfo::isEqual(Entry A, Entry B) {
  // Only the empty and the tombstone key have a hash of zero.
  if (A.Hash != B.Hash || A.Hash == 0)
    return A.Node == B.Node;
  auto Identity = [](Term T) {
    return std::tie(T->Kind, T->Type.Width, T->Type.IsSigned, T->Values.Min,
                    T->Operands);
  };
  return Identity(A.Node) == Identity(B.Node);
}

Term TermContext::intern(const TermNode &Node) {
  // This is the analysis's hottest path, where hash_combine shows.
  static constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
  auto Key = (static_cast<uint64_t>(Node.Values.Min) << 8 |
              static_cast<unsigned>(Node.Kind)) *
             GoldenRatio;
  for (Term Operand : Node.Operands)
    Key = (rotl(Key, 32) ^ Operand->Id) * GoldenRatio;
  auto [Slot, IsNew] =
      Unique.insert({&Node, static_cast<unsigned>(Key >> 32) | 1U << 31});
  if (IsNew)
    Slot->Node = store(Node);
  return Slot->Node;
}

Term TermContext::store(TermNode Node) {
  Node.Id = NextId++;
  Node.Operands = Node.Operands.copy(Allocator);
  Node.Name = Node.Name.copy(Allocator);
  if (Node.Kind == Op::Symbol)
    Node.Symbols = filterBit(Node.Id);
  for (Term Operand : Node.Operands)
    Node.Symbols |= Operand->Symbols;
  return new (Allocator.Allocate<TermNode>()) TermNode(Node);
}

Term TermContext::constant(Integer Value) {
  TermNode Node;
  Node.Values = Range::point(Value);
  return intern(Node);
}

Term TermContext::symbol(SymbolKind Kind, StringRef Name, Range Values,
                         ArrayRef<Term> DependsOn) {
  TermNode Node;
  Node.Kind = Op::Symbol;
  Node.Values = Values;
  Node.SymbolKinds = TermNode::bit(Kind);
  Node.Operands = DependsOn;
  Node.Name = Name;
  return store(Node);
}

void TermContext::rename(Term Symbol, StringRef Name) {
  const_cast<TermNode *>(Symbol)->Name = Name.copy(Allocator);
}

Term TermContext::make(Op Kind, ArrayRef<Term> Operands, IntegerType Type) {
  TermNode Node;
  Node.Kind = Kind;
  Node.Type = Type;
  Node.Operands = Operands;
  Range Ranges[3];
  for (auto [Index, Operand] : enumerate(Operands)) {
    Ranges[Index] = Operand->Values;
    Node.Depth = std::max(Node.Depth, Operand->Depth + 1);
    Node.SymbolKinds |= Operand->SymbolKinds;
  }
  Node.Values = apply(Kind, Ranges[0], Ranges[1], Ranges[2], Type);

  if (Node.Values.isPoint())
    return constant(Node.Values.Min);
  if (Term Simpler = simplify(Kind, Operands, Type))
    return Simpler;
  // Constants that do not fold are undefined, or too large to hold.
  if (Node.Depth > MaxDepth || !Node.SymbolKinds)
    return opaque(Node.Values, Operands);
  return intern(Node);
}

Term TermContext::all(ArrayRef<Term> Conditions) {
  if (Conditions.size() <= 1)
    return Conditions.empty() ? truth(true) : Conditions.front();
  size_t Half = Conditions.size() / 2;
  Term Front = all(Conditions.take_front(Half));
  return both(Front, all(Conditions.drop_front(Half)));
}

Term TermContext::substitute(Term Root, Substitution &Map) {
  return rebuild(Root, Map, /*Filter=*/~uint64_t(0));
}

Term TermContext::substitute(Term Root, Substitution &Map,
                             ArrayRef<Term> Symbols) {
  uint64_t Filter = 0;
  for (Term Symbol : Symbols)
    Filter |= Symbol->Symbols;
  return rebuild(Root, Map, Filter);
}

Term TermContext::rebuild(Term Root, Substitution &Map, uint64_t Filter) {
  if (!Root->isConstant() && !(Root->Symbols & Filter))
    return Root;
  if (Term Known = Map.lookup(Root))
    return Known;
  if (Root->isConstant() || Root->op() == Op::Symbol)
    return Root;
  SmallVector<Term, 3> Operands;
  for (Term Operand : Root->operands())
    Operands.push_back(rebuild(Operand, Map, Filter));
  Term Result = Root->operands() == ArrayRef(Operands)
                    ? Root
                    : make(Root->op(), Operands, Root->type());
  Map[Root] = Result;
  return Result;
}

void walk(ArrayRef<Term> Roots, function_ref<bool(Term)> Visit) {
  SmallPtrSet<Term, 32> Seen;
  SmallVector<Term, 32> Pending(reverse(Roots));
  while (!Pending.empty()) {
    Term Next = Pending.pop_back_val();
    if (Seen.insert(Next).second && Visit(Next))
      for (Term Operand : reverse(Next->operands()))
        Pending.push_back(Operand);
  }
}

TermSet symbolsOf(ArrayRef<Term> Roots) {
  TermSet Symbols;
  walk(Roots, [&](Term T) {
    if (T->op() == Op::Symbol)
      Symbols.insert(T);
    return true;
  });
  return Symbols;
}

TermSet symbolsOf(ArrayRef<Term> Roots, SymbolKind Kind) {
  TermSet Symbols = symbolsOf(Roots);
  Symbols.remove_if([&](Term Symbol) { return !Symbol->isSymbol(Kind); });
  return Symbols;
}

bool mentions(Term Root, Term Wanted) {
  auto MayHold = [&](Term T) {
    return T->Id >= Wanted->Id && !(Wanted->Symbols & ~T->Symbols);
  };
  if (!MayHold(Root))
    return false;
  if (Wanted->Kind == Op::Symbol && Wanted->Id < OwnFilterBits)
    return true;
  bool Found = false;
  walk(Root, [&](Term T) {
    Found |= T == Wanted;
    return !Found && MayHold(T);
  });
  return Found;
}

void appendConjuncts(Term Condition, SmallVectorImpl<Term> &Conjuncts) {
  walk(Condition, [&](Term T) {
    if (T->op() != Op::And && !T->is(1))
      Conjuncts.push_back(T);
    return T->op() == Op::And;
  });
}

} // namespace clang::cuda_launch::sym
