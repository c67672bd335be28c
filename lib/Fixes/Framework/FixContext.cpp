//===- FixContext.cpp - What the fixes of one file look up ----------------===//

#include "Fixes/Framework/FixContext.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

static const Decl *keyOfKernel(const FunctionDecl *Kernel) {
  return Kernel ? asWritten(Kernel)->getCanonicalDecl() : nullptr;
}

template <typename Map, typename Key>
static ArrayRef<const Launch *> lookUp(const Map &Launches, Key Wanted) {
  auto Found = Launches.find(Wanted);
  if (Found == Launches.end())
    return {};
  return Found->second;
}

static bool isAlwaysRejected(sym::TermContext &Terms, const Launch &L) {
  const Target &Any = mostPermissiveTarget();
  return volumeOf(Terms, L.Block)->range().Min > Any.MaxThreadsPerBlock ||
         llvm::any_of(Axes, [&](unsigned Axis) {
           return L.Block[Axis]->Value->range().Min > Any.MaxBlock[Axis] ||
                  L.Grid[Axis]->Value->range().Min > Any.MaxGrid[Axis];
         });
}

FixContext::FixContext(FileAnalysis &File)
    : File(File), Editor(File.ast()), Names(File.ast(), File.preprocessor()),
      Builds(File.ast(), File.preprocessor()) {
  const SourceManager &SM = File.ast().getSourceManager();
  for (const Launch *L : File.launches().all()) {
    ByKernel[keyOfKernel(L->Kernel)].push_back(L);
    if (L->Kernel && isAlwaysRejected(File.terms(), *L))
      Rejected[keyOfKernel(L->Kernel)].push_back(L);
    // By the text, which a template's instantiations and a macro's uses share.
    auto Add = [&](const Expr *E) {
      if (!E || E->getBeginLoc().isInvalid() || !File.program().isAtHome(E))
        return;
      auto &Sized = BySize[SM.getSpellingLoc(E->getBeginLoc())];
      if (Sized.empty() || Sized.back() != L)
        Sized.push_back(L);
    };
    for (const Expr *E : {L->GridArgument, L->BlockArgument, L->SharedArgument})
      Add(E);
    for (NumberRef Size : llvm::concat<const NumberRef>(
             L->Grid, L->Block, ArrayRef(L->SharedBytes)))
      walkSteps(Size, [&](NumberRef N) {
        Add(N->Source);
        return true;
      });
  }
}

ArrayRef<const Launch *>
FixContext::launchesOf(const FunctionDecl *Kernel) const {
  return lookUp(ByKernel, keyOfKernel(Kernel));
}

ArrayRef<const Launch *>
FixContext::rejectedLaunchesOf(const FunctionDecl *Kernel) const {
  return lookUp(Rejected, keyOfKernel(Kernel));
}

ArrayRef<const Launch *> FixContext::launchesSizedBy(const Expr *E) const {
  return lookUp(BySize,
                File.ast().getSourceManager().getSpellingLoc(E->getBeginLoc()));
}

} // namespace clang::cuda_launch
