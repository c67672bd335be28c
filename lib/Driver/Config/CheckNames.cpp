//===- CheckNames.cpp - The checks that exist, and those that are on ------===//

#include "Driver/Config/CheckNames.h"
#include "Driver/Config/TidyContext.h"
#include "Support/CheckList.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"

using namespace llvm;

namespace clang::cuda_launch {

std::vector<std::string> allChecks() {
  static const std::vector<std::string> Names = [] {
    tidy::ClangTidyOptions Options;
    Options.Checks = EveryCheck.str();
    TidyContext Tidy(Options);
    return tidy::ClangTidyASTConsumerFactory(Tidy.context()).getCheckNames();
  }();
  return Names;
}

std::vector<std::string> enabledChecks(const tidy::ClangTidyOptions &Options) {
  const tidy::GlobList Globs(Options.Checks.value_or(""));
  std::vector<std::string> Names = allChecks();
  erase_if(Names, [&](StringRef Name) { return !Globs.contains(Name); });
  return Names;
}

} // namespace clang::cuda_launch
