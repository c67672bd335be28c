//===- ParsedSites.cpp - The launches in an AST and its templates ---------===//

#include "Driver/Frontend/ParsedSites.h"
#include "CudaApi/CudaApi.h"
#include "Support/Paths.h"
#include "Support/WrittenLaunches.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

static std::optional<LaunchSite> siteAt(SourceLocation Loc,
                                        const SourceManager &SM) {
  const OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getFileID(Loc));
  if (!File)
    return std::nullopt;
  return LaunchSite{canonicalPath(SM.getFileManager().getVirtualFileSystem(),
                                  File->getName()),
                    SM.getSpellingLineNumber(Loc),
                    SM.getSpellingColumnNumber(Loc)};
}

/// In a template, the callee may not be resolved yet.
static StringRef calleeName(const CallExpr *Call) {
  const Expr *Callee = Call->getCallee()->IgnoreParenImpCasts();
  DeclarationName Name;
  if (const auto *Resolved = dyn_cast<DeclRefExpr>(Callee))
    Name = Resolved->getDecl()->getDeclName();
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee))
    Name = Overloads->getName();
  const IdentifierInfo *Word = Name.getAsIdentifierInfo();
  return Word ? Word->getName() : "";
}

namespace {

class SiteFinder : public RecursiveASTVisitor<SiteFinder> {
public:
  explicit SiteFinder(const SourceManager &SM) : SM(SM) {}

  bool shouldVisitTemplateInstantiations() const { return true; }
  /// The instantiations of a generic lambda are in its implicit class.
  bool shouldVisitImplicitCode() const { return true; }

  bool TraverseDecl(Decl *D) {
    const auto *Function = dyn_cast_if_present<FunctionDecl>(D);
    if (!Function)
      return RecursiveASTVisitor::TraverseDecl(D);
    // Kernels are the bulk of the code, and are instantiated many times over.
    if (Function->hasAttr<CUDAGlobalAttr>())
      return true;
    const llvm::SaveAndRestore Entered(InTemplate, Function->isTemplated());
    return RecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitCallExpr(const CallExpr *Call) {
    const LaunchSite::Stage Stage =
        InTemplate ? LaunchSite::Uninstantiated : LaunchSite::Compiled;
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call))
      note(Launch->getConfig()->getBeginLoc(), Stage);
    else if (isApi(calleeName(Call), Api::MultiDeviceLaunch))
      note(Call->getCallee()->getExprLoc(), LaunchSite::Unsupported);
    else if (isLaunchFunction(calleeName(Call)))
      note(Call->getCallee()->getExprLoc(), Stage);
    return true;
  }

  llvm::MapVector<SourceLocation, LaunchSite::Stage> Stages;

private:
  void note(SourceLocation Loc, LaunchSite::Stage Stage) {
    if (SM.isInSystemHeader(SM.getFileLoc(Loc)))
      return;
    advance(SM.getFileLoc(Loc), Stage);
    // Another file may have skipped the definition of the macro.
    if (Stage == LaunchSite::Compiled)
      advance(SM.getSpellingLoc(Loc), Stage);
  }

  void advance(SourceLocation Loc, LaunchSite::Stage Stage) {
    Stages[Loc] = std::max(Stages.lookup(Loc), Stage);
  }

  const SourceManager &SM;
  bool InTemplate = false;
};

} // namespace

std::vector<LaunchSite> findParsedSites(ArrayRef<Decl *> Scope,
                                        const SourceManager &SM) {
  SiteFinder Finder(SM);
  for (Decl *D : Scope)
    Finder.TraverseDecl(D);
  std::vector<LaunchSite> Sites;
  for (const auto &[Loc, Stage] : Finder.Stages) {
    if (std::optional<LaunchSite> Site = siteAt(Loc, SM)) {
      Site->Reached = Stage;
      Sites.push_back(std::move(*Site));
    }
  }
  return Sites;
}

} // namespace clang::cuda_launch
