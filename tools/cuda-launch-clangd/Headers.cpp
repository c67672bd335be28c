//===- Headers.cpp - Lets the checks work on kernels in headers -----------===//
//
// A plug-in that is linked in takes part in each of clangd's parses.
//
//===----------------------------------------------------------------------===//

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "cuda-launch/Support/CheckList.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclBase.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace clang::cuda_launch {
namespace {

/// clangd skips the bodies of functions in headers, but only if every consumer
/// agrees.
class KeepProjectBodies : public ASTConsumer {
public:
  explicit KeepProjectBodies(const SourceManager &Sources) : Sources(Sources) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return Sources.isInSystemHeader(Function->getLocation());
  }

private:
  const SourceManager &Sources;
};

/// clangd shows a finding in a header at its first note in the open file, but
/// does not look for NOLINT in the header. This does.
class HeaderNoLintFilter : public DiagnosticConsumer {
public:
  explicit HeaderNoLintFilter(DiagnosticsEngine &Engine)
      : Next(*Engine.getClient()), OwnedNext(Engine.takeClient()) {}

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
    if (Info.getID() < diag::DIAG_UPPER_LIMIT ||
        Info.getLocation().isInvalid() ||
        Info.getSourceManager().isInMainFile(Info.getLocation()))
      return false;
    // clang-tidy ends each message with the name of its check, in brackets.
    SmallString<256> Message;
    Info.FormatDiagnostic(Message);
    StringRef Check = Message.str().rsplit('[').second.rtrim(']');
    SmallVector<tooling::Diagnostic, 0> UnmatchedComments;
    return Check.starts_with(CheckPrefix) &&
           NoLint.shouldSuppress(Level, Info, Check, UnmatchedComments,
                                 /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  }

  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> OwnedNext;
  tidy::NoLintDirectiveHandler NoLint;
  bool Dropping = false;
};

class HeadersAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Compiler.getLangOpts().CUDA) {
      if (Compiler.getPreprocessorOpts().GeneratePreamble)
        return std::make_unique<KeepProjectBodies>(Compiler.getSourceManager());
      DiagnosticsEngine &Engine = Compiler.getDiagnostics();
      Engine.setClient(new HeaderNoLintFilter(Engine));
    }
    return std::make_unique<ASTConsumer>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddAfterMainAction; }
};

} // namespace

static const FrontendPluginRegistry::Add<HeadersAction>
    Registration("cuda-launch-headers", "Lets the checks see into headers.");

} // namespace clang::cuda_launch
