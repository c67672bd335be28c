//===- WorkerPool.cpp - Runs tasks in processes of their own --------------===//

#include "Driver/Run/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <atomic>
#include <csignal>
#include <cstring>
#include <optional>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace clang::cuda_launch {
namespace {

using Clock = std::chrono::steady_clock;

/// A file without a name. Unlike a pipe it needs no draining, and unlike a
/// temporary file it cannot be left behind.
class MemoryFile {
public:
  MemoryFile() : Descriptor(memfd_create("worker", MFD_CLOEXEC)) {}
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() {
    if (Descriptor >= 0)
      close(Descriptor);
  }

  int descriptor() const { return Descriptor; }

  std::unique_ptr<MemoryBuffer> content() const {
    auto Content = MemoryBuffer::getOpenFile(Descriptor, "", /*FileSize=*/-1,
                                             /*RequiresNullTerminator=*/false);
    return Content ? std::move(*Content) : MemoryBuffer::getMemBuffer("");
  }

private:
  int Descriptor;
};

/// A flag that a worker sets and its parent reads.
class SharedFlag {
public:
  SharedFlag() = default;
  SharedFlag(const SharedFlag &) = delete;
  SharedFlag &operator=(const SharedFlag &) = delete;
  ~SharedFlag() {
    if (get())
      munmap(Page, sizeof(std::atomic<bool>));
  }

  /// Null if there was no memory for it.
  std::atomic<bool> *get() const {
    return Page == MAP_FAILED ? nullptr
                              : static_cast<std::atomic<bool> *>(Page);
  }

private:
  void *Page = mmap(nullptr, sizeof(std::atomic<bool>), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
};

} // namespace

/// In a worker, whether it waits for workers of its own. They have their own
/// limits, so its clock then stands still.
static std::atomic<bool> *IsDelegating = nullptr;

struct WorkerPool::Worker {
  unique_function<void(WorkerExit)> Done;
  MemoryFile Output;
  MemoryFile Log;
  pid_t Process = -1;
  Clock::time_point Start = Clock::now();
  SharedFlag Delegates;
  Clock::time_point LastSeen = Start;
  Seconds Charged{0};
  std::optional<WorkerExit::Kind> KilledFor;
};

WorkerPool::WorkerPool(WorkerLimits Limits) : Limits(Limits) {}
WorkerPool::~WorkerPool() = default;

void WorkerPool::add(uint64_t Priority, Task NewTask) {
  Waiting.emplace(Priority, std::move(NewTask));
}

[[noreturn]] static void work(WorkerPool::Task &Assigned, pid_t Parent,
                              int Output, int Log) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(EXIT_FAILURE);
  sys::Process::PreventCoreFiles();
  dup2(Log, STDOUT_FILENO);
  dup2(Log, STDERR_FILENO);
  raw_fd_ostream OS(Output, /*shouldClose=*/false);
  Assigned.Work(OS);
  OS.flush();
  _exit(OS.has_error() ? EXIT_FAILURE : EXIT_SUCCESS);
}

void WorkerPool::start(Task Next) {
  Worker &Child = Running.emplace_back();
  const pid_t Parent = getpid();
  if (Child.Output.descriptor() >= 0 && Child.Log.descriptor() >= 0)
    Child.Process = fork();
  if (Child.Process == 0) {
    IsDelegating = Child.Delegates.get();
    work(Next, Parent, Child.Output.descriptor(), Child.Log.descriptor());
  }
  if (Child.Process > 0) {
    Child.Done = std::move(Next.Done);
    return;
  }
  WorkerExit Exit;
  Exit.Detail = "cannot start a process: " + sys::StrError();
  Running.pop_back();
  Next.Done(std::move(Exit));
}

static uint64_t residentBytes(pid_t Process) {
  const auto Sizes =
      MemoryBuffer::getFileAsStream("/proc/" + Twine(Process) + "/statm");
  uint64_t Pages = 0;
  if (Sizes)
    (*Sizes)->getBuffer().split(' ').second.consumeInteger(10, Pages);
  return Pages * sys::Process::getPageSizeEstimate();
}

// Memory is watched rather than capped: Z3 takes a failed allocation for a
// reason to give up, which would pass for a clean result.
void WorkerPool::enforceLimits(Worker &Child) const {
  if (Child.KilledFor)
    return;
  const Clock::time_point Before = std::exchange(Child.LastSeen, Clock::now());
  if (!Child.Delegates.get() || !*Child.Delegates.get())
    Child.Charged += Child.LastSeen - Before;
  if (Limits.Time.count() > 0 && Child.Charged > Limits.Time)
    Child.KilledFor = WorkerExit::OutOfTime;
  else if (Limits.MemoryBytes &&
           residentBytes(Child.Process) > Limits.MemoryBytes)
    Child.KilledFor = WorkerExit::OutOfMemory;
  if (Child.KilledFor)
    kill(Child.Process, SIGKILL);
}

static std::string describeCrash(int Status, const MemoryFile &Log) {
  std::string Detail = WIFSIGNALED(Status)
                           ? strsignal(WTERMSIG(Status))
                           : "exit code " + itostr(WEXITSTATUS(Status));
  const std::unique_ptr<MemoryBuffer> Printed = Log.content();
  const StringRef FirstLine = Printed->getBuffer().trim().split('\n').first;
  if (!FirstLine.empty())
    Detail += "; " + FirstLine.str();
  return Detail;
}

bool WorkerPool::reap(Worker &Child) {
  int Status = 0;
  rusage Usage{};
  if (wait4(Child.Process, &Status, WNOHANG, &Usage) != Child.Process)
    return false;
  WorkerExit Exit;
  Exit.Elapsed = Clock::now() - Child.Start;
  Exit.PeakBytes = static_cast<uint64_t>(Usage.ru_maxrss) * 1024;
  if (Child.KilledFor) {
    Exit.Status = *Child.KilledFor;
  } else if (Limits.MemoryBytes && Exit.PeakBytes > Limits.MemoryBytes) {
    Exit.Status = WorkerExit::OutOfMemory;
  } else if (WIFEXITED(Status) && WEXITSTATUS(Status) == EXIT_SUCCESS) {
    Exit.Status = WorkerExit::Finished;
    Exit.Output = Child.Output.content();
  } else {
    Exit.Detail = describeCrash(Status, Child.Log);
  }
  Child.Done(std::move(Exit));
  return true;
}

void WorkerPool::run() {
  // Blocked, the signal stays pending until it is waited for. Ignored, as
  // whoever started this program may have left it, it would discard the status.
  sigset_t ChildEnded, Previous;
  sigemptyset(&ChildEnded);
  sigaddset(&ChildEnded, SIGCHLD);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &ChildEnded, &Previous);

  if (IsDelegating)
    *IsDelegating = true;
  while (true) {
    while (!Waiting.empty() && Running.size() < Limits.Workers)
      start(std::move(Waiting.extract(Waiting.begin()).mapped()));
    if (Running.empty())
      break;
    constexpr timespec WatchInterval = {0, 100'000'000};
    sigtimedwait(&ChildEnded, nullptr, &WatchInterval);
    Running.remove_if([this](Worker &Child) { return reap(Child); });
    for (Worker &Child : Running)
      enforceLimits(Child);
  }
  if (IsDelegating)
    *IsDelegating = false;
  sigprocmask(SIG_SETMASK, &Previous, nullptr);
}

} // namespace clang::cuda_launch
