//===- Console.cpp - The command's name, and its own messages -------------===//

#include "Support/Console.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace clang::cuda_launch {

StringRef toolVersion() { return CUDA_LAUNCH_VERSION; }

bool wantsColour(const raw_ostream &OS) {
  return OS.has_colors() &&
         sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void printError(const Twine &Text) {
  WithColor::error(errs(), ToolName, !wantsColour(errs())) << Text << '\n';
}

void printWarning(const Twine &Text) {
  WithColor::warning(errs(), ToolName, !wantsColour(errs())) << Text << '\n';
}

void printNote(const Twine &Text) {
  WithColor::note(errs(), ToolName, !wantsColour(errs())) << Text << '\n';
}

std::string counted(size_t Count, StringRef Singular, StringRef Ending) {
  return (Twine(Count) + " " + Singular + (Count == 1 ? "" : Ending)).str();
}

} // namespace clang::cuda_launch
