//===- VectorModels.cpp - The vectors of the library and of Thrust --------===//

#include "Models/Models.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

namespace {

/// Whatever its real layout, a vector is kept as a pointer and then a count.
class Vector {
public:
  static std::optional<Vector> of(ModelContext &Context, QualType T,
                                  Value Address) {
    const auto *Class = asSpecialization(T);
    StringRef Name = nameOf(Class);
    bool IsStandard = Name == "vector" && Class->isInStdNamespace();
    bool IsThrust = (Name == "device_vector" || Name == "host_vector") &&
                    isInNamespace(Class, "thrust");
    if (!IsStandard && !IsThrust)
      return std::nullopt;

    QualType Element = Class->getTemplateArgs()[0].getAsType();
    if (Element->isBooleanType() && IsStandard)
      return std::nullopt;
    // Another allocator may hand out pinned or managed memory.
    const TagDecl *Allocator =
        Class->getTemplateArgs()[1].getAsType()->getAsTagDecl();
    bool IsPlain = nameOf(Allocator) == "allocator" &&
                   Allocator->isInStdNamespace() &&
                   !replacesOperatorNew(Context.AST);
    Storage Kind = Name == "device_vector" ? Storage::Device
                   : IsPlain               ? Storage::HostContainer
                                           : Storage::PerhapsUnified;
    return Vector(Context, Address, Element, Kind);
  }

  NumberRef size(const Expr *Use = nullptr) const {
    return Context.Values.numberOf(
        Context.load(countAddress(), sizeType(), Use), sizeType());
  }

  Value data(const Expr *Use) const {
    Value Start = storage();
    // Of a vector that was made out of sight, the type still tells this much.
    if (const auto *P = Start.as<Pointer>();
        P && P->Target && P->Target->Kind == Storage::Unknown) {
      NumberRef Count = size();
      bool IsSized = !Count->Value->has(sym::SymbolKind::Opaque);
      Context.Values.identify(P->Target, Kind,
                              IsSized ? bytesOf(Count) : nullptr, Use);
    }
    return Start;
  }

  Value at(NumberRef Index, const Expr *Use) const {
    return Context.Values.advance(data(Use), bytesOf(Index));
  }

  /// \p Count may be null, for one that is not known.
  void reset(NumberRef Count, const Expr *Where) const {
    set(Context.allocate(Kind, Count ? bytesOf(Count) : nullptr, Where), Count);
  }

  /// \p List is an initializer_list, which is also a pointer and then a count.
  Vector over(const Value &List) const {
    return {Context, Context.temporary(Context.AST.Int128Ty, List), Element,
            Kind};
  }

  void copy(const Vector &Other, const Expr *Where) const {
    Value From = Other.storage();
    reset(Other.size(), Where);
    if (!isShort() || !Other.isShort() || !isSameType(Element, Other.Element)) {
      Context.loseContents(From);
      if (hasObjects())
        Context.constructElements(Element, storage(), nullptr, {}, Where);
      return;
    }
    for (Integer Index = 0; Index < size()->Value->value(); ++Index) {
      NumberRef At = Context.Numbers.constant(Index);
      Context.construct(
          Element, at(At, Where),
          Context.operand(Context.Values.advance(From, bytesOf(At)),
                          Element.withConst(), VK_LValue, Where),
          Where);
    }
  }

  void take(const Vector &Other, const Expr *Where) const {
    set(Other.storage(), Other.size());
    Other.reset(Context.Numbers.constant(0), Where);
  }

  /// Constructs the elements from \p First on, as the second argument of \p C
  /// has them.
  void fillFrom(NumberRef First, const Call &C) const {
    SmallVector<Operand, 4> Pattern = C.operands(1);
    llvm::erase_if(Pattern, [&](const Operand &Given) {
      return !isSameType(Given.type(), Element);
    });
    if (Kind == Storage::HostContainer && (hasObjects() || !Pattern.empty()))
      Context.constructElements(
          Element, at(First, C.Site),
          Context.Numbers.compute(sym::Op::Sub, size(), First), Pattern,
          C.Site);
  }

  void destroyFrom(NumberRef First, const Expr *Where) const {
    if (Kind != Storage::Device && Element.isDestructedType())
      Context.destroyElements(
          Element, at(First, Where),
          Context.Numbers.compute(sym::Op::Sub, size(), First), Where);
  }

  void release(const Expr *Where) const {
    if (Kind != Storage::HostContainer)
      Context.release(storage(), Where);
  }

  /// Makes room for \p Count elements, and keeps the first \p Kept. Without a
  /// count there is room for any number, so that they need not move again.
  void relocate(NumberRef Count, int64_t Kept, const Expr *Where) const {
    Value Old = storage();
    const auto *P = Old.as<Pointer>();
    if (!Count && P && P->Target && P->Target->Kind == Kind && !P->Target->Size)
      return;
    NumberRef Size = size();
    inPlace([&] { reset(Count, Where); });
    for (int64_t Index = 0; Index < Kept; ++Index) {
      NumberRef At = Context.Numbers.constant(Index);
      Context.store(at(At, Where), Element,
                    Context.load(Context.Values.advance(Old, bytesOf(At)),
                                 Element, nullptr),
                    nullptr);
    }
    // Within its capacity it would have stayed where references may lead.
    if (Kept > 0)
      Context.forget(Old, ValueFactory::Unlimited, Fill::Opaque);
    set(storage(), Count ? Count : Size);
  }

  /// A vector that is made with a size has no room to spare, and so frees its
  /// storage when it first grows.
  void releaseIfBelow(NumberRef Count, const Expr *Where) const {
    Value Old = storage();
    if (const auto *P = Old.as<Pointer>();
        Kind == Storage::Device && P && P->Target && P->Target->Size &&
        isa_and_nonnull<CXXConstructExpr>(P->Target->Allocation))
      Context.onlyIf(
          Context.Terms.less(P->Target->Size->Value, bytesOf(Count)->Value),
          [&] { release(Where); });
  }

  Value storage() const {
    return Context.load(Address, Context.AST.VoidPtrTy, nullptr);
  }
  /// \p Count may be null, for one that is not known.
  void set(const Value &Start, NumberRef Count) const {
    Context.store(Address, Context.AST.VoidPtrTy, Start, nullptr);
    Context.store(countAddress(), sizeType(), Count ? Count : Value(), nullptr);
  }

  /// Runs \p Change. Within its capacity a vector keeps its storage, which may
  /// have been registered.
  void inPlace(llvm::function_ref<void()> Change) const {
    bool WasRegistered = false;
    forEachPointer(storage(), [&](Pointer P) {
      WasRegistered |= Context.mayBeRegistered(P.Target);
    });
    Change();
    forEachPointer(storage(), [&](Pointer P) {
      if (P.Target && WasRegistered)
        Context.noteRegistration(P.Target);
    });
  }

  /// Whether it is worth following element by element.
  bool isShort() const {
    return Kind == Storage::HostContainer && followedElements(size());
  }

  QualType element() const { return Element; }

private:
  Vector(ModelContext &Context, Value Address, QualType Element, Storage Kind)
      : Context(Context), Address(Address), Element(Element), Kind(Kind) {}

  /// Whether making an element runs a constructor.
  bool hasObjects() const {
    const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
    return Class && Class->hasDefinition() && !Class->isTrivial();
  }
  QualType sizeType() const { return Context.AST.getSizeType(); }
  Value countAddress() const {
    return Context.Values.advance(Address,
                                  sizeOf(Context.AST, Context.AST.VoidPtrTy));
  }
  NumberRef bytesOf(NumberRef Count) const {
    return Context.Numbers.compute(
        sym::Op::Mul, Count,
        Context.Numbers.constant(sizeOf(Context.AST, Element)));
  }

  ModelContext &Context;
  Value Address;
  QualType Element;
  Storage Kind;
};

} // namespace

/// A pointer as the result of \p C, which may be a class around one, such as
/// an iterator or Thrust's device_ptr.
static Value asResult(ModelContext &Context, const Call &C,
                      const Value &Address) {
  QualType T = C.Site->getType();
  if (!T->isRecordType() || C.Site->isGLValue())
    return Address;
  if (sizeOf(Context.AST, T) != sizeOf(Context.AST, Context.AST.VoidPtrTy))
    return Context.Values.arbitrary(T);
  return Context.Values.write({}, 0, Context.AST.VoidPtrTy, Address);
}

/// Gives \p Self, which has no elements, those that a constructor or an
/// assignment asks for.
static void refill(ModelContext &Context, const Call &C, const Vector &Self) {
  QualType First =
      C.Expressions.empty() ? QualType() : C.Expressions[0]->getType();
  if (First.isNull())
    return Self.reset(Context.Numbers.constant(0), C.Site);
  if (First->isIntegerType()) {
    Self.reset(Context.numberArgument(C, 0), C.Site);
    return Self.fillFrom(Context.Numbers.constant(0), C);
  }
  if (asStandard(First, "initializer_list"))
    return Self.copy(Self.over(Context.argument(C, 0)), C.Site);
  std::optional<Vector> Other = Vector::of(Context, First, C.Arguments[0]);
  if (!Other) {
    Context.callUnseen(C);
    Self.reset(nullptr, C.Site);
  } else if (C.Expressions[0]->isXValue() && !First.isConstQualified() &&
             isSameType(First, C.ThisType)) {
    Self.take(*Other, C.Site);
  } else {
    Self.copy(*Other, C.Site);
  }
}

using VectorModel = std::optional<Value> (*)(ModelContext &, const Call &,
                                             const Vector &);

template <VectorModel Apply>
static std::optional<Value> onVector(ModelContext &Context, const Call &C) {
  std::optional<Vector> Self = Vector::of(Context, C.ThisType, C.This);
  return Self ? Apply(Context, C, *Self) : std::nullopt;
}

static std::optional<Value> construct(ModelContext &Context, const Call &C,
                                      const Vector &Self) {
  refill(Context, C, Self);
  return C.This;
}

static std::optional<Value> destroy(ModelContext &Context, const Call &C,
                                    const Vector &Self) {
  Self.destroyFrom(Context.Numbers.constant(0), C.Site);
  Self.release(C.Site);
  return Value();
}

static std::optional<Value> assign(ModelContext &Context, const Call &C,
                                   const Vector &Self) {
  Self.destroyFrom(Context.Numbers.constant(0), C.Site);
  Context.noteRelease();
  Self.inPlace([&] { refill(Context, C, Self); });
  return C.This;
}

static std::optional<Value> resize(ModelContext &Context, const Call &C,
                                   const Vector &Self) {
  NumberRef Count = Context.numberArgument(C, 0);
  std::optional<int64_t> Old = followedElements(Self.size());
  std::optional<int64_t> New = followedElements(Count);
  NumberRef Kept = Context.Numbers.constant(0);
  if (Self.isShort() && New) {
    Kept = Context.Numbers.constant(std::min(*Old, *New));
    Self.destroyFrom(Kept, C.Site);
    Self.relocate(Count, std::min(*Old, *New), C.Site);
    Self.fillFrom(Kept, C);
    return Value();
  }

  Self.releaseIfBelow(Count, C.Site);
  if (Old != 0) {
    Context.noteRelease();
    Context.loseContents(Self.storage());
    Context.destroyElements(Self.element(), Self.storage(), nullptr, C.Site);
  }
  Self.inPlace([&] { Self.reset(Count, C.Site); });
  if (Old == 0)
    Self.fillFrom(Kept, C);
  return Value();
}

static std::optional<Value> reserve(ModelContext &, const Call &C,
                                    const Vector &Self) {
  if (!Self.isShort())
    return std::nullopt;
  Self.relocate(nullptr, *followedElements(Self.size()), C.Site);
  return Value();
}

static std::optional<Value> append(ModelContext &Context, const Call &C,
                                   const Vector &Self) {
  NumberRef Count = Self.size();
  // The arguments may refer to elements, so those move last.
  Pointer Made = Context.temporary(Self.element(), {});
  Context.construct(Self.element(), Made, C.operands(0), C.Site);
  if (!Self.isShort()) {
    Context.escape(Made);
    Context.escape(Self.storage());
    Context.noteRelease();
    Self.inPlace([&] { Self.reset(nullptr, C.Site); });
    return Made;
  }
  Self.relocate(nullptr, *followedElements(Count), C.Site);
  Value Last = Self.at(Count, C.Site);
  Context.store(Last, Self.element(),
                Context.load(Made, Self.element(), nullptr), nullptr);
  Self.set(Self.storage(),
           Context.Numbers.compute(sym::Op::Add, Count,
                                   Context.Numbers.constant(1)));
  return Last;
}

static std::optional<Value> removeLast(ModelContext &Context, const Call &C,
                                       const Vector &Self) {
  if (!Self.isShort())
    return std::nullopt;
  NumberRef Count = Context.Numbers.compute(sym::Op::Sub, Self.size(),
                                            Context.Numbers.constant(1));
  Self.destroyFrom(Count, C.Site);
  Self.set(Self.storage(), Count);
  return Value();
}

static std::optional<Value> countOf(ModelContext &, const Call &C,
                                    const Vector &Self) {
  return Self.size(C.Site);
}

static std::optional<Value> isEmpty(ModelContext &Context, const Call &,
                                    const Vector &Self) {
  return Context.Numbers.leaf(
      Context.Terms.negate(Context.Terms.isNonZero(Self.size()->Value)));
}

static std::optional<Value> first(ModelContext &Context, const Call &C,
                                  const Vector &Self) {
  return asResult(Context, C, Self.data(C.Site));
}

static std::optional<Value> subscript(ModelContext &Context, const Call &C,
                                      const Vector &Self) {
  return asResult(Context, C, Self.at(Context.numberArgument(C, 0), C.Site));
}

static std::optional<Value> last(ModelContext &Context, const Call &C,
                                 const Vector &Self) {
  NumberRef Index = Context.Numbers.compute(sym::Op::Sub, Self.size(),
                                            Context.Numbers.constant(1));
  return asResult(Context, C, Self.at(Index, C.Site));
}

static std::optional<Value> pastLast(ModelContext &Context, const Call &C,
                                     const Vector &Self) {
  if (NumberRef Count = Self.size();
      !Count->Value->has(sym::SymbolKind::Opaque))
    return asResult(Context, C, Self.at(Count, C.Site));
  Context.escape(Self.storage());
  return Context.Values.arbitrary(C.Site->getType());
}

/// After insert() and the like the size is lost, but not where the elements
/// are. swap() changes another vector too, so both are forgotten.
static std::optional<Value> change(ModelContext &Context, const Call &C,
                                   const Vector &Self) {
  if (cast<CXXMethodDecl>(C.Callee)->isConst() || nameOf(C.Callee) == "swap")
    return std::nullopt;
  Value Result;
  Self.inPlace([&] {
    Result = Context.callUnseen(C);
    Self.reset(nullptr, C.Site);
  });
  return Result;
}

/// Thrust's device_ptr and device_reference are kept as their pointer.
static std::optional<Value> unwrapPointer(ModelContext &Context,
                                          const Call &C) {
  QualType Raw = Context.AST.VoidPtrTy;
  if (C.ThisType.isNull() ||
      sizeOf(Context.AST, C.ThisType) != sizeOf(Context.AST, Raw))
    return std::nullopt;
  return asResult(Context, C, Context.load(C.This, Raw, nullptr));
}

static std::optional<Value> castToRawPointer(ModelContext &Context,
                                             const Call &C) {
  Value Given = Context.argument(C, 0);
  const auto *Wrapped = Given.as<Aggregate>();
  return Wrapped ? Context.Values.read(*Wrapped, 0, Context.AST.VoidPtrTy)
                 : Given;
}

static std::optional<Value> dereference(ModelContext &Context, const Call &C) {
  QualType Raw = pointerOfIterator(C.ThisType);
  if (Raw.isNull())
    return std::nullopt;
  return Context.load(C.This, Raw, nullptr);
}

static std::optional<Value> increment(ModelContext &Context, const Call &C) {
  QualType Raw = pointerOfIterator(C.ThisType);
  bool IsPostfix = !C.Arguments.empty();
  if (Raw.isNull() || IsPostfix)
    return std::nullopt;
  Value Next =
      Context.Values.advance(Context.load(C.This, Raw, nullptr),
                             sizeOf(Context.AST, Raw->getPointeeType()));
  Context.store(C.This, Raw, Next, nullptr);
  return C.This;
}

static std::optional<Value> compareIterators(ModelContext &Context,
                                             const Call &C) {
  QualType Raw = pointerOfIterator(C.Expressions[0]->getType());
  if (Raw.isNull())
    return std::nullopt;
  Value Sides[] = {Context.load(C.Arguments[0], Raw, nullptr),
                   Context.load(C.Arguments[1], Raw, nullptr)};
  const auto *P = Sides[0].as<Pointer>();
  const auto *Q = Sides[1].as<Pointer>();
  if (!P || !Q || P->Target != Q->Target)
    return Context.Values.arbitrary(C.Site->getType());
  Term Same = Context.Terms.equal(P->Offset->Value, Q->Offset->Value);
  return Context.Numbers.leaf(C.Callee->getOverloadedOperator() == OO_EqualEqual
                                  ? Same
                                  : Context.Terms.negate(Same));
}

void addVectorModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  // Vector::of tells which of these classes it knows.
  Add("*vector.(constructor)", onVector<construct>);
  Add("*vector.(destructor)", onVector<destroy>);
  Add("*vector.{operator=,assign,clear}", onVector<assign>);
  Add("*vector.resize", onVector<resize>, 1);
  Add("*vector.reserve", onVector<reserve>);
  Add("*vector.{push_back,emplace_back}", onVector<append>);
  Add("*vector.pop_back", onVector<removeLast>);
  Add("*vector.size", onVector<countOf>);
  Add("*vector.empty", onVector<isEmpty>);
  Add("*vector.{data,begin,front}", onVector<first>);
  Add(R"(*vector.{operator\[],at})", onVector<subscript>);
  Add("*vector.back", onVector<last>);
  Add("*vector.end", onVector<pastLast>);
  Add("*vector.*", onVector<change>);

  // As much of an iterator as a range-based for uses.
  Add(R"(__gnu_cxx::__normal_iterator.operator\*)", dereference);
  Add("__gnu_cxx::__normal_iterator.operator++", increment);
  Add("__gnu_cxx::operator{==,!=}", compareIterators, 2);

  Add("*::raw_pointer_cast", castToRawPointer, 1);
  Add("thrust::device_{ptr,reference}.{get,operator&}", unwrapPointer);
}

} // namespace clang::cuda_launch
