//===- Dialect.cpp - Makes Clang read a file as nvcc does -----------------===//
//
// A plug-in takes part in every parse, whether the command, clangd or
// clang-tidy has started it.
//
//===----------------------------------------------------------------------===//

#include "Dialect/Dialect.h"
#include "Dialect/Chevrons.h"
#include "Dialect/DeclarationHook.h"
#include "Dialect/ExecutionSpaces.h"
#include "Dialect/MacroShield.h"
#include "Dialect/SharedVariables.h"
#include "Dialect/ToleratedErrors.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/SemaConsumer.h"

namespace clang::cuda_launch {

namespace {

class DialectConsumer : public SemaConsumer, ASTMutationListener {
  void InitializeSema(Sema &S) override { Hook.install(S); }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    if (auto *Class = dyn_cast<CXXRecordDecl>(Tag))
      freeDefaultedMembers(Class);
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

  void DeclarationMarkedUsed(const Decl *D) override {
    restoreSharedVariable(const_cast<Decl *>(D));
  }

  DeclarationHook Hook;
};

class DialectAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (!Compiler.getLangOpts().CUDA)
      return std::make_unique<ASTConsumer>();
    // nvcc folds more initialisers than Clang, and SharedVariables needs it.
    Compiler.getLangOpts().GPUAllowDeviceInit = true;
    acceptChevronsOfNvcc(Compiler.getPreprocessor());
    shieldPreludeFromMacros(Compiler.getPreprocessor());
    tolerateErrors(Compiler);
    return std::make_unique<DialectConsumer>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

DialectRegistration::DialectRegistration() {
  DeclarationHook::registerAttribute();
  static const FrontendPluginRegistry::Add<DialectAction> Entry(
      "cuda-launch-dialect", "Accepts what nvcc does.");
}

} // namespace clang::cuda_launch
