//===- Selection.cpp - From the files' results to one report --------------===//

#include "Selection.h"
#include "ProjectFacts.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace clang::cuda_launch {
namespace {

/// A finding, and the job that made it.
struct Candidate {
  const StoredFinding *Found;
  const Job *Origin;
  /// Whether it touches a line that has changed, if that matters.
  bool IsRecent = true;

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

/// Keeps at each place what the first file to report there said.
static void keepOncePerPlace(Candidates &All) {
  // A header's finding may lead to a changed line from only one of the files.
  const auto Key = [](const Candidate &C) {
    return std::tuple(C.place(), !C.IsRecent, C.Origin, C.Found);
  };
  sort(All,
       [&](const Candidate &A, const Candidate &B) { return Key(A) < Key(B); });
  Candidates Kept;
  for (const Candidate &Next : All)
    if (Kept.empty() || Kept.back().place() != Next.place() ||
        Kept.back().Origin == Next.Origin)
      Kept.push_back(Next);
  All = std::move(Kept);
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
        return Judged.Outcome == Outcome;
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

/// Counts the files, and returns the findings in files that are wanted.
static Candidates gather(ArrayRef<Job> Jobs, const Exclusions &Excluded,
                         const ProjectFacts &Facts, Report &Outcome) {
  Candidates All;
  std::set<StringRef> Parsed, Failed;
  for (const Job &Origin : Jobs) {
    const std::string &File = Origin.Command.Filename;
    if (Origin.Result.Failed) {
      if (Failed.insert(File).second)
        Outcome.Failures.push_back({File, *Origin.Result.Failed});
      continue;
    }
    const HeaderFilter Headers(Origin);
    const auto IsShown = [&](const Message &Said) {
      return Headers.accepts(Said.File);
    };
    for (const StoredFinding *Found : Facts.findingsOf(Origin.Result))
      if (anyPlace(*Found, IsShown) &&
          !Excluded.contains(Found->Warning.File, Outcome.Root))
        All.push_back({Found, &Origin});
    for (const LaunchReport &Launch : Facts.launchesOf(Origin.Result))
      if (Headers.accepts(Launch.File) &&
          !Excluded.contains(Launch.File, Outcome.Root))
        Outcome.Launches.push_back(Launch);
  }
  // A file with several commands counts once, and as failed if one of them did.
  for (const Job &Origin : Jobs) {
    const std::string &File = Origin.Command.Filename;
    if (!Failed.count(File) && Parsed.insert(File).second)
      Outcome.FilesFromCache += Origin.FromCache;
  }
  Outcome.FilesAnalysed = Parsed.size();
  return All;
}

Report Selection::report(ArrayRef<Job> Jobs, Sources &Files) const {
  Report Outcome{Files, Root};
  Candidates All =
      gather(Jobs, Excluded,
             IsWholeProject ? ProjectFacts(Jobs, HostCallers) : ProjectFacts(),
             Outcome);
  sortLaunches(Outcome.Launches);

  const auto HasChanged = [&](const Message &Said) {
    const unsigned Offset = Files.originalOffset(Said.File, Said.Offset);
    return Changed->contains(Said.File, Files.original(Said.File).line(Offset));
  };
  for (Candidate &Next : All)
    Next.IsRecent = !Changed || anyPlace(*Next.Found, HasChanged);
  keepOncePerPlace(All);

  // Of findings that look alike, those on unchanged lines are the old ones.
  Baseline Unused = Accepted.value_or(Baseline());
  const auto IsAccepted = [&](const Candidate &Next) {
    return Accepted && Unused.take(Outcome.identity(*Next.Found, BaselineRoot));
  };
  for (const Candidate &Next : All)
    if (!Next.IsRecent)
      ++(IsAccepted(Next) ? Outcome.Accepted : Outcome.Unchanged);
  for (const Candidate &Next :
       make_filter_range(All, std::mem_fn(&Candidate::IsRecent))) {
    if (IsAccepted(Next))
      ++Outcome.Accepted;
    else
      Outcome.Findings.push_back(*Next.Found);
  }

  const auto IsExcluded = [&](const Edit &Change) {
    return Excluded.contains(Change.File, Root);
  };
  for (StoredFinding &Found : Outcome.Findings)
    for (Message &Said :
         concat<Message>(MutableArrayRef(Found.Warning), Found.Notes))
      if (any_of(Said.Fix, IsExcluded))
        Said.Fix.clear();
  return Outcome;
}

} // namespace clang::cuda_launch
