//===- CommandRun.cpp - One run of cuda-launch-tidy for the editor --------===//

#include "CommandRun.h"
#include "Driver/Formats/EditorProtocol.h"
#include "Support/Console.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <csignal>
#include <sys/mman.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace clang::cuda_launch {

static constexpr int AddedNiceness = 10;
static constexpr std::chrono::milliseconds WatchInterval(20);

namespace {

/// A standard stream of the command. Unlike a pipe it needs no draining, and
/// unlike a temporary file it cannot leave unsaved text behind.
class StreamFile {
public:
  StreamFile() : Descriptor(memfd_create("stream", MFD_CLOEXEC)) {}
  StreamFile(const StreamFile &) = delete;
  StreamFile &operator=(const StreamFile &) = delete;
  ~StreamFile() {
    if (Descriptor >= 0)
      close(Descriptor);
  }

  /// Also good in a child process, until it starts its program.
  std::string path() const { return "/proc/self/fd/" + itostr(Descriptor); }

  Error write(StringRef Bytes) const {
    if (Descriptor < 0)
      return createStringError("cannot make a file in memory");
    raw_fd_ostream OS(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
    OS << Bytes;
    const std::error_code Failure = OS.error();
    OS.clear_error();
    return errorCodeToError(Failure);
  }

  std::string read() const {
    return expectedToOptional(readFile(path())).value_or("");
  }

private:
  int Descriptor;
};

} // namespace

Expected<std::string> findCommand() {
  const std::string Self =
      sys::fs::getMainExecutable("", reinterpret_cast<void *>(&findCommand));
  std::string Command = resolvePath(sys::path::parent_path(Self), ToolName);
  if (!sys::fs::can_execute(Command))
    return fileError(Command, "is missing");
  return Command;
}

/// The exit status, which is negative after a signal.
static int waitFor(const sys::ProcessInfo &Child,
                   const std::atomic<bool> &Cancelled) {
  while (!Cancelled) {
    if (const sys::ProcessInfo Ended = sys::Wait(Child, /*SecondsToWait=*/0);
        Ended.Pid != sys::ProcessInfo::InvalidPid)
      return Ended.ReturnCode;
    std::this_thread::sleep_for(WatchInterval);
  }
  // Its workers die with it.
  kill(Child.Pid, SIGKILL);
  return sys::Wait(Child, /*SecondsToWait=*/std::nullopt).ReturnCode;
}

static FileTexts textsBehind(ArrayRef<StoredFinding> Findings,
                             const FileTexts &Unsaved) {
  SourceBuffers Files(Unsaved);
  FileTexts Texts;
  const auto Add = [&](const Message &Msg) {
    if (!Msg.File.empty())
      Texts.try_emplace(Msg.File, Files.current(Msg.File).bytes());
  };
  for (const StoredFinding &Found : Findings) {
    Add(Found.Warning);
    for_each(Found.Notes, Add);
  }
  return Texts;
}

Expected<Answer> runCommand(StringRef Command, ArrayRef<std::string> Arguments,
                            const FileTexts &Unsaved,
                            const std::atomic<bool> &Cancelled) {
  const StreamFile Input, Output, Log;
  if (Error Failure = Input.write(encodeTexts(Unsaved)))
    return Failure;

  SmallVector<StringRef> Words = {Command, "--for-editor", "--quiet", "-j1",
                                  "--memory-limit=4096"};
  append_range(Words, Arguments);
  // If the editor has left this signal ignored, the status would be discarded.
  std::signal(SIGCHLD, SIG_DFL);
  std::string Complaint;
  const sys::ProcessInfo Child =
      sys::ExecuteNoWait(Command, Words, /*Env=*/std::nullopt,
                         {Input.path(), Output.path(), Log.path()},
                         /*MemoryLimit=*/0, &Complaint);
  if (Child.Pid == sys::ProcessInfo::InvalidPid)
    return createStringError(Complaint);
  setpriority(PRIO_PROCESS, Child.Pid,
              getpriority(PRIO_PROCESS, 0) + AddedNiceness);

  // The status is 1 if there are findings.
  if (const int Status = waitFor(Child, Cancelled); Status < 0 || Status > 1) {
    Complaint = StringRef(Log.read()).trim();
    return createStringError(Complaint.empty() ? "it ended without an answer"
                                               : Complaint);
  }
  Answer Result;
  Result.Encoded = Output.read();
  if (Error Failure = decodeFindings(Result.Encoded).moveInto(Result.Findings))
    return Failure;
  Result.Texts = textsBehind(Result.Findings, Unsaved);
  return Result;
}

} // namespace clang::cuda_launch
