//===- UnseenCode.cpp - What code that is not followed may do -------------===//

#include "Evaluator/UnseenCode.h"
#include "Assumptions/Assumptions.h"
#include "Source/Barriers.h"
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
    return ValueFactory::Unlimited;
  // Raw bytes may run on from one field into the next.
  return isa<DeclRefExpr>(E) || (isa<MemberExpr>(E) && !IsRaw)
             ? sizeOf(AST, E->getType())
             : ValueFactory::Unlimited;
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

void UnseenCode::exposeToKernelCallee(const Call &C) {
  // The operators of __half, say, use what they are handed by reference:
  //   out[i] += in[i];
  if (!C.ThisType.isNull()) {
    bool Assigns = isa<CXXOperatorCallExpr>(C.Site) && assignedBy(C.Site);
    Mem.access(C.This, sizeOf(ast(), C.ThisType),
               Assigns ? Access::Write : Access::Read, C.Site);
    Run.trace().HidesAccesses |= holdsPointer(C.ThisType);
  }
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    if (Argument.number())
      Run.record(Use{Argument.number()->Value});
    else if (E->isGLValue() && !E->getType()->isArrayType())
      Mem.access(Argument, sizeOf(ast(), E->getType()),
                 E == assignedBy(C.Site) ? Access::Write : Access::Read, E);
    else
      forEachAlternative(Terms, Argument, [&](const Value &Chosen, Term) {
        if (const auto *P = Chosen.as<Pointer>(); P && P->Target)
          Mem.recordEscape(P->Target);
      });
    Run.trace().HidesAccesses |= holdsPointer(E->getType()) &&
                                 !isa<StringLiteral>(E->IgnoreParenImpCasts());
  }
  if (runsProjectCode(C)) {
    Run.trace().HidesIndices = Run.trace().HidesAccesses =
        Run.trace().HidesFeatures = true;
    Run.record(Collective{Run.inRoot(C.Site), Run.reached()});
  }
}

/// The integers that a call is given, on which its result may depend.
struct UnseenCode::Operands {
  SmallVector<Term> Amounts;
  SmallVector<Term> Conditions;
};

void UnseenCode::addOperand(const Value &Argument, const Expr *E,
                            Operands &Given) {
  QualType T = E->getType();
  if (integerType(ast(), T)) {
    if (NumberRef N =
            (E->isGLValue() ? Mem.load(Argument, T, nullptr) : Argument)
                .number())
      (T->isBooleanType() ? Given.Conditions : Given.Amounts)
          .push_back(N->Value);
  } else if (const auto *Real = Argument.as<Ratio>()) {
    Given.Amounts.push_back(Real->Numerator->Value);
  }
}

/// The project's code may keep a pointer and follow it anywhere. A library is
/// taken to write just the object that it is given.
void UnseenCode::exposeArgument(const Call &C, unsigned Index, Exposure How) {
  const Value &Argument = C.Arguments[Index];
  const Expr *E = C.Expressions[Index];
  bool IsProject = How == Exposure::Lasting;
  if (const auto *F = Argument.as<FunctionRef>();
      F && C.Callee && !isFromLibrary(C.Callee))
    Run.record(FunctionHandover{F->Function, C.Site, Run.reached()});
  if (const auto *P = Argument.as<Pointer>(); P && P->Target && IsProject)
    Mem.noteRegistration(P->Target);

  QualType Pointee =
      E->isGLValue() ? E->getType() : E->getType()->getPointeeType();
  if (Pointee.isNull())
    return Mem.expose(Argument, How);
  if (IsProject || !C.ThisType.isNull())
    Mem.forgetPointeesOf(Argument, Exposure::Lasting);
  if (isCallable(Pointee))
    return Mem.expose(Mem.argument(C, Index), How);
  if (Pointee.isConstQualified())
    return;
  if (IsProject)
    Mem.expose(Argument, How);
  else
    Mem.forget(Argument, bytesExposedBy(ast(), E));
}

void UnseenCode::exposeThis(const Call &C, Exposure How) {
  if (isConstMethod(C.Callee))
    return;
  if (How == Exposure::Lasting || C.ThisType.isNull())
    return Mem.expose(C.This, How);
  // As std::tie(a, b) = ... writes through what it holds.
  if (C.Callee->getOverloadedOperator() == OO_Equal)
    Mem.forgetPointeesOf(C.This, Exposure::Once);
  Mem.forget(C.This, sizeOf(ast(), C.ThisType));
}

/// Either "require(n > 0);" or the call in "if (n <= 0) fail();".
bool UnseenCode::mayBeAssertion(const Call &C, const Operands &Given) const {
  return C.Site->getType()->isVoidType() && !Run.isOnDevice() &&
         (!Given.Conditions.empty() || Run.frame().Branches > 0);
}

Value UnseenCode::call(const Call &C) {
  llvm::SaveAndRestore Origin = Values.suppliedBy(
      C.Callee && !isFromLibrary(C.Callee) ? C.Callee : nullptr);
  if (std::optional<Value> Known = Accessors.call(C))
    return *Known;
  if (Run.isInKernel())
    exposeToKernelCallee(C);
  if (C.Callee &&
      Run.context().leadsToLaunch(
          Run.context().Units.loadedDefinitionOf(C.Callee)) &&
      Run.trace().isComplete())
    Run.trace().WhyIncomplete =
        "a call that leads to a launch was not followed";

  bool IsProject = runsProjectCode(C);
  Exposure How = IsProject ? Exposure::Lasting : Exposure::Once;
  Operands Given;
  for (auto [Index, E] : llvm::enumerate(C.Expressions)) {
    addOperand(C.Arguments[Index], E, Given);
    exposeArgument(C, Index, How);
  }
  exposeThis(C, How);

  if (IsProject) {
    Mem.forgetEscaped();
    llvm::erase_if(Given.Conditions, [](Term T) { return T->is(1); });
    if (mayBeAssertion(C, Given))
      Run.assumeUnknownOf(Given.Conditions);
  }
  llvm::append_range(Given.Amounts, Given.Conditions);
  return resultOf(C, Given.Amounts);
}

Value UnseenCode::resultOf(const Call &C, ArrayRef<Term> DependsOn) {
  SmallVector<NumberRef, 2> Integers;
  for (const Value &Argument : C.Arguments)
    Integers.push_back(Argument.number());
  // The steps remember a call such as divUp(n, 256).
  bool IsArithmetic = C.Callee && !C.Callee->hasBody() &&
                      !isFromLibrary(C.Callee) && C.ThisType.isNull() &&
                      !Integers.empty() && Integers.size() <= 2 &&
                      !llvm::is_contained(Integers, nullptr);
  auto Make = [&](sym::IntegerType Type) {
    Term Returned = Values.supplied(Terms.opaque(Type.range(), DependsOn));
    return IsArithmetic ? Numbers.call(Returned, Integers, C.Site)
                        : Numbers.leaf(Returned, C.Site);
  };

  QualType T = C.Site->getType();
  if (std::optional<sym::IntegerType> Type = integerType(ast(), T);
      Type && C.Site->isPRValue())
    return Make(*Type);
  if (IsArithmetic && isDim3(T) && C.Site->isPRValue()) {
    sym::IntegerType Unsigned = {32, /*IsSigned=*/false};
    return Values.dim3Of({Make(Unsigned), Make(Unsigned), Make(Unsigned)});
  }
  if (!T->isPointerType() || T->isFunctionPointerType() || C.Site->isGLValue())
    return Values.unknown(C.Site);
  // A test of the pointer may be a test of the arguments: "if (!lookup(n))".
  Object *Pointee = Values.create(Storage::Unknown);
  Pointee->IsNonNull = Values.supplied(Terms.opaque({0, 1}, DependsOn));
  return Values.startOf(Pointee);
}

void UnseenCode::executeAsm(const AsmStmt *S) {
  for (const Expr *Output : S->outputs())
    Mem.store(Code.evaluate(Output), Output->getType(), {}, Output);
  for (const Expr *Input : S->inputs()) {
    Value Given = Code.evaluate(Input);
    if (Given.number())
      Run.record(Use{Given.number()->Value});
    Mem.expose(Given, Exposure::Once);
  }

  std::string Text = S->generateAsmString(ast());
  StringRef Ptx = Text;
  if (isApi(Ptx.trim(" \t\n;"), Api::PtxThatEndsThread)) {
    Run.endPath();
  } else if (Run.isInKernel()) {
    Run.trace().HidesIndices |= assumed::mayReadPosition(Ptx);
    Run.trace().HidesAccesses |= assumed::mayUseMemory(Ptx);
    Run.trace().HidesFeatures = true;
    const Stmt *Call = Run.inRoot(nullptr);
    if (mayBeCollective(S, ast()))
      Run.record(Collective{Call ? Call : S, Run.reached()});
  }
}

static bool hasProjectDestructor(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && T.isDestructedType() && !isFromLibrary(Class);
}

void UnseenCode::noteDestructorOf(QualType T) {
  if (T.isDestructedType())
    Mem.noteRelease();
  Run.trace().HidesAccesses |= hasProjectDestructor(T);
}

void UnseenCode::leaveScope(const CompoundStmt *Block) {
  for (const Stmt *S : Block->body())
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasLocalStorage() &&
            !Variable->isNRVOVariable() &&
            hasProjectDestructor(Variable->getType()))
          Mem.forgetPointeesOf(Run.frame().Variables.lookup(Variable),
                               Exposure::Once);
}

} // namespace clang::cuda_launch
