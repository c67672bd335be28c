//===- Wording.cpp - Phrases and notes that the checks share --------------===//

#include "Checks/Framework/Wording.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static constexpr size_t MaxOriginNotes = 3;

std::string count(Integer Amount, StringRef Noun) {
  return sym::toString(Amount) + " " + Noun.str() + (Amount == 1 ? "" : "s");
}

std::string valueIn(const sym::Witness &Example, Term T) {
  std::optional<Integer> Known = Example.valueOf(T);
  return Known ? sym::toString(*Known) : sym::toString(T);
}

std::string shapeIn(const sym::Witness &Example, const Dimensions &Size) {
  SmallVector<std::string, 3> Parts;
  for (NumberRef Axis : Size)
    Parts.push_back(Axis->Value->has(sym::SymbolKind::Opaque) &&
                            !Example.valueOf(Axis->Value)
                        ? "?"
                        : valueIn(Example, Axis->Value));
  while (Parts.size() > 1 && Parts.back() == "1")
    Parts.pop_back();
  return llvm::join(Parts, " x ");
}

std::string on(const Target &T) { return "on " + T.name(); }

std::string kernelName(const Launch &L) {
  return L.Kernel ? "'" + spell(L.Kernel) + "'" : "the kernel";
}

/// The pointer or the array by which the kernel names what \p A accesses; or
/// null.
static const Expr *findBuffer(const Launch &L, const Access &A) {
  const Object &Target = *A.Address.Target;
  // A helper of the kernel may be handed several.
  auto IsAnotherBuffer = [&](const Expr *E) {
    const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(baseVariable(E));
    if (!Parameter || Parameter->getDeclContext() != L.Kernel->getDefinition())
      return false;
    const auto *Given =
        L.Arguments[Parameter->getFunctionScopeIndex()].as<Pointer>();
    return A.Stack && Given && Given->Target != &Target;
  };
  const Expr *Named = nullptr;
  auto Search = [&](const Stmt *S) {
    const auto *E = dyn_cast<Expr>(S);
    if (!Named && isa<DeclRefExpr, MemberExpr>(S) && !IsAnotherBuffer(E) &&
        (E->getType()->isPointerType() || E->getType()->isArrayType()))
      Named = E;
    return !Named;
  };
  if (!Target.isShared() && !placeInFunctor(L, A))
    walkStmts(A.inKernel(), Search);
  // A functor or a lambda holds the pointer itself.
  walkStmts(A.Source, Search);

  // As with "float4 *wide = (float4 *)data", which is only a view of it.
  const auto *Ref = dyn_cast_or_null<DeclRefExpr>(Named);
  const auto *Alias = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  if (Alias && Alias->isLocalVarDecl() && Alias->hasInit() &&
      isa<ExplicitCastExpr>(Alias->getInit()->IgnoreParenImpCasts())) {
    const Expr *View = std::exchange(Named, nullptr);
    walkStmts(Alias->getInit(), Search);
    const Type *Element =
        Named ? Named->getType()->getPointeeOrArrayElementType() : nullptr;
    if (!Element || Element->isVoidType() || Element->isCharType())
      Named = View;
  }
  return Named;
}

std::string bufferName(const Launch &L, const Access &A) {
  const Object &Target = *A.Address.Target;
  if (Target.Variable && Target.isShared())
    return "'" + nameOf(Target.Variable).str() + "'";
  const Expr *Named = findBuffer(L, A);
  return "'" + spell(L.Kernel->getASTContext(), Named ? Named : A.Source) + "'";
}

const Expr *placeInFunctor(const Launch &L, const Access &A) {
  auto IsArgument = [&](const FunctionDecl *Callee) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    return Method && L.Kernel->isTemplateInstantiation() &&
           llvm::any_of(L.Kernel->parameters(), [&](const ParmVarDecl *P) {
             return declaresSameEntity(P->getType()->getAsCXXRecordDecl(),
                                       Method->getParent());
           });
  };
  // Through layers of functors, the innermost is the caller's own.
  const Expr *Place = A.Source;
  const Expr *Found = nullptr;
  bool IsGiven = false;
  for (const CallSite *Site = A.Stack; Site; Site = Site->Caller) {
    bool IsCall = Site->Callee->getOverloadedOperator() == OO_Call &&
                  !Site->Callee->getReturnType()->isReferenceType();
    if (!Found && IsCall)
      Found = Place;
    IsGiven = IsCall && IsArgument(Site->Callee);
    Place = Site->Call;
  }
  return IsGiven ? Found : nullptr;
}

std::pair<SourceLocation, SourceLocation>
sharedOrigin(const ASTContext &AST, ArrayRef<NumberRef> Amounts) {
  const SourceManager &SM = AST.getSourceManager();
  SmallVector<SourceLocation, 3> Written;
  for (NumberRef Amount : Amounts) {
    const Expr *Source = Amount->origin()->Source;
    if (Amount->Value->is(1))
      continue;
    if (!Source || !Amount->Value->isConstant() ||
        Amount->origin()->Kind != Number::Step::Leaf)
      return {};
    Written.push_back(SM.getSpellingLoc(Source->getBeginLoc()));
  }
  if (Written.empty())
    return {};
  return {Written.front(), Written.back()};
}

std::string axisTooLong(StringRef What, unsigned Axis, const Excess &Over) {
  return (What + "." + axisName(Axis) + " is " + sym::toString(Over.Amount) +
          ", over the limit of " + sym::toString(Over.Limit) + " " +
          on(*Over.On))
      .str();
}

Finding describeEmpty(const Launch &L, const ScenarioResult &Empty,
                      StringRef What, unsigned Axis, NumberRef Size) {
  return WitnessedFinding(L, Empty.Example,
                          What + "." + axisName(Axis) + " is " +
                              valueIn(Empty.Example, signedValueOf(Size)) +
                              ", and a launch needs at least 1")
      .noteInputs(Size->Value)
      .noteOrigins(Size)
      .noteCaller();
}

WitnessedFinding::WitnessedFinding(const Launch &L, const sym::Witness &Example,
                                   const Twine &Message)
    : WitnessedFinding(L, Example, L.Place->getBeginLoc(), Message) {}

WitnessedFinding::WitnessedFinding(const Launch &L, const sym::Witness &Example,
                                   SourceLocation Loc, const Twine &Message)
    : Finding(Loc, Message), L(L), Example(Example) {
  DependsOnCallers = llvm::any_of(Example, [](const auto &Entry) {
    return Entry.first->isSymbol(sym::SymbolKind::Input);
  });
}

std::string WitnessedFinding::inputsOf(ArrayRef<Term> Amounts) const {
  // Of a choice, only the arm that the witness takes has a part in the result.
  sym::TermSet Inputs;
  SmallVector<Term> Pending(Amounts);
  llvm::SmallDenseSet<Term> Choices;
  while (!Pending.empty()) {
    sym::walk(std::exchange(Pending, {}), [&](Term T) {
      if (T->isSymbol(sym::SymbolKind::Input) && !T->name().empty())
        Inputs.insert(T);
      if (T->op() == sym::Op::Select && Choices.insert(T).second)
        Pending.append(
            {T->operand(0),
             T->operand(Example.valueOf(T->operand(0)) == 0 ? 2 : 1)});
      return T->op() != sym::Op::Select;
    });
  }
  SmallVector<std::string> Parts;
  for (auto [Symbol, Chosen] : Example)
    if (Inputs.contains(Symbol))
      Parts.push_back(Symbol->name().str() + " = " + sym::toString(Chosen));
  return Parts.empty() ? "" : "with " + llvm::join(Parts, ", ");
}

WitnessedFinding &WitnessedFinding::noteLaunch(const Twine &Consequence,
                                               ArrayRef<Term> Also) {
  SmallVector<Term, 8> Amounts = geometryOf(L);
  llvm::append_range(Amounts, Also);
  std::string Inputs = inputsOf(Amounts);
  auto Several = [&](const Dimensions &Size, StringRef Noun) {
    std::string Shape = shapeIn(Example, Size);
    return Shape + " " + Noun.str() + (Shape == "1" ? "" : "s");
  };
  note(L.Place->getBeginLoc(), Inputs + (Inputs.empty() ? "" : " ") +
                                   "the launch starts " +
                                   Several(L.Grid, "block") + " of " +
                                   Several(L.Block, "thread") + Consequence);
  return *this;
}

WitnessedFinding &WitnessedFinding::noteInputs(ArrayRef<Term> Amounts) {
  if (std::string Inputs = inputsOf(Amounts); !Inputs.empty())
    note(L.Place->getBeginLoc(), "this happens " + Inputs);
  return *this;
}

WitnessedFinding &WitnessedFinding::noteOrigins(ArrayRef<NumberRef> Amounts) {
  llvm::SmallDenseSet<const Decl *> Mentioned;
  for (NumberRef Amount : Amounts) {
    walkSteps(Amount, [&](NumberRef N) {
      // A variable that only copies another tells nothing new.
      if (N->Variable && N->Source && N->Source->getBeginLoc().isValid() &&
          !isFromLibrary(N->Variable) && Example.valueOf(N->Value) &&
          N->Operands[0]->withoutConversions()->Kind !=
              Number::Step::Variable &&
          Mentioned.size() < MaxOriginNotes &&
          Mentioned.insert(N->Variable).second)
        note(N->Source->getBeginLoc(),
             "'" + nameOf(N->Variable) + "' is " + valueIn(Example, N->Value));
      return true;
    });
  }
  return *this;
}

WitnessedFinding &WitnessedFinding::noteOverrun(const Access &A) {
  const Object &Target = *A.Address.Target;
  Integer Offset = Example.evaluate(A.Address.Offset->Value).Min;
  Integer Size = Example.evaluate(Target.Size->Value).Max;
  const Expr *Named = findBuffer(L, A);
  QualType Whole = Target.Variable && Target.isShared()
                       ? Target.Variable->getType()
                   : Named ? Named->getType()
                           : A.Source->getType();
  int64_t Each = sizeOf(L.Kernel->getASTContext(),
                        QualType(Whole->getPointeeOrArrayElementType(), 0));
  if (Size % Each != 0)
    Each = 1;
  StringRef Unit = Each > 1 || A.Bytes == 1 ? "element" : "byte";
  Integer Reached =
      (Offset < 0 ? Offset - Each + 1 : Offset + A.Bytes - 1) / Each;
  noteLaunch(", and a thread reaches " + Unit + " " + sym::toString(Reached),
             {A.Address.Offset->Value, Target.Size->Value});

  const Expr *Sized = Target.Kind == Storage::DynamicShared ? L.SharedArgument
                                                            : Target.Allocation;
  note(Sized             ? Sized->getBeginLoc()
       : Target.Variable ? Target.Variable->getLocation()
                         : L.Place->getBeginLoc(),
       bufferName(L, A) + " holds " + count(Size / Each, Unit));
  return *this;
}

WitnessedFinding &WitnessedFinding::noteCaller() {
  if (const Expr *Call = outermostCall(L.Stack, L.Place); Call != L.Place)
    note(Call->getBeginLoc(),
         "'" + spell(L.Host->Root) + "' reaches the launch through this call");
  return *this;
}

} // namespace clang::cuda_launch
