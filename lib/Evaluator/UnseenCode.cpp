//===- UnseenCode.cpp - What code that is not followed may do -------------===//

#include "Evaluator/UnseenCode.h"
#include "Assumptions/Assumptions.h"
#include "Source/Barriers.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "Trace/StreamStep.h"

namespace clang::cuda_launch {

static bool isCallable(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return T->isFunctionType() || T->isFunctionPointerType() ||
         (Class && Class->isLambda());
}

/// Whether a library that holds a \p T may construct, destroy or call objects
/// of the project's.
static bool holdsProjectCode(QualType T) {
  return !T.isNull() &&
         llvm::any_of(projectClassesIn(T), [](const CXXRecordDecl *Class) {
           return Class->isLambda() ||
                  llvm::any_of(Class->methods(), [](const CXXMethodDecl *M) {
                    return M->isUserProvided() &&
                           (isa<CXXConstructorDecl, CXXDestructorDecl>(M) ||
                            M->getOverloadedOperator() == OO_Call);
                  });
         });
}

/// Whether the project's own code may run during the call.
static bool runsProjectCode(const Call &C) {
  return !C.Callee || !isFromLibrary(C.Callee) ||
         C.Callee->getOverloadedOperator() == OO_Call ||
         (!C.ThisType.isNull() && C.ThisType.isDestructedType() &&
          !isConstMethod(C.Callee) && holdsProjectCode(C.ThisType)) ||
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

/// How much the project's code can reach if it is given \p E: one member, or
/// else the whole of the object that it is in.
static int64_t bytesLentBy(const ASTContext &AST, const Expr *E) {
  bool IsAddress = E->isGLValue();
  QualType Lent = IsAddress ? E->getType() : E->getType()->getPointeeType();
  E = E->IgnoreParenImpCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_AddrOf) {
    E = Unary->getSubExpr()->IgnoreParens();
    IsAddress = true;
  }
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (!Member || Member->getMemberDecl()->getType()->isReferenceType() ||
      Lent.isNull() || Lent->isVoidType())
    return ValueFactory::Unlimited;
  bool StartsThere = IsAddress ? offsetOfBase(E->getType(), Lent) == 0
                               : E->getType()->isConstantArrayType();
  return StartsThere ? sizeOf(AST, E->getType()) : ValueFactory::Unlimited;
}

/// The same for the object of a method.
static int64_t bytesLentToMethod(const ASTContext &AST, const Call &C) {
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(C.Site);
      Member && Member->getMethodDecl() == C.Callee)
    return bytesLentBy(AST, Member->getImplicitObjectArgument());
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.Site);
      Operator && Operator->getDirectCallee() == C.Callee)
    return bytesLentBy(AST, Operator->getArg(0));
  // A base may hand on its address to code that knows the derived class.
  const auto *Construct = dyn_cast<CXXConstructExpr>(C.Site);
  bool IsWhole =
      isa_and_nonnull<CXXDestructorDecl>(C.Callee) ||
      (Construct && Construct->getConstructor() == C.Callee &&
       Construct->getConstructionKind() == CXXConstructionKind::Complete);
  return IsWhole ? sizeOf(AST, C.ThisType) : ValueFactory::Unlimited;
}

/// Whether const keeps code from changing an object of type \p T.
static bool isProtectedByConst(QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  return !Class || !Class->hasDefinition() || isFromLibrary(Class) ||
         !Class->hasMutableFields();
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

/// Whether the result of the library's function may lead to what it is given.
static bool mayReturnAlias(const Call &C) {
  return holdsPointer(C.Callee->getReturnType());
}

/// Whether the library's function may put what it is given into an object.
static bool mayKeepArguments(const Call &C) {
  return mayReturnAlias(C) ||
         (!C.ThisType.isNull() && !isConstMethod(C.Callee));
}

/// A script has only the accesses that are certain to be made.
void UnseenCode::presumeAccess(const Value &Address, QualType T,
                               Access::Mode How, const Expr *Use) {
  if (!Run.writesScript())
    return Mem.access(Address, sizeOf(ast(), T), How, Use);
  if (Address.isUnknown() && How != Access::Read)
    Mem.recordEscape(nullptr);
  forEachPointer(Address, [&](Pointer P) {
    if (P.Target && P.Target->Kind != Storage::Stack)
      Mem.recordEscape(P.Target);
  });
}

/// For \p Source, which may do whatever the project's code can.
void UnseenCode::noteProjectCode(const Expr *Source) {
  if (!Run.isOnDevice())
    Run.record(Values.keep(StreamStep{StreamStep::Unknown, Source, nullptr}));
  Run.script(Escape{nullptr, Run.reached()});
  Run.script(Meeting{Meeting::Unknown, Source, Run.reached(), Run.stack()});
  Mem.forgetEscaped();
}

void UnseenCode::exposeToKernelCallee(const Call &C) {
  // The operators of __half, say, use what they are handed by reference:
  //   out[i] += in[i];
  if (!C.ThisType.isNull()) {
    bool Assigns = isa<CXXOperatorCallExpr>(C.Site) && assignedBy(C.Site);
    presumeAccess(C.This, C.ThisType, Assigns ? Access::Write : Access::Read,
                  C.Site);
    Run.trace().HidesAccesses |= holdsPointer(C.ThisType);
  }
  for (auto [Argument, E] : llvm::zip(C.Arguments, C.Expressions)) {
    if (Argument.number())
      Run.record(Use{Argument.number()->Value});
    else if (E->isGLValue() && !E->getType()->isArrayType())
      presumeAccess(Argument, E->getType(),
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
  bool MayKeep = IsProject || mayKeepArguments(C);
  if (Pointee.isNull()) {
    if (MayKeep)
      Mem.escape(Argument);
    return Mem.expose(Argument, How);
  }
  // A copy of an owner may count its references.
  if (MayKeep || !C.ThisType.isNull() || Pointee.isDestructedType())
    Mem.exposePointees(
        Argument,
        E->isGLValue() ? sizeOf(ast(), Pointee) : bytesLentBy(ast(), E), How);
  if (!IsProject && E->isGLValue() && mayReturnAlias(C))
    Mem.escapeContents(Argument, sizeOf(ast(), Pointee));
  if (isCallable(Pointee)) {
    Mem.expose(Mem.argument(C, Index), How);
    // Its captures may have been moved out.
    if (Pointee.isDestructedType() && !Pointee.isConstQualified())
      Mem.forget(Argument, sizeOf(ast(), Pointee));
    return;
  }
  if (Pointee.isConstQualified() && isProtectedByConst(Pointee))
    return;
  if (IsProject)
    return Mem.exposeBytes(Argument, bytesLentBy(ast(), E), How);
  if ((E->isGLValue() ? mayReturnAlias(C) && C.ThisType.isNull() : MayKeep) &&
      !Pointee->isCharType() && !C.Callee->isOverloadedOperator())
    Mem.escape(Argument);
  Mem.forgetAliases(Argument, Pointee);
  Mem.forget(Argument, bytesExposedBy(ast(), E));
}

void UnseenCode::exposeThis(const Call &C, Exposure How) {
  if (isConstMethod(C.Callee) && isProtectedByConst(C.ThisType)) {
    if (C.ThisType.isNull())
      return;
    if (How == Exposure::Lasting)
      Mem.exposePointees(C.This, sizeOf(ast(), C.ThisType), How);
    else if (mayReturnAlias(C))
      Mem.escapeContents(C.This, sizeOf(ast(), C.ThisType));
    return;
  }
  if (C.ThisType.isNull())
    return Mem.expose(C.This, How);
  if (How == Exposure::Lasting)
    return Mem.exposeBytes(C.This, bytesLentToMethod(ast(), C), How);
  int64_t Size = sizeOf(ast(), C.ThisType);
  // As std::tie(a, b) = ... writes through what it holds.
  if (C.Callee->getOverloadedOperator() == OO_Equal)
    Mem.exposePointees(C.This, Size, Exposure::Once);
  if (!isa<CXXDestructorDecl>(C.Callee))
    Mem.escapeContents(C.This, Size);
  Mem.forget(C.This, Size);
}

bool UnseenCode::destructionLeadsToLaunch(QualType T) const {
  return llvm::any_of(destructorsRunBy(T), [&](const FunctionDecl *Destructor) {
    return Run.context().leadsToLaunch(Destructor);
  });
}

bool UnseenCode::skipsLaunch(const Call &C) const {
  if (!C.Callee)
    return false;
  if (isa<CXXDestructorDecl>(C.Callee) && destructionLeadsToLaunch(C.ThisType))
    return true;
  return Run.context().leadsToLaunch(
      Run.context().Units.loadedDefinitionOf(C.Callee));
}

void UnseenCode::noteSkippedLaunch() {
  if (Run.trace().isComplete())
    Run.trace().WhyIncomplete =
        "a call that leads to a launch was not followed";
}

/// Either "require(n > 0);" or the call in "if (n <= 0) fail();". What a
/// destructor tests, as in "if (owns) release();", is its own affair.
bool UnseenCode::mayBeAssertion(const Call &C, const Operands &Given) const {
  bool IsOnOneSide = Run.frame().Branches > 0;
  for (const Frame *F = &Run.frame(); F->Caller; F = F->Caller)
    if (isa<CXXDestructorDecl>(F->Function))
      IsOnOneSide &= F->Caller->Branches == Run.frame().Branches;
  return C.Site->getType()->isVoidType() && !Run.isOnDevice() &&
         (!Given.Conditions.empty() || IsOnOneSide);
}

/// The function whose body would tell more about \p C; or null. For a virtual
/// call that is the one which made the object.
const NamedDecl *UnseenCode::supplierOf(const Call &C) const {
  if (C.Callee)
    return isFromLibrary(C.Callee) ? nullptr : C.Callee;
  const auto *P = C.This.as<Pointer>();
  if (!P || !P->Target)
    return nullptr;
  for (const Cell &Part : Run.contents(P->Target))
    if (const auto *Bytes = Part.Content.as<Unread>();
        Bytes && P->Offset->Value->is(Part.Offset))
      return Bytes->From->Supplier;
  return nullptr;
}

Value UnseenCode::call(const Call &C) {
  llvm::SaveAndRestore Origin = Values.suppliedBy(supplierOf(C));
  if (std::optional<Value> Known = Accessors.call(C))
    return *Known;
  if (Run.isInKernel())
    exposeToKernelCallee(C);
  if (skipsLaunch(C))
    noteSkippedLaunch();
  // An owner may be destroyed, or emptied.
  if ((!C.ThisType.isNull() && C.ThisType.isDestructedType() &&
       !isConstMethod(C.Callee)) ||
      llvm::any_of(C.Expressions, [](const Expr *E) {
        return !E->isLValue() && E->getType().isDestructedType();
      }))
    Mem.noteRelease();

  bool IsProject = runsProjectCode(C);
  Exposure How = IsProject ? Exposure::Lasting : Exposure::Once;
  Operands Given;
  for (auto [Index, E] : llvm::enumerate(C.Expressions)) {
    addOperand(C.Arguments[Index], E, Given);
    exposeArgument(C, Index, How);
  }
  exposeThis(C, How);

  if (IsProject) {
    noteProjectCode(C.Site);
    llvm::erase_if(Given.Conditions, [](Term T) { return T->is(1); });
    if (mayBeAssertion(C, Given))
      Run.assumeUnknownOf(Given.Conditions);
  }
  llvm::append_range(Given.Amounts, Given.Conditions);
  return resultOf(C, Given.Amounts);
}

Value UnseenCode::resultOf(const Call &C, ArrayRef<Term> DependsOn) {
  QualType T = C.Site->getType();
  if (std::optional<sym::IntegerType> Type = integerType(ast(), T);
      Type && C.Site->isPRValue())
    return Numbers.leaf(Values.supplied(Terms.opaque(Type->range(), DependsOn)),
                        C.Site);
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
    Run.abort();
  } else if (Run.isInKernel()) {
    Run.trace().HidesIndices |= assumed::mayReadPosition(Ptx);
    Run.trace().HidesAccesses |= assumed::mayUseMemory(Ptx);
    Run.trace().HidesFeatures = true;
    const Stmt *Call = Run.inRoot(nullptr);
    if (mayBeCollective(S, ast()))
      Run.record(Collective{Call ? Call : S, Run.reached()});
    if (assumed::mayUseMemory(Ptx))
      Run.script(Escape{nullptr, Run.reached()});
    if (assumed::mayOrderBlock(Ptx) || assumed::mayWaitForOthers(Ptx))
      Run.script(Meeting{assumed::mayOrderBlock(Ptx) ? Meeting::Unknown
                                                     : Meeting::UnknownInWarp,
                         S, Run.reached(), Run.stack()});
  }
}

void UnseenCode::construct(QualType T, const Value &Address) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !holdsProjectCode(T))
    return;
  if (llvm::any_of(Class->ctors(), [&](const CXXConstructorDecl *Constructor) {
        return Run.context().leadsToLaunch(Constructor);
      }))
    noteSkippedLaunch();
  Mem.expose(Address, Exposure::Once);
  Run.trace().HidesAccesses = true;
  noteProjectCode(nullptr);
}

void UnseenCode::destroy(QualType T, const Value &Address) {
  if (!T.isDestructedType() || !Run.isLive())
    return;
  Mem.noteRelease();
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  bool MayBeDerived =
      Class && Class->isPolymorphic() && !isInNamespace(Class, "std");
  if (!holdsProjectCode(T) && !MayBeDerived)
    return;
  if (destructionLeadsToLaunch(T))
    noteSkippedLaunch();
  Mem.expose(Address, Exposure::Once);
  Run.trace().HidesAccesses = true;
  noteProjectCode(nullptr);
}

} // namespace clang::cuda_launch
