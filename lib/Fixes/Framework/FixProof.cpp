//===- FixProof.cpp - The one place where a fix is proved -----------------===//

#include "Fixes/Framework/FixProof.h"
#include "Fixes/Framework/KernelUsers.h"
#include "Fixes/Framework/ValueUsers.h"
#include "Program/Callers.h"
#include "Source/Syntax.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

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

static std::string areLikeThisFile(const FunctionDecl *F) {
  return "other files use '" +
         (nameOf(F).empty() ? spell(F) : nameOf(F).str()) +
         "' only as this one does";
}

void FixProof::needNoOtherUser(const FunctionDecl *F) {
  // With one file in sight, a function that no header declares is its own.
  bool IsOwn = !file().program().seesOtherFiles() &&
               text().of(F).Code.isInSource(asWritten(F)->getFirstDecl());
  if (!IsOwn && Context->mayBeUsedBeyond(F, Judged))
    assume(areLikeThisFile(F));
}

void FixProof::needEveryCaller(FileAnalysis &File, const Launch &L) {
  Program &Units = File.program();
  const FunctionDecl *Root = L.Host->Root;
  // The calls of a header's function are among the launches of each file that
  // has a copy of it.
  if (!Units.seesOtherFiles() || !isOfferedToOthers(Units, Root))
    needNoOtherUser(Root);
  else if (!File.launches().isCoveredByCallers(L) &&
           Units.countOtherUsers(Root) > 0)
    assume(areLikeThisFile(Root));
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

bool FixProof::holdsFor(FileAnalysis &File, ArrayRef<const Launch *> Launches,
                        const Twine &IfOpen,
                        llvm::function_ref<Standing(const Launch &)> Judge) {
  for (const Launch *L : Launches) {
    // Another file's analysis has accounts of its own.
    std::optional<Budgets::Charge> Trials;
    if (&File != &file())
      Trials.emplace(File.budgets(), "fix", *L);
    Standing Found = Judge(*L);
    // If run(n) is only called as run(1024), that launch is in the list too,
    // and decides.
    bool IsCovered = File.launches().isCoveredByCallers(*L);
    if (Found == Standing::Wrong && !IsCovered)
      return false;
    if (Found == Standing::Wrong || (Found == Standing::Open && !IsCovered) ||
        !L->Host->isComplete())
      assume(IfOpen);
    // Other files may pass other values, or make other instantiations.
    const FunctionDecl *Root = L->Host->Root;
    if (Found == Standing::Open ||
        (Root->isTemplateInstantiation() &&
         !File.program().unitOf(Root).isInSource(Root) &&
         !nameOf(Root).empty()))
      needEveryCaller(File, *L);
  }
  return true;
}

bool FixProof::awaitsRejectedLaunch(const FunctionDecl *Kernel,
                                    const Expr *Except) const {
  return llvm::any_of(
      Context->Launches.rejectedOf(Kernel),
      [&](const Launch *L) { return !text().isWrittenAs(Except, L->Site); });
}

static SmallVector<StringRef, 1> filesOf(const KernelUsers &Users) {
  return llvm::to_vector<1>(llvm::map_range(Users.Files, [](KernelUser User) {
    return User.Launches->unit().file();
  }));
}

bool FixProof::holdsForLaunchesOf(
    const FunctionDecl *Kernel, const Twine &IfOpen,
    llvm::function_ref<Standing(const Launch &)> Judge) {
  if (!Kernel)
    return holdsFor(file(), Context->Launches.of(Kernel), IfOpen, Judge);
  KernelUsers Users = usersOfKernel(*Context, Kernel);
  Judged = filesOf(Users);
  if (!Users.ShowEveryLaunch && file().program().seesOtherFiles() &&
      Context->mayBeUsedBeyond(Kernel, /*Known=*/{}))
    assume(IfOpen);
  return llvm::all_of(Users.Files, [&](KernelUser User) {
    return holdsFor(User.Launches->File, User.Launches->of(Kernel), IfOpen,
                    Judge);
  });
}

bool FixProof::changeKernel(
    const FunctionDecl *Kernel, const Twine &IfOpen,
    llvm::function_ref<Standing(const KernelView &)> Judge) {
  KernelUsers Users = usersOfKernel(*Context, Kernel);
  Judged = filesOf(Users);
  if (!Users.ShowEveryLaunch)
    assume("the launches of '" + nameOf(Kernel) +
           "' that are out of sight are like these");
  if (!file().program().seesOtherFiles())
    needNoOtherUser(Kernel);

  return llvm::all_of(Users.Files, [&](KernelUser User) {
    const FileLaunches &In = *User.Launches;
    return In.rejectedOf(Kernel).empty() &&
           holdsFor(In.File, In.of(Kernel), IfOpen, [&](const Launch &L) {
             std::optional<Launch> Changed =
                 Resize ? Resize(In.File, L) : std::nullopt;
             KernelView View(In.File, Changed ? *Changed : L);
             return View.Kernel.isComplete() ? Judge(View) : Standing::Wrong;
           });
  });
}

namespace {
/// The launches that an edit of sizes changes, by the file that has them.
struct SizedLaunches {
  /// Adds those that \p E has a part in. Returns false if one that it may reach
  /// by its \p Flow is not among them.
  bool add(FixContext &Context, const Expr *E, const ValueFlow &Flow);

  llvm::MapVector<const FileLaunches *, llvm::SetVector<const Launch *>> ByFile;
};
} // namespace

bool SizedLaunches::add(FixContext &Context, const Expr *E,
                        const ValueFlow &Flow) {
  auto AddFile = [&](const FileLaunches &In) {
    ByFile[&In].insert(In.sizedBy(E).begin(), In.sizedBy(E).end());
  };
  AddFile(Context.Launches);
  const Program &Units = Context.File.program();
  bool HasAll = true;
  for (const CallExpr *Site : Flow.Sites) {
    if (Units.isAtHome(Site) && Units.isAtHome(E))
      continue;
    const FileLaunches *In = Context.launchesIn(Units.unitOf(Site).file());
    if (In)
      AddFile(*In);
    HasAll &= In && llvm::any_of(In->sizedBy(E), [&](const Launch *L) {
                return Context.Text.isWrittenAs(L->Site, Site);
              });
  }
  return HasAll;
}

bool FixProof::changeSizes(
    ArrayRef<const Expr *> Edited, Rewrite Apply,
    llvm::function_ref<Standing(const KernelView &, const KernelView &)>
        Judge) {
  SizedLaunches Affected;
  for (const Expr *E : Edited) {
    ValueFlow Flow = flowOf(*Context, E);
    if (Flow.Users == ValueUsers::Others)
      return false;
    if (!Affected.add(*Context, E, Flow) ||
        Flow.Users == ValueUsers::OutOfSight)
      assume("nothing else relies on the old value");
  }
  Resize = std::move(Apply);
  Judged.clear();
  return llvm::all_of(Affected.ByFile, [&](const auto &Entry) {
    FileAnalysis &File = Entry.first->File;
    return holdsFor(
        File, Entry.second.getArrayRef(),
        "this suits every launch that shares the value", [&](const Launch &L) {
          std::optional<Launch> After = Resize(File, L);
          if (!After)
            return Standing::Wrong;
          if (geometryOf(L) == geometryOf(*After) &&
              L.SharedBytes->Value == After->SharedBytes->Value)
            return Standing::Right;
          return Judge(KernelView(File, L), KernelView(File, *After));
        });
  });
}

std::optional<ProposedFix> FixProof::conclude(Location Loc,
                                              const Twine &Action) {
  // Several insertions at one place become one, or their order would be open.
  Fix Joined;
  for (const FixItHint &Edit : Result.Edits) {
    if (Edit.RemoveRange.isInvalid())
      return std::nullopt;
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
  Result.Loc = file().program().locate(Loc);
  Result.Action = Action.str();
  return Result;
}

} // namespace clang::cuda_launch
