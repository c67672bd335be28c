//===- CudaLaunchModule.cpp - Makes the checks known to clang-tidy --------===//

#include "Checks/CudaLaunchModule.h"
#include "Checks/Registry.h"
#include "Support/CheckList.h"
#include "Support/Compat.h"
#include "clang-tidy/ClangTidyModule.h"

namespace clang::cuda_launch {

namespace {

class CudaLaunchModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
#define CHECK(Class, Name)                                                     \
  Factories.registerCheckFactory((CheckPrefix + (Name)).str(),                 \
                                 create##Class##Check);
#include "Checks/Checks.def"
  }
};

} // namespace

ModuleRegistration::ModuleRegistration() {
  static const tidy::ClangTidyModuleRegistry::Add<CudaLaunchModule> Entry(
      "cuda-launch-module", "Finds and fixes bad CUDA kernel launches.");
}

} // namespace clang::cuda_launch
