//===- Memory.cpp - Loads, stores, and what is forgotten ------------------===//

#include "Evaluator/Memory.h"
#include "Evaluator/InputNames.h"
#include "Models/FeatureModels.h"
#include "Source/Syntax.h"
#include "Trace/StreamStep.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxPointerDepth = 4;

static constexpr int64_t MaxTableLength = 24;

Memory::Memory(Execution &Run) : EvaluatorPart(Run) {
  if (const Launch *L = Run.launched())
    Uploads.insert(L->Uploads.begin(), L->Uploads.end());
}

bool Memory::follows(const Object *Target) const {
  // The host also follows what its parameters lead to.
  return Target->Owner == Run.id() ||
         (!Run.isOnDevice() && (Target->Kind == Storage::Unknown ||
                                (Target->Kind == Storage::HostContainer &&
                                 Target->IsFromCaller && !Target->IsTensor)));
}

bool Memory::followsElements(const Object *Target) const {
  return !Run.isOnDevice() && follows(Target) && !Target->isOnDevice();
}

bool Memory::isConstant(const Object *Target) const {
  return Run.context().Constants.lookup(Target->Variable) == Target;
}

/// The objects of \p List, earliest first.
static SmallVector<const Object *> objectsOf(const Mark *List) {
  SmallVector<const Object *> Objects;
  for (; List; List = List->Previous)
    Objects.push_back(List->Target);
  std::reverse(Objects.begin(), Objects.end());
  return Objects;
}

/// Nothing unless the offset is known.
static std::optional<int64_t> fixedOffset(const Pointer &P) {
  std::optional<Integer> Offset = P.Offset->Value->value();
  if (!Offset || *Offset < 0 || *Offset >= ValueFactory::Unlimited)
    return std::nullopt;
  return static_cast<int64_t>(*Offset);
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
void Memory::accessLocal(Access Use) {
  auto &[Target, Offset] = Use.Address;
  const VarDecl *Variable = Target->Variable;
  QualType Whole = Variable ? Variable->getType() : QualType();
  // A last member such as "float data[1];" may stand for a longer array.
  if (auto Member = subscriptedArray(Use.Source, Offset);
      Member && sizeOf(ast(), Member->first->getType()) > Use.Bytes) {
    Whole = Member->first->getType();
    Offset = Numbers.compute(sym::Op::Sub, Offset, Member->second);
  }
  // A pointer into a struct does not show which member it is meant to stay in.
  if (!Whole.isNull() && Whole->isRecordType())
    Run.trace().HidesAccesses |= !Offset->Value->isConstant();
  if (Whole.isNull() || Whole->isIncompleteType()) {
    Run.trace().HidesAccesses |= !Offset->Value->isConstant();
    return;
  }
  int64_t Size = sizeOf(ast(), Whole);
  if (sym::Range{0, Size - Use.Bytes}.contains(Offset->Value->range()) ||
      (Offset->Value->isConstant() && !Whole->isArrayType()))
    return;
  Object *Array = Values.create(Storage::Stack);
  Array->Variable = Variable;
  Array->Size = Numbers.constant(Size);
  Target = Array;
  Run.record(LocalAccess{Use});
}

/// The host polls memory that it declares volatile, and means to.
void Memory::accessOnHost(const Value &Address, int64_t Bytes, Access::Mode How,
                          const Expr *Use) {
  const auto *P = Address.as<Pointer>();
  if (!P || !P->Target || P->Target->Kind != Storage::Unified)
    return;
  StreamStep Step{Use->getType().isVolatileQualified() ? StreamStep::Unknown
                                                       : StreamStep::HostUse,
                  Use, Run.reached()};
  (How == Access::Read ? Step.Read : Step.Written) = {*P,
                                                      Terms.constant(Bytes)};
  Run.record(Values.keep(Step));
}

/// \p Moved is for a script; see Transfer.
void Memory::transfer(const Value &Address, int64_t Bytes, Access::Mode How,
                      const Expr *Use, Term Moved) {
  if (Use && !Run.isOnDevice())
    return accessOnHost(Address, Bytes, How, Use);
  if (!Run.isInKernel() || !Use)
    return;
  if (std::optional<Feature> Needed = featureOfAccess(Use))
    Run.need(*Needed, Use);
  if (Address.isUnknown() && How != Access::Read)
    recordEscape(nullptr);
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term If) {
    const auto *P = Chosen.as<Pointer>();
    if (!P || !P->Target) {
      Run.trace().HidesAccesses |= Run.isLive();
      if (P && Values.isFromStart(*P))
        Run.record(NullAccess{{How,
                               {Values.create(Storage::Unknown), P->Offset},
                               Bytes,
                               Run.reachedIf(If),
                               Use,
                               Run.stack()},
                              If});
      return;
    }
    Access Made{How, *P, Bytes, Run.reachedIf(If), Use, Run.stack()};
    if (follows(P->Target) || isConstant(P->Target))
      return accessLocal(Made);
    Run.record(Made);
    Run.script(Transfer{Made, Moved});
    if (Made.writes() && Run.isLive())
      Uploads.erase(P->Target);
  });
}

/// Only a struct that holds pointers is read, such as a matrix with its rows
/// and its buffer. Plain data would differ from run to run.
Value Memory::readUpload(const Pointer &From, QualType T) {
  std::optional<int64_t> Offset = fixedOffset(From);
  Aggregate Contents = Uploads.lookup(From.Target);
  if (!Offset || T.isVolatileQualified() ||
      llvm::none_of(Contents,
                    [](const Cell &C) { return C.Content.as<Pointer>(); }))
    return {};
  return Values.read(Contents, *Offset, T);
}

/// An element of a short array of constants, at an index that is a symbol.
Value Memory::readTable(const Pointer &From, QualType T) {
  Term Offset = From.Offset->Value;
  Aggregate Contents = Run.contents(From.Target);
  SmallVector<int64_t> Ends;
  for (const Cell &Entry : Contents)
    if (NumberRef Number = Entry.Content.number();
        Number && Number->Value->isConstant())
      Ends.push_back(Entry.end());
  const VarDecl *Variable = From.Target->Variable;
  int64_t Stride = sizeOf(ast(), T);
  if (Ends.empty() || Ends.back() / Stride > MaxTableLength ||
      Offset->has(sym::SymbolKind::Opaque) ||
      !(Variable
            ? Variable->getType()->isArrayType() &&
                  sizeOf(ast(), Variable->getType()) == Ends.back()
            : From.Target->Size && From.Target->Size->Value->is(Ends.back())))
    return {};
  Value Chosen = Values.read(Contents, Ends.back() - Stride, T);
  for (int64_t At = Ends.back() - 2 * Stride; At >= 0; At -= Stride)
    Chosen = Values.merge(Terms.equal(Offset, Terms.constant(At)),
                          Values.read(Contents, At, T), Chosen);
  return Chosen;
}

/// What \p P points to, if that is an ASCII character of a string literal.
static std::optional<char> letterAt(const Pointer &P, QualType T) {
  const auto *Text = P.Target
                         ? dyn_cast_or_null<StringLiteral>(P.Target->Allocation)
                         : nullptr;
  if (!Text || !Text->isOrdinary() || !T->isCharType())
    return std::nullopt;
  std::optional<int64_t> At = fixedOffset(P);
  if (!At || *At > Text->getLength())
    return std::nullopt;
  char Letter = *At < Text->getLength() ? Text->getString()[*At] : '\0';
  return llvm::isASCII(Letter) ? std::optional(Letter) : std::nullopt;
}

/// \p From is one pointer, or unknown.
Value Memory::read(const Value &From, QualType T, const Expr *Use) {
  const auto *P = From.as<Pointer>();
  if (P && Uploads.contains(P->Target))
    return readUpload(*P, T);
  if (std::optional<char> Letter = P ? letterAt(*P, T) : std::nullopt)
    return Numbers.constant(*Letter, Use);
  if (!P || !P->Target || T.isVolatileQualified() ||
      !(follows(P->Target) || isConstant(P->Target)))
    return Values.arbitrary(T);
  if (followsElements(P->Target))
    if (Value Element = Elements.read(*P, T); !Element.isUnknown())
      return Element;
  std::optional<int64_t> Offset = fixedOffset(*P);
  if (!Offset) {
    Value Entry = Run.isOnDevice() ? Value() : readTable(*P, T);
    if (Entry.isUnknown() && !T->isArithmeticType())
      escape(Run.contents(P->Target));
    return Entry.isUnknown() ? Values.arbitrary(T) : Entry;
  }
  // Two reads of what a kernel has left there need not agree.
  if (follows(P->Target) && P->Target->isOnDevice() &&
      !findMark(Run.facts().Uploaded, P->Target))
    return Values.arbitrary(T);
  return readNamed(Run, Run.contents(P->Target), *Offset, T, Use);
}

Value Memory::readAlternatives(const Value &From, QualType T, const Expr *Use) {
  const auto *Choice = From.as<Alternatives>();
  if (!Choice)
    return read(From, T, Use);
  Term If = Run.decide(Choice->If);
  Value Then = readAlternatives(*Choice->Then, T, Use);
  return Values.merge(If, Then, readAlternatives(*Choice->Else, T, Use));
}

/// Whether \p Address leads only to memory whose contents are not followed.
bool Memory::isBeyondThread(const Value &Address) const {
  bool IsBeyond = true;
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term) {
    const auto *P = Chosen.as<Pointer>();
    IsBeyond &=
        P && (!P->Target || !(follows(P->Target) || isConstant(P->Target) ||
                              Uploads.contains(P->Target)));
  });
  return IsBeyond;
}

Value Memory::load(const Value &Address, QualType T, const Expr *Use) {
  if (Run.writesScript() && Use && isBeyondThread(Address)) {
    auto [Symbol, Loaded] = Values.placeholder(T);
    transfer(Address, sizeOf(ast(), T), Access::Read, Use, Symbol);
    return Loaded;
  }
  access(Address, sizeOf(ast(), T), Access::Read, Use);
  // After "int n = shape->rows;" a later "if (shape)" is true.
  if (const auto *P = Address.as<Pointer>();
      P && P->Target && P->Target->IsNonNull && !Run.isOnDevice() &&
      Run.frame().Branches == 0 &&
      P->Target->IsNonNull->has(sym::SymbolKind::Input))
    Run.assume(Run.decide(P->Target->IsNonNull));
  Value Loaded = readAlternatives(Address, T, Use);
  if (const auto *P = Address.as<Pointer>();
      Loaded.isUnknown() && P && P->Target && isConstant(P->Target))
    return Values.derive(T, Address);
  return Loaded.isUnknown() ? Values.arbitrary(T) : Loaded;
}

Value Memory::argument(const Call &C, unsigned Index) {
  if (Index >= C.Arguments.size())
    return {};
  const Expr *E = C.Expressions[Index];
  if (!E->isGLValue() || E->getType()->isFunctionType() ||
      E->getType()->isArrayType())
    return C.Arguments[Index];
  return load(C.Arguments[Index], E->getType(), E);
}

void Memory::store(const Value &Address, QualType T, const Value &V,
                   const Expr *Use) {
  bool IsScripted = Run.writesScript() && isBeyondThread(Address);
  transfer(Address, sizeOf(ast(), T), Access::Write, Use,
           IsScripted ? Values.termOf(V) : nullptr);
  if (IsScripted && !Use)
    expose(Address, Exposure::Once);
  forgetAliases(Address, T);
  bool IsKept = false;
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term If) {
    const auto *P = Chosen.as<Pointer>();
    if (!P || !P->Target || !follows(P->Target))
      return;
    std::optional<int64_t> Offset = fixedOffset(*P);
    if (!Offset) {
      if (V.number() && !Run.isOnDevice())
        Run.record(TableEntry{P->Target, V.number(), Run.reached()});
      escape(Run.contents(P->Target));
      if (!followsElements(P->Target))
        return forget(Chosen);
      return Elements.write(*P, sizeOf(ast(), T), T, If->is(1) ? V : Value());
    }
    if (P->Target->Kind == Storage::Unknown && !T->isArithmeticType())
      Borrowed.insert(P->Target);
    Aggregate Old = Run.contents(P->Target);
    Value New =
        If->is(1) ? V : Values.merge(If, V, Values.read(Old, *Offset, T));
    // So that all reads agree on what an unknown value is.
    if (New.isUnknown())
      New = Values.filled(Fill::Opaque);
    Run.update(P->Target, Values.write(Old, *Offset, T, New));
    if (P->Target->isOnDevice())
      Run.states().mark(Run.facts().Uploaded, P->Target);
    IsKept = true;
  });
  if (IsKept)
    return;
  if (V.number() && Run.isInKernel())
    Run.record(cuda_launch::Use{V.number()->Value});
  expose(V, Exposure::Lasting);
}

void Memory::forget(const Value &Address, int64_t Bytes, Fill With) {
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term If) {
    const auto *P = Chosen.as<Pointer>();
    if (!P || !P->Target || !follows(P->Target))
      return;
    std::optional<int64_t> Offset = fixedOffset(*P);
    if (!Offset && Bytes < ValueFactory::Unlimited &&
        followsElements(P->Target))
      return Elements.write(*P, Bytes, {}, {});
    bool IsKnown = Offset && If->is(1) && !P->Target->isOnDevice();
    Aggregate New = Values.filled(IsKnown ? With : Fill::Opaque);
    if (Offset)
      New = Values.write(Run.contents(P->Target), *Offset,
                         std::min(Bytes, ValueFactory::Unlimited - *Offset), {},
                         New);
    Run.update(P->Target, New);
  });
}

Pointer Memory::temporary(QualType T, const Value &V, const VarDecl *Variable) {
  Object *Target = Values.create(Storage::Stack, Fill::Opaque, Run.id());
  Target->Variable = Variable;
  Run.update(Target, V.isUnknown() ? Target->Initial
                                   : Values.write(Target->Initial, 0, T, V));
  return Values.startOf(Target);
}

Pointer Memory::allocate(Storage Kind, NumberRef Bytes,
                         const Expr *Allocation) {
  if (Run.isOnDevice())
    Kind = Storage::Device;
  bool IsFollowed = !Run.isOnDevice() && Kind != Storage::Unknown;
  Object *Target = Values.create(Kind, Fill::Opaque, IsFollowed ? Run.id() : 0);
  Target->Size = Bytes;
  Target->Allocation = Allocation;
  Target->AllocatedIn = Run.stack();
  if (!Run.isOnDevice() && Kind != Storage::HostGlobal)
    Run.states().markAllocated(Run.state(), Target);
  return Values.startOf(Target);
}

SmallVector<std::pair<const Object *, Aggregate>, 0> Memory::uploads() const {
  SmallVector<std::pair<const Object *, Aggregate>, 0> Written;
  for (const Object *Target : objectsOf(Run.facts().Uploaded))
    Written.push_back({Target, Run.contents(Target)});
  return Written;
}

void Memory::forgetUploads() {
  SmallVector<const Object *> Uploaded = objectsOf(Run.facts().Uploaded);
  Run.charge(Uploaded.size());
  for (const Object *Target : Uploaded)
    forget(Values.startOf(Target));
}

void Memory::recordEscape(const Object *Target) {
  Run.record(Escape{Target, Run.reached()});
  Run.script(Escape{Target, Run.reached()});
  if (Run.isLive())
    Uploads.clear();
}

void Memory::noteRegistration(const Object *Target) {
  Run.context().MayBeRegistered.insert(Target);
}

void Memory::noteRelease() { Run.facts().MayHaveReleased |= !Run.isInKernel(); }

void Memory::release(const Value &Address, const Expr *Call) {
  noteRelease();
  if (Run.isOnDevice())
    return;
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term If) {
    const auto *P = Chosen.as<Pointer>();
    If = Run.decide(If);
    if (!P || !P->Target || P->Target->isOnHost() || !P->Offset->Value->is(0) ||
        If->is(0))
      return;
    Run.record(Release{P->Target, Call, Run.stack(), Run.reachedIf(If)});
    const ConditionalMark *Earlier = Run.facts().releaseOf(P->Target);
    if (!Earlier || !Earlier->Holds->is(1))
      Run.states().mark(Run.facts().Freed,
                        {P->Target,
                         Earlier ? Terms.either(Earlier->Holds, If) : If, Call,
                         Run.stack()});
  });
}

void Memory::doubtReleases() {
  Term StaysFreed = Terms.opaque({0, 1});
  for (const ConditionalMark *Entry = Run.facts().Freed; Entry;
       Entry = Entry->Previous)
    if (Run.facts().releaseOf(Entry->Target) == Entry)
      Run.states().mark(Run.facts().Freed,
                        {Entry->Target, Terms.both(Entry->Holds, StaysFreed),
                         Entry->Cause, Entry->Stack});
}

void Memory::resetDevice(const Expr *Call) {
  noteRelease();
  for (const Object *Target : objectsOf(Run.state().Allocated))
    if (Target->Kind == Storage::Device &&
        Target->Serial >= FirstOnCurrentDevice)
      release(Values.startOf(Target), Call);
}

static bool isConstVariable(const Object *Target) {
  if (!Target->Variable || !Target->Variable->getType().isConstQualified())
    return false;
  const CXXRecordDecl *Class =
      Target->Variable->getType()->getAsCXXRecordDecl();
  return !Class || !Class->hasMutableFields();
}

void Memory::exposeObject(const Object *Target, int64_t Offset, int64_t Size,
                          Exposure How, unsigned Depth) {
  if (How == Exposure::Lasting && !Run.isOnDevice())
    noteRegistration(Target);
  if (!follows(Target)) {
    if (Run.isInKernel())
      recordEscape(Target);
    return;
  }
  Run.trace().HidesAccesses |= Run.isInKernel();
  Aggregate Old = Values.slice(Run.contents(Target), Offset, Size);
  if (!isConstVariable(Target)) {
    forget(Pointer{Target, Numbers.constant(Offset)}, Size);
    if (How == Exposure::Lasting && Target->Kind != Storage::Unknown)
      Run.states().mark(Run.facts().Escaped, Target, Offset, Size);
  }
  if (Depth < MaxPointerDepth)
    expose(Old, How, Depth + 1);
}

void Memory::expose(const Value &V, Exposure How, unsigned Depth) {
  if (const auto *Parts = V.as<Aggregate>()) {
    for (const Cell &Part : *Parts)
      expose(Part.Content, How, Depth);
    return;
  }
  forEachAlternative(Terms, V, [&](const Value &Chosen, Term) {
    if (const auto *P = Chosen.as<Pointer>(); P && P->Target)
      exposeObject(P->Target, 0, ValueFactory::Unlimited, How, Depth);
  });
}

void Memory::exposeBytes(const Value &Address, int64_t Bytes, Exposure How) {
  forEachAlternative(Terms, Address, [&](const Value &Chosen, Term) {
    const auto *P = Chosen.as<Pointer>();
    std::optional<int64_t> Offset = P ? fixedOffset(*P) : std::nullopt;
    if (Offset && P->Target && Bytes < ValueFactory::Unlimited)
      exposeObject(P->Target, *Offset, Bytes, How, 0);
    else
      expose(Chosen, How);
  });
}

/// All of the object, if it is not known where in it \p Address is.
Aggregate Memory::contentsAt(const Value &Address, int64_t Bytes) {
  const auto *P = Address.as<Pointer>();
  if (Run.isOnDevice() || !P || !P->Target || !follows(P->Target))
    return {};
  Aggregate Whole = Run.contents(P->Target);
  std::optional<int64_t> Offset = fixedOffset(*P);
  return Offset && Bytes < ValueFactory::Unlimited
             ? Values.slice(Whole, *Offset, Bytes)
             : Whole;
}

void Memory::exposePointees(const Value &Address, int64_t Bytes, Exposure How) {
  for (const Cell &Part : contentsAt(Address, Bytes)) {
    QualType Pointee =
        Part.Type.isNull() ? QualType() : Part.Type->getPointeeType();
    if (Pointee.isNull() || Pointee.isConstQualified())
      continue;
    forEachPointer(Part.Content, [&](Pointer Held) {
      // A container's elements are as constant as it is.
      if (!Held.Target || Held.Target->Kind == Storage::HostContainer ||
          (Held.Target->Kind == Storage::Unknown && !Held.Target->Allocation))
        return;
      escape(Held);
      expose(Held, How);
    });
  }
}

void Memory::escape(const Value &V, unsigned Depth) {
  forEachPointer(V, [&](Pointer P) {
    const Object *Target = P.Target;
    if (Run.isOnDevice() || !Target || Target->Owner != Run.id() ||
        Target->isOnDevice() ||
        isa_and_nonnull<StringLiteral>(Target->Allocation))
      return;
    const Mark *Before = Run.facts().Escaped;
    if (!isConstVariable(Target))
      Run.states().mark(Run.facts().Escaped, Target);
    if ((Run.facts().Escaped != Before || isConstVariable(Target)) &&
        Depth < MaxPointerDepth)
      escape(Run.contents(Target), Depth + 1);
  });
}

void Memory::escapeContents(const Value &Address, int64_t Bytes) {
  escape(contentsAt(Address, Bytes));
}

/// Whether \p Target may really be another object. What a caller provides is
/// older than all that the function declares or allocates.
static bool hasUnknownOrigin(const Object *Target) {
  if (Target->Kind != Storage::Unknown || Target->Allocation)
    return false;
  const Unread *Bytes = Target->Initial.begin()->Content.as<Unread>();
  return Bytes && Bytes->From->Kind != Fill::Input;
}

/// Whether writing a \p Written can change \p Part.
static bool mayAlias(QualType Written, int64_t Size, const Cell &Part) {
  if (const auto *Bytes = Part.Content.as<Unread>())
    return Bytes->From->Kind == Fill::Zero;
  return !Written->isScalarType() || Part.Type.isNull() ||
         (Written->isPointerType()
              ? Part.Type->isPointerType()
              : Part.Content.number() && Part.Size == Size);
}

void Memory::forgetAliases(const Value &Address, QualType T) {
  if (Run.isOnDevice() || !Run.facts().Escaped || T->isRealFloatingType() ||
      T->isVoidType() || T->isCharType())
    return;
  bool IsUnknown = Address.isUnknown();
  forEachPointer(Address, [&](Pointer P) {
    IsUnknown |= P.Target && hasUnknownOrigin(P.Target);
  });
  if (!IsUnknown)
    return;
  for (const Mark *Entry = Run.facts().Escaped; Entry;
       Entry = Entry->Previous) {
    Run.charge(1);
    for (const Cell &Part :
         Values.slice(Run.contents(Entry->Target), Entry->Offset, Entry->Size))
      if (const auto *Bytes = Part.Content.as<Unread>();
          mayAlias(T, sizeOf(ast(), T), Part) ||
          (Bytes && Elements.knowsAnyOf(*Bytes))) {
        escape(Part.Content);
        forget(Pointer{Entry->Target,
                       Numbers.constant(Entry->Offset + Part.Offset)},
               Part.Size);
      }
  }
}

void Memory::doubtDeadPointers() {
  for (const Object *Holder : Borrowed)
    for (const Cell &Part : Run.contents(Holder)) {
      bool IsDead = false;
      forEachPointer(Part.Content, [&](Pointer P) {
        IsDead |= !P.Target || Run.facts().releaseOf(P.Target);
      });
      if (IsDead)
        forget(Pointer{Holder, Numbers.constant(Part.Offset)}, Part.Size);
    }
  // It is not known where the pointers to these were read from.
  for (const ConditionalMark *Entry = Run.facts().Freed; Entry;
       Entry = Entry->Previous)
    if (Entry->Target->Kind == Storage::Unknown && !Entry->Target->Allocation &&
        Run.facts().releaseOf(Entry->Target))
      Run.states().mark(Run.facts().Freed,
                        {Entry->Target, Terms.truth(false), nullptr});
}

void Memory::forgetEscaped() {
  forgetUploads();
  noteRelease();
  doubtDeadPointers();
  noteChangeOfDevice();
  ++TimesOthersRan;
  SmallVector<Mark> Escaped;
  for (const Mark *Entry = Run.facts().Escaped; Entry; Entry = Entry->Previous)
    if (!OpenGlobals.contains(Entry->Target))
      Escaped.push_back(*Entry);
  for (const Object *Global : llvm::reverse(OpenGlobals))
    Escaped.push_back({Global, 0, ValueFactory::Unlimited, nullptr, 0});
  Run.charge(Escaped.size());
  for (const Mark &Entry : llvm::reverse(Escaped)) {
    expose(Values.slice(Run.contents(Entry.Target), Entry.Offset, Entry.Size),
           Exposure::Lasting);
    forget(Pointer{Entry.Target, Numbers.constant(Entry.Offset)}, Entry.Size);
  }
}

} // namespace clang::cuda_launch
