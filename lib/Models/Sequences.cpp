//===- Sequences.cpp - Classes that are kept as a pointer and a count -----===//

#include "Models/Sequences.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

Value addressOf(ModelContext &Context, const Operand &Given) {
  return Given.Source->isGLValue()
             ? Given.Held
             : Context.temporary(Given.type(), Given.Held);
}

Operand objectOf(ModelContext &Context, const Call &C) {
  const Expr *Written = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(C.Site))
    Written = Member->getImplicitObjectArgument();
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.Site))
    Written = Operator->getArg(0);
  if (Written && Written->isGLValue() &&
      cast<CallExpr>(C.Site)->getDirectCallee() == C.Callee)
    return {C.This, Written};
  return Context.operand(C.This, C.ThisType, VK_LValue, C.Site);
}

static int64_t countOffset(ModelContext &Context) {
  return sizeOf(Context.AST, Context.AST.VoidPtrTy);
}

std::optional<Sequence> Sequence::of(ModelContext &Context,
                                     const Operand &Given) {
  const auto *Class = asSpecialization(Given.type());
  StringRef Name = nameOf(Class);
  // A span of a fixed length has no count.
  bool IsKnown =
      Name == "span"
          ? sizeOf(Context.AST, Given.type()) == 2 * countOffset(Context)
          : Name == "ArrayRef" || Name == "initializer_list" ||
                asStandard(Given.type(), "vector");
  if (!IsKnown || !isFromLibrary(Class) ||
      (Name == "vector" && typeArgument(Class, 0)->isBooleanType()))
    return std::nullopt;
  Value Address = addressOf(Context, Given);
  QualType SizeType = Context.AST.getSizeType();
  return Sequence{
      typeArgument(Class, 0),
      Context.load(Address, Context.AST.VoidPtrTy, nullptr),
      Context.Values.numberOf(
          Context.load(Context.Values.advance(Address, countOffset(Context)),
                       SizeType, nullptr),
          SizeType)};
}

Sequence Sequence::allocate(ModelContext &Context, QualType Element,
                            NumberRef Count, ArrayRef<NumberRef> Known,
                            const Expr *Allocation) {
  Sequence Made{Element, {}, Count};
  Made.Start =
      Context.allocate(Storage::HostContainer, Made.bytes(Context), Allocation);
  int64_t Offset = 0;
  for (NumberRef N : Known) {
    Context.store(Context.Values.advance(Made.Start, Offset), Element, N,
                  nullptr);
    Offset += sizeOf(Context.AST, Element);
  }
  return Made;
}

Value Sequence::value(ModelContext &Context) const {
  return Context.Values.write(
      Context.Values.write({}, 0, Context.AST.VoidPtrTy, Start),
      countOffset(Context), Context.AST.getSizeType(), Count);
}

NumberRef Sequence::bytes(ModelContext &Context) const {
  return Context.Numbers.compute(
      sym::Op::Mul, Count,
      Context.Numbers.constant(sizeOf(Context.AST, Element)));
}

std::optional<SmallVector<NumberRef, 4>>
Sequence::numbers(ModelContext &Context) const {
  std::optional<int64_t> Few = followedElements(Count);
  if (!Few || !Element->isIntegerType())
    return std::nullopt;
  SmallVector<NumberRef, 4> Numbers;
  for (int64_t Index = 0; Index < *Few; ++Index) {
    Value At =
        Context.Values.advance(Start, Index * sizeOf(Context.AST, Element));
    Numbers.push_back(
        Context.Values.numberOf(Context.load(At, Element, nullptr), Element));
  }
  return Numbers;
}

} // namespace clang::cuda_launch
