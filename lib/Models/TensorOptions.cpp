//===- TensorOptions.cpp - Devices, element types and options -------------===//

// Whatever its real layout, each of these classes is kept as a byte for each
// option that it holds.

#include "Models/TensorOptions.h"
#include "Models/Sequences.h"
#include "Models/TensorShapes.h"
#include "Models/TensorTable.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "llvm/ADT/StringSwitch.h"

namespace clang::cuda_launch {

using Option = Term TensorOptions::*;

static constexpr Option AllOptions[] = {
    &TensorOptions::Device, &TensorOptions::ElementType,
    &TensorOptions::IsPinned, &TensorOptions::MemoryFormat};
static constexpr Integer NotSet = -1;

StringRef torchNameOf(QualType T) {
  const TagDecl *Tag = T.isNull() ? nullptr : T->getAsTagDecl();
  return Tag && isFromLibrary(Tag) &&
                 llvm::is_contained({"at", "c10", "caffe2", "torch"},
                                    nameOf(outermostNamespaceOf(Tag)))
             ? nameOf(Tag)
             : StringRef();
}

static ArrayRef<Option> optionsHeldBy(QualType T) {
  ArrayRef<Option> All = AllOptions;
  return llvm::StringSwitch<ArrayRef<Option>>(torchNameOf(T))
      .Case("TensorOptions", All)
      .Case("DeprecatedTypeProperties", All.take_front(2))
      .Case("Device", All.take_front())
      .Case("DeviceType", All.take_front())
      .Case("ScalarType", All.slice(1, 1))
      .Case("TypeMeta", All.slice(1, 1))
      .Case("MemoryFormat", All.take_back())
      .Default({});
}

Term unknownEnumerator(ModelContext &Context) {
  return Context.Terms.opaque({0, torch::MaxEnumerator});
}

static Term loadByte(ModelContext &Context, const Value &Address,
                     int64_t Offset) {
  QualType T = Context.AST.SignedCharTy;
  Value Byte =
      Context.load(Context.Values.advance(Address, Offset), T, nullptr);
  return Context.Values.numberOf(Byte, T)->Value;
}

void addOption(ModelContext &Context, const Operand &Given,
               TensorOptions &Options) {
  const auto *Optional = asStandard(Given.type(), "optional");
  QualType T = Optional ? typeArgument(Optional, 0) : Given.type();
  ArrayRef<Option> Held = Optional && T->isBooleanType()
                              ? ArrayRef(AllOptions).slice(2, 1)
                              : optionsHeldBy(T);
  if (Held.empty()) {
    // Such as "cuda:0".
    if (T->isPointerType() || T->isArrayType() ||
        asStandard(T, "basic_string") || torchNameOf(T) == "Backend")
      Options.Device = unknownEnumerator(Context);
    return;
  }
  Value Address = addressOf(Context, Given);
  Term IsGiven = Optional ? loadByte(Context, Address, sizeOf(Context.AST, T))
                          : Context.Terms.truth(true);
  if (IsGiven->is(0))
    return;
  int64_t Offset = 0;
  for (Option Which : Held)
    if (Term Byte = loadByte(Context, Address, Offset++); !Byte->is(NotSet))
      Options.*Which = IsGiven->is(1) ? Byte : unknownEnumerator(Context);
}

void addOptions(ModelContext &Context, const Call &C, TensorOptions &Options) {
  for (const Operand &Given : C.operands(0))
    addOption(Context, Given, Options);
}

Value valueOf(ModelContext &Context, const TensorOptions &Options, QualType T) {
  ArrayRef<Option> Held = optionsHeldBy(T);
  if (Held.size() == 1 && !(Options.*Held.front()))
    return Context.Values.arbitrary(T);
  Aggregate Bytes = Context.Values.filled(Fill::Opaque);
  int64_t Offset = 0;
  for (Option Which : Held) {
    NumberRef Byte =
        Options.*Which ? Context.Numbers.leaf(asStated(Context, Options.*Which))
                       : Context.Numbers.constant(NotSet);
    if (T->isEnumeralType())
      return Byte;
    Bytes =
        Context.Values.write(Bytes, Offset++, Context.AST.SignedCharTy, Byte);
  }
  return Bytes;
}

Term bytesOfElement(ModelContext &Context, Term ElementType) {
  // From Byte, Char, Short, Int, Long, Half, Float and Double to BFloat16.
  static constexpr std::array<int, 16> Bytes = {1, 1, 2,  4, 8, 2, 4, 8,
                                                4, 8, 16, 1, 1, 1, 4, 2};
  ElementType = asStated(Context, ElementType);
  if (ElementType->isConstant() &&
      sym::Range{0, Bytes.size() - 1}.contains(ElementType->range()))
    return Context.Terms.constant(
        Bytes[static_cast<size_t>(*ElementType->value())]);
  Term &Unknown = Context.tensors().ElementBytes[ElementType];
  if (!Unknown)
    Unknown = Context.Terms.opaque({1, *llvm::max_element(Bytes)});
  return Unknown;
}

std::optional<Value> answerFrom(ModelContext &Context, const Call &C,
                                const TensorOptions &Options) {
  StringRef Name = nameOf(C.Callee);
  QualType T = C.Site->getType();
  if (Options.Device && (Name == "is_cuda" || Name == "is_cpu"))
    return Context.Numbers.leaf(Context.Terms.equal(
        asStated(Context, Options.Device),
        Context.Terms.constant(Name == "is_cuda" ? torch::CUDA : torch::CPU)));
  if (Options.ElementType &&
      llvm::is_contained({"element_size", "elementSize", "itemsize"}, Name))
    return Context.Numbers.leaf(bytesOfElement(Context, Options.ElementType),
                                C.Site);
  if (optionsHeldBy(T).empty())
    return std::nullopt;
  Value Result = valueOf(Context, {Options.Device, Options.ElementType}, T);
  return C.Site->isGLValue() ? Context.temporary(T, Result) : Result;
}

} // namespace clang::cuda_launch
