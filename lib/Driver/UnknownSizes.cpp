//===- UnknownSizes.cpp - Names in CudaSizes that match nothing -----------===//

#include "Driver/UnknownSizes.h"
#include "Compilation/FileKinds.h"

#include "Support/Console.h"
#include "Trace/StatedSizes.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The names that \p Job is given, in any check's option.
static std::set<std::string> statedNames(const FileJob &Job) {
  std::set<std::string> Names;
  for (const auto &[Key, Option] : Job.Options.CheckOptions)
    if (Key == "CudaSizes" ||
        (Key.starts_with("cuda-launch-") && Key.ends_with(".CudaSizes")))
      for (const auto &Entry : expectedToOptional(parseSizeBounds(Option.Value))
                                   .value_or(SizeBounds()))
        Names.insert(Entry.first);
  return Names;
}

void warnOfUnknownSizes(ArrayRef<FileJob> Jobs, ProjectTrees &Trees) {
  std::set<std::string> Unmet;
  for (const FileJob &Job : Jobs)
    Unmet.merge(statedNames(Job));
  StringSet<> Analysed;
  for (const FileJob &Job : Jobs) {
    for (const std::string &Name : Job.Result.SizesMet)
      Unmet.erase(Name);
    if (!Job.Result.Failed)
      Analysed.insert(Job.Command.Filename);
  }

  for (const StringRef Name : Unmet) {
    const StringRef Word =
        Name.take_while([](char C) { return isAsciiIdentifierContinue(C); });
    if (none_of(
            Trees.around(Jobs.front().Command.Filename).words().filesWith(Word),
            [&](StringRef File) {
              return isCudaSource(File) && !Analysed.contains(File);
            }))
      printWarning("CudaSizes: '" + Name +
                   "' matches no size that a launcher uses");
  }
}

} // namespace clang::cuda_launch
