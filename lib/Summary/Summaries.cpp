//===- Summaries.cpp - Describes a file for the others --------------------===//

#include "Summary/Summaries.h"
#include "Faults/OptIns.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"

namespace clang::cuda_launch {

static bool isInMainFile(const FunctionDecl *F) {
  const SourceManager &SM = F->getASTContext().getSourceManager();
  return SM.isInMainFile(SM.getExpansionLoc(F->getLocation()));
}

bool isSharedWithOtherFiles(const FunctionDecl *F) {
  return !F->isMain() && (F->isExternallyVisible() || !isInMainFile(F));
}

std::string keyOf(const FunctionDecl *F) {
  SmallString<128> Key;
  index::generateUSRForDecl(F, Key);
  return Key.str().str();
}

std::vector<std::string> keysOf(ArrayRef<const FunctionDecl *> Functions) {
  auto Keys = llvm::map_range(Functions, keyOf);
  return {Keys.begin(), Keys.end()};
}

Proviso provisoFor(const LaunchErrorReport &Report) {
  Proviso Needed;
  Needed.Helpers = keysOf(Report.Helpers);
  if (!Report.IsLostInFile)
    Needed.Exits = keysOf(Report.Exits);
  return Needed;
}

Proviso provisoOnOptIns(const FunctionDecl *Kernel) {
  Proviso Needed;
  if (Kernel && isSharedWithOtherFiles(Kernel))
    Needed.Kernel = keyOf(Kernel);
  return Needed;
}

void summarizeErrors(const FunctionIndex &Index, ErrorFlow &Flow,
                     ErrorFlow &PastHelpers, FileSummary &Summary) {
  auto AddCall = [&](const FunctionDecl *Callee, const Expr *Call,
                     const FunctionInfo &In) {
    LaunchErrorReport Report = Flow.followCall(Call, In);
    llvm::erase_if(Report.Exits, std::not_fn(isSharedWithOtherFiles));
    Summary.Calls.push_back(
        {keyOf(Callee), Report.IsLostInFile, keysOf(Report.Exits)});
  };

  for (const FunctionInfo &Info : Index.functions()) {
    const FunctionDecl *F = Info.Definition;
    for (const CallExpr *Call : Info.UnseenCalls)
      AddCall(Call->getDirectCallee(), Call, Info);
    // Another file that includes the same launcher does not see these calls.
    if (Info.LeadsToLaunch && !isInMainFile(F))
      for (auto [Caller, Call] : Info.Callers)
        AddCall(F, Call, *Caller);
    if (isInMainFile(F) && isSharedWithOtherFiles(F) && !F->isInlined()) {
      ErrorFate Fate = PastHelpers.fateOnEntering(Info);
      Summary.Helpers.push_back({keyOf(F),
                                 Fate.Read || Fate.Unseen || Fate.isSettled(),
                                 keysOf(Fate.Helpers)});
    }
  }
}

void summarizeOptIns(FileAnalysis &File, OptIn::Attribute What, StringRef Check,
                     FileSummary &Summary) {
  for (const OptIn *Call : optInsOf(File))
    if (Call->What == What)
      Summary.OptIns.push_back(
          {Check.str(), Call->Kernel ? keyOf(Call->Kernel) : ""});
  if (hasUnseenOptIns(File))
    Summary.OptIns.push_back({Check.str(), ""});
}

void summarizeKernels(FileAnalysis &File, FileSummary &Summary) {
  Summary.HandedOn = keysOf(File.index().handedOnKernels());
  llvm::SetVector<const FunctionDecl *> Named;
  for (const FunctionInfo &Info : File.index().functions())
    if (Info.Definition->isMain())
      Named.insert(Info.Definition);
  for (const Launch *L : File.launches().all())
    Named.insert(L->Kernel);
  Named.insert(File.index().handedOnKernels().begin(),
               File.index().handedOnKernels().end());
  for (const FunctionDecl *F : Named)
    if (const FunctionDecl *Definition = F ? F->getDefinition() : nullptr;
        Definition && isInMainFile(Definition))
      Summary.Defined.push_back(keyOf(Definition));
}

} // namespace clang::cuda_launch
