//===- ValueFactory.h - Makes objects, structs and pointers ---------------===//

#ifndef CUDA_LAUNCH_TRACE_VALUEFACTORY_H
#define CUDA_LAUNCH_TRACE_VALUEFACTORY_H

#include "Trace/SymbolPool.h"
#include "Trace/Value.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

namespace clang::cuda_launch {

/// The bytes behind an Unread.
struct Backing {
  Fill Kind = Fill::Opaque;
  /// See SymbolPool::Suppliers.
  const NamedDecl *Supplier = nullptr;
  /// In a script, what they were computed from; or null.
  Term Origin = nullptr;
};

/// The names of a script's symbols for what is computed from their operands,
/// and for a struct that holds them side by side.
inline constexpr llvm::StringLiteral DerivedName = "derived";
inline constexpr llvm::StringLiteral BundleName = "bundle";

/// Owns values and computes with them, apart from any point of the program.
/// Memory is addressed by byte, so structs, arrays, unions, base classes and
/// casts need no cases of their own.
class ValueFactory {
public:
  ValueFactory(ASTContext &AST, SymbolPool &Symbols)
      : AST(AST), Terms(Symbols.Terms), Numbers(Symbols.Numbers),
        Suppliers(Symbols.Suppliers) {}

  /// The size of an object whose end is not known.
  static constexpr int64_t Unlimited = int64_t(1) << 60;

  template <typename T> T *keep(T Held) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Allocator.Allocate<T>()) T(Held);
  }

  /// While the result lives, all that is left unknown is put down to the
  /// function or the global \p D, which may be null.
  [[nodiscard]] llvm::SaveAndRestore<const NamedDecl *>
  suppliedBy(const NamedDecl *D) {
    return {Supplier, D};
  }
  /// Puts the new \p Symbol down to the current supplier, and returns it.
  Term supplied(Term Symbol);

  /// A new value of type \p T. \p Name is for an input.
  Value arbitrary(QualType T, Fill Kind = Fill::Opaque, StringRef Name = {});
  /// What \p E gives if it is not understood.
  Value unknown(const Expr *E);
  /// \p V as an integer of type \p T; opaque if it is none.
  NumberRef numberOf(const Value &V, QualType T);
  Term isTrue(const Value &V);
  Value merge(Term If, const Value &Then, const Value &Else);

  // Data, which only a script follows.

  [[nodiscard]] llvm::SaveAndRestore<bool> followingData() {
    return {FollowsData, true};
  }
  bool followsData() const { return FollowsData; }
  /// While the result lives, all that is left unknown is computed from \p
  /// Operands.
  [[nodiscard]] llvm::SaveAndRestore<Term>
  derivedFrom(ArrayRef<Value> Operands);
  /// What that comes to; null if there is no such scope.
  Term origin() const { return Origin; }
  /// A new value of type \p T that is computed from \p Operands.
  Value derive(QualType T, ArrayRef<Value> Operands);
  /// \p V of any type as one term. Of a pointer only the offset counts.
  Term termOf(const Value &V);
  /// A new symbol for a \p T, which may be null, and the value that it is.
  std::pair<Term, Value> placeholder(QualType T);

  // Objects.

  /// The caller completes the description before the object is used.
  Object *create(Storage Kind, Fill Initial = Fill::Opaque, unsigned Owner = 0);
  unsigned objectsCreated() const { return Created; }
  /// An object from out of sight is made when a pointer to it is first read.
  /// This adds what the reader knows to have been true of it all along.
  void identify(const Object *Unknown, Storage Kind, NumberRef Size,
                const Expr *Allocation);
  /// The same for the elements of a span, which may be in any kind of memory.
  void identifyElements(const Object *Unknown, NumberRef Size);
  /// The same object for the same handle.
  const Object *surface(Term Handle);

  // Pointers.

  Pointer startOf(const Object *Target) { return {Target, Zero}; }
  /// Whether \p P was computed from what startOf gave.
  bool isFromStart(Pointer P) const;
  Value advance(const Value &Address, NumberRef Bytes);
  Value advance(const Value &Address, int64_t Bytes);
  /// The address of Base[Index], for elements of \p Stride bytes.
  Value element(const Value &Base, NumberRef Index, int64_t Stride);

  // Structs and arrays.

  Aggregate filled(Fill Kind);
  /// \p Use names an input that this is the first read of.
  Value read(Aggregate From, int64_t Offset, QualType T,
             const Expr *Use = nullptr);
  Aggregate write(Aggregate To, int64_t Offset, QualType T, const Value &V);
  Aggregate write(Aggregate To, int64_t Offset, int64_t Size, QualType T,
                  const Value &V);
  /// Those \p Size bytes, moved to the start.
  Aggregate slice(Aggregate From, int64_t Offset, int64_t Size);
  /// The offsets and sizes at which the two differ.
  static SmallVector<std::pair<int64_t, int64_t>> differences(Aggregate A,
                                                              Aggregate B);
  Aggregate merge(Term If, Aggregate Then, Aggregate Else);
  Dimensions dimensionsOf(const Value &Dim3);
  Value dim3Of(const Dimensions &Parts);

private:
  Aggregate allocate(ArrayRef<Cell> Cells);
  Term derivedSymbol(sym::Range Values);
  Value mergeUnread(Term If, const Value &Then, const Value &Else);
  Value readUnread(Unread Bytes, QualType T, const Expr *Use);

  ASTContext &AST;
  sym::TermContext &Terms;
  NumberFactory &Numbers;
  llvm::DenseMap<Term, const NamedDecl *> &Suppliers;
  const NamedDecl *Supplier = nullptr;
  bool FollowsData = false;
  Term Origin = nullptr;
  NumberRef Zero = Numbers.constant(0);
  llvm::BumpPtrAllocator Allocator;
  /// By offset, so that a second read gives the same symbol.
  llvm::DenseMap<std::pair<const Backing *, int64_t>, Value> FirstReads;
  llvm::DenseMap<Term, const Object *> Surfaces;
  unsigned Created = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_VALUEFACTORY_H
