//===- HeaderSupport.cpp - Lets the checks see kernels in headers ---------===//
//
// A plug-in that is linked in takes part in each of clangd's parses.
//
//===----------------------------------------------------------------------===//

#include "Support/CheckList.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclBase.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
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

/// Drops the findings that the command would not report: all of them after an
/// error in a header, and those under a NOLINT in a header, where clangd does
/// not look. clangd shows the others at their first note in the open file.
class FindingFilter : public DiagnosticConsumer {
public:
  explicit FindingFilter(Preprocessor &PP)
      : PP(PP), Next(*PP.getDiagnostics().getClient()),
        OwnedNext(PP.getDiagnostics().takeClient()) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note)
      Dropping = isSuppressed(Level, Info);
    if (!Dropping)
      Next.HandleDiagnostic(Level, Info);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }

private:
  bool isSuppressed(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
    if (Info.getID() < diag::DIAG_UPPER_LIMIT || Info.getLocation().isInvalid())
      return false;
    // clang-tidy ends each message with the name of its check, in brackets.
    SmallString<256> Message;
    Info.FormatDiagnostic(Message);
    StringRef Check = Message.str().rsplit('[').second.rtrim(']');
    if (!Check.starts_with(CheckPrefix))
      return false;
    if (PP.isMacroDefined(BrokenPreambleMacro))
      return true;
    SmallVector<tooling::Diagnostic, 0> UnmatchedComments;
    return !Info.getSourceManager().isInMainFile(Info.getLocation()) &&
           NoLint.shouldSuppress(Level, Info, Check, UnmatchedComments,
                                 /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  }

  Preprocessor &PP;
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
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
