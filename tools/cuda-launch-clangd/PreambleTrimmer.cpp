//===- PreambleTrimmer.cpp - Keeps an edit from reloading headers ---------===//
//
// A preamble lists the declarations that Clang revisits at the end of a file,
// and each edit loads them all. CUDA's headers put thousands there, so leaving
// out those that cannot matter pays for much of the analysis.
//
//===----------------------------------------------------------------------===//

#include "Support/Compat.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"

namespace clang::cuda_launch {
namespace {

class PreambleTrimmer : public ASTConsumer {
public:
  explicit PreambleTrimmer(CompilerInstance &Compiler) : Compiler(Compiler) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    Sema &S = Compiler.getSema();
    auto IsInSystemHeader = [&](const Decl *D) {
      return AST.getSourceManager().isInSystemHeader(D->getLocation());
    };

    // Clang would search the bodies that the stock clangd has skipped.
    compat::skipDeferredDiagnostics(S);

    auto &Unused = S.UnusedFileScopedDecls;
    Unused.erase(std::remove_if(Unused.begin(nullptr, /*LocalOnly=*/true),
                                Unused.end(), IsInSystemHeader),
                 Unused.end());
  }

private:
  CompilerInstance &Compiler;
};

class TrimAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (Compiler.getLangOpts().CUDA && !Compiler.getLangOpts().OpenMP &&
        Compiler.getPreprocessorOpts().GeneratePreamble)
      return std::make_unique<PreambleTrimmer>(Compiler);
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

static const FrontendPluginRegistry::Add<TrimAction>
    TrimmerEntry("cuda-launch-preamble", "Makes edits load less.");

} // namespace clang::cuda_launch
