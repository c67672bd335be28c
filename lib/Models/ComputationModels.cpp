//===- ComputationModels.cpp - Any other library call, for a script -------===//

#include "Models/Models.h"
#include "Source/Syntax.h"
#include "Trace/Script.h"

namespace clang::cuda_launch {

/// Whether a \p T is numbers and nothing else, as a float4 or a __half2 is.
static bool isPlainData(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class)
    return T->getBaseElementTypeUnsafe()->isArithmeticType();
  auto IsPlain = [](const auto &Part) { return isPlainData(Part.getType()); };
  return Class->hasDefinition() && isFromLibrary(Class) &&
         llvm::all_of(llvm::make_pointee_range(Class->fields()), IsPlain) &&
         llvm::all_of(Class->bases(), IsPlain);
}

/// Whether \p F belongs to a library in which each thread works by itself.
static bool worksAlone(const FunctionDecl *F) {
  return llvm::is_contained({"", "std", "c10", "at", "thrust"},
                            nameOf(outermostNamespaceOf(F))) &&
         !isApi(F, Api::Collective);
}

/// The address that \p C constructs or assigns to, as an operand of \p C.
static std::optional<Operand> targetOf(const Call &C) {
  if (isa<CXXConstructorDecl>(C.Callee))
    return Operand{C.This, C.Site};
  const Expr *Assigned = assignedBy(C.Site);
  if (!Assigned)
    return std::nullopt;
  return Operand{C.ThisType.isNull() ? C.Arguments.front() : C.This, Assigned};
}

/// Whether \p C does nothing but compute one value from others, as expf and the
/// operators of __half do.
static bool onlyComputes(const Call &C) {
  const Expr *Assigned = assignedBy(C.Site);
  bool Changes = Assigned || isa<CXXConstructorDecl>(C.Callee);
  bool HasObject = !C.ThisType.isNull();
  return worksAlone(C.Callee) && isPlainData(C.Site->getType()) &&
         (Changes || C.Site->isPRValue()) &&
         (!HasObject || Changes || isConstMethod(C.Callee)) &&
         (!HasObject || isPlainData(C.ThisType)) &&
         llvm::all_of(C.Expressions, [&](const Expr *E) {
           return isPlainData(E->getType()) &&
                  (!E->isGLValue() || E == Assigned ||
                   E->getType().isConstQualified());
         });
}

static std::optional<Value> compute(ModelContext &Context, const Call &C) {
  if (!onlyComputes(C))
    return std::nullopt;
  bool Constructs = isa<CXXConstructorDecl>(C.Callee);
  SmallVector<Value, 4> Operands;
  if (!C.ThisType.isNull() && !Constructs &&
      C.Callee->getOverloadedOperator() != OO_Equal) {
    const auto *Member = dyn_cast<CXXMemberCallExpr>(C.Site);
    Operands.push_back(
        Context.load(C.This, C.ThisType,
                     Member ? Member->getImplicitObjectArgument() : C.Site));
  }
  for (unsigned Index = 0; Index < C.Arguments.size(); ++Index)
    Operands.push_back(Context.argument(C, Index));
  // What takes no operand, as clock() and __activemask() do, may give anything.
  if (Operands.empty())
    return std::nullopt;

  std::optional<Operand> Target = targetOf(C);
  QualType T = Target ? Target->type() : C.Site->getType();
  Value Result = Context.Values.derive(T, Operands);
  if (!Target)
    return Result;
  Context.store(Target->Held, T, Result, Target->Source);
  return C.Site->isGLValue() ? Target->Held : Result;
}

/// What is left may wait for other threads, unless its library never does.
static std::optional<Value> mayWait(ModelContext &Context, const Call &C) {
  if (worksAlone(C.Callee) ||
      isApi(outermostNamespaceOf(C.Callee), Api::WarpLibrary))
    return std::nullopt;
  Meeting::Kind What = isApi(C.Callee, Api::WarpMatch) ? Meeting::UnknownInWarp
                                                       : Meeting::Unknown;
  Context.record(Context.Values.keep(ScriptStep{
      Meeting{What, C.Site, Context.reached(Context.Terms.truth(true)),
              Context.stack()}}));
  return std::nullopt;
}

/// The evaluator runs a constexpr function itself.
template <Model Apply>
static std::optional<Value> unlessConstexpr(ModelContext &Context,
                                            const Call &C) {
  return C.Callee->isConstexpr() ? std::nullopt : Apply(Context, C);
}

void addComputationModels(ModelRegistry &Models) {
  auto Add = Models.adderFor(ModelRegistry::Calls::InScript);
  for (StringRef Anything : {"*::*", "*.*"}) {
    Add(Anything, unlessConstexpr<compute>);
    Add(Anything, unlessConstexpr<mayWait>);
  }
}

} // namespace clang::cuda_launch
