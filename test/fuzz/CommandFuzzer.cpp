//===- CommandFuzzer.cpp - Fuzzes the reading of compile commands ---------===//

#include "Arch/Target.h"
#include "Compilation/CommandParser.h"
#include "Compilation/ShellWords.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang::cuda_launch;
using namespace llvm;

/// The first line is the command, and the rest is the file of options `o`.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto [Line, Options] = StringRef(Data, Size).split('\n');
  vfs::InMemoryFileSystem Files;
  Files.addFile("/build/o", 0, MemoryBuffer::getMemBufferCopy(Options));

  std::vector<std::string> Command = splitWords(Line);
  std::optional<Invocation> Parsed =
      expectedToOptional(parseCommand(Command, "/build", Files));
  if (!Parsed)
    return 0;
  consumeError(addUserFlags(splitWords(Options), "/build", Files, *Parsed));
  for (unsigned Version : Parsed->Targets)
    if (!findTarget(Version))
      report_fatal_error("a target is not in the table");
  for (const std::string &Input : Parsed->Inputs)
    if (Input.empty() || Input.front() == '-')
      report_fatal_error("an option was taken for an input");
  return 0;
}
