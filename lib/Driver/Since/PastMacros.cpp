//===- PastMacros.cpp - A command's macros as they were at a commit -------===//

#include "Driver/Since/PastMacros.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool isBuildFile(StringRef Path) {
  const StringRef Name = sys::path::filename(Path);
  return Name.contains_insensitive("makefile") ||
         is_contained<StringRef>({"CMakeLists.txt", "CMakePresets.json",
                                  "compile_commands.json", "meson.build",
                                  "setup.py", "BUILD"},
                                 Name) ||
         is_contained<StringRef>({".cmake", ".mk", ".bazel", ".bzl"},
                                 sys::path::extension(Name));
}

// -DA=1, A ?= 1, set(A 1) and ("A", "1") all put the value after the name.
PastMacros::Successors PastMacros::successorsIn(StringRef Text) {
  SmallVector<StringRef, 0> Words;
  SplitString(Text, Words, " \t\r\n=?:;,\"'()[]{}\\");
  Words.emplace_back();
  Successors Result;
  for (auto [Word, Next] : zip(Words, drop_begin(Words))) {
    Word.consume_front("-D");
    Result[Word].push_back(Next.str());
  }
  return Result;
}

PastMacros::PastMacros(CommitFileSystem &Tree) {
  for (const std::string &File : Tree.changedFiles()) {
    if (!isBuildFile(File))
      continue;
    const auto Then = Tree.getBufferForFile(File);
    const auto Now = MemoryBuffer::getFile(File);
    if (Then && Now)
      Edited.push_back({successorsIn((*Then)->getBuffer()),
                        successorsIn((*Now)->getBuffer())});
  }
}

std::optional<std::string> PastMacros::formerly(StringRef Definition) const {
  const auto [Name, Value] = Definition.split('=');
  for (const EditedFile &File : Edited) {
    if (File.Now.contains(Name) && !File.Then.contains(Name))
      return std::nullopt;
    const std::vector<std::string> Then = File.Then.lookup(Name);
    const std::vector<std::string> Now = File.Now.lookup(Name);
    if (count(Now, Value) <= count(Then, Value))
      continue;
    for (const std::string &Former : Then)
      if (count(Then, Former) > count(Now, Former))
        return (Name + "=" + Former).str();
  }
  return Definition.str();
}

void PastMacros::restore(std::vector<std::string> &CommandLine) const {
  for (std::string &Flag : CommandLine) {
    StringRef Definition = Flag;
    if (!Definition.consume_front("-D"))
      continue;
    const std::optional<std::string> Former = formerly(Definition);
    Flag = Former ? "-D" + *Former : ("-U" + Definition.split('=').first).str();
  }
}

} // namespace clang::cuda_launch
