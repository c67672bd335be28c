//===- ExtentName.cpp - How a kernel can name the size of its data --------===//

#include "Fixes/Guards/ExtentName.h"
#include "Faults/Amounts.h"
#include "Faults/Overrun.h"
#include "Fixes/Framework/KernelUsers.h"
#include "Fixes/Framework/LocalNames.h"
#include "Fixes/Framework/Mutation.h"
#include "Source/AccessorClass.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace clang::cuda_launch {

using sym::Polynomial;

namespace {
/// An expression by which a kernel may know the number of items on an axis.
struct ExtentName {
  std::string Text;
  /// Its value in any launch of the kernel; null where that is not known.
  std::function<Term(const KernelView &)> ValueIn;
  /// The edits that make it a new parameter, if it is one.
  Fix Declaration = {};
  /// What using it takes for granted, or empty.
  std::string Assumption = {};
};

/// An integer that a launch gives the kernel.
struct Given {
  std::string Name;
  NumberRef Amount;
  size_t Position;
  const ParmVarDecl *Parameter;
  QualType Type;
};
} // namespace

static constexpr size_t MaxFactors = 3;
static constexpr size_t MaxNames = 4;
static constexpr size_t MaxPartialProducts = 200;

/// The methods of an accessor leave it as it is, although they are not const.
static bool mayChange(const ParmVarDecl *Parameter, const Stmt *Body) {
  if (!AccessorClass::of(Parameter->getType()))
    return isChanged(Parameter, Body);
  return containsStmt(Body, [&](const Stmt *S) {
    return baseVariable(assignedBy(S)) == Parameter;
  });
}

/// The known integers that \p L passes, as parameters, as public fields or
/// as the sizes of an accessor.
static SmallVector<Given> integersGivenBy(const Launch &L) {
  SmallVector<Given> All;
  const FunctionDecl *Kernel = L.Kernel->getDefinition();
  for (auto [Parameter, Argument] :
       llvm::zip(Kernel->parameters(), L.Arguments)) {
    std::string Name = nameOf(Parameter).str();
    QualType T = Parameter->getType();
    if (Name.empty() || T->isPointerType() ||
        mayChange(Parameter, Kernel->getBody()))
      continue;
    if (T->isIntegerType())
      All.push_back({Name, Argument.number(), All.size(), Parameter, T});
    const RecordDecl *Record = T->getAsRecordDecl();
    const auto *Cells = Argument.as<Aggregate>();
    if (!Record || !Cells)
      continue;
    if (std::optional<AccessorClass> Class = AccessorClass::of(T)) {
      const ASTContext &AST = Kernel->getASTContext();
      for (const Cell &C : *Cells)
        if (int64_t At = C.Offset - Class->Sizes.Offset;
            At >= 0 && At < sizeOf(AST, Class->Sizes.Type))
          All.push_back({Name + ".size(" + llvm::itostr(At / C.Size) + ")",
                         C.Content.number(), All.size(), Parameter,
                         Class->index()});
    }
    for (const FieldDecl *Field : Record->fields())
      for (const Cell &C : *Cells)
        if (C.Offset == offsetOf(Field) && C.Content.number() &&
            Field->getType()->isIntegerType() &&
            Field->getAccess() == AS_public)
          All.push_back({Name + "." + nameOf(Field).str(), C.Content.number(),
                         All.size(), Parameter, Field->getType()});
  }
  llvm::erase_if(All, [](const Given &G) { return !G.Amount; });
  return All;
}

/// How well the kernel's use of \p Parameter suits the extent of \p Axis;
/// higher is better. In "y * width + x", width suits x and not y. Failing that,
/// a count that was forgotten is not used at all.
static int suitability(const KernelView &View, const ParmVarDecl *Parameter,
                       unsigned Axis) {
  auto Scales = [&](unsigned Along) {
    return llvm::any_of(View.accesses(), [&](const Access *A) {
      return findStep(A->Address.Offset, [&](NumberRef N) {
        return N->is(sym::Op::Mul) &&
               sym::mentions(N->Value, View.File.device().blockIndex(Along)) &&
               llvm::any_of(N->Operands, [&](NumberRef Factor) {
                 return Factor->withoutConversions()->Variable == Parameter;
               });
      });
    });
  };
  if (Scales(Axis))
    return -1;
  if (llvm::any_of(Axes, Scales))
    return 2;
  return Parameter->isReferenced() ? 0 : 1;
}

/// The products of the launch's integers that equal its items, the simplest
/// first.
static SmallVector<SmallVector<Given, 1>, 0>
productsFor(const KernelView &View, const AxisGuard &Axis) {
  sym::IdealArithmetic &Ideal = View.File.ideal();
  SmallVector<Given> All = integersGivenBy(View.L);
  llvm::erase_if(All, [&](const Given &G) { return G.Amount->Value->is(1); });
  auto IsRelated = [&](const Given &G) {
    return dependsOn(Axis.Items, G.Amount);
  };
  // In k<<<n / 256, 256>>>(m, n) with m == n, it is n that is wanted.
  auto Rank = [&](const Given &G) {
    return std::tuple(!IsRelated(G), -suitability(View, G.Parameter, Axis.Axis),
                      G.Position);
  };
  llvm::sort(All,
             [&](const Given &A, const Given &B) { return Rank(A) < Rank(B); });

  SmallVector<SmallVector<Given, 1>, 0> Found;
  SmallVector<std::tuple<SmallVector<Given, 1>, Polynomial, size_t>, 0>
      Partial = {{{}, Ideal.expand(Axis.Items->Value), 0}};
  for (size_t Next = 0;
       Next < Partial.size() && Partial.size() < MaxPartialProducts; ++Next) {
    auto [Factors, Rest, From] = Partial[Next];
    for (size_t Index = From; Index < All.size(); ++Index) {
      std::optional<Polynomial> Left =
          Rest.dividedBy(Ideal.expand(All[Index].Amount->Value));
      SmallVector<Given, 1> Longer = Factors;
      Longer.push_back(All[Index]);
      // With constants, many products come to the same by chance.
      if (Left && Left->value() == 1 &&
          (Factors.empty() || IsRelated(All[Index])))
        Found.push_back(Longer);
      else if (Left && IsRelated(All[Index]) && Longer.size() < MaxFactors)
        Partial.push_back({Longer, *Left, Index});
    }
  }
  return Found;
}

static ExtentName nameProduct(ArrayRef<Given> Factors, NumberRef Items,
                              QualType IndexType) {
  const ASTContext &AST = Factors.front().Parameter->getASTContext();
  SmallVector<std::string, 3> Names(
      llvm::map_range(Factors, [](const Given &G) { return G.Name; }));
  ExtentName Result;
  Result.ValueIn = [Names](const KernelView &View) -> Term {
    sym::TermContext &Terms = View.File.terms();
    SmallVector<Given> All = integersGivenBy(View.L);
    Term Product = Terms.constant(1);
    for (const std::string &Name : Names) {
      const Given *Factor =
          llvm::find_if(All, [&](const Given &G) { return G.Name == Name; });
      if (Factor == All.end())
        return nullptr;
      Product = Terms.mul(Product, Factor->Amount->Value);
    }
    return Product;
  };

  // An index of 64 bits may count more items than the factors' type can.
  const Given &First = Factors.front();
  bool MayNotFit =
      sizeOf(AST, First.Type) < sizeOf(AST, IndexType) &&
      Items->Value->range().Max > integerType(AST, First.Type)->range().Max;
  if (MayNotFit && Factors.size() > 1)
    Names.front() = "static_cast<size_t>(" + Names.front() + ")";
  else if (MayNotFit)
    Result.Assumption = "the number of items fits in '" + First.Name + "'";
  if (Factors.size() == 1 && Items->Value->isConstant() &&
      !derivesFrom(Items, First.Amount->origin()) &&
      First.Parameter->isReferenced())
    Result.Assumption = "'" + First.Name + "' is the number of items";
  Result.Text = llvm::join(Names, " * ");
  return Result;
}

/// Whether \p Name would stand for, or hide, something else in \p Kernel.
static bool isTaken(StringRef Name, const FunctionDecl *Kernel,
                    bool CountsUses) {
  return llvm::any_of(Kernel->parameters(),
                      [&](const Decl *D) {
                        return nameOf(cast<NamedDecl>(D)) == Name;
                      }) ||
         containsStmt(Kernel->getBody(), [&](const Stmt *S) {
           if (const auto *Declarations = dyn_cast<DeclStmt>(S))
             return llvm::any_of(Declarations->decls(), [&](const Decl *D) {
               return nameOf(dyn_cast<NamedDecl>(D)) == Name;
             });
           const auto *Ref = dyn_cast<DeclRefExpr>(S);
           return CountsUses && Ref && nameOf(Ref->getDecl()) == Name;
         });
}

/// Where the unit of \p Kernel declares the constant that \p N names; invalid
/// if it has none with that value.
static SourceLocation findConstant(NumberRef N, const FunctionDecl *Kernel,
                                   ProgramText &Text) {
  const auto *Named = dyn_cast_or_null<VarDecl>(N->Variable);
  if (!Named || !Named->isFileVarDecl())
    return {};
  Unit &Code = Text.of(Kernel).Code;
  const auto *Own =
      cast_or_null<VarDecl>(Code.counterpartOf(Named, Text.of(Named).Code));
  if (!Own || !Own->isUsableInConstantExpressions(Code.ast()) ||
      !Own->getDeclContext()->Encloses(Kernel))
    return {};
  if (Own == Named)
    return Own->getLocation();
  // Two files may each have a constant of that name, or be given other macros.
  const APValue *Value = Own->hasInit() ? Own->evaluateValue() : nullptr;
  bool IsSame = Text.placeOfName(Own) == Text.placeOfName(Named) && Value &&
                Value->isInt() && N->Value->is(toInteger(Value->getInt()));
  return IsSame ? Own->getLocation() : SourceLocation();
}

/// Where \p In defines the macro \p Name, if it does so once.
static SourceLocation findMacro(StringRef Name, const UnitText &In) {
  Preprocessor &PP = In.Code.preprocessor();
  const MacroDirective *Macro =
      isValidAsciiIdentifier(Name)
          ? PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Name))
          : nullptr;
  return Macro && !Macro->getPrevious() ? Macro->getLocation()
                                        : SourceLocation();
}

/// The name of the macro that the literal \p E is, and where \p Own has the
/// same definition of it.
static std::pair<StringRef, SourceLocation>
findMacroOf(const Expr *E, UnitText &Own, ProgramText &Text) {
  UnitText &Host = Text.of(E);
  if (!E->isIntegerConstantExpr(Host.Code.ast()) ||
      containsStmt(E, llvm::IsaPred<DeclRefExpr>))
    return {};
  StringRef Name = Host.Editor.textOf(E).value_or("");
  SourceLocation Defined = findMacro(Name, Own);
  TextPlace Place = Own.placeOf(Defined);
  // Each file has a command line of its own.
  if (Host.Code.file() != Own.Code.file() &&
      (Place.first.empty() || Place != Host.placeOf(findMacro(Name, Host))))
    return {};
  return {Name, Defined};
}

/// A macro or a global constant that the items are, and that the kernel sees.
static std::optional<ExtentName>
nameConstant(const KernelView &View, NumberRef Items, ProgramText &Text) {
  if (Text.mayDiffer(Items) || Text.mayDiffer(View.L.Grid))
    return std::nullopt;
  const FunctionDecl *Kernel = View.Kernel.Root;
  UnitText &Own = Text.of(Kernel);
  for (NumberRef N = Items; N && N->Value->isConstant();
       N = N->isTransparent() ? N->Operands[0] : nullptr) {
    StringRef Name = nameOf(N->Variable);
    SourceLocation Declared = findConstant(N, Kernel, Text);
    if (Declared.isInvalid() && !N->isTransparent() && N->Source)
      std::tie(Name, Declared) = findMacroOf(N->Source, Own, Text);
    // Other files may include a header without what precedes it here.
    if (Declared.isValid() &&
        Own.SM.isBeforeInTranslationUnit(Declared, Kernel->getLocation()) &&
        (Own.Code.isInSource(Kernel) ||
         Own.SM.isWrittenInSameFile(Declared, Kernel->getLocation())) &&
        Own.builds().alwaysHas(Declared, Kernel->getLocation()) &&
        !isTaken(Name, Kernel, /*CountsUses=*/false))
      return ExtentName{Name.str(),
                        [Count = *N->Value->value()](const KernelView &Other) {
                          return Other.File.terms().constant(Count);
                        }};
  }
  return std::nullopt;
}

/// A name that \p Kernel does not use, and that each of its \p Declarations may
/// have.
static std::string freshName(const FunctionDecl *Kernel,
                             ArrayRef<const FunctionDecl *> Declarations,
                             unsigned Axis, ProgramText &Text) {
  // The text also has the code that this build leaves out.
  llvm::StringSet<> Written;
  forEachRawToken(Text.of(Kernel).Editor.textOf(Kernel->getBody()).value_or(""),
                  [&](const Token &, StringRef Word) { Written.insert(Word); });
  for (const FunctionDecl *Declaration : Declarations)
    for (const ParmVarDecl *Parameter : Declaration->parameters())
      Written.insert(nameOf(Parameter));

  std::string Name = Axis == 0 ? "count" : "count" + axisName(Axis).upper();
  auto IsMacroIn = [&](const FunctionDecl *Declaration) {
    return Text.of(Declaration)
        .Code.preprocessor()
        .getIdentifierInfo(Name)
        ->hadMacroDefinition();
  };
  while (Written.contains(Name) || isTaken(Name, Kernel, /*CountsUses=*/true) ||
         llvm::any_of(Declarations, IsMacroIn))
    Name += '_';
  return Name;
}

static bool mayGainParameter(const FunctionDecl *Declaration) {
  const FunctionTemplateDecl *Template =
      Declaration->getDescribedFunctionTemplate();
  auto IsExplicit = [](const FunctionDecl *F) {
    return F->getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
  };
  return !Declaration->isFunctionTemplateSpecialization() &&
         !(Template && llvm::any_of(Template->specializations(), IsExplicit)) &&
         !Declaration->param_empty() &&
         !Declaration->parameters().back()->hasDefaultArg() &&
         !Declaration->parameters().back()->isParameterPack() &&
         Declaration->getFunctionTypeLoc();
}

/// Null if the grid of \p L does not show them.
static NumberRef itemsOf(FileAnalysis &File, const Launch &L, unsigned Axis) {
  std::optional<Extent> Of = extentOf(File.symbols(), L.Grid[Axis]);
  return Of ? Of->Items : nullptr;
}

namespace {
/// Adds to lists in parentheses, once for all the units that share their text.
class ListAppender {
public:
  /// Returns false if the list cannot be edited, or has been given another
  /// item.
  bool append(UnitText &In, SourceLocation Closing, const std::string &Item) {
    std::optional<CharSourceRange> Range = In.Editor.rangeOf(Closing);
    if (!Range)
      return false;
    auto [Entry, IsNew] =
        Items.try_emplace(In.placeOf(Range->getBegin()), Item);
    if (IsNew)
      In.Editor.insert(Range->getBegin(), ", " + Item, Edits);
    return Entry->second == Item;
  }

  Fix Edits;

private:
  std::map<TextPlace, std::string> Items;
};
} // namespace

/// Gives each launch of \p User its items as one more argument. Returns the
/// most that they can be; nothing if one cannot name them.
static std::optional<Integer> passItems(KernelUser User, unsigned Axis,
                                        FixContext &Context,
                                        ListAppender &Lists) {
  FileAnalysis &File = User.Launches->File;
  UnitText &Host = Context.Text.of(User.Launches->unit());
  Integer Most = 0;
  for (const KernelMention &Mention :
       File.index().mentionsOf(User.Declaration)) {
    const CallExpr *Site = Mention.Chevrons;
    ArrayRef<const Launch *> Ways = File.launches().at(Site);
    const auto *Own =
        llvm::find_if(Ways, [](const Launch *L) { return !L->Stack; });
    NumberRef Items = Own == Ways.end() ? nullptr : itemsOf(File, **Own, Axis);
    const FunctionDecl *In = Mention.In->Definition;
    std::optional<std::string> Argument =
        Items ? textAt(Context, Host.Editor, In, Site, Items) : std::nullopt;
    if (!Argument || Context.Text.mayDiffer((*Own)->Grid) ||
        !Lists.append(Host, Site->getRParenLoc(), *Argument))
      return std::nullopt;
    Most = std::max(Most, Items->Value->range().Max);
  }
  return Most;
}

/// Gives each declaration of the kernel one more parameter, and every launch
/// its value.
static std::optional<ExtentName>
addParameter(const FunctionDecl *Kernel, unsigned Axis, FixContext &Context) {
  SmallVector<const FunctionDecl *> Declarations(asWritten(Kernel)->redecls());
  if (!llvm::all_of(Declarations, mayGainParameter))
    return std::nullopt;
  SmallVector<KernelUser, 1> Users = usersOfSignature(Context, Kernel);
  if (Users.empty())
    return std::nullopt;

  ListAppender Lists;
  bool IsWide = false;
  for (KernelUser User : Users) {
    std::optional<Integer> Most = passItems(User, Axis, Context, Lists);
    if (!Most)
      return std::nullopt;
    IsWide |= *Most > INT32_MAX;
    llvm::append_range(Declarations, User.Declaration->redecls());
  }

  std::string Name = freshName(Kernel, Declarations, Axis, Context.Text);
  for (const FunctionDecl *Declaration : Declarations)
    if (!mayGainParameter(Declaration) ||
        !Lists.append(Context.Text.of(Declaration),
                      Declaration->getFunctionTypeLoc().getRParenLoc(),
                      (IsWide ? "size_t " : "int ") + Name))
      return std::nullopt;
  auto ValueIn = [Axis](const KernelView &View) {
    NumberRef Items = itemsOf(View.File, View.L, Axis);
    return Items ? Items->Value : nullptr;
  };
  return ExtentName{Name, ValueIn, Lists.Edits};
}

/// Those that the kernel has, and that are right for the launch of \p View, the
/// best first.
static SmallVector<ExtentName, 0> nameExtent(const KernelView &View,
                                             const AxisGuard &Axis,
                                             QualType IndexType,
                                             ProgramText &Text) {
  SmallVector<ExtentName, 0> Names;
  for (ArrayRef<Given> Factors : productsFor(View, Axis))
    if (Names.size() < MaxNames)
      Names.push_back(nameProduct(Factors, Axis.Items, IndexType));
  if (std::optional<ExtentName> Constant = nameConstant(View, Axis.Items, Text))
    Names.push_back(*Constant);
  return Names;
}

std::string isTheCount(StringRef Name) {
  return ("'" + Name + "' is the number of items in every launch").str();
}

std::optional<std::string> chooseExtentName(const KernelView &View,
                                            const Access &Faulty,
                                            const AxisGuard &Axis,
                                            QualType IndexType, FixProof &Proof,
                                            NameJudge Judge) {
  SmallVector<ExtentName, 0> Names =
      nameExtent(View, Axis, IndexType, Proof.text());
  // A new parameter comes last, and is looked into only if it is needed.
  const size_t Existing = Names.size();
  std::optional<size_t> Best =
      Proof.tryEach(Existing + 1, [&](size_t Which, FixProof &Trial) {
        if (Which == Existing) {
          std::optional<ExtentName> Added =
              addParameter(View.Kernel.Root, Axis.Axis, Proof.context());
          if (!Added)
            return false;
          Names.push_back(*Added);
        }
        const ExtentName &Name = Names[Which];
        llvm::append_range(Trial.edits(), Name.Declaration);
        if (!Name.Assumption.empty())
          Trial.assume(Name.Assumption);
        // A kernel that is told no count may count on padded buffers.
        if (!Name.Declaration.empty() && !isAllocationInSight(View, Faulty))
          Trial.assume("the buffers have no padding that is needed");
        return Trial.changeKernel(View.Kernel.Root, isTheCount(Name.Text),
                                  [&](const KernelView &Other) {
                                    Term Limit = Name.ValueIn(Other);
                                    return Limit ? Judge(Other, Limit, Trial)
                                                 : Standing::Open;
                                  });
      });
  return Best ? std::optional(Names[*Best].Text) : std::nullopt;
}

} // namespace clang::cuda_launch
