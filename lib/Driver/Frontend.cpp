//===- Frontend.cpp - Runs Clang over one file, in a worker ---------------===//

#include "Driver/Frontend.h"
#include "Driver/FindingConverter.h"
#include "Driver/LaunchSites.h"
#include "Driver/SystemHeaders.h"
#include "Driver/TidyContext.h"
#include "Support/Files.h"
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
    std::vector<Decl *> Scope = precompiledProjectDecls();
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
    for (const Layer &Below : Request.Layers) {
      const LayerPayload Facts = LayerPayload::read(Below.Compiled.payload());
      llvm::append_range(Result.Sites,
                         deserializeResult(Facts.RemovedSites).value().Sites);
    }
    llvm::append_range(Result.Sites, Removed);
    dropUnneededDefinitions(getCompilerInstance().getPreprocessor(),
                            Result.Sites);
  }

  std::vector<Decl *> precompiledProjectDecls() const {
    std::vector<Decl *> Decls;
    for (const Layer &Below : Request.Layers) {
      ASTReader &Reader = *getCompilerInstance().getASTReader();
      serialization::ModuleFile &Module =
          *Reader.getModuleManager().lookupByFileName(
              layerPath(Below.Name, ".pch"));
      for (uint64_t Id :
           LayerPayload::read(Below.Compiled.payload()).ProjectDecls)
        Decls.push_back(
            Reader.GetLocalDecl(Module, LocalDeclID::get(Reader, Module, Id)));
    }
    return Decls;
  }

  const ParseRequest &Request;
  TidyContext &Tidy;
  tidy::ClangTidyASTConsumerFactory Factory;
  FileResult &Result;
  /// The launches that the preprocessor removed outside the layers.
  std::vector<LaunchSite> Removed;
};

} // namespace

FileResult analyseFile(const ParseRequest &Request,
                       const tidy::ClangTidyOptions &Options) {
  // The parent applies the header filters.
  tidy::ClangTidyOptions Unfiltered = Options;
  Unfiltered.HeaderFilterRegex = ".*";
  Unfiltered.ExcludeHeaderFilterRegex.reset();
  Unfiltered.SystemHeaders = false;
  TidyContext Tidy(Unfiltered);
  const LaunchRecorder Recorder(Tidy.context());
  // This stands unless the checks get to run.
  FileResult Result =
      failedResult("its parse was not completed", "--exclude it");
  if (std::optional<Failure> Failed =
          parse(Request, std::make_unique<CheckAction>(Request, Tidy, Result)))
    Result.Failed = std::move(Failed);
  if (Result.Failed)
    return Result;

  const auto Resolve = [&](std::string &File) {
    SmallString<256> Path(File);
    std::ignore = Request.Files->makeAbsolute(Path);
    File = canonicalPath(Path);
  };
  Result.Launches = Recorder.launches();
  for (LaunchReport &Launch : Result.Launches)
    Resolve(Launch.File);
  Result.Summary = Recorder.summary();
  for (Proviso &Needed : Result.Summary.Provisos)
    Resolve(Needed.File);
  for (FixProviso &Needed : Result.Summary.FixProvisos)
    Resolve(Needed.File);
  return Result;
}

} // namespace clang::cuda_launch
