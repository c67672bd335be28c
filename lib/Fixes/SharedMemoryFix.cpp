//===- SharedMemoryFix.cpp - Edits of a launch's shared memory ------------===//

#include "Fixes/SharedMemoryFix.h"
#include "Faults/BadSharedMemory.h"
#include "Faults/Overrun.h"
#include "Source/Syntax.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

std::optional<ProposedFix> addOptIn(const ErrorCheckWriter &Writer,
                                    const Launch &L, FixProof Proof) {
  const ASTContext &AST = Proof.file().ast();
  const SourceEditor &Editor = Proof.context().Editor;
  const Expr *Kernel =
      isa<CUDAKernelCallExpr>(L.Site) ? L.Site->getCallee() : L.Site->getArg(0);
  // k<<<...>>>(a) may deduce a template or pick an overload, which
  // cudaFuncSetAttribute(k, ...) cannot.
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Kernel->IgnoreParenImpCasts());
      Ref && isa<FunctionDecl>(Ref->getDecl())) {
    const FunctionTemplateDecl *Template =
        cast<FunctionDecl>(Ref->getDecl())->getPrimaryTemplate();
    if (Ref->hadMultipleCandidates() ||
        (Template &&
         Ref->getNumTemplateArgs() <
             Template->getTemplateParameters()->getMinRequiredArguments()))
      return std::nullopt;
  }
  std::optional<StringRef> Name = Editor.textOf(Kernel);
  std::optional<StringRef> Bytes = Editor.textOf(L.SharedArgument);
  const ParentMap &Parents = Proof.context().Uses.parentsIn(L.launcher());
  const Stmt *Statement = Editor.editableStatement(L.Site, Parents);
  if (!Name || !Bytes || !Statement || !isa<Expr>(Statement) || L.IsOnDevice ||
      Proof.awaitsRejectedLaunch(L.Kernel, L.Site) ||
      L.SharedArgument->HasSideEffects(AST, /*IncludePossibleEffects=*/false))
    return std::nullopt;

  // An opt-in for less than the default lowers the limit, for the kernel's
  // other launches too.
  bool AlwaysRaises =
      llvm::all_of(Proof.file().launches().at(L.Site), [](const Launch *Way) {
        return Way->SharedBytes->Value->range().Min >=
               mostPermissiveTarget().MaxSharedMemory;
      });
  if (!AlwaysRaises)
    Proof.holdsForLaunchesOf(
        L.Kernel, "the kernel's other launches opt in for themselves",
        [&](const Launch &Other) {
          return Other.SharedBytes->Value->is(0) ||
                         Proof.text().isWrittenAs(Other.Site, L.Site)
                     ? Standing::Right
                     : Standing::Open;
        });

  // A macro would take the commas of template arguments for its own.
  std::string Function =
      Name->contains(',') ? ("(" + *Name + ")").str() : Name->str();
  std::optional<ErrorCheckWriter::Check> Check = Writer.write(
      CheckPlace(Proof.context(), Statement, L.launcher()),
      ("cudaFuncSetAttribute(" + Function +
       ", cudaFuncAttributeMaxDynamicSharedMemorySize, " + *Bytes + ")")
          .str(),
      "cudaFuncSetAttribute", Proof);
  if (!Check || !Editor.insertLines(Statement, Parents, /*After=*/false,
                                    Check->Lines, Proof.edits()))
    return std::nullopt;
  return Proof.conclude(L.Site, "opt in");
}

static bool overrunsDynamicMemory(const KernelView &View) {
  return llvm::any_of(View.accesses(), [&](const Access *A) {
    return A->Address.Target->Kind == Storage::DynamicShared &&
           findOverrun(View, *A).happens();
  });
}

std::optional<ProposedFix> scaleToBytes(const KernelView &View, const Access &A,
                                        FixProof Proof) {
  const Launch &L = View.L;
  const Unit &Device = Proof.text().of(A.Source).Code;
  const SourceEditor &Editor = Proof.context().Editor;
  QualType Element =
      A.Source->getType().getCanonicalType().getUnqualifiedType();
  bool HasSizeof = findStep(L.SharedBytes, [](NumberRef N) {
    return isa_and_nonnull<UnaryExprOrTypeTraitExpr>(N->Source);
  });
  // In a template, the type may differ from one instantiation to the next.
  if (HasSizeof || !L.SharedArgument || L.Place != L.Site || A.Bytes == 1 ||
      L.launcher()->isTemplateInstantiation() ||
      sizeOf(Device.ast(), Element) != A.Bytes ||
      (Element->getAsTagDecl() &&
       Element->getAsTagDecl()->getParentFunctionOrMethod()))
    return std::nullopt;

  // The launcher may not know a type of the kernel's file.
  if (!Element->isBuiltinType() &&
      Device.file() != Proof.file().program().home().file())
    return std::nullopt;

  Integer MaxBytes =
      mostPermissiveTarget().MaxSharedMemory - staticSharedBytes(View);
  auto Scaled = [&](FileAnalysis &File, Launch Other) {
    if (Proof.text().isWrittenAs(Other.SharedArgument, L.SharedArgument))
      Other.SharedBytes = File.numbers().compute(
          sym::Op::Mul, Other.SharedBytes, File.numbers().constant(A.Bytes));
    return Other;
  };
  auto Judge = [&](const KernelView &Old, const KernelView &New) {
    if (findExcess(New.File, New.L, New.L.SharedBytes->Value, MaxBytes)
            .isExpected() ||
        overrunsDynamicMemory(New))
      return Standing::Wrong;
    if (overrunsDynamicMemory(Old))
      return Standing::Right;
    return Old.L.SharedBytes->Value->isConstant() ? Standing::Wrong
                                                  : Standing::Open;
  };
  std::string Type = Element.getAsString(Device.ast().getPrintingPolicy());
  std::optional<std::string> Count = Editor.operandText(L.SharedArgument);
  Proof.assume("it is a number of elements");
  if (!Count || !Proof.changeSizes(L.SharedArgument, Scaled, Judge) ||
      !Editor.replace(L.SharedArgument->getSourceRange(),
                      *Count + " * sizeof(" + Type + ")", Proof.edits()))
    return std::nullopt;
  return Proof.conclude(L.SharedArgument,
                        "multiply it by the size of '" + Type + "'");
}

std::optional<ProposedFix> dropSharedArgument(const Launch &L, FixProof Proof) {
  const SourceEditor &Editor = Proof.context().Editor;
  auto Dropped = [&](FileAnalysis &File, Launch Other) {
    if (Proof.text().isWrittenAs(Other.SharedArgument, L.SharedArgument))
      Other.SharedBytes = File.numbers().constant(0);
    return Other;
  };
  auto Judge = [](const KernelView &Old, const KernelView &) {
    return Old.Kernel.isComplete() && !Old.Kernel.NamesDynamicShared
               ? Standing::Right
               : Standing::Wrong;
  };
  if (!L.SharedArgument || !L.BlockArgument ||
      L.SharedArgument->HasSideEffects(Proof.file().ast()) ||
      !Proof.changeSizes(L.SharedArgument, Dropped, Judge))
    return std::nullopt;

  const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(L.Site);
  std::optional<CharSourceRange> Block =
      Editor.rangeOf(L.BlockArgument->getSourceRange());
  std::optional<CharSourceRange> Bytes =
      Editor.rangeOf(L.SharedArgument->getSourceRange());
  if (Chevrons && Block && Bytes && !L.Site->getBeginLoc().isMacroID() &&
      Chevrons->getConfig()
          ->getArg(Chevrons->getConfig()->getNumArgs() - 1)
          ->isDefaultArgument())
    Proof.edits().push_back(FixItHint::CreateRemoval(
        CharSourceRange::getCharRange(Block->getEnd(), Bytes->getEnd())));
  else
    Editor.replace(L.SharedArgument->getSourceRange(), "0", Proof.edits());
  Proof.assume("it is not there to limit occupancy");
  return Proof.conclude(L.SharedArgument, "drop it");
}

} // namespace clang::cuda_launch
