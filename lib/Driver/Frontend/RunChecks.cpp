//===- RunChecks.cpp - Runs the checks over one file ----------------------===//

#include "Driver/Frontend/RunChecks.h"
#include "Driver/Config/TidyContext.h"
#include "Driver/Frontend/FindingConverter.h"
#include "Driver/Frontend/LayerDecls.h"
#include "Driver/Frontend/ParsedSites.h"
#include "Driver/Frontend/RemovedSites.h"
#include "Driver/Frontend/SkipBodies.h"
#include "Driver/Results/Serialization.h"
#include "Support/Paths.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cuda_launch {

namespace {

class CheckAction : public ASTFrontendAction {
public:
  CheckAction(const ParseRequest &Request, TidyContext &Tidy,
              FileResult &Result)
      : Request(Request), Tidy(Tidy), Factory(Tidy.context()), Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Tidy.diagnostics().BeginSourceFile(Compiler.getLangOpts(),
                                       &Compiler.getPreprocessor());
    logRemovedSites(Compiler.getPreprocessor(), Removed);
    return skipSystemBodies(
        Factory.createASTConsumer(Compiler, File),
        [this](ASTContext &AST, ASTConsumer &Checks) { check(AST, Checks); });
  }

  void check(ASTContext &AST, ASTConsumer &Checks) {
    std::vector<Decl *> Scope = precompiledProjectDecls(
        Request.Layers, getCompilerInstance().getASTReader().get());
    llvm::append_range(Scope, parsedProjectDecls(AST));
    if (Request.SkipBodies || !Request.Layers.empty())
      AST.setTraversalScope(Scope);
    Checks.HandleTranslationUnit(AST);
    Result = convertFindings(Tidy.diagnostics().take(), Scope,
                             AST.getSourceManager());
    Result.Sites = findParsedSites(Scope, AST.getSourceManager());
    addRemovedSites();
  }

  void addRemovedSites() {
    for (const PchLayer &Below : Request.Layers) {
      const PchPayload Facts = PchPayload::read(Below.Compiled.payload());
      llvm::append_range(Result.Sites,
                         deserializeSites(Facts.RemovedSites).value());
    }
    llvm::append_range(Result.Sites, Removed);
    dropUnneededDefinitions(getCompilerInstance().getPreprocessor(),
                            Result.Sites);
  }

  const ParseRequest &Request;
  TidyContext &Tidy;
  tidy::ClangTidyASTConsumerFactory Factory;
  FileResult &Result;
  /// The launches that the preprocessor removed outside the layers.
  std::vector<LaunchSite> Removed;
};

} // namespace

FileResult runChecks(const ParseRequest &Request,
                     const tidy::ClangTidyOptions &Options,
                     UnitSource &Others) {
  // The parent applies the header filters.
  tidy::ClangTidyOptions Unfiltered = Options;
  Unfiltered.HeaderFilterRegex = ".*";
  Unfiltered.ExcludeHeaderFilterRegex.reset();
  Unfiltered.SystemHeaders = false;
  TidyContext Tidy(Unfiltered);
  const LaunchRecorder Recorder(Tidy.context(), Others);
  // CheckAction replaces this, if it gets as far as running the checks.
  FileResult Result =
      failedResult("its parse was not completed", "--exclude it");
  if (std::optional<Failure> Failed = runClang(
          Request, std::make_unique<CheckAction>(Request, Tidy, Result)))
    Result.Failed = std::move(Failed);
  if (Result.Failed)
    return Result;

  Result.Launches = Recorder.report().Launches;
  Result.Ceilings = Recorder.report().Ceilings;
  Result.SizesMet = Recorder.report().SizesMet;
  for (CeilingReport &Ceiling : Result.Ceilings)
    Ceiling.File = canonicalPath(*Request.Files, Ceiling.File);
  for (LaunchReport &Launch : Result.Launches)
    Launch.File = canonicalPath(*Request.Files, Launch.File);
  return Result;
}

} // namespace clang::cuda_launch
