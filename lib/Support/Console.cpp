//===- Console.cpp - The command's name, and its own messages -------------===//

#include "Support/Console.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <cmath>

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

std::string byteSize(uint64_t Bytes) {
  constexpr unsigned Step = 1024;
  if (Bytes < Step)
    return counted(Bytes, "byte");
  double Amount = static_cast<double>(Bytes) / Step;
  llvm::StringRef Prefixes = "KMGTPE";
  while (std::round(Amount) >= Step) {
    Amount /= Step;
    Prefixes = Prefixes.drop_front();
  }
  std::string Number = llvm::formatv("{0:F1}", Amount);
  llvm::StringRef Shortest = Number;
  Shortest.consume_back(".0");
  return (Shortest + " " + Prefixes.take_front() + "iB").str();
}

} // namespace clang::cuda_launch
