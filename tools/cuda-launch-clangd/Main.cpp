//===- Main.cpp - clangd with the checks built in -------------------------===//

#include "Compilation/Resources.h"
#include "Dialect/Dialect.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

// LLVM ships clangd's libraries without their headers.
namespace clang::clangd {
int clangdMain(int Argc, char *Argv[]);
} // namespace clang::clangd

int main(int Argc, char *Argv[]) {
  using namespace clang::cuda_launch;
  const DialectRegistration Dialect;

  // clangd would look beside this program. The user's own option comes later,
  // and so wins.
  if (llvm::Expected<std::string> Dir = findResourceDir()) {
    llvm::cl::Option *Option = llvm::cl::getRegisteredOptions()["resource-dir"];
    Option->addOccurrence(0, Option->ArgStr, *Dir);
  } else {
    llvm::WithColor::defaultWarningHandler(Dir.takeError());
  }
  return clang::clangd::clangdMain(Argc, Argv);
}
