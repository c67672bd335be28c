//===- Snapshot.cpp - What a parse showed, for the next one ---------------===//

#include "Snapshot.h"
#include "Index/LiveText.h"
#include "Support/Paths.h"
#include "Support/WrittenLaunches.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

namespace clang::cuda_launch {

/// Below the first, the checks take a few milliseconds. Above the second, they
/// take about as long as clangd's own work on the file.
static constexpr uint64_t QuickSteps = 10'000;
static constexpr uint64_t SlowSteps = 40'000;

/// The tokens of \p Text, less the functions that no launch has to do with.
static std::vector<StringRef> tokensNearLaunches(StringRef Text,
                                                 const Effort &Spent) {
  const auto IsLauncher = [&](StringRef Word) {
    return Spent.Launchers.contains(Word);
  };
  return liveTokensOf(Text, [&](const Outline::Body &Body) {
    // A header may use a macro, or launch a kernel.
    return !Body.Definition.empty() && !Body.IsForDevice &&
           !Body.Definition.contains("__global__") &&
           llvm::none_of(Body.Names, IsLauncher) &&
           llvm::none_of(Body.Uses, IsLauncher) &&
           findWrittenLaunches(Body.Definition).empty();
  });
}

bool Snapshot::callsForAnalysis(StringRef Edited) const {
  if (Spent.Steps < QuickSteps)
    return true;
  return Spent.Steps < SlowSteps &&
         tokensNearLaunches(Text, Spent) != tokensNearLaunches(Edited, Spent);
}

Answer Snapshot::carriedOver(StringRef File, StringRef Edited) const {
  const StringRef Before = Text;
  const size_t Shorter = std::min(Before.size(), Edited.size());
  size_t SameStart = 0;
  while (SameStart < Shorter && Before[SameStart] == Edited[SameStart])
    ++SameStart;
  size_t SameEnd = 0;
  while (SameStart + SameEnd < Shorter &&
         Before.drop_back(SameEnd).back() == Edited.drop_back(SameEnd).back())
    ++SameEnd;
  // Whole lines, unless the edit only puts some in or takes some out.
  const size_t Begin = Before.rfind('\n', SameStart) + 1;
  const size_t Last = Before.size() - SameEnd;
  const bool KeepsLineStart = Before.take_front(Last).ends_with("\n") &&
                              Edited.drop_back(SameEnd).ends_with("\n");
  const size_t End = KeepsLineStart ? Last : Before.find('\n', Last);

  const std::string Path = canonicalPath(File);
  const auto Move = [&](Message &Msg) {
    if (Msg.File != Path || Msg.Offset < Begin)
      return true;
    const bool IsAfter = Msg.Offset >= End;
    Msg.Offset += Edited.size() - Before.size();
    return IsAfter;
  };
  Answer Result;
  Result.Texts = Shown.Texts;
  for (StoredFinding Found : Shown.Findings)
    if (Move(Found.Warning) && llvm::all_of(Found.Notes, Move))
      Result.Findings.push_back(std::move(Found));
  return Result;
}

} // namespace clang::cuda_launch
