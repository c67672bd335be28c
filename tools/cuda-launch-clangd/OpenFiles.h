//===- OpenFiles.h - Gets the command's answer for each open file ---------===//

#ifndef CUDA_LAUNCH_CLANGD_OPENFILES_H
#define CUDA_LAUNCH_CLANGD_OPENFILES_H

#include "CommandArguments.h"
#include "CommandRun.h"
#include "Snapshot.h"
#include "llvm/ADT/StringRef.h"
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace clang::cuda_launch {

/// Where the findings of a parse come from.
struct ParsePlan {
  /// If this is null, the checks run on the file alone.
  std::shared_ptr<const Answer> Known;
  /// Whether they then withhold what other files could take back.
  bool AwaitsAnswer = false;
  /// What the last parse without errors showed, or null.
  std::shared_ptr<const Snapshot> Earlier;
  /// Whether that may stand in for the checks, until the command answers.
  bool MayCarryOver = false;
};

/// What a parse has put before the user.
struct ParseOutcome {
  ParsePlan Followed;
  bool ShowedOwnFinding = false;
  bool WithheldOwnFinding = false;
  /// Whether it had no answer, and showed earlier findings all the same.
  bool CarriedOver = false;
};

/// Keeps the editor's texts. Once a text has been parsed and the user pauses, a
/// thread runs the command on it, and has the file parsed again if the answer
/// changes what is shown. Any thread may call these functions.
class OpenFiles {
public:
  static OpenFiles &instance();

  /// \p Reparse makes clangd look at the compile command of a file again.
  void start(std::function<void(llvm::StringRef File)> Reparse);
  void stop();

  void setText(llvm::StringRef File, llvm::StringRef Text);
  void close(llvm::StringRef File);
  /// For when a file has changed on disk, on which any answer may rest.
  void refreshAll();

  /// How often \p File had to be parsed again for an answer.
  unsigned revisionOf(llvm::StringRef File);

  ParsePlan plan(llvm::StringRef File, llvm::StringRef Text);
  /// Asks for an answer, unless the text has one with these settings.
  void parsed(llvm::StringRef File, Snapshot Shown, Settings Under,
              ParseOutcome Outcome);
  /// For a parse that the command can add nothing to.
  void forgetParse(llvm::StringRef File);

private:
  using Lock = std::unique_lock<std::mutex>;
  using Clock = std::chrono::steady_clock;

  /// The text that was parsed last, and what is known of it.
  struct Question {
    std::string Text;
    Settings Under;
    bool IsDue = true;
    std::shared_ptr<const Answer> Known;
    /// Empty while the file is waiting to be parsed again.
    std::optional<ParseOutcome> Shown;
  };

  struct OpenFile {
    std::string Text;
    Clock::time_point LastEdit;
    std::optional<Question> Asked;
    std::shared_ptr<const Snapshot> Latest;
    unsigned Revision = 0;
    bool WasEverAnswered = false;
    /// Why the last run failed, unless a change may have mended that.
    std::string Failure;

    /// A failure that follows an answer is most likely a half-typed edit in
    /// another file, and no reason to show what that answer took back.
    bool expectsAnswer() const { return WasEverAnswered || Failure.empty(); }
    bool isReadyToRun() const;
    bool showsOutdatedFindings() const;
  };

  using Entry = std::pair<const std::string, OpenFile>;

  OpenFile *find(llvm::StringRef File);
  void cancelRunOf(llvm::StringRef File);
  void makeDue(llvm::StringRef File, OpenFile &State);
  void waitForPause();

  void work();
  bool reparseOutdatedFile(Lock &Held);
  Entry *nextToRun();
  void run(Entry &Next, Lock &Held);

  std::mutex Mutex;
  std::condition_variable Changed;
  std::map<std::string, OpenFile, std::less<>> Files;
  Clock::time_point NoRunBefore;

  std::string Command;
  std::function<void(llvm::StringRef)> Reparse;
  std::thread Worker;
  bool IsStarted = false;
  /// The file that the command is running on, if any.
  std::string Running;
  std::atomic<bool> Cancelled = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_OPENFILES_H
