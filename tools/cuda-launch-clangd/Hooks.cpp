//===- Hooks.cpp - Where clangd's behaviour is extended -------------------===//
//
// clangd has no interface for these, so the linker's --wrap sends its calls of
// three functions here. Their mangled names come from CMakeLists.txt. If a
// release of LLVM changes their parameters, the link fails; a new return type
// would show only in the tests.
//
//===----------------------------------------------------------------------===//

#include "Compilation/EditorCommands.h"
#include "Support/CheckList.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

/// Declares \p Name, which replaces a function, and \p Original, which is it.
#define WRAP(Symbol, Name, Original, ...)                                      \
  auto Name __VA_ARGS__ asm("__wrap_" Symbol);                                 \
  decltype(Name) Original asm("__real_" Symbol)

namespace clang::cuda_launch {

using TidyProvider =
    unique_function<void(tidy::ClangTidyOptions &, StringRef File) const>;

WRAP(COMMAND_MANGLER, adjustCommand, adjustCommandInClangd,
     (const void *Mangler, tooling::CompileCommand &Command, StringRef File)
         ->void);
WRAP(IS_FAST_TIDY_CHECK, isFastCheck, isFastCheckInClangd,
     (StringRef Check)->std::optional<bool>);
WRAP(DISABLE_UNUSABLE_CHECKS, finishChecks, finishChecksInClangd,
     (ArrayRef<std::string> Unusable)->TidyProvider);

/// Every command passes through here, just before `.clangd` edits it.
void adjustCommand(const void *Mangler, tooling::CompileCommand &Command,
                   StringRef File) {
  // Never destroyed, since clangd's threads may outlive main.
  static auto *Commands = new EditorCommands;
  if (Error Failure = Commands->translate(Command, File))
    errs() << ("cuda-launch-clangd: cannot translate the command for " + File +
               ": " + toString(std::move(Failure)) + "\n")
                  .str();
  adjustCommandInClangd(Mangler, Command, File);
}

/// By default clangd runs only the checks in its own list of fast ones.
std::optional<bool> isFastCheck(StringRef Check) {
  if (Check.starts_with(CheckPrefix))
    return true;
  return isFastCheckInClangd(Check);
}

/// Comes after `.clang-tidy` and `.clangd` have had their say.
TidyProvider finishChecks(ArrayRef<std::string> Unusable) {
  return [Finish = finishChecksInClangd(Unusable)](
             tidy::ClangTidyOptions &Options, StringRef File) {
    Options.Checks = withOurChecks(Options.Checks.value_or(""));
    Finish(Options, File);
  };
}

} // namespace clang::cuda_launch
