//===- TensorHandles.cpp - Tensors in the program's memory ----------------===//

// A handle leads to two pointers: to the object that stands for the tensor's
// description, and to the number of its storage's owners. So code out of sight
// that is given a tensor makes the evaluator forget both.

#include "Models/TensorHandles.h"
#include "Models/Sequences.h"
#include "Models/TensorOptions.h"
#include "Models/TensorShapes.h"
#include "Models/TensorTable.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::SymbolKind;

bool isTensor(QualType T) {
  StringRef Name = torchNameOf(T);
  return (Name == "Tensor" || Name == "TensorBase") &&
         isInNamespace(T->getAsTagDecl(), "at");
}

static Value loadWord(ModelContext &Context, const Value &Address) {
  return Context.load(Address, Context.AST.VoidPtrTy, nullptr);
}

static const Object *targetOf(const Value &V) {
  return V.as<Pointer>() ? V.as<Pointer>()->Target : nullptr;
}

/// The launcher's name for the tensor at \p Address, even inside a helper.
static std::string nameAt(ModelContext &Context, const Value &Address,
                          const Expr *Written) {
  if (const Object *Holder = targetOf(Address))
    if (const VarDecl *Variable =
            Holder->Parameter ? Holder->Parameter : Holder->Variable) {
      QualType T = Variable->getType().getNonReferenceType();
      if (asStandard(T, "optional") || isTensor(T->getPointeeType()))
        return ("(*" + nameOf(Variable) + ")").str();
      if (isTensor(T))
        return nameOf(Variable).str();
    }
  return isa<OpaqueValueExpr>(Written) ? "tensor" : spell(Context.AST, Written);
}

/// Whether the path has left a loop that tested the sizes of tensors, other
/// than for being equal to each other.
static bool mayHaveTestedEach(ModelContext &Context) {
  auto MayBeSize = [&](Term T) {
    return T->isSymbol(SymbolKind::Opaque) ||
           (T->op() != Op::Rem &&
            llvm::any_of(sym::symbolsOf(T), [&](Term Symbol) {
              return Context.Symbols.isExtent(Symbol);
            }));
  };
  bool IsTested = false;
  for (Term Test : conditionsOf(Context.reached(Context.Terms.truth(true))))
    if (Test->has(SymbolKind::Opaque))
      sym::walk(Test, [&](Term T) {
        IsTested |= Context.Symbols.isExtent(T);
        return T->op() != Op::Equal || !llvm::all_of(T->operands(), MayBeSize);
      });
  return IsTested;
}

/// Any element of a list that the caller gave, and that is still as it was, is
/// a tensor of the caller's.
static Value loadHandle(ModelContext &Context, const Value &Address) {
  const auto *P = Address.as<Pointer>();
  if (!P || !P->Target || !P->Target->IsFromCaller ||
      !P->Offset->Value->has(SymbolKind::Iteration))
    return loadWord(Context, Address);
  const Object *First =
      targetOf(loadWord(Context, Context.Values.startOf(P->Target)));
  if (!First || !First->IsFromCaller)
    return loadWord(Context, Address);
  Value &Handle =
      Context.tensors().ListedHandles[{P->Target, P->Offset->Value}];
  if (Handle.isUnknown())
    Handle = Context.Values.arbitrary(Context.AST.VoidPtrTy,
                                      mayHaveTestedEach(Context) ? Fill::Opaque
                                                                 : Fill::Input);
  return Handle;
}

Value handleOf(ModelContext &Context, const Operand &Given) {
  Value Address = addressOf(Context, Given);
  Value Handle = loadHandle(Context, Address);
  if (const Object *Target = targetOf(Handle);
      Target && Target->IsFromCaller &&
      !Context.tensors().Names.contains(Target))
    Context.tensors().Names[Target] = nameAt(Context, Address, Given.Source);
  return Handle;
}

Value tensorOf(ModelContext &Context, const Value &Handle) {
  return Context.Values.write({}, 0, Context.AST.VoidPtrTy, Handle);
}

static Tensor withNewStorage(ModelContext &Context, const Shape &Sizes,
                             const TensorOptions &Options, Term IsContiguous,
                             StringRef Name) {
  Tensor T;
  T.Sizes = Sizes;
  T.Offset = Context.Numbers.constant(0);
  T.IsContiguous = IsContiguous;
  chooseStrides(Context, T, Name);
  T.Data = &Context.tensors().Storages.emplace_back();
  T.Data->Whole = Sizes;
  T.Data->Options = Options;
  T.Data->IsOwn = Context.Terms.truth(true);
  return T;
}

static Tensor inputTensor(ModelContext &Context, StringRef Name) {
  auto Trait = [&](StringRef Method, Integer Max) {
    return tensorInput(Context, TensorPart::Trait, Name + Method, Max);
  };
  TensorOptions Options = {Trait(".device().type()", torch::MaxEnumerator),
                           Trait(".scalar_type()", torch::MaxEnumerator),
                           Context.Terms.opaque({0, 1})};
  Shape Sizes = inputShape(Context, Name);
  Tensor T = withNewStorage(Context, Sizes, Options,
                            Trait(".is_contiguous()", 1), Name);
  T.Data->IsFromCaller = true;
  return T;
}

static Tensor unknownTensor(ModelContext &Context) {
  TensorOptions Options = {unknownEnumerator(Context),
                           unknownEnumerator(Context),
                           Context.Terms.opaque({0, 1})};
  Shape Sizes = unknownShape(Context);
  return withNewStorage(Context, Sizes, Options, Context.Terms.opaque({0, 1}),
                        "tensor");
}

/// A tensor from out of sight gets its description when it is first used.
static const Tensor &describe(ModelContext &Context, const Object *Handle,
                              const Object *Key) {
  TensorTable &Table = Context.tensors();
  if (const Tensor *Known = Table.Descriptions.lookup(Key))
    return *Known;
  const Tensor &New = Table.Tensors.emplace_back(
      Key->IsFromCaller && Table.Names.contains(Handle)
          ? inputTensor(Context, Table.Names.lookup(Handle))
          : unknownTensor(Context));
  Table.Descriptions[Key] = &New;
  return New;
}

static Value withDescription(ModelContext &Context, const Value &Handle,
                             llvm::function_ref<Value(const Tensor &)> Body) {
  return Context.forEachChoice(Handle, [&](const Value &Chosen) {
    if (!targetOf(Chosen))
      return Body(unknownTensor(Context));
    return Context.forEachChoice(
        loadWord(Context, Chosen), [&](const Value &Key) {
          return targetOf(Key)
                     ? Body(describe(Context, targetOf(Chosen), targetOf(Key)))
                     : Body(unknownTensor(Context));
        });
  });
}

Value withTensor(ModelContext &Context, const Operand &Given,
                 llvm::function_ref<Value(const Tensor &)> Body) {
  return withDescription(
      Context, handleOf(Context, Given),
      [&](const Tensor &T) { return Body(asStated(Context, T)); });
}

std::optional<Operand> subjectOf(ModelContext &Context, const Call &C,
                                 Call &Rest) {
  Rest = C;
  if (!C.ThisType.isNull())
    return objectOf(Context, C);
  if (C.Arguments.empty() || !isTensor(C.Expressions[0]->getType()))
    return std::nullopt;
  Rest.Arguments.erase(Rest.Arguments.begin());
  Rest.Expressions.erase(Rest.Expressions.begin());
  return C.operands(0).front();
}

/// One that sizes do not have, so that counting is not taken to change them.
static QualType countType(ModelContext &Context) { return Context.AST.ShortTy; }

Tensor allocateTensor(ModelContext &Context, const Shape &Sizes,
                      const TensorOptions &Options, Term IsContiguous,
                      const Expr *Site) {
  Tensor T = withNewStorage(Context, Sizes, Options, IsContiguous,
                            spell(Context.AST, Site));
  Pointer Owners = Context.allocate(Storage::HostHeap, nullptr, Site);
  Context.store(Owners, countType(Context), Context.Numbers.constant(0),
                nullptr);
  T.Data->Owners = Owners;
  T.Data->Allocation = Site;
  T.Data->AllocatedIn = Owners.Target->AllocatedIn;
  return T;
}

/// Returns how many there are then; null if that is not known.
static Term countOwners(ModelContext &Context, const TensorStorage &Data,
                        Integer More) {
  QualType T = countType(Context);
  NumberRef Old = Data.Owners.isUnknown()
                      ? nullptr
                      : Context.load(Data.Owners, T, nullptr).number();
  if (!Old || Old->Value->op() == Op::Symbol)
    return nullptr;
  Term New =
      Context.Symbols.Ideal.normalize(Context.Terms.add(Old->Value, More));
  Context.store(Data.Owners, T, Context.Numbers.leaf(New), nullptr);
  return New;
}

Value makeTensor(ModelContext &Context, const Tensor &T) {
  TensorTable &Table = Context.tensors();
  const Object *Key = Context.Values.create(Storage::HostHeap);
  Table.Descriptions[Key] = &Table.Tensors.emplace_back(T);

  QualType Raw = Context.AST.VoidPtrTy;
  Pointer Handle = Context.allocate(Storage::HostHeap, nullptr, nullptr);
  Context.store(Handle, Raw, Context.Values.startOf(Key), nullptr);
  Context.store(Context.Values.advance(Handle, sizeOf(Context.AST, Raw)), Raw,
                T.Data->Owners, nullptr);
  countOwners(Context, *T.Data, 1);
  return tensorOf(Context, Handle);
}

/// Only the tensors that were made in sight have their owners counted.
static void withStorage(ModelContext &Context, const Value &Handle,
                        llvm::function_ref<void(const TensorStorage &)> Body) {
  Context.forEachChoice(Handle, [&](const Value &Chosen) {
    if (!targetOf(Chosen) || targetOf(Chosen)->Kind == Storage::Unknown)
      return Value();
    return withDescription(Context, Chosen, [&](const Tensor &T) {
      Body(*T.Data);
      return Value();
    });
  });
}

void addOwner(ModelContext &Context, const Value &Handle) {
  withStorage(Context, Handle, [&](const TensorStorage &Data) {
    countOwners(Context, Data, 1);
  });
}

void dropOwner(ModelContext &Context, const Value &Handle, const Expr *Site) {
  withStorage(Context, Handle, [&](const TensorStorage &Data) {
    Term Left = countOwners(Context, Data, -1);
    if (!Left || Left->has(SymbolKind::Opaque) || Data.Objects.empty())
      return;
    Context.onlyIf(
        Context.Terms.both(Context.Terms.isZero(Left), Data.IsOwn), [&] {
          for (const Object *Elements : llvm::make_first_range(Data.Objects))
            Context.release(Context.Values.startOf(Elements), Site);
        });
  });
}

void loseOwners(ModelContext &Context, const TensorStorage &Data) {
  Context.forget(Data.Owners, ValueFactory::Unlimited, Fill::Opaque);
}

void loseOwners(ModelContext &Context, const Value &Handle) {
  withStorage(Context, Handle,
              [&](const TensorStorage &Data) { loseOwners(Context, Data); });
}

void forgetTensor(ModelContext &Context, const Value &Handle) {
  loseOwners(Context, Handle);
  Context.forget(Handle, ValueFactory::Unlimited, Fill::Opaque);
}

static Storage kindOf(ModelContext &Context, const TensorOptions &Options) {
  Term Device = asStated(Context, Options.Device);
  if (Device->is(torch::CUDA))
    return Storage::Device;
  if (!Device->is(torch::CPU) || !Options.IsPinned->isConstant())
    return Storage::PerhapsUnified;
  return Options.IsPinned->is(0) ? Storage::HostContainer : Storage::Unified;
}

/// Whether every run that comes to \p Later has been at \p Earlier.
static bool leadsTo(const Path *Earlier, const Path *Later) {
  while (Later && Later != Earlier)
    Later = Later->Previous;
  return Later == Earlier;
}

static const Object *objectFor(ModelContext &Context, TensorStorage &Data,
                               NumberRef ElementBytes) {
  NumberRef Count = productOf(Context, asStated(Context, Data.Whole).Extents);
  NumberRef Size = Data.IsFromCaller || Data.Allocation
                       ? Context.Numbers.compute(Op::Mul, Count, ElementBytes)
                       : nullptr;
  const Path *Here = Context.reached(Context.Terms.truth(true));
  for (auto [Earlier, MadeOn] : Data.Objects)
    if (!Size || Earlier->Size->Value == Size->Value || leadsTo(MadeOn, Here))
      return Earlier;

  Object *Elements = Context.Values.create(kindOf(Context, Data.Options));
  Elements->Size = Size;
  Elements->Allocation = Data.Allocation;
  Elements->AllocatedIn = Data.AllocatedIn;
  Elements->IsFromCaller = Data.IsFromCaller;
  Elements->IsTensor = Elements->IsOfPyTorch = true;
  // An empty tensor often stands for an argument that is left out.
  Elements->IsNonNull =
      Data.IsFromCaller ? Context.Terms.symbol(SymbolKind::Input, "", {0, 1})
                        : Context.Terms.isNonZero(Count->Value);
  Data.Objects.push_back({Elements, Here});
  return Elements;
}

Value pointerTo(ModelContext &Context, const Tensor &T, QualType Element) {
  NumberRef Bytes = Context.Numbers.leaf(
      Element->isVoidType()
          ? bytesOfElement(Context, T.options().ElementType)
          : Context.Terms.constant(sizeOf(Context.AST, Element)));
  Value Start =
      T.Data->Borrowed
          ? *T.Data->Borrowed
          : Context.Values.startOf(objectFor(Context, *T.Data, Bytes));
  if (T.Offset->Value->is(0))
    return Start;
  return Context.Values.advance(
      Start, Context.Numbers.compute(Op::Mul, T.Offset, Bytes));
}

} // namespace clang::cuda_launch
