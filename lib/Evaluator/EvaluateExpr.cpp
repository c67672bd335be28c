//===- EvaluateExpr.cpp - Expressions other than operators and calls ------===//

#include "Evaluator/Evaluator.h"
#include "Source/Syntax.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cmath>

namespace clang::cuda_launch {

/// Longer initialiser lists are tables of data, not sizes.
static constexpr size_t MaxListLength = 64;

Value Evaluator::unknown(const Expr *E) {
  return E->isGLValue() ? Value() : Heap.arbitrary(E->getType());
}

NumberRef Evaluator::numberOf(const Value &V, QualType T) {
  if (V.number())
    return V.number();
  sym::IntegerType Type = integerType(AST, T).value_or(sym::IntegerType{64});
  return Numbers.leaf(Terms.opaque(Type.range()));
}

Term Evaluator::isTrue(const Value &V) {
  if (V.number())
    return Terms.isNonZero(V.number()->Value);
  if (const auto *Choice = V.as<Alternatives>()) {
    Term Then = isTrue(*Choice->Then);
    return Terms.select(Choice->If, Then, isTrue(*Choice->Else));
  }
  if (const auto *P = V.as<Pointer>())
    return P->Target && P->Target->IsNonNull ? P->Target->IsNonNull
                                             : Terms.truth(P->Target);
  return V.as<FunctionRef>() ? Terms.truth(true) : Terms.opaque({0, 1});
}

Term Evaluator::condition(const Expr *E) { return isTrue(evaluate(E)); }

Value Evaluator::convert(const Value &V, QualType To, const Expr *Source) {
  if (To->isBooleanType())
    return Numbers.leaf(isTrue(V), Source);
  const auto *Real = V.as<Ratio>();
  if (std::optional<sym::IntegerType> Type = integerType(AST, To)) {
    NumberRef N = V.number();
    if (Real && Real->Denominator->Value->is(1))
      N = Real->Numerator;
    else if (Real)
      N = Numbers.compute(sym::Op::Div, Real->Numerator, Real->Denominator,
                          std::nullopt, Source);
    return N ? Numbers.convert(N, *Type, Source) : Heap.arbitrary(To);
  }
  if (!V.number())
    return V;
  // Only sizes are worth following through floating point.
  if (isInKernel())
    record(Use{V.number()->Value});
  else if (To->isRealFloatingType())
    return Ratio{V.number(), Numbers.constant(1)};
  return {};
}

Value Evaluator::castToBase(const CastExpr *E, const Value &Address) {
  QualType Derived = E->getSubExpr()->getType();
  const CXXRecordDecl *Class = Derived->isPointerType()
                                   ? Derived->getPointeeCXXRecordDecl()
                                   : Derived->getAsCXXRecordDecl();
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Step : E->path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    if (Step->isVirtual()) {
      forgetReachable(Address, /*Escapes=*/true);
      return {};
    }
    Offset +=
        AST.getASTRecordLayout(Class).getBaseClassOffset(Base).getQuantity();
    Class = Base;
  }
  if (const auto *Parts = Address.as<Aggregate>())
    return Heap.read(*Parts, Offset, E->getType());
  return advance(Address, Offset);
}

Value Evaluator::evaluateCast(const CastExpr *E) {
  const Expr *Operand = E->getSubExpr();
  Value V = evaluate(Operand);
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
    return load(V, Operand->getType(), Operand);
  case CK_NoOp:
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
  case CK_FloatingCast:
    return V;
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return convert(V, E->getType(), E);
  case CK_NullToPointer:
    return Heap.startOf(nullptr);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return castToBase(E, V);
  case CK_BaseToDerived:
    // As a class template's base casts itself, which is at the same address.
    if (const auto *P = V.as<Pointer>(); P && P->Offset->Value->is(0))
      return V;
    break;
  case CK_ToVoid:
    return {};
  default:
    break;
  }
  forgetReachable(V, /*Escapes=*/true);
  return unknown(E);
}

Value Evaluator::evaluateMember(const MemberExpr *E) {
  Value Base = evaluate(E->getBase());
  const auto *Field = dyn_cast<FieldDecl>(E->getMemberDecl());
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(E->getMemberDecl()))
    return Numbers.constant(toInteger(Enumerator->getInitVal()), E);
  if (!Field)
    return addressOf(E->getMemberDecl());
  if (Field->isBitField())
    return unknown(E);
  if (const auto *Parts = Base.as<Aggregate>())
    return Heap.read(*Parts, offsetOf(Field), Field->getType(), E);

  Value Address = advance(Base, offsetOf(Field));
  return Field->getType()->isReferenceType()
             ? load(Address, Field->getType(), E)
             : Address;
}

Value Evaluator::evaluateList(QualType T, ArrayRef<Expr *> Inits,
                              const Expr *Filler, const FieldDecl *UnionField) {
  if (!T->isRecordType() && !T->isArrayType())
    return Inits.size() == 1
               ? evaluate(Inits.front())
               : Heap.arbitrary(T, Inits.empty() ? Fill::Zero : Fill::Opaque);
  if (Inits.size() > MaxListLength)
    return Heap.filled(Fill::Opaque);

  SmallVector<std::pair<int64_t, QualType>> Slots;
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe()) {
    QualType Element = Array->getElementType();
    for (int64_t Index = 0; Index < int64_t(Inits.size()); ++Index)
      Slots.push_back({Index * sizeOf(AST, Element), Element});
  } else if (UnionField) {
    Slots.push_back({0, UnionField->getType()});
  } else if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl()) {
    for (const CXXBaseSpecifier &Base : Class->bases())
      Slots.push_back(
          {AST.getASTRecordLayout(Class)
               .getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
               .getQuantity(),
           Base.getType()});
    for (const FieldDecl *Field : Class->fields())
      if (!Field->isUnnamedBitField())
        Slots.push_back({offsetOf(Field),
                         Field->isBitField() ? QualType() : Field->getType()});
  }

  // A default member initialiser may read the members before it.
  bool RestIsZero = !Filler || isa<ImplicitValueInitExpr>(Filler);
  Pointer Whole =
      temporary(T, Heap.filled(RestIsZero ? Fill::Zero : Fill::Opaque));
  for (auto [Slot, Init] : llvm::zip(Slots, Inits)) {
    if (!Init || Slot.second.isNull())
      continue;
    llvm::SaveAndRestore This(
        Top->This, isa<CXXDefaultInitExpr>(Init) ? Value(Whole) : Top->This);
    Value Part = evaluate(Init);
    const CXXRecordDecl *Class = Slot.second->getAsCXXRecordDecl();
    if (!Class || !Class->isEmpty())
      store(advance(Whole, Slot.first), Slot.second, Part, nullptr);
  }
  return load(Whole, T, nullptr);
}

Value Evaluator::evaluateLambda(const LambdaExpr *E) {
  Aggregate Closure;
  for (auto [Field, Init] :
       llvm::zip(E->getLambdaClass()->fields(), E->capture_inits()))
    if (Init)
      Closure = Heap.write(Closure, offsetOf(Field), Field->getType(),
                           evaluate(Init));
  return Closure;
}

Value Evaluator::evaluateNew(const CXXNewExpr *E) {
  QualType T = E->getAllocatedType();
  NumberRef Bytes = Numbers.constant(sizeOf(AST, T));
  if (const Expr *Count = E->getArraySize().value_or(nullptr))
    Bytes = Numbers.compute(sym::Op::Mul,
                            numberOf(evaluate(Count), Count->getType()), Bytes);

  Value Address;
  const FunctionDecl *Allocator = E->getOperatorNew();
  if (Allocator->isReservedGlobalPlacementOperator()) {
    Address = evaluate(E->getPlacementArg(0));
    if (isInKernel())
      forgetReachable(Address, /*Escapes=*/false);
  } else {
    // The project's own operator new may hand out managed memory.
    bool IsStandard = isFromLibrary(Allocator->getMostRecentDecl()) &&
                      !replacesOperatorNew(AST);
    Address =
        allocate(IsStandard ? Storage::HostHeap : Storage::Unknown, Bytes, E);
  }

  if (E->hasInitializer() && !E->isArray())
    initialize(Address, T, E->getInitializer());
  return Address;
}

static Value exactly(NumberFactory &Numbers, const FloatingLiteral *E) {
  // Whole numbers and such as 0.5 are exact; 0.1 is not.
  double Amount = E->getValueAsApproximateDouble();
  for (int64_t Scale = 1; Scale <= 1024 && Amount < 1e15; Scale *= 2) {
    double Scaled = Amount * static_cast<double>(Scale);
    if (Scaled == std::floor(Scaled))
      return Ratio{Numbers.constant(static_cast<int64_t>(Scaled), E),
                   Numbers.constant(Scale)};
  }
  return {};
}

/// The expression that \p E only stands for, or null.
static const Expr *wrappedBy(const Expr *E) {
  if (const auto *Paren = dyn_cast<ParenExpr>(E))
    return Paren->getSubExpr();
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    return Full->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return Default->getExpr();
  if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return Parameter->getReplacement();
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(E))
    return Property->getResultExpr();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->isTransparent())
    return List->getInit(0);
  return nullptr;
}

/// What is left: constants that Clang folds, and what is not understood.
Value Evaluator::evaluateOther(const Expr *E) {
  Expr::EvalResult Folded;
  if (E->isPRValue() && integerType(AST, E->getType()) &&
      !E->isValueDependent() && E->EvaluateAsInt(Folded, AST))
    return Numbers.constant(toInteger(Folded.Val.getInt()), E);
  if (const auto *Constant = dyn_cast<ConstantExpr>(E))
    return evaluate(Constant->getSubExpr());
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(E))
    return unknown(E);
  Result.HidesAccesses |= isa<CXXInheritedCtorInitExpr, CXXDeleteExpr>(E);
  for (const Stmt *Child : E->children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
      forgetReachable(evaluate(Operand), /*Escapes=*/false);
  return unknown(E);
}

Value Evaluator::dispatch(const Expr *E) {
  if (const Expr *Inner = wrappedBy(E))
    return evaluate(Inner);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return evaluateCast(Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(Binary);
  if (const auto *Invocation = dyn_cast<CallExpr>(E))
    return evaluateCall(Invocation);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    Pointer Address = temporary(E->getType(), {});
    construct(Construct, Address);
    return load(Address, E->getType(), nullptr);
  }

  switch (E->getStmtClass()) {
  case Stmt::DeclRefExprClass: {
    const ValueDecl *D = cast<DeclRefExpr>(E)->getDecl();
    return isa<EnumConstantDecl>(D) ? evaluateOther(E) : addressOf(D);
  }
  case Stmt::IntegerLiteralClass:
    return Numbers.constant(
        cast<IntegerLiteral>(E)->getValue().getLimitedValue(), E);
  case Stmt::StringLiteralClass:
    if (IsOnDevice)
      return {};
    return allocate(Storage::HostGlobal,
                    Numbers.constant(sizeOf(AST, E->getType())), E);
  case Stmt::FloatingLiteralClass:
    return IsOnDevice ? Value() : exactly(Numbers, cast<FloatingLiteral>(E));
  case Stmt::UnaryOperatorClass:
    return evaluateUnary(cast<UnaryOperator>(E));
  case Stmt::ArraySubscriptExprClass:
    return evaluateSubscript(cast<ArraySubscriptExpr>(E));
  case Stmt::MemberExprClass:
    return evaluateMember(cast<MemberExpr>(E));
  case Stmt::ConditionalOperatorClass: {
    const auto *Choice = cast<ConditionalOperator>(E);
    return branch(
        condition(Choice->getCond()),
        [&] { return evaluate(Choice->getTrueExpr()); },
        [&] { return evaluate(Choice->getFalseExpr()); });
  }
  case Stmt::CXXThisExprClass:
    return Top->This;
  case Stmt::MaterializeTemporaryExprClass:
    return temporary(E->getType(),
                     evaluate(cast<MaterializeTemporaryExpr>(E)->getSubExpr()));
  case Stmt::CXXBindTemporaryExprClass: {
    Value V = evaluate(cast<CXXBindTemporaryExpr>(E)->getSubExpr());
    // As a fatal log message does.
    const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
    Now.IsLive &= !Class || !Class->isAnyDestructorNoReturn();
    return V;
  }
  case Stmt::InitListExprClass: {
    const auto *List = cast<InitListExpr>(E);
    noteDestructorOf(E->getType());
    return evaluateList(E->getType(), List->inits(), List->getArrayFiller(),
                        List->getInitializedFieldInUnion());
  }
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return Heap.arbitrary(E->getType(), Fill::Zero);
  case Stmt::CXXNullPtrLiteralExprClass:
    return Heap.startOf(nullptr);
  case Stmt::CompoundLiteralExprClass: {
    Value V = evaluate(cast<CompoundLiteralExpr>(E)->getInitializer());
    return E->isGLValue() ? temporary(E->getType(), V) : V;
  }
  case Stmt::CXXStdInitializerListExprClass: {
    // The library's list is a pointer and a length.
    const Expr *Array = cast<CXXStdInitializerListExpr>(E)->getSubExpr();
    int64_t Length =
        AST.getAsConstantArrayType(Array->getType())->getSExtSize();
    Aggregate List = Heap.write({}, 0, AST.VoidPtrTy, evaluate(Array));
    return Heap.write(List, sizeOf(AST, AST.VoidPtrTy), AST.getSizeType(),
                      Numbers.constant(Length));
  }
  case Stmt::LambdaExprClass:
    return evaluateLambda(cast<LambdaExpr>(E));
  case Stmt::CXXNewExprClass:
    return evaluateNew(cast<CXXNewExpr>(E));
  case Stmt::CXXThrowExprClass:
    Now.IsLive = false;
    return {};
  case Stmt::StmtExprClass: {
    const CompoundStmt *Body = cast<StmtExpr>(E)->getSubStmt();
    if (Body->body_empty() || !isa<Expr>(Body->body_back())) {
      execute(Body);
      return unknown(E);
    }
    for (const Stmt *S : llvm::drop_end(Body->body()))
      execute(S);
    return evaluate(cast<Expr>(Body->body_back()));
  }
  default:
    return evaluateOther(E);
  }
}

Value Evaluator::evaluate(const Expr *E) {
  if (!step())
    return {};
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  return dispatch(E);
}

} // namespace clang::cuda_launch
