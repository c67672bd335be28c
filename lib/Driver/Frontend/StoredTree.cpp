//===- StoredTree.cpp - The syntax tree of a precompiled file -------------===//

#include "Driver/Frontend/StoredTree.h"
#include "Driver/Frontend/LayerDecls.h"
#include "Source/LostCode.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cuda_launch {

namespace {

/// A parse that stays short of the end of its file, so that it can go on to
/// instantiate templates.
class StoredTree final : public ParsedFile {
public:
  StoredTree(ArrayRef<PchLayer> Layers, bool &HasBrokenKernel)
      : Layers(Layers), HasBrokenKernel(HasBrokenKernel) {}

  ~StoredTree() override {
    Open.reset();
    if (HasBegun)
      Action.EndSourceFile();
  }

  bool load(ParseRequest Request) {
    Request.Layers = Layers;
    Compiler = compilerOnLayers(Request, Errors);
    HasBegun = Compiler && Compiler->createTarget() &&
               Action.BeginSourceFile(
                   *Compiler, Compiler->getFrontendOpts().Inputs.front());
    if (!HasBegun || !Compiler->getASTReader())
      return false;
    Compiler->createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
    Sema &S = Compiler->getSema();
    Open.emplace(preprocessor(), S, /*SkipFunctionBodies=*/false);
    preprocessor().EnterMainSourceFile();
    Open->Initialize();
    // A precompiled file leaves these for its end.
    S.DefineUsedVTables();
    S.PerformPendingInstantiations();
    ast().setTraversalScope(
        precompiledProjectDecls(Layers, Compiler->getASTReader().get()));
    return true;
  }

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
  /// The tree reads from these.
  std::vector<PchLayer> Layers;
  bool &HasBrokenKernel;
  ErrorLog Errors;
  std::unique_ptr<CompilerInstance> Compiler;
  SyntaxOnlyAction Action;
  bool HasBegun = false;
  std::optional<Parser> Open;
};

} // namespace

std::unique_ptr<ParsedFile> loadStoredTree(const ParseRequest &Request,
                                           bool &HasBrokenKernel) {
  auto Tree = std::make_unique<StoredTree>(Request.Layers, HasBrokenKernel);
  return Tree->load(Request) ? std::move(Tree) : nullptr;
}

} // namespace clang::cuda_launch
