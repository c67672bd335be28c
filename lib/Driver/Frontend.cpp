//===- Frontend.cpp - Runs Clang over one file, in a worker ---------------===//

#include "Frontend.h"
#include "FindingConverter.h"
#include "SystemHeaders.h"
#include "TidyContext.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "cuda-launch/Support/Compat.h"
#include "cuda-launch/Support/Files.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/Tooling.h"

namespace clang::cuda_launch {

// Layers are never on disk as far as Clang knows.
static std::string layerPath(StringRef Name, StringRef Extension) {
  return ("/<precompiled>/" + Name + Extension).str();
}

namespace {

/// Keeps the compiler's first error.
class FirstError : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (Level < DiagnosticsEngine::Error || Seen)
      return;
    SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    Seen.emplace().Cause = Text.str();
    Seen->Cure = cureFor(Info);
    if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
      return;
    const SourceManager &SM = Info.getSourceManager();
    const SourceLocation Loc = SM.getFileLoc(Info.getLocation());
    if (OptionalFileEntryRef File =
            SM.getFileEntryRefForID(SM.getFileID(Loc))) {
      Seen->File = realPathOf(SM.getFileManager(), File->getName());
      Seen->Line = SM.getSpellingLineNumber(Loc);
      Seen->Column = SM.getSpellingColumnNumber(Loc);
    }
  }

  std::optional<Failure> Seen;

private:
  static StringRef cureFor(const Diagnostic &Info) {
    if (Info.getID() == diag::err_pp_file_not_found)
      return "name the header's folder with '-- -I FOLDER', or a compile "
             "database with -p; if the header is generated, build first";
    if (Info.getID() == diag::err_unsupported_bom)
      return "save the file as UTF-8";
    if (Info.getLocation().isInvalid())
      return "check the file's compile command, the flags after '--' and "
             "-extra-arg";
    return "if nvcc accepts the file, give its -D, -I and -std flags after "
           "'--' or a compile database with -p; else mend it or --exclude it";
  }
};

/// Runs one frontend action as a `ParseRequest` says.
class Parser : private tooling::FrontendActionFactory {
public:
  explicit Parser(const ParseRequest &Request) : Request(Request) {
    for (const Layer &Below : Request.Layers) {
      addFile(layerPath(Below.Name, ".h"), Below.Source);
      addFile(layerPath(Below.Name, ".pch"),
              LayerPayload::read(Below.Compiled.payload()).Header);
    }
  }

  /// Parses \p Source in place of the command's file.
  void replaceMainFile(std::string Path, StringRef Source) {
    addFile(Path, Source);
    MainFile = std::move(Path);
  }

  std::optional<Failure> run(std::unique_ptr<FrontendAction> ToRun) {
    noteBottomOfStack();
    Action = std::move(ToRun);
    const tooling::CompileCommand &Command = Request.Command;
    auto Files =
        llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Request.Files);
    Files->pushOverlay(Virtual);
    if (std::error_code Code =
            Files->setCurrentWorkingDirectory(Command.Directory))
      return failedResult("cannot enter '" + Command.Directory +
                              "': " + Code.message(),
                          "configure the build again")
          .Failed;

    auto Manager =
        llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Files);
    tooling::ToolInvocation Invocation(
        tooling::getClangSyntaxOnlyAdjuster()(Command.CommandLine,
                                              Command.Filename),
        this, Manager.get(), std::make_shared<PCHContainerOperations>());
    FirstError Errors;
    Invocation.setDiagnosticConsumer(&Errors);
    if (!Invocation.run() && !Errors.Seen)
      return failedResult("Clang rejects its command", "check its flags")
          .Failed;
    return Errors.Seen;
  }

private:
  void addFile(StringRef Path, StringRef Content) {
    Virtual->addFile(Path, /*ModificationTime=*/0,
                     llvm::MemoryBuffer::getMemBuffer(
                         Content, Path, /*RequiresNullTerminator=*/false));
  }

  std::unique_ptr<FrontendAction> create() override {
    return std::move(Action);
  }

  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation,
                     FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Diagnostics) override {
    configure(*Invocation);
    return FrontendActionFactory::runInvocation(
        std::move(Invocation), Files, std::move(Containers), Diagnostics);
  }

  void configure(CompilerInvocation &Invocation) const {
    // Only the first error is shown, and no warning.
    Invocation.getDiagnosticOpts().IgnoreWarnings = true;
    Invocation.getDiagnosticOpts().ShowCarets = false;
    Invocation.getDiagnosticOpts().ErrorLimit = 1;
    Invocation.getDependencyOutputOpts() = {};

    FrontendOptions &Frontend = Invocation.getFrontendOpts();
    Frontend.SkipFunctionBodies = Request.SkipBodies;
    Frontend.DisableFree = true; // The worker is about to exit.
    if (!MainFile.empty())
      Frontend.Inputs = {{MainFile, Frontend.Inputs.front().getKind()}};

    PreprocessorOptions &Preprocessor = Invocation.getPreprocessorOpts();
    Preprocessor.SetUpStaticAnalyzer = true; // As clang-tidy does.
    if (Request.Layers.empty())
      return;
    Preprocessor.ImplicitPCHInclude =
        layerPath(Request.Layers.back().Name, ".pch");
    // The first layer holds these, and the layers' inputs have been checked.
    Preprocessor.Macros.clear();
    Preprocessor.Includes.clear();
    Preprocessor.MacroIncludes.clear();
    Preprocessor.DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::PCH;
  }

  const ParseRequest &Request;
  IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Virtual =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  std::string MainFile;
  std::unique_ptr<FrontendAction> Action;
};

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
};

/// Notes what decides which files can use a layer.
class DirectiveLog : public PPCallbacks {
public:
  explicit DirectiveLog(const HeaderSearch &Search) : Search(Search) {}

  llvm::StringSet<> SystemIncludes;
  llvm::StringSet<> TestedMacros;

private:
  void InclusionDirective(SourceLocation, const Token &Directive,
                          StringRef Name, bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef, StringRef Folder, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    const auto IsFolder = [Folder](const DirectoryLookup &Searched) {
      return Searched.getName() == Folder;
    };
    if (SrcMgr::isSystem(Kind) &&
        (IsAngled || std::any_of(Search.system_dir_begin(),
                                 Search.system_dir_end(), IsFolder)) &&
        Directive.getIdentifierInfo()->isStr("include"))
      SystemIncludes.insert(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    tested(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    tested(Name);
  }
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &) override {
    tested(Name);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &) override {
    tested(Name);
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    tested(Name);
  }
  void tested(const Token &Name) {
    TestedMacros.insert(Name.getIdentifierInfo()->getName());
  }

  const HeaderSearch &Search;
};

class LayerWriter : public compat::InMemory<PCHGenerator> {
public:
  LayerWriter(CompilerInstance &Compiler, std::optional<std::string> &Payload)
      : InMemory(Compiler, std::make_shared<PCHBuffer>(),
                 /*AllowASTWithErrors=*/false,
                 /*IncludeTimestamps=*/false),
        Payload(Payload) {
    auto Owned = std::make_unique<DirectiveLog>(
        Compiler.getPreprocessor().getHeaderSearchInfo());
    Directives = Owned.get();
    Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    const std::vector<Decl *> Decls = parsedProjectDecls(AST);
    PCHGenerator::HandleTranslationUnit(AST);
    if (!hasEmittedPCH())
      return;
    std::vector<uint64_t> Ids;
    Ids.reserve(Decls.size());
    for (const Decl *D : Decls)
      Ids.push_back(getWriter().getDeclID(D).getRawValue());
    Payload = LayerPayload{{getPCH().data(), getPCH().size()},
                           std::move(Ids),
                           llvm::join(Directives->SystemIncludes.keys(), "\n"),
                           llvm::join(Directives->TestedMacros.keys(), "\n")}
                  .str();
  }

private:
  const DirectiveLog *Directives;
  std::optional<std::string> &Payload;
};

class PrecompileAction : public ASTFrontendAction {
public:
  explicit PrecompileAction(std::optional<std::string> &Payload)
      : Payload(Payload) {}

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  bool BeginInvocation(CompilerInstance &Compiler) override {
    Compiler.getLangOpts().CompilingPCH = true;
    // Or else every file would instantiate them again.
    Compiler.getLangOpts().PCHInstantiateTemplates = true;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return skipSystemBodies(std::make_unique<LayerWriter>(Compiler, Payload),
                            [](ASTContext &AST, ASTConsumer &Writer) {
                              Writer.HandleTranslationUnit(AST);
                            });
  }

  std::optional<std::string> &Payload;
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
  if (std::optional<Failure> Failed = Parser(Request).run(
          std::make_unique<CheckAction>(Request, Tidy, Result)))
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
  return Result;
}

std::optional<std::string> precompile(const ParseRequest &Request,
                                      StringRef Name, StringRef Source) {
  std::optional<std::string> Payload;
  Parser Layered(Request);
  Layered.replaceMainFile(layerPath(Name, ".h"), Source);
  if (Layered.run(std::make_unique<PrecompileAction>(Payload)))
    return std::nullopt;
  return Payload;
}

} // namespace clang::cuda_launch
