//===- Module.cpp - The plug-in that the stock clang-tidy loads -----------===//

#include "Checks/CudaLaunchModule.h"
#include "Dialect/Dialect.h"

static const clang::cuda_launch::ModuleRegistration Registration;
static const clang::cuda_launch::DialectRegistration Dialect;
