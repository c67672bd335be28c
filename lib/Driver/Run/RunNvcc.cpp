//===- RunNvcc.cpp - Has nvcc compile a file ------------------------------===//

#include "Driver/Run/RunNvcc.h"
#include "Compilation/NvccOutput.h"
#include "Driver/Files/DependencyLog.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace clang::cuda_launch {
namespace {

/// One run of nvcc, with a temporary folder for all that it writes.
class NvccProcess {
public:
  NvccProcess(const NvccCommand &Command, std::string Scratch)
      : Command(Command), Scratch(std::move(Scratch)) {}
  NvccProcess(const NvccProcess &) = delete;
  NvccProcess &operator=(const NvccProcess &) = delete;
  ~NvccProcess() { std::ignore = sys::fs::remove_directories(Scratch); }

  WorkerExit run(const WorkerLimits &Limits, bool IsRelocatable) const;

  std::string printed() const { return contentOf("printed"); }
  std::string dependencyRule() const { return contentOf("rule"); }

private:
  [[noreturn]] void becomeNvcc(bool IsRelocatable) const;

  std::string pathOf(StringRef Name) const {
    return resolvePath(Scratch, Name);
  }
  std::string contentOf(StringRef Name) const {
    return expectedToOptional(readFile(pathOf(Name))).value_or("");
  }

  const NvccCommand &Command;
  std::string Scratch;
};

} // namespace

void NvccProcess::becomeNvcc(bool IsRelocatable) const {
  std::vector<std::string> Words = Command.Words;
  Words.insert(Words.end(),
               {"-o", pathOf("cubin"), "-MD", "-MF", pathOf("rule")});
  if (IsRelocatable)
    Words.emplace_back("-rdc=true");
  std::vector<char *> Arguments;
  Arguments.reserve(Words.size() + 1);
  for (std::string &Word : Words)
    Arguments.push_back(Word.data());
  Arguments.push_back(nullptr);

  // The pool has blocked SIGCHLD, which nvcc's shells may wait for.
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  setenv("TMPDIR", Scratch.c_str(), /*replace=*/1);
  const int Printed = creat(pathOf("printed").c_str(), S_IRUSR | S_IWUSR);
  if (dup2(Printed, STDOUT_FILENO) >= 0 && dup2(Printed, STDERR_FILENO) >= 0 &&
      chdir(Command.Directory.c_str()) == 0)
    execv(Arguments.front(), Arguments.data());
  const std::string Cause = sys::StrError();
  errs() << "cannot run " << Words.front() << ": " << Cause << '\n';
  _exit(EXIT_FAILURE);
}

/// As a worker, nvcc has limits of its own and ends with this program.
WorkerExit NvccProcess::run(const WorkerLimits &Limits,
                            bool IsRelocatable) const {
  WorkerExit Result;
  WorkerPool Pool(Limits);
  Pool.add(/*Priority=*/0,
           {[&](raw_ostream &) { becomeNvcc(IsRelocatable); },
            [&](WorkerExit Exit) { Result = std::move(Exit); }});
  Pool.run();
  return Result;
}

static Error nvccError(const WorkerExit &Exit, StringRef Printed) {
  if (Exit.Status == WorkerExit::OutOfTime)
    return createStringError("nvcc passed the limit of --timeout");
  if (Exit.Status == WorkerExit::OutOfMemory)
    return createStringError("nvcc passed the limit of --memory-limit");
  const StringRef Line = firstNvccError(Printed);
  return createStringError(Line.empty() ? "nvcc failed (" + Exit.Detail + ")"
                                        : Line.str());
}

/// Logs the content of \p File, and that no other has come to hide it.
static void logInput(StringRef File, ArrayRef<std::string> SearchPath,
                     RecordingFileSystem &Log) {
  std::ignore = Log.openFileForRead(File);
  for (StringRef Home : SearchPath)
    if (const std::optional<StringRef> Name = pathBelow(Home, File))
      for (StringRef Folder : SearchPath)
        Log.exists(resolvePath(Folder, *Name));
}

Expected<WorkerOutput> runNvcc(const NvccCommand &Command,
                               const WorkerLimits &Limits) {
  SmallString<128> Scratch;
  if (const std::error_code Failure =
          sys::fs::createUniqueDirectory("cuda-launch-tidy", Scratch))
    return createStringError("cannot make a temporary folder: " +
                             Failure.message());
  const NvccProcess Nvcc(Command, canonicalPath(Scratch));

  // These come first, so that a change during the run outdates its result.
  RecordingFileSystem Log(vfs::getRealFileSystem());
  const std::string Program = canonicalPath(Command.Words.front());
  for (const std::string &File :
       {Command.Words.front(), Command.Words.back(),
        resolvePath(sys::path::parent_path(Program), "ptxas")})
    std::ignore = Log.openFileForRead(File);

  WorkerExit Exit = Nvcc.run(Limits, /*IsRelocatable=*/false);
  if (Exit.Status == WorkerExit::Crashed && Command.MayNeedRelocation)
    Exit = Nvcc.run(Limits, /*IsRelocatable=*/true);
  if (Exit.Status != WorkerExit::Finished)
    return nvccError(Exit, Nvcc.printed());

  const std::vector<std::string> Inputs =
      prerequisitesOf(Nvcc.dependencyRule());
  if (Inputs.empty())
    return createStringError("nvcc compiled nothing");
  std::vector<std::string> SearchPath = Command.SearchPath;
  SearchPath.emplace_back(sys::path::parent_path(Command.Words.back()));
  for (StringRef Input : Inputs)
    logInput(resolvePath(Command.Directory, Input), SearchPath, Log);
  return WorkerOutput::of(Nvcc.printed(), Log.logAfter(""));
}

} // namespace clang::cuda_launch
