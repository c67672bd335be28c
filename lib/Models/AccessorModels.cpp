//===- AccessorModels.cpp - PyTorch's accessors, packed or not ------------===//

#include "Models/Models.h"
#include "Models/Sequences.h"
#include "Models/TensorHandles.h"
#include "Models/TensorShapes.h"
#include "Source/AccessorClass.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Op;

/// The number of axes that \p C, such as packed_accessor32<float, 2>(), asks
/// for.
static std::optional<int64_t> rankAskedFor(const Call &C) {
  if (const TemplateArgumentList *Arguments =
          C.Callee->getTemplateSpecializationArgs())
    for (const TemplateArgument &Argument : Arguments->asArray())
      if (Argument.getKind() == TemplateArgument::Integral)
        return Argument.getAsIntegral().getExtValue();
  return std::nullopt;
}

/// Whether \p T has all of its storage, in a layout that nothing is known of.
static bool hasAnyLayout(ModelContext &Context, const Tensor &T) {
  Shape Whole = asStated(Context, T.Data->Whole);
  return T.Offset->Value->is(0) &&
         Context.Symbols.Ideal.areEqual(
             productOf(Context, T.Sizes.Extents)->Value,
             productOf(Context, Whole.Extents)->Value) &&
         llvm::any_of(T.Strides, [&](NumberRef Stride) {
           return Context.Symbols.is(Stride->Value, TensorPart::Stride);
         });
}

static Value makeAccessor(ModelContext &Context, const Call &C,
                          const Tensor &Given) {
  std::optional<AccessorClass> Class = AccessorClass::of(C.Site->getType());
  std::optional<int64_t> Rank = rankAskedFor(C);
  if (!Class || !Rank)
    return {};
  sym::TermContext &Terms = Context.Terms;
  Context.require(Terms.equal(Given.Sizes.Rank, Terms.constant(*Rank)));
  Tensor Self = asStated(Context, Given);

  SmallVector<NumberRef, 4> Extents;
  for (int64_t Axis = 0; Axis < *Rank; ++Axis)
    Extents.push_back(
        extentAt(Context, Self.Sizes, Terms.constant(Axis), C.Site));
  if (Term Count = productOf(Context, Extents)->Value;
      nameOf(C.Callee) == "packed_accessor32" &&
      !Count->has(sym::SymbolKind::Opaque))
    Context.require(Terms.negate(Terms.exceeds(Count, INT32_MAX)));
  if (Self.Sizes.Gap || hasAnyLayout(Context, Self))
    Self.Strides = denseStrides(Context, shapeOf(Context, Extents));

  ValueFactory &Values = Context.Values;
  Aggregate Result = Values.write({}, Class->Data.Offset, Class->Data.Type,
                                  pointerTo(Context, Self, Class->element()));
  auto Write = [&](const ClassPart &Field, ArrayRef<NumberRef> Amounts) {
    QualType T = Class->index();
    if (!Class->isPacked()) {
      Sequence OnHost = Sequence::allocate(
          Context, T, Context.Numbers.constant(*Rank), Amounts, C.Site);
      Result = Values.write(Result, Field.Offset, Field.Type, OnHost.Start);
      return;
    }
    int64_t Offset = Field.Offset;
    for (NumberRef Amount : Amounts) {
      Result = Values.write(Result, Offset, T, Context.convert(Amount, T));
      Offset += sizeOf(Context.AST, T);
    }
  };
  Write(Class->Sizes, Extents);
  Write(Class->Strides, Self.Strides);
  return Result;
}

/// A TensorInfo has an accessor's parts for any number of axes. Only its
/// pointer is followed.
static Value makeTensorInfo(ModelContext &Context, const Call &C,
                            const Tensor &Self) {
  const FieldDecl *Data = findField(C.Site->getType(), "data");
  if (!Data)
    return {};
  QualType Pointer = Data->getType();
  return Context.Values.write(
      {}, offsetOf(Data), Pointer,
      pointerTo(Context, Self, Pointer->getPointeeType()));
}

using AccessorModel = Value (*)(ModelContext &, const Call &,
                                const AccessorClass &);

template <AccessorModel Apply>
static std::optional<Value> onAccessor(ModelContext &Context, const Call &C) {
  std::optional<AccessorClass> Class = AccessorClass::of(C.ThisType);
  return Class ? std::optional(Apply(Context, C, *Class)) : std::nullopt;
}

/// The address of the size or the stride of \p Axis.
static Value entryOf(ModelContext &Context, const Call &C,
                     const AccessorClass &Class, const ClassPart &Field,
                     NumberRef Axis) {
  Value Start = Context.Values.advance(C.This, Field.Offset);
  if (!Class.isPacked())
    Start = Context.load(Start, Field.Type, nullptr);
  return Context.Values.element(Start, Axis,
                                sizeOf(Context.AST, Class.index()));
}

static NumberRef loadEntry(ModelContext &Context, const Call &C,
                           const AccessorClass &Class, const ClassPart &Field,
                           NumberRef Axis) {
  return Context.Values.numberOf(
      Context.load(entryOf(Context, C, Class, Field, Axis), Class.index(),
                   Class.isPacked() ? nullptr : C.Site),
      Class.index());
}

static Value getEntry(ModelContext &Context, const Call &C,
                      const AccessorClass &Class) {
  return loadEntry(Context, C, Class,
                   nameOf(C.Callee) == "size" ? Class.Sizes : Class.Strides,
                   Context.numberArgument(C, 0));
}

static Value getData(ModelContext &Context, const Call &C,
                     const AccessorClass &Class) {
  return Context.load(Context.Values.advance(C.This, Class.Data.Offset),
                      Class.Data.Type, nullptr);
}

/// An element, or an accessor for the axes that are left.
static Value subscript(ModelContext &Context, const Call &C,
                       const AccessorClass &Class) {
  NumberFactory &Numbers = Context.Numbers;
  NumberRef Stride =
      loadEntry(Context, C, Class, Class.Strides, Numbers.constant(0));
  Value Start = Context.Values.advance(
      getData(Context, C, Class),
      Numbers.compute(
          Op::Mul,
          Numbers.compute(Op::Mul, Context.numberArgument(C, 0), Stride),
          Numbers.constant(sizeOf(Context.AST, Class.element()))));
  if (C.Site->isGLValue())
    return Start;
  std::optional<AccessorClass> Inner = AccessorClass::of(C.Site->getType());
  if (!Inner)
    return Context.callUnseen(C);

  Aggregate Result =
      Context.Values.write({}, Inner->Data.Offset, Inner->Data.Type, Start);
  for (auto Field : {&AccessorClass::Sizes, &AccessorClass::Strides})
    Result = Context.Values.write(
        Result, ((*Inner).*Field).Offset, ((*Inner).*Field).Type,
        entryOf(Context, C, Class, Class.*Field, Numbers.constant(1)));
  return Result;
}

void addAccessorModels(ModelRegistry &Models) {
  auto AddOnHost = Models.adderFor(ModelRegistry::Calls::OnHost);
  AddOnHost("at::Tensor{,Base}.{accessor,*packed_accessor*}",
            onTensor<makeAccessor>);
  AddOnHost("at::cuda::detail::getTensorInfo", onTensor<makeTensorInfo>);

  auto Add = Models.adderFor(ModelRegistry::Calls::Any);
  Add("{at,torch}::*TensorAccessor*.{size,stride}", onAccessor<getEntry>, 1);
  Add("{at,torch}::*TensorAccessor*.data", onAccessor<getData>);
  Add(R"({at,torch}::*TensorAccessor*.operator\[])", onAccessor<subscript>, 1);
}

} // namespace clang::cuda_launch
