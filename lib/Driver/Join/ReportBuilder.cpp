//===- ReportBuilder.cpp - From the files' results to one report ----------===//

#include "Driver/Join/ReportBuilder.h"
#include "Checks/Framework/FaultNotes.h"
#include "Driver/Join/MergeCeilings.h"
#include "Driver/Join/MergeFindings.h"
#include "Driver/Join/UnseenLaunches.h"
#include "llvm/Support/Regex.h"
#include <map>
#include <set>

using namespace llvm;

namespace clang::cuda_launch {
namespace {

/// clang-tidy's header filters, applied to real paths. The paths that Clang
/// has depend on which includes were precompiled.
class HeaderFilter {
public:
  explicit HeaderFilter(const FileJob &Origin)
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

static void sortLaunches(std::vector<LaunchReport> &Launches) {
  const auto Key = [](const LaunchReport &L) {
    return std::tie(L.File, L.Line, L.Column, L.Kernel, L.Caller, L.Grid,
                    L.Block, L.SharedMemory);
  };
  // Several files may report one launch. The one with the worst verdicts is
  // kept.
  const auto Concern = [](const LaunchReport &L) {
    const auto Count = [&](Verdict Kind) {
      return count_if(L.Verdicts, [Kind](const CheckVerdict &Judged) {
        return Judged.Kind == Kind;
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

/// Whether \p Job is for a header that does not compile alone. That is no
/// failure: its launches are listed among those that were not looked at.
static bool isIncompleteHeader(const FileJob &Job,
                               const ReportBuilder &Builder) {
  return Job.Result.Failed && !Job.Result.Failed->File.empty() &&
         binary_search(Builder.Headers, Job.Command.Filename);
}

static bool hasResults(const FileJob &Job, const ReportBuilder &Builder) {
  return !Job.Result.hasFailedWholly() && !isIncompleteHeader(Job, Builder);
}

/// The findings in the files that are wanted.
static std::vector<StoredFinding> wantedFindings(ArrayRef<FileJob> Jobs,
                                                 const ReportBuilder &Builder) {
  std::vector<Candidate> All;
  for (const FileJob &Origin : Jobs) {
    if (!hasResults(Origin, Builder))
      continue;
    const HeaderFilter Headers(Origin);
    const auto IsShown = [&](const Message &Msg) {
      return Headers.accepts(Msg.File);
    };
    for (const StoredFinding &Found : Origin.Result.Findings)
      if ((Builder.isLaunching(Origin) ? Builder.Named.count(Found.Warning.File)
                                       : anyPlace(Found, IsShown)) &&
          !Builder.isExcluded(Found.Warning.File))
        All.push_back({&Found, &Origin});
  }
  return mergeByPlace(std::move(All));
}

/// Drops each fix that would edit an excluded file.
static void dropExcludedFixes(MutableArrayRef<StoredFinding> Findings,
                              const ReportBuilder &Builder) {
  const auto IsExcluded = [&](const Edit &Change) {
    return Builder.isExcluded(Change.File);
  };
  for (StoredFinding &Found : Findings)
    for (Message &Msg :
         concat<Message>(MutableArrayRef(Found.Warning), Found.Notes))
      if (any_of(Msg.Fix, IsExcluded))
        Msg.Fix.clear();
}

Report ReportBuilder::findings(ArrayRef<FileJob> Jobs,
                               SourceBuffers &Files) const {
  Report Results{Files, Root};
  const std::vector<StoredFinding> Joined = wantedFindings(Jobs, *this);
  const auto All = to_vector(make_pointer_range(Joined));
  const BitVector IsOld =
      Past ? Past->recognise(All, Files) : BitVector(All.size());

  // If an old and a new finding look alike, the old one uses up the entry.
  Baseline Unused = Accepted.value_or(Baseline());
  const auto IsAccepted = [&](const StoredFinding *Found) {
    const auto ShowsAcceptedFault = [&](const Message &Note) {
      return is_contained(notes::All, StringRef(Note.Text)) &&
             Accepted->acceptsCausesOf(
                 Results.identity(Found->Check, Note, BaselineRoot));
    };
    return Accepted && (Unused.take(Results.identity(*Found, BaselineRoot)) ||
                        any_of(Found->Notes, ShowsAcceptedFault));
  };
  for (const unsigned Index : IsOld.set_bits())
    ++(IsAccepted(All[Index]) ? Results.Accepted : Results.Old);
  for (const auto &[Index, Found] : enumerate(All)) {
    if (IsOld[Index])
      continue;
    if (IsAccepted(Found))
      ++Results.Accepted;
    else
      Results.Findings.push_back(*Found);
  }

  dropExcludedFixes(Results.Findings, *this);
  return Results;
}

static void addLaunches(ArrayRef<FileJob> Jobs, const ReportBuilder &Builder,
                        Report &Results) {
  UnseenLaunches Unseen;
  for (const FileJob &Origin : Jobs) {
    if (!hasResults(Origin, Builder))
      continue;
    const HeaderFilter Headers(Origin);
    const bool IsLaunching = Builder.isLaunching(Origin);
    const auto IsShown = [&](const std::string &File) {
      return IsLaunching ? Builder.Included.count(File) > 0
                         : Headers.accepts(File) && !Builder.isExcluded(File);
    };
    for (const LaunchReport &Launch : Origin.Result.Launches)
      if (IsShown(Launch.File))
        Results.Launches.push_back(Launch);
    for (const CeilingReport &Ceiling : Origin.Result.Ceilings)
      if (IsShown(Ceiling.File))
        Results.Ceilings.push_back(Ceiling);
    for (const LaunchSite &Site : Origin.Result.Sites)
      if ((Site.Reached == LaunchSite::Compiled && !IsLaunching) ||
          IsShown(Site.File))
        Unseen.add(Site);
  }
  sortLaunches(Results.Launches);
  mergeCeilings(Results.Ceilings);

  std::vector<std::string> Headers = Builder.Headers;
  erase_if(Headers, [&](StringRef File) {
    const auto IsItsOwn = [&](const FileJob &J) {
      return J.Command.Filename == File;
    };
    return Builder.isExcluded(File) ||
           (Builder.IsShard && none_of(Jobs, IsItsOwn));
  });
  Unseen.addUnread(Headers, Jobs, Results.Files);
  Results.Unseen = Unseen.list();
}

/// A file with several commands has failed if one of them did.
static std::map<std::string, Failure> findFailures(ArrayRef<FileJob> Jobs,
                                                   const ReportBuilder &Builder,
                                                   const Report &Results) {
  std::map<std::string, Failure> Failed;
  for (const FileJob &Job : Jobs)
    if (Job.Result.Failed && !isIncompleteHeader(Job, Builder) &&
        !Builder.isLaunching(Job))
      Failed.emplace(Job.Command.Filename, *Job.Result.Failed);
  for (const FileJob &Job : Jobs) {
    for (auto [Caller, Why] : Job.Result.Others.Broken) {
      Why.Cure = "it calls a launcher and may read its error; " + Why.Cure;
      if (!Builder.isExcluded(Caller) && !Builder.isLaunching(Job))
        Failed.emplace(Caller, std::move(Why));
    }
    for (const auto &[File, Why] : Job.Result.Others.Uncounted.Failed)
      if (Builder.isLaunching(Job) ? Builder.Named.count(File)
                                   : !Builder.isExcluded(File))
        Failed.emplace(File, Why);
  }
  for (const auto &[File, Why] : Builder.Skipped)
    Failed.emplace(File, Why);
  // A run that looked at no launch at all must not pass for a clean one.
  if (Failed.empty() && Results.Launches.empty())
    for (const UnseenLaunch &Launch : Results.Unseen)
      if (!Launch.Cure.empty())
        Failed.emplace(Launch.File, asFailure(Launch, Results.Files));
  return Failed;
}

static void addFiles(ArrayRef<FileJob> Jobs, const ReportBuilder &Builder,
                     Report &Results) {
  const std::map<std::string, Failure> Failed =
      findFailures(Jobs, Builder, Results);
  // These count neither as failed nor as analysed.
  std::set<StringRef> Seen;
  for (const FileJob &Job : Jobs)
    if (isIncompleteHeader(Job, Builder) || Builder.isLaunching(Job))
      Seen.insert(Job.Command.Filename);
  for (const FileJob &Origin : Jobs) {
    const std::string &File = Origin.Command.Filename;
    if (!Failed.count(File) && Seen.insert(File).second) {
      ++Results.FilesAnalysed;
      Results.FilesFromCache += Origin.FromCache;
    }
  }
  Results.FilesAnalysed += Builder.Included.size();
  for (const auto &[File, Why] : Failed)
    Results.Failures.push_back({File, Why});
}

Report ReportBuilder::report(ArrayRef<FileJob> Jobs,
                             SourceBuffers &Files) const {
  Report Results = findings(Jobs, Files);
  addLaunches(Jobs, *this, Results);
  addFiles(Jobs, *this, Results);
  return Results;
}

} // namespace clang::cuda_launch
