//===- EvaluateUnseen.cpp - What code out of sight may do -----------------===//

#include "Evaluator/Evaluator.h"
#include "Models/Models.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static bool isCallable(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return T->isFunctionType() || T->isFunctionPointerType() ||
         (Class && Class->isLambda());
}

/// Whether the project's own code may run during the call.
static bool runsProjectCode(const Call &C) {
  return !C.Callee || !isFromLibrary(C.Callee) ||
         C.Callee->getOverloadedOperator() == OO_Call ||
         (C.Callee->getOverloadedOperator() != OO_LessLess &&
          llvm::any_of(C.Expressions,
                       [](const Expr *E) { return isCallable(E->getType()); }));
}

static bool isConstMethod(const FunctionDecl *F) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(F);
  return Method && (Method->isConst() || Method->isStatic());
}

/// How much a library function that is given \p E may write there.
static int64_t bytesExposedBy(const ASTContext &AST, const Expr *E) {
  QualType Pointee = E->getType()->getPointeeType();
  bool IsRaw =
      !Pointee.isNull() && (Pointee->isVoidType() || Pointee->isCharType());
  E = E->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_AddrOf)
    E = Unary->getSubExpr()->IgnoreParens();
  else if (E->getType()->isPointerType())
    return Memory::Unlimited;
  // Raw bytes may run on from one field into the next.
  return isa<DeclRefExpr>(E) || (isa<MemberExpr>(E) && !IsRaw)
             ? sizeOf(AST, E->getType())
             : Memory::Unlimited;
}

/// Whether an object of type \p T can lead to other memory.
static bool holdsPointer(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return T->isPointerType() || T->isReferenceType();
  auto Holds = [](const auto &Part) { return holdsPointer(Part.getType()); };
  return llvm::any_of(llvm::make_pointee_range(Class->fields()), Holds) ||
         llvm::any_of(Class->bases(), Holds);
}

void Evaluator::exposeToKernelCallee(const Call &C) {
  // Such as the operators of __half: what they are handed by reference, they
  // use.
  if (!C.ThisType.isNull()) {
    bool Assigns = isa<CXXOperatorCallExpr>(C.Site) && assignedBy(C.Site);
    access(C.This, sizeOf(AST, C.ThisType),
           Assigns ? Access::Write : Access::Read, C.Site);
    Result.HidesAccesses |= holdsPointer(C.ThisType);
  }
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    if (Argument.number())
      record(Use{Argument.number()->Value});
    else if (E->isGLValue() && !E->getType()->isArrayType())
      access(Argument, sizeOf(AST, E->getType()),
             E == assignedBy(C.Site) ? Access::Write : Access::Read, E);
    else
      forEachAlternative(Terms, Argument, [&](const Value &Chosen, Term) {
        if (const auto *P = Chosen.as<Pointer>(); P && P->Target)
          record(Escape{P->Target, Now.Reached});
      });
    Result.HidesAccesses |= holdsPointer(E->getType()) &&
                            !isa<StringLiteral>(E->IgnoreParenImpCasts());
  }
  if (runsProjectCode(C)) {
    Result.HidesIndices = Result.HidesAccesses = Result.HidesFeatures = true;
    record(Collective{inRoot(C.Site), Now.Reached});
  }
}

/// Of other functions, one cannot tell that they do not round or clamp.
static bool isNamedForSize(const FunctionDecl *F) {
  StringRef Name = nameOf(F);
  // Without a C library's prefix.
  if (F->isExternC() && Name.contains('_'))
    Name = Name.split('_').second;
  if (!Name.consume_front("num_") && Name != "numel")
    Name.consume_front("n");
  return llvm::is_contained({"size", "numel", "length", "count", "elements",
                             "rows", "cols", "width", "height"},
                            Name);
}

/// Whether \p C only looks at the one object that it is given, as C's
/// counterpart of a constant method does.
static bool takesConstObject(const Call &C) {
  QualType Pointee =
      C.Callee && C.ThisType.isNull() && C.Expressions.size() == 1
          ? C.Expressions[0]->getType()->getPointeeType()
          : QualType();
  return !Pointee.isNull() && Pointee->isRecordType() &&
         Pointee.isConstQualified();
}

/// The first bytes of the object that \p Address is in, unless they are known.
const Unread *Evaluator::unreadStartOf(const Value &Address) {
  const auto *P = Address.as<Pointer>();
  const Cell *First =
      P && P->Target ? Heap.contents(Now, P->Target).begin() : nullptr;
  return First ? First->Content.as<Unread>() : nullptr;
}

/// Forgets the local variables that the local at \p Address points to, which a
/// const on it does not protect.
void Evaluator::forgetPointeesOf(const Value &Address, bool Escapes) {
  const auto *P = Address.as<Pointer>();
  if (IsOnDevice || !P || !P->Target || P->Target->Kind != Storage::Stack)
    return;
  for (const Cell &Part : Heap.contents(Now, P->Target))
    if (const auto *Held = Part.Content.as<Pointer>();
        Held && Held->Target && Held->Target->Kind == Storage::Stack)
      forgetReachable(*Held, Escapes);
}

static bool hasProjectDestructor(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && T.isDestructedType() && !isFromLibrary(Class);
}

/// Destructors are not run, so an object that has one leaves doubt.
void Evaluator::noteDestructorOf(QualType T) {
  MayHaveReleased |= T.isDestructedType() != QualType::DK_none;
  Result.HidesAccesses |= hasProjectDestructor(T);
}

/// A scope guard's destructor may write to the variables that it refers to.
void Evaluator::leaveScope(const CompoundStmt *Block) {
  for (const Stmt *S : Block->body())
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasLocalStorage() &&
            !Variable->isNRVOVariable() &&
            hasProjectDestructor(Variable->getType()))
          forgetPointeesOf(addressOf(Variable), /*Escapes=*/false);
}

/// A constant method such as size() tells something about its object, which is
/// as much an input as a field of it is.
std::optional<Value> Evaluator::callAccessor(const Call &C) {
  bool IsFree = takesConstObject(C);
  const auto *P = (IsFree ? C.Arguments[0] : C.This).as<Pointer>();
  if (IsOnDevice || !P || !P->Target || !(IsFree || isConstMethod(C.Callee)) ||
      C.Site->isGLValue() || !C.Site->getType()->isScalarType())
    return std::nullopt;

  const Unread *Bytes = unreadStartOf(*P);

  std::vector<const void *> Key = {C.Callee, Bytes ? Bytes->From : nullptr,
                                   P->Offset->Value};
  for (const Value &Argument : llvm::drop_begin(C.Arguments, IsFree)) {
    if (!Argument.number() || !Argument.number()->Value->isConstant())
      return std::nullopt;
    Key.push_back(Argument.number()->Value);
  }
  bool IsSize = isNamedForSize(C.Callee);
  if (!Bytes || !(IsSize || (!IsFree && C.Site->getType()->isPointerType())))
    return std::nullopt;

  bool IsInput = IsSize && !BuiltToSize.contains(Bytes->From);
  auto [Entry, IsNew] = Accessed.try_emplace(std::move(Key));
  if (IsNew)
    Entry->second =
        Heap.arbitrary(C.Site->getType(), IsInput ? Fill::Input : Fill::Opaque,
                       spell(AST, C.Site));
  return Entry->second;
}

Value Evaluator::callUnseen(const Call &C) {
  if (std::optional<Value> Known = callAccessor(C))
    return *Known;
  if (isInKernel())
    exposeToKernelCallee(C);
  if (const FunctionInfo *Info = Shared.Index.find(C.Callee);
      Info && Info->LeadsToLaunch && Result.isComplete())
    Result.WhyIncomplete = "a call that leads to a launch was not followed";

  bool IsProject = runsProjectCode(C);
  SmallVector<Term> Numeric;
  SmallVector<Term> Conditions;
  for (auto [Index, E] : llvm::enumerate(C.Expressions)) {
    const Value &Argument = C.Arguments[Index];
    QualType Pointee =
        E->isGLValue() ? E->getType() : E->getType()->getPointeeType();
    if (integerType(AST, E->getType())) {
      Value Given =
          E->isGLValue() ? load(Argument, Pointee, nullptr) : Argument;
      if (Given.number())
        (E->getType()->isBooleanType() ? Conditions : Numeric)
            .push_back(Given.number()->Value);
    } else if (const auto *Real = Argument.as<Ratio>()) {
      Numeric.push_back(Real->Numerator->Value);
    }

    // Code that is handed a kernel may well opt in for it.
    if (const auto *F = Argument.as<FunctionRef>();
        F && C.Callee && !isFromLibrary(C.Callee))
      for (OptIn::Attribute What : OptIn::All)
        record(OptIn{What, F->Function, numberOf({}, AST.IntTy), C.Site,
                     Now.Reached});
    if (const auto *P = Argument.as<Pointer>(); P && P->Target && IsProject)
      P->Target->MayBeRegistered = true;
    if (!Pointee.isNull() && (IsProject || !C.ThisType.isNull()))
      forgetPointeesOf(Argument, /*Escapes=*/true);
    if (Pointee.isNull() || isCallable(Pointee))
      forgetReachable(Pointee.isNull() ? Argument : argument(C, Index),
                      IsProject);
    else if (!Pointee.isConstQualified() && IsProject)
      forgetReachable(Argument, /*Escapes=*/true);
    else if (!Pointee.isConstQualified())
      forget(Argument, bytesExposedBy(AST, E));
  }
  if (!isConstMethod(C.Callee)) {
    if (IsProject || C.ThisType.isNull()) {
      forgetReachable(C.This, IsProject);
    } else {
      // As std::tie(a, b) = ... writes through what it holds.
      if (C.Callee->getOverloadedOperator() == OO_Equal)
        forgetPointeesOf(C.This, /*Escapes=*/false);
      forget(C.This, sizeOf(AST, C.ThisType));
    }
  }
  if (isa_and_nonnull<CXXConstructorDecl>(C.Callee) && !Numeric.empty())
    if (const Unread *Bytes = unreadStartOf(C.This))
      BuiltToSize.insert(Bytes->From);

  if (IsProject) {
    forgetEscaped();
    // It may be an assertion, or what a failed one calls.
    llvm::erase_if(Conditions, [](Term T) { return T->is(1); });
    if (C.Site->getType()->isVoidType() && !IsOnDevice &&
        (!Conditions.empty() || Top->Branches > 0))
      assumeUnknownOf(Conditions);
  }
  llvm::append_range(Numeric, Conditions);
  return unseenResult(C, Numeric);
}

Value Evaluator::unseenResult(const Call &C, ArrayRef<Term> DependsOn) {
  SmallVector<NumberRef, 2> Operands;
  for (const Value &Argument : C.Arguments)
    Operands.push_back(Argument.number());
  bool IsArithmetic = C.Callee && !C.Callee->hasBody() &&
                      !isFromLibrary(C.Callee) && C.ThisType.isNull() &&
                      !Operands.empty() && Operands.size() <= 2 &&
                      !llvm::is_contained(Operands, nullptr);
  auto Make = [&](sym::IntegerType Type) {
    Term Returned = Terms.opaque(Type.range(), DependsOn);
    return IsArithmetic ? Numbers.call(Returned, Operands, C.Site)
                        : Numbers.leaf(Returned, C.Site);
  };

  QualType T = C.Site->getType();
  if (std::optional<sym::IntegerType> Type = integerType(AST, T);
      Type && C.Site->isPRValue())
    return Make(*Type);
  if (IsArithmetic && isDim3(T) && C.Site->isPRValue()) {
    sym::IntegerType Unsigned = {32, false};
    return dim3Of(*this, {Make(Unsigned), Make(Unsigned), Make(Unsigned)});
  }
  Value Returned = unknown(C.Site);
  if (const auto *P = Returned.as<Pointer>(); P && P->Target->IsNonNull)
    P->Target->IsNonNull = Terms.opaque({0, 1}, DependsOn);
  return Returned;
}

void Evaluator::executeAsm(const AsmStmt *S) {
  for (const Expr *Output : S->outputs())
    store(evaluate(Output), Output->getType(), {}, Output);
  for (const Expr *Input : S->inputs()) {
    Value Given = evaluate(Input);
    if (Given.number())
      record(Use{Given.number()->Value});
    forgetReachable(Given, /*Escapes=*/false);
  }

  std::string Text = S->generateAsmString(AST);
  StringRef Code = Text;
  if (llvm::is_contained({"trap", "exit"}, Code.trim(" \t\n;"))) {
    Now.IsLive = false;
  } else if (isInKernel()) {
    Result.HidesIndices |= Code.contains("id");
    Result.HidesAccesses |= Code.contains('[');
    Result.HidesFeatures = true;
    const Stmt *Call = inRoot(nullptr);
    if (Code.contains("sync") || Code.contains("bar"))
      record(Collective{Call ? Call : S, Now.Reached});
  }
}

} // namespace clang::cuda_launch
