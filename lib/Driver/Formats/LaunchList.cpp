//===- LaunchList.cpp - The text of --list-launches -----------------------===//

#include "Driver/Formats/LaunchList.h"
#include "Driver/Formats/Recognition.h"
#include "Driver/Report/LaunchCounts.h"
#include "Support/CheckList.h"
#include "Support/Console.h"
#include "Support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

/// Instantiations have names, and sizes have expressions, of any length.
static std::string shorten(StringRef Text) {
  constexpr size_t MaxBytes = 60;
  if (Text.size() <= MaxBytes)
    return Text.str();
  size_t End = MaxBytes;
  while (End > 0 && (Text[End] & 0xC0) == 0x80) // Within a character.
    --End;
  return (Text.take_front(End) + "...").str();
}

static std::string nameChecks(ArrayRef<StringRef> Checks) {
  constexpr size_t MaxNamed = 3;
  if (Checks.size() <= MaxNamed)
    return join(Checks, ", ");
  return formatv("{0} and {1} more",
                 join(Checks.take_front(MaxNamed - 1), ", "),
                 Checks.size() - (MaxNamed - 1));
}

static std::string describe(const SiteSummary &Site) {
  const LaunchReport &Launch = *Site.Example;
  std::string Text = shorten(Launch.Kernel);
  raw_string_ostream OS(Text);
  if (!Launch.Caller.empty())
    OS << ", from " << shorten(Launch.Caller);
  if (Site.Ways.size() > 1)
    OS << ", and in " << counted(Site.Ways.size() - 1, "other way");
  OS << formatv("\n  grid: ({0}), block: ({1}), shared: {2}\n",
                join(map_range(Launch.Grid, shorten), ", "),
                join(map_range(Launch.Block, shorten), ", "),
                shorten(Launch.SharedMemory));
  if (Site.Worst == Verdict::Safe)
    return Text + "  safe\n";

  MapVector<StringRef, SmallVector<StringRef>> ChecksByReason;
  for (const CheckVerdict *Judged : Site.WorstVerdicts)
    ChecksByReason[Judged->Reason].push_back(
        StringRef(Judged->Check).drop_front(CheckPrefix.size()));
  for (const auto &[Reason, Checks] : ChecksByReason)
    OS << formatv("  {0} {1}: {2}\n", nameOf(Site.Worst), nameChecks(Checks),
                  Reason);
  return Text;
}

void writeLaunchList(raw_ostream &OS, const Report &Results) {
  std::multimap<std::tuple<StringRef, unsigned, unsigned>, std::string> Entries;
  for (const SiteSummary &Site : summarizeSites(Results))
    Entries.insert(
        {{Site.Example->File, Site.Example->Line, Site.Example->Column},
         describe(Site)});
  for (const UnseenLaunch &Launch : Results.Unseen)
    Entries.insert({{Launch.File, Launch.Line, Launch.Column},
                    "not looked at\n  unknown: " + Launch.Reason + '\n'});
  for (const auto &[Place, Text] : Entries) {
    const auto &[File, Line, Column] = Place;
    OS << formatv("{0}:{1}:{2}: {3}", displayPath(File), Line, Column, Text);
  }
}

bool isLaunchList(StringRef Text) {
  return Regex("^  (grid|unknown): ").match(Text.split('\n').second) &&
         linesMatch(Text, ":[0-9]+:[0-9]+: ", "^  [a-z]|:[0-9]+:[0-9]+: ");
}

} // namespace clang::cuda_launch
