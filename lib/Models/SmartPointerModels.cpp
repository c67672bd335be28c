//===- SmartPointerModels.cpp - unique_ptr and shared_ptr -----------------===//

#include "Models/Models.h"
#include "Source/Classes.h"
#include "Source/LibraryCalls.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

// Whatever its real layout, a smart pointer is kept as its pointer, and then
// its deleter or a pointer to its SharedOwners.

static Value loadPointer(ModelContext &Context, const Value &Address) {
  return Context.load(Address, Context.AST.VoidPtrTy, nullptr);
}

static void storePointer(ModelContext &Context, const Value &Address,
                         const Value &Stored) {
  Context.store(Address, Context.AST.VoidPtrTy, Stored, nullptr);
}

static Value takePointer(ModelContext &Context, const Value &Address) {
  Value Taken = loadPointer(Context, Address);
  storePointer(Context, Address, Context.Values.startOf(nullptr));
  return Taken;
}

/// The address \p Count pointers after \p Address.
static Value word(ModelContext &Context, const Value &Address, int64_t Count) {
  return Context.Values.advance(
      Address, Count * sizeOf(Context.AST, Context.AST.VoidPtrTy));
}

/// \p Address, which points to a \p From, as a pointer to its base \p To.
static Value upcast(ModelContext &Context, const Value &Address, QualType From,
                    QualType To) {
  if (!From->isRecordType() || !To->isRecordType())
    return Address;
  if (std::optional<int64_t> Offset = offsetOfBase(From, To))
    return Context.Values.advance(Address, *Offset);
  Context.escape(Address);
  return {};
}

/// Has \p Deleter dispose of \p Owned, which is of type \p T. Without one it is
/// deleted.
static void dispose(ModelContext &Context, QualType T, const Value &Owned,
                    const std::optional<Operand> &Deleter, const Expr *Site) {
  if (!Deleter || asStandard(Deleter->type(), "default_delete"))
    return Context.deleteObject(T, Owned, Site);
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    T = Array->getElementType();
  const TagDecl *Class = T->getAsTagDecl();
  const ASTContext &AST = Class ? Class->getASTContext() : Context.AST;
  Context.invoke(
      *Deleter, Context.operand(Owned, AST.getPointerType(T), VK_PRValue, Site),
      Site);
}

namespace {

class UniquePointer {
public:
  static std::optional<UniquePointer> of(ModelContext &Context, QualType T,
                                         const Value &Address) {
    const auto *Class = asStandard(T, "unique_ptr");
    if (!Class || typeArgument(Class, 1)->isReferenceType())
      return std::nullopt;
    return UniquePointer{Context, Address, typeArgument(Class, 0),
                         typeArgument(Class, 1)};
  }

  Operand deleter(ExprValueKind Kind, const Expr *Site) const {
    return Context.operand(word(Context, Address, 1), Deleter, Kind, Site);
  }
  void setDeleter(ArrayRef<Operand> From, const Expr *Site) const {
    if (!asStandard(Deleter, "default_delete"))
      Context.construct(Deleter, word(Context, Address, 1), From, Site);
  }
  /// Leaves this one empty, and gives its pointer as one to \p Base.
  Value release(QualType Base) const {
    return upcast(Context, takePointer(Context, Address), Element, Base);
  }
  void reset(const Value &New, const Expr *Site) const {
    Value Old = loadPointer(Context, Address);
    storePointer(Context, Address, New);
    Context.forEachTarget(Old, [&](const Value &Owned) {
      dispose(Context, Element, Owned, deleter(VK_LValue, Site), Site);
    });
  }

  ModelContext &Context;
  Value Address;
  QualType Element;
  QualType Deleter;
};

/// What the copies of a shared_ptr have in common: their number, the object and
/// a pointer to its deleter. Types cannot be stored, so that of the object and
/// that of the deleter go with the two allocations.
class SharedOwners {
public:
  static Value create(ModelContext &Context, QualType T, const Value &Owned,
                      const std::optional<Operand> &Deleter, const Expr *Site) {
    Pointer Block = allocateFor(Context, T, Site);
    // Such an object can make more owners of itself.
    bool MakesOwners = false;
    if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl())
      forEachBase(Class, [&](const CXXRecordDecl *Base, int64_t) {
        MakesOwners |= nameOf(Base) == "enable_shared_from_this";
      });
    if (!MakesOwners)
      Context.store(Block, countType(Context), Context.Numbers.constant(1),
                    nullptr);
    storePointer(Context, word(Context, Block, 1), Owned);

    Pointer Kept = Context.Values.startOf(nullptr);
    if (Deleter) {
      QualType Type = Deleter->type()->isFunctionType()
                          ? Context.AST.getPointerType(Deleter->type())
                          : Deleter->type();
      Kept = allocateFor(Context, Type, Site);
      Context.construct(Type, Kept, *Deleter, Site);
    }
    storePointer(Context, word(Context, Block, 2), Kept);
    return Block;
  }

  static void join(ModelContext &Context, const Value &Block) {
    Context.forEachTarget(
        Block, [&](const Value &Chosen) { addOwners(Context, Chosen, 1); });
  }

  /// \p Element is the type that the owner knows the object by.
  static void leave(ModelContext &Context, const Value &Block, QualType Element,
                    const Value &Seen, const Expr *Site) {
    Context.forEachTarget(Block, [&](const Value &Chosen) {
      Term Left = addOwners(Context, Chosen, -1);
      if (isAtLeastAsBefore(Context, Left))
        return;
      Value Deleter = loadPointer(Context, word(Context, Chosen, 2));
      const auto *Kept = Deleter.as<Pointer>();
      QualType T = typeAt(Chosen);
      if (T.isNull() || !Kept || (Kept->Target && typeAt(Deleter).isNull()))
        return Context.destroyElements(Element, Seen, nullptr, Site);
      Context.onlyIf(Context.Terms.isZero(Left), [&] {
        std::optional<Operand> Given;
        if (Kept->Target)
          Given = Context.operand(Deleter, typeAt(Deleter), VK_LValue, Site);
        dispose(Context, T, loadPointer(Context, word(Context, Chosen, 1)),
                Given, Site);
      });
    });
  }

private:
  /// One that sizes do not have, so that counting is not taken to change them.
  static QualType countType(ModelContext &Context) {
    return Context.AST.ShortTy;
  }

  static Pointer allocateFor(ModelContext &Context, QualType T,
                             const Expr *Site) {
    return Context.allocate(Storage::HostHeap, nullptr,
                            Context.operand({}, T, VK_LValue, Site).Source);
  }

  /// Null unless allocateFor made it.
  static QualType typeAt(const Value &Address) {
    const auto *P = Address.as<Pointer>();
    return P && isa_and_nonnull<OpaqueValueExpr>(P->Target->Allocation)
               ? P->Target->Allocation->getType()
               : QualType();
  }

  /// Returns how many there are then.
  static Term addOwners(ModelContext &Context, const Value &Block,
                        Integer More) {
    QualType T = countType(Context);
    Term Old =
        Context.Values.numberOf(Context.load(Block, T, nullptr), T)->Value;
    Term New = Context.Symbols.Ideal.expand(Context.Terms.add(Old, More))
                   .toTerm(Context.Terms);
    Context.store(Block, T, Context.Numbers.leaf(New), nullptr);
    return New;
  }

  /// Whether an unknown number of owners has lost only those that it gained.
  static bool isAtLeastAsBefore(ModelContext &Context, Term Count) {
    sym::Polynomial Sum = Context.Symbols.Ideal.expand(Count);
    return !Count->isConstant() && Sum.constantPart() >= 0 &&
           llvm::all_of(Sum.monomials(), [](const sym::Monomial &M) {
             return llvm::all_of(
                 M.Factors, [](Term T) { return T->op() == sym::Op::Symbol; });
           });
  }
};

/// The two halves of a shared_ptr.
struct Share {
  Value Seen;
  Value Owners;
};

} // namespace

static bool givesNull(const Call &C) {
  return C.Arguments.empty() || C.Expressions[0]->getType()->isNullPtrType();
}

static bool givesRawPointer(const Call &C) {
  return givesNull(C) || C.Expressions[0]->getType()->isPointerType();
}

static Value rawPointerOf(ModelContext &Context, const Call &C,
                          QualType Element) {
  if (givesNull(C))
    return Context.Values.startOf(nullptr);
  return upcast(Context, Context.argument(C, 0),
                C.Expressions[0]->getType()->getPointeeType(), Element);
}

/// The unique_ptr that \p C moves from.
static std::optional<UniquePointer> movedBy(ModelContext &Context,
                                            const Call &C) {
  if (C.Arguments.size() != 1 || !C.Expressions[0]->isGLValue())
    return std::nullopt;
  return UniquePointer::of(Context, C.Expressions[0]->getType(),
                           C.Arguments[0]);
}

static std::optional<Value> constructUnique(ModelContext &Context,
                                            const Call &C) {
  auto Self = UniquePointer::of(Context, C.ThisType, C.This);
  if (!Self)
    return std::nullopt;
  if (givesRawPointer(C)) {
    storePointer(Context, C.This, rawPointerOf(Context, C, Self->Element));
    Self->setDeleter(C.operands(1), C.Site);
  } else if (std::optional<UniquePointer> Other = movedBy(Context, C)) {
    storePointer(Context, C.This, Other->release(Self->Element));
    Self->setDeleter(Other->deleter(VK_XValue, C.Site), C.Site);
  } else {
    return std::nullopt;
  }
  return C.This;
}

/// Also the destructor, which gives no new pointer.
static std::optional<Value> resetUnique(ModelContext &Context, const Call &C) {
  auto Self = UniquePointer::of(Context, C.ThisType, C.This);
  if (!Self)
    return std::nullopt;
  if (givesRawPointer(C)) {
    Self->reset(rawPointerOf(Context, C, Self->Element), C.Site);
  } else if (std::optional<UniquePointer> Other = movedBy(Context, C)) {
    Self->reset(Other->release(Self->Element), C.Site);
    Self->setDeleter(Other->deleter(VK_XValue, C.Site), C.Site);
  } else {
    return std::nullopt;
  }
  return C.This;
}

static std::optional<Value> releaseUnique(ModelContext &Context,
                                          const Call &C) {
  return takePointer(Context, C.This);
}

/// The share that the arguments of \p C give to a shared_ptr of \p Element.
static std::optional<Share> acquire(ModelContext &Context, const Call &C,
                                    QualType Element) {
  Value Null = Context.Values.startOf(nullptr);
  if (givesNull(C))
    return C.Arguments.size() < 2 ? std::optional(Share{Null, Null})
                                  : std::nullopt;
  QualType From = C.Expressions[0]->getType();
  if (From->isPointerType()) {
    std::optional<Operand> Deleter;
    if (C.Arguments.size() > 1)
      Deleter = C.operands(1).front();
    QualType Owned = Element->isArrayType() ? Element : From->getPointeeType();
    return Share{rawPointerOf(Context, C, Element),
                 SharedOwners::create(Context, Owned, Context.argument(C, 0),
                                      Deleter, C.Site)};
  }
  if (std::optional<UniquePointer> Sole = movedBy(Context, C)) {
    Value Owned = Sole->release(Sole->Element);
    return Share{upcast(Context, Owned, Sole->Element, Element),
                 SharedOwners::create(Context, Sole->Element, Owned,
                                      Sole->deleter(VK_XValue, C.Site),
                                      C.Site)};
  }

  const auto *Other = asStandard(From, "shared_ptr");
  if (!Other || C.Arguments.size() != 1 || !C.Expressions[0]->isGLValue())
    return std::nullopt;
  bool Moves = C.Expressions[0]->isXValue() && !From.isConstQualified();
  auto *Get = Moves ? takePointer : loadPointer;
  Share Given{upcast(Context, Get(Context, C.Arguments[0]),
                     typeArgument(Other, 0), Element),
              Get(Context, word(Context, C.Arguments[0], 1))};
  if (!Moves)
    SharedOwners::join(Context, Given.Owners);
  return Given;
}

static void storeShare(ModelContext &Context, const Value &Address,
                       const Share &Stored) {
  storePointer(Context, Address, Stored.Seen);
  storePointer(Context, word(Context, Address, 1), Stored.Owners);
}

/// A constructor, an assignment, reset() or the destructor.
static std::optional<Value> setShared(ModelContext &Context, const Call &C) {
  const auto *Class = asStandard(C.ThisType, "shared_ptr");
  QualType Element = Class ? typeArgument(Class, 0) : QualType();
  std::optional<Share> New =
      Class ? acquire(Context, C, Element) : std::nullopt;
  if (!New)
    return std::nullopt;
  if (isa<CXXConstructorDecl>(C.Callee)) {
    storeShare(Context, C.This, *New);
    return C.This;
  }
  Share Old{loadPointer(Context, C.This),
            loadPointer(Context, word(Context, C.This, 1))};
  storeShare(Context, C.This, *New);
  Context.noteRelease();
  SharedOwners::leave(Context, Old.Owners, Element, Old.Seen, C.Site);
  return C.This;
}

/// make_unique and make_shared.
static std::optional<Value> make(ModelContext &Context, const Call &C) {
  QualType Holder = C.Callee->getReturnType();
  const auto *Shared = asStandard(Holder, "shared_ptr");
  const auto *Made = Shared ? Shared : asStandard(Holder, "unique_ptr");
  if (!Made)
    return std::nullopt;
  QualType T = typeArgument(Made, 0);
  const ArrayType *Array = T->getAsArrayTypeUnsafe();
  QualType Element = Array ? Array->getElementType() : T;
  if (Array ? C.Arguments.size() != 1 : !emplacementBy(C.Callee))
    return std::nullopt;

  NumberRef Count = Array ? Context.numberArgument(C, 0) : nullptr;
  NumberRef Bytes = Context.Numbers.constant(sizeOf(Context.AST, Element));
  if (Array)
    Bytes = Context.Numbers.compute(sym::Op::Mul, Count, Bytes);
  Pointer Owned = Context.allocate(
      hasOwnAllocator(Context.AST, T) ? Storage::Unknown : Storage::HostHeap,
      Bytes, C.Site);
  if (!Array)
    Context.construct(T, Owned, C.operands(0), C.Site);
  else if (Element->isRecordType())
    Context.constructElements(Element, Owned, Count, {}, C.Site);

  Pointer Result = Context.temporary(Holder, {});
  if (Shared)
    storeShare(
        Context, Result,
        {Owned, SharedOwners::create(Context, T, Owned, std::nullopt, C.Site)});
  else
    storePointer(Context, Result, Owned);
  return Context.load(Result, Holder, nullptr);
}

static std::optional<Value> getOwned(ModelContext &Context, const Call &C) {
  return loadPointer(Context, C.This);
}

static std::optional<Value> subscriptOwned(ModelContext &Context,
                                           const Call &C) {
  return Context.Values.element(loadPointer(Context, C.This),
                                Context.numberArgument(C, 0),
                                sizeOf(Context.AST, C.Site->getType()));
}

static std::optional<Value> isSet(ModelContext &Context, const Call &C) {
  return Context.convert(loadPointer(Context, C.This), Context.AST.BoolTy);
}

static std::optional<Value> compareWithNull(ModelContext &Context,
                                            const Call &C) {
  unsigned Side = C.Expressions[0]->getType()->isNullPtrType();
  QualType T = C.Expressions[Side]->getType();
  if (!C.Expressions[1 - Side]->getType()->isNullPtrType() ||
      !(asStandard(T, "unique_ptr") || asStandard(T, "shared_ptr")))
    return std::nullopt;
  Term IsSet = Context.Values.isTrue(loadPointer(Context, C.Arguments[Side]));
  return Context.Numbers.leaf(C.Callee->getOverloadedOperator() == OO_EqualEqual
                                  ? Context.Terms.negate(IsSet)
                                  : IsSet);
}

static std::optional<Value> swapWith(ModelContext &Context, const Call &C) {
  Value Own = Context.load(C.This, C.ThisType, nullptr);
  Context.store(C.This, C.ThisType,
                Context.load(C.Arguments[0], C.ThisType, nullptr), nullptr);
  Context.store(C.Arguments[0], C.ThisType, Own, nullptr);
  return Value();
}

/// The library's own body would take the bytes for its own layout.
static std::optional<Value> leaveUnseen(ModelContext &Context, const Call &C) {
  return Context.callUnseen(C);
}

void addSmartPointerModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("*::make_{unique,shared}", make);
  Add("std::unique_ptr.(constructor)", constructUnique);
  Add("std::unique_ptr.{operator=,reset,(destructor)}", resetUnique);
  Add("std::unique_ptr.release", releaseUnique);
  Add("std::shared_ptr.{(constructor),operator=,reset,(destructor)}",
      setShared);

  Add(R"(std::{unique,shared}_ptr.{get,operator->,operator\*})", getOwned);
  Add(R"(std::{unique,shared}_ptr.operator\[])", subscriptOwned);
  Add("std::{unique,shared}_ptr.(conversion)", isSet);
  Add("std::operator{==,!=}", compareWithNull, 2);
  Add("std::{unique,shared}_ptr.swap", swapWith, 1);
  Add("std::{unique,shared}_ptr.*", leaveUnseen);
}

} // namespace clang::cuda_launch
