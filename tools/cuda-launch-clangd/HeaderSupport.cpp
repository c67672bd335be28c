//===- HeaderSupport.cpp - Lets the checks see kernels in headers ---------===//
//
// A plug-in that is linked in takes part in each of clangd's parses.
//
//===----------------------------------------------------------------------===//

#include "EditorChecks.h"
#include "FindingConsumer.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Decl.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateInstCallback.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace clang::cuda_launch {
namespace {

/// Defined in a preamble that has errors, which later parses would not know.
constexpr StringRef BrokenPreambleMacro = "__cuda_launch_broken_preamble";

class PreambleConsumer : public ASTConsumer {
public:
  explicit PreambleConsumer(Preprocessor &PP) : PP(PP) {}

  /// clangd skips the bodies in headers, but only if every consumer agrees.
  bool shouldSkipFunctionBody(Decl *Function) override {
    return PP.getSourceManager().isInSystemHeader(Function->getLocation());
  }

  void HandleTranslationUnit(ASTContext &) override {
    if (!PP.getDiagnostics().hasUncompilableErrorOccurred())
      return;
    const SourceManager &Sources = PP.getSourceManager();
    PP.appendDefMacroDirective(
        PP.getIdentifierInfo(BrokenPreambleMacro),
        PP.AllocateMacroInfo(
            Sources.getLocForStartOfFile(PP.getPredefinesFileID())));
  }

private:
  Preprocessor &PP;
};

/// Where the checks do not run, the templates of headers are left as the stock
/// clangd has them, which spares instantiating all that they call.
class InstanceSkipper : public TemplateInstantiationCallback {
  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &Step) override {
    auto *F = Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation
                  ? dyn_cast_or_null<FunctionDecl>(Step.Entity)
                  : nullptr;
    FunctionDecl *Pattern = F ? F->getTemplateInstantiationPattern() : nullptr;
    if (Pattern && isBodyOnlyForChecks(*Pattern) && !admitHeaderInstance())
      Pattern->setHasSkippedBody();
  }
  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &) override {}
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

  /// clangd itself keeps the bodies that constants and types depend on, and
  /// those that forward their arguments.
  static bool isBodyOnlyForChecks(const FunctionDecl &F) {
    return llvm::none_of(F.parameters(),
                         std::mem_fn(&ParmVarDecl::isParameterPack)) &&
           F.isFromASTFile() && F.doesThisDeclarationHaveABody() &&
           !F.isConstexpr() && !F.getReturnType()->getContainedDeducedType() &&
           !F.getParentFunctionOrMethod();
  }
};

class MainFileConsumer : public SemaConsumer {
  void InitializeSema(Sema &S) override {
    S.TemplateInstCallbacks.push_back(std::make_unique<InstanceSkipper>());
  }
};

/// Drops the findings that the command would not report: all of them after an
/// error in a header, and those under a NOLINT in a header, where clangd does
/// not look. clangd shows the others at their first note in the open file.
class FindingFilter : public FindingConsumer {
public:
  explicit FindingFilter(Preprocessor &PP)
      : FindingConsumer(PP.getDiagnostics()), PP(PP) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note)
      Dropping = isSuppressed(Level, Info);
    if (!Dropping)
      Next.HandleDiagnostic(Level, Info);
  }

private:
  bool isSuppressed(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
    const std::optional<Wording> Words = wordingOf(Info);
    if (!Words)
      return false;
    if (PP.isMacroDefined(BrokenPreambleMacro))
      return true;
    SmallVector<tooling::Diagnostic, 0> UnmatchedComments;
    return !Info.getSourceManager().isInMainFile(Info.getLocation()) &&
           NoLint.shouldSuppress(Level, Info, Words->Check, UnmatchedComments,
                                 /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  }

  Preprocessor &PP;
  tidy::NoLintDirectiveHandler NoLint;
  bool Dropping = false;
};

class HeadersAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Compiler.getLangOpts().CUDA) {
      Preprocessor &PP = Compiler.getPreprocessor();
      if (Compiler.getPreprocessorOpts().GeneratePreamble)
        return std::make_unique<PreambleConsumer>(PP);
      Compiler.getDiagnostics().setClient(new FindingFilter(PP));
      return std::make_unique<MainFileConsumer>();
    }
    return std::make_unique<ASTConsumer>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  /// Before, since the main action writes the preamble.
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static const FrontendPluginRegistry::Add<HeadersAction>
    HeadersEntry("cuda-launch-headers", "Lets the checks see into headers.");

} // namespace clang::cuda_launch
