//===- RunClang.cpp - Runs Clang on top of precompiled layers -------------===//

#include "Driver/Frontend/RunClang.h"
#include "Support/Compat.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/Tooling.h"

namespace clang::cuda_launch {

/// A file with more errors than this is given up.
static constexpr unsigned MaxErrors = 1000;

std::string layerPath(StringRef Name, StringRef Extension) {
  return ("/<precompiled>/" + Name + Extension).str();
}

namespace {

/// Runs one frontend action as a `ParseRequest` says.
class ClangRunner : private tooling::FrontendActionFactory {
public:
  explicit ClangRunner(const ParseRequest &Request) : Request(Request) {
    for (const PchLayer &Below : Request.Layers) {
      addFile(layerPath(Below.Name, ".h"), Below.Source);
      addFile(layerPath(Below.Name, ".pch"),
              PchPayload::read(Below.Compiled.payload()).Header);
    }
  }

  /// Parses \p Source in place of the command's file.
  void replaceMainFile(std::string Path, StringRef Source) {
    addFile(Path, Source);
    Replacement = std::move(Path);
  }

  /// Sets the compiler up, in place of running an action with it.
  std::unique_ptr<CompilerInstance> prepare(ErrorLog &Errors) {
    run(nullptr, Errors);
    return std::move(Prepared);
  }

  std::optional<Failure> run(std::unique_ptr<FrontendAction> ToRun,
                             ErrorLog &Errors) {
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
    Invocation.setDiagnosticConsumer(&Errors);
    const bool HasSucceeded = Invocation.run();
    // A missing header ends the parse, which the errors before it need not.
    if (ArrayRef<ParseError> All = Errors.errors(); !All.empty())
      return All.back().ID == diag::err_pp_file_not_found ? All.back().Why
                                                          : All.front().Why;
    if (HasSucceeded)
      return std::nullopt;
    return failedResult("Clang rejects its command", "check its flags").Failed;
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
    if (!Action) {
      Prepared = compat::createCompiler<CompilerInstance>(
          std::move(Invocation), std::move(Containers), Files, Diagnostics);
      return true;
    }
    return FrontendActionFactory::runInvocation(
        std::move(Invocation), Files, std::move(Containers), Diagnostics);
  }

  void configure(CompilerInvocation &Invocation) const {
    Invocation.getDiagnosticOpts().IgnoreWarnings = true;
    Invocation.getDiagnosticOpts().ShowCarets = false;
    Invocation.getDiagnosticOpts().ErrorLimit = MaxErrors;
    Invocation.getDependencyOutputOpts() = {};

    FrontendOptions &Frontend = Invocation.getFrontendOpts();
    Frontend.SkipFunctionBodies = Request.SkipBodies;
    // After an action the worker exits.
    Frontend.DisableFree = Action != nullptr;
    if (!Replacement.empty())
      Frontend.Inputs = {{Replacement, Frontend.Inputs.front().getKind()}};

    PreprocessorOptions &Preprocessor = Invocation.getPreprocessorOpts();
    Preprocessor.SetUpStaticAnalyzer = true; // As clang-tidy does.
    if (Request.Layers.empty())
      return;
    Preprocessor.ImplicitPCHInclude =
        layerPath(Request.Layers.back().Name, ".pch");
    // The first layer holds these, and the scheduler has checked that the
    // layers are current.
    Preprocessor.Macros.clear();
    Preprocessor.Includes.clear();
    Preprocessor.MacroIncludes.clear();
    Preprocessor.DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::PCH;
  }

  const ParseRequest &Request;
  IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Virtual =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  std::string Replacement;
  std::unique_ptr<FrontendAction> Action;
  std::unique_ptr<CompilerInstance> Prepared;
};

} // namespace

std::optional<Failure> runClang(const ParseRequest &Request,
                                std::unique_ptr<FrontendAction> Action,
                                ErrorLog &Errors) {
  return ClangRunner(Request).run(std::move(Action), Errors);
}

std::optional<Failure> runClang(const ParseRequest &Request,
                                std::unique_ptr<FrontendAction> Action,
                                ErrorLog &Errors, std::string Path,
                                StringRef Source) {
  ClangRunner Replaced(Request);
  Replaced.replaceMainFile(std::move(Path), Source);
  return Replaced.run(std::move(Action), Errors);
}

std::unique_ptr<CompilerInstance>
prepareCompiler(const ParseRequest &Request, MainFile Main, ErrorLog &Errors) {
  ClangRunner Runner(Request);
  if (Main == MainFile::Empty)
    Runner.replaceMainFile(layerPath("empty", ".h"), "");
  return Runner.prepare(Errors);
}

} // namespace clang::cuda_launch
