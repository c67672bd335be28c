//===- Driver.cpp - Does the task that the command line names -------------===//

#include "Driver/Driver.h"
#include "Compilation/ExportCommands.h"
#include "Compilation/FlagsFile.h"
#include "Compilation/LoadProject.h"
#include "Compilation/StarterFiles.h"
#include "Driver/CommandLine.h"
#include "Driver/Config/CheckNames.h"
#include "Driver/Config/Configuration.h"
#include "Driver/Formats/CheckDocs.h"
#include "Driver/LintRun.h"
#include "Driver/OverwriteGuard.h"
#include "Support/Console.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;

namespace clang::cuda_launch {

static Error explain(StringRef Check) {
  if (const std::optional<CheckDoc> Doc = findCheckDoc(Check))
    return saveFile("-", Doc->Page);
  return createStringError("there is no check '" + Check +
                           "'; the checks are " + join(allChecks(), ", "));
}

static Error listChecks(const CommandLine &Options) {
  const std::vector<std::string> &Paths = Options.Project.Paths;
  const std::string Path = canonicalPath(Paths.empty() ? "." : Paths.front());
  Expected<tidy::ClangTidyOptions> Tidy =
      Configuration(Options.Tidy)
          .optionsIn(sys::fs::is_directory(Path)
                         ? Path
                         : sys::path::parent_path(Path));
  if (!Tidy)
    return Tidy.takeError();
  const std::vector<std::string> Checks = enabledChecks(*Tidy);
  if (Checks.empty())
    return createStringError("no check is turned on");
  // Scripts read this form from clang-tidy.
  return saveFile("-",
                  "Enabled checks:\n    " + join(Checks, "\n    ") + "\n\n");
}

static Error initialise(const CommandLine &Options) {
  const std::vector<std::string> &Paths = Options.Project.Paths;
  if (Paths.size() > 1)
    return createStringError("--init takes one folder at most");
  Expected<std::vector<StarterFile>> Files =
      writeStarterFiles(Paths.empty() ? "." : Paths.front());
  if (!Files)
    return Files.takeError();
  for (const auto &[Path, Written] : *Files)
    errs() << (Written ? "wrote " : "kept the existing ")
           << displayPath(canonicalPath(Path)) << '\n';
  printNote("where no compile database has them, put compiler flags in " +
            FlagsFileName + ", one to a line");
  return Error::success();
}

static Error exportCommands(Project Loaded, StringRef Folder) {
  if (!Loaded.Unreadable.empty())
    return createStringError(Loaded.Unreadable.front().second);
  erase_if(Loaded.Commands, [&](const tooling::CompileCommand &Command) {
    return Loaded.Fragments.count(Command.Filename);
  });
  Expected<std::string> Path = exportCompileCommands(Loaded, Folder);
  if (!Path)
    return Path.takeError();
  errs() << "wrote " << counted(Loaded.Commands.size(), "command") << " to "
         << displayPath(*Path) << '\n';
  return Error::success();
}

static Expected<ExitCode> cleanUnless(Error Failure) {
  if (Failure)
    return Failure;
  return ExitClean;
}

/// Lints what the compiler is about to compile, then becomes the compiler.
static Expected<ExitCode> lintAndCompile(const CommandLine &Options) {
  Expected<Project> Loaded =
      loadCommand(Options.Compiler, Options.Project.NeedsNvcc);
  if (!Loaded) {
    printWarning("nothing was analysed: " + toString(Loaded.takeError()));
  } else if (!Loaded->Commands.empty()) {
    Expected<ExitCode> Code = lintProject(*Loaded, Options);
    if (!Code || *Code != ExitClean)
      return Code;
  }

  std::vector<char *> Words;
  Words.reserve(Options.Compiler.size() + 1);
  for (const std::string &Word : Options.Compiler)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);
  execvp(Words.front(), Words.data());
  const std::string Cause = sys::StrError();
  return fileError(Options.Compiler.front(), "cannot run: " + Cause);
}

static Expected<ExitCode> run(ArrayRef<const char *> Arguments) {
  Expected<CommandLine> Options = parseCommandLine(Arguments);
  if (!Options)
    return Options.takeError();
  if (Options->Explain)
    return cleanUnless(explain(*Options->Explain));
  if (Options->ListChecks)
    return cleanUnless(listChecks(*Options));
  if (Options->Init)
    return cleanUnless(initialise(*Options));
  if (Error Failure = checkOutputFiles(*Options))
    return Failure;
  if (!Options->Compiler.empty())
    return lintAndCompile(*Options);

  Expected<Project> Loaded = loadProject(Options->Project);
  if (!Loaded)
    return Loaded.takeError();
  for (const std::string &Remark : Loaded->Remarks)
    printNote(Remark);
  if (Loaded->Commands.empty()) {
    for (const SkippedPath &Skipped : Loaded->Skipped)
      printError(displayPath(Skipped.Path) +
                 " was not analysed: " + Skipped.Cause);
    return createStringError("found no CUDA file to analyse; name files or "
                             "folders, or a build folder with -p");
  }
  if (!Options->ExportCommands.empty())
    return cleanUnless(exportCommands(*Loaded, Options->ExportCommands));
  return lintProject(*Loaded, *Options);
}

int runDriver(ArrayRef<const char *> Arguments) {
  Expected<ExitCode> Code = run(Arguments);
  if (Code)
    return *Code;
  handleAllErrors(
      Code.takeError(), [](const AlreadyReported &) {},
      [](const ErrorInfoBase &Failure) { printError(Failure.message()); });
  return ExitTrouble;
}

} // namespace clang::cuda_launch
