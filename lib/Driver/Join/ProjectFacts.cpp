//===- ProjectFacts.cpp - Joins the summaries of all files ----------------===//

#include "Driver/Join/ProjectFacts.h"
#include "llvm/ADT/SetVector.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

ProjectFacts::ProjectFacts(ArrayRef<FileJob> Jobs,
                           ArrayRef<FileJob> HostCallers) {
  for (const FileJob &Origin : concat<const FileJob>(Jobs, HostCallers)) {
    const FileSummary &Summary = Origin.Result.Summary;
    for (const CallSummary &Call : Summary.Calls)
      Calls[Call.Callee].push_back(&Call);
    for (const HelperSummary &Helper : Summary.Helpers)
      Definitions[Helper.Function].push_back(&Helper);
    if (!Summary.OptIns.empty() || !Summary.HandedOn.empty())
      KernelUsers.push_back(&Summary);
  }
}

bool ProjectFacts::neverRead(ArrayRef<std::string> Helpers) const {
  SetVector<StringRef> Reached(Helpers.begin(), Helpers.end());
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const auto Found = Definitions.find(Reached[Next]);
    if (Found == Definitions.end())
      return false;
    for (const HelperSummary *Definition : Found->second) {
      if (Definition->MayRead)
        return false;
      Reached.insert(Definition->Helpers.begin(), Definition->Helpers.end());
    }
  }
  return true;
}

std::optional<std::vector<StringRef>>
ProjectFacts::followExits(ArrayRef<std::string> Exits) const {
  std::vector<StringRef> Uncalled;
  SetVector<StringRef> Reached(Exits.begin(), Exits.end());
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const auto Found = Calls.find(Reached[Next]);
    if (Found == Calls.end()) {
      Uncalled.push_back(Reached[Next]);
      continue;
    }
    for (const CallSummary *Call : Found->second) {
      if (Call->IsCareless)
        return std::nullopt;
      Reached.insert(Call->Exits.begin(), Call->Exits.end());
    }
  }
  return Uncalled;
}

std::set<std::string>
ProjectFacts::uncalledExits(ArrayRef<FileJob> Jobs) const {
  std::set<std::string> All;
  for (const FileJob &Origin : Jobs)
    for (const Proviso &Needed : Origin.Result.Summary.Provisos)
      if (const auto Uncalled = followExits(Needed.Exits);
          Uncalled && neverRead(Needed.Helpers))
        for (const StringRef Exit : *Uncalled)
          All.emplace(Exit);
  return All;
}

bool ProjectFacts::isOptedInElsewhere(const Proviso &Needed,
                                      const FileSummary &Own) const {
  if (Needed.Kernel.empty())
    return false;
  bool IsHandedOn = false;
  bool HasUnknownOptIn = false;
  for (const FileSummary *File : KernelUsers) {
    const auto OptsInFor = [&](const std::string &Kernel) {
      return is_contained(File->OptIns, std::array{Needed.Check, Kernel});
    };
    const auto IsDefinedHereToo = [&](const std::string &Symbol) {
      return is_contained(Own.Defined, Symbol);
    };
    if (File != &Own && any_of(File->Defined, IsDefinedHereToo))
      continue;
    // The check has weighed the file's own calls.
    if (File != &Own && OptsInFor(Needed.Kernel))
      return true;
    IsHandedOn |= is_contained(File->HandedOn, Needed.Kernel);
    HasUnknownOptIn |= OptsInFor("");
  }
  return IsHandedOn && HasUnknownOptIn;
}

bool ProjectFacts::holds(const Proviso &Needed, const FileSummary &Own) const {
  const auto Uncalled = followExits(Needed.Exits);
  return !isOptedInElsewhere(Needed, Own) && neverRead(Needed.Helpers) &&
         (Needed.Exits.empty() || !Uncalled || !Uncalled->empty());
}

std::vector<const StoredFinding *>
ProjectFacts::findingsOf(const FileResult &Result) const {
  std::map<std::tuple<StringRef, StringRef, unsigned>, bool> Holds;
  for (const Proviso &Needed : Result.Summary.Provisos)
    Holds[{Needed.Check, Needed.File, Needed.Offset}] |=
        holds(Needed, Result.Summary);

  std::vector<const StoredFinding *> Standing;
  for (const StoredFinding &Found : Result.Findings) {
    const auto Entry =
        Holds.find({Found.Check, Found.Warning.File, Found.Warning.Offset});
    if (Entry == Holds.end() || Entry->second)
      Standing.push_back(&Found);
  }
  return Standing;
}

std::vector<LaunchReport>
ProjectFacts::launchesOf(const FileResult &Result) const {
  struct Standing {
    bool Holds = false;
    /// Whether the file by itself could not tell.
    bool NeededHelpers = false;
  };
  std::map<std::tuple<StringRef, StringRef, unsigned, unsigned>, Standing>
      ByPlace;
  for (const Proviso &Needed : Result.Summary.Provisos) {
    Standing &Entry =
        ByPlace[{Needed.Check, Needed.File, Needed.Line, Needed.Column}];
    Entry.Holds |= holds(Needed, Result.Summary);
    Entry.NeededHelpers |= !Needed.Helpers.empty();
  }

  std::vector<LaunchReport> Launches = Result.Launches;
  for (LaunchReport &Launch : Launches) {
    for (CheckVerdict &Judged : Launch.Verdicts) {
      const auto Entry =
          ByPlace.find({Judged.Check, Launch.File, Launch.Line, Launch.Column});
      if (Entry == ByPlace.end())
        continue;
      const auto [Holds, NeededHelpers] = Entry->second;
      if (!Holds && Judged.Kind == Verdict::Faulty)
        Judged = {Judged.Check, Verdict::Unknown,
                  "other files of the project see to it"};
      else if (Holds && NeededHelpers && Judged.Kind == Verdict::Unknown)
        Judged = {Judged.Check, Verdict::Faulty,
                  "other files of the project do not see to it"};
    }
  }
  return Launches;
}

} // namespace clang::cuda_launch
