//===- FixProof.cpp - The one place where a fix is proved -----------------===//

#include "Fixes/Framework/FixProof.h"
#include "Fixes/Framework/ValueUsers.h"
#include "Program/Callers.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

Launch resized(FileAnalysis &File, const Launch &L,
               llvm::function_ref<NumberRef(NumberRef)> Replace) {
  Launch Changed = L;
  for (NumberRef &Size : llvm::concat<NumberRef>(
           Changed.Grid, Changed.Block, MutableArrayRef(Changed.SharedBytes)))
    Size = File.numbers().recompute(Size, Replace);
  return Changed;
}

void FixProof::assume(const Twine &What) {
  if (std::string Text = What.str();
      !llvm::is_contained(Result.Assumptions, Text))
    Result.Assumptions.push_back(Text);
}

void FixProof::needNoOtherUser(const FunctionDecl *F) {
  Program &Units = file().program();
  const FunctionDecl *Written = asWritten(F);
  // With one file in sight, a function that no header declares is its own.
  bool IsInHeader = !Units.unitOf(F).isInSource(Written->getFirstDecl());
  if (isSharedWithOtherFiles(F) &&
      (Units.seesOtherFiles() ? Units.countOtherUsers(F) > 0 : IsInHeader))
    assume("other files use '" +
           (nameOf(F).empty() ? spell(F) : nameOf(F).str()) +
           "' only as this one does");
}

std::optional<size_t>
FixProof::tryEach(size_t Count,
                  llvm::function_ref<bool(size_t, FixProof &)> Attempt) {
  std::optional<std::pair<size_t, FixProof>> Best;
  for (size_t Which = 0; Which < Count; ++Which) {
    FixProof Trial = *this;
    if (Attempt(Which, Trial) &&
        (!Best || Trial.assumptions() < Best->second.assumptions()))
      Best.emplace(Which, Trial);
    if (Best && Best->second.assumptions() == assumptions())
      break;
  }
  if (!Best)
    return std::nullopt;
  *this = Best->second;
  return Best->first;
}

bool FixProof::holdsFor(ArrayRef<const Launch *> Launches, const Twine &IfOpen,
                        llvm::function_ref<Standing(const Launch &)> Judge) {
  for (const Launch *L : Launches) {
    Standing Found = Judge(*L);
    // If run(n) is only called as run(1024), that launch is in the list too,
    // and decides.
    bool IsCovered = file().launches().isCoveredByCallers(*L);
    if (Found == Standing::Wrong && !IsCovered)
      return false;
    if (Found == Standing::Wrong || (Found == Standing::Open && !IsCovered) ||
        !L->Host->isComplete())
      assume(IfOpen);
    // Other files may pass other values, or make other instantiations.
    const FunctionDecl *Root = L->Host->Root;
    if (Found == Standing::Open ||
        (Root->isTemplateInstantiation() &&
         !file().program().unitOf(Root).isInSource(Root) &&
         !nameOf(Root).empty()))
      needNoOtherUser(Root);
  }
  return true;
}

bool FixProof::awaitsRejectedLaunch(const FunctionDecl *Kernel,
                                    const Expr *Except) const {
  return llvm::any_of(
      Context->rejectedLaunchesOf(Kernel),
      [&](const Launch *L) { return !editor().isWrittenAs(Except, L->Site); });
}

bool FixProof::seesEveryLaunch(const FunctionDecl *Kernel) const {
  SmallVector<SourceLocation> Known;
  for (const KernelMention &Mention : file().index().mentionsOf(Kernel)) {
    if (Mention.Chevrons ? file().launches().at(Mention.Chevrons).empty()
                         : !isOnlyLaunched(*Context, Mention))
      return false;
    Known.push_back(Mention.Name->getLocation());
  }
  return Context->Names.areAll(Kernel, Known);
}

bool FixProof::changeKernel(
    const FunctionDecl *Kernel, const Twine &IfOpen,
    llvm::function_ref<Standing(const KernelView &)> Judge) {
  if (awaitsRejectedLaunch(Kernel))
    return false;
  if (!seesEveryLaunch(Kernel))
    assume("the launches of '" + nameOf(Kernel) +
           "' that are out of sight are like these");
  needNoOtherUser(Kernel);

  return holdsFor(Context->launchesOf(Kernel), IfOpen, [&](const Launch &L) {
    std::optional<Launch> Changed = Resize ? Resize(L) : std::nullopt;
    KernelView View(file(), Changed ? *Changed : L);
    return View.Kernel.isComplete() ? Judge(View) : Standing::Wrong;
  });
}

bool FixProof::changeSizes(
    ArrayRef<const Expr *> Edited, Rewrite Apply,
    llvm::function_ref<Standing(const KernelView &, const KernelView &)>
        Judge) {
  llvm::SetVector<const Launch *> Affected;
  for (const Expr *E : Edited) {
    ValueUsers Users = usersOf(*Context, E);
    if (Users == ValueUsers::Others)
      return false;
    if (Users == ValueUsers::OutOfSight)
      assume("nothing else relies on the old value");
    Affected.insert(Context->launchesSizedBy(E).begin(),
                    Context->launchesSizedBy(E).end());
  }
  Resize = std::move(Apply);
  return holdsFor(
      Affected.getArrayRef(), "this suits every launch that shares the value",
      [&](const Launch &L) {
        std::optional<Launch> After = Resize(L);
        if (!After)
          return Standing::Wrong;
        if (geometryOf(L) == geometryOf(*After) &&
            L.SharedBytes->Value == After->SharedBytes->Value)
          return Standing::Right;
        return Judge(KernelView(file(), L), KernelView(file(), *After));
      });
}

bool FixProof::mayChangeSignature(const FunctionDecl *Kernel) const {
  return !isSharedWithOtherFiles(asWritten(Kernel)) &&
         llvm::all_of(file().index().mentionsOf(Kernel),
                      std::mem_fn(&KernelMention::Chevrons)) &&
         seesEveryLaunch(Kernel);
}

std::optional<ProposedFix> FixProof::conclude(SourceLocation Loc,
                                              const Twine &Action) {
  // Several insertions at one place become one, or their order would be open.
  Fix Joined;
  for (const FixItHint &Edit : Result.Edits) {
    auto *Same = llvm::find_if(Joined, [&](const FixItHint &Other) {
      return Other.RemoveRange.getAsRange() == Edit.RemoveRange.getAsRange();
    });
    if (Same == Joined.end())
      Joined.push_back(Edit);
    else
      Same->CodeToInsert += Edit.CodeToInsert;
  }
  if (Joined.empty())
    return std::nullopt;
  Result.Edits = std::move(Joined);
  Result.Loc = Loc;
  Result.Action = Action.str();
  return Result;
}

} // namespace clang::cuda_launch
