//===- ExtentName.cpp - How a kernel can name the size of its data --------===//

#include "Fixes/Guards/ExtentName.h"
#include "Faults/Overrun.h"
#include "Fixes/Framework/LocalNames.h"
#include "Source/Syntax.h"
#include "Support/Tokens.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

using sym::Polynomial;

namespace {
/// An expression by which a kernel may know the number of items on an axis.
struct ExtentName {
  std::string Text;
  /// Its value in any launch of the kernel; null where that is not known.
  std::function<Term(const Launch &)> ValueIn;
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

/// The known integers that \p L passes, as parameters or as public fields.
static SmallVector<Given> integersGivenBy(const Launch &L) {
  SmallVector<Given> All;
  const FunctionDecl *Kernel = L.Kernel->getDefinition();
  for (auto [Parameter, Argument] :
       llvm::zip(Kernel->parameters(), L.Arguments)) {
    std::string Name = nameOf(Parameter).str();
    QualType T = Parameter->getType();
    if (Name.empty() || T->isPointerType() ||
        isChanged(Parameter, Kernel->getBody()))
      continue;
    if (T->isIntegerType())
      All.push_back({Name, Argument.number(), All.size(), Parameter, T});
    const RecordDecl *Record = T->getAsRecordDecl();
    const auto *Cells = Argument.as<Aggregate>();
    if (!Record || !Cells)
      continue;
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
    return derivesFrom(Axis.Items, G.Amount->origin());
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

static ExtentName nameProduct(FileAnalysis &File, ArrayRef<Given> Factors,
                              NumberRef Items, QualType IndexType) {
  const ASTContext &AST = File.ast();
  SmallVector<std::string, 3> Names(
      llvm::map_range(Factors, [](const Given &G) { return G.Name; }));
  ExtentName Result;
  Result.ValueIn = [&File, Names](const Launch &L) -> Term {
    SmallVector<Given> All = integersGivenBy(L);
    Term Product = File.terms().constant(1);
    for (const std::string &Name : Names) {
      const Given *Factor =
          llvm::find_if(All, [&](const Given &G) { return G.Name == Name; });
      if (Factor == All.end())
        return nullptr;
      Product = File.terms().mul(Product, Factor->Amount->Value);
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

/// A macro or a global constant that the items are, and that the kernel sees.
static std::optional<ExtentName> nameConstant(const KernelView &View,
                                              NumberRef Items,
                                              const OtherBuilds &Builds) {
  if (Builds.mayDiffer(Items) || Builds.mayDiffer(View.L.Grid))
    return std::nullopt;
  const SourceManager &SM = View.File.ast().getSourceManager();
  Preprocessor &PP = View.File.preprocessor();
  const FunctionDecl *Kernel = View.Kernel.Root;
  for (NumberRef N = Items; N && N->Value->isConstant();
       N = N->isTransparent() ? N->Operands[0] : nullptr) {
    StringRef Name;
    SourceLocation Declared;
    const auto *Variable = dyn_cast_or_null<VarDecl>(N->Variable);
    if (Variable && Variable->isUsableInConstantExpressions(View.File.ast()) &&
        Variable->getDeclContext()->Encloses(Kernel)) {
      Name = nameOf(Variable);
      Declared = Variable->getLocation();
    } else if (!N->isTransparent() && N->Source &&
               N->Source->isIntegerConstantExpr(View.File.ast()) &&
               !containsStmt(N->Source, llvm::IsaPred<DeclRefExpr>)) {
      Name = SourceEditor(View.File.ast()).textOf(N->Source).value_or("");
      const MacroDirective *Macro =
          isValidAsciiIdentifier(Name)
              ? PP.getLocalMacroDirectiveHistory(PP.getIdentifierInfo(Name))
              : nullptr;
      if (Macro && !Macro->getPrevious())
        Declared = Macro->getLocation();
    }
    // Other files may include a header without what precedes it here.
    if (Declared.isValid() &&
        SM.isBeforeInTranslationUnit(Declared, Kernel->getLocation()) &&
        (SM.isInMainFile(Kernel->getLocation()) ||
         SM.isWrittenInSameFile(Declared, Kernel->getLocation())) &&
        Builds.alwaysHas(Declared, Kernel->getLocation()) &&
        !isTaken(Name, Kernel, /*CountsUses=*/false))
      return ExtentName{Name.str(), [N](const Launch &) { return N->Value; }};
  }
  return std::nullopt;
}

static std::string freshName(const KernelView &View, unsigned Axis) {
  const FunctionDecl *Kernel = View.Kernel.Root;
  Preprocessor &PP = View.File.preprocessor();
  // The text also has the code that this build leaves out.
  llvm::StringSet<> Written;
  forEachRawToken(
      SourceEditor(View.File.ast()).textOf(Kernel->getBody()).value_or(""),
      [&](const Token &, StringRef Word) { Written.insert(Word); });
  std::string Name = Axis == 0 ? "count" : "count" + axisName(Axis).upper();
  while (Written.contains(Name) || isTaken(Name, Kernel, /*CountsUses=*/true) ||
         PP.getIdentifierInfo(Name)->hadMacroDefinition())
    Name += '_';
  return Name;
}

/// Gives the kernel one more parameter, and every launch its value.
static std::optional<ExtentName> addParameter(const KernelView &View,
                                              const AxisGuard &Axis,
                                              const FixProof &Proof) {
  FileAnalysis &File = View.File;
  const FunctionDecl *Kernel = asWritten(View.Kernel.Root);
  const FunctionTemplateDecl *Template = Kernel->getDescribedFunctionTemplate();
  if (!Proof.mayChangeSignature(View.Kernel.Root) ||
      Kernel->isFunctionTemplateSpecialization() ||
      (Template &&
       llvm::any_of(Template->specializations(), [](const FunctionDecl *F) {
         return F->getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
       })))
    return std::nullopt;

  auto ItemsOf = [&File, Along = Axis.Axis](const Launch &L) -> NumberRef {
    std::optional<Extent> Of = extentOf(File.symbols(), L.Grid[Along]);
    return Of ? Of->Items : nullptr;
  };
  ExtentName Result{freshName(View, Axis.Axis), [=](const Launch &L) {
                      return ItemsOf(L) ? ItemsOf(L)->Value : nullptr;
                    }};
  auto Append = [&](SourceLocation Closing, const Twine &Item) {
    std::optional<CharSourceRange> Range = Proof.editor().rangeOf(Closing);
    if (Range)
      Result.Declaration.push_back(
          FixItHint::CreateInsertion(Range->getBegin(), (", " + Item).str()));
    return Range.has_value();
  };

  bool IsWide = false;
  llvm::SmallDenseMap<SourceLocation, std::string> Passed;
  for (const KernelMention &Mention : File.index().mentionsOf(Kernel)) {
    const CallExpr *Site = Mention.Chevrons;
    ArrayRef<const Launch *> Ways = File.launches().at(Site);
    const auto *Own =
        llvm::find_if(Ways, [](const Launch *L) { return !L->Stack; });
    NumberRef Items = Own == Ways.end() ? nullptr : ItemsOf(**Own);
    const FunctionDecl *In = Mention.In->Definition;
    std::optional<std::string> Argument =
        Items ? textAt(In, Site, Proof.context().Uses.parentsIn(In), Items)
              : std::nullopt;
    if (!Argument || Proof.context().Builds.mayDiffer((*Own)->Grid))
      return std::nullopt;
    IsWide |= Items->Value->range().Max > INT32_MAX;
    auto [Entry, IsNew] = Passed.try_emplace(Site->getRParenLoc(), *Argument);
    if (IsNew ? !Append(Site->getRParenLoc(), *Argument)
              : Entry->second != *Argument)
      return std::nullopt;
  }

  for (const FunctionDecl *Declaration : Kernel->redecls())
    if (Declaration->param_empty() ||
        Declaration->parameters().back()->hasDefaultArg() ||
        Declaration->parameters().back()->isParameterPack() ||
        !Declaration->getFunctionTypeLoc() ||
        !Append(Declaration->getFunctionTypeLoc().getRParenLoc(),
                (IsWide ? "size_t " : "int ") + Result.Text))
      return std::nullopt;
  return Result;
}

/// Those that are right for the launch of \p View, the best first.
static SmallVector<ExtentName, 0> nameExtent(const KernelView &View,
                                             const AxisGuard &Axis,
                                             QualType IndexType,
                                             const FixProof &Proof) {
  SmallVector<ExtentName, 0> Names;
  for (ArrayRef<Given> Factors : productsFor(View, Axis))
    if (Names.size() < MaxNames)
      Names.push_back(nameProduct(View.File, Factors, Axis.Items, IndexType));
  if (std::optional<ExtentName> Constant =
          nameConstant(View, Axis.Items, Proof.context().Builds))
    Names.push_back(*Constant);
  if (std::optional<ExtentName> Added = addParameter(View, Axis, Proof))
    Names.push_back(*Added);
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
  SmallVector<ExtentName, 0> Names = nameExtent(View, Axis, IndexType, Proof);
  std::optional<size_t> Best =
      Proof.tryEach(Names.size(), [&](size_t Which, FixProof &Trial) {
        const ExtentName &Name = Names[Which];
        llvm::append_range(Trial.edits(), Name.Declaration);
        if (!Name.Assumption.empty())
          Trial.assume(Name.Assumption);
        // A kernel that is told no count may count on padded buffers.
        if (!Name.Declaration.empty() && !isAllocationInSight(View, Faulty))
          Trial.assume("the buffers have no padding that is needed");
        return Trial.changeKernel(View.Kernel.Root, isTheCount(Name.Text),
                                  [&](const KernelView &Other) {
                                    Term Limit = Name.ValueIn(Other.L);
                                    return Limit ? Judge(Other, Limit, Trial)
                                                 : Standing::Open;
                                  });
      });
  return Best ? std::optional(Names[*Best].Text) : std::nullopt;
}

} // namespace clang::cuda_launch
