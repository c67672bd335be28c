//===- RunChecks.cpp - Runs the checks over one file ----------------------===//

#include "Driver/Frontend/RunChecks.h"
#include "Arch/TargetList.h"
#include "Driver/Config/TidyContext.h"
#include "Driver/Frontend/FindingConverter.h"
#include "Driver/Frontend/LayerDecls.h"
#include "Driver/Frontend/ParsedSites.h"
#include "Driver/Frontend/RemovedSites.h"
#include "Driver/Frontend/Repairs.h"
#include "Driver/Frontend/Salvage.h"
#include "Driver/Frontend/SkipBodies.h"
#include "Driver/Results/Serialization.h"
#include "Source/CompiledTargets.h"
#include "Support/Paths.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cuda_launch {

/// It is tried besides those of the command. All supported versions of Clang
/// and nvcc know it.
static constexpr StringRef CommonTarget = "sm_90";

/// Shortcuts change only how headers are read, so they are not to blame for
/// errors that are all in the source itself.
static bool areSourcesOwn(const ErrorLog &Errors, const ParseRequest &Request) {
  return !Errors.errors().empty() &&
         llvm::all_of(Errors.errors(), [&](const ParseError &Error) {
           return Error.Why.File == Request.Command.Filename;
         });
}

namespace {

/// What a parse leaves, if it gets as far as its end.
struct Outcome {
  FileResult Result;
  Losses Lost;
  TargetList Targets;
};

class CheckAction : public ASTFrontendAction {
public:
  CheckAction(const ParseRequest &Request, TidyContext &Tidy, Repairs &Mended,
              ErrorLog &Errors, std::optional<Outcome> &Made)
      : Request(Request), Tidy(Tidy), Factory(Tidy.context()), Mended(Mended),
        Errors(Errors), Made(Made) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Tidy.diagnostics().BeginSourceFile(Compiler.getLangOpts(),
                                       &Compiler.getPreprocessor());
    Errors.follow(Compiler, Mended.insertions());
    logRemovedSites(Compiler.getPreprocessor(), Removed);
    return skipSystemBodies(
        Factory.createASTConsumer(Compiler, File),
        [this](ASTContext &AST, ASTConsumer &Checks) { check(AST, Checks); });
  }

  void check(ASTContext &AST, ASTConsumer &Checks) {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    if (Mended.extend(Errors, PP))
      return;
    std::vector<Decl *> Scope = precompiledProjectDecls(
        Request.Layers, getCompilerInstance().getASTReader().get());
    llvm::append_range(Scope, parsedProjectDecls(AST));
    auto &[Result, Lost, Targets] = Made.emplace();
    Lost = salvage(AST, Scope, Errors);
    // A full parse follows, and the checks can wait for that.
    if (Lost.Certain && (Request.SkipBodies || !Request.Layers.empty()) &&
        !areSourcesOwn(Errors, Request))
      Lost.Certain->IsPartial = false;
    if (Lost.Certain && !Lost.Certain->IsPartial)
      return;
    Targets = compiledTargets(AST, PP);
    if (Request.SkipBodies || !Request.Layers.empty())
      AST.setTraversalScope(Scope);
    Checks.HandleTranslationUnit(AST);
    Result = convertFindings(Tidy.diagnostics().take(), Scope,
                             AST.getSourceManager());
    Result.Sites = findParsedSites(Scope, AST.getSourceManager());
    addRemovedSites(Result);
  }

  void addRemovedSites(FileResult &Result) {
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
  Repairs &Mended;
  ErrorLog &Errors;
  std::optional<Outcome> &Made;
  /// The launches that the preprocessor removed outside the layers.
  std::vector<LaunchSite> Removed;
};

} // namespace

static bool compilesForDevice(StringRef File, const TargetList &Named,
                              UnitSource &Others) {
  return (!Named.empty() &&
          Others.parse(File, Named.back(), KernelBodies::AtOnce)) ||
         Others.parse(File, parseTarget(CommonTarget), KernelBodies::AtOnce);
}

/// Withdraws what cannot be proved with part of the file missing: the fixes,
/// and `safe` in the \p Callers of that part.
static void withdrawProofs(FileResult &Result, ArrayRef<std::string> Callers) {
  for (StoredFinding &Found : Result.Findings) {
    Found.Warning.Fix.clear();
    llvm::erase_if(Found.Notes,
                   [](const Message &Note) { return !Note.Fix.empty(); });
  }
  for (LaunchReport &Launch : Result.Launches)
    for (CheckVerdict &Judged : Launch.Verdicts)
      if (Judged.Kind == Verdict::Safe &&
          llvm::is_contained(Callers, Launch.Caller))
        Judged = {Judged.Check, Verdict::Unknown,
                  "a function that is called on the way has an error"};
}

static FileResult parseAndCheck(const ParseRequest &Request,
                                const tidy::ClangTidyOptions &Options,
                                UnitSource &Others, Repairs &Mended,
                                ErrorLog &Errors) {
  // The parent applies the header filters.
  tidy::ClangTidyOptions Unfiltered = Options;
  Unfiltered.HeaderFilterRegex = ".*";
  Unfiltered.ExcludeHeaderFilterRegex.reset();
  Unfiltered.SystemHeaders = false;
  TidyContext Tidy(Unfiltered);
  const LaunchRecorder Recorder(Tidy.context(), Others);
  std::optional<Outcome> Made;
  std::optional<Failure> Error = runClang(
      Request,
      std::make_unique<CheckAction>(Request, Tidy, Mended, Errors, Made),
      Errors);
  if (!Made) {
    FileResult Result =
        failedResult("its parse was not completed", "--exclude it");
    if (Error)
      Result.Failed = std::move(Error);
    // Or else the parse was cut short for code that a skipped body hides.
    Result.Failed->IsSourcesOwn =
        areSourcesOwn(Errors, Request) &&
        Errors.errors().back().Gravity == ParseError::Fatal;
    return Result;
  }

  auto &[Result, Lost, Targets] = *Made;
  if (Result.Failed)
    return Result;

  if (Lost.WithoutDevicePass &&
      (Lost.Certain ||
       !compilesForDevice(Request.Command.Filename, Targets, Others)))
    Result.Failed = Lost.WithoutDevicePass;
  if (Lost.Certain && !Lost.Certain->IsPartial)
    Result.Failed = Lost.Certain;
  Result.SizesMet = Recorder.report().SizesMet;
  Result.Ceilings = Recorder.report().Ceilings;
  for (CeilingReport &Ceiling : Result.Ceilings)
    Ceiling.File = canonicalPath(*Request.Files, Ceiling.File);
  Result.Launches = Recorder.report().Launches;
  for (LaunchReport &Launch : Result.Launches)
    Launch.File = canonicalPath(*Request.Files, Launch.File);
  if (Result.Failed) {
    Result.Failed->IsSourcesOwn = areSourcesOwn(Errors, Request);
    withdrawProofs(Result, Lost.Callers);
  }
  return Result;
}

FileResult runChecks(const ParseRequest &Request,
                     const tidy::ClangTidyOptions &Options,
                     UnitSource &Others) {
  FileResult Result;
  Repairs::repeat([&](Repairs &Mended, ErrorLog &Errors) {
    Result = parseAndCheck(Request, Options, Others, Mended, Errors);
    if (Result.Failed)
      Result.Failed->Errors = Errors.errors().size();
  });
  return Result;
}

} // namespace clang::cuda_launch
