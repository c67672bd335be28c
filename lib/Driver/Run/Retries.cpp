//===- Retries.cpp - Finds the guessed command that parses ----------------===//

#include "Driver/Run/Retries.h"
#include "Compilation/FlagsFile.h"
#include "Compilation/InstalledHeaders.h"
#include "Compilation/ProjectLoader.h"
#include "Compilation/PyTorch.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace clang::cuda_launch {

static constexpr size_t MaxHeadersNamed = 4;

/// The first error in the source. Other flags do not cure a crash or a limit.
static const Failure *errorIn(const FileResult &Result) {
  return Result.Failed && !Result.Failed->File.empty() ? &*Result.Failed
                                                       : nullptr;
}

/// Empty unless \p Why is that a header was not found.
static StringRef missingHeader(const Failure &Why) {
  const auto [Name, Rest] = StringRef(Why.Cause).split("' file not found");
  return Name != Why.Cause && Name.starts_with("'") ? Name.drop_front() : "";
}

/// The retries that may cure \p Why.
static SmallVector<const Retry *> retriesFor(const Guesswork &Basis,
                                             const Failure &Why) {
  SmallVector<const Retry *> Useful;
  for (const Retry &Next : Basis.Retries)
    if (Next.ChangesHeaders || missingHeader(Why).empty())
      Useful.push_back(&Next);
  return Useful;
}

const Retry *Retries::retryFor(const FileJob &Job, size_t Round) const {
  const auto Basis = Loaded.Guessed.find(Job.Command.Filename);
  const Failure *Why = errorIn(Job.Result);
  if (!Why || Basis == Loaded.Guessed.end())
    return nullptr;
  const SmallVector<const Retry *> Useful = retriesFor(Basis->second, *Why);
  return Round < Useful.size() ? Useful[Round] : nullptr;
}

/// A file may need other macros, and still have an error that none cures. But
/// nothing short of a clean parse shows that another header is the right one.
static bool isBetter(const FileResult &Trial, const FileResult &Best,
                     const Retry &Tried) {
  if (!Trial.Failed)
    return true;
  return !Tried.ChangesHeaders && Trial.Failed->IsPartial &&
         Trial.Failed->Errors < Best.Failed->Errors;
}

void Retries::adopt(FileJob &Job, FileJob Better, const Retry &Taken) {
  for (tooling::CompileCommand &Command : Loaded.Commands)
    if (Command.Filename == Job.Command.Filename)
      Command = Taken.Command;
  Adopted[Job.Command.Filename] = Taken.Difference;
  Job = std::move(Better);
}

void Retries::run(ArrayRef<FileJob *> Jobs) {
  if (!Jobs.empty())
    Analyse(Jobs);
  for (size_t Round = 0;; ++Round) {
    std::vector<std::pair<FileJob *, const Retry *>> Failed;
    std::vector<FileJob> Trials;
    for (FileJob *Job : Jobs)
      if (const Retry *Next = retryFor(*Job, Round)) {
        Failed.emplace_back(Job, Next);
        Trials.push_back(makeJob(Next->Command, Job->Options));
      }
    if (Trials.empty())
      return;
    Analyse(to_vector(make_pointer_range(Trials)));
    for (auto [Original, Trial] : zip_equal(Failed, Trials))
      if (isBetter(Trial.Result, Original.first->Result, *Original.second))
        adopt(*Original.first, std::move(Trial), *Original.second);
  }
}

std::vector<std::string> Retries::remarks() const {
  std::map<std::string, std::set<std::string>> Helped;
  for (const auto &[File, Flags] : Adopted)
    Helped[Flags].emplace(displayPath(File));
  std::vector<std::string> Remarks;
  Remarks.reserve(Helped.size());
  for (const auto &[Flags, Files] : Helped)
    Remarks.push_back(
        ("guessed '" + Flags + "' for " + nameFirstOf(Files) +
         ", which did not parse otherwise; flags can be kept in " +
         FlagsFileName)
            .str());
  return Remarks;
}

/// The headers that are likeliest to be wrong come first.
static std::vector<std::string> describeHeaders(const Guesswork &Basis) {
  std::vector<GuessedHeader> Headers = Basis.Headers;
  erase_if(Headers, [](const GuessedHeader &H) { return H.Folder.empty(); });
  sort(Headers, [](const GuessedHeader &A, const GuessedHeader &B) {
    return std::tie(B.Candidates, A.Name) < std::tie(A.Candidates, B.Name);
  });
  std::vector<std::string> Parts;
  for (const auto &[Name, Folder, Candidates] :
       ArrayRef(Headers).take_front(MaxHeadersNamed))
    Parts.push_back(
        ("'" + Name + "' is " + displayPath(resolvePath(Folder, Name))).str());
  if (Headers.size() > MaxHeadersNamed)
    Parts.push_back("where " + utostr(Headers.size() - MaxHeadersNamed) +
                    " more are");
  return Parts;
}

static std::string describe(const Guesswork &Basis, const Failure &Why) {
  std::string Text;
  std::vector<std::string> Guesses = describeHeaders(Basis);
  if (!Basis.PyTorch.empty())
    Guesses.push_back(("PyTorch is in " + displayPath(Basis.PyTorch)).str());
  if (!Guesses.empty())
    Text += "; it was guessed that " + join(Guesses, ", and ");
  std::vector<std::string> Tried;
  for (const Retry *Next : retriesFor(Basis, Why))
    Tried.push_back("'" + Next->Difference + "'");
  if (!Tried.empty())
    Text += "; also tried " + join(Tried, ", ");
  if (Basis.LacksBindings)
    Text += "; Python.h or pybind11 was not found, so only simple bindings "
            "parse: install both";
  return Text + "; flags can be kept in " + FlagsFileName.str();
}

static void explain(Failure &Why, const Guesswork *Basis) {
  if (Why.File.empty())
    return;
  const StringRef Missing = missingHeader(Why);
  // If PyTorch is there, it is a version without that header.
  const bool HasLibrary =
      pytorch::ownsHeader(Missing) && Basis && !Basis->PyTorch.empty();
  if (const StringRef Advice = howToInstall(Missing);
      !Advice.empty() && !HasLibrary)
    Why.Cure = (Advice + "; or " + Why.Cure).str();
  if (Basis)
    Why.Cure += describe(*Basis, Why);
}

void explainFailures(MutableArrayRef<FileJob> Jobs, const Project &Loaded,
                     ProjectTrees &Trees) {
  for (FileJob &Job : Jobs) {
    const std::string &File = Job.Command.Filename;
    if (const auto Basis = Loaded.Guessed.find(File); Job.Result.Failed)
      explain(*Job.Result.Failed,
              Basis == Loaded.Guessed.end() ? nullptr : &Basis->second);
    for (auto &[Caller, Why] : Job.Result.Others.Broken) {
      const BuildFacts &Facts = Trees.around(File).buildOf(Caller);
      explain(Why,
              Facts.Guessed && !Facts.IsListed ? &*Facts.Guessed : nullptr);
    }
  }
}

} // namespace clang::cuda_launch
