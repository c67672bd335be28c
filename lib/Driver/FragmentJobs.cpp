//===- FragmentJobs.cpp - Analyses an included source through its includer ===//

#include "Driver/FragmentJobs.h"
#include "Compilation/FileKinds.h"
#include "Driver/Files/DependencyLog.h"
#include "Driver/Run/LaunchingFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace clang::cuda_launch {

/// The other files that came into the parse of \p Job. A file under a skipped
/// `#include` is read too, but only to list its launches as removed.
static StringSet<> includedBy(const FileJob &Job) {
  StringSet<> Included;
  if (Job.Output)
    for (const auto &Entry : filesRead(Job.Output->dependencies()))
      Included.insert(Entry.getKey());
  for (const LaunchSite &Site : Job.Result.Sites)
    Included.erase(Site.File);
  for (const LaunchSite &Site : Job.Result.Sites)
    if (Site.Reached != LaunchSite::Removed)
      Included.insert(Site.File);
  Included.erase(Job.Command.Filename);
  return Included;
}

static void runWhere(std::vector<FileJob> &Jobs, Analyser Analyse,
                     function_ref<bool(const FileJob &)> Test) {
  Analyse(to_vector(make_pointer_range(make_filter_range(Jobs, Test))));
}

/// The text alone cannot tell whether an `#include` is compiled.
static void runWholesThenFragments(std::vector<FileJob> &Jobs,
                                   const FragmentContext &Context) {
  const auto IsFragment = [&](const FileJob &Job) {
    return Context.Loaded.Fragments.count(Job.Command.Filename) > 0;
  };
  runWhere(Jobs, Context.Analyse, std::not_fn(IsFragment));
  if (none_of(Jobs, IsFragment))
    return;
  StringSet<> Read;
  for (const FileJob &Job : Jobs)
    if (!Context.Builder.isLaunching(Job))
      for (const auto &Entry : includedBy(Job))
        Read.insert(Entry.getKey());
  erase_if(Jobs, [&](const FileJob &Job) {
    return IsFragment(Job) && Read.contains(Job.Command.Filename);
  });
  runWhere(Jobs, Context.Analyse, IsFragment);
}

/// From each CUDA source that has failed with a guessed command to its
/// includer.
static Includers findFailedFragments(ArrayRef<FileJob> Jobs,
                                     const FragmentContext &Context) {
  Includers Failed;
  for (const FileJob &Job : Jobs) {
    const std::string &File = Job.Command.Filename;
    if (!Job.Result.Failed || !isCudaSource(File) ||
        !Context.Loaded.Guessed.count(File) || Context.Builder.isLaunching(Job))
      continue;
    if (const StringRef Whole = Context.Trees.around(File).includerOf(File);
        !Whole.empty())
      Failed.emplace(File, Whole);
  }
  return Failed;
}

void runAroundFragments(std::vector<FileJob> &Jobs,
                        const FragmentContext &Context) {
  runWholesThenFragments(Jobs, Context);

  const auto JobFor = [&](StringRef File) {
    return find_if(
        Jobs, [&](const FileJob &Job) { return Job.Command.Filename == File; });
  };
  ReportBuilder &Builder = Context.Builder;
  for (const auto &[Part, Whole] : findFailedFragments(Jobs, Context)) {
    if (JobFor(Whole) == Jobs.end()) {
      if (!addCudaCommand(Context.Loaded, Context.Trees.around(Part), Whole))
        continue;
      Builder.Launching.insert(Whole);
      Jobs.push_back(
          makeJob(Context.Loaded.Commands.back(), JobFor(Part)->Options));
      Context.Analyse(&Jobs.back());
    }
    if (const FileJob &Includer = *JobFor(Whole);
        !Includer.Result.Failed && includedBy(Includer).contains(Part)) {
      Builder.Named.insert(Part);
      Builder.Included.insert(Part);
      Jobs.erase(JobFor(Part));
    }
  }
}

} // namespace clang::cuda_launch
