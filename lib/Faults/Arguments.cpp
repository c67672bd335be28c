//===- Arguments.cpp - Arguments that do not survive a launch -------------===//

#include "Faults/Arguments.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxOwnerDepth = 3;
static constexpr size_t MaxAliasTests = 16;

static bool registersMemory(const FunctionIndex &Index) {
  return llvm::any_of(Index.functions(), [](const FunctionInfo &F) {
    return F.callsApi("HostRegister");
  });
}

HostAccess findHostAccess(const KernelView &View) {
  HostAccess Worst{ScenarioResult::impossible()};
  if (!View.Kernel.doubtOnAccesses().empty())
    Worst.doubt();
  const FunctionIndex &Index = View.File.index();
  for (const Access *A : View.accesses()) {
    const Object &Target = *A->Address.Target;
    if (!Target.isOnHost() && Target.Kind != Storage::Unknown &&
        Target.Kind != Storage::PerhapsUnified)
      continue;
    // What existed before the launcher ran may have been registered by then.
    bool IsOlder = Target.Kind == Storage::HostGlobal || !Target.Owner;
    bool MayBePageable =
        Target.Kind != Storage::HostShadow && Index.asksForPageableAccess();
    ScenarioResult Found;
    if (Target.isOnHost() && !Target.MayBeRegistered && !View.L.IsOnDevice &&
        !MayBePageable && !(IsOlder && registersMemory(Index)))
      Found = Scenario(View.File, View.L).running().where(A->Reached).solve();
    if (Found.Occurs > Worst.Occurs)
      Worst = {Found, A};
    if (Worst.happens())
      break;
  }
  return Worst;
}

/// The field of this object that \p S is, or null.
static const ValueDecl *ownField(const Stmt *S) {
  const auto *Member = dyn_cast<MemberExpr>(S);
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
             ? Member->getMemberDecl()
             : nullptr;
}

/// A cudaFree of a field in \p Method that no other field decides about, as a
/// flag or a count of references would.
static const CallExpr *findFree(const CXXMethodDecl *Method, unsigned Depth) {
  const CallExpr *Free = nullptr;
  llvm::SmallDenseSet<const ValueDecl *> Tested;
  bool IsTestedOtherwise = false;
  walkStmts(Method->getBody(), [&](const Stmt *S) {
    // A check macro tests the result of the call itself.
    if (const Expr *Test = conditionOf(S); Test && !Free)
      walkStmts(Test, [&](const Stmt *Part) {
        if (ownField(Part))
          Tested.insert(ownField(Part));
        else if (const auto *Ref = dyn_cast<DeclRefExpr>(Part))
          IsTestedOtherwise |= isa<VarDecl>(Ref->getDecl());
        return true;
      });
    const auto *Call = dyn_cast<CallExpr>(S);
    if (!Call || Free)
      return !Free;
    const auto *Helper =
        dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
    if (nameOf(Call->getDirectCallee()).starts_with("cudaFree") &&
        Call->getNumArgs() > 0 && ownField(Call->getArg(0)->IgnoreParenCasts()))
      Free = Call;
    else if (Helper && Helper->getParent() == Method->getParent() && Depth > 0)
      Free = findFree(Helper, Depth - 1);
    return true;
  });
  if (Free)
    Tested.erase(ownField(Free->getArg(0)->IgnoreParenCasts()));
  return Tested.empty() && !IsTestedOtherwise ? Free : nullptr;
}

/// The cudaFree that destroying a member-by-member copy of \p Class runs.
static const CallExpr *findFreeOfCopy(const CXXRecordDecl *Class,
                                      unsigned Depth) {
  if (!Class || Depth == 0 || Class->hasTrivialDestructor() ||
      isFromLibrary(Class) ||
      llvm::any_of(Class->ctors(), [](const CXXConstructorDecl *Constructor) {
        return Constructor->isCopyConstructor() &&
               Constructor->isUserProvided();
      }))
    return nullptr;
  const CallExpr *Free = Class->getDestructor()
                             ? findFree(Class->getDestructor(), Depth)
                             : nullptr;
  for (const FieldDecl *Field : Class->fields())
    Free = Free ? Free
                : findFreeOfCopy(Field->getType()->getAsCXXRecordDecl(),
                                 Depth - 1);
  for (const CXXBaseSpecifier &Base : Class->bases())
    Free =
        Free ? Free
             : findFreeOfCopy(Base.getType()->getAsCXXRecordDecl(), Depth - 1);
  return Free;
}

std::optional<CopiedOwner> findCopiedOwner(const Launch &L) {
  for (const Expr *Argument : L.Site->arguments()) {
    const auto *Copy = dyn_cast<CXXConstructExpr>(Argument->IgnoreImplicit());
    if (!Copy || !Copy->getConstructor()->isCopyConstructor() ||
        isa<MaterializeTemporaryExpr>(Copy->getArg(0)))
      continue;
    if (const CallExpr *Free =
            findFreeOfCopy(Copy->getConstructor()->getParent(), MaxOwnerDepth))
      return CopiedOwner{Copy->getArg(0), Free};
  }
  return std::nullopt;
}

bool hasOwningArgument(const FunctionDecl *Kernel) {
  return llvm::any_of(Kernel->parameters(), [](const ParmVarDecl *Parameter) {
    return Parameter->getType().isDestructedType() != QualType::DK_none;
  });
}

bool mayUseFreedMemory(const KernelView &View) {
  return llvm::any_of(View.accesses(), [&](const Access *A) {
    const Object &Target = *A->Address.Target;
    return Target.Kind == Storage::Unknown ||
           (Target.Allocation && View.L.MayFollowRelease);
  });
}

/// Whether a kernel may have built the object anew, which mends its table.
static bool mayBeRebuilt(const KernelView &View, const Object *Target) {
  for (const Launch *Earlier : View.L.Host->all<const Launch *>()) {
    if (Earlier->Id == View.L.Id)
      break;
    KernelView Other(View.File, *Earlier);
    if (!Other.Kernel.isComplete() || Other.isHandedOn(Target) ||
        llvm::any_of(Other.accesses(), [&](const Access *A) {
          return A->writes() && A->Address.Target == Target;
        }))
      return true;
  }
  return false;
}

HostVirtualCall findHostVirtualCall(const KernelView &View) {
  for (const VirtualCall &Call : View.Kernel.all<VirtualCall>()) {
    const VarDecl *Variable = Call.Target->Variable;
    bool IsArgument = isa_and_nonnull<ParmVarDecl>(Variable) &&
                      Variable->getDeclContext() == View.Kernel.Root;
    if (View.L.IsOnDevice || Call.Target->Kind == Storage::HostHeap ||
        !(IsArgument ||
          (Call.Target->HostBuiltObject && !mayBeRebuilt(View, Call.Target))))
      continue;
    ScenarioResult Found =
        Scenario(View.File, View.L).running().where(Call.Reached).solve();
    if (Found.happens())
      return HostVirtualCall{Found, Call.Source, Call.Target->HostBuiltObject};
  }
  // A virtual call is not followed, and so leaves a doubt.
  return {View.Kernel.doubtOnAccesses().empty() ? ScenarioResult::impossible()
                                                : ScenarioResult()};
}

/// Runs the kernel again with a buffer of its own for the second parameter, to
/// tell which accesses go through which.
static BrokenRestrict findClash(const KernelView &View, unsigned First,
                                unsigned Second) {
  Launch Apart = View.L;
  Pointer Shared = *Apart.Arguments[Second].as<Pointer>();
  Object *Twin = View.File.copyOf(Shared.Target);
  Apart.Arguments[Second] = Pointer{Twin, Shared.Offset};
  KernelView Split(View.File, Apart);

  BrokenRestrict Worst{Split.Kernel.isComplete() ? ScenarioResult::impossible()
                                                 : ScenarioResult()};
  size_t Tests = 0;
  for (const Access *Write : Split.accesses()) {
    const Object *Target = Write->Address.Target;
    if (!Write->writes() || (Target != Twin && Target != Shared.Target))
      continue;
    for (const Access *Other : Split.accesses()) {
      if (Other->Address.Target != (Target == Twin ? Shared.Target : Twin))
        continue;
      if (++Tests > MaxAliasTests)
        return {};
      sym::Substitution SecondThread;
      ScenarioResult Found =
          Split.colliding(*Write, *Other, SecondThread).solve();
      if (Found.happens())
        return BrokenRestrict{
            Found,
            View.Kernel.Root->getParamDecl(Target == Twin ? Second : First),
            View.Kernel.Root->getParamDecl(Target == Twin ? First : Second),
            Write};
      if (!Found.isImpossible())
        Worst.doubt();
    }
  }
  return Worst;
}

BrokenRestrict findBrokenRestrict(const KernelView &View) {
  if (!View.Kernel.Root)
    return {};
  BrokenRestrict Worst{ScenarioResult::impossible()};
  SmallVector<std::pair<unsigned, Pointer>> Restricted;
  for (auto [Index, Argument] : llvm::enumerate(View.L.Arguments)) {
    if (!View.Kernel.Root->getParamDecl(Index)->getType().isRestrictQualified())
      continue;
    const auto *P = Argument.as<Pointer>();
    if (P && P->Target)
      Restricted.push_back({Index, *P});
    // Memory from out of sight may be the same as another argument's.
    if (!P || (P->Target && P->Target->Kind == Storage::Unknown))
      Worst.doubt();
  }
  for (auto [Second, Q] : Restricted) {
    for (auto [First, P] : Restricted) {
      if (First >= Second || P.Target != Q.Target)
        continue;
      BrokenRestrict Found;
      if ((View.expand(P.Offset) - View.expand(Q.Offset)).value())
        Found = findClash(View, First, Second);
      if (Found.happens())
        return Found;
      if (!Found.isImpossible())
        Worst.doubt();
    }
  }
  return Worst;
}

int64_t parameterBytes(const FunctionDecl *Kernel) {
  const ASTContext &AST = Kernel->getASTContext();
  CharUnits Bytes;
  for (const ParmVarDecl *Parameter : Kernel->parameters()) {
    QualType T = Parameter->getType();
    if (T->isReferenceType() || T->isIncompleteType())
      T = AST.VoidPtrTy;
    Bytes =
        Bytes.alignTo(AST.getTypeAlignInChars(T)) + AST.getTypeSizeInChars(T);
  }
  return Bytes.getQuantity();
}

} // namespace clang::cuda_launch
