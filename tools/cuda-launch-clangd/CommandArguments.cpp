//===- CommandArguments.cpp - The editor's settings, for the command ------===//

#include "CommandArguments.h"
#include "Compilation/Database.h"
#include "Compilation/FileKinds.h"
#include "Support/CheckList.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

/// By this clangd puts the options of `.clangd` above those of `.clang-tidy`.
static constexpr unsigned ClangdOptionPriority = 10000;

Settings &settingsOfThisThread() {
  thread_local Settings Latest;
  return Latest;
}

/// The value of clangd's --compile-commands-dir.
static StringRef chosenDatabaseFolder() {
  cl::Option *Option =
      cl::getRegisteredOptions().lookup("compile-commands-dir");
  return static_cast<cl::opt<std::string> *>(Option)->getValue();
}

static bool holdsDatabase(StringRef Folder) {
  return !Folder.empty() && sys::fs::exists(resolvePath(Folder, DatabaseName));
}

Arguments databaseArguments(const tooling::CompileCommand &Command) {
  if (const StringRef Chosen = chosenDatabaseFolder(); holdsDatabase(Chosen))
    return {"-p", Chosen.str()};
  // A borrowed command has the heuristic "inferred from FILE", and clangd also
  // borrows from databases that know nothing of CUDA.
  if (!Command.Heuristic.empty() && !isCudaSource(Command.Heuristic))
    return {};
  // Commands run in or below the folder of their database.
  for (StringRef Folder = Command.Directory; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (holdsDatabase(Folder))
      return {"-p", Folder.str()};
  return {};
}

/// Whether \p Flag changes no finding, or is one that clangd adds for itself.
static bool isIrrelevant(StringRef Flag) {
  return Flag.starts_with("-W") || Flag.starts_with("-resource-dir=") ||
         Flag.starts_with("--driver-mode=");
}

Arguments flagArguments(ArrayRef<std::string> Before,
                        ArrayRef<std::string> After) {
  if (After.empty())
    return {};
  StringMap<int> Unmatched;
  for (const std::string &Word : Before)
    ++Unmatched[Word];

  // The compiler comes first, and the file after "--".
  Arguments Result;
  for (const std::string &Word : After.drop_front().take_until(
           [](StringRef Word) { return Word == "--"; }))
    if (--Unmatched[Word] < 0 && !isIrrelevant(Word))
      Result.push_back("--extra-arg=" + Word);
  return Result;
}

Arguments checkArguments(ArrayRef<std::string> Checks,
                         const tidy::ClangTidyOptions &Options) {
  Arguments Result = {"--checks=-*," + join(Checks, ",")};
  json::Object Overrides;
  for (const auto &Entry : Options.CheckOptions) {
    const StringRef Name = Entry.getKey();
    if (Entry.getValue().Priority >= ClangdOptionPriority &&
        (Name.starts_with(CheckPrefix) || Name.starts_with("Cuda")))
      Overrides[json::fixUTF8(Name)] = json::fixUTF8(Entry.getValue().Value);
  }
  if (!Overrides.empty())
    Result.push_back(formatv(
        "--config={0}",
        json::Value(json::Object{{"InheritParentConfig", true},
                                 {"CheckOptions", std::move(Overrides)}})));
  return Result;
}

} // namespace clang::cuda_launch
