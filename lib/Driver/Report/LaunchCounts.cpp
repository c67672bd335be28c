//===- LaunchCounts.cpp - Sums up the verdicts on launches ----------------===//

#include "Driver/Report/LaunchCounts.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

using namespace llvm;

namespace clang::cuda_launch {

static SiteSummary summarize(ArrayRef<LaunchReport> Ways) {
  SiteSummary Site{Ways, Verdict::Safe, &Ways.front()};
  for (const LaunchReport &Way : Ways) {
    for (const CheckVerdict &Judged : Way.Verdicts) {
      if (Judged.Kind > Site.Worst)
        Site = {Ways, Judged.Kind, &Way};
      const auto IsSameCheck = [&](const CheckVerdict *Earlier) {
        return Earlier->Check == Judged.Check;
      };
      if (Judged.Kind == Site.Worst && none_of(Site.WorstVerdicts, IsSameCheck))
        Site.WorstVerdicts.push_back(&Judged);
    }
  }
  return Site;
}

std::vector<SiteSummary> summarizeSites(const Report &Results) {
  const auto PlaceOf = [](const LaunchReport &Way) {
    return std::tie(Way.File, Way.Line, Way.Column);
  };
  std::vector<SiteSummary> Sites;
  for (ArrayRef<LaunchReport> Rest = Results.Launches; !Rest.empty();
       Rest = Rest.drop_front(Sites.back().Ways.size()))
    Sites.push_back(summarize(Rest.take_while([&](const LaunchReport &Way) {
      return PlaceOf(Way) == PlaceOf(Rest.front());
    })));
  return Sites;
}

/// \p Reason without the expression that it may start with, as in "'a[i]' is".
static std::string generalise(StringRef Reason) {
  const size_t End = Reason.find("' ");
  if (!Reason.starts_with("'") || End == StringRef::npos)
    return Reason.str();
  return ("'..." + Reason.substr(End)).str();
}

LaunchCounts::LaunchCounts(const Report &Results)
    : Unknown(Results.Unseen.size()) {
  std::map<std::string, size_t> SitesByReason;
  for (const UnseenLaunch &Launch : Results.Unseen)
    ++SitesByReason[Launch.Reason];
  for (const SiteSummary &Site : summarizeSites(Results)) {
    ++Seen;
    if (Site.Worst != Verdict::Unknown) {
      ++(Site.Worst == Verdict::Safe ? Proved : Faulty);
      continue;
    }
    ++Unknown;
    std::set<std::string> Reasons;
    for (const CheckVerdict *Judged : Site.WorstVerdicts)
      Reasons.insert(generalise(Judged->Reason));
    for (const std::string &Reason : Reasons)
      ++SitesByReason[Reason];
  }
  if (!SitesByReason.empty())
    std::tie(CommonestReason, WithThatReason) =
        *max_element(SitesByReason, less_second());
}

} // namespace clang::cuda_launch
