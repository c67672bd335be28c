//===- ContainerModels.cpp - Vectors of the standard library and Thrust ---===//

#include "Models/Models.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

static constexpr Integer MaxFollowed = 16;

namespace {

/// Whatever its real layout, a vector is kept as a pointer and then a count.
class Vector {
public:
  static std::optional<Vector> of(Evaluator &Eval, QualType T, Value Address) {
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
                   !replacesOperatorNew(Eval.AST);
    Storage Kind = Name == "device_vector" ? Storage::Device
                   : IsPlain               ? Storage::HostContainer
                                           : Storage::PerhapsUnified;
    return Vector(Eval, Address, Element, Kind);
  }

  NumberRef size(const Expr *Use = nullptr) const {
    return Eval.numberOf(Eval.load(countAddress(), sizeType(), Use),
                         sizeType());
  }

  Value data(const Expr *Use) const {
    Value Start = Eval.load(Address, Eval.AST.VoidPtrTy, nullptr);
    // Of a vector that was made out of sight, the type still tells this much.
    if (const auto *P = Start.as<Pointer>();
        P && P->Target && P->Target->Kind == Storage::Unknown) {
      P->Target->Kind = Kind;
      P->Target->Allocation = Use;

      if (!size()->Value->has(sym::SymbolKind::Opaque))
        P->Target->Size = bytesOf(size());
    }
    return Start;
  }

  Value at(NumberRef Index, const Expr *Use) const {
    return Eval.advance(data(Use), bytesOf(Index));
  }

  /// \p Count may be null, for one that is not known.
  void reset(NumberRef Count, const Expr *Where) const {
    Eval.store(Address, Eval.AST.VoidPtrTy,
               Eval.allocate(Kind, Count ? bytesOf(Count) : nullptr, Where),
               nullptr);
    Eval.store(countAddress(), sizeType(), Count ? Count : Value(), nullptr);
  }

  /// \p List is an initializer_list, which is laid out as a vector is kept.
  void assign(const Value &List, const Expr *Where) const {
    Vector Given(Eval, Eval.temporary(Eval.AST.Int128Ty, List), Element, Kind);
    reset(Given.size(), Where);
    for (Integer Index = 0; isShort() && Index < size()->Value->value();
         ++Index) {
      NumberRef At = Eval.Numbers.constant(Index);
      Eval.store(at(At, Where), Element,
                 Eval.load(Given.at(At, Where), Element, nullptr), nullptr);
    }
  }

  /// Runs \p Change. Within its capacity a vector keeps its storage, which may
  /// have been registered.
  void inPlace(llvm::function_ref<void()> Change) const {
    auto Storage = [&] {
      return Eval.load(Address, Eval.AST.VoidPtrTy, nullptr);
    };
    bool WasRegistered = false;
    forEachPointer(Storage(), [&](Pointer P) {
      WasRegistered |= P.Target && P.Target->MayBeRegistered;
    });
    Change();
    forEachPointer(Storage(), [&](Pointer P) {
      if (P.Target)
        P.Target->MayBeRegistered |= WasRegistered;
    });
  }

  /// Whether it is worth following element by element.
  bool isShort() const {
    return Kind == Storage::HostContainer && size()->Value->isConstant() &&
           size()->Value->value() <= MaxFollowed;
  }

private:
  Vector(Evaluator &Eval, Value Address, QualType Element, Storage Kind)
      : Eval(Eval), Address(Address), Element(Element), Kind(Kind) {}

  QualType sizeType() const { return Eval.AST.getSizeType(); }
  Value countAddress() const {
    return Eval.advance(Address, sizeOf(Eval.AST, Eval.AST.VoidPtrTy));
  }
  NumberRef bytesOf(NumberRef Count) const {
    return Eval.Numbers.compute(
        sym::Op::Mul, Count, Eval.Numbers.constant(sizeOf(Eval.AST, Element)));
  }

  Evaluator &Eval;
  Value Address;
  QualType Element;
  Storage Kind;
};

} // namespace

/// A pointer as the result of \p C, which may be a class around one, such as
/// an iterator or Thrust's device_ptr.
static Value asResult(Evaluator &Eval, const Call &C, const Value &Address) {
  QualType T = C.Site->getType();
  if (!T->isRecordType() || C.Site->isGLValue())
    return Address;
  if (sizeOf(Eval.AST, T) != sizeOf(Eval.AST, Eval.AST.VoidPtrTy))
    return Eval.Heap.arbitrary(T);
  return Eval.Heap.write({}, 0, Eval.AST.VoidPtrTy, Address);
}

static const ClassTemplateSpecializationDecl *asStandard(QualType T,
                                                         StringRef Name) {
  const auto *Class = asSpecialization(T);
  return nameOf(Class) == Name && Class->isInStdNamespace() ? Class : nullptr;
}

/// Gives \p Self the contents that a constructor or an assignment asks for.
static void refill(Evaluator &Eval, const Call &C, const Vector &Self) {
  QualType First =
      C.Expressions.empty() ? QualType() : C.Expressions[0]->getType();
  NumberRef Count = nullptr;
  if (First.isNull())
    Count = Eval.Numbers.constant(0);
  else if (First->isIntegerType())
    Count = Eval.numberArgument(C, 0);
  else if (asStandard(First, "initializer_list"))
    return Self.assign(Eval.argument(C, 0), C.Site);
  else if (auto Other = Vector::of(Eval, First, C.Arguments[0]))
    Count = Other->size();
  Self.reset(Count, C.Site);
}

static std::optional<Value> callVector(Evaluator &Eval, const Call &C,
                                       const Vector &Self) {
  StringRef Name = nameOf(C.Callee);
  OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
  if (isa<CXXConstructorDecl>(C.Callee)) {
    refill(Eval, C, Self);
    return C.This;
  }
  if (Operator == OO_Equal || Name == "resize" || Name == "assign" ||
      Name == "clear") {
    Self.inPlace([&] { refill(Eval, C, Self); });
    return C.This;
  }
  if (Name == "size")
    return Self.size(C.Site);
  if (Name == "empty")
    return Eval.Numbers.leaf(
        Eval.Terms.negate(Eval.Terms.isNonZero(Self.size()->Value)));
  if (Name == "data" || Name == "begin" || Name == "front")
    return asResult(Eval, C, Self.data(C.Site));
  if (Operator == OO_Subscript || Name == "at")
    return asResult(Eval, C, Self.at(Eval.numberArgument(C, 0), C.Site));
  if (Name == "end" && Self.isShort())
    return asResult(Eval, C, Self.at(Self.size(), C.Site));
  if (Name == "end")
    return Eval.Heap.arbitrary(C.Site->getType());
  if (Name == "back")
    return asResult(Eval, C,
                    Self.at(Eval.Numbers.compute(sym::Op::Sub, Self.size(),
                                                 Eval.Numbers.constant(1)),
                            C.Site));
  if (!cast<CXXMethodDecl>(C.Callee)->isConst() && Name != "swap") {
    Value Result;
    Self.inPlace([&] {
      Result = Eval.callUnseen(C);
      Self.reset(nullptr, C.Site);
    });
    return Result;
  }
  return std::nullopt;
}

static bool isPointerWrapper(const ASTContext &AST, QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  return (nameOf(Class) == "device_ptr" ||
          nameOf(Class) == "device_reference") &&
         isInNamespace(Class, "thrust") &&
         sizeOf(AST, T) == sizeOf(AST, AST.VoidPtrTy);
}

/// The ways from Thrust's pointers and references to a plain pointer.
static std::optional<Value> unwrapPointer(Evaluator &Eval, const Call &C) {
  QualType Raw = Eval.AST.VoidPtrTy;
  StringRef Name = nameOf(C.Callee);
  if (Name == "raw_pointer_cast" && C.Arguments.size() == 1) {
    Value Given = Eval.argument(C, 0);
    const auto *Wrapped = Given.as<Aggregate>();
    return Wrapped ? Eval.Heap.read(*Wrapped, 0, Raw) : Given;
  }
  if (!isPointerWrapper(Eval.AST, C.ThisType))
    return std::nullopt;
  if (Name == "get" || C.Callee->getOverloadedOperator() == OO_Amp)
    return asResult(Eval, C, Eval.load(C.This, Raw, nullptr));
  return std::nullopt;
}

/// A smart pointer is kept as its pointer, at the start of the object.
static std::optional<Value> callSmartPointer(Evaluator &Eval, const Call &C) {
  QualType Raw = Eval.AST.VoidPtrTy;
  StringRef Name = nameOf(C.Callee);
  if (const auto *Made = asStandard(C.Site->getType(), "unique_ptr");
      Made && Name == "make_unique" && C.Arguments.size() == 1) {
    const ArrayType *Array =
        Made->getTemplateArgs()[0].getAsType()->getAsArrayTypeUnsafe();
    // A class may have an operator new of its own.
    if (!Array || !Array->getElementType()->isScalarType() ||
        replacesOperatorNew(Eval.AST))
      return std::nullopt;
    NumberRef Bytes = Eval.Numbers.compute(
        sym::Op::Mul, Eval.numberArgument(C, 0),
        Eval.Numbers.constant(sizeOf(Eval.AST, Array->getElementType())));
    return Eval.Heap.write({}, 0, Raw,
                           Eval.allocate(Storage::HostHeap, Bytes, C.Site));
  }
  if (!asStandard(C.ThisType, "unique_ptr") &&
      !asStandard(C.ThisType, "shared_ptr"))
    return std::nullopt;
  OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
  if (Name == "get" || Operator == OO_Arrow || Operator == OO_Star)
    return Eval.load(C.This, Raw, nullptr);
  if (Operator == OO_Subscript)
    return Eval.element(Eval.load(C.This, Raw, nullptr),
                        Eval.numberArgument(C, 0), C.Site->getType());
  if ((!isa<CXXConstructorDecl>(C.Callee) && Name != "reset") ||
      C.Arguments.empty() || !C.Expressions[0]->getType()->isPointerType())
    return std::nullopt;
  Eval.store(C.This, Raw, Eval.argument(C, 0), nullptr);
  return Value();
}

static std::optional<Value> callString(Evaluator &Eval, const Call &C) {
  const auto *String = asStandard(C.ThisType, "basic_string");
  if (!String || !llvm::is_contained({"c_str", "data"}, nameOf(C.Callee)) ||
      !asStandard(String->getTemplateArgs()[2].getAsType(), "allocator") ||
      replacesOperatorNew(Eval.AST))
    return std::nullopt;
  // Each call gives the same bytes, so none may count as newer than a
  // registration.
  Pointer Text = Eval.allocate(Storage::HostContainer, nullptr, C.Site);
  Text.Target->Owner = 0;
  return Text;
}

/// What a range-based for does with a vector's iterator, which is kept as its
/// pointer.
static std::optional<Value> callIterator(Evaluator &Eval, const Call &C) {
  QualType T = !C.ThisType.isNull() || C.Expressions.empty()
                   ? C.ThisType
                   : C.Expressions[0]->getType();
  const auto *Class = asSpecialization(T);
  if (nameOf(Class) != "__normal_iterator")
    return std::nullopt;
  QualType Raw = Class->getTemplateArgs()[0].getAsType();
  OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
  auto PointerIn = [&](const Value &Iterator) {
    return Eval.load(Iterator, Raw, nullptr);
  };
  if (!Raw->isPointerType())
    return std::nullopt;
  if (Operator == OO_Star)
    return PointerIn(C.This);
  if (Operator == OO_PlusPlus && C.Arguments.empty()) {
    Eval.store(C.This, Raw,
               Eval.advance(PointerIn(C.This),
                            sizeOf(Eval.AST, Raw->getPointeeType())),
               nullptr);
    return C.This;
  }
  if ((Operator != OO_EqualEqual && Operator != OO_ExclaimEqual) ||
      C.Arguments.size() != 2)
    return std::nullopt;
  Value Sides[] = {PointerIn(C.Arguments[0]), PointerIn(C.Arguments[1])};
  const auto *P = Sides[0].as<Pointer>();
  const auto *Q = Sides[1].as<Pointer>();
  if (!P || !Q || P->Target != Q->Target)
    return Eval.Heap.arbitrary(C.Site->getType());
  Term Same = Eval.Terms.equal(P->Offset->Value, Q->Offset->Value);
  return Eval.Numbers.leaf(Operator == OO_EqualEqual ? Same
                                                     : Eval.Terms.negate(Same));
}

std::optional<Value> callContainerModel(Evaluator &Eval, const Call &C) {
  if (Eval.isOnDevice())
    return std::nullopt;
  if (std::optional<Vector> Self = Vector::of(Eval, C.ThisType, C.This))
    return callVector(Eval, C, *Self);
  for (Model Apply :
       {callIterator, callSmartPointer, callString, unwrapPointer})
    if (std::optional<Value> Result = Apply(Eval, C))
      return Result;
  return std::nullopt;
}

} // namespace clang::cuda_launch
