//===- LaunchReport.h - What the checks made of each launch ---------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHREPORT_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHREPORT_H

#include <array>
#include <cstdint>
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

/// The least input at which a launcher stops working.
struct CeilingReport {
  struct Input {
    std::string Name;
    uint64_t Value = 0;
  };

  /// The place of the launch.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Launcher;
  std::string Kernel;
  std::string Check;
  std::string Reason;
  std::vector<Input> Inputs;
  /// The memory that this input takes at least; 0 if it is not known.
  uint64_t Bytes = 0;
  /// What ceilings are ranked by. It is the bytes, where those are known.
  uint64_t Magnitude = 0;
};

/// What the checks tell the command, besides their findings.
struct FileReport {
  /// In source order.
  std::vector<LaunchReport> Launches;
  std::vector<CeilingReport> Ceilings;
  /// The names of CudaSizes that the launchers use.
  std::vector<std::string> SizesMet;
};

/// The command sets this option to have the ceilings worked out. It is an
/// option so that the cache tells such results from others.
inline constexpr char ListCeilingsOption[] = "cuda-launch.ListCeilings";

class Session;
class UnitSource;

/// Collects the launches of the file that is checked with \p Context while
/// this object lives. Make one for each file, before the checks are created.
class LaunchRecorder {
public:
  /// The checks then see the project's other files through \p Others.
  LaunchRecorder(tidy::ClangTidyContext &Context, UnitSource &Others);

  /// Complete once the checks have run.
  const FileReport &report() const;

private:
  std::shared_ptr<Session> Recorded;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHREPORT_H
