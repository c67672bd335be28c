//===- Main.cpp - clang-tidy with the checks built in ---------------------===//

#include "Checks/CudaLaunchModule.h"
#include "Dialect/Dialect.h"
#include "clang-tidy/tool/ClangTidyMain.h"

int main(int Argc, const char **Argv) {
  const clang::cuda_launch::ModuleRegistration Registration;
  const clang::cuda_launch::DialectRegistration Dialect;
  return clang::tidy::clangTidyMain(Argc, Argv);
}
