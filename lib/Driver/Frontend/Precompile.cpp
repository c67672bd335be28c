//===- Precompile.cpp - Makes a precompiled layer -------------------------===//

#include "Driver/Frontend/Precompile.h"
#include "Driver/Frontend/RemovedSites.h"
#include "Driver/Frontend/Repairs.h"
#include "Driver/Frontend/Salvage.h"
#include "Driver/Frontend/SkipBodies.h"
#include "Driver/Results/Serialization.h"
#include "Source/HeldBackKernels.h"
#include "Support/Compat.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTWriter.h"

namespace clang::cuda_launch {

namespace {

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
  LayerWriter(CompilerInstance &Compiler, bool HoldsBackKernels,
              std::optional<std::string> &Payload)
      : InMemory(Compiler, std::make_shared<PCHBuffer>(),
                 /*AllowASTWithErrors=*/false,
                 /*IncludeTimestamps=*/false),
        Compiler(Compiler), HoldsBackKernels(HoldsBackKernels),
        Payload(Payload) {
    auto Owned = std::make_unique<DirectiveLog>(
        Compiler.getPreprocessor().getHeaderSearchInfo());
    Directives = Owned.get();
    Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));
    logRemovedSites(Compiler.getPreprocessor(), Removed);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *F) override {
    if (HoldsBackKernels)
      holdBackIfKernel(F, Compiler.getSema());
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
    Payload = PchPayload{{getPCH().data(), getPCH().size()},
                         std::move(Ids),
                         llvm::join(Directives->SystemIncludes.keys(), "\n"),
                         llvm::join(Directives->TestedMacros.keys(), "\n"),
                         serialize(Removed)}
                  .str();
  }

private:
  CompilerInstance &Compiler;
  bool HoldsBackKernels;
  const DirectiveLog *Directives;
  std::vector<LaunchSite> Removed;
  std::optional<std::string> &Payload;
};

class PrecompileAction : public ASTFrontendAction {
public:
  PrecompileAction(const ParseRequest &Request, Repairs &Mended,
                   ErrorLog &Errors, std::optional<std::string> &Payload)
      : Request(Request), Mended(Mended), Errors(Errors), Payload(Payload) {}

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
    Errors.follow(Compiler, Mended.insertions());
    return skipSystemBodies(
        std::make_unique<LayerWriter>(Compiler, Request.HoldsBackKernels,
                                      Payload),
        [this](ASTContext &AST, ASTConsumer &Writer) {
          if (isUsable(AST))
            Writer.HandleTranslationUnit(AST);
        },
        Request.ToleratesHiddenCode);
  }

  bool isUsable(ASTContext &AST) {
    return Errors.errors().empty() ||
           (!Mended.extend(Errors, getCompilerInstance().getPreprocessor()) &&
            Request.IsWholeUnit &&
            !salvage(AST, parsedProjectDecls(AST), Errors).Certain);
  }

  const ParseRequest &Request;
  Repairs &Mended;
  ErrorLog &Errors;
  std::optional<std::string> &Payload;
};

} // namespace

std::optional<std::string> precompile(const ParseRequest &Request,
                                      StringRef Name, StringRef Source) {
  std::optional<std::string> Payload;
  Repairs::repeat([&](Repairs &Mended, ErrorLog &Errors) {
    runClang(
        Request,
        std::make_unique<PrecompileAction>(Request, Mended, Errors, Payload),
        Errors, layerPath(Name, ".h"), Source);
    if (Request.IsWholeUnit && !Errors.errors().empty() &&
        Errors.errors().front().ID == diag::err_pp_file_not_found)
      Payload = LacksHeader;
  });
  return Payload;
}

} // namespace clang::cuda_launch
