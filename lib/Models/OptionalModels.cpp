//===- OptionalModels.cpp - std::optional ---------------------------------===//

#include "Models/Models.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

namespace {

/// Kept as the libraries keep it: the value, and then a flag.
struct Optional {
  static std::optional<Optional> of(ModelContext &Context, QualType T,
                                    const Value &Address) {
    const auto *Class = asStandard(T, "optional");
    if (!Class || typeArgument(Class, 0)->isReferenceType())
      return std::nullopt;
    return Optional{Context, Address, typeArgument(Class, 0)};
  }

  Value flag() const {
    return Context.Values.advance(Address, sizeOf(Context.AST, Element));
  }
  Term hasValue(const Expr *Use = nullptr) const {
    return Context.Values.isTrue(Context.load(flag(), Context.AST.BoolTy, Use));
  }
  void setHasValue(bool Has) const {
    Context.store(flag(), Context.AST.BoolTy, Context.Numbers.constant(Has),
                  nullptr);
  }
  void emplace(ArrayRef<Operand> Arguments, const Expr *Site) const {
    Context.construct(Element, Address, Arguments, Site);
    setHasValue(true);
  }
  void reset(const Expr *Site) const {
    if (Element.isDestructedType())
      Context.onlyIf(hasValue(), [&] {
        Context.destroyElements(Element, Address, Context.Numbers.constant(1),
                                Site);
      });
    setHasValue(false);
  }

  ModelContext &Context;
  Value Address;
  QualType Element;
};

} // namespace

/// Gives \p Self, which is empty, what the arguments of \p C say.
static void fill(ModelContext &Context, const Call &C, const Optional &Self) {
  if (C.Arguments.empty())
    return;
  const Expr *First = C.Expressions[0];
  StringRef Tag = nameOf(First->getType()->getAsTagDecl());
  if (Tag == "nullopt_t")
    return;
  std::optional<Optional> Other =
      Optional::of(Context, First->getType(), C.Arguments[0]);
  if (!Other || asStandard(Self.Element, "optional"))
    return Self.emplace(C.operands(Tag == "in_place_t"), C.Site);
  Context.onlyIf(Other->hasValue(), [&] {
    QualType T = First->getType().isConstQualified()
                     ? Other->Element.withConst()
                     : Other->Element;
    Self.emplace(
        Context.operand(Other->Address, T, First->getValueKind(), C.Site),
        C.Site);
  });
}

using OptionalModel = std::optional<Value> (*)(ModelContext &, const Call &,
                                               const Optional &);

template <OptionalModel Apply>
static std::optional<Value> onOptional(ModelContext &Context, const Call &C) {
  std::optional<Optional> Self = Optional::of(Context, C.ThisType, C.This);
  return Self ? Apply(Context, C, *Self) : std::nullopt;
}

static std::optional<Value> construct(ModelContext &Context, const Call &C,
                                      const Optional &Self) {
  Self.setHasValue(false);
  fill(Context, C, Self);
  return C.This;
}

static std::optional<Value> assign(ModelContext &Context, const Call &C,
                                   const Optional &Self) {
  // A value that is there already is assigned to, which is not followed.
  if (!Self.hasValue()->is(0) &&
      !Self.Element.isTriviallyCopyableType(Context.AST) &&
      nameOf(C.Expressions[0]->getType()->getAsTagDecl()) != "nullopt_t")
    return Context.callUnseen(C);
  Self.reset(C.Site);
  fill(Context, C, Self);
  return C.This;
}

static std::optional<Value> emplace(ModelContext &, const Call &C,
                                    const Optional &Self) {
  Self.reset(C.Site);
  Self.emplace(C.operands(0), C.Site);
  return C.This;
}

static std::optional<Value> reset(ModelContext &, const Call &C,
                                  const Optional &Self) {
  Self.reset(C.Site);
  return Value();
}

static std::optional<Value> hasValue(ModelContext &Context, const Call &C,
                                     const Optional &Self) {
  return Context.Numbers.leaf(Self.hasValue(C.Site));
}

static std::optional<Value> getValue(ModelContext &, const Call &C,
                                     const Optional &) {
  return C.This;
}

/// value() throws unless there is one.
static std::optional<Value>
getCheckedValue(ModelContext &Context, const Call &C, const Optional &Self) {
  Context.require(Self.hasValue());
  return C.This;
}

static std::optional<Value> makeOptional(ModelContext &Context, const Call &C) {
  QualType T = C.Callee->getReturnType();
  std::optional<Optional> Made =
      Optional::of(Context, T, Context.temporary(T, {}));
  if (!Made)
    return std::nullopt;
  Made->emplace(C.operands(0), C.Site);
  return Context.load(Made->Address, T, nullptr);
}

void addOptionalModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::OnHost);
  Add("std::make_optional", makeOptional);
  Add("std::optional.(constructor)", onOptional<construct>);
  Add("std::optional.operator=", onOptional<assign>, 1);
  Add("std::optional.emplace", onOptional<emplace>);
  Add("std::optional.{reset,(destructor)}", onOptional<reset>);
  Add("std::optional.{has_value,(conversion)}", onOptional<hasValue>);
  Add(R"(std::optional.{operator\*,operator->})", onOptional<getValue>);
  Add("std::optional.value", onOptional<getCheckedValue>);
}

} // namespace clang::cuda_launch
