//===- Selection.cpp - From the files' results to one report --------------===//

#include "Driver/Selection.h"
#include "Checks/Framework/FaultNotes.h"
#include "Driver/OtherUsers.h"
#include "Driver/ProjectFacts.h"
#include "Driver/UnseenLaunches.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace clang::cuda_launch {
namespace {

/// A finding, and the job that made it.
struct Candidate {
  const StoredFinding *Found;
  const Job *Origin;
  /// What its fix needs of other files, or null.
  const FixProviso *Needed;

  auto place() const {
    return std::tie(Found->Warning.File, Found->Warning.Offset, Found->Check);
  }
};

using Candidates = std::vector<Candidate>;

/// clang-tidy's header filters, applied to real paths. The paths that Clang
/// has depend on which includes were precompiled.
class HeaderFilter {
public:
  explicit HeaderFilter(const Job &Origin)
      : MainFile(Origin.Command.Filename),
        Include(Origin.Options.HeaderFilterRegex.value_or("")),
        Exclude(Origin.Options.ExcludeHeaderFilterRegex.value_or("")) {}

  bool accepts(StringRef File) const {
    return File == MainFile || (Include.match(File) && !Exclude.match(File));
  }

private:
  StringRef MainFile;
  /// An empty pattern matches nothing.
  Regex Include, Exclude;
};

} // namespace

/// Whether \p Test holds for the warning, or for a note that has a place.
static bool anyPlace(const StoredFinding &Found,
                     function_ref<bool(const Message &)> Test) {
  return Test(Found.Warning) || any_of(Found.Notes, [&](const Message &Note) {
           return !Note.File.empty() && Test(Note);
         });
}

/// Puts the fix on the warning if it was on a note only for the sake of other
/// files, and each that may use its functions has proved the same fix.
static void promoteFix(StoredFinding &Found, const Candidate &Own,
                       ArrayRef<Candidate> AtPlace, OtherUsers &Others) {
  if (!Own.Needed)
    return;
  const auto EditsOf = [](const Candidate &C) {
    return to_vector(
        map_range(C.Found->Notes.back().Fix, std::mem_fn(&Edit::key)));
  };
  SmallVector<StringRef> Agreeing;
  for (const Candidate &Other : AtPlace) {
    if (!Other.Needed || EditsOf(Other) != EditsOf(Own))
      return;
    Agreeing.push_back(Other.Origin->Command.Filename);
  }
  if (Others.exist(*Own.Needed, Agreeing))
    return;
  Found.Warning.Fix = std::move(Found.Notes.back().Fix);
  Found.Notes.pop_back();
}

/// Adds the launches that \p Other lists, and \p Found does not.
static void addLaunchNotes(StoredFinding &Found, const StoredFinding &Other) {
  for (const Message &Note : Other.Notes) {
    const auto IsSame = [&](const Message &Known) {
      return Known.File == Note.File && Known.Offset == Note.Offset;
    };
    if (Note.Text == notes::LosesError && none_of(Found.Notes, IsSame))
      Found.Notes.push_back(Note);
  }
}

/// Keeps at each place what the first file to report there said.
static std::vector<StoredFinding> joinByPlace(Candidates All,
                                              OtherUsers &Others) {
  const auto Key = [](const Candidate &C) {
    return std::tuple(C.place(), C.Origin, C.Found);
  };
  sort(All,
       [&](const Candidate &A, const Candidate &B) { return Key(A) < Key(B); });
  std::vector<StoredFinding> Joined;
  for (ArrayRef<Candidate> Rest = All; !Rest.empty();) {
    const Candidate &First = Rest.front();
    const ArrayRef<Candidate> AtPlace = Rest.take_while(
        [&](const Candidate &C) { return C.place() == First.place(); });
    Rest = Rest.drop_front(AtPlace.size());
    Joined.push_back(*First.Found);
    promoteFix(Joined.back(), First, AtPlace, Others);
    for (const Candidate &Next : AtPlace.drop_front()) {
      if (Next.Origin != First.Origin)
        addLaunchNotes(Joined.back(), *Next.Found);
      else if (Next.Found->Warning.Text != Joined.back().Warning.Text)
        Joined.push_back(*Next.Found);
    }
  }
  return Joined;
}

static void sortLaunches(std::vector<LaunchReport> &Launches) {
  const auto Key = [](const LaunchReport &L) {
    return std::tie(L.File, L.Line, L.Column, L.Kernel, L.Caller, L.Grid,
                    L.Block, L.SharedMemory);
  };
  // Of the same launch in several files, the most worrying account is kept.
  const auto Concern = [](const LaunchReport &L) {
    const auto Count = [&](Verdict Outcome) {
      return count_if(L.Verdicts, [Outcome](const CheckVerdict &Judged) {
        return Judged.Kind == Outcome;
      });
    };
    return std::pair(Count(Verdict::Faulty), Count(Verdict::Unknown));
  };
  sort(Launches, [&](const LaunchReport &A, const LaunchReport &B) {
    return Key(A) == Key(B) ? Concern(A) > Concern(B) : Key(A) < Key(B);
  });
  Launches.erase(
      unique(Launches, [&](const LaunchReport &A,
                           const LaunchReport &B) { return Key(A) == Key(B); }),
      Launches.end());
}

static ProjectFacts factsOf(ArrayRef<Job> Jobs, const Selection &Wanted) {
  return Wanted.IsWholeProject ? ProjectFacts(Jobs, Wanted.HostCallers)
                               : ProjectFacts();
}

/// The findings in the files that are wanted.
static std::vector<StoredFinding>
gather(ArrayRef<Job> Jobs, const Selection &Wanted, Sources &Files) {
  const ProjectFacts Facts = factsOf(Jobs, Wanted);
  Candidates All;
  for (const Job &Origin : Jobs) {
    if (Origin.Result.Failed)
      continue;
    const HeaderFilter Headers(Origin);
    const auto IsShown = [&](const Message &Said) {
      return Headers.accepts(Said.File);
    };
    std::map<std::tuple<StringRef, unsigned, StringRef>, const FixProviso *>
        Needs;
    for (const FixProviso &Needed : Origin.Result.Summary.FixProvisos)
      Needs[{Needed.File, Needed.Offset, Needed.Check}] = &Needed;
    for (const StoredFinding *Found : Facts.findingsOf(Origin.Result))
      if (anyPlace(*Found, IsShown) && !Wanted.isExcluded(Found->Warning.File))
        All.push_back({Found, &Origin,
                       Needs[{Found->Warning.File, Found->Warning.Offset,
                              Found->Check}]});
  }
  OtherUsers Others(Files, Wanted.Root);
  return joinByPlace(std::move(All), Others);
}

Report Selection::findings(ArrayRef<Job> Jobs, Sources &Files) const {
  Report Outcome{Files, Root};
  const std::vector<StoredFinding> Joined = gather(Jobs, *this, Files);
  const auto All = to_vector(make_pointer_range(Joined));
  const BitVector IsOld =
      Past ? Past->recognise(All, Files) : BitVector(All.size());

  // Of findings that look alike, the baseline means the old ones.
  Baseline Unused = Accepted.value_or(Baseline());
  const auto IsAccepted = [&](const StoredFinding *Found) {
    const auto ShowsAcceptedFault = [&](const Message &Note) {
      return is_contained(notes::All, StringRef(Note.Text)) &&
             Accepted->acceptsCausesOf(
                 Outcome.identity(Found->Check, Note, BaselineRoot));
    };
    return Accepted && (Unused.take(Outcome.identity(*Found, BaselineRoot)) ||
                        any_of(Found->Notes, ShowsAcceptedFault));
  };
  for (const unsigned Index : IsOld.set_bits())
    ++(IsAccepted(All[Index]) ? Outcome.Accepted : Outcome.Old);
  for (const auto &[Index, Found] : enumerate(All)) {
    if (IsOld[Index])
      continue;
    if (IsAccepted(Found))
      ++Outcome.Accepted;
    else
      Outcome.Findings.push_back(*Found);
  }

  const auto IsExcluded = [&](const Edit &Change) {
    return isExcluded(Change.File);
  };
  for (StoredFinding &Found : Outcome.Findings)
    for (Message &Said :
         concat<Message>(MutableArrayRef(Found.Warning), Found.Notes))
      if (any_of(Said.Fix, IsExcluded))
        Said.Fix.clear();
  return Outcome;
}

static void addLaunches(ArrayRef<Job> Jobs, const Selection &Wanted,
                        Report &Outcome) {
  const ProjectFacts Facts = factsOf(Jobs, Wanted);
  UnseenLaunches Unseen;
  for (const Job &Origin : Jobs) {
    if (Origin.Result.Failed)
      continue;
    const HeaderFilter Headers(Origin);
    const auto IsShown = [&](StringRef File) {
      return Headers.accepts(File) && !Wanted.isExcluded(File);
    };
    for (const LaunchReport &Launch : Facts.launchesOf(Origin.Result))
      if (IsShown(Launch.File))
        Outcome.Launches.push_back(Launch);
    for (const LaunchSite &Site : Origin.Result.Sites)
      if (Site.Reached == LaunchSite::Compiled || IsShown(Site.File))
        Unseen.add(Site);
  }
  sortLaunches(Outcome.Launches);

  std::vector<std::string> Headers = Wanted.Headers;
  erase_if(Headers, [&](StringRef File) {
    const auto IsItsOwn = [&](const Job &J) {
      return J.Command.Filename == File;
    };
    return Wanted.isExcluded(File) ||
           (Wanted.IsShard && none_of(Jobs, IsItsOwn));
  });
  Unseen.addUnread(Headers, Jobs, Outcome.Files);
  Outcome.Unseen = Unseen.list();
}

static void addFiles(ArrayRef<Job> Jobs, const Selection &Wanted,
                     Report &Outcome) {
  // A file with several commands counts once, and as failed if one of them did.
  std::map<StringRef, Failure> Failed;
  std::set<StringRef> Counted;
  for (const Job &Origin : Jobs) {
    const std::string &File = Origin.Command.Filename;
    const std::optional<Failure> &Why = Origin.Result.Failed;
    // A header need not compile alone. Its launches are among the unseen.
    if (Why && !Why->File.empty() && binary_search(Wanted.Headers, File))
      Counted.insert(File);
    else if (Why)
      Failed.emplace(File, *Why);
  }
  for (const Job &Caller : Wanted.HostCallers) {
    if (std::optional<Failure> Why = Caller.Result.Failed) {
      Why->Cure = "it calls a launcher and may read its error; " + Why->Cure;
      Failed.emplace(Caller.Command.Filename, std::move(*Why));
    }
  }
  for (const auto &[File, Why] : Wanted.Skipped)
    Failed.emplace(File, Why);
  if (Failed.empty() && Outcome.Launches.empty())
    for (const UnseenLaunch &Launch : Outcome.Unseen)
      if (!Launch.Cure.empty())
        Failed.emplace(Launch.File, asFailure(Launch, Outcome.Files));

  for (const Job &Origin : Jobs) {
    const std::string &File = Origin.Command.Filename;
    if (!Failed.count(File) && Counted.insert(File).second) {
      ++Outcome.FilesAnalysed;
      Outcome.FilesFromCache += Origin.FromCache;
    }
  }
  for (const auto &[File, Why] : Failed)
    Outcome.Failures.push_back({File.str(), Why});
}

Report Selection::report(ArrayRef<Job> Jobs, Sources &Files) const {
  Report Outcome = findings(Jobs, Files);
  addLaunches(Jobs, *this, Outcome);
  addFiles(Jobs, *this, Outcome);
  return Outcome;
}

} // namespace clang::cuda_launch
