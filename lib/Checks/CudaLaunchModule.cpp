//===- CudaLaunchModule.cpp - Makes the checks known to clang-tidy --------===//

#include "cuda-launch/Checks/CudaLaunchModule.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "cuda-launch/Checks/LaunchReport.h"

using namespace clang::ast_matchers;

namespace clang::cuda_launch {
namespace {

class CommaOperatorCheck : public tidy::ClangTidyCheck {
public:
  using ClangTidyCheck::ClangTidyCheck;
  void registerMatchers(MatchFinder *Finder) override {
    Finder->addMatcher(
        cxxConstructExpr(
            hasDeclaration(cxxConstructorDecl(ofClass(hasName("::dim3")))),
            has(ignoringImpCasts(
                parenExpr(has(binaryOperator(hasOperatorName(","))))
                    .bind("list")))),
        this);
  }
  void check(const MatchFinder::MatchResult &Result) override {
    const auto *List = Result.Nodes.getNodeAs<Expr>("list");
    diag(List->getBeginLoc(), "the comma operator keeps only the last value")
        << FixItHint::CreateInsertion(List->getBeginLoc(), "dim3");
    diag(List->getEndLoc(), "the last value", DiagnosticIDs::Note);
  }
};

class CudaLaunchModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    Factories.registerCheck<CommaOperatorCheck>("cuda-launch-comma-operator");
  }
};

} // namespace

ModuleRegistration::ModuleRegistration() {
  static const tidy::ClangTidyModuleRegistry::Add<CudaLaunchModule> Entry(
      "cuda-launch-module", "Finds and fixes bad CUDA kernel launches.");
}

LaunchRecorder::LaunchRecorder(tidy::ClangTidyContext &) {}

const std::vector<LaunchReport> &LaunchRecorder::launches() const {
  static const std::vector<LaunchReport> None;
  return None;
}

} // namespace clang::cuda_launch
