//===- LaunchReport.h - What the checks made of each launch ---------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHREPORT_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHREPORT_H

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace clang::tidy {
class ClangTidyContext;
} // namespace clang::tidy

namespace clang::cuda_launch {

/// In rising order of concern.
enum class Verdict { Safe, Unknown, Faulty };

struct CheckVerdict {
  std::string Check;
  Verdict Kind = Verdict::Unknown;
  std::string Reason;
};

/// One launch, with the values that one way of reaching it gives.
struct LaunchReport {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Kernel;
  /// The function from which the launch was reached.
  std::string Caller;
  /// Numbers where they are known, else expressions over the inputs.
  std::array<std::string, 3> Grid;
  std::array<std::string, 3> Block;
  std::string SharedMemory;
  /// One for each enabled check.
  std::vector<CheckVerdict> Verdicts;
};

class Session;
class UnitSource;

/// Collects the launches of the file that is checked with \p Context while
/// this object lives. Make one for each file, before the checks are created.
class LaunchRecorder {
public:
  /// The checks then see the project's other files through \p Others.
  LaunchRecorder(tidy::ClangTidyContext &Context, UnitSource &Others);

  /// In source order. Complete once the checks have run.
  const std::vector<LaunchReport> &launches() const;

private:
  std::shared_ptr<Session> Recorded;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHREPORT_H
