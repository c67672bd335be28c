//===- FileJob.cpp - One file to analyse, and how -------------------------===//

#include "Driver/Results/FileJob.h"

namespace clang::cuda_launch {

FileJob makeJob(tooling::CompileCommand Command,
                tidy::ClangTidyOptions Options) {
  std::vector<std::string> &Words = Command.CommandLine;
  if (const auto &Before = Options.ExtraArgsBefore)
    Words.insert(Words.begin() + 1, Before->begin(), Before->end());
  if (const auto &After = Options.ExtraArgs)
    Words.insert(Words.end() - 1, After->begin(), After->end());
  FileJob Result;
  Result.Command = std::move(Command);
  Result.Options = std::move(Options);
  return Result;
}

} // namespace clang::cuda_launch
