//===- SharedMemoryFix.cpp - Edits of a launch's shared memory ------------===//

#include "SharedMemoryFix.h"
#include "cuda-launch/Analysis/Bounds.h"
#include "cuda-launch/Analysis/Limits.h"
#include "cuda-launch/Analysis/Syntax.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::cuda_launch {

Fix addOptIn(ErrorCheckWriter &Writer, const KernelView &View) {
  const Launch &L = View.L;
  const ASTContext &AST = View.File.ast();
  SourceEditor Editor(AST);
  const Expr *Kernel =
      isa<CUDAKernelCallExpr>(L.Site) ? L.Site->getCallee() : L.Site->getArg(0);
  // Without its arguments, the name must still pick one function.
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Kernel->IgnoreParenImpCasts());
      Ref && isa<FunctionDecl>(Ref->getDecl())) {
    const FunctionTemplateDecl *Template =
        cast<FunctionDecl>(Ref->getDecl())->getPrimaryTemplate();
    if (Ref->hadMultipleCandidates() ||
        (Template &&
         Ref->getNumTemplateArgs() <
             Template->getTemplateParameters()->getMinRequiredArguments()))
      return {};
  }
  std::optional<StringRef> Name = Editor.textOf(Kernel);
  std::optional<StringRef> Bytes = Editor.textOf(L.SharedArgument);
  const Stmt *Statement = Writer.statementFor(L.Site, L.launcher());
  if (!Name || !Bytes || !Statement || !isa<Expr>(Statement) || L.IsOnDevice ||
      L.SharedArgument->HasSideEffects(AST, /*IncludePossibleEffects=*/false))
    return {};

  // A macro would take the commas of template arguments for its own.
  std::string Function =
      Name->contains(',') ? ("(" + *Name + ")").str() : Name->str();
  return Writer.insert(("cudaFuncSetAttribute(" + Function +
                        ", cudaFuncAttributeMaxDynamicSharedMemorySize, " +
                        *Bytes + ")")
                           .str(),
                       Statement, /*After=*/false, L.launcher());
}

Fix scaleToBytes(const KernelView &View, const Access &A, Integer MaxBytes) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  QualType Element =
      A.Source->getType().getCanonicalType().getUnqualifiedType();
  bool HasSizeof = findStep(L.SharedBytes, [](NumberRef N) {
    return isa_and_nonnull<UnaryExprOrTypeTraitExpr>(N->Source);
  });
  // In a template, the type may differ from one instantiation to the next.
  if (HasSizeof || !L.SharedArgument || L.Place != L.Site || A.Bytes == 1 ||
      L.launcher()->isTemplateInstantiation() ||
      sizeOf(File.ast(), Element) != A.Bytes ||
      (Element->getAsTagDecl() &&
       Element->getAsTagDecl()->getParentFunctionOrMethod()))
    return {};

  Launch Scaled = L;
  Scaled.SharedBytes = File.numbers().compute(sym::Op::Mul, L.SharedBytes,
                                              File.numbers().constant(A.Bytes));
  KernelView After(File, Scaled);
  if (findExcess(File, Scaled, Scaled.SharedBytes->Value, {},
                 [&](const Target &) { return MaxBytes; })
          .isExpected() ||
      llvm::any_of(After.accesses(), [&](const Access *B) {
        return B->Address.Target->Kind == Storage::DynamicShared &&
               findOverrun(After, *B).happens();
      }))
    return {};

  SourceEditor Editor(File.ast());
  Fix Edits;
  if (std::optional<std::string> Count = Editor.operandText(L.SharedArgument))
    Editor.replace(L.SharedArgument->getSourceRange(),
                   *Count + " * sizeof(" +
                       Element.getAsString(File.ast().getPrintingPolicy()) +
                       ")",
                   Edits);
  return Edits;
}

Fix dropSharedArgument(const KernelView &View) {
  const Launch &L = View.L;
  const ASTContext &AST = View.File.ast();
  if (!L.SharedArgument || L.Place != L.Site ||
      L.launcher()->isTemplateInstantiation() ||
      L.SharedArgument->HasSideEffects(AST))
    return {};
  SourceEditor Editor(AST);
  Fix Edits;
  const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(L.Site);
  std::optional<CharSourceRange> Block =
      Editor.rangeOf(L.BlockArgument->getSourceRange());
  std::optional<CharSourceRange> Shared =
      Editor.rangeOf(L.SharedArgument->getSourceRange());
  if (Chevrons && Block && Shared && !L.Site->getBeginLoc().isMacroID() &&
      Chevrons->getConfig()
          ->getArg(Chevrons->getConfig()->getNumArgs() - 1)
          ->isDefaultArgument())
    Edits.push_back(FixItHint::CreateRemoval(
        CharSourceRange::getCharRange(Block->getEnd(), Shared->getEnd())));
  else
    Editor.replace(L.SharedArgument->getSourceRange(), "0", Edits);
  return Edits;
}

} // namespace clang::cuda_launch
