//===- EvaluateMemory.cpp - Variables, loads and stores -------------------===//

#include "Evaluator/Evaluator.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

static constexpr uint64_t InitializerSteps = 3000;
static constexpr unsigned MaxPointerDepth = 4;
static constexpr int64_t MaxTableLength = 24;

bool Evaluator::follows(const Object *Target) const {
  // The host also follows what its pointer parameters lead to.
  return Target->Owner == Id ||
         (!IsOnDevice && Target->Kind == Storage::Unknown);
}

/// Nothing unless the offset is known.
static std::optional<int64_t> fixedOffset(const Pointer &P) {
  std::optional<Integer> Offset = P.Offset->Value->value();
  if (!Offset || *Offset < 0 || *Offset >= Memory::Unlimited)
    return std::nullopt;
  return static_cast<int64_t>(*Offset);
}

Value Evaluator::advance(const Value &Address, NumberRef Bytes) {
  if (const auto *Choice = Address.as<Alternatives>()) {
    Value Then = advance(*Choice->Then, Bytes);
    return Heap.merge(Choice->If, Then, advance(*Choice->Else, Bytes));
  }
  const auto *P = Address.as<Pointer>();
  if (!P)
    return {};
  return Pointer{P->Target, Numbers.compute(sym::Op::Add, P->Offset, Bytes)};
}

Value Evaluator::advance(const Value &Address, int64_t Bytes) {
  return Bytes == 0 ? Address : advance(Address, Numbers.constant(Bytes));
}

/// The array that \p Use subscripts, and the offset at which it starts.
static std::optional<std::pair<const Expr *, NumberRef>>
subscriptedArray(const Expr *Use, NumberRef Offset) {
  const Expr *Base = Use->IgnoreParens();
  while (const auto *Element = dyn_cast<ArraySubscriptExpr>(Base)) {
    Base = Element->getBase()->IgnoreParenImpCasts();
    if (!Offset->is(sym::Op::Add) || !Base->getType()->isConstantArrayType())
      return std::nullopt;
    Offset = Offset->Operands[0];
  }
  if (!isa<MemberExpr, DeclRefExpr>(Base) || Base == Use->IgnoreParens())
    return std::nullopt;
  return std::pair(Base, Offset);
}

/// \p Use is of a variable whose contents are followed, or of a constant.
void Evaluator::accessLocal(Access Use) {
  auto &[Target, Offset] = Use.Address;
  const VarDecl *Variable = Target->Variable;
  QualType Whole = Variable ? Variable->getType() : QualType();
  // A member of one element, or none, may stand for more.
  if (auto Array = subscriptedArray(Use.Source, Offset);
      Array && sizeOf(AST, Array->first->getType()) > Use.Bytes) {
    Whole = Array->first->getType();
    Offset = Numbers.compute(sym::Op::Sub, Offset, Array->second);
  }
  // A pointer into a struct does not show which member it is meant to stay in.
  if (!Whole.isNull() && Whole->isRecordType())
    Result.HidesAccesses |= !Offset->Value->isConstant();
  if (Whole.isNull() || Whole->isIncompleteType()) {
    Result.HidesAccesses |= !Offset->Value->isConstant();
    return;
  }
  int64_t Size = sizeOf(AST, Whole);
  if (sym::Range{0, Size - Use.Bytes}.contains(Offset->Value->range()) ||
      (Offset->Value->isConstant() && !Whole->isArrayType()))
    return;
  Target = Heap.create(Storage::Stack);
  Target->Variable = Variable;
  Target->Size = Numbers.constant(Size);
  record(LocalAccess{Use});
}

void Evaluator::access(const Value &Address, int64_t Bytes, Access::Mode How,
                       const Expr *Use) {
  if (!isInKernel() || !Use)
    return;
  if (isDouble(Use->getType()))
    need(Feature::DoublePrecision, Use);
  if (Address.isUnknown() && How != Access::Read)
    record(Escape{nullptr, Now.Reached});
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term If) {
    const auto *P = Chosen.as<Pointer>();
    if (!P || !P->Target) {
      Result.HidesAccesses |= Now.IsLive;
      return;
    }
    Access Made{How, *P, Bytes, Heap.extend(Now.Reached, If), Use, stack()};
    if (follows(P->Target) ||
        Shared.Constants.lookup(P->Target->Variable) == P->Target)
      accessLocal(Made);
    else
      record(Made);
  });
}

/// Only what describes other memory: data would differ from run to run.
Value Evaluator::readUpload(const Pointer &From, QualType T) {
  std::optional<int64_t> Offset = fixedOffset(From);
  Aggregate Contents = Config->Uploads.lookup(From.Target);
  if (!Offset || T.isVolatileQualified() ||
      llvm::none_of(Contents,
                    [](const Cell &C) { return C.Content.as<Pointer>(); }))
    return {};
  return Heap.read(Contents, *Offset, T);
}

/// An element of a short array of constants, at an index that is a symbol.
Value Evaluator::readTable(const Pointer &From, QualType T) {
  Term Offset = From.Offset->Value;
  Aggregate Contents = Heap.contents(Now, From.Target);
  SmallVector<int64_t> Ends;
  for (const Cell &Entry : Contents)
    if (NumberRef Number = Entry.Content.number();
        Number && Number->Value->isConstant())
      Ends.push_back(Entry.end());
  const VarDecl *Variable = From.Target->Variable;
  int64_t Stride = sizeOf(AST, T);
  if (Ends.empty() || Ends.back() / Stride > MaxTableLength ||
      Offset->has(sym::SymbolKind::Opaque) ||
      !(Variable
            ? Variable->getType()->isArrayType() &&
                  sizeOf(AST, Variable->getType()) == Ends.back()
            : From.Target->Size && From.Target->Size->Value->is(Ends.back())))
    return {};
  Value Chosen = Heap.read(Contents, Ends.back() - Stride, T);
  for (int64_t At = Ends.back() - 2 * Stride; At >= 0; At -= Stride)
    Chosen = Heap.merge(Terms.equal(Offset, Terms.constant(At)),
                        Heap.read(Contents, At, T), Chosen);
  return Chosen;
}

Value Evaluator::load(const Value &Address, QualType T, const Expr *Use) {
  access(Address, sizeOf(AST, T), Access::Read, Use);
  auto Read = [&](const Value &From, auto &Self) -> Value {
    if (const auto *Choice = From.as<Alternatives>()) {
      Term If = decide(Choice->If);
      Value Then = Self(*Choice->Then, Self);
      return Heap.merge(If, Then, Self(*Choice->Else, Self));
    }
    const auto *P = From.as<Pointer>();
    if (P && Config && Config->Uploads.contains(P->Target))
      return readUpload(*P, T);
    // A run that goes on has not read through a null pointer.
    if (P && P->Target && P->Target->IsNonNull && !IsOnDevice &&
        Top->Branches == 0 && Address.as<Pointer>() &&
        P->Target->IsNonNull->has(sym::SymbolKind::Input))
      assume(decide(P->Target->IsNonNull));
    if (!P || !P->Target || T.isVolatileQualified() ||
        !(follows(P->Target) ||
          Shared.Constants.lookup(P->Target->Variable) == P->Target))
      return Heap.arbitrary(T);
    if (!fixedOffset(*P))
      return IsOnDevice ? Heap.arbitrary(T) : readTable(*P, T);
    // Two reads of what a kernel has left there need not agree.
    if (follows(P->Target) && P->Target->isOnDevice() &&
        !Uploaded.contains(P->Target))
      return Heap.arbitrary(T);
    return Heap.read(Heap.contents(Now, P->Target), *fixedOffset(*P), T, Use);
  };
  Value Loaded = Read(Address, Read);
  return Loaded.isUnknown() ? Heap.arbitrary(T) : Loaded;
}

void Evaluator::store(const Value &Address, QualType T, const Value &V,
                      const Expr *Use) {
  access(Address, sizeOf(AST, T), Access::Write, Use);
  bool IsKept = false;
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term If) {
    const auto *P = Chosen.as<Pointer>();
    if (!P || !P->Target || !follows(P->Target))
      return;
    std::optional<int64_t> Offset = fixedOffset(*P);
    if (!Offset)
      return forget(Chosen);
    Aggregate Old = Heap.contents(Now, P->Target);
    Value New = If->is(1) ? V : Heap.merge(If, V, Heap.read(Old, *Offset, T));
    // So that all reads agree on what an unknown value is.
    if (New.isUnknown())
      New = Heap.filled(Fill::Opaque);
    Heap.update(Now, P->Target, Heap.write(Old, *Offset, T, New));
    if (P->Target->isOnDevice())
      Uploaded.insert(P->Target);
    IsKept = true;
  });
  if (IsKept)
    return;
  if (V.number() && isInKernel())
    record(cuda_launch::Use{V.number()->Value});
  forgetReachable(V, /*Escapes=*/true);
}

void Evaluator::forget(const Value &Address, int64_t Bytes, Fill With) {
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term If) {
    const auto *P = Chosen.as<Pointer>();
    if (!P || !P->Target || !follows(P->Target))
      return;
    std::optional<int64_t> Offset = fixedOffset(*P);
    bool IsKnown = Offset && If->is(1) && !P->Target->isOnDevice();
    Aggregate New = Heap.filled(IsKnown ? With : Fill::Opaque);
    if (Offset)
      New = Heap.write(Heap.contents(Now, P->Target), *Offset,
                       std::min(Bytes, Memory::Unlimited - *Offset), {}, New);
    Heap.update(Now, P->Target, New);
  });
}

/// Forgets all that code could change through \p V.
void Evaluator::forgetReachable(const Value &V, bool Escapes, unsigned Depth) {
  if (const auto *Parts = V.as<Aggregate>()) {
    for (const Cell &Part : *Parts)
      forgetReachable(Part.Content, Escapes, Depth);
    return;
  }
  forEachAlternative(Terms, V, [&](const Value &Chosen, Term) {
    const auto *P = Chosen.as<Pointer>();
    if (!P || !P->Target)
      return;
    Object *Target = P->Target;
    Target->MayBeRegistered |= Escapes && !IsOnDevice;
    if (!follows(Target)) {
      if (isInKernel())
        record(Escape{Target, Now.Reached});
      return;
    }
    Result.HidesAccesses |= isInKernel();
    if (Target->Variable && Target->Variable->getType().isConstQualified())
      return;
    Aggregate Old = Heap.contents(Now, Target);
    forget(Heap.startOf(Target));
    if (Escapes && Target->Kind != Storage::Unknown)
      Escaped.insert(Target);
    if (Depth < MaxPointerDepth)
      forgetReachable(Old, Escapes, Depth + 1);
  });
}

void Evaluator::forgetEscaped() {
  forgetUploads();
  Steps += Escaped.size();
  HasRunUnseenCode = true;
  // The set grows by what its members point to.
  for (size_t Next = 0; Next != Escaped.size();) {
    Pointer Start = Heap.startOf(Escaped[Next++]);
    forgetReachable(Heap.contents(Now, Start.Target), /*Escapes=*/true);
    forget(Start);
  }
}

/// A kernel may change any of them.
void Evaluator::forgetUploads() {
  Steps += Uploaded.size();
  for (Object *Target : Uploaded)
    forget(Heap.startOf(Target));
}

Pointer Evaluator::temporary(QualType T, const Value &V) {
  Object *Target = Heap.create(Storage::Stack, Fill::Opaque, Id);
  Heap.update(Now, Target,
              V.isUnknown() ? Target->Initial
                            : Heap.write(Target->Initial, 0, T, V));
  return Heap.startOf(Target);
}

Pointer Evaluator::allocate(Storage Kind, NumberRef Bytes,
                            const Expr *Allocation) {
  if (IsOnDevice)
    Kind = Storage::Device;
  bool IsFollowed = !IsOnDevice && Kind != Storage::Unknown;
  Object *Target = Heap.create(Kind, Fill::Opaque, IsFollowed ? Id : 0);
  Target->Size = Bytes;
  Target->Allocation = Allocation;
  return Heap.startOf(Target);
}

void Evaluator::bind(const VarDecl *Variable, const Value &V,
                     const Expr *Source) {
  if (Variable->getType()->isReferenceType()) {
    Top->Variables[Variable] = V;
    return;
  }
  // "n" reads better in a witness than "atoi(argv[1])".
  if (V.number() &&
      V.number()->withoutConversions()->Kind == Number::Step::Leaf)
    if (Term Read = V.number()->origin()->Value;
        Shared.Symbols.RunTimeInputs.contains(Read))
      Terms.rename(Read, nameOf(Variable));
  Value Named = V.number() ? Numbers.variable(Variable, V.number(), Source) : V;
  Pointer Address = temporary(Variable->getType(), Named);
  Address.Target->Variable = Variable;
  Top->Variables[Variable] = Address;
  if (Named.number() && Source && isInKernel() && !Top->Site)
    record(Definition{Variable, Named.number()});
}

void Evaluator::declare(const VarDecl *Variable) {
  Result.NamesDynamicShared |=
      Variable->hasAttr<CUDASharedAttr>() && Variable->hasExternalStorage();
  if (Variable->hasGlobalStorage() || Variable->hasAttr<CUDASharedAttr>())
    return;
  const Expr *Init = Variable->getInit();
  QualType T = Variable->getType();
  if (Init && T->isRecordType()) {
    bind(Variable, {}, nullptr);
    initialize(Top->Variables.lookup(Variable), T, Init);
  } else {
    Value Initial = Init ? evaluate(Init) : Value();
    if (Initial.number() && !Initial.number()->Value->isConstant() &&
        Variable->isUsableInConstantExpressions(AST))
      Initial = Heap.read(createConstant(Variable)->Initial, 0, T);
    bind(Variable, Initial, Init);
  }
  if (const auto *Tuple = dyn_cast<DecompositionDecl>(Variable))
    for (const BindingDecl *Binding : Tuple->bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        declare(Holder);
}

void Evaluator::initialize(const Value &Address, QualType T, const Expr *Init) {
  // In place, since a constructor may keep the object's address.
  const Expr *Inner = Init;
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Inner))
    Inner = Full->getSubExpr();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Inner))
    return construct(Construct, Address);
  store(Address, T, evaluate(Init), nullptr);
}

Value Evaluator::addressOf(const ValueDecl *D) {
  if (auto Found = Top->Variables.find(D); Found != Top->Variables.end())
    return Found->second;
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return FunctionRef{F, Top->Site};
  if (const auto *Binding = dyn_cast<BindingDecl>(D))
    return Binding->getBinding() ? evaluate(Binding->getBinding()) : Value();
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return addressOfGlobal(Variable->getCanonicalDecl());
  return {};
}

Value Evaluator::addressOfGlobal(const VarDecl *Variable) {
  QualType T = Variable->getType();
  if (T->isReferenceType())
    return {};
  bool IsConstant =
      T.isConstant(AST) && Variable->getAnyInitializer() &&
      !isa<ParmVarDecl>(Variable) &&
      (Variable->isUsableInConstantExpressions(AST) ||
       Variable->isFileVarDecl() ||
       (Variable->isStaticLocal() && Variable->hasConstantInitialization()));
  if (IsConstant) {
    if (firstArchDependence(Variable).isValid())
      return {};
    return Heap.startOf(createConstant(Variable));
  }
  if (!Globals.contains(Variable)) {
    Globals[Variable] = nullptr;
    Object *Created = createGlobal(Variable);
    Globals[Variable] = Created;
  }
  Object *Target = Globals.lookup(Variable);
  return Target ? Heap.startOf(Target) : Value();
}

/// Evaluates the initialiser by itself, leaving no other trace.
Aggregate Evaluator::initialValue(const VarDecl *Variable) {
  const Expr *Init = Variable->getAnyInitializer();
  if (!Init)
    return Heap.filled(Variable->hasDefinition() ? Fill::Zero : Fill::Opaque);

  QualType T = Variable->getType();
  Checkpoint Saved = checkpoint();
  Value Initial;
  Now.Reached = nullptr;
  if (!within(InitializerSteps, [&] { Initial = evaluate(Init); }))
    Initial = {};
  restore(Saved);

  // Clang can fold more, but does not show how.
  Expr::EvalResult Folded;
  bool IsFolded = Initial.number() && Initial.number()->Value->isConstant();
  if (!IsFolded && integerType(AST, T) && !Init->isValueDependent() &&
      Init->EvaluateAsInt(Folded, AST))
    Initial = Numbers.constant(toInteger(Folded.Val.getInt()), Init);
  if (Initial.number())
    Initial = Numbers.variable(Variable, Initial.number(), Init);
  return Initial.isUnknown()
             ? Heap.filled(Fill::Opaque)
             : Heap.write(Heap.filled(Fill::Opaque), 0, T, Initial);
}

Object *Evaluator::createConstant(const VarDecl *Variable) {
  auto [Entry, IsNew] = Shared.Constants.try_emplace(Variable);
  if (!IsNew)
    return Entry->second;
  Object *Target = Entry->second = Heap.create(Storage::Device);
  Target->Variable = Variable;
  Target->Initial = initialValue(Variable);
  return Target;
}

static Storage storageOnHost(const VarDecl *Global) {
  if (mayBeManaged(Global))
    return Storage::PerhapsUnified;
  return Global->hasAttr<CUDADeviceAttr>() ||
                 Global->hasAttr<CUDAConstantAttr>()
             ? Storage::HostShadow
             : Storage::HostGlobal;
}

Object *Evaluator::createGlobal(const VarDecl *Variable) {
  bool IsShared = Variable->hasAttr<CUDASharedAttr>();
  if (IsShared && Variable->hasExternalStorage()) {
    Result.NamesDynamicShared = true;
    return Config ? Config->DynamicShared : nullptr;
  }
  if (!IsShared && !Variable->hasGlobalStorage())
    return nullptr;

  Object *Target = Heap.create(IsShared     ? Storage::StaticShared
                               : IsOnDevice ? Storage::Device
                                            : storageOnHost(Variable));
  Target->Variable = Variable;
  QualType T = Variable->getMostRecentDecl()->getType();
  if (!T->isIncompleteType())
    Target->Size = Numbers.constant(sizeOf(AST, T));
  if (Target->Kind != Storage::HostGlobal)
    return Target;

  // What it holds depends on earlier calls, which only main lacks.
  Target->Owner = Id;
  bool IsUnchanged = Shared.Index.isNeverChanged(Variable);
  bool IsFresh =
      Result.Root->isMain() && (Variable->isStaticLocal() || !HasRunUnseenCode);
  if ((IsUnchanged || IsFresh) && Variable->hasDefinition())
    Target->Initial = initialValue(Variable);
  else if (!Variable->isStaticLocal())
    Target->Initial = Heap.filled(Fill::Input);
  if (!IsUnchanged && !Variable->isStaticLocal())
    Escaped.insert(Target);
  return Target;
}

} // namespace clang::cuda_launch
