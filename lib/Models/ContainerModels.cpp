//===- ContainerModels.cpp - Containers, smart pointers and strings -------===//

#include "Models/Models.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

static constexpr Integer MaxFollowed = 16;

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
    Value Start = Context.load(Address, Context.AST.VoidPtrTy, nullptr);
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
    Context.store(
        Address, Context.AST.VoidPtrTy,
        Context.allocate(Kind, Count ? bytesOf(Count) : nullptr, Where),
        nullptr);
    Context.store(countAddress(), sizeType(), Count ? Count : Value(), nullptr);
  }

  /// \p List is an initializer_list, which is also a pointer and then a count.
  void assign(const Value &List, const Expr *Where) const {
    Vector Given(Context, Context.temporary(Context.AST.Int128Ty, List),
                 Element, Kind);
    reset(Given.size(), Where);
    for (Integer Index = 0; isShort() && Index < size()->Value->value();
         ++Index) {
      NumberRef At = Context.Numbers.constant(Index);
      Context.store(at(At, Where), Element,
                    Context.load(Given.at(At, Where), Element, nullptr),
                    nullptr);
    }
  }

  /// Runs \p Change. Within its capacity a vector keeps its storage, which may
  /// have been registered.
  void inPlace(llvm::function_ref<void()> Change) const {
    auto Storage = [&] {
      return Context.load(Address, Context.AST.VoidPtrTy, nullptr);
    };
    bool WasRegistered = false;
    forEachPointer(Storage(), [&](Pointer P) {
      WasRegistered |= Context.mayBeRegistered(P.Target);
    });
    Change();
    forEachPointer(Storage(), [&](Pointer P) {
      if (P.Target && WasRegistered)
        Context.noteRegistration(P.Target);
    });
  }

  /// Whether it is worth following element by element.
  bool isShort() const {
    return Kind == Storage::HostContainer && size()->Value->isConstant() &&
           size()->Value->value() <= MaxFollowed;
  }

private:
  Vector(ModelContext &Context, Value Address, QualType Element, Storage Kind)
      : Context(Context), Address(Address), Element(Element), Kind(Kind) {}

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

static const ClassTemplateSpecializationDecl *asStandard(QualType T,
                                                         StringRef Name) {
  const auto *Class = asSpecialization(T);
  return nameOf(Class) == Name && Class->isInStdNamespace() ? Class : nullptr;
}

/// Gives \p Self the contents that a constructor or an assignment asks for.
static void refill(ModelContext &Context, const Call &C, const Vector &Self) {
  QualType First =
      C.Expressions.empty() ? QualType() : C.Expressions[0]->getType();
  NumberRef Count = nullptr;
  if (First.isNull())
    Count = Context.Numbers.constant(0);
  else if (First->isIntegerType())
    Count = Context.numberArgument(C, 0);
  else if (asStandard(First, "initializer_list"))
    return Self.assign(Context.argument(C, 0), C.Site);
  else if (auto Other = Vector::of(Context, First, C.Arguments[0]))
    Count = Other->size();
  Self.reset(Count, C.Site);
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

static std::optional<Value> assign(ModelContext &Context, const Call &C,
                                   const Vector &Self) {
  Self.inPlace([&] { refill(Context, C, Self); });
  return C.This;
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
  return Self.isShort() ? asResult(Context, C, Self.at(Self.size(), C.Site))
                        : Context.Values.arbitrary(C.Site->getType());
}

/// After push_back() and the like the size is lost, but not where the elements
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

/// make_unique<float[]>(n). A smart pointer is kept as its pointer, at the
/// start of the object.
static std::optional<Value> makeArray(ModelContext &Context, const Call &C) {
  const auto *Made = asStandard(C.Site->getType(), "unique_ptr");
  const ArrayType *Array =
      Made ? Made->getTemplateArgs()[0].getAsType()->getAsArrayTypeUnsafe()
           : nullptr;
  // A class may have an operator new of its own.
  if (!Array || !Array->getElementType()->isScalarType() ||
      replacesOperatorNew(Context.AST))
    return std::nullopt;
  NumberRef Bytes = Context.Numbers.compute(
      sym::Op::Mul, Context.numberArgument(C, 0),
      Context.Numbers.constant(sizeOf(Context.AST, Array->getElementType())));
  return Context.Values.write(
      {}, 0, Context.AST.VoidPtrTy,
      Context.allocate(Storage::HostHeap, Bytes, C.Site));
}

static std::optional<Value> getOwned(ModelContext &Context, const Call &C) {
  return Context.load(C.This, Context.AST.VoidPtrTy, nullptr);
}

static std::optional<Value> subscriptOwned(ModelContext &Context,
                                           const Call &C) {
  Value Start = Context.load(C.This, Context.AST.VoidPtrTy, nullptr);
  return Context.Values.element(Start, Context.numberArgument(C, 0),
                                sizeOf(Context.AST, C.Site->getType()));
}

static std::optional<Value> takeOwnership(ModelContext &Context,
                                          const Call &C) {
  if (!C.Expressions[0]->getType()->isPointerType())
    return std::nullopt;
  Context.store(C.This, Context.AST.VoidPtrTy, Context.argument(C, 0), nullptr);
  return Value();
}

static std::optional<Value> getCharacters(ModelContext &Context,
                                          const Call &C) {
  const auto *String = asStandard(C.ThisType, "basic_string");
  if (!String ||
      !asStandard(String->getTemplateArgs()[2].getAsType(), "allocator") ||
      replacesOperatorNew(Context.AST))
    return std::nullopt;
  // The object is new, but the bytes may have been registered through an
  // earlier call. Having no owner, it counts as older than the launcher:
  //   cudaHostRegister(text.data(), ...);  k<<<1, 32>>>(text.data());
  Object *Text = Context.Values.create(Storage::HostContainer);
  Text->Allocation = C.Site;
  return Context.Values.startOf(Text);
}

/// The pointer type that an iterator of a vector is kept as; null if \p T is
/// another type. libc++'s iterators are not modelled.
static QualType pointerOfIterator(QualType T) {
  const auto *Class = asSpecialization(T);
  if (nameOf(Class) != "__normal_iterator")
    return {};
  QualType Raw = Class->getTemplateArgs()[0].getAsType();
  return Raw->isPointerType() ? Raw : QualType();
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

void addContainerModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  // Vector::of tells which of these classes it knows.
  Add("*vector.(constructor)", onVector<construct>);
  Add("*vector.{operator=,resize,assign,clear}", onVector<assign>);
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

  Add("*::make_unique", makeArray, 1);
  Add(R"(std::{unique,shared}_ptr.{get,operator->,operator\*})", getOwned);
  Add(R"(std::{unique,shared}_ptr.operator\[])", subscriptOwned);
  Add("std::{unique,shared}_ptr.{(constructor),reset}", takeOwnership, 1);
  Add("std::basic_string.{c_str,data}", getCharacters);

  Add("*::raw_pointer_cast", castToRawPointer, 1);
  Add("thrust::device_{ptr,reference}.{get,operator&}", unwrapPointer);
}

} // namespace clang::cuda_launch
