//===- OpenFiles.cpp - Gets the command's answer for each open file -------===//

#include "OpenFiles.h"
#include "Log.h"
#include "Support/Files.h"
#include "Support/WrittenLaunches.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include <utility>

using namespace llvm;

namespace clang::cuda_launch {

/// How long the user must stop typing before the command starts.
static constexpr std::chrono::milliseconds Pause(400);

bool OpenFiles::OpenFile::isReadyToRun() const {
  return Asked && Asked->IsDue && Asked->Text == Text;
}

bool OpenFiles::OpenFile::showsOutdatedFindings() const {
  if (!Asked || !Asked->Shown)
    return false;
  const auto &[Followed, ShowedOwn, WithheldOwn, CarriedOver] = *Asked->Shown;
  if (!Asked->Known)
    return Followed.Known || (WithheldOwn && !expectsAnswer()) ||
           (CarriedOver && !Failure.empty());
  if (Followed.Known)
    return !(*Followed.Known == *Asked->Known);
  return ShowedOwn || !Asked->Known->Findings.empty();
}

OpenFiles &OpenFiles::instance() {
  // Never destroyed, since clangd's threads may outlive main.
  static auto *Only = new OpenFiles;
  return *Only;
}

void OpenFiles::start(std::function<void(StringRef)> NewReparse) {
  const Lock Held(Mutex);
  if (Error Failure = findCommand().moveInto(Command)) {
    logProblem("each file is analysed alone: " + toString(std::move(Failure)));
    return;
  }
  Reparse = std::move(NewReparse);
  IsStarted = true;
  Worker = std::thread(&OpenFiles::work, this);
}

void OpenFiles::stop() {
  Lock Held(Mutex);
  if (!std::exchange(IsStarted, false))
    return;
  Cancelled = true;
  Changed.notify_one();
  Held.unlock();
  Worker.join();
}

OpenFiles::OpenFile *OpenFiles::find(StringRef File) {
  const auto Found = Files.find(File);
  return Found == Files.end() ? nullptr : &Found->second;
}

void OpenFiles::cancelRunOf(StringRef File) {
  if (Running == File)
    Cancelled = true;
}

void OpenFiles::makeDue(StringRef File, OpenFile &State) {
  cancelRunOf(File);
  if (State.Asked)
    State.Asked->IsDue = true;
  State.Failure.clear();
}

void OpenFiles::waitForPause() {
  NoRunBefore = Clock::now() + Pause;
  Changed.notify_one();
}

void OpenFiles::setText(StringRef File, StringRef Text) {
  const Lock Held(Mutex);
  OpenFile &State = Files[File.str()];
  if (State.Text == Text)
    return;
  State.Text = Text;
  State.LastEdit = Clock::now();
  cancelRunOf(File);
  waitForPause();
}

void OpenFiles::close(StringRef File) {
  Lock Held(Mutex);
  const auto Closed = Files.extract(File.str());
  cancelRunOf(File);
  Held.unlock();
  // Other answers may rest on edits that are now discarded.
  if (Closed && expectedToOptional(readFile(File)) != Closed.mapped().Text)
    refreshAll();
}

void OpenFiles::refreshAll() {
  const Lock Held(Mutex);
  for (auto &[File, State] : Files)
    makeDue(File, State);
  waitForPause();
}

unsigned OpenFiles::revisionOf(StringRef File) {
  const Lock Held(Mutex);
  const OpenFile *State = find(File);
  return State ? State->Revision : 0;
}

/// The editor's text, \p Open, if Clang has read that as \p Parsed.
static StringRef asTyped(StringRef Parsed, StringRef Open) {
  return Parsed != Open && regroupChevrons(Open) == Parsed ? Open : Parsed;
}

ParsePlan OpenFiles::plan(StringRef File, StringRef Text) {
  const Lock Held(Mutex);
  const OpenFile *State = find(File);
  if (!IsStarted || !State)
    return {};
  const bool IsSameText =
      State->Asked && State->Asked->Text == asTyped(Text, State->Text);
  // The same text is parsed again for a new header, or for new settings.
  const bool MayCarryOver =
      State->Latest && !IsSameText && State->Failure.empty();
  return {IsSameText ? State->Asked->Known : nullptr, State->expectsAnswer(),
          State->Latest, MayCarryOver};
}

void OpenFiles::parsed(StringRef File, Snapshot Shown, Settings Under,
                       ParseOutcome Outcome) {
  const Lock Held(Mutex);
  OpenFile *State = find(File);
  if (!State)
    return;
  State->Latest = std::make_shared<Snapshot>(std::move(Shown));
  const StringRef Text = asTyped(State->Latest->Text, State->Text);
  std::optional<Question> &Asked = State->Asked;
  if (!Asked || Asked->Text != Text) {
    cancelRunOf(File);
    Asked = Question();
    Asked->Text = Text;
  } else if (!(Asked->Under == Under)) {
    makeDue(File, *State);
  }
  Asked->Under = std::move(Under);
  Asked->Shown = std::move(Outcome);
  Changed.notify_one();
}

void OpenFiles::forgetParse(StringRef File) {
  const Lock Held(Mutex);
  cancelRunOf(File);
  if (OpenFile *State = find(File))
    State->Asked.reset();
}

void OpenFiles::work() {
  Lock Held(Mutex);
  while (IsStarted) {
    if (reparseOutdatedFile(Held))
      continue;
    Entry *Next = nextToRun();
    if (!Next)
      Changed.wait(Held);
    else if (const Clock::time_point Start = NoRunBefore; Clock::now() < Start)
      Changed.wait_until(Held, Start);
    else
      run(*Next, Held);
  }
}

bool OpenFiles::reparseOutdatedFile(Lock &Held) {
  const auto Outdated = find_if(Files, [](const Entry &Each) {
    return Each.second.showsOutdatedFindings();
  });
  if (Outdated == Files.end())
    return false;
  const std::string File = Outdated->first;
  ++Outdated->second.Revision;
  Outdated->second.Asked->Shown.reset();
  Held.unlock();
  Reparse(File);
  Held.lock();
  return true;
}

/// The file that was edited last is most likely the one on the screen.
OpenFiles::Entry *OpenFiles::nextToRun() {
  Entry *Next = nullptr;
  for (Entry &Each : Files)
    if (Each.second.isReadyToRun() &&
        (!Next || Each.second.LastEdit > Next->second.LastEdit))
      Next = &Each;
  return Next;
}

void OpenFiles::run(Entry &Next, Lock &Held) {
  Arguments Words = Next.second.Asked->Under.ForCommand;
  Words.push_back(Next.first);
  FileTexts Unsaved;
  for (const auto &[File, State] : Files)
    Unsaved.emplace(File, State.Text);
  Running = Next.first;
  Cancelled = false;

  Held.unlock();
  Expected<Answer> Result = runCommand(Command, Words, Unsaved, Cancelled);
  Held.lock();

  // Whatever closes the file or changes its question cancels the run.
  Running.clear();
  if (Cancelled) {
    consumeError(Result.takeError());
    return;
  }
  auto &[File, State] = Next;
  State.Asked->IsDue = false;
  if (Result) {
    State.Asked->Known = std::make_shared<Answer>(std::move(*Result));
    State.WasEverAnswered = true;
    State.Failure.clear();
    return;
  }
  State.Asked->Known = nullptr;
  const std::string Why = toString(Result.takeError());
  if (std::exchange(State.Failure, Why) != Why)
    logProblem(File + " is analysed alone: " + Why);
}

} // namespace clang::cuda_launch
