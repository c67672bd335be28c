//===- Module.cpp - The plug-in that the stock clang-tidy loads -----------===//

#include "Checks/CudaLaunchModule.h"

static const clang::cuda_launch::ModuleRegistration Registration;
