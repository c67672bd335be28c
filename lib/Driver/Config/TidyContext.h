//===- TidyContext.h - What clang-tidy's checks need to run ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_CONFIG_TIDYCONTEXT_H
#define CUDA_LAUNCH_DRIVER_CONFIG_TIDYCONTEXT_H

#include "Support/Compat.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace clang::cuda_launch {

/// A clang-tidy context with fixed options, wired to a consumer of its
/// diagnostics.
class TidyContext {
public:
  explicit TidyContext(const tidy::ClangTidyOptions &Options)
      : Context(std::make_unique<tidy::DefaultOptionsProvider>(
            tidy::ClangTidyGlobalOptions(), Options)),
        // Conflicts between fixes are settled later, across files.
        Consumer(Context, /*ExternalDiagEngine=*/nullptr,
                 /*RemoveIncompatibleErrors=*/false),
        Engine(new DiagnosticIDs, Style.argument(), &Consumer,
               /*ShouldOwnClient=*/false) {
    compat::setDiagnosticsEngine(Context, Engine);
  }

  tidy::ClangTidyContext &context() { return Context; }
  tidy::ClangTidyDiagnosticConsumer &diagnostics() { return Consumer; }

private:
  tidy::ClangTidyContext Context;
  tidy::ClangTidyDiagnosticConsumer Consumer;
  compat::DiagnosticStyle Style;
  DiagnosticsEngine Engine;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_CONFIG_TIDYCONTEXT_H
