//===- Main.cpp - The entry point of cuda-launch-tidy ---------------------===//

#include "Checks/CudaLaunchModule.h"
#include "Dialect/Dialect.h"
#include "Driver/Driver.h"

int main(int Argc, const char **Argv) {
  const clang::cuda_launch::ModuleRegistration Registration;
  const clang::cuda_launch::DialectRegistration Dialect;
  return clang::cuda_launch::runDriver({Argv, Argv + Argc});
}
