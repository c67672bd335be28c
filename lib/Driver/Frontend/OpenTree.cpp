//===- OpenTree.cpp - A syntax tree that can still instantiate kernels ----===//

#include "Driver/Frontend/OpenTree.h"
#include "Driver/Frontend/LayerDecls.h"
#include "Driver/Frontend/SkipBodies.h"
#include "Source/HeldBackKernels.h"
#include "Source/LostCode.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cuda_launch {

namespace {

class KernelHolder : public SemaConsumer {
  void InitializeSema(Sema &S) override { Analyser = &S; }
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *F) override {
    holdBackIfKernel(F, *Analyser);
  }

  Sema *Analyser = nullptr;
};

/// Parses as a header is parsed, so that the unit is never closed.
class OpenAction : public ASTFrontendAction {
public:
  /// Whether the consumers have seen the end of a tree that hides no code.
  bool IsWhole = false;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return skipSystemBodies(
        std::make_unique<KernelHolder>(),
        [this](ASTContext &, ASTConsumer &) { IsWhole = true; });
  }
};

class OpenTree final : public ParsedFile {
public:
  OpenTree(ArrayRef<PchLayer> Layers, bool &HasBrokenKernel)
      : Layers(Layers), HasBrokenKernel(HasBrokenKernel) {}

  ~OpenTree() override {
    Reading.reset();
    if (HasBegun)
      Action.EndSourceFile();
  }

  bool open(ParseRequest Request, MainFile Main) {
    Request.Layers = Layers;
    Compiler = prepareCompiler(Request, Main, Errors);
    HasBegun = Compiler && Compiler->createTarget() &&
               Action.BeginSourceFile(
                   *Compiler, Compiler->getFrontendOpts().Inputs.front());
    if (!HasBegun || (!Layers.empty() && !Compiler->getASTReader()))
      return false;
    Compiler->createSema(TU_Prefix, /*CompletionConsumer=*/nullptr);
    parse(Request.SkipBodies);
    std::vector<Decl *> Scope =
        precompiledProjectDecls(Layers, Compiler->getASTReader().get());
    llvm::append_range(Scope, parsedProjectDecls(ast()));
    ast().setTraversalScope(Scope);
    return true;
  }

  bool isFlawless() const { return Action.IsWhole && Errors.errors().empty(); }

  ASTContext &ast() override { return Compiler->getASTContext(); }
  Preprocessor &preprocessor() override { return Compiler->getPreprocessor(); }

  void instantiate(const FunctionDecl *Kernel) override {
    const size_t Before = Errors.errors().size();
    Compiler->getSema().InstantiateFunctionDefinition(
        Kernel->getPointOfInstantiation(), const_cast<FunctionDecl *>(Kernel),
        /*Recursive=*/true, /*DefinitionRequired=*/false, /*AtEndOfTU=*/true);
    if (Errors.errors().size() == Before && Kernel->isDefined())
      return;
    HasBrokenKernel = true;
    markAsLost(const_cast<FunctionDecl *>(Kernel));
  }

private:
  /// Unlike `ParseAST`, this keeps the parser, whose scope Sema goes on to use.
  void parse(bool SkipBodies) {
    Sema &S = Compiler->getSema();
    ASTConsumer &Consumer = Compiler->getASTConsumer();
    Reading.emplace(preprocessor(), S, SkipBodies);
    preprocessor().EnterMainSourceFile();
    if (ExternalASTSource *Stored = ast().getExternalSource())
      Stored->StartTranslationUnit(&Consumer);
    Reading->Initialize();
    Parser::DeclGroupPtrTy Group;
    Sema::ModuleImportState Imports{};
    for (bool AtEnd = Reading->ParseFirstTopLevelDecl(Group, Imports); !AtEnd;
         AtEnd = Reading->ParseTopLevelDecl(Group, Imports))
      if (Group)
        Consumer.HandleTopLevelDecl(Group.get());
    S.TUScope = Reading->getCurScope();
    // A header leaves these for the file that includes it.
    S.DefineUsedVTables();
    S.PerformPendingInstantiations();
    Consumer.HandleTranslationUnit(ast());
  }

  /// The tree reads from these.
  std::vector<PchLayer> Layers;
  bool &HasBrokenKernel;
  ErrorLog Errors;
  std::unique_ptr<CompilerInstance> Compiler;
  OpenAction Action;
  bool HasBegun = false;
  std::optional<Parser> Reading;
};

} // namespace

std::unique_ptr<ParsedFile> loadTree(const ParseRequest &Request,
                                     bool &HasBrokenKernel) {
  auto Tree = std::make_unique<OpenTree>(Request.Layers, HasBrokenKernel);
  return Tree->open(Request, MainFile::Empty) ? std::move(Tree) : nullptr;
}

std::unique_ptr<ParsedFile> parseTree(const ParseRequest &Request,
                                      bool &HasBrokenKernel) {
  auto Tree = std::make_unique<OpenTree>(Request.Layers, HasBrokenKernel);
  return Tree->open(Request, MainFile::OfCommand) && Tree->isFlawless()
             ? std::move(Tree)
             : nullptr;
}

} // namespace clang::cuda_launch
