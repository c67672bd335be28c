//===- Main.cpp - The entry point of cuda-launch-tidy ---------------------===//

#include "cuda-launch/Checks/CudaLaunchModule.h"
#include "cuda-launch/Driver/Driver.h"

int main(int Argc, const char **Argv) {
  const clang::cuda_launch::ModuleRegistration Registration;
  return clang::cuda_launch::runDriver({Argv, Argv + Argc});
}
