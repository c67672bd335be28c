//===- Repeats.cpp - Makes one finding of those with one cause ------------===//

#include "Checks/Framework/Repeats.h"
#include "Checks/Framework/NoLint.h"

namespace clang::cuda_launch {

using Origin = std::pair<SourceLocation, SourceLocation>;

static Origin originOf(Program &Units, const Finding &Found) {
  return {Units.locate(Found.Origin.first), Units.locate(Found.Origin.second)};
}

/// Whether the caller that leads to \p Faulty passes a wrong value of its own,
/// as the second in "run(2048); run(4096);" does. \p First is the first finding
/// at the same place.
static bool isCallersOwnFault(Program &Units, const FaultyLaunch &Faulty,
                              const Finding &First) {
  return Faulty.L->Stack &&
         Units.locate(Faulty.Found->Loc) == Units.locate(Faulty.L->Place) &&
         First.Origin.first.isValid() &&
         originOf(Units, First) != originOf(Units, *Faulty.Found);
}

RepeatGroups groupRepeats(Program &Units, ArrayRef<FaultyLaunch> All) {
  struct FirstFinding {
    const Finding *Found;
    SourceLocation ReportedAt;
  };
  llvm::DenseMap<SourceLocation, FirstFinding> ByPlace;
  llvm::DenseMap<Origin, SourceLocation> ByOrigin;
  RepeatGroups Groups;
  for (const FaultyLaunch &Faulty : All) {
    const Finding &Found = *Faulty.Found;
    SourceLocation Own = Units.fileLocOf(Found.Loc);
    auto [Entry, IsNew] = ByPlace.try_emplace(Own, FirstFinding{&Found, Own});
    FirstFinding &First = Entry->second;
    // Where the cause is reported already, or else \p Place.
    auto PlaceOfOrigin = [&](SourceLocation Place) {
      return ByOrigin.try_emplace(originOf(Units, Found), Place).first->second;
    };

    SourceLocation ReportAt = First.ReportedAt;
    if (Found.Origin.first.isValid() &&
        !mayBeSilenced(Units.home().ast().getSourceManager(), Own)) {
      if (IsNew)
        ReportAt = First.ReportedAt = PlaceOfOrigin(Own);
      else if (isCallersOwnFault(Units, Faulty, *First.Found))
        ReportAt = PlaceOfOrigin(
            Units.fileLocOf(outermostCall(Faulty.L->Stack, Faulty.L->Place)));
    }
    Groups[ReportAt].push_back(Faulty);
  }
  return Groups;
}

Finding mergeRepeats(Program &Units, SourceLocation Place,
                     ArrayRef<FaultyLaunch> Group, const FaultyLaunch &Shown) {
  // A launch that is wrong for any caller is listed once, and any other once
  // for each call that makes it so.
  llvm::SmallDenseSet<const Expr *> WrongInItself;
  for (const FaultyLaunch &Faulty : Group)
    if (!Faulty.L->Stack)
      WrongInItself.insert(Faulty.L->Place);
  auto PlaceOf = [&](const Launch *L) {
    const Expr *Blamed = WrongInItself.contains(L->Place)
                             ? L->Place
                             : outermostCall(L->Stack, L->Place);
    return Units.fileLocOf(Blamed);
  };

  Finding Merged = *Shown.Found;
  if (Units.fileLocOf(Merged.Loc) != Place) {
    llvm::erase_if(Merged.Notes, [&](const Note &N) {
      return Units.fileLocOf(N.Loc) == Place;
    });
    Merged.note(std::exchange(Merged.Loc, Location::atHome(Place)),
                notes::ReachesLaunch);
  }
  llvm::SmallDenseSet<SourceLocation> Listed = {PlaceOf(Shown.L)};
  for (const FaultyLaunch &Faulty : Group)
    if (Listed.insert(PlaceOf(Faulty.L)).second)
      Merged.note(Location::atHome(PlaceOf(Faulty.L)), notes::SameFault);
  return Merged;
}

} // namespace clang::cuda_launch
