//===- Overloads.cpp - Which function some arguments select ---------------===//

#include "Source/Overloads.h"
#include "Source/Classes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

namespace {
/// How well an argument suits a parameter, from worst to best.
enum class Fit { None, UserConversion, Conversion, Exact, ExactReference };

struct Candidate {
  const FunctionDecl *Function;
  SmallVector<Fit, 4> Fits;
};
} // namespace

static Fit fitOfPointer(QualType From, QualType To) {
  if (From.isConstQualified() && !To.isConstQualified())
    return Fit::None;
  if (isSameType(From, To))
    return Fit::Exact;
  return To->isVoidType() || offsetOfBase(From, To) ? Fit::Conversion
                                                    : Fit::None;
}

/// For a parameter that takes a copy.
static Fit fitOfValue(const ASTContext &AST, QualType From, QualType To) {
  if (From->isArrayType())
    From = AST.getArrayDecayedType(From);
  else if (From->isFunctionType())
    From = AST.getPointerType(From);
  if (isSameType(From, To))
    return Fit::Exact;
  if (From->isRecordType() || To->isRecordType())
    return offsetOfBase(From, To) ? Fit::Conversion : Fit::UserConversion;
  if (From->isPointerType() && To->isPointerType())
    return fitOfPointer(From->getPointeeType(), To->getPointeeType());
  bool Converts = From->isNullPtrType() ? To->isPointerType()
                  : From->isPointerType()
                      ? To->isBooleanType()
                      : From->isArithmeticType() && To->isArithmeticType() &&
                            !To->isEnumeralType();
  return Converts ? Fit::Conversion : Fit::None;
}

static Fit fitOf(const ASTContext &AST, const Expr *Argument,
                 QualType Parameter) {
  QualType From = Argument->getType();
  QualType To = Parameter.getNonReferenceType();
  if (!Parameter->isReferenceType())
    return fitOfValue(AST, From, To);
  if (!offsetOfBase(From, To)) {
    bool TakesTemporary =
        Parameter->isRValueReferenceType() || To.isConstQualified();
    return TakesTemporary                          ? fitOfValue(AST, From, To)
           : asStandard(From, "reference_wrapper") ? Fit::UserConversion
                                                   : Fit::None;
  }
  bool IsSameType = isSameType(From, To);
  if (Parameter->isLValueReferenceType() && To.isConstQualified())
    return IsSameType ? Fit::Exact : Fit::Conversion;
  if (Parameter->isLValueReferenceType() != Argument->isLValue() ||
      (From.isConstQualified() && !To.isConstQualified()))
    return Fit::None;
  return IsSameType ? Fit::ExactReference : Fit::Conversion;
}

static bool isBetter(const Candidate &A, const Candidate &B) {
  if (A.Fits == B.Fits)
    return !A.Function->getPrimaryTemplate() &&
           B.Function->getPrimaryTemplate();
  return llvm::all_of_zip(A.Fits, B.Fits, std::greater_equal<>());
}

/// Chooses among the members of \p Class that \p IsWanted.
static const FunctionDecl *
select(const CXXRecordDecl *Class, ArrayRef<const Expr *> Arguments,
       llvm::function_ref<bool(const FunctionDecl *)> IsWanted) {
  Class = Class->getDefinition();
  if (!Class)
    return nullptr;
  SmallVector<Candidate, 4> Viable;
  auto Consider = [&](const FunctionDecl *F) {
    if (F->isDeleted() || Arguments.size() > F->getNumParams() ||
        Arguments.size() < F->getMinRequiredArguments())
      return;
    Candidate Next{F, {}};
    for (auto [Argument, Parameter] : llvm::zip(Arguments, F->parameters()))
      Next.Fits.push_back(
          fitOf(Class->getASTContext(), Argument, Parameter->getType()));
    if (!llvm::is_contained(Next.Fits, Fit::None))
      Viable.push_back(Next);
  };
  // A template or an inherited function may suit them without being declared.
  bool MayHaveMore = false;
  for (const Decl *Member : Class->decls()) {
    MayHaveMore |= isa<ConstructorUsingShadowDecl>(Member);
    const FunctionDecl *F = Member->getAsFunction();
    if (!F || !IsWanted(F))
      continue;
    const FunctionTemplateDecl *Template = F->getDescribedFunctionTemplate();
    if (!Template) {
      Consider(F);
      continue;
    }
    MayHaveMore = true;
    for (const FunctionDecl *Instance : Template->specializations())
      if (Instance->hasBody())
        Consider(Instance);
  }

  for (const Candidate &Best : Viable)
    if (llvm::all_of(Viable,
                     [&](const Candidate &Other) {
                       return &Other == &Best || isBetter(Best, Other);
                     }) &&
        (!MayHaveMore ||
         llvm::all_of(Best.Fits, [](Fit F) { return F >= Fit::Exact; })))
      return Best.Function;
  return nullptr;
}

const CXXConstructorDecl *selectConstructor(const CXXRecordDecl *Class,
                                            ArrayRef<const Expr *> Arguments) {
  return cast_or_null<CXXConstructorDecl>(
      select(Class, Arguments,
             [](const FunctionDecl *F) { return isa<CXXConstructorDecl>(F); }));
}

const CXXMethodDecl *selectCallOperator(const CXXRecordDecl *Class,
                                        ArrayRef<const Expr *> Arguments) {
  return cast_or_null<CXXMethodDecl>(
      select(Class, Arguments, [](const FunctionDecl *F) {
        return F->getOverloadedOperator() == OO_Call;
      }));
}

const Expr *standIn(const ASTContext &AST, QualType T, ExprValueKind Kind,
                    const Expr *Where) {
  return new (AST) OpaqueValueExpr(Where->getExprLoc(), T, Kind, OK_Ordinary,
                                   const_cast<Expr *>(Where));
}

const Expr *standIn(const ASTContext &AST, QualType T, SourceLocation Where) {
  return new (AST) OpaqueValueExpr(Where, T, VK_PRValue);
}

} // namespace clang::cuda_launch
