//===- Registry.h - The factory of each check -----------------------------===//

#ifndef CUDA_LAUNCH_CHECKS_REGISTRY_H
#define CUDA_LAUNCH_CHECKS_REGISTRY_H

#include "Checks/Framework/LaunchCheck.h"

namespace clang::cuda_launch {

#define CHECK(Class, Name)                                                     \
  std::unique_ptr<tidy::ClangTidyCheck> create##Class##Check(                  \
      StringRef, tidy::ClangTidyContext *);
#include "Checks/Checks.def"

/// Defines the factory that Checks.def refers to.
#define DEFINE_CHECK(Class)                                                    \
  std::unique_ptr<tidy::ClangTidyCheck> create##Class##Check(                  \
      StringRef Name, tidy::ClangTidyContext *Context) {                       \
    return std::make_unique<Class##Check>(Name, Context);                      \
  }

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_REGISTRY_H
