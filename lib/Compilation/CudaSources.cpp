//===- CudaSources.cpp - Which files of a folder hold CUDA ----------------===//

#include "Compilation/CudaSources.h"
#include "Compilation/FileKinds.h"
#include "Compilation/SourceTree.h"
#include "CudaApi/CudaApi.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "Support/WrittenLaunches.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool hasLaunchIn(StringRef Text) {
  // Most files are ruled out without being lexed.
  return (Text.contains("<<<") || Text.contains("<< <") ||
          any_of(namesOf(Api::Launch),
                 [&](StringRef Name) { return Text.contains(Name); })) &&
         !findWrittenLaunches(Text).empty();
}

bool isCudaFile(StringRef File, vfs::FileSystem &Files) {
  if (!isHostSource(File) && !isHeader(File))
    return isCudaSource(File);
  const auto Text = Files.getBufferForFile(File);
  return isCudaSource(File) || (Text && hasLaunchIn((*Text)->getBuffer()));
}

bool looksLikeCuda(StringRef File) {
  return isCudaHeader(File) || isCudaFile(File, *vfs::getRealFileSystem());
}

bool launchesOnlyByDriver(StringRef File) {
  const std::optional<std::string> Text =
      isHostSource(File) ? expectedToOptional(readFile(File)) : std::nullopt;
  if (!Text || !hasLaunchIn(*Text))
    return false;
  return all_of(findWrittenLaunches(*Text), [&](const WrittenLaunch &Written) {
    StringRef Name = StringRef(*Text).drop_front(Written.Offset);
    return Name.starts_with("cu") && !Name.starts_with("cuda");
  });
}

std::vector<std::string> namedAsCuda(ArrayRef<std::string> Files) {
  std::vector<std::string> Sources, Headers;
  for (const std::string &File : Files)
    if ((isCudaSource(File) || isCudaHeader(File)) &&
        sys::fs::is_regular_file(File))
      (isCudaSource(File) ? Sources : Headers).push_back(File);
  return Sources.empty() ? Headers : Sources;
}

bool needsAnalysis(const std::string &File, std::vector<SkippedPath> &Skipped) {
  if (isCudaSource(File))
    return sys::fs::is_regular_file(File);
  if (!isHostSource(File) && !isHeader(File) && !isHipSource(File))
    return false;
  if (!sys::fs::is_regular_file(File))
    return false;
  const std::optional<std::string> Text = expectedToOptional(readFile(File));
  if (!Text) {
    Skipped.push_back({File, "it cannot be read, and may hold launches",
                       "make it readable, or --exclude it"});
    return false;
  }
  if (!isHipSource(File))
    return hasLaunchIn(*Text);
  if (hasLaunchIn(*Text) || StringRef(*Text).contains("hipLaunch"))
    Skipped.push_back({File, "it holds launches, but HIP is not supported",
                       "--exclude '*.hip'"});
  return false;
}

CudaSources findCudaSources(StringRef Directory, ArrayRef<std::string> Built) {
  CudaSources Result;
  for (std::string &Folder : listUnreadableFolders(Directory))
    Result.Skipped.push_back({std::move(Folder), "the folder cannot be read",
                              "make it readable, or --exclude it"});

  const std::vector<std::string> Files = listFiles(Directory);
  if (Built.empty()) {
    Result.Sources = namedAsCuda(Files);
    Result.Fragments = findFragments(Files);
  }
  StringSet<> Taken;
  for (const std::string &File :
       concat<const std::string>(Built, Result.Sources))
    Taken.insert(File);

  std::vector<std::string> Candidates;
  for (const std::string &File : Files)
    if (!Taken.contains(File) && needsAnalysis(File, Result.Skipped) &&
        !Taken.contains(canonicalPath(File)))
      Candidates.push_back(File);
  if (Candidates.empty())
    return Result;

  std::vector<std::string> Roots = Built;
  append_range(Roots, concat<std::string>(Result.Sources, Candidates));
  const Includers Included = findIncluded(Roots, Files);
  for (const std::string &File : Candidates) {
    if (Included.count(File))
      Result.Included.push_back(File);
    else
      (isHeader(File) ? Result.LoneHeaders : Result.Sources).push_back(File);
  }
  return Result;
}

} // namespace clang::cuda_launch
