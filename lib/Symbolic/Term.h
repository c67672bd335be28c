//===- Term.h - Integer expressions over symbols --------------------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_TERM_H
#define CUDA_LAUNCH_SYMBOLIC_TERM_H

#include "Symbolic/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"

namespace clang::cuda_launch::sym {

class TermNode;

/// Terms are unique within their TermContext, so equal terms are one pointer.
using Term = const TermNode *;
using TermSet = llvm::SmallSetVector<Term, 8>;
using Substitution = llvm::DenseMap<Term, Term>;

enum class SymbolKind {
  /// A parameter or a size read at run time. A witness chooses it.
  Input,
  /// A thread's or a block's index. A witness chooses it, the higher the
  /// better.
  Index,
  /// The number of a loop's iteration. A witness chooses it, the lower the
  /// better.
  Iteration,
  /// A witness must hold whatever it is.
  Opaque,
};

/// The name of an opaque symbol that stands for nothing in particular.
inline constexpr llvm::StringLiteral Anonymous = "?";

class TermNode {
public:
  Op op() const { return Kind; }
  /// For an opaque symbol, the terms that it is known to depend on.
  llvm::ArrayRef<Term> operands() const { return Operands; }
  Term operand(unsigned Index) const { return Operands[Index]; }
  /// The type that Wrap converts to.
  IntegerType type() const { return Type; }
  Range range() const { return Values; }
  llvm::StringRef name() const { return Name; }
  /// Higher than that of any operand.
  unsigned id() const { return Id; }

  bool isConstant() const { return Kind == Op::Constant; }
  bool is(Integer Value) const { return Values.is(Value); }
  std::optional<Integer> value() const {
    return isConstant() ? std::optional(Values.Min) : std::nullopt;
  }
  bool isSymbol(SymbolKind Wanted) const {
    return Kind == Op::Symbol && has(Wanted);
  }
  /// Whether such a symbol occurs, not looking into opaque ones.
  bool has(SymbolKind Wanted) const { return SymbolKinds & bit(Wanted); }

private:
  friend class TermContext;
  friend bool mentions(Term Root, Term Wanted);
  static unsigned bit(SymbolKind K) { return 1U << static_cast<unsigned>(K); }

  Range Values;
  Op Kind = Op::Constant;
  IntegerType Type;
  unsigned Id = 0;
  unsigned Depth = 0;
  unsigned SymbolKinds = 0;
  /// A Bloom filter of the symbols under it, also under opaque ones.
  uint64_t Symbols = 0;

  llvm::ArrayRef<Term> Operands;
  llvm::StringRef Name;
};

/// Owns terms, and simplifies each as it is made.
class TermContext {
public:
  /// A deeper term becomes opaque, so that recursion over terms is safe.
  static constexpr unsigned MaxDepth = 160;

  Term constant(Integer Value);
  Term truth(bool Value) { return constant(Value); }
  /// A new symbol, distinct from all others whatever its name.
  Term symbol(SymbolKind Kind, llvm::StringRef Name, Range Values,
              llvm::ArrayRef<Term> DependsOn = {});
  Term opaque(Range Values, llvm::ArrayRef<Term> DependsOn = {}) {
    return symbol(SymbolKind::Opaque, Anonymous, Values, DependsOn);
  }

  void rename(Term Symbol, llvm::StringRef Name);

  /// Any operation. \p Type is for Wrap.
  Term make(Op Kind, llvm::ArrayRef<Term> Operands, IntegerType Type = {});

  Term add(Term A, Term B) { return make(Op::Add, {A, B}); }
  Term add(Term A, Integer B) { return add(A, constant(B)); }
  Term sub(Term A, Term B) { return make(Op::Sub, {A, B}); }
  Term mul(Term A, Term B) { return make(Op::Mul, {A, B}); }
  Term div(Term A, Term B) { return make(Op::Div, {A, B}); }
  Term rem(Term A, Term B) { return make(Op::Rem, {A, B}); }

  Term wrap(Term A, IntegerType Type) { return make(Op::Wrap, A, Type); }
  Term less(Term A, Term B) { return make(Op::Less, {A, B}); }
  Term atMost(Term A, Term B) { return negate(less(B, A)); }
  Term exceeds(Term A, Integer Limit) { return less(constant(Limit), A); }
  Term equal(Term A, Term B) { return make(Op::Equal, {A, B}); }
  Term isZero(Term A) { return equal(A, constant(0)); }
  Term isNonZero(Term A) { return negate(isZero(A)); }
  Term negate(Term A) { return make(Op::Not, A); }
  Term both(Term A, Term B) { return make(Op::And, {A, B}); }
  Term either(Term A, Term B) { return make(Op::Or, {A, B}); }
  Term select(Term If, Term Then, Term Else) {
    return make(Op::Select, {If, Then, Else});
  }
  Term all(llvm::ArrayRef<Term> Conditions);

  /// Replaces each term that is a key of \p Map, and adds what it rebuilds.
  Term substitute(Term Root, Substitution &Map);
  /// Quicker, where each key has one of \p Symbols in it.
  Term substitute(Term Root, Substitution &Map, llvm::ArrayRef<Term> Symbols);

private:
  /// Holds its hash, so that a probe seldom has to load the term.
  struct Entry {
    Term Node;
    unsigned Hash;
  };
  struct EntryInfo {
    using Pointers = llvm::DenseMapInfo<Term>;
    static Entry getEmptyKey() { return {Pointers::getEmptyKey(), 0}; }
    static Entry getTombstoneKey() { return {Pointers::getTombstoneKey(), 0}; }
    static unsigned getHashValue(Entry E) { return E.Hash; }
    static bool isEqual(Entry A, Entry B);
  };

  Term intern(const TermNode &Node);
  Term store(TermNode Node);
  Term rebuild(Term Root, Substitution &Map, uint64_t Filter);
  Term simplify(Op Kind, llvm::ArrayRef<Term> Operands, IntegerType Type);
  Term simplifyArithmetic(Op Kind, Term A, Term B);
  Term simplifyLogic(Op Kind, Term A, Term B);
  Term simplifySelect(Term If, Term Then, Term Else);
  Term simplifyWrap(Term A, IntegerType Type);
  Term negateJunction(Term Junction);
  bool areOpposite(Term A, Term B) const;

  llvm::BumpPtrAllocator Allocator;
  llvm::DenseSet<Entry, EntryInfo> Unique;
  llvm::DenseMap<Term, Term> Negations;
  unsigned NextId = 0;
};

/// Calls \p Visit once on each term under \p Roots, also on what opaque
/// symbols depend on. Its result says whether to go into the term's operands.
void walk(llvm::ArrayRef<Term> Roots, llvm::function_ref<bool(Term)> Visit);

TermSet symbolsOf(llvm::ArrayRef<Term> Roots);
TermSet symbolsOf(llvm::ArrayRef<Term> Roots, SymbolKind Kind);
bool mentions(Term Root, Term Wanted);

inline Term withoutWraps(Term T) {
  while (T->op() == Op::Wrap)
    T = T->operand(0);
  return T;
}

/// Appends the conditions that \p Condition joins with "and".
void appendConjuncts(Term Condition, llvm::SmallVectorImpl<Term> &Conjuncts);

/// C-like text without the conversions, cut short if it is long.
std::string toString(Term Root);

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_TERM_H
