//===- FileLaunches.cpp - One file's launches, by what an edit changes ----===//

#include "Fixes/Framework/FileLaunches.h"

namespace clang::cuda_launch {

template <typename Map, typename Key>
static ArrayRef<const Launch *> lookUp(const Map &Launches, const Key &Wanted) {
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

FileLaunches::FileLaunches(FileAnalysis &File, ProgramText &Text)
    : File(File), Text(Text) {
  for (const Launch *L : File.launches().all()) {
    ByKernel[Text.keyOf(L->Kernel)].push_back(L);
    if (L->Kernel && isAlwaysRejected(File.terms(), *L))
      Rejected[Text.keyOf(L->Kernel)].push_back(L);
    auto Add = [&](const Expr *E) {
      if (!E || E->getBeginLoc().isInvalid())
        return;
      Launches &Sized =
          BySize[Text.of(File.program().unitOf(E)).placeOf(E->getBeginLoc())];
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

ArrayRef<const Launch *> FileLaunches::of(const FunctionDecl *Kernel) const {
  return lookUp(ByKernel, Text.keyOf(Kernel));
}

ArrayRef<const Launch *>
FileLaunches::rejectedOf(const FunctionDecl *Kernel) const {
  return lookUp(Rejected, Text.keyOf(Kernel));
}

ArrayRef<const Launch *> FileLaunches::sizedBy(const Expr *E) const {
  return lookUp(BySize, Text.beginOf(E));
}

} // namespace clang::cuda_launch
