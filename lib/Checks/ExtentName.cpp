//===- ExtentName.cpp - How a kernel can name the size of its data --------===//

#include "ExtentName.h"
#include "cuda-launch/Analysis/Syntax.h"
#include "cuda-launch/Support/Tokens.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

using sym::Polynomial;

namespace {
/// An integer that a launch gives the kernel.
struct Given {
  std::string Name;
  NumberRef Amount;
  size_t Position;
  const ParmVarDecl *Parameter;
};
} // namespace

static const FunctionDecl *asWritten(const FunctionDecl *F) {
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
  return Pattern ? Pattern : F;
}

static bool isChanged(const VarDecl *Variable, const FunctionDecl *In) {
  return containsStmt(In->getBody(), [&](const Stmt *S) {
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    const Expr *Target = Unary && Unary->getOpcode() == UO_AddrOf
                             ? Unary->getSubExpr()
                             : assignedBy(S);
    return Target && baseVariable(Target) == Variable &&
           !isa<ArraySubscriptExpr>(Target->IgnoreParens());
  });
}

/// The known integers that \p L passes, as parameters or as public fields.
static SmallVector<Given> integersGivenBy(const Launch &L) {
  SmallVector<Given> All;
  const FunctionDecl *Kernel = L.Kernel->getDefinition();
  for (auto [Parameter, Argument] :
       llvm::zip(Kernel->parameters(), L.Arguments)) {
    std::string Name = nameOf(Parameter).str();
    QualType T = Parameter->getType();
    if (Name.empty() || isChanged(Parameter, Kernel))
      continue;
    if (T->isIntegerType())
      All.push_back({Name, Argument.number(), All.size(), Parameter});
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
                         All.size(), Parameter});
  }
  llvm::erase_if(All, [](const Given &G) { return !G.Amount; });
  return All;
}

/// How well the kernel's use of \p Parameter suits the extent of \p Axis. A
/// row's length multiplies the other axes, and a forgotten count is not used at
/// all.
static int suitability(const KernelView &View, const ParmVarDecl *Parameter,
                       unsigned Axis) {
  auto Scales = [&](unsigned Along) {
    return llvm::any_of(View.accesses(), [&](const Access *A) {
      return findStep(A->Address.Offset, [&](NumberRef N) {
        return N->is(sym::Op::Mul) &&
               sym::mentions(N->Value, View.File.blockIndex(Along)) &&
               llvm::any_of(N->Operands, [&](NumberRef Factor) {
                 return Factor->withoutConversions()->Variable == Parameter;
               });
      });
    });
  };
  return Scales(Axis)                 ? -1
         : llvm::any_of(Axes, Scales) ? 2
                                      : !Parameter->isReferenced();
}

/// The names of all products of up to three integers that equal \p Items, the
/// simplest first.
static SmallVector<std::string> namesFor(FileAnalysis &File, const Launch &L,
                                         NumberRef Items, unsigned Axis) {
  SmallVector<Given> All = integersGivenBy(L);
  KernelView View(File, L);
  // One that is equal by chance must lose to one that the grid came from.
  llvm::erase_if(All, [&](const Given &G) { return G.Amount->Value->is(1); });
  auto Rank = [&](const Given &G) {
    return std::tuple(!derivesFrom(Items, G.Amount->origin()),
                      -suitability(View, G.Parameter, Axis), G.Position);
  };
  llvm::sort(All,
             [&](const Given &A, const Given &B) { return Rank(A) < Rank(B); });

  Polynomial Wanted = File.ideal().expand(Items->Value);
  SmallVector<std::string> Names;
  SmallVector<std::tuple<std::string, Polynomial, size_t>> Products = {
      {"", Wanted, 0}};
  for (size_t Next = 0; Next < Products.size() && Products.size() < 200;
       ++Next) {
    auto [Prefix, Rest, From] = Products[Next];
    for (size_t Index = From; Index < All.size(); ++Index) {
      std::optional<Polynomial> Left =
          Rest.dividedBy(File.ideal().expand(All[Index].Amount->Value));
      // With constants, many products come to the same by chance.
      bool IsRelated = derivesFrom(Items, All[Index].Amount->origin());
      if (Left && Left->value() == 1 && (Prefix.empty() || IsRelated))
        Names.push_back(Prefix + All[Index].Name);
      else if (Left && IsRelated && llvm::count(Prefix, '*') < 2)
        Products.push_back({Prefix + All[Index].Name + " * ", *Left, Index});
    }
  }
  return Names;
}

/// The other launches of the same kernel, in any instantiation.
static SmallVector<const Launch *> siblingsOf(const KernelView &View) {
  return llvm::to_vector(
      llvm::make_filter_range(View.File.launches(), [&](const Launch *L) {
        return L->Kernel && L->Kernel->getDefinition() &&
               L->Site != View.L.Site &&
               asWritten(L->Kernel->getDefinition()) ==
                   asWritten(View.Kernel.Root);
      }));
}

/// How many items \p L has on \p Axis: what its grid comes from, or else as
/// many as it has threads.
static NumberRef itemsOf(FileAnalysis &File, const Launch &L, unsigned Axis) {
  if (std::optional<Extent> Of = extentOf(File, L.Grid[Axis]))
    return Of->Items;
  return File.numbers().compute(sym::Op::Mul, L.Grid[Axis], L.Block[Axis]);
}

/// Text that gives \p N at a launch in \p In, made of what keeps its value.
static std::optional<std::string> textAt(const ASTContext &AST,
                                         const FunctionDecl *In,
                                         const CallExpr *Site, NumberRef N) {
  ParentMap Parents(In->getBody());
  auto IsAvailable = [&](const ValueDecl *D) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || Variable->isFileVarDecl())
      return isa<EnumConstantDecl>(D) ||
             (Variable && Variable->getType().isConstQualified());
    if (Variable->getDeclContext() != In || isChanged(Variable, In))
      return false;
    for (const Stmt *S = Site; S && !isa<ParmVarDecl>(D);
         S = Parents.getParent(S))
      for (const Stmt *Child : S->children())
        if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Child);
            Declarations && llvm::is_contained(Declarations->decls(), D))
          return true;
    return isa<ParmVarDecl>(D);
  };
  for (; N; N = N->isTransparent() ? N->Operands[0] : nullptr) {
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(N->Variable);
        Variable && IsAvailable(Variable))
      return nameOf(Variable).str();
    if (N->Source && !N->isTransparent() &&
        !containsStmt(N->Source, [&](const Stmt *S) {
          const auto *Ref = dyn_cast<DeclRefExpr>(S);
          return (Ref && !IsAvailable(Ref->getDecl())) ||
                 isa<CallExpr, CXXThisExpr>(S);
        }))
      return SourceEditor(AST).operandText(N->Source);
  }
  return std::nullopt;
}

/// Gives the kernel one more parameter, and every launch its value.
static std::optional<std::string>
addParameter(const KernelView &View, const AxisGuard &Axis, Fix &Edits,
             SmallVectorImpl<std::string> &Added) {
  FileAnalysis &File = View.File;
  const ASTContext &AST = File.ast();
  // Each launch passes what its grid is for, which an allocation may not hold.
  if (View.expand(itemsOf(File, View.L, Axis.Axis)) != View.expand(Axis.Items))
    return std::nullopt;
  const FunctionDecl *Kernel = asWritten(View.Kernel.Root);
  SourceEditor Editor(AST);

  std::string Name = Added.empty() && Axis.Axis == 0
                         ? "count"
                         : "count" + axisName(Axis.Axis).upper();
  llvm::StringSet<> Taken;
  forEachRawToken(Editor.textOf(Kernel->getBody()).value_or(Name),
                  [&](const Token &, StringRef Word) { Taken.insert(Word); });
  for (const ParmVarDecl *Parameter : Kernel->parameters())
    Taken.insert(nameOf(Parameter));
  while (Taken.contains(Name))
    Name += '_';

  // Each list is closed by its parenthesis, and may be empty.
  auto Append = [&](SourceLocation Closing, bool IsFirst, const Twine &Item) {
    std::optional<CharSourceRange> Range = Editor.rangeOf(Closing);
    if (Range)
      Edits.push_back(FixItHint::CreateInsertion(
          Range->getBegin(), ((IsFirst ? "" : ", ") + Item).str()));
    return Range.has_value();
  };
  StringRef Type =
      Axis.Items->Value->range().Max > INT32_MAX ? "size_t " : "int ";
  for (const FunctionDecl *Declaration : Kernel->redecls()) {
    // A declaration in a header, or with C linkage, may serve code out of
    // sight.
    if (!AST.getSourceManager().isInMainFile(Declaration->getLocation()) ||
        Declaration->isExternC() || Declaration->param_empty() ||
        Declaration->parameters().back()->hasDefaultArg() ||
        Declaration->parameters().back()->isParameterPack() ||
        !Declaration->getFunctionTypeLoc() ||
        !Append(Declaration->getFunctionTypeLoc().getRParenLoc(), false,
                Type + Name))
      return std::nullopt;
  }
  if (const FunctionTemplateDecl *Template =
          Kernel->getDescribedFunctionTemplate();
      Template &&
      llvm::any_of(Template->specializations(), [](const FunctionDecl *F) {
        return F->getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
      }))
    return std::nullopt;

  llvm::SmallDenseSet<SourceLocation> Done;
  for (const CUDAKernelCallExpr *Site : File.index().mentionsOf(Kernel)) {
    if (!Site || File.launchesAt(Site).empty())
      return std::nullopt;
    const Launch &L =
        **llvm::find_if(File.launchesAt(Site), [&](const Launch *Other) {
          return !Other->Stack || Other == File.launchesAt(Site).back();
        });
    NumberRef Items = itemsOf(File, L, Axis.Axis);
    std::optional<std::string> Argument =
        textAt(AST, L.launcher(), Site, Items);
    if (!Argument || (Done.insert(Site->getRParenLoc()).second &&
                      !Append(Site->getRParenLoc(), false, *Argument)))
      return std::nullopt;
  }
  Added.push_back(Name);
  return Name;
}

std::optional<std::string>
nameExtent(const KernelView &View, const AxisGuard &Axis, Fix &Edits,
           SmallVectorImpl<std::string> &AddedParameters) {
  FileAnalysis &File = View.File;
  SmallVector<const Launch *> Siblings = siblingsOf(View);
  SmallVector<std::string> Names =
      namesFor(File, View.L, Axis.Items, Axis.Axis);
  if (!Names.empty()) {
    for (const Launch *Other : Siblings) {
      // A grid of unknown origin tells nothing against a name.
      NumberRef Items = itemsOf(File, *Other, Axis.Axis);
      if (Other->Grid[Axis.Axis]->origin()->Kind != Number::Step::Operation &&
          !extentOf(File, Other->Grid[Axis.Axis]) &&
          !Items->Value->isConstant())
        continue;
      SmallVector<std::string> Theirs =
          namesFor(File, *Other, Items, Axis.Axis);
      llvm::erase_if(Names, [&](StringRef Name) {
        return !llvm::is_contained(Theirs, Name);
      });
    }
    return Names.empty() ? std::nullopt : std::optional(Names.front());
  }

  // A macro or a constant that the kernel already uses.
  SourceEditor Editor(File.ast());
  for (NumberRef N = Axis.Items; N->Value->isConstant(); N = N->Operands[0]) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(N->Variable);
    StringRef Name = Variable && Variable->isFileVarDecl() ? nameOf(Variable)
                     : N->isTransparent()
                         ? ""
                         : Editor.textOf(N->Source).value_or("");
    bool IsUsed = false;
    forEachRawToken(Editor.textOf(View.Kernel.Root->getBody()).value_or(""),
                    [&](const Token &Tok, StringRef Word) {
                      IsUsed |= Tok.is(tok::raw_identifier) && Word == Name;
                    });
    if (IsUsed && llvm::all_of(Siblings, [&](const Launch *Other) {
          return itemsOf(File, *Other, Axis.Axis)->Value == N->Value;
        }))
      return Name.str();
    if (!N->isTransparent())
      break;
  }
  return addParameter(View, Axis, Edits, AddedParameters);
}

bool isExtentPassedAlike(const KernelView &View, const AxisGuard &Axis) {
  Fix Edits;
  SmallVector<std::string> Added;
  return siblingsOf(View).empty() ||
         (nameExtent(View, Axis, Edits, Added) && Added.empty());
}

} // namespace clang::cuda_launch
